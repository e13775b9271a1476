"""This module shows a table on the whole screen, from which a row can be chosen."""

from collections.abc import Mapping, Sequence

from rich.text import Text
from textual.binding import Binding
from textual.widgets import Static

from workbench.render.parts import Grid
from workbench.render.plain import plain
from workbench.tui.dialogs import FullScreen
from workbench.tui.widgets.table import Cell, Column, Table


def columns_of(grid: Grid, least: int = 8) -> list[Column]:
    """Return the columns for a grid. Only those with words may be cut, down to `least` cells."""
    return [
        Column(title, least=least) if place in grid.words else Column(title, right=True)
        for place, title in enumerate(grid.headers)
    ]


class Listing(FullScreen[str]):
    """Enter answers with the row's key."""

    BINDINGS = [Binding("enter", "pick", "Go there")]
    KEYS = "↑↓ move · enter go there · / filter · y copy · esc back"

    def __init__(
        self,
        title: str,
        columns: Sequence[Column],
        rows: Mapping[str, Sequence[Cell]],
        notes: str = "",
        at: str | None = None,
    ) -> None:
        self._table, self._filling, self._at = Table(), (columns, [*rows.values()], [*rows]), at
        below = [Static(Text(plain(notes)), classes="notes")] if notes else []
        super().__init__(title, self._table, *below)

    def on_mount(self) -> None:
        self._table.fill(*self._filling)
        self._table.go_to(self._at)

    def action_pick(self) -> None:
        self.dismiss(self._table.key)

    def on_table_opened(self) -> None:
        self.action_pick()

    def action_copy(self) -> None:
        self.copy(self._table.as_text())
