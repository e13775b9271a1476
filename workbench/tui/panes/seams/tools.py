"""These commands act on a curve: they jump, survey, pin, split and export."""

from dataclasses import replace

from workbench.analysis.seams.axes import AxisKind
from workbench.errors import InputError
from workbench.questions.runner import Runner
from workbench.questions.seams.pins import add_pin, pinned_view, remove_pin
from workbench.questions.seams.presentation import words
from workbench.questions.seams.presentation.export import CURVE_FORMATS, export, export_map
from workbench.questions.seams.presentation.findings import survey_grid, survey_notes
from workbench.questions.seams.presentation.reading import find_place
from workbench.questions.seams.question import localize
from workbench.questions.seams.result import Localization
from workbench.questions.seams.saved_analyses import keep_division
from workbench.questions.seams.surveys import SURVEY, Survey, SurveyRequest
from workbench.render.figures import FIGURE_FORMATS
from workbench.study.pins import pins_of
from workbench.study.store.events import Change
from workbench.study.store.outputs import Output
from workbench.study.texts.phrases import typed_words
from workbench.study.texts.splits import split
from workbench.tui.dialogs import Ask, Confirm
from workbench.tui.listing import Listing, columns_of
from workbench.tui.messages import Export
from workbench.tui.panes.seams.scanning import ScanPane
from workbench.tui.widgets.table import Column


class Tools:
    """This class holds the Seams tab's commands on a curve.

    An instance serves one key press, and acts on the curve and cursor of that moment.
    """

    def __init__(self, pane: ScanPane) -> None:
        self.pane, self.snapshot, self.cursor = pane, pane.snapshot, pane.curve.cursor
        self._seen = pane.seen

    @property
    def seen(self) -> Localization:
        """This is the scan that was current at the key press. If none was, InputError is raised."""
        if self._seen is None:
            raise InputError("Seams", "there is no current curve", "Wait for it, or press t.")
        return self._seen

    def _words(self, typed: str) -> list[str]:
        text, _ = self.seen.text.part_at(self.cursor)
        return [word.token for word in typed_words(text, typed, self.snapshot.manifest.normalise)]

    def go_to(self) -> None:
        """Ask for a citation, a token's number or some words, and move the cursor there."""
        text = self.seen.text.text

        def go(typed: str) -> None:
            self.pane.curve.go(find_place(text, typed, self._words(typed), self.cursor))

        prompt = "Go to a citation, a token's number, or the next place with these words"
        self.pane.ask(Ask(prompt, placeholder=text.cite(self.cursor)), go)

    def survey(self) -> None:
        """List the texts by their strongest seams."""
        pane, query = self.pane, self.pane.asked
        family = query.family if query.axis in (None, AxisKind.CONTRAST) else None

        def show(found: Survey) -> None:
            if not pane.display or not pane.screen.is_current:
                pane.tell("The survey is ready: press s in the Seams tab.")
                return
            grid = survey_grid(found)
            columns = columns_of(grid, least=14)
            rows = {id: [pane.names.title(id), *row] for id, *row in grid.rows}
            best = {row.text: row.finding.best.token for row in found.texts}
            notes = " ".join(survey_notes(found))
            listing = Listing("Every text, by its strongest seam", columns, rows, notes, query.text)
            pane.ask(listing, lambda text: pane.look(best[text], text=text))

        request = SurveyRequest(query.between, query.partition, family)
        pane.run_job("survey", lambda runner: runner.ask(SURVEY, request), show)

    def pin(self) -> None:
        """Ask for a note and pin the cursor's place, or offer to remove the pin that is there."""
        seen, pane = self.seen, self.pane
        place = words.position(seen.text.text, self.cursor)
        if old := pane.curve.pins.get(self.cursor):
            question = Confirm(f"Take away the pin at {place}?")
            pane.ask(question, lambda _: pane.edit(remove_pin, old))
        else:
            ask = Ask(f"Pin {place}, with a note")
            pane.ask(ask, lambda note: pane.edit(add_pin, seen, self.cursor, note))

    def keep(self) -> None:
        """Keep the current division for the report, or stop keeping it."""
        tell, query = self.pane.tell, replace(self.seen.query, by=self.pane.asked.by)
        self.pane.edit(keep_division, query, then=lambda done: tell(done.summary))

    def pins(self) -> None:
        """List the study's pins, and go to the one that is chosen."""
        if not (by_id := {pin.id: pin for pin in pins_of(self.snapshot)}):
            self.pane.tell("There are no pins yet. p pins the cursor's place.")
            return

        def go(id: str) -> None:
            query, token = pinned_view(self.snapshot, by_id[id])
            self.pane.look(token, **vars(query))

        rows = {
            id: [self.pane.names.title(pin.text), pin.citation, pin.note]
            for id, pin in by_id.items()
        }
        columns = [Column(title, least=12) for title in ("Text", "Where", "Note")]
        self.pane.ask(Listing("Pins", columns, rows), go)

    def split(self) -> None:
        """Split the text into two parts at the cursor, once the user confirms."""
        text, at = self.seen.text.part_at(self.cursor)

        def told(done: Change) -> None:
            self.pane.tell(f"{done.summary} Label it in tab 2; u undoes this.")

        prompt = (
            f"Split {text.title} at {words.position(text.text, at)}?\n\n"
            f"{words.quotation(text.text, at)}\n\n"
            "The parts stay one work, and start with the same labels."
        )
        self.pane.ask(Confirm(prompt), lambda _: self.pane.edit(split, text, at, then=told))

    def export(self, hands: bool = False) -> None:
        """Ask for a file, and export the curve to it, or with `hands` the stretches."""
        seen, pane, pins = self.seen, self.pane, list(self.pane.curve.pins)

        def write(output: Output, runner: Runner) -> None:
            export(seen if seen.record else localize(runner, seen.query), output, pins, hands)

        name = f"{seen.text.id}-hands.csv" if hands else f"{seen.text.id}.svg"
        pane.send(Export("stretches" if hands else "curve", name, CURVE_FORMATS, write))

    def export_hands(self) -> None:
        self.export(hands=True)

    def export_map(self) -> None:
        """Ask for a file, and export the figure of which chapters or scenes resemble which."""
        if (seen := self.seen).units is None:
            raise InputError("The map", "no chapters or scenes are listed", "Press v for some.")
        name = f"{seen.text.id}-map.svg"
        self.pane.send(Export("map", name, FIGURE_FORMATS, lambda out, _: export_map(seen, out)))
