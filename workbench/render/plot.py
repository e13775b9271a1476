"""This module draws charts in braille characters, or in ASCII with WORKBENCH_PLOT=ascii.

plotext turns lines into dots. The frame is laid out here, so that the cell of any value is known
and a cursor can be painted over a finished canvas.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from statistics import mode
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from rich.cells import cell_len, set_cell_size

from workbench.analysis.arrays import Floats
from workbench.render.plain import one_line

Interval = tuple[float, float]
Tick = tuple[float, str]
Glyph = tuple[str, str]
"""A glyph is a character and its Rich style. The cell after a double-width character holds ""."""

_ASCII = str.maketrans("│┤└─┬┈┊┃╎░·▲▼◆●−▒▓█▁▂▃▄▅▆▇━┐┘×", "|++-+-:#!%.^v@o-&#@..:::||=++x")
BARS = " ▁▂▃▄▅▆▇█"
_BLANK = " \u2800"
_RIBBON_REACH = 2  # columns each way; with none, names change too often to be read
_PLOTEXT = Lock()  # plotext's figure is global


@dataclass(frozen=True)
class Trace:
    """A trace is a line through points in order of x or, with `joined=False`, a scatter of them."""

    x: ArrayLike
    y: ArrayLike
    style: str = ""
    marker: str = ""  # one character; braille dots if empty
    joined: bool = True


@dataclass(frozen=True)
class Upright:
    """An upright is a vertical rule behind the traces, with an optional mark on the x axis."""

    x: float
    line: str = "┊"
    foot: str = ""
    style: str = "dim"


class Run(NamedTuple):
    """A run is one part of a band. It lasts from `start` until the next run begins."""

    start: float
    name: str
    letter: str  # that stands for the name where there is no room for it
    shade: str
    style: str


@dataclass(frozen=True)
class Chart:
    """This describes a chart to be drawn.

    Later traces lie on top of earlier ones. Ranges and ticks that are left out are derived from the
    data.
    """

    traces: Sequence[Trace]
    x_range: Interval | None = None
    y_range: Interval | None = None
    x_ticks: Sequence[Tick] | None = None  # where labels collide, the earlier one stays
    y_ticks: Sequence[Tick] | None = None
    levels: Sequence[float] = ()  # dotted horizontal rules
    uprights: Sequence[Upright] = ()
    bands: Sequence[Interval] = ()  # ranges of y, each a bar at the right
    ribbon: Sequence[Tick] = ()  # a name for each x, in order, shown in a row under the axis
    ribbon_title: str = ""
    strips: Sequence[tuple[str, Sequence[Run]]] = ()
    """Strips are titled bands under the axis."""
    names: Sequence[
        tuple[float, float, str]
    ] = ()  # each written beside its point, if there is room


@dataclass(frozen=True)
class Canvas:
    """This is a drawn chart, as a grid of character cells.

    The data area is `columns` x `rows` cells, and starts at column `left` of the top row.
    """

    left: int
    columns: int
    rows: int
    x_range: Interval
    y_range: Interval
    cells: list[list[Glyph]] = field(repr=False)

    def column(self, x: float) -> int:
        return self.left + _dot(x, self.x_range, 2 * self.columns) // 2

    def row(self, y: float) -> int:
        return self.rows - 1 - _dot(y, self.y_range, 4 * self.rows) // 4

    def x_at(self, column: int) -> float:
        return _value(2 * (column - self.left) + 0.5, self.x_range, 2 * self.columns)

    def y_at(self, row: int) -> float:
        return _value(4 * (self.rows - 1 - row) + 1.5, self.y_range, 4 * self.rows)

    def cells_between(self, a: Sequence[float], b: Sequence[float]) -> int:
        """Return the squared distance on screen between two (x, y) points, in cell widths.

        A cell counts as twice as high as it is wide.
        """
        return (self.column(a[0]) - self.column(b[0])) ** 2 + 4 * (
            self.row(a[1]) - self.row(b[1])
        ) ** 2

    def lines(self) -> list[str]:
        return ["".join(character for character, _ in row).rstrip() for row in self.cells]


def glyphs(text: str) -> str:
    """Return text with its chart symbols replaced by ASCII if WORKBENCH_PLOT=ascii is set."""
    return text.translate(_ASCII) if _plain_characters() else text


def draw(chart: Chart, width: int, height: int) -> Canvas:
    """Draw a chart in `width` x `height` cells, which include the axes and their labels."""
    points = [_finite(trace) for trace in chart.traces]
    x_range = _range(chart.x_range, [x for x, _ in points])
    y_range = _range(chart.y_range, [y for _, y in points])
    columns_for_ticks = max(2, width // 12)
    x_ticks = round_ticks(x_range, columns_for_ticks) if chart.x_ticks is None else chart.x_ticks
    y_ticks = round_ticks(y_range, max(2, height // 3)) if chart.y_ticks is None else chart.y_ticks
    y_ticks = [(y, glyphs(one_line(label))) for y, label in y_ticks if _within(y, y_range)]
    margins = [chart.ribbon_title, *(label for _, label in y_ticks), *(t for t, _ in chart.strips)]
    left = min(max(map(cell_len, margins)), width // 3) + 1
    below = 2 + bool(chart.ribbon) + len(chart.strips)
    columns, rows = max(1, width - left - len(chart.bands)), max(1, height - below)
    cells = [[(" ", "")] * (left + columns + len(chart.bands)) for _ in range(rows + below)]
    canvas = Canvas(left, columns, rows, x_range, y_range, cells)
    _draw_axes(canvas, x_ticks, y_ticks)
    _draw_guides(canvas, chart)
    for row, (title, runs) in zip(cells[rows + 2 :], chart.strips, strict=False):
        _write(row, 0, set_cell_size(one_line(title).rjust(left - 1), left - 1), "dim")
        row[left : left + columns] = band(runs, x_range, columns)
    if chart.ribbon:
        _draw_ribbon(canvas, chart)
    for trace, (x, y) in zip(chart.traces, points, strict=True):
        (_draw_line if trace.joined else _draw_points)(canvas, trace, x, y)
    for placed in chart.names:
        _draw_name(canvas, *placed)
    return canvas


def band(runs: Sequence[Run], span: Interval, columns: int) -> list[Glyph]:
    """Draw runs as a row of shades, each with its name or its letter where there is room."""
    middles = np.linspace(*span, 2 * columns + 1)[1::2]
    places = np.maximum(np.searchsorted([run.start for run in runs], middles, "right") - 1, 0)
    row: list[Glyph] = []
    for run, cells in groupby(runs[place]._replace(start=0) for place in places):
        start, size = len(row), len(list(cells))
        row += [(glyphs(run.shade), run.style)] * size
        labels = f" {one_line(run.name)} ", f" {run.letter} ", run.letter
        if label := next((label for label in labels if cell_len(label) + 2 <= size), ""):
            _write(row, start + (size - cell_len(label)) // 2, label, f"bold {run.style}")
    return row


def round_ticks(span: Interval, most: int) -> list[Tick]:
    """Return up to about `most` ticks, spaced by 1, 2 or 5 times a power of ten."""
    rough = (span[1] - span[0]) / most
    power = 10.0 ** np.floor(np.log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
    digits = max(0, -int(np.floor(np.log10(step))))
    counts = range(int(np.ceil(span[0] / step - 1e-9)), int(np.floor(span[1] / step + 1e-9)) + 1)
    return [(n * step, f"{n * step:,.{digits}f}".replace("-", "−")) for n in counts]


def thin(x: Floats, y: Floats, most: int) -> tuple[Floats, Floats]:
    """Reduce a long curve to its ends and the lowest and highest points of `most` stretches."""
    if len(x) <= 2 * most:
        return x, y
    kept = {0, len(x) - 1}
    for start, stop in pairwise(np.linspace(0, len(x), most + 1).astype(int)):
        kept |= {start + int(y[start:stop].argmin()), start + int(y[start:stop].argmax())}
    order = sorted(kept)
    return x[order], y[order]


def _plain_characters() -> bool:
    return os.environ.get("WORKBENCH_PLOT", "").strip().lower() == "ascii"


def _dot(value: float, span: Interval, dots: int) -> int:
    return int(np.floor(0.5 + (dots - 1) * (value - span[0]) / (span[1] - span[0])))


def _value(dot: float, span: Interval, dots: int) -> float:
    return span[0] + (span[1] - span[0]) * min(1, max(0, dot / (dots - 1)))


def _within(value: float, span: Interval) -> bool:
    return span[0] <= value <= span[1]


def _finite(trace: Trace) -> tuple[Floats, Floats]:
    x, y = np.asarray(trace.x, np.float64), np.asarray(trace.y, np.float64)
    kept = np.isfinite(x) & np.isfinite(y)
    return x[kept], y[kept]


def _range(given: Interval | None, values: list[Floats]) -> Interval:
    every = np.concatenate([[], *values])
    low, high = given or ((float(every.min()), float(every.max())) if len(every) else (0.0, 1.0))
    return (low, high) if high > low else (low - 1, low + 1)


def _write(row: list[Glyph], start: int, text: str, style: str = "") -> None:
    for character in text:
        if size := cell_len(character):
            row[start : start + size] = [(character, style), ("", style)][:size]
            start += size
        elif start:
            row[start - 1] = row[start - 1][0] + character, style


def _draw_axes(canvas: Canvas, x_ticks: Sequence[Tick], y_ticks: Sequence[Tick]) -> None:
    *plot, axis, labels = canvas.cells[: canvas.rows + 2]
    edge = canvas.left - 1
    for row in plot:
        _write(row, edge, glyphs("│"), "dim")
    for y, label in reversed(y_ticks):
        row = plot[canvas.row(y)]
        _write(row, 0, set_cell_size(" " * (edge - cell_len(label)) + label, edge))
        _write(row, edge, glyphs("┤"), "dim")
    _write(axis, edge, glyphs("└" + "─" * canvas.columns), "dim")
    taken = np.zeros(len(labels), bool)
    for x, words in x_ticks:
        label = glyphs(one_line(words))
        size = cell_len(label)
        if not _within(x, canvas.x_range) or size > len(labels):
            continue
        start = max(0, min(canvas.column(x) - size // 2, len(labels) - size))
        if not taken[max(0, start - 2) : start + size + 2].any():
            taken[start : start + size] = True
            _write(labels, start, label)
            _write(axis, canvas.column(x), glyphs("┬"), "dim")


def _draw_guides(canvas: Canvas, chart: Chart) -> None:
    plot = canvas.cells[: canvas.rows]
    for place, row in enumerate(plot):
        for bar, band in enumerate(chart.bands, canvas.left + canvas.columns):
            if _within(canvas.y_at(place), band) or place == canvas.row(sum(band) / 2):
                _write(row, bar, glyphs("░"))
    for level in chart.levels:
        if _within(level, canvas.y_range):
            _write(plot[canvas.row(level)], canvas.left, glyphs("┈") * canvas.columns, "dim")
    for upright in chart.uprights:
        if _within(upright.x, canvas.x_range):
            column = canvas.column(upright.x)
            for row in plot:
                _write(row, column, glyphs(upright.line), upright.style)
            _write(canvas.cells[canvas.rows], column, glyphs(upright.foot), upright.style)


def _draw_ribbon(canvas: Canvas, chart: Chart) -> None:
    """Draw the row of names under the axis.

    Each column takes the commonest name near it, and each run of columns that is wide enough shows
    its name.
    """
    places, row = np.array([x for x, _ in chart.ribbon]), canvas.cells[-1]
    edges = np.searchsorted(places, np.linspace(*canvas.x_range, canvas.columns + 1))
    names = []
    for column in range(canvas.columns):
        start = min(edges[max(column - _RIBBON_REACH, 0)], len(places) - 1)
        stop = edges[min(column + _RIBBON_REACH + 1, canvas.columns)]
        names.append(mode(name for _, name in chart.ribbon[start : max(stop, start + 1)]))
    _write(row, 0, set_cell_size(chart.ribbon_title.rjust(canvas.left - 1), canvas.left - 1), "dim")
    column = canvas.left
    for name, run in groupby(names):
        size = len(list(run))
        if size > cell_len(name):
            _write(row, column, set_cell_size(one_line(name) + glyphs("─") * size, size - 1))
        else:
            _write(row, column, glyphs("·") * (size - 1), "dim")
        column += size


def _draw_points(canvas: Canvas, trace: Trace, xs: Floats, ys: Floats) -> None:
    marker = glyphs(trace.marker or "●")
    for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
        if _within(x, canvas.x_range) and _within(y, canvas.y_range):
            shown = marker if cell_len(marker) == 1 else "?"
            canvas.cells[canvas.row(y)][canvas.column(x)] = shown, trace.style


def _draw_name(canvas: Canvas, x: float, y: float, name: str) -> None:
    row, at, size = canvas.cells[canvas.row(y)], canvas.column(x), cell_len(name)
    for start in (at + 1, at - size - 2):
        room = row[start : start + size + 2] if start >= canvas.left else []
        if len(room) == size + 2 and all(cell[0] in [*glyphs(" ┈┊")] for cell in room):
            _write(row, start, f" {name} ", "italic")
            return


def _draw_line(canvas: Canvas, trace: Trace, x: Floats, y: Floats) -> None:
    import plotext

    low, high = canvas.x_range
    if not len(x) or x[0] > high or x[-1] < low:
        return
    # Cut at the edges: plotext walks a line dot by dot, however far outside it runs.
    cut = np.concatenate([[max(low, x[0])], x[(x > low) & (x < high)], [min(high, x[-1])]])
    x, y = thin(cut, np.clip(np.interp(cut, x, y), *canvas.y_range), 2 * canvas.columns)
    marker = glyphs(trace.marker) or ("*" if _plain_characters() else "braille")
    with _PLOTEXT:
        plotext.clear_figure()
        plotext.limit_size(False, False)
        plotext.plot_size(canvas.columns, canvas.rows)
        plotext.frame(False)
        plotext.xticks([])
        plotext.yticks([])
        plotext.xlim(low, high)
        plotext.ylim(*canvas.y_range)
        plotext.plot(x.tolist(), y.tolist(), marker=marker)
        lines = plotext.uncolorize(plotext.build()).splitlines()
    for row, line in zip(canvas.cells[: canvas.rows], lines, strict=False):
        for column, character in enumerate(line[: canvas.columns], canvas.left):
            if character not in _BLANK:
                row[column] = character, trace.style
