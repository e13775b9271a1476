"""This module shows a scan's curve, its cursor, and the passage under the cursor."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.timer import Timer
from textual.widgets import Static

from workbench.analysis.seams.pulls import Pull
from workbench.questions.seams.presentation.chart import SEAM, curve_chart
from workbench.questions.seams.presentation.reading import marked_passage
from workbench.questions.seams.result import Localization
from workbench.render.plot import glyphs
from workbench.study.store.events import Pin
from workbench.tui.panes.seams.views import PENS, PassageView, Ranking, finding, readout
from workbench.tui.widgets.plot import Plot

_REST = 0.12  # seconds that the cursor rests before the passage follows, so a held key is cheap
_PULLS = 12  # words marked each way
_LONGEST_PASSAGE = 3000
_NARROWEST_VIEW = 500


class CurveView(Vertical, can_focus=True):
    """This widget shows a finished scan. It never fits a model or scans a text itself."""

    BINDINGS = [
        Binding("right", "move(1)", "Move", key_display="←→", tooltip="Move the cursor"),
        Binding("left", "move(-1)", show=False),
        Binding("n", "seam(1)", "Next seam", tooltip="Go to the next seam or pin"),
        Binding(
            "z", "enlarge", "Read", show=False, tooltip="Give the passage the whole screen, or not"
        ),
        Binding("B", "seam(-1)", "Back", show=False, tooltip="Go to the previous seam or pin"),
        Binding(
            "plus,equals_sign",
            "zoom(0.5)",
            "Zoom",
            show=False,
            key_display="+-",
            tooltip="Zoom in, out",
        ),
        Binding("minus", "zoom(2)", show=False),
        Binding("Z", "whole", "Whole", show=False, tooltip="Show the whole text"),
        Binding("]", "pan(1)", "Pan", show=False, key_display="[ ]", tooltip="Pan left, right"),
        Binding("[", "pan(-1)", show=False),
        Binding(".", "word(1)", "Word", show=False, key_display=", .", tooltip="Move by a word"),
        Binding("comma", "word(-1)", show=False),
        Binding(">", "word(25)", "Word", show=False, key_display="< >", tooltip="Move by 25 words"),
        Binding("<", "word(-25)", show=False),
        Binding("home", "word(-1000000000)", show=False),
        Binding("end", "word(1000000000)", show=False),
        Binding("down", "read(1)", "Read", show=False, key_display="↑↓", tooltip="Scroll the text"),
        Binding("up", "read(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.seen: Localization | None = None
        self.pins: dict[int, Pin] = {}
        self.cursor = 0
        self.view = 0, 1
        self.plot, self.passage = Plot(), PassageView()
        self._readout = Static(id="readout", classes="line")
        self._finding = Static(id="finding", classes="line")
        self._pulls = Ranking()
        self._reading = Horizontal(self.passage, self._pulls, id="reading")
        self._rest: Timer | None = None
        self._read_at: int | None = None

    def compose(self) -> ComposeResult:
        yield from (self.plot, self._readout, self._finding, self._reading)

    def on_mount(self) -> None:
        self._reading.border_title = (
            "Passage (z enlarges), and the words that pull each way (− by being rare)"
        )

    @property
    def length(self) -> int:
        """This is the number of tokens in the scanned text, or 1 if there is no scan yet."""
        return self.seen.scan.length if self.seen else 1

    def pulls(self) -> list[Pull]:
        """Return the words that pull the score of the cursor's window most strongly up and down."""
        scan = self.seen and self.seen.scan
        return scan.pulls(scan.window_at(self.cursor), _PULLS) if scan else []

    def show(self, seen: Localization, pins: dict[int, Pin], cursor: int | None = None) -> None:
        """Show a scan and its pins, with the cursor at the token `cursor` if one is given.

        A new text is shown whole, with the cursor at its strongest seam or else in its first
        window. The same text keeps its zoom and cursor.
        """
        before, self.seen, self.pins = self.seen, seen, pins
        scan = seen.scan
        if before is None or (before.text.id, before.scan.length) != (
            seen.text.id,
            self.length,
        ):
            self.view = 0, self.length
            best = scan.finding.best.token if scan.finding and scan.seams else int(scan.centres[0])
            self.cursor = self.cursor if before and before.text.id == seen.text.id else best
        elif any(seam.token == self.cursor for seam in before.scan.seams):
            # Follow a seam that has moved a little, or the cursor may end up in the other hand.
            self.cursor = near.token if (near := scan.seam_near(self.cursor)) else self.cursor
        if before is None or before.scan is not scan:
            self._read_at = None
        self._draw()
        self.go(self.cursor if cursor is None else cursor)
        self._read()

    def go(self, token: int) -> None:
        """Move the cursor to a token, panning the curve if that token is out of view."""
        if self.seen is None:
            return
        self.cursor = min(max(token, 0), self.length - 1)
        start, stop = self.view
        if not start <= self.cursor <= stop:
            self._look(self.cursor, stop - start)
        self.plot.point(self.cursor)
        self._readout.update(readout(self.seen, self.cursor, self.pins), layout=False)
        if (finding_text := finding(self.seen, self.cursor)) != self._finding.content:
            self._finding.update(finding_text, layout=False)
        if self._rest:
            self._rest.stop()
        self._rest = self.set_timer(_REST, self._read)

    def _draw(self) -> None:
        if self.seen:
            self.plot.show(curve_chart(self.seen, self.screen.size.width, self.view, self.pins))

    def _look(self, centre: int, span: int) -> None:
        span = min(max(span, _NARROWEST_VIEW), self.length)
        start = min(max(centre - span // 2, 0), self.length - span)
        if (start, start + span) != self.view:
            self.view = start, start + span
            self._draw()

    def _read(self) -> None:
        if self.seen is None or self._read_at == self.cursor:
            return
        self._read_at = cursor = self.cursor
        windows, pulls = self.seen.scan.windows, self.pulls()
        first = self.seen.scan.window_at(cursor) * windows.step
        reach = min(windows.size, _LONGEST_PASSAGE) // 2
        start = max(min(first, cursor - reach), cursor - _LONGEST_PASSAGE // 2, 0)
        stop = min(max(first + windows.size, cursor + reach), cursor + _LONGEST_PASSAGE // 2)
        pens = {pull: PENS[pull.pull < 0] for pull in pulls if pull.times > pull.expected}
        marked, spans = marked_passage(self.seen, start, stop, pens)
        at_seam = any(seam.token == cursor for seam in self.seen.scan.seams)
        self.passage.show(marked, *spans[cursor - start], f"{glyphs(SEAM)} " * at_seam)
        self._pulls.show(self.seen, pulls)

    def on_resize(self) -> None:
        self._draw()

    def on_plot_picked(self, event: Plot.Picked) -> None:
        self.go(round(event.x))

    def action_move(self, columns: int) -> None:
        if canvas := self.plot.canvas:
            self.go(self.cursor + columns * max(1, (self.view[1] - self.view[0]) // canvas.columns))

    def action_word(self, tokens: int) -> None:
        self.go(self.cursor + tokens)

    def action_seam(self, way: int) -> None:
        scan = self.seen and self.seen.scan
        places = sorted({*(seam.token for seam in scan.seams), *self.pins}) if scan else []
        if not places and scan and scan.finding:
            places = [scan.finding.best.token]
            self.notify("There is no seam. This is the change that came closest to being one.")
        if places := places[::way]:
            self.go(next((at for at in places if (at - self.cursor) * way > 0), places[0]))

    def action_zoom(self, factor: float) -> None:
        self._look(self.cursor, int((self.view[1] - self.view[0]) * factor))

    def action_enlarge(self) -> None:
        self.toggle_class("-reading")

    def action_whole(self) -> None:
        self._look(0, self.length)

    def action_pan(self, way: int) -> None:
        start, stop = self.view
        self._look((start + stop) // 2 + way * (stop - start) // 2, stop - start)
        self.go(self.cursor + self.view[0] - start)

    def action_read(self, lines: int) -> None:
        self.passage.scroll_relative(y=lines, animate=False)

    def action_page(self, pages: int) -> None:
        self.action_read(pages * max(1, self.passage.size.height - 1))
