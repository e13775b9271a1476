"""This module draws the lines that stand on every tab: the tabs, the status and the keys."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual import events
from textual.widgets import Static

from workbench.render.plain import one_line
from workbench.tui.jobs import Job
from workbench.tui.widgets.answer import cut_to_lines


class KeyLine(Static):
    """This is a line of text on which a click presses the key under the pointer."""

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)


def tab_line(names: Sequence[str], active: int, title: str, width: int) -> Text:
    line = Text(no_wrap=True)
    for place, name in enumerate(names):
        words = f"[{place} {name}]" if place == active else f" {place} {name} "
        line.append(
            words,
            Style(bold=place == active, reverse=place == active, meta={"key": str(place)}),
        )
    right = Text(one_line(title), style="italic")
    room = width - line.cell_len - 2
    if room > 3:
        right.truncate(room, overflow="ellipsis")
        line += Text(" " * (room - right.cell_len + 1)) + right
    return line


def status_line(
    state: str, jobs: Sequence[Job], flags: Sequence[str], verdict: str, width: int
) -> Text:
    """Return the line that says if the figures are current, with any slow work and the verdict."""
    line = Text(state, style="bold")
    for flag in flags:
        line.append(f" · {flag}")
    if pace := next((job.pace for job in reversed(jobs) if job.pace.step), None):
        work = f"{one_line(pace.step)} {pace.words()}".rstrip()
        line.append(f" · {work} (esc stops)", "not bold")
    if verdict:
        whole = cut_to_lines(f"{line} · {one_line(verdict)}", width, 2, " …")
        line.append(whole[len(line) :], "not bold")
    return line
