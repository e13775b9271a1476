"""This widget shows a chart, drawn once for each size, with a cursor painted over it."""

from dataclasses import dataclass
from itertools import groupby, product

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from workbench.render.plot import Canvas, Chart, draw, glyphs

_SLICES = 6


class _Slice(Widget):
    """This is one vertical slice of a plot.

    Textual sends a changed line to the terminal from its widget's left edge, so narrow widgets send
    less.
    """

    ALLOW_SELECT = False

    def __init__(self, plot: "Plot") -> None:
        super().__init__()
        self._plot = plot

    def render_line(self, y: int) -> Strip:
        left = self.virtual_region.x
        return self._plot.strip(y).crop(left, left + self.size.width)


class Plot(Widget):
    """This widget shows a chart with a cursor.

    Call `show` with a chart, then `point` with an x for a vertical cursor, or with an x and a y to
    mark one cell.
    """

    @dataclass
    class Picked(Message):
        """This message says where the user clicked or dragged, in the chart's own units."""

        plot: "Plot"
        x: float
        y: float

    def __init__(self) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self._canvas: Canvas | None = None
        self._drawn_for = Size()
        self._at: tuple[float, float | None] | None = None

    def compose(self) -> ComposeResult:
        return (_Slice(self) for _ in range(_SLICES))

    @property
    def canvas(self) -> Canvas | None:
        """This is the chart as drawn at the widget's size, or None until it can be drawn."""
        if (self._canvas is None or self._drawn_for != self.size) and self.chart and self.size.area:
            self._drawn_for = self.size
            self._canvas = draw(self.chart, self.size.width, self.size.height)
        return self._canvas

    def show(self, chart: Chart | None) -> None:
        """Replace the chart. With None, the widget is blank."""
        self.chart, self._canvas = chart, None
        self._repaint()

    def _repaint(self) -> None:
        for piece in self.children:
            piece.refresh()

    def point(self, x: float | None, y: float | None = None) -> None:
        """Move the cursor, or with None hide it. Only the cells that change are sent again."""
        before = self._cursor()
        self._at = None if x is None else (x, y)
        if (after := self._cursor()) != before:
            for region, piece in product(filter(None, (before, after)), self.children):
                if region.overlaps(piece.virtual_region):
                    piece.refresh(region.translate(-piece.virtual_region.offset))

    def _cursor(self) -> Region | None:
        if self._at is None or (canvas := self.canvas) is None:
            return None
        x, y = self._at
        if not canvas.x_range[0] <= x <= canvas.x_range[1]:
            return None
        if y is None:
            return Region(canvas.column(x), 0, 1, canvas.rows + 1)
        return Region(canvas.column(x), canvas.row(y), 1, 1)

    def strip(self, y: int) -> Strip:
        """Return line `y` of the plot at its full width, with the cursor painted on it."""
        width, base = self.size.width, self.rich_style
        if (canvas := self.canvas) is None or y >= len(canvas.cells):
            return Strip.blank(width, base)
        cells = list(canvas.cells[y])
        if (cursor := self._cursor()) and cursor.y <= y < cursor.bottom:
            character, style = cells[cursor.x]
            if y == canvas.rows:
                cells[cursor.x] = glyphs("▲"), "bold"
            else:
                cells[cursor.x] = character, f"{style} not dim reverse"
        segments = [
            Segment("".join(character for character, _ in run), base + Style.parse(style))
            for style, run in groupby(cells, key=lambda cell: cell[1])
        ]
        return Strip(segments).crop_extend(0, width, base)

    def on_resize(self) -> None:
        self._repaint()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pick(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1:
            self._pick(event)

    def _pick(self, event: events.MouseEvent) -> None:
        at, canvas = event.screen_offset - self.content_region.offset, self.canvas
        if canvas and at.x >= canvas.left:
            self.post_message(self.Picked(self, canvas.x_at(at.x), canvas.y_at(at.y)))
