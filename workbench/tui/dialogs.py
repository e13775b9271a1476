"""These are the app's dialogs. Each is dismissed with its answer, or with None on Escape."""

import glob
import os
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar, cast

from rich.console import RenderableType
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


class Choose(Dialog[str]):
    """This dialog asks for one of some options, given as {answer: wording} or as a list.

    Typing narrows the options.
    """

    BINDINGS = [
        Binding("up", "step('cursor_up')", show=False),
        Binding("down", "step('cursor_down')", show=False),
        Binding("pageup", "step('page_up')", show=False),
        Binding("pagedown", "step('page_down')", show=False),
    ]
    KEYS = "↑↓ move · type to narrow · enter choose · esc cancel"

    def __init__(
        self, prompt: str, options: Mapping[str, str] | Sequence[str], at: str | None = None
    ) -> None:
        super().__init__(prompt)
        self._options = dict(options) if isinstance(options, Mapping) else {o: o for o in options}
        self._at = at
        self._shown: list[str] = []

    def body(self) -> ComposeResult:
        yield steady_input(placeholder="type to narrow")
        yield OptionList()

    def on_mount(self) -> None:
        self.query_one(OptionList).can_focus = False
        self._narrow("")

    def _narrow(self, typed: str) -> None:
        words = typed.casefold().split()
        self._shown = [
            answer
            for answer, wording in self._options.items()
            if all(word in f"{answer} {wording}".casefold() for word in words)
        ][:_MOST_SHOWN]
        options = self.query_one(OptionList).clear_options()
        options.add_options(Option(Text(one_line(self._options[answer]))) for answer in self._shown)
        if self._shown:
            kept = self._at in self._shown and not words
            options.highlighted = self._shown.index(self._at or "") if kept else 0

    def action_step(self, step: str) -> None:
        getattr(self.query_one(OptionList), f"action_{step}")()

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._narrow(event.value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if (place := self.query_one(OptionList).highlighted) is not None:
            self.answer(self._shown[place])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.answer(self._shown[event.option_index])


class ChooseMany(Dialog[list[str]]):
    """This dialog asks for any number of some options, given as {answer: wording}."""

    BINDINGS = [
        Binding("enter", "finish", "Done", priority=True),
        Binding("space", "tick", "Tick", priority=True),
    ]
    KEYS = "↑↓ move · space tick · enter done · esc cancel"

    def __init__(self, prompt: str, options: Mapping[str, str], ticked: Sequence[str] = ()) -> None:
        super().__init__(prompt)
        self._options, self._ticked = dict(options), set(ticked)

    def _line(self, answer: str) -> Text:
        return Text(f"[{'x' if answer in self._ticked else ' '}] {one_line(self._options[answer])}")

    def body(self) -> ComposeResult:
        yield OptionList(*map(self._line, self._options))

    def action_tick(self) -> None:
        options = self.query_one(OptionList)
        if (place := options.highlighted) is not None:
            answer = list(self._options)[place]
            self._ticked ^= {answer}
            options.replace_option_prompt_at_index(place, self._line(answer))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.action_tick()

    def action_finish(self) -> None:
        self.answer([answer for answer in self._options if answer in self._ticked])


class FullScreen(ModalScreen[T | None]):
    """This shows a title, a body and a line of keys, on the whole screen."""

    BINDINGS = [
        Binding("escape,enter,question_mark", "dismiss", "Back"),
        Binding("q", "app.quit", "Quit"),
        Binding("y", "copy", "Copy"),
        *(Binding(str(tab), f"app.tab({tab})", show=False) for tab in range(8)),
    ]
    KEYS = "↑↓ scroll · y copy · esc back · q quit"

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
