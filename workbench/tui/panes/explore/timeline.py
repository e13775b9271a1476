"""This view of the Explore tab lays the works out in time, or in an order of style."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from workbench.analysis.dating.dates import is_stage, read_date
from workbench.errors import InputError
from workbench.questions.dating.edits import set_date
from workbench.questions.dating.presentation.export import FORMATS, export_chronology
from workbench.questions.dating.presentation.parts import chronology_parts
from workbench.questions.dating.presentation.rows import Group, Row, groups, headers, legend
from workbench.questions.dating.presentation.words import cautions
from workbench.questions.dating.question import DATE
from workbench.questions.dating.result import Chronology, DatingRequest
from workbench.questions.explore.settings import keep_view
from workbench.questions.runner import Runner
from workbench.render.cutting import cut
from workbench.render.plain import one_line
from workbench.render.terminal import render
from workbench.study.labels.placeholders import is_placeholder
from workbench.study.manifest.views import ViewEntry
from workbench.study.store.outputs import Output
from workbench.tui.actions import Action, bindings
from workbench.tui.dialogs import Ask
from workbench.tui.jobs import Jobs
from workbench.tui.messages import Export
from workbench.tui.panes.base import STOPPED, Pane
from workbench.tui.widgets.answer import Answer
from workbench.tui.widgets.panel import entitle, panel
from workbench.tui.widgets.table import Cell, Column, Table

_JOB = "timeline"
_FIGURES_WIDTH = 38  # cells for the frame, the cursor, the given date, what style says, and gaps


class TimelineView(Pane):
    """This view lists the works by date, each beside the year that its style gives it.

    It sits inside the Explore tab, whose keys choose its texts, its features and its column.
    """

    ACTIONS = (
        Action("open", "Read it all, with the words that rise and fall", "enter", "details"),
        Action("date", "Type this work's date, or early or late", "d", "date"),
        Action("keep", "Keep this view for the report, or no longer", "m", "keep"),
        Action("export", "Export it as a figure or a table", "x", "export"),
    )
    BINDINGS = bindings(ACTIONS)

    def __init__(self, jobs: Jobs) -> None:
        """Use the jobs of the tab, so that the app shows their progress and can stop them."""
        super().__init__()
        self.jobs = jobs

    def compose(self) -> ComposeResult:
        self._view, self._table = ViewEntry(kind="timeline"), panel(Table(), "Texts")
        self._result: Chronology | None = None
        self._rows: dict[str, tuple[Group | None, Row | None]] = {}
        self._answer, self._about = Answer(), panel(Static(id="about", markup=False))
        yield from (self._answer, self._table, self._about)

    def show(self, view: ViewEntry) -> None:
        """Start on a timeline or an order. What is on screen is dimmed until that is ready."""
        self._view = view
        if not self._rows:
            self._answer.say("Counting…")
        self.add_class("-stale")
        request, stopped = DatingRequest(view), partial(self._answer.say, STOPPED)
        self.run_job(_JOB, lambda r: r.ask(DATE, request), self._draw, self._fail, stopped)

    def stop(self) -> None:
        """Drop the work in hand, since another view is to be shown."""
        self.jobs.drop(_JOB)

    @property
    def result(self) -> Chronology | None:
        """This is the result on screen, or None if there is none or it is out of date."""
        return None if self.has_class("-stale") else self._result

    def _draw(self, result: Chronology) -> None:
        self._result, width = result, self.screen.size.width
        names = max(width // 4, 12)
        self._rows, cells = {}, list[list[Cell]]()
        for number, group in enumerate(groups(result, max(width - names - _FIGURES_WIDTH, 16))):
            self._rows[f"\n{number}"] = group, None
            cells.append([Text(cut(one_line(group.name), names), "bold"), "", "", group.axis])
            for row in group.rows:
                # A work may be in two tests, and is then listed twice.
                key = row.texts[0] + f"\n{number}" * (row.texts[0] in self._rows)
                self._rows[key], style = (group, row), "bold cyan" if row.asked else ""
                shown = cut(row.name, names), cut(row.given, 10), row.said, row.bar
                cells.append([Text(cell, style) for cell in shown])
        listed = {text for _, row in self._rows.values() if row for text in row.texts}
        unlisted = [text for text in result.titles if text not in listed]
        cells += self._plain_rows(unlisted, "left out")
        self._fill(headers(result), cells)
        kept = " · kept" if result.view in self.snapshot.manifest.view else ""
        entitle(self._table, ("Order" if result.orderings else "Timeline") + kept, legend(result))
        self.on_table_moved()

    def _fail(self, error: InputError) -> None:
        """Say why there is no result, above the texts, so that their dates can still be typed."""
        self._result, self._rows = None, {}
        self._fill(("Text", "Date", ""), self._plain_rows(list(self.snapshot.corpus.tokens), ""))
        self._answer.say(str(error).replace("--order", "the view Order"))
        self._about.update(
            "d gives the text under the cursor a date, such as 1897, c. 1600 or 458 BC."
        )
        entitle(self._table, "Texts")

    def _plain_rows(self, texts: list[str], said: str) -> list[list[Cell]]:
        """List texts that have no bar, each with its date as it was typed."""
        snapshot, cells = self.snapshot, list[list[Cell]]()
        typed = snapshot.labels.analyst.get(self._view.partition or snapshot.date_column or "", {})
        for text in texts:
            name, given = one_line(snapshot.title_of(text)), one_line(typed.get(text, ""))
            self._rows[text] = None, Row((text,), name, given, said, "", "")
            cells.append([cut(name, self.screen.size.width // 4), cut(given, 10), said, ""])
        return cells

    def _fill(self, titles: tuple[str, str, str], cells: list[list[Cell]]) -> None:
        first = not self._table.all_keys
        columns = [*map(Column, titles), Column("", least=8, named=False)]
        self._table.fill(columns, cells, list(self._rows))
        if first:
            asked = (key for key, (_, row) in self._rows.items() if row and row.asked)
            dating = self._result is not None and not self._result.orderings
            self._table.go_to(next(asked, None) if dating else None)
        self.remove_class("-stale")

    def _at_cursor(self) -> tuple[Group | None, Row | None]:
        return self._rows.get(self._table.key or "", (None, None))

    def on_table_moved(self) -> None:
        if (result := self.result) is None:
            return
        group, row = self._at_cursor()
        said = row.sentence if row else ""
        if row and not group:
            faults = (str(p) for p in result.problems if row.texts[0] in f"{p.subject} {p.cause}")
            said = next(faults, "Enter says why it is left out.")
        of_group = group.sentence if group else "This text is left out."
        first, second = (said, of_group) if row and row.asked else (of_group, said)
        self._answer.say(first, [*map(str, result.problems), *cautions(result)])
        self._about.update(one_line(second))
        entitle(
            self._about,
            (group.name if group else "") if second is of_group else row.name if row else "",
        )

    def on_table_opened(self) -> None:
        self.action_open()

    def on_resize(self) -> None:
        if result := self.result:
            self._draw(result)

    def explain(self) -> str:
        return " ".join(part.sentence for part in self._at_cursor() if part) if self.result else ""

    def action_open(self) -> None:
        if result := self.result:
            parts = chronology_parts(result, self.size.width - 3, self.snapshot.spellings)
            self.read("Dates and order", render([*map(str, result.problems), *parts]))

    def action_date(self) -> None:
        if row := self._at_cursor()[1]:
            column = self._view.partition
            typed = self.snapshot.labels.analyst.get(column or self.snapshot.date_column or "", {})
            prompt = f"The date of {row.name}, or early or late. Leave it empty for none."
            dialog = Ask(
                prompt, typed.get(row.texts[0], ""), "1897, c. 1600, 1604-6, 458 BC", _checked
            )
            self.ask(dialog, lambda date: self.edit(set_date, column, row.texts, date))
        else:
            self.tell("This line is a heading. Move to a text, to type its date.")

    def action_keep(self) -> None:
        if result := self.result:
            self.edit(keep_view, result.view, then=lambda done: self.tell(f"Done: {done.what}."))

    def action_export(self) -> None:
        if result := self.result:

            def write(output: Output, runner: Runner) -> None:
                export_chronology(runner.ask(DATE, DatingRequest(result.view)), output)

            self.send(Export("view", f"{result.view.kind}.svg", FORMATS, write))


def _checked(typed: str) -> str:
    """Return a typed date as it is, or raise InputError if it cannot be read."""
    if typed and not (is_stage(typed) or is_placeholder(typed)):
        read_date(typed)
    return typed
