"""This is the report's section on whether the style follows the labels."""

from collections.abc import Iterable, Iterator, Sequence

from workbench.analysis.protocol.series import CONTROLS
from workbench.analysis.protocol.target import StyleFollows
from workbench.questions.protocol.presentation.answer import runs_answers, style_question
from workbench.questions.protocol.presentation.appendix import style_details, style_parts
from workbench.questions.protocol.presentation.json import study_json
from workbench.questions.protocol.presentation.method import protocol_method
from workbench.questions.protocol.presentation.summary import series_warnings
from workbench.questions.protocol.presentation.tables import COLUMNS, series_tables
from workbench.questions.protocol.presentation.verdict import state
from workbench.questions.protocol.question import SERIES, SeriesRequest
from workbench.questions.runner import Runner
from workbench.questions.section import Precedence, Section, naming
from workbench.render.parts import Caution, Json, Lead, Part

_MOST_CAUTIONS = 5
_MAKERS = (
    "These tests do not count makers. Labels that leave no trace in the style fit one writer, a "
    "workshop, a shared training or a heavy editor equally well. Nor do two styles show two "
    "makers, since one writer can keep two voices as far apart as two writers' voices are."
)
_LABELS = (
    "Genre usually outweighs authorship. Labels that line up with genre will be found whether or "
    "not they matter, and only those other explanations that were labelled have been tested. "
    "Labels that are the analyst's own judgement need a second reader, who works blind."
)


class ProtocolSection(Section):
    """This section has the verdict and the control series."""

    METHOD_TITLE = "Testing whether style follows the labels"
    TABLE_NAMES = tuple(COLUMNS)
    BIBLIOGRAPHY = (
        "Sharks, L. (2026). Measuring the Operation, Not the Name, version 0.4. Crimson "
        "Hexagonal Archive.",
    )

    def __init__(self, runner: Runner, permutations: int) -> None:
        super().__init__(runner)
        self.series, self.permutations = (
            runner.ask(SERIES, SeriesRequest(permutations)),
            permutations,
        )
        target, verdict = self.series.target, self.series.verdict
        self.title = style_question(self.snapshot) if target else "Are known authors told apart?"
        if target:
            # Every new study tests its authors, so that test alone shows no wish to know.
            posed = bool(target.plan.rivals) or target.plan.names != self.snapshot.author_column
            posed = posed or (verdict is not None and verdict.answer != StyleFollows.UNDECIDABLE)
        else:
            posed = any(run.plan.role not in CONTROLS for run in self.series.runs)
        self.precedence = Precedence.STUDY if posed else Precedence.UNASKED

    @property
    def bears_on_study(self) -> bool:
        """This is false if the only tests are a borrowed set's controls, which no verdict needs."""
        return any(not run.plan.borrowed or run.passed is False for run in self.series.runs)

    def first_page(self) -> list[Part]:
        if not (statement := state(self.series)):
            return [*map(Lead, runs_answers(self.series))]
        cautions = list(dict.fromkeys(self._cautions()))
        parts: list[Part] = [Lead(statement.sentence), *statement.wants()]
        parts += cautions[:_MOST_CAUTIONS]
        if more := len(cautions[_MOST_CAUTIONS:]):
            parts.append(f"The section of warnings has {more:,} more.")
        return parts

    def _cautions(self) -> Iterator[Caution]:
        """Yield the warnings on the verdict, omitting any that name only untested texts."""
        assert self.series.target
        warnings = [*map(str, self.snapshot.problems), *self.snapshot.warnings()]
        ours = naming(warnings, self.series.target.plan.texts)
        on_texts = naming(warnings, self.snapshot.catalogue.ids)
        yield from (Caution(warning) for warning in warnings if warning not in on_texts)
        yield from (*ours, *map(Caution, series_warnings(self.series)))

    def limits(self) -> Sequence[str]:
        return (_MAKERS, _LABELS) if self.series.target else (_MAKERS,)

    def parts(self, pictures: bool) -> Iterable[Part]:
        return style_parts(self.snapshot, self.series, pictures)

    def details(self) -> Iterable[Part]:
        return style_details(self.series, self.snapshot.spellings)

    def method(self) -> list[str]:
        return protocol_method(self.series, self.permutations) if self.series.runs else []

    def json(self) -> Json:
        return dict(study_json(self.snapshot, self.series))

    def tables(self) -> dict[str, bytes]:
        return series_tables(self.snapshot, self.series)
