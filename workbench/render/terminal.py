"""This module renders parts with Rich, for the command line and the app alike."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from workbench.render.parts import Drawing, Figure, Grid, Heading, Lead, Part
from workbench.render.plain import one_line, plain


def render(parts: Iterable[Part], spaced: bool = True) -> Group:
    """Return parts to print, with blank lines between if `spaced`. Figures are skipped."""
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
            shown.append(_table(part))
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


def _cell(words: str) -> str:
    return plain(words).replace("\n", " ").replace("\t", " ")
