"""This module asks for a word or a phrase on any tab, and shows its rates and its lines."""

from textual import events
from textual.containers import Container
from textual.widgets import Static

from workbench.questions.concordance import presentation
from workbench.questions.concordance.question import CONCORDANCE, Concordance, PhraseRequest
from workbench.render.plain import one_line
from workbench.render.plot import glyphs
from workbench.tui.actions import bindings
from workbench.tui.dialogs import Choose, FullScreen
from workbench.tui.listing import columns_of
from workbench.tui.messages import CloseScreens
from workbench.tui.panes.base import Pane
from workbench.tui.panes.corpus.pager import Pager, just_before
from workbench.tui.widgets.panel import entitle, panel
from workbench.tui.widgets.table import Cell, Column, Table

_BAR = 12


class _ChooseWord(Choose):
    """This dialog offers some words, and first of all whatever is typed."""

    KEYS = "↑↓ move · type any word or phrase · enter search · esc cancel"

    def __init__(self, words: list[str]) -> None:
        super().__init__("Find which word or phrase, in every text?", words)
        self._offered = dict(self.options)

    def fitting(self, typed: str) -> list[str]:
        typed = typed.strip()
        self.options = ({typed: typed} if typed else {}) | self._offered
        return (
            list(self.options) if not typed else [*dict.fromkeys([typed, *super().fitting(typed)])]
        )


def ask_for_word(pane: Pane) -> None:
    """Offer the words that a tab shows, or take any others, and open their concordance."""
    pane.ask(_ChooseWord([*dict.fromkeys(pane.words_shown())]), lambda typed: look_up(pane, typed))


def look_up(pane: Pane, phrase: str) -> None:
    """Search every text for a phrase in the background, and then show what was found."""
    pane.run_job(
        "concordance",
        lambda runner: runner.ask(CONCORDANCE, PhraseRequest(phrase)),
        lambda found: pane.open(ConcordanceScreen(pane, found)),
    )


class ConcordanceScreen(FullScreen[None]):
    """This screen lists each work's rate of a phrase, and the lines of the work at the cursor."""

    BINDINGS = bindings((), ("enter", "open"))
    KEYS = "↑↓ move · enter the lines, then the text · ← the works · / filter · esc back"

    def __init__(self, pane: Pane, found: Concordance) -> None:
        self._pane, self._found, self._snapshot = pane, found, pane.snapshot
        self._works = panel(Table(id="works"), "Rate in each work")
        self._lines = panel(Table("This work never has it.", id="lines"))
        self._places: dict[str, tuple[str, int]] = {}
        notes = Static(one_line(" ".join(presentation.notes(found))), markup=False, classes="notes")
        super().__init__(presentation.answer(found), notes, Container(self._works, self._lines))

    def on_mount(self) -> None:
        works, grid = self._found.works, presentation.rates_grid(self._found, self._snapshot)
        rows: list[list[Cell]] = [
            [title, self._pane.names.label(author), *figures, self._bar(uses.rate)]
            for (title, author, *figures), uses in zip(grid.rows, works, strict=True)
        ]
        columns = [*columns_of(grid), Column("", optional=True)]
        self._works.fill(columns, rows, [uses.work for uses in works])
        here = self._pane.text_at_cursor()
        self._works.go_to(next((u.work for u in works if here in u.texts and u.count), None))
        self.call_after_refresh(self._list_lines)

    def _bar(self, rate: float) -> str:
        return glyphs("█" * round(_BAR * rate / (self._found.works[0].rate or 1)))

    def on_table_moved(self, event: Table.Moved) -> None:
        if event.table is self._works:
            self._list_lines()

    def _list_lines(self) -> None:
        uses = next((uses for uses in self._found.works if uses.work == self._works.key), None)
        texts, side = self._snapshot.catalogue.texts, max(self._lines.size.width // 3, 8)
        self._places = {str(n): place for n, place in enumerate(uses.places if uses else ())}
        rows: list[list[Cell]] = []
        for id, token in self._places.values():
            line = presentation.line_at(text := texts[id].text, token, self._found.length)
            rows.append([text.cite(token), presentation.keyword_line(line, side)])
        columns = [Column("Where", least=22), Column("", least=10, named=False)]
        self._lines.fill(columns, rows, list(self._places))
        self._lines.go_to("0")
        some = f": {len(rows):,} of {uses.count:,} lines" if uses and len(rows) < uses.count else ""
        entitle(self._lines, presentation.work_title(uses, self._snapshot) + some if uses else "")

    def on_key(self, event: events.Key) -> None:
        if event.key in ("left", "right"):
            (self._works if event.key == "left" else self._lines).focus()

    def on_table_opened(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if not self._lines.has_focus:
            self._lines.focus()
        elif place := self._places.get(self._lines.key or ""):
            self._read(*place)

    def _read(self, id: str, token: int) -> None:
        """Move the tab to this place if it is showing the text, or else open the text there."""
        if self._pane.go_to_token(id, token):
            self._pane.send(CloseScreens())
            return
        text, marked = self._snapshot.catalogue.texts[id], range(token, token + self._found.length)
        self._pane.open(Pager(self._pane, text, just_before(token), marked))

    def action_copy(self) -> None:
        self.copy((self._lines if self._lines.has_focus else self._works).as_text())
