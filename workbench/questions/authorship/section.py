"""This is the report's section on the disputed texts."""

from collections.abc import Iterable, Iterator, Sequence

from workbench.analysis.samples.curves import Curves
from workbench.errors import InputError, listing
from workbench.questions.authorship.cases import disputed_cases
from workbench.questions.authorship.presentation.answer import (
    case_answer,
    case_cautions,
    cases_question,
    grouped_answers,
)
from workbench.questions.authorship.presentation.disputed import (
    disputed_details,
    disputed_json,
    disputed_parts,
)
from workbench.questions.authorship.presentation.export import claims_csv
from workbench.questions.authorship.presentation.method import (
    CHOICE,
    SAMPLE_SIZES,
    STAMATATOS,
    claims_method,
)
from workbench.questions.authorship.result import AttributionResult, ClaimResult
from workbench.questions.runner import Runner
from workbench.questions.section import MOST_ANSWERS, Precedence, Section, naming
from workbench.questions.topics import Topic
from workbench.render.parts import Caution, Json, Part

_LIKENESS = (
    "A yes says that a text is as like an author's known works as they are like each other, or "
    "more so than others' are. It cannot rule out a very close imitator or a helper. A no can come "
    "from a genre or a period that the known works lack. Unsure is no verdict against a text. "
    "Every answer assumes that the known works are the author's."
)


class AuthorshipSection(Section):
    """This section says of each disputed text whether it is its claimed author's, and whose."""

    title: str = Topic.WHOSE
    precedence = Precedence.NAMED_TEXTS
    METHOD_TITLE = "Testing a claim of authorship"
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
        STAMATATOS,
    )

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.cases = disputed_cases(runner)
        if self.cases:
            self.title = cases_question(self.snapshot, self.cases)

    def answers(self) -> Iterator[str]:
        warnings = self.snapshot.warnings() if self.cases else []
        cautions = {c.text: [*case_cautions(c), *naming(warnings, [c.text])] for c in self.cases}
        if len(self.cases) <= MOST_ANSWERS:
            for case in self.cases:
                yield case_answer(self.snapshot.title_of(case.text), case)
                yield from map(Caution, cautions[case.text])
            return
        for answer, cases in grouped_answers(self.snapshot, self.cases).items():
            yield answer
            for caution in dict.fromkeys(
                caution for case in cases for caution in cautions[case.text]
            ):
                texts = [
                    self.snapshot.title_of(c.text) for c in cases if caution in cautions[c.text]
                ]
                for_all = len(texts) == len(cases) or caution in warnings
                yield Caution(caution if for_all else f"{listing(texts)}: {caution}")

    def limits(self) -> Sequence[str]:
        return [_LIKENESS] if self.cases else []

    def parts(self, pictures: bool) -> Iterable[Part]:
        return disputed_parts(self.snapshot, self.cases, pictures)

    def details(self) -> Iterable[Part]:
        return disputed_details(self.snapshot, self.cases)

    def method(self) -> list[str]:
        outcomes = (outcome for case in self.cases for outcome in (case.claim, case.attribution))
        results = [
            outcome if isinstance(outcome, ClaimResult) else outcome.nearest
            for outcome in outcomes
            if outcome is not None and not isinstance(outcome, InputError)
        ]
        chosen = any(isinstance(case.attribution, AttributionResult) for case in self.cases)
        sampled = any(isinstance(case.curves, Curves) for case in self.cases)
        claims = claims_method(results, self.snapshot.manifest.rules.short_length)
        return [*claims, *[CHOICE] * chosen, *[SAMPLE_SIZES] * sampled]

    def json(self) -> Json:
        return {"disputed": disputed_json(self.cases)}

    def tables(self) -> dict[str, bytes]:
        claims = [case.claim for case in self.cases if isinstance(case.claim, ClaimResult)]
        return {"claims": claims_csv(claims)} if claims else {}


SECTION = AuthorshipSection
