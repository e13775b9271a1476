"""This module is the screen on which a second reader labels texts blind.

It is an app of its own, given only a BlindReading, so that no key, tab, notice or menu
of the workbench can be reached from it.
"""

import sys

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from workbench.errors import InputError
from workbench.questions.wording import count
from workbench.render.plain import one_line, plain
from workbench.study.labels.blind import BlindReading
from workbench.study.labels.sheets import OPEN
from workbench.study.store.disk import shell_line
from workbench.study.store.events import Sealed
from workbench.tui.base_app import BaseApp
from workbench.tui.dialogs import Choose, Confirm
from workbench.tui.label_keys import label_keys

_KEYS = " x leave open  ←→ text  + - more of it  enter list  F finish  ? help  q pause"
_HELP = (
    "Read the definitions, then the passage, and press the key of the label that fits. Press x "
    "if none does, or if you cannot tell. ↑↓ scroll, + and - show other passages of the same "
    "text, and tab moves to the definitions if they need scrolling. ←→ go back and forth between "
    "texts. Each answer is saved at once, so q loses nothing. F seals your labels for good."
)


class Blind(BaseApp[Sealed]):
    ENABLE_COMMAND_PALETTE = False
    CSS_PATH = ["styles/common.tcss", "styles/blind.tcss"]
    BINDINGS = [
        Binding("x", "answer('')"),
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding("plus,space", "page(1)"),
        Binding("minus", "page(-1)"),
        Binding("enter", "choose"),
        Binding("F", "finish"),
        Binding("question_mark", "help"),
        Binding("q", "quit"),
    ]

    def __init__(self, reading: BlindReading) -> None:
        super().__init__()
        self.reading = reading
        self.at = next(iter(reading.waiting()), 0)
        self.page = 0

    @property
    def choices(self) -> dict[str, str]:
        return self.reading.definitions[self.reading.questions[self.at][1]]

    @property
    def keys(self) -> dict[str, str]:
        return label_keys(self.choices, "xq")

    def compose(self) -> ComposeResult:
        self._place, self._choices, self._passage = Static(id="place"), Static(), Static()
        self._scroll = VerticalScroll(self._passage, id="reading")
        yield from (self._place, VerticalScroll(self._choices, id="choices"), self._scroll)
        yield Static(_KEYS, id="keys", markup=False)

    def on_mount(self) -> None:
        self._scroll.focus()
        self._show()

    def _show(self) -> None:
        reading = self.reading
        text, partition = reading.questions[self.at]
        answer, left = reading.answer_to(text, partition), len(reading.waiting())
        place = f" Blind reading · {reading.reader} · {self.at + 1} of {len(reading.questions)}"
        state = f"{left} to go" if left else "all answered: F seals"
        self._place.update(Text(f"{plain(place)} · {state}", "bold"))
        said = {None: "", OPEN: " You left it open."}.get(answer, f" You said: {answer}.")
        lines = [Text.assemble((one_line(f"Which {partition}?"), "bold"), plain(said))]
        key_of = {label: key for key, label in self.keys.items()}
        for label, words in self.choices.items():
            key, meaning = key_of.get(label, " "), words and f": {one_line(words)}"
            lines.append(Text.assemble((key, "reverse"), " ", (one_line(label), "bold"), meaning))
        self._choices.update(Text("\n").join(lines))
        title = one_line(reading.title(text))
        passage = plain(reading.passage(text, self.page))
        self._passage.update(Text.assemble((title and f"{title}\n\n", "bold"), passage))
        self._scroll.scroll_home(animate=False)

    def on_key(self, event: events.Key) -> None:
        if len(self.screen_stack) == 1 and event.key in self.keys:
            self.action_answer(self.keys[event.key])

    def action_answer(self, label: str) -> None:
        text, partition = self.reading.questions[self.at]
        try:
            self.reading.answer({partition: {text: label}})
        except InputError as error:
            self.tell(error)
            return
        waiting = self.reading.waiting()
        ahead = next((place for place in waiting if place > self.at), None)
        self.action_step((next(iter(waiting), self.at) if ahead is None else ahead) - self.at)

    def action_choose(self) -> None:
        self.ask(Choose("Which label?", list(self.choices)), self.action_answer)

    def action_step(self, by: int) -> None:
        self.at, self.page = max(0, min(self.at + by, len(self.reading.questions) - 1)), 0
        self._show()

    def action_page(self, by: int) -> None:
        self.page += by
        self._show()

    def action_help(self) -> None:
        self.notify(_HELP, timeout=30)

    def action_finish(self) -> None:
        left = len(self.reading.waiting())
        note = f" {count(left, 'unanswered text')} will stay open." if left else ""
        question = Confirm(f"Seal your labels? They cannot be changed afterwards.{note}")
        self.ask(question, lambda _: self.exit(self.reading.seal()))


def read_blind(reading: BlindReading) -> None:
    """Run a blind reading. It ends at the shell, since the reader may still be in the chair."""
    if sealed := Blind(reading).run():
        print(f"Sealed the labels of {plain(reading.reader)}: sha256 {sealed.sha256}")
        print("Thank you. Please hand the terminal back to the analyst.")
    else:
        words = [sys.argv[0], "blind", str(reading.folder), "--reader", reading.reader]
        print(f"Saved. To go on, use the Labels tab, or run: {plain(shell_line(*words))}")
