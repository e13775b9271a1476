"""This module cleans a text by its lines, and shows what would go before it goes."""

import re
from collections.abc import Callable

from rich.text import Text

from workbench.errors import InputError, attempt
from workbench.render.plain import plain
from workbench.report.texts import excision_line, excision_preview
from workbench.study.store.events import Change
from workbench.study.texts.cleaning import Excision, clean, excision, suspected_debris
from workbench.study.texts.loading import StudyText
from workbench.text import debris
from workbench.tui.actions import Action, bindings
from workbench.tui.dialogs import Agree, ChooseMany, FullScreen
from workbench.tui.messages import CloseScreens
from workbench.tui.panes.base import Pane
from workbench.tui.widgets.table import Column, Table


def _preview(excisions: list[Excision], agreed: Callable[[], object]) -> Agree:
    return Agree(
        "Drop this? The file stays as it is, and u undoes it.",
        Text(plain("\n\n".join(map(excision_preview, excisions)))),
        "enter drop it · esc keep it",
        agreed,
    )


class Cleaner(FullScreen[None]):
    """This screen lists a text's lines, to choose where it starts and ends and which lines go."""

    ACTIONS = (
        Action("cut('start')", "Start the text at this line"),
        Action("cut('end')", "End the text at this line"),
        Action("cut('like')", "Drop this line and all like it"),
        Action("cut('everywhere')", "Drop such lines from every text"),
    )
    BINDINGS = bindings((), ("enter", "app.menu"))
    KEYS = "↑↓ move · enter start here, end here or drop the line · / filter · esc back"

    def __init__(self, pane: Pane, text: StudyText, token: int) -> None:
        self._pane, self._table, self._text = pane, Table(), text
        self._offset = int(text.text.spans[0][token]) if token else 0
        super().__init__(f"Clean {text.title}", self._table)

    def on_mount(self) -> None:
        self._lines = list(re.finditer(r"\S.*", self._text.text.printed))
        keys = [str(line.start()) for line in self._lines]
        self._table.fill(
            [Column("", least=10, named=False)], [[line[0][:300]] for line in self._lines], keys
        )
        self._table.go_to(
            next((str(e.start()) for e in self._lines if e.end() > self._offset), None)
        )

    def action_copy(self) -> None:
        if self._table.key is not None:
            self.copy(self._lines[self._row][0])

    @property
    def _row(self) -> int:
        return self._table.all_keys.index(key) if (key := self._table.key) else 0

    def _excision(self, how: str) -> Excision:
        snapshot, printed, row = self._pane.snapshot, self._text.text.printed, self._row
        texts = list(snapshot.catalogue.texts.values()) if how == "everywhere" else [self._text]
        if how == "start" and row:
            kind, pattern = "Beginning", debris.starting_at(printed, self._lines[row].start())
        elif how == "end" and row + 1 < len(self._lines):
            kind, pattern = "Ending", debris.ending_before(printed, self._lines[row + 1].start())
        elif how in ("start", "end"):
            raise InputError(self._text.id, f"it {how}s here already", "Move to another line.")
        else:
            kind, pattern = "Lines", debris.like_line(self._lines[row][0])
        return excision(snapshot, kind, pattern, texts)

    def action_cut(self, how: str) -> None:
        if self._table.key is None:
            return

        def agreed() -> None:
            self._pane.send(CloseScreens())  # they show the text as it was
            _save(self._pane, [found] if isinstance(found, Excision) else [])

        if isinstance(found := attempt(lambda: self._excision(how)), InputError):
            self._pane.tell(found)
        else:
            self._pane.open(_preview([found], agreed))


def _save(pane: Pane, excisions: list[Excision]) -> None:
    def tell(change: Change | None) -> None:
        if change:
            pane.tell(change.summary)

    pane.edit(clean, excisions, then=tell)


def suggest_debris(pane: Pane) -> None:
    """Look for title pages, running heads and the like in every text, and offer to drop them."""

    def offer(found: list[Excision]) -> None:
        def preview(ticked: list[str]) -> None:
            if chosen := [found[int(number)] for number in ticked]:
                pane.open(_preview(chosen, lambda: _save(pane, chosen)))

        if options := {str(n): excision_line(excision) for n, excision in enumerate(found)}:
            prompt = "These look like debris. Enter shows all that would go."
            pane.ask(ChooseMany(prompt, options, list(options)), preview)
        else:
            pane.tell("Nothing looks like debris. To clean by hand, read a text and press a.")

    snapshot = pane.snapshot
    pane.jobs.start("debris", lambda progress: suspected_debris(snapshot, progress), offer)
