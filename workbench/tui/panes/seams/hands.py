"""These dialogs choose the hands (authors) to look for, and the parts to give to them."""

from workbench.analysis.seams.division import NONE_OF_THESE
from workbench.errors import InputError
from workbench.questions.seams.marked import MARKS_EXAMPLE, marked_passages, marks_in, marks_typed
from workbench.questions.seams.presentation import hands, words
from workbench.questions.seams.scanned import ScannedText, subjects
from workbench.questions.seams.scholars import EXAMPLE, scholars_division
from workbench.questions.seams.scholars_tables import division_file, written_out
from workbench.questions.seams.training import TrainingChooser
from workbench.render.parts import Grid
from workbench.study.single_file.opening import output_folder
from workbench.text.groups import grouping_title
from workbench.tui.dialogs import Ask, Choose, ChooseMany
from workbench.tui.listing import Listing, columns_of
from workbench.tui.messages import FileRead
from workbench.tui.panes.seams.scanning import ScanPane

_WORDS = 3


class Hands:
    """This class holds the Seams tab's commands about hands. An instance serves one key press."""

    def __init__(self, pane: ScanPane) -> None:
        self.pane = pane

    @property
    def text(self) -> ScannedText:
        """This is the text chosen for scanning. If there is none, InputError is raised."""
        if text := subjects(self.pane.snapshot.catalogue).get(self.pane.asked.text):
            return text
        raise InputError("Seams", "no text is chosen", "Press t.")

    def choose(self) -> None:
        """Ask whether to look for known hands or to work without references, and scan again."""
        text, pane = self.text, self.pane
        known = TrainingChooser(pane.snapshot).choices(text, fewest=1)
        options = {
            "estimate": "No known works: estimate how many hands",
            "given": "No known works: I know how many hands…",
            "marked": "Passages of this text whose hands I know…",
        }
        options |= {
            f"\n{partition}": f"Known hands, from the column {partition}…" for partition in known
        }

        def given(typed: str) -> None:
            if not typed.isdecimal() or len(typed) > 4:
                raise InputError(f'"{typed}"', "it is not a number of hands", "Type 2, 3 or so.")
            pane.search(no_references=True, hands=int(typed))

        def chosen(answer: str) -> None:
            if answer == "estimate":
                pane.search(no_references=True)
            elif answer == "marked":
                self._mark(text)
            elif answer == "given":
                self.pane.ask(Ask("How many hands?", placeholder="2"), given)
            else:
                labels = {label: label for label in known[answer[1:]]}
                dialog = ChooseMany("Which hands may be in it?", labels, pane.asked.among)
                self.pane.ask(
                    dialog, lambda names: pane.search(partition=answer[1:], among=(*names,))
                )

        self.pane.ask(Choose("Look for which hands?", options), chosen)

    def _mark(self, text: ScannedText) -> None:
        """Ask which passages are whose, and scan the rest of the text against them."""

        def check(typed: str) -> str:
            marked_passages(text, marks_in(text, typed))
            return typed

        prompt = (
            "Give each hand one passage or more, from place to place. "
            f"The cursor is at token {self.pane.curve.cursor}."
        )
        dialog = Ask(prompt, marks_typed(text, self.pane.asked.among), MARKS_EXAMPLE, check)
        self.pane.ask(dialog, lambda typed: self.pane.search(among=marks_in(text, typed)))

    def scholar(self) -> None:
        """Ask for a scholar's division of the text, to compare with the division found."""
        text, folder = self.text, output_folder(self.pane.snapshot.folder)

        seen = self.pane.seen
        labels = seen.training.known.hands if seen else ()

        def check(given: str) -> str:
            if not given:
                return ""
            typed = written_out(given, text, folder)
            scholars_division(typed, text.text, tuple(h for h in labels if h != NONE_OF_THESE))
            if path := division_file(given, folder):
                self.pane.send(FileRead(path))
            return typed

        prompt = (
            "A scholar's division: where each hand takes over, each hand's share "
            "(Twain: 1-11, 24; Warner: rest), or the name of a table. Empty for none."
        )
        dialog = Ask(prompt, self.pane.asked.against or "", EXAMPLE, check)
        self.pane.ask(dialog, lambda typed: self.pane.look(against=typed or None))

    def units(self) -> None:
        """Ask for a level, such as chapter or scene, and list each such unit with its hand."""
        pane, counts = self.pane, self.text.text.unit_counts()
        levels = {name: f"By {grouping_title(name)} ({n:,})" for name, n in counts.items()}

        def chosen(level: str) -> None:
            pane.by_stretch = not level
            pane.look(by=level or None)

        options = levels | {"": "By stretch, from seam to seam"}
        now = pane.seen.query.by if pane.seen else None
        pane.ask(Choose("Give a hand to each of which?", options, now or ""), chosen)

    def stretches(self) -> None:
        """List the stretches between the seams, and move the cursor to the one that is chosen."""
        if not ((seen := self.pane.seen) and seen.division):
            raise InputError("Seams", "no text has been divided", "Wait for it, or press t.")
        grid, seams = hands.stretch_grid(seen, seen.division), seen.scan.seams
        makers = [[], *(seen.scan.makers[seam.token][:_WORDS] for seam in seams)]
        marks = (", ".join(words.pull_word(seen, pull) for pull in pulls) for pulls in makers)
        rows = [[*row, mark] for row, mark in zip(grid.rows, marks, strict=True)]
        grid = Grid([*grid.headers, "Words, against the last"], rows, words=(*grid.words, 6))
        title = hands.headline(seen) or words.no_seam_title(seen)
        starts, note = seen.division.edges[:-1], hands.scholar_sentence(seen)
        columns = columns_of(grid, least=10)
        here = max((start for start in starts if start <= self.pane.curve.cursor), default=0)
        listing = Listing(
            title, columns, dict(zip(map(str, starts), grid.rows, strict=True)), note, str(here)
        )
        self.pane.ask(listing, lambda token: self.pane.curve.go(int(token)))
