"""This module shows a scan's curve and hands, above its chapters and the passage at the cursor."""

from collections.abc import Mapping
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.timer import Timer
from textual.widgets import Static

from workbench.analysis.features.windows import Windows
from workbench.analysis.seams.pulls import Pull
from workbench.questions.seams.presentation import chart, words
from workbench.questions.seams.presentation.reading import marked_passage
from workbench.questions.seams.result import Localization
from workbench.render.plot import glyphs
from workbench.study.store.events import Pin
from workbench.tui.actions import Action, bindings
from workbench.tui.panes.seams.chapters import ChapterList
from workbench.tui.panes.seams.views import PassageView, finding, pens, telling_words
from workbench.tui.widgets.panel import entitle, panel
from workbench.tui.widgets.plot import Plot
from workbench.tui.widgets.table import Table

_REST = 0.12  # seconds that the cursor rests before the passage follows, so a held key is cheap
_PULLS = 12  # words marked each way
_BEFORE, _AFTER = 500, 1500  # tokens of the passage, on each side of the cursor
_NARROWEST_VIEW = 500


class CurveView(Vertical):
    """This widget shows a finished scan. It never fits a model or scans a text itself."""

    ACTIONS = (
        Action("seam(1)", "Go to the next seam or pin", "n", "next seam"),
        Action("seam(-1)", "Go to the previous seam or pin"),
        Action("move(1)", "Move along the curve", "right"),
        Action("word(1)", "Move by one word", "shift+right"),
        Action("read(1)", "Scroll the passage", "pagedown"),
        Action("enlarge", "Give the passage the whole screen, or not", "z"),
        Action("zoom(0.5)", "Zoom in", "plus,equals_sign"),
        Action("zoom(2)", "Zoom out", "minus"),
    )
    BINDINGS = bindings(
        ACTIONS, ("left", "move(-1)"), ("shift+left", "word(-1)"), ("pageup", "read(-1)")
    )

    def __init__(self) -> None:
        super().__init__()
        self.seen: Localization | None = None
        self.pins: dict[int, Pin] = {}
        self.colours: Mapping[str, str] = {}  # of the study's labels
        self.cursor = 0
        self.view = 0, 1
        self.plot, self.passage, self.chapters = Plot(), PassageView(), panel(ChapterList())
        self._finding, self._words = Static(id="finding"), Static(id="words")
        self._picture = panel(Vertical(self.plot, self._finding, id="picture"))
        self._reading = panel(Vertical(self.passage, self._words, id="reading"))
        self._rest: Timer | None = None
        self._read_at: int | None = None

    def compose(self) -> ComposeResult:
        yield self._picture
        yield Horizontal(self.chapters, self._reading)

    @property
    def length(self) -> int:
        """This is the number of tokens in the scanned text, or 1 if there is no scan yet."""
        return self.seen.scan.length if self.seen else 1

    def pulls(self) -> list[Pull]:
        """Return the words that pull the cursor's chapter or stretch most strongly up and down."""
        if self.seen is None:
            return []
        scan, span = self.seen.scan, self.chapters.span_at(self.cursor)
        return scan.pulls_over(span or scan.window_span(self.cursor), _PULLS)

    def show(self, seen: Localization, pins: dict[int, Pin], cursor: int | None = None) -> None:
        """Show a scan and its pins, with the cursor at the token `cursor` if one is given.

        A new text is shown whole, with the cursor at its main seam or else in its first window.
        The same text keeps its zoom and cursor.
        """
        before, self.seen, self.pins = self.seen, seen, pins
        scan = seen.scan
        if before is None or (before.text.id, before.scan.length) != (seen.text.id, self.length):
            self.view = 0, self.length
            if not (before and before.text.id == seen.text.id):
                self.cursor = _opening_place(seen)
        elif any(seam.token == self.cursor for seam in before.scan.seams):
            # Follow a seam that has moved a little, or the cursor may end up in the other hand.
            self.cursor = near.token if (near := scan.seam_near(self.cursor)) else self.cursor
        if before is None or before.scan is not scan:
            self._read_at = None
        self.chapters.show(seen, chart.looks(seen, self.colours))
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
        self.chapters.follow(self.cursor)
        if (said := finding(self.seen, self.cursor, self.pins)) != self._finding.content:
            self._finding.update(said, layout=False)
        if self._rest:
            self._rest.stop()
        self._rest = self.set_timer(_REST, self._read)

    def _draw(self) -> None:
        if seen := self.seen:
            width, is_wide = self.screen.size.width, self.screen.has_class("-wide")
            drawn = chart.curve_chart(seen, width, self.view, self.pins, self.colours)
            if drawn.strips and not is_wide:  # the curve needs the row
                drawn = replace(drawn, ribbon=(), ribbon_title="")
            self.plot.show(drawn)
            usual = not (seen.query.axis or seen.query.family) and seen.scan.windows == Windows()
            title = seen.text.title + f" · {words.heading(seen)}" * (is_wide or not usual)
            entitle(self._picture, title, chart.curve_key(seen, width, self.view))

    def _look(self, centre: int, span: int) -> None:
        span = min(max(span, _NARROWEST_VIEW), self.length)
        start = min(max(centre - span // 2, 0), self.length - span)
        if (start, start + span) != self.view:
            self.view = start, start + span
            self._draw()

    def _read(self) -> None:
        if (seen := self.seen) is None or self._read_at == self.cursor:
            return
        self._read_at = cursor = self.cursor
        pulls, pen = self.pulls(), pens(seen, self.colours)
        start, stop = max(cursor - _BEFORE, 0), cursor + _AFTER
        styles = {pull: pen[pull.pull < 0] for pull in pulls if pull.times > pull.expected}
        marked, spans = marked_passage(seen, start, stop, styles)
        at_seam = any(seam.token == cursor for seam in seen.scan.seams)
        self.passage.show(marked, *spans[cursor - start], f"{glyphs(chart.SEAM)} " * at_seam)
        if (listed := telling_words(seen, pulls, pen)) != self._words.content:
            self._words.update(listed, layout=False)
        entitle(self._reading, words.position(seen.text.text, cursor))

    def on_resize(self) -> None:
        self._draw()

    def on_table_moved(self, event: Table.Moved) -> None:
        if (start := self.chapters.start) is not None:
            self.go(start)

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

    def action_read(self, pages: int) -> None:
        lines = pages * max(1, self.passage.size.height - 1)
        self.passage.scroll_relative(y=lines, animate=False)


def _opening_place(seen: Localization) -> int:
    """Return the token of a text's main seam or of its lead, or else of its first window."""
    division, is_lead = seen.division, seen.unreferenced and seen.unreferenced.is_lead
    if division and (seen.scan.seams or is_lead):
        return (division.watershed or division.finding.best).token
    return int(seen.scan.centres[0])
