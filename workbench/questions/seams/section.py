"""This is the report's section on who wrote which part of a text."""

from collections.abc import Iterable, Iterator

from workbench.analysis.segmenters.seam import THRESHOLD
from workbench.errors import InputError
from workbench.questions.runner import Runner
from workbench.questions.seams.pins import checked_pins
from workbench.questions.seams.presentation.answer import division_answer
from workbench.questions.seams.presentation.json import localization_json
from workbench.questions.seams.presentation.pinned import divisions_parts, pin_json, pinned_parts
from workbench.questions.seams.result import Localization
from workbench.questions.seams.saved_analyses import kept_divisions
from workbench.questions.section import Section
from workbench.questions.tidy import tidy_table
from workbench.questions.topics import Topic
from workbench.render.parts import Json, Part

_METHOD = (
    "A text was divided by scoring its segments of 250 tokens on the rates of common items, and "
    "finding the likeliest sequence of hands. Known works, where used, never included the work "
    f"divided. A seam had to reach a strength of {THRESHOLD}, a bar set on English novels, unless "
    "the number of hands was given. Where the hands had known works, each stretch and scene was "
    "then judged on its own words, beside held-out passages of the same length."
)
_STRETCH_COLUMNS = "text kind start stop citation hand probability"


class SeamsSection(Section):
    """This section has the divisions that study.toml keeps, and the pinned seams."""

    title = Topic.PARTS
    TABLE_NAMES = ("stretches",)

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.divisions, self.pins = kept_divisions(runner), checked_pins(runner)

    def answers(self) -> Iterable[str]:
        return (division_answer(seen) for seen in self.divisions if isinstance(seen, Localization))

    def parts(self, pictures: bool) -> Iterable[Part]:
        return *divisions_parts(self.divisions, pictures), *pinned_parts(self.pins, pictures)

    def method(self) -> str:
        return _METHOD if self.divisions or self.pins else ""

    def json(self) -> Json:
        divisions = [
            {"problem": str(seen)} if isinstance(seen, InputError) else localization_json(seen)
            for seen in self.divisions
        ]
        return {"seams": list(map(pin_json, self.pins)), "divisions": divisions}

    def tables(self) -> dict[str, bytes]:
        return {"stretches": tidy_table(self.snapshot, _STRETCH_COLUMNS, self._stretch_rows())}

    def _stretch_rows(self) -> Iterator[tuple[object, ...]]:
        for seen in self.divisions:
            if isinstance(seen, Localization) and seen.division:
                rows = [
                    ("stretch", s, seen.text.text.cite(s.start)) for s in seen.division.stretches
                ]
                if units := seen.units:
                    cited = zip(units.stretches, units.citations, strict=True)
                    rows += [(units.level, unit, citation) for unit, citation in cited]
                for kind, stretch, citation in rows:
                    place = stretch.start, stretch.stop, citation
                    yield seen.text.id, kind, *place, stretch.hand, stretch.probability


SECTION = SeamsSection
