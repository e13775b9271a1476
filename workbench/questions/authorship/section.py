"""This is the report's section on the disputed texts."""

from collections.abc import Iterable

from workbench.questions.authorship.claims import Judgement
from workbench.questions.authorship.disputed import cases
from workbench.questions.authorship.presentation.answer import case_answer
from workbench.questions.authorship.presentation.disputed import (
    disputed_details,
    disputed_json,
    disputed_parts,
)
from workbench.questions.authorship.presentation.export import judgements_csv
from workbench.questions.runner import Runner
from workbench.questions.section import Section
from workbench.questions.topics import Topic
from workbench.render.parts import Json, Part

_METHOD = (
    "A claim of authorship was scored by the cosine between the text and the author's other works, "
    "on the square roots of the rates of up to 1,000 common words, standardised against other "
    "authors. Scores became likelihood ratios by trials on works of known authorship. A yes needed "
    "a ratio of 3 and a score within the author's own range. General Impostors (Koppel and Winter "
    "2014; Kestemont et al. 2016) gave a second opinion. Sample sizes, where given, follow "
    "Eder (2017)."
)


class AuthorshipSection(Section):
    """This section says of each disputed text whether it is its claimed author's, and whose."""

    title = Topic.WHOSE
    TABLE_NAMES = ("claims",)
    BIBLIOGRAPHY = (
        "Eder, M. (2017). Short samples in authorship attribution: a new approach. Digital "
        "Humanities 2017: Conference Abstracts.",
        "Kestemont, M., Stover, J., Koppel, M., Karsdorp, F. and Daelemans, W. (2016). "
        "Authenticating the writings of Julius Caesar. Expert Systems with Applications 63, "
        "86–96.",
        "Koppel, M. and Winter, Y. (2014). Determining if two documents are written by the same"
        " author. Journal of the Association for Information Science and Technology 65(1), "
        "178–187.",
    )

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.cases = cases(self.snapshot, runner.progress)

    def answers(self) -> Iterable[str]:
        return (case_answer(self.snapshot, case) for case in self.cases)

    def parts(self, pictures: bool) -> Iterable[Part]:
        return disputed_parts(self.cases, pictures)

    def details(self, pictures: bool) -> Iterable[Part]:
        return disputed_details(self.snapshot, self.cases)

    def method(self) -> str:
        return _METHOD if self.snapshot.manifest.disputed else ""

    def json(self) -> Json:
        return {"disputed": disputed_json(self.cases)}

    def tables(self) -> dict[str, bytes]:
        judgements = [c.judgement for c in self.cases if isinstance(c.judgement, Judgement)]
        return {"claims": judgements_csv(judgements)} if judgements else {}


SECTION = AuthorshipSection
