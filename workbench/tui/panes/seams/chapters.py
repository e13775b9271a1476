"""This list gives each chapter, scene or stretch of a text its hand, and how sure that is."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence

from rich.text import Text

from workbench.analysis.seams.division import Stretch
from workbench.questions.seams.presentation import hands
from workbench.questions.seams.presentation.chart import Look
from workbench.questions.seams.result import Localization
from workbench.render.plain import one_line
from workbench.render.plot import glyphs
from workbench.tui.widgets.panel import entitle
from workbench.tui.widgets.table import Cell, Column, Table

_BAR = 8


class ChapterList(Table):
    """This table has a row for each unit of the chosen level, or else for each stretch."""

    def __init__(self) -> None:
        super().__init__("It is too short to divide.")
        self._parts: Sequence[Stretch] = ()
        self._in_order = True  # which a play's speakers are not

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Leave the keys that page to the passage, which is beside this list."""
        return "page" not in action and super().check_action(action, parameters)

    def show(self, seen: Localization, looks: Mapping[str, Look]) -> None:
        """List the parts of a scanned text, each hand in its own shade and colour."""
        if units := seen.units:
            self._parts, self._in_order = units.stretches, not units.scattered
            level, names = units.level.capitalize(), hands.short_citations(units)
            title = f"Each {units.level}, judged alone"
        else:
            self._parts, self._in_order = seen.division.stretches if seen.division else (), True
            level, names = "From", [seen.text.text.cite(part.start) for part in self._parts]
            title = "Stretches"
        sizes = units.sizes if units else [part.stop - part.start for part in self._parts]
        judged = not seen.unreferenced or bool(seen.scan.seams and self._in_order)
        rows: list[list[Cell]] = [
            [name, *(_evidence(part, looks) if judged else ["", "", ""]), f"{size:,}"]
            for name, part, size in zip(names, self._parts, sizes, strict=True)
        ]
        columns = [
            Column(level, least=4),
            Column("Hand" * judged, least=9),
            Column("", optional=True),
            Column("Sure" * judged, right=True),
            Column("Words", right=True, optional=True),
        ]
        self.fill(columns, rows, [f"#{number}" for number in range(len(rows))])
        entitle(self, title)

    @property
    def start(self) -> int | None:
        """This is the first token of the part under the cursor, if any is listed."""
        return self._parts[int(self.key[1:])].start if self.key else None

    def _row_at(self, token: int) -> int | None:
        if not (self._in_order and self._parts):
            return None
        return max(bisect_right(self._parts, token, key=lambda part: part.start) - 1, 0)

    def span_at(self, token: int) -> range | None:
        """Return the tokens of the listed part that holds this token, if one does."""
        part = None if (row := self._row_at(token)) is None else self._parts[row]
        return range(part.start, part.stop) if part and part.start <= token < part.stop else None

    def follow(self, token: int) -> None:
        """Put the cursor on the part that holds this token."""
        if (row := self._row_at(token)) is not None:
            self.go_to(f"#{row}")


def _evidence(part: Stretch, looks: Mapping[str, Look]) -> list[Cell]:
    shade, colour = looks[part.hand]
    bar = glyphs(shade) * round(_BAR * part.probability)
    return [Text(one_line(part.hand), colour), Text(bar, colour), hands.chance(part.probability)]
