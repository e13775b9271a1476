"""These are the app's dialogs. Each is dismissed with its answer, or with None on Escape."""

import glob
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar, cast

from rich.cells import cell_len, set_cell_size
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from workbench.errors import InputError
from workbench.render.plain import one_line, plain
from workbench.tui.actions import Action, bindings
from workbench.tui.widgets.narrowing import fits, searchable

T = TypeVar("T")

_MOST_SHOWN = 200


def steady_input(value: str = "", placeholder: str = "") -> Input:
    """Return an input whose cursor does not blink, since that writes to the terminal for ever."""
    field = Input(one_line(value), one_line(placeholder), compact=True)
    field.cursor_blink = False
    return field


class Dialog(ModalScreen[T | None]):
    BINDINGS = [Binding("escape", "dismiss(None)", "Cancel")]
    KEYS = "enter ok · esc cancel"

    def __init__(self, prompt: str) -> None:
        super().__init__()
        self.prompt = plain(prompt)

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(Text(self.prompt), classes="prompt")
            yield from self.body()
            yield Static(Text(self.KEYS), classes="keys")

    def body(self) -> ComposeResult:
        return ()

    def answer(self, answer: T) -> None:
        if self.is_current:  # keys typed ahead can still arrive after the first answer
            self.dismiss(answer)


class Ask(Dialog[str]):
    """This dialog asks for one line of text.

    `check` turns it into the answer, or raises an error, which is shown under what was typed.
    """

    def __init__(
        self, prompt: str, value: str = "", placeholder: str = "", check: Callable[[str], str] = str
    ) -> None:
        super().__init__(prompt)
        self._start, self._check, self._refusal = (value, placeholder), check, Static()
        self._refusal.display = False

    def body(self) -> ComposeResult:
        yield steady_input(*self._start)
        yield self._refusal

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        try:
            self.answer(self._check(event.value.strip()))
        except InputError as error:
            self._refusal.update(Text(plain(str(error)), "bold"))
            self._refusal.display = True


class Form(Dialog[T]):
    """This dialog asks for several lines of text, each with its starting value and a hint.

    `check` turns them into the answer, or raises an error, which is shown while the form stays.
    """

    BINDINGS = [Binding("up", "app.focus_previous"), Binding("down", "app.focus_next")]
    KEYS = "↑↓ move · enter save · esc cancel"

    def __init__(
        self,
        prompt: str,
        fields: Mapping[str, tuple[str, str]],
        check: Callable[[dict[str, str]], T],
    ) -> None:
        super().__init__(prompt)
        self._inputs = {key: steady_input(value) for key, (value, _) in fields.items()}
        self._fields, self._check, self._refusal = fields, check, Static(classes="refusal")

    def body(self) -> ComposeResult:
        for key, (_, hint) in self._fields.items():
            name = Static(Text(key.replace("_", " ")), classes="field")
            yield Horizontal(name, self._inputs[key], Static(Text(hint), classes="hint"))
        yield self._refusal

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        try:
            self.answer(
                self._check({key: field.value.strip() for key, field in self._inputs.items()})
            )
        except InputError as error:
            self._refusal.update(Text(plain(str(error))))


class _Folders(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        start = os.path.expanduser(value)  # noqa: PTH111 - Path's own raises on ~nobody
        found = sorted(glob.glob(f"{glob.escape(start)}*/")) if value else []  # noqa: PTH207
        return value + found[0][len(start) :] if found else None


class AskFolder(Ask):
    BINDINGS = [Binding("tab", "complete", priority=True)]
    KEYS = "tab complete · enter ok · esc cancel"

    def on_mount(self) -> None:
        self.query_one(Input).suggester = _Folders(use_cache=False, case_sensitive=True)

    def action_complete(self) -> None:
        self.query_one(Input).action_cursor_right()


class Confirm(Dialog[bool]):
    BINDINGS = [Binding("y,enter", "dismiss(True)", "Yes"), Binding("n", "dismiss(None)", "No")]
    KEYS = "y yes · n no"


class _Options(Dialog[T]):
    """This dialog lists some options, given as {answer: wording}, and typing narrows them."""

    BINDINGS = [
        Binding("up", "step('cursor_up')", show=False),
        Binding("down", "step('cursor_down')", show=False),
        Binding("pageup", "step('page_up')", show=False),
        Binding("pagedown", "step('page_down')", show=False),
    ]

    def __init__(self, prompt: str, options: Mapping[str, str], at: str | None = None) -> None:
        super().__init__(prompt)
        self.options, self._at, self._list = dict(options), at, OptionList()
        self._list.can_focus = False
        self._shown: list[str] = []
        self.unseen: Mapping[str, str] = {}  # further words by which typing finds an answer

    @property
    def highlighted(self) -> str | None:
        """This is the answer of the option under the cursor, if any is listed."""
        place = self._list.highlighted
        return None if place is None or place >= len(self._shown) else self._shown[place]

    def body(self) -> ComposeResult:
        yield steady_input(placeholder="type to narrow")
        yield self._list

    def on_mount(self) -> None:
        self._narrow("")

    def fitting(self, typed: str) -> list[str]:
        """Return the answers of the options to list, first those that begin as was typed."""
        test, whole = fits(typed), searchable(typed).strip()
        entries = {a: f"{a} {words} {self.unseen.get(a, '')}" for a, words in self.options.items()}
        found = [answer for answer, entry in entries.items() if test(searchable(entry))]
        worded = {answer: searchable(self.options[answer]) for answer in found}
        if not whole:
            return found
        return sorted(found, key=lambda a: (worded[a] != whole, not worded[a].startswith(whole)))

    def line(self, answer: str) -> RenderableType:
        """Return an option as it is listed."""
        return Text(one_line(self.options[answer]))

    def _narrow(self, typed: str) -> None:
        fitting = self.fitting(typed)
        self._shown = fitting[:_MOST_SHOWN]
        self._list.clear_options().add_options(Option(self.line(a)) for a in self._shown)
        if more := len(fitting) - len(self._shown):
            self._list.add_option(Option(f"… and {more:,} more; type to find them", disabled=True))
        if self._shown:
            kept = self._at in self._shown and not typed.strip()
            self._list.highlighted = self._shown.index(self._at or "") if kept else 0

    def redraw_highlighted(self) -> None:
        """Draw the option under the cursor again."""
        if (place := self._list.highlighted) is not None:
            self._list.replace_option_prompt_at_index(place, self.line(self._shown[place]))

    def action_step(self, step: str) -> None:
        getattr(self._list, f"action_{step}")()

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._narrow(event.value)


@dataclass(frozen=True)
class _Noted:
    """This draws some words with a note at the right. A table of Rich's is slow in a list."""

    words: str
    note: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        room = max(options.max_width - cell_len(self.note) - 2, 1)
        has_room = cell_len(self.words) <= room
        first, *rest = [self.words] if has_room else map(str, Text(self.words).wrap(console, room))
        yield Segment(set_cell_size(first, room))
        yield Segment(f" {self.note} ", Style(bold=True))
        yield from (Segment(f"\n{line}") for line in rest)
        yield Segment.line()


class Choose(_Options[str]):
    """This dialog asks for one of some options, given as {answer: wording} or as a list."""

    KEYS = "↑↓ move · type to narrow · enter choose · esc cancel"

    def __init__(
        self,
        prompt: str,
        options: Mapping[str, str] | Sequence[str],
        at: str | None = None,
        notes: Mapping[str, str] | None = None,
        hidden: Collection[str] = (),
    ) -> None:
        """Start at the answer `at`. `notes` stand at the right, and `hidden` wait for typing."""
        worded = options if isinstance(options, Mapping) else {o: o for o in options}
        super().__init__(prompt, worded, at)
        self._notes, self._hidden = dict(notes or {}), hidden
        if at is not None:
            self._notes[at] = f"(now) {self._notes.get(at, '')}".rstrip()

    def fitting(self, typed: str) -> list[str]:
        return [a for a in super().fitting(typed) if typed.strip() or a not in self._hidden]

    def line(self, answer: str) -> RenderableType:
        note = self._notes.get(answer)
        return (
            _Noted(one_line(self.options[answer]), one_line(note)) if note else super().line(answer)
        )

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if (answer := self.highlighted) is not None:
            self.answer(answer)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.answer(self._shown[event.option_index])


class ChooseMany(_Options[list[str]]):
    """This dialog asks for any number of some options, given as {answer: wording}."""

    BINDINGS = [
        Binding("enter", "finish", "Done", priority=True),
        Binding("right", "tick", "Tick", priority=True),
    ]
    KEYS = "↑↓ move · → or space tick · type to narrow · enter done · esc cancel"

    def __init__(self, prompt: str, options: Mapping[str, str], ticked: Sequence[str] = ()) -> None:
        super().__init__(prompt, options)
        self._ticked = set(ticked)

    def on_input_changed(self, event: Input.Changed) -> None:
        """Take a space as a tick, since the field would otherwise keep it."""
        if event.value.endswith(" "):
            event.prevent_default()
            with event.input.prevent(Input.Changed):
                event.input.value = event.value.rstrip()
            self.action_tick()

    def line(self, answer: str) -> RenderableType:
        return Text(f"[{'x' if answer in self._ticked else ' '}] {one_line(self.options[answer])}")

    def action_tick(self) -> None:
        if (answer := self.highlighted) is not None:
            self._ticked ^= {answer}
            self.redraw_highlighted()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.action_tick()

    def action_finish(self) -> None:
        self.answer([answer for answer in self.options if answer in self._ticked])


class FullScreen(ModalScreen[T | None]):
    """This shows a title, a body and a line of keys, on the whole screen."""

    ACTIONS: Sequence[Action] = (
        Action("app.concordance", "Find a word or phrase in every text", "c"),
        Action("copy", "Copy this to your clipboard", "y"),
    )
    BINDINGS = bindings(
        ACTIONS,
        ("escape,enter,question_mark", "dismiss"),
        ("a", "app.menu"),
        ("q", "app.quit"),
        *((str(tab), f"app.tab({tab})") for tab in range(8)),
    )
    KEYS = "↑↓ scroll · c find a word · y copy · esc back · q quit"

    def __init__(self, title: str, *body: Widget) -> None:
        super().__init__()
        self.heading, self._body = Static(Text(one_line(title)), classes="title"), body

    def compose(self) -> ComposeResult:
        yield from (self.heading, *self._body, Static(self.KEYS, classes="keys"))

    def copy(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        self.notify("Sent to your terminal's clipboard.")


class Read(FullScreen[None]):
    """This screen shows something long to read."""

    def __init__(self, title: str, content: RenderableType) -> None:
        self.page = Static(content)
        super().__init__(title, VerticalScroll(self.page))

    def action_copy(self) -> None:
        console, content = self.app.console, cast(RenderableType, self.page.content)
        lines = console.render_lines(content, console.options.update(width=100), pad=False)
        self.copy("\n".join("".join(s.text for s in line).rstrip() for line in lines))


class Agree(Read):
    """This screen shows something long to read, and asks the user to agree to it."""

    BINDINGS = [Binding("enter,y", "agree", "Yes", priority=True), Binding("n", "dismiss")]

    def __init__(
        self, title: str, content: RenderableType, keys: str, agreed: Callable[[], object]
    ) -> None:
        super().__init__(title, content)
        self.KEYS, self._agreed = f"{keys} · ↑↓ scroll", agreed

    def action_agree(self) -> None:
        if self.is_current:
            self.dismiss()
            self._agreed()
