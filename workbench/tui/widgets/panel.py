"""A panel is a widget in a titled frame, which is heavier while it has the focus."""

from typing import TypeVar

from textual.content import Content
from textual.widget import Widget

from workbench.render.plain import one_line

W = TypeVar("W", bound=Widget)


def panel(widget: W, title: str = "") -> W:
    """Put a frame round a widget, and return the widget."""
    widget.add_class("panel")
    entitle(widget, title)
    return widget


def entitle(widget: Widget, title: str, foot: str = "") -> None:
    """Write a title on a panel's frame, and optionally a key at its foot. Neither is markup."""
    top, bottom = Content(one_line(title)), Content(one_line(foot))
    # To set a title sends the whole panel to the terminal again.
    if top.markup != (widget.border_title or ""):
        widget.border_title = top
    if bottom.markup != (widget.border_subtitle or ""):
        widget.border_subtitle = bottom
