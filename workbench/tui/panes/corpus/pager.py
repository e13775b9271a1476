"""This module shows a text a page at a time."""

from collections.abc import Container, Sequence

from rich.console import Group
from rich.text import Text
from textual.binding import Binding
from textual.containers import VerticalScroll

from workbench.questions.metre.presentation.lines import KEY, line_rows, margin_for
from workbench.questions.metre.presentation.words import how_much_scans
from workbench.questions.metre.question import METRE, MetreRequest, ScannedText
from workbench.render.plain import one_line, plain
from workbench.study.features.scansion import can_be_scanned
from workbench.study.texts.loading import StudyText
from workbench.text.ranges import TextPart
from workbench.tui.actions import Action, bindings
from workbench.tui.dialogs import Ask, Read
from workbench.tui.panes.base import Pane
from workbench.tui.panes.corpus.cleaner import Cleaner

PAGE = 500  # tokens
_BEFORE = 30  # tokens


def just_before(token: int) -> int:
    """Return the token at which to open a page, so that this one has some context above it."""
    return max(token - _BEFORE, 0)


class Pager(Read):
    """This screen shows a text from a given token, as it is printed, as tokens or scanned."""

    ACTIONS: Sequence[Action] = (
        Action("go", "Go to a citation", "g"),
        Action("tokens", "Show the words as they are counted, or as printed"),
        Action("metre", "Show the verse with its quantities, or without", "v"),
        Action("clean", "Clean the text: choose lines to drop"),
        *Read.ACTIONS,
    )
    BINDINGS = [
        Binding("right", "turn(1)", priority=True),
        Binding("left", "turn(-1)", priority=True),
        Binding("end", "last", priority=True),
        Binding("home", "first", priority=True),
        *bindings(ACTIONS),
    ]
    KEYS = "←→ page · ↑↓ scroll · g go to · c find a word · a actions · esc back"

    def __init__(
        self,
        pane: Pane,
        text: StudyText,
        start: int = 0,
        marked: Container[int] = (),
        scanned: bool = False,
    ) -> None:
        """Show a text from the token `start`, with any `marked` tokens highlighted.

        If `scanned` is true it opens with its quantities, and a marked token marks its line.
        """
        super().__init__(text.title, "")
        self._pane, self._whole, self._highlighted = pane, text, marked
        self.text, self._title, self.start, self._as_tokens = text.text, text.title, start, False
        self._opens_scanned, self._as_verse = scanned, False
        self._verse: ScannedText | None = None
        if can_be_scanned(self.text):
            self.KEYS = self.KEYS.replace("↑↓ scroll", "v scansion")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "metre" or can_be_scanned(self.text)

    def action_clean(self) -> None:
        if isinstance(self.text, TextPart):
            self._pane.tell("This is a passage. Clean its whole text on the Corpus tab (1).")
        else:
            self._pane.open(Cleaner(self._pane, self._whole, self.start))

    def on_mount(self) -> None:
        self._show(self.start)
        if self._opens_scanned:
            self.action_metre()

    def _show(self, start: int) -> None:
        text, self.start = self.text, start
        stop = min(start + PAGE, len(text))
        tokens = Text(plain(" ".join(text.words(start, stop))))
        if self._as_verse and self._verse:
            self.page.update(self._scanned(self._verse, start, stop))
        else:
            self.page.update(tokens if self._as_tokens else self._printed(start, stop))
        where = f"{text.cite(start)} · token {start:,} of {len(text):,} · {self._title}"
        self.heading.update(Text(one_line(where)))
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def _printed(self, start: int, stop: int) -> Text:
        (printed, spans), page, done = self.text.passage(start, stop), Text(), 0
        for token, (first, after) in enumerate(spans, start):
            if token in self._highlighted:
                page.append(plain(printed[done:first]))
                page.append(plain(printed[first:after]), "reverse")
                done = after
        return page.append(plain(printed[done:]))

    def _scanned(self, verse: ScannedText, start: int, stop: int) -> Group:
        lines = [line for line in verse.lines if start <= line.token < stop]
        page, margin = Text(no_wrap=True, overflow="ellipsis"), margin_for(lines)
        for line in lines:
            marks, words = line_rows(line, margin)
            page.append(f"{marks}\n", "dim" if line.scansion.feet else "yellow")
            page.append(words, "reverse" if line.token in self._highlighted else "").append("\n")
        said = one_line(how_much_scans(verse.lines, verse.source))
        return Group(Text(said), Text(f"{KEY}\n", "dim"), page)

    def action_metre(self) -> None:
        def show(verse: ScannedText) -> None:
            if not any(line.scansion.feet for line in verse.lines):
                self._pane.tell(how_much_scans(verse.lines, verse.source))
            elif self.is_attached:
                self._verse, self._as_verse = verse, not self._as_verse
                self._show(self.start)

        if self._verse:
            show(self._verse)
        else:
            request = MetreRequest(self._whole.id, with_profile=False)
            self._pane.run_job("scansion", lambda runner: runner.ask(METRE, request), show)

    def action_turn(self, pages: int) -> None:
        if (start := max(self.start + pages * PAGE, 0)) < len(self.text):
            self._show(start)

    def action_first(self) -> None:
        self._show(0)

    def action_last(self) -> None:
        self._show(max(len(self.text) - PAGE, 0))
        self.query_one(VerticalScroll).scroll_end(animate=False)

    def action_tokens(self) -> None:
        self._as_tokens, self._as_verse = self._as_verse or not self._as_tokens, False
        self._show(self.start)

    def action_go(self) -> None:
        def go(citation: str) -> None:
            if not citation:
                return
            if (token := self.text.find(citation)) is None:
                self._pane.tell(f'This text has no "{citation}".')
            else:
                self._show(token)

        example = self.text.cite(len(self.text) // 2)
        self._pane.ask(Ask(f'Go to a place, such as "{example}" or "token 500"'), go)
