"""This module makes the help, the key line and the palette from the key bindings themselves."""

from collections.abc import Iterator
from inspect import cleandoc
from typing import Any

from rich.style import Style
from rich.text import Text
from textual.app import App
from textual.binding import ActiveBinding

from workbench.render.parts import Grid, Part
from workbench.tui.panes.base import Pane


def bindings_of(
    app: App[Any], pane: Pane | None
) -> tuple[list[ActiveBinding], list[ActiveBinding]]:
    """Return the live key bindings of the pane and of the app, without those that only scroll."""
    own: dict[str, ActiveBinding] = {}
    everywhere: dict[str, ActiveBinding] = {}
    for active in app.screen_stack[0].active_bindings.values():
        node, binding = active.node, active.binding
        if not binding.description or binding.system:
            continue
        if node is app:
            everywhere.setdefault(binding.action, active)
        elif pane in node.ancestors_with_self and (binding.show or binding.tooltip or node is pane):
            own.setdefault(binding.action, active)
    return list(own.values()), list(everywhere.values())


def key_line(app: App[Any], pane: Pane | None, width: int) -> Text:
    """Return a line with as many of the pane's keys as fit, and then the keys for help and quit."""

    def hint(active: ActiveBinding) -> Text:
        binding = active.binding
        words = binding.description[:1].lower() + binding.description[1:]
        text = Text.assemble(" ", (app.get_key_display(binding), "bold"), f" {words} ")
        text.stylize(Style(meta={"key": binding.key}))
        return text

    own, everywhere = bindings_of(app, pane)
    last = Text().join(hint(active) for active in everywhere if active.binding.show)
    line = Text(no_wrap=True)
    for text in (hint(active) for active in own if active.binding.show and active.enabled):
        if line.cell_len + text.cell_len + last.cell_len <= width:
            line += text
    return line + " " * max(0, width - line.cell_len - last.cell_len) + last


def help_parts(app: App[Any], pane: Pane | None) -> Iterator[Part]:
    if pane and pane.__doc__:
        yield from (" ".join(lines.split()) for lines in cleandoc(pane.__doc__).split("\n\n"))
    for title, actives in zip(("This tab", "Every tab"), bindings_of(app, pane), strict=True):
        bindings = (active.binding for active in actives)
        rows = [[app.get_key_display(b), b.tooltip or b.description] for b in bindings]
        yield Grid(["Key", "Does"], rows, title, words=(0, 1))
