"""This module defines the base of every app here."""

import asyncio
import os
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from rich.console import Console
from rich.terminal_theme import TerminalTheme
from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList

from workbench.errors import InputError
from workbench.render.plain import plain

A = TypeVar("A")
T = TypeVar("T")
_LONGEST_HOLD = 1.0  # seconds


def _palette(background: int, colours: str) -> TerminalTheme:
    """Make a palette from a grey background and six hues, in the order of ANSI."""
    ink = (255 - background,) * 3
    hues = [(red, green, blue) for red, green, blue in map(bytes.fromhex, colours.split())]
    return TerminalTheme((background,) * 3, ink, [(0, 0, 0), *hues, (255, 255, 255)])


# Textual's own palettes give red and magenta one hue, and labels need six that differ.
_DARK = _palette(18, "ff6b5e 5fd38d f0c24b 7d9cff e08ae0 56cfe1")
_LIGHT = _palette(245, "c0281c 1a7a3c 8a6100 2a4bd0 a0309a 00707f")


class BaseApp(App[T]):
    """This app suits a slow line and any terminal's colours, and takes typed keys in order."""

    def __init__(self) -> None:
        # The default theme paints its own background, which takes 256 colours.
        few = Console(force_terminal=True).color_system in (None, "standard")
        own_colours = few or bool(os.environ.get("NO_COLOR"))
        super().__init__(ansi_color=own_colours or None)
        self.ansi_theme_dark, self.ansi_theme_light = _DARK, _LIGHT
        self._typed: deque[events.Event] = deque()
        self.leaving = self._notified = False
        self._due: events.Event | None = None
        self._feeder: asyncio.Task[None] | None = None
        self.animation_level = "none"  # every frame is traffic over SSH
        if own_colours and "TEXTUAL_THEME" not in os.environ:
            self.theme = "ansi-dark"  # the terminal's own foreground and background, light or dark

    def exit(self, *arguments: Any, **keywords: Any) -> None:
        """Close the app, and feed it no more of the keys that were typed ahead."""
        self.leaving = True
        super().exit(*arguments, **keywords)

    def notify(self, *arguments: Any, **keywords: Any) -> None:
        """Show a notice, which the next key clears."""
        self._notified = True
        super().notify(*arguments, **keywords)

    @property
    def typing_ahead(self) -> bool:
        """This is true while keys that arrived together are still being acted on."""
        return self._feeder is not None and not self._feeder.done()

    def busy(self) -> bool:
        """Return whether the last key's effect is still on its way to the screen."""
        return False

    async def on_event(self, event: events.Event) -> None:
        """Act on keys that arrive together one at a time, each on the screen that the last left.

        Otherwise all would go to the widget that had the focus when they came.
        """
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif event is self._due:
            if self._notified:
                self._notified = False
                self.clear_notifications()  # on a small screen they hide the work
            await super().on_event(event)
        else:
            self._typed.append(event)
            if not self.typing_ahead:
                self._feeder = asyncio.create_task(self._feed())

    async def run_action(self, action: Any, *args: Any, **kwargs: Any) -> bool:
        # Textual fails on paging a list that has no room: one not yet laid out, or squeezed away.
        if "page_" in str(action) and any(
            options.option_count and not options.scrollable_content_region
            for options in self.screen.query(OptionList)
        ):
            return True
        return await super().run_action(action, *args, **kwargs)

    async def _feed(self) -> None:
        while self._typed and self.is_running and not self.leaving:
            self._due = self._typed.popleft()
            self.post_message(self._due)
            if self._in_a_word():
                await self._drained(self)
                continue
            with suppress(TimeoutError):  # a key must never wait long, whatever is slow
                async with asyncio.timeout(_LONGEST_HOLD):
                    await self._settled()

    def _in_a_word(self) -> bool:
        """Return whether this key and the next only add letters to a field, and so need no wait."""
        keys = [self._due, *islice(self._typed, 1)]
        letters = [key for key in keys if isinstance(key, events.Key) and key.is_printable]
        return len(letters) == 2 and bool(self.screen_stack) and isinstance(self.focused, Input)

    async def _settled(self) -> None:
        """Wait until the key has gone down to the focused widget, and all it caused is done."""
        before = None
        while not self.leaving and self.screen_stack:
            await self._drained(self)
            screen = self.screen
            nodes = (screen.focused or screen).ancestors_with_self
            for node in (screen, *nodes):
                await self._drained(node)
            state = self.screen, self.screen.focused
            if state == before and screen.is_mounted and not self.busy():
                return
            await asyncio.sleep(0.002 if state == before else 0)
            before = state

    @staticmethod
    async def _drained(node: MessagePump) -> None:
        reached = asyncio.Event()
        if node.call_later(reached.set):
            while node.is_running and not reached.is_set():
                with suppress(TimeoutError):  # a node that closes drops what it had been sent
                    # Not `wait_for`, which before Python 3.12 can swallow the caller's timeout.
                    async with asyncio.timeout(0.05):
                        await reached.wait()

    def tell(self, message: str | InputError) -> None:
        """Show a short notice, or an error for longer."""
        if isinstance(message, InputError):
            self.notify(plain(str(message)), severity="error", timeout=12, markup=False)
        else:
            self.notify(plain(message), markup=False)

    def open(self, screen: ModalScreen[A], then: Callable[[A | None], object]) -> None:
        """Open a screen, and pass its answer to `then`. If that is refused, the reason is shown."""

        def answered(answer: A | None) -> None:
            try:
                then(answer)
            except InputError as error:
                self.tell(error)

        self.push_screen(screen, answered)

    def ask(self, dialog: ModalScreen[A | None], then: Callable[[A], object]) -> None:
        """Open a dialog, and pass its answer to `then` unless it is cancelled."""
        self.open(dialog, lambda answer: None if answer is None else then(answer))
