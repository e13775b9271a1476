"""This is the report's section on who wrote which part of a text."""

from collections.abc import Iterable, Iterator, Sequence

from workbench.analysis.segmenters.seam import SHORTEST_PIECE
from workbench.errors import InputError
from workbench.questions.authorship.presentation.method import STAMATATOS
from workbench.questions.runner import Runner
from workbench.questions.seams.pins import checked_pins
from workbench.questions.seams.presentation.answer import division_answer, division_cautions
from workbench.questions.seams.presentation.json import localization_json
from workbench.questions.seams.presentation.method import divisions_method
from workbench.questions.seams.presentation.pinned import divisions_parts, pin_json, pinned_parts
from workbench.questions.seams.result import Localization
from workbench.questions.seams.saved_analyses import kept_divisions
from workbench.questions.section import Precedence, Section, naming
from workbench.questions.tidy import tidy_table
from workbench.questions.topics import Topic
from workbench.questions.wording import joined
from workbench.render.parts import Caution, Json, Part

_CHANGES = (
    "A seam is a change of style, which a change of subject or genre can make as well as a change "
    f"of hand. A stretch of under {SHORTEST_PIECE:,} words cannot be isolated, and a reviser may "
    "leave no trace, so to find no seam is only weak evidence of one hand."
)
_MOST_NAMED = 3  # texts, in the title
_STRETCH_COLUMNS = "text kind start stop citation hand probability"


class SeamsSection(Section):
    """This section has the divisions that study.toml keeps, and the pinned seams."""

    title: str = Topic.PARTS
    precedence = Precedence.NAMED_TEXTS
    METHOD_TITLE = "Dividing a text among hands"
    TABLE_NAMES = ("stretches",)
    BIBLIOGRAPHY = (STAMATATOS,)

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.divisions, self.pins = kept_divisions(runner), checked_pins(runner)
        self.kept = [seen for seen in self.divisions if isinstance(seen, Localization)]
        self.pinned = [pin.place[0] for pin in self.pins if not isinstance(pin.place, InputError)]
        titles = dict.fromkeys(seen.text.title for seen in (*self.kept, *self.pinned))
        if 0 < len(titles) <= _MOST_NAMED:
            self.title = f"Who wrote which part of {joined(titles)}?"

    def answers(self) -> Iterator[str]:
        warnings = self.snapshot.warnings() if self.kept or self.pinned else []
        for seen in (*self.kept, *self.pinned):
            yield division_answer(seen)
            yield from (*map(Caution, division_cautions(seen)), *naming(warnings, seen.text.ids))
        for error in self.divisions:
            if isinstance(error, InputError):
                yield f"A division that was kept cannot be made. {error}"

    def limits(self) -> Sequence[str]:
        return [_CHANGES] if self.kept or self.pinned else []

    def parts(self, pictures: bool) -> Iterable[Part]:
        return *divisions_parts(self.divisions, pictures), *pinned_parts(self.pins, pictures)

    def method(self) -> list[str]:
        searches = [*self.kept, *self.pinned]
        return divisions_method(searches, self.snapshot.manifest.rules.short_length)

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
