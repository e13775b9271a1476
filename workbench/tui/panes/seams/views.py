"""Under its curve, the Seams tab shows a readout, a finding, a passage and its ranked words."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from workbench.analysis.seams.division import Division
from workbench.analysis.seams.pulls import Pull
from workbench.analysis.segmenters.seam import Seam
from workbench.questions.seams.presentation import hands, words
from workbench.questions.seams.presentation.chart import PIN, SEAM, legend
from workbench.questions.seams.result import Localization
from workbench.questions.wording import percent
from workbench.render.plain import one_line
from workbench.render.plot import glyphs
from workbench.study.store.events import Pin

PENS = "bold cyan", "underline yellow"
"""These styles mark the words that pull up and down. They differ even without colour."""


class PassageView(ScrollView, can_focus=False):
    """This widget shows a passage as printed, scrolled to the line that holds the cursor's word.

    The passage is wrapped when it is shown or resized, and not for every line drawn.
    """

    def __init__(self) -> None:
        super().__init__()
        self.text = Text()
        self._word, self._mark = (0, 0), ""
        self._lines: list[Text] = []

    def show(self, text: Text, start: int, stop: int, mark: str = "") -> None:
        """Show a passage, with the cursor's word highlighted and `mark` put before that word.

        `start` and `stop` are the word's character offsets in `text`.
        """
        self.text, self._word, self._mark = text, (start, stop), mark
        self._wrap()

    def _wrap(self) -> None:
        if (width := self.size.width - 2) < 1:
            return
        marked = self.text.copy()
        marked.stylize("reverse", *self._word)
        if self._mark:
            before, after = marked.divide([self._word[0]])
            marked = Text.assemble(before, (self._mark, "bold red"), after)
        self._lines = list(marked.wrap(self.app.console, width))
        self.virtual_size = Size(0, len(self._lines))
        holding = (any(span.style == "reverse" for span in line.spans) for line in self._lines)
        line = next((number for number, holds in enumerate(holding) if holds), 0)
        top = max(0, line - self.size.height // 3)
        self.scroll_to(y=top, animate=False, immediate=True, force=True)
        self.refresh()

    def on_resize(self) -> None:
        self._wrap()

    def render_line(self, y: int) -> Strip:
        place, base = y + int(self.scroll_offset.y), self.rich_style
        segments = self._lines[place].render(self.app.console) if place < len(self._lines) else ()
        return Strip(segments).apply_style(base).crop_extend(0, self.size.width, base)


def readout(seen: Localization, cursor: int, pins: dict[int, Pin]) -> Text:
    """Return a line on the cursor's place: its position, its scores, and any pin or hand there."""
    scan = seen.scan
    window = scan.window_at(cursor)
    line = Text(f"{glyphs('▲')} {one_line(words.position(seen.text.text, cursor))}", "bold")
    values = [words.score(curve[window]) for curve in scan.curves.values()]
    facts = [legend(seen, values) or values[0]]
    if seen.division and scan.seams:
        here = next(stretch for stretch in seen.division.stretches if cursor < stretch.stop)
        facts.insert(0, f"{here.hand}, {hands.chance(here.probability)}")
    if scan.nearest:
        facts.append(f"nearest {scan.nearest[window]}")
    if cursor in pins:
        facts.insert(0, f"{glyphs(PIN)} {pins[cursor].note or 'pinned'}")
    return line.append("".join(f" · {one_line(fact)}" for fact in facts), "not bold")


def finding(seen: Localization, cursor: int) -> Text:
    """Return the lines that describe the seam nearest the cursor, with the false-alarm rate.

    If there is no seam, they describe the change that came closest to being one.
    """
    seams, text = seen.scan.seams, seen.text.text
    rate = words.alarm_rate(seen.false_alarms) if seen.record else "counting false alarms…"
    rate = " · ".join(filter(None, [rate.partition(", ")[0], words.found_rate(seen)]))
    if seen.division and seen.unreferenced:
        rate = words.usual_rate(seen)
    if seen.scholar:
        rate = f"{seen.scholar[0].name} agrees on {percent(seen.scholar[1].agreement)} · {rate}"
    if seams and seen.axis_fails:
        rate = f"this axis fails on known works (enter) · {rate}"
    if seen.spelling:
        rate = f"spelling set aside (enter) · {rate}"
    if not seams or not seen.division:
        lines = [words.closest(seen), rate[:1].upper() + rate[1:]] if seen.scan.finding else []
    else:
        number = seams.index(seam := _nearest(seen.division, cursor))
        place = words.landmark(text, seam.token) or text.cite(seam.token)
        lines = [
            f"{glyphs(SEAM)} Seam {number + 1} of {len(seams)} · {place} · "
            f"{words.change(seen.division, seam, figures=False)}",
            f"strength {words.strength(seam)} · {rate}",
        ]
    shown = Text("\n".join(map(one_line, lines)))
    if seen.bands:
        shown.append(f"  {glyphs('░')} known", "dim")
    return shown


def _nearest(division: Division, cursor: int) -> Seam:
    detection = division.finding
    return min(detection.seams, key=lambda seam: abs(seam.token - cursor), default=detection.best)


class Ranking(Widget):
    """This widget lists the words that pull the score each way, strongest first.

    Each of its two columns is headed by a label, in the style that marks the label's words in the
    passage.
    """

    def __init__(self) -> None:
        super().__init__()
        self._columns: list[list[Text]] = []

    def show(self, seen: Localization, pulls: Sequence[Pull]) -> None:
        self._columns = [
            [Text(one_line(name), pen)]
            + [Text(words.pull_word(seen, pull)) for pull in pulls if (pull.pull > 0) == up]
            for name, pen, up in zip(words.poles(seen), PENS, (True, False), strict=True)
        ]
        self.refresh()

    def render(self) -> Text:
        half, text = self.size.width // 2, Text(no_wrap=True)
        for cells in zip_longest(*self._columns, fillvalue=Text()):
            for cell in map(Text.copy, cells):
                cell.truncate(max(1, half - 1), overflow="ellipsis")
                text.append_text(cell).append(" " * (half - cell.cell_len))
            text.append("\n")
        return text
