"""This module makes the menu, the line of keys and the help from the actions on offer."""

from collections.abc import Iterator, Mapping, Sequence
from inspect import cleandoc

from rich.style import Style
from rich.text import Text

from workbench.render.parts import Grid, Part
from workbench.tui.actions import Action
from workbench.tui.dialogs import Choose
from workbench.tui.panes.base import Pane


class Menu(Choose):
    """This dialog lists what can be done here, each with its key, and answers with a title."""

    KEYS = "↑↓ move · type to search every tab · enter do it · esc back"

    def __init__(
        self, subject: str, here: Sequence[Action], elsewhere: Mapping[str, str], at: str | None
    ) -> None:
        """Take the actions on offer, and the titles and keys of those that typing may find."""
        keys = {action.title: action.shown_key for action in here} | dict(elsewhere)
        prompt = f"Actions: {subject}" if subject else "Actions"
        super().__init__(prompt, list(keys), notes=keys, hidden=elsewhere)
        self._at = at


def key_line(own: Sequence[Action], everywhere: Sequence[Action], width: int) -> Text:
    """Return a line with as many of a tab's hints as fit, and then those of every tab."""

    def hints(actions: Sequence[Action]) -> Iterator[Text]:
        for action in (action for action in actions if action.hint):
            text = Text.assemble(" ", (action.shown_key, "bold"), f" {action.hint} ")
            text.stylize(Style(meta={"key": action.first_key}))
            yield text

    line, last = Text(no_wrap=True), Text().join(hints(everywhere))
    for text in hints(own):
        if line.cell_len + text.cell_len + last.cell_len <= width:
            line += text
    return line + " " * max(0, width - line.cell_len - last.cell_len) + last


def help_parts(
    pane: Pane | None, own: Sequence[Action], everywhere: Sequence[Action]
) -> Iterator[Part]:
    """Yield what a tab shows, and the keys that work on it."""
    if pane and pane.__doc__:
        yield from (" ".join(lines.split()) for lines in cleandoc(pane.__doc__).split("\n\n"))
    yield "The numbers change the tab, and a lists all that can be done. These keys are shortcuts."
    for title, actions in (("This tab", own), ("Every tab", everywhere)):
        rows = [[action.shown_key, action.title] for action in actions if action.key]
        yield Grid(["Key", "Does"], rows, title, words=(0, 1))
