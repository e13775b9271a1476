"""Parts as Rich renderables, for the command line and the app alike."""

from collections.abc import Iterable
from itertools import starmap, zip_longest

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.table import Table
from rich.text import Text

from workbench.render.parts import Drawing, Figure, Grid, Heading, Lead, Part
from workbench.render.plain import one_line, plain

_MANY_ROWS = 100


def render(parts: Iterable[Part], spaced: bool = True) -> Group:
    shown: list[RenderableType] = []
    after_sentence = False
    for part in parts:
        if isinstance(part, Figure):
            continue
        if shown and spaced and not (after_sentence and isinstance(part, str)):
            shown.append(Text())
        after_sentence = isinstance(part, str | Heading)
        if isinstance(part, str):
            shown.append(Text(plain(part), "bold" if isinstance(part, Lead) else ""))
            continue
        if part.title:
            shown.append(Text(one_line(part.title), style="bold"))
        if isinstance(part, Drawing):
            shown.append(Text(plain("\n".join(part.lines)), no_wrap=True, overflow="crop"))
        elif isinstance(part, Grid):
            shown.append(_LongTable(part) if len(part.rows) > _MANY_ROWS else _table(part))
    return Group(*shown)


def _table(grid: Grid) -> Table:
    table = Table(box=None, padding=(0, 1), pad_edge=False, header_style="dim")
    for place, header in enumerate(grid.headers):
        words = place in grid.words
        table.add_column(
            Text(one_line(header)),
            justify="left" if words else "right",
            no_wrap=not words,
            overflow="fold",
        )
    for row in grid.rows:
        table.add_row(*(Text(_cell(cell)) for cell in row))
    return table


class _LongTable:
    """The same, but padded by hand where no cell has to wrap: Rich takes a millisecond a row."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        grid = self._grid
        rows = [[*map(one_line, grid.headers)], *([*map(_cell, row)] for row in grid.rows)]
        widths = [max(1, *map(cell_len, column)) for column in zip_longest(*rows, fillvalue="")]
        if sum(widths) + 2 * (len(widths) - 1) > options.max_width:
            yield _table(grid)
            return

        def padded(place: int, cell: str) -> str:
            room = " " * (widths[place] - cell_len(cell))
            return cell + room if place in grid.words else room + cell

        for number, row in enumerate(rows):
            line = "  ".join(starmap(padded, enumerate(row)))
            yield from (Segment(line, None if number else Style(dim=True)), Segment.line())


def _cell(words: str) -> str:
    return plain(words).replace("\n", " ").replace("\t", " ")
