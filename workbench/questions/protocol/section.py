"""This is the report's section on whether the style follows the labels."""

from collections.abc import Iterable

from workbench.questions.protocol.presentation.answer import style_question
from workbench.questions.protocol.presentation.appendix import style_details, style_parts
from workbench.questions.protocol.presentation.json import study_json
from workbench.questions.protocol.presentation.method import protocol_method
from workbench.questions.protocol.presentation.tables import COLUMNS, series_tables
from workbench.questions.protocol.presentation.verdict import state
from workbench.questions.protocol.question import SERIES, SeriesRequest
from workbench.questions.runner import Runner
from workbench.questions.section import Section
from workbench.render.parts import Json, Lead, Part


class ProtocolSection(Section):
    """This section has the verdict and the control series. Every report has it."""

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
        self.title = style_question(self.snapshot) if self.series.target else "Controls"

    def first_page(self) -> list[Part]:
        statement = state(self.series)
        return [Lead(statement.sentence), *statement.wants()] if statement else []

    def parts(self, pictures: bool) -> Iterable[Part]:
        return style_parts(self.snapshot, self.series, pictures)

    def details(self, pictures: bool) -> Iterable[Part]:
        return style_details(self.series, pictures, self.snapshot.spellings)

    def method(self) -> str:
        return protocol_method(self.series, self.permutations) if self.series.runs else ""

    def json(self) -> Json:
        return dict(study_json(self.snapshot, self.series))

    def tables(self) -> dict[str, bytes]:
        return series_tables(self.snapshot, self.series)
