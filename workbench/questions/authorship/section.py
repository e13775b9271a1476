"""This is the report's section on the disputed texts."""

from collections.abc import Iterable

from workbench.analysis.features.spec import WORDS, Family
from workbench.errors import InputError
from workbench.questions.authorship.cases import disputed_cases
from workbench.questions.authorship.presentation.answer import case_answer
from workbench.questions.authorship.presentation.disputed import (
    disputed_details,
    disputed_json,
    disputed_parts,
)
from workbench.questions.authorship.presentation.export import claims_csv
from workbench.questions.authorship.result import ClaimResult
from workbench.questions.runner import Runner
from workbench.questions.section import Section
from workbench.questions.topics import Topic
from workbench.questions.wording import family_words
from workbench.render.parts import Json, Part

_METHOD = (
    "A claim of authorship was tested first against the author's own works, by two witnesses: the "
    "500 commonest words, and the 500 commonest pairs of words with the content masked (Stamatatos "
    "2017). The text's distance from the works most like it was set beside that of each own work, "
    "treated alike. A yes on that ground needed both witnesses within a range narrow enough to "
    "reject a typical imitator. The text was also scored by {scorers} with the author's works, on "
    "the square roots of the rates of {features}, standardised against other authors. Where some "
    "of those wrote the same kind of work, the score became a likelihood ratio against them, and a "
    "yes needed a ratio of 3. Disagreement was reported as unsure. General Impostors (Koppel and "
    "Winter 2014; Kestemont et al. 2016) gave a second opinion. Sample sizes, where given, follow "
    "Eder (2017)."
)
_METRE = (
    " Verse was also compared with the author's works in the same metre, by its feet, word breaks "
    "and elisions, as scanned by {sources}. Metre could give no yes. Where it put a text further "
    "than one genuine work in a thousand, it withheld a yes, or gave a no if the words cast doubt "
    "too and no witness that could reject an imitator spoke for the text."
)


def _features(family: Family) -> str:
    return f"up to {family.size:,} common words" if family == WORDS else family_words(family)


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
        "Stamatatos, E. (2017). Authorship attribution using text distortion. Proceedings of the "
        "15th Conference of the European Chapter of the Association for Computational "
        "Linguistics, 1138–1149.",
    )

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.cases = disputed_cases(runner)

    def answers(self) -> Iterable[str]:
        return (case_answer(self.snapshot.title_of(case.text), case) for case in self.cases)

    def parts(self, pictures: bool) -> Iterable[Part]:
        return disputed_parts(self.snapshot, self.cases, pictures)

    def details(self, pictures: bool) -> Iterable[Part]:
        return disputed_details(self.snapshot, self.cases)

    def method(self) -> str:
        outcomes = (case.claim or case.attribution for case in self.cases)
        results = [
            result if isinstance(result, ClaimResult) else result.nearest
            for result in outcomes
            if not isinstance(result, InputError)
        ]
        scorers = " or ".join(dict.fromkeys(result.scorer_description for result in results))
        features = " or ".join(dict.fromkeys(_features(result.family) for result in results))
        heard = filter(None, (result.claim.metre for result in results))
        sources = " or ".join(dict.fromkeys(metre.source for metre in heard))
        metre = _METRE.format(sources=sources) if sources else ""
        return _METHOD.format(scorers=scorers, features=features) + metre if results else ""

    def json(self) -> Json:
        return {"disputed": disputed_json(self.cases)}

    def tables(self) -> dict[str, bytes]:
        claims = [case.claim for case in self.cases if isinstance(case.claim, ClaimResult)]
        return {"claims": claims_csv(claims)} if claims else {}


SECTION = AuthorshipSection
