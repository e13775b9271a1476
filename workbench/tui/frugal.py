"""The base of every app here: fit for a slow line and for any terminal's colours."""

import os
from collections.abc import Callable
from typing import TypeVar

from rich.console import Console
from textual import events
from textual.app import App
from textual.screen import ModalScreen

from workbench.errors import InputError
from workbench.report.render.plain import plain

A = TypeVar("A")
T = TypeVar("T")


class FrugalApp(App[T]):
    def __init__(self) -> None:
        # The default theme paints its own background, which takes 256 colours.
        few = Console(force_terminal=True).color_system in (None, "standard")
        own_colours = few or bool(os.environ.get("NO_COLOR"))
        super().__init__(ansi_color=own_colours or None)
        self.animation_level = "none"  # every frame is traffic over SSH
        if own_colours and "TEXTUAL_THEME" not in os.environ:
            self.theme = "ansi-dark"  # the terminal's own foreground and background, light or dark

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded and self._notifications:
            self.clear_notifications()  # on a small screen they hide the work
        await super().on_event(event)

    def tell(self, message: str | InputError) -> None:
        if isinstance(message, InputError):
            self.notify(plain(str(message)), severity="error", timeout=12, markup=False)
        else:
            self.notify(plain(message), markup=False)

    def ask(self, dialog: ModalScreen[A | None], then: Callable[[A], object]) -> None:
        """Open a dialog, and act on its answer unless it is cancelled. A refusal is shown."""

        def answered(answer: A | None) -> None:
            try:
                if answer is not None:
                    then(answer)
            except InputError as error:
                self.tell(error)

        self.push_screen(dialog, answered)
