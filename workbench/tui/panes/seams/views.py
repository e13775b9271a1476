"""Under its curve, the Seams tab shows a finding, a passage and its telling words."""

from collections.abc import Mapping, Sequence

from rich.text import Text
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from workbench.analysis.seams.division import Division
from workbench.analysis.seams.pulls import Pull
from workbench.analysis.segmenters.seam import Seam
from workbench.questions.seams.presentation import words
from workbench.questions.seams.presentation.chart import PIN, SEAM, looks
from workbench.questions.seams.result import Localization
from workbench.questions.wording import percent
from workbench.render.plain import one_line
from workbench.render.plot import glyphs
from workbench.study.store.events import Pin

_MOST_WORDS = 6
_LOW = 8  # lines, in which a passage has no room for blank ones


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
        if (width := self.size.width - 1) < 1:
            return
        marked = self.text.copy()
        marked.stylize("reverse", *self._word)
        if self._mark:
            before, after = marked.divide([self._word[0]])
            marked = Text.assemble(before, (self._mark, "bold"), after)
        lines = marked.wrap(self.app.console, width)
        self._lines = [line for line in lines if line.plain.strip() or self.size.height > _LOW]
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


def pens(seen: Localization, colours: Mapping[str, str]) -> tuple[str, str]:
    """Return the styles of the words that pull up and down. They differ even without colour."""
    look = looks(seen, colours)
    up, down = (look[n].colour if n in look else colours.get(n, "") for n in words.poles(seen))
    return f"bold {up}", f"underline {down}"


def telling_words(seen: Localization, pulls: Sequence[Pull], styles: Sequence[str]) -> Text:
    """Return a line for each end of the curve, with the words that pull towards it."""
    lines = []
    for name, style, up in zip(words.poles(seen), styles, (True, False), strict=True):
        own = [pull for pull in pulls if (pull.pull > 0) == up]
        more = [words.spelt(seen, pull) for pull in own if pull.times > pull.expected]
        fewer = [words.spelt(seen, pull) for pull in own if pull.times <= pull.expected]
        said = [" ".join(more[:_MOST_WORDS]), f"seldom {' '.join(fewer[:3])}" * bool(fewer)]
        listed = one_line("; ".join(filter(None, said)))
        lines.append(Text.assemble((one_line(f"Like {name}"), style), ": ", listed))
    return Text("\n").join(lines)


def finding(seen: Localization, cursor: int, pins: Mapping[int, Pin]) -> Text:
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
    if not seams or not seen.division:
        lines = [words.closest(seen), rate[:1].upper() + rate[1:]] if seen.scan.finding else []
    else:
        number = seams.index(seam := _nearest(seen.division, cursor))
        place = words.landmark(text, seam.token) or text.cite(seam.token)
        lines = [
            f"{glyphs(SEAM)} Seam {number + 1} of {len(seams)} · {place} · "
            f"{words.change(seen.division, seam)}",
            f"{words.strength_words(seam).capitalize()} · {rate}",
        ]
    if cursor in pins:
        lines[1:] = [f"{glyphs(PIN)} {pins[cursor].note or 'pinned'}"]
    return Text("\n".join(map(one_line, lines)))


def _nearest(division: Division, cursor: int) -> Seam:
    detection = division.finding
    return min(detection.seams, key=lambda seam: abs(seam.token - cursor), default=detection.best)
