"""This widget heads a tab with its answer, and with any warning that bears on that answer."""

from collections.abc import Sequence
from textwrap import wrap

from rich.text import Text
from textual.widgets import Static

from workbench.render.plain import one_line

_TALL = 36  # lines of screen, from which nothing is cut
_ANSWER_LINES, _WARNING_LINES, _MOST_WARNINGS = 4, 2, 4


def warning_text(warnings: Sequence[str], width: int, is_tall: bool) -> Text:
    """Return a line for each warning. On a low screen, only the first is given, in two lines."""
    shown = [f"! {one_line(warning)}" for warning in warnings[: _MOST_WARNINGS if is_tall else 1]]
    more = f" (! lists {len(warnings) - len(shown)} more)" * (len(warnings) > len(shown))
    if shown:
        shown[-1] += more
    if not is_tall:
        ending = f" …{more or ' (! for all of it)'}"
        shown = [cut_to_lines(line, width, _WARNING_LINES, ending) for line in shown]
    text = Text("\n".join(shown))
    text.highlight_regex(r"(?m)^!", "bold reverse yellow")
    return text


def cut_to_lines(words: str, width: int, lines: int, ending: str) -> str:
    """Return as many words as fill so many lines, with `ending` in place of any more."""
    return " ".join(wrap(words, max(width, 2 * len(ending)), max_lines=lines, placeholder=ending))


class Answer(Static):
    """This shows an answer in bold, then any reason for it, and then its warnings."""

    def __init__(self) -> None:
        super().__init__(markup=False)
        self._answer = self._reason = ""
        self.warnings: Sequence[str] = ()

    def say(self, answer: str, warnings: Sequence[str] = (), reason: str = "") -> None:
        """Replace what is shown. Nothing is sent to the terminal if it is the same."""
        self._answer, self._reason = one_line(answer), one_line(reason)
        self.warnings = [*dict.fromkeys(warnings)]
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        width, height = self.app.size.width - 2, self.app.size.height
        words = f"{self._answer} {self._reason}".rstrip()
        if height < _TALL:
            words = cut_to_lines(words, width, _ANSWER_LINES, " … (Enter for all of it)")
        text = Text(words)
        text.stylize("bold", 0, len(self._answer))
        if self.warnings:
            text += Text("\n") + warning_text(self.warnings, width, height >= _TALL)
        if text != self.content:
            self.update(text)
