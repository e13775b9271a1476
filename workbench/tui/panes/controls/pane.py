"""The Controls tab shows the control series, and what stands behind each of its rows."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from workbench.analysis.protocol.comparison import Comparison
from workbench.analysis.protocol.plan import Design
from workbench.errors import listing
from workbench.questions.protocol.edits import block_size, edit_run
from workbench.questions.protocol.follow_up import compare_partitions
from workbench.questions.protocol.presentation.brief import FOLDED, brief_lines, brief_rows
from workbench.questions.protocol.presentation.details import caption, comparison_parts, details
from workbench.questions.protocol.presentation.series import (
    REMOVAL,
    Row,
    borrowings,
    row_key,
    series_grid,
    series_lines,
    series_rows,
)
from workbench.questions.protocol.presentation.verdict import state
from workbench.render.parts import Grid, Part
from workbench.render.terminal import render
from workbench.tui.actions import Action, bindings
from workbench.tui.borrowing import ask_to_borrow
from workbench.tui.dialogs import Ask, Choose, ChooseMany
from workbench.tui.panes.base import Pane
from workbench.tui.panes.controls.features import features_menu
from workbench.tui.widgets.answer import Answer
from workbench.tui.widgets.panel import entitle, panel
from workbench.tui.widgets.table import Column, Table, tab_separated

_PASSED = (
    "Where the authors are known, the same tests find them. So a failure to find yours would mean "
    "something. Enter shows each control."
)
_NO_QUESTION = "No question is set. Press l to choose the labels that the style might follow."
_MOST_ROWS = 40


def _shortened(parts: Iterable[Part]) -> Iterator[Part]:
    """Cut long tables short, since they are drawn again at each move of the cursor."""
    for part in parts:
        if isinstance(part, Grid) and len(part.rows) > _MOST_ROWS:
            yield replace(part, rows=part.rows[:_MOST_ROWS])
            yield f"These are the first {_MOST_ROWS} of {len(part.rows):,} rows. Enter shows all."
        else:
            yield part


class ControlsPane(Pane):
    """Does the style follow the labels? Your question comes first, and then the controls, in
    which the same tests must find authors who are known.

    Each line is one test. ● is how often blocks of an unseen work get their right label, and ░ is
    what shuffled labels give: a ● clear of the ░ is more than chance. ✓ passed or holds, ✗ failed,
    ! needs attention.

    Changes are saved in study.toml and noted in the journal.
    """

    TERMS = ("balanced accuracy", "null", "p", "control", "target", "verdict", "features", "power")
    ACTIONS = (
        Action("open", "Read the reasons and figures behind this line", "enter", "details"),
        Action(
            "partition",
            "Choose the column of labels to test",
            "l",
            "labels to test",
            by_column=True,
        ),
        Action("borrow", "Borrow controls, or mark some of your own", "o", "controls"),
        Action("rivals", "Choose other explanations to test, such as genre"),
        Action("view", "Show the full table of figures and checks, or the picture", "v", "table"),
        Action("fold", "Show each control that passed, or fold them", "z"),
        Action("features", "Choose the features that are counted, or define some", "f"),
        Action("block", "Change the block size"),
        Action("compare", "Compare two columns of labels"),
        Action("remove", "Test the removal of some texts against matched removals"),
    )
    BINDINGS = bindings(ACTIONS)

    def compose(self) -> ComposeResult:
        self._rows: list[Row] = []
        self._wanted = self.left_at.get("row")  # kept while a rerun has not yet reached its row
        self._table, self._details = panel(Table(), "Tests"), Static()
        self._full, self._folded = self.left_at.get("full") is True, True
        self._lead, self._behind = Answer(), panel(VerticalScroll(self._details))
        yield from (self._lead, self._table, self._behind)

    @property
    def row(self) -> Row | None:
        return next((row for row in self._rows if row.key == self._table.key), None)

    def subject(self) -> str:
        return self.row.said if self.row else ""

    def show_figures(self) -> None:
        series, width = self.state.series, self.screen.size.width - 4
        self._rows = []
        if series:
            whole = self._full and (series.verdict or not series.target)
            self._rows = series_rows(series) if whole else brief_rows(series, self._folded)
        header, *lines = (series_lines if self._full else brief_lines)(self._rows, width)
        self.set_class(not self.state.current, "-stale")
        self._say_verdict()
        # Reversed, the shading of chance would look like its opposite.
        self._table.lit = None if self._full else str(header).find("0%")
        self._table.fill(
            [Column(str(header), least=1, named=False)],
            [[line] for line in lines],
            [row.key for row in self._rows],
        )
        if self._wanted not in self._table.keys:
            self._table.go_to(next((row.key for row in self._rows if row.number == "4"), None))
        self._table.go_to(self._wanted)
        self._show_row()

    def _say_verdict(self) -> None:
        if not (self.state.series and self.state.current):
            self._lead.say(self.state.caveat)
        elif statement := state(self.state.series):
            hint = "Enter says how to settle it." if statement.remedies else ""
            self._lead.say(statement.sentence, self.state.warnings, hint)
        else:
            self._lead.say(_NO_QUESTION)

    def on_resize(self) -> None:
        self.show_figures()

    def on_table_moved(self) -> None:
        self._wanted = self._table.key
        self._show_row()
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def on_table_opened(self) -> None:
        self.action_open()

    def _show_row(self) -> None:
        row = self.row
        stale = "" if self.state.current else f"{self.state.caveat} · "
        entitle(self._behind, stale + caption(row) if row else "")
        self._details.update(render(_shortened(self._parts(row))) if row else "")

    def _parts(self, row: Row) -> list[Part]:
        if (series := self.state.series) is None:
            return []
        if row.title == FOLDED:
            return [_PASSED, *borrowings(series)]
        return details(row, series.rules, self.snapshot.spellings)

    def place(self) -> dict[str, Any]:
        return {"row": self._wanted, "full": self._full}

    def copy_text(self) -> str | None:
        if not (self._rows and self.state.series and self.state.current):
            return None
        grid = series_grid(series_rows(self.state.series))
        return tab_separated([grid.headers, *grid.rows])

    def explain(self) -> str:
        row = self.row
        said = (part for part in self._parts(row) if isinstance(part, str)) if row else ()
        return f"{row.said}. {next(iter(said), '')}" if row else ""

    def action_view(self) -> None:
        self._full = not self._full
        self.show_figures()

    def action_fold(self) -> None:
        self._folded, self._full = self._full or not self._folded, False
        self.show_figures()

    def action_open(self) -> None:
        if self.row and self.row.title == FOLDED:
            self.action_fold()
        elif (row := self.row) and self.state.series and self.state.current:
            statement = state(self.state.series) if row.number == "4" else None
            reasons = ["\n\n".join(statement.paragraphs()) + "\n"] if statement else []
            self.read(caption(row), render([*reasons, *self._parts(row)]))

    def _plan(self, target: bool = False) -> Design | None:
        """Return the run that a key applies to: the row's own if it can, or else the target."""
        if not (self.state.series and self.state.current):
            self.tell("Wait for the figures, or press r to rerun.")
            return None
        run = self.row.run if self.row else None
        if run is None or run.plan.borrowed or (target and run.plan.role != "target"):
            run = self.state.series.target
        if run is None:
            self.tell(_NO_QUESTION)
            return None
        # A blind reader's rows hold the target under other labels.
        own = (run.plan for run in self.state.series.runs if not run.plan.borrowed)
        return next(plan for plan in own if plan.name == run.plan.name)

    def _saver(self, plan: Design | None, change: Callable[[Any], dict[str, Any]]) -> Any:
        return lambda answer: self.edit(edit_run, plan.name if plan else None, change(answer))

    def _partitions(self, but: str = "") -> list[str]:
        found = [name for name in self.snapshot.labels.analyst if name != but]
        if not found:
            self.tell("There is no column of labels to choose. Add one on the Labels tab (2).")
        return found

    def action_partition(self) -> None:
        plan = self._plan() if self.snapshot.targets else None
        if (plan or not self.snapshot.targets) and (partitions := self._partitions()):

            def change(names: str) -> dict[str, Any]:
                rivals = plan.rivals if plan else ()
                return {"names": names, "rivals": [rival for rival in rivals if rival != names]}

            prompt = "Does the style follow which column of labels?"
            sheet = self.snapshot.labels.analyst
            options = {
                n: f"{n}: {listing(dict.fromkeys(sheet[n].values()), 3)}" for n in partitions
            }
            dialog = Choose(prompt, options, plan.names if plan else None)
            self.ask(dialog, self._saver(plan, change))

    def action_rivals(self) -> None:
        if (plan := self._plan(target=True)) and (partitions := self._partitions(plan.names)):
            prompt = f"What else might explain the style of {plan.name}?"
            options = {}
            for name in (*partitions, *plan.rivals):
                sizes = Counter(plan.labels_as_rival(name).values())
                # A column of ids or word counts has no label that two texts share.
                if name in plan.rivals or sum(size > 1 for size in sizes.values()) > 1:
                    fine = f" (too fine: {len(sizes)} labels for {sizes.total()} texts)"
                    note = fine if 2 * len(sizes) > sizes.total() else ""
                    options[name] = f"{name}{note}: {listing(sizes, 3)}"
            if not options:
                self.tell("No other column has two labels on two texts each. See tab 2.")
                return
            dialog = ChooseMany(prompt, options, plan.rivals)
            self.ask(dialog, self._saver(plan, lambda rivals: {"rivals": rivals}))

    def action_block(self) -> None:
        if plan := self._plan():
            prompt = f"Tokens in a block of {plan.name} (prose 1000, verse 1200, letters 350)"
            save = self._saver(plan, lambda typed: {"block": block_size(typed)})
            self.ask(Ask(prompt, str(plan.setting.block)), save)

    def action_features(self) -> None:
        persona = self.row and self.row.run and self.row.run.plan.role == "persona"
        if not self.snapshot.manifest.run:
            features_menu(self, None)
        elif plan := self._plan(target=bool(self.snapshot.targets) and not persona):
            features_menu(self, plan.name)

    def action_remove(self) -> None:
        if plan := self._plan(target=True):
            options = {
                t: f"{self.names.title(t)} ({v})" for t, v in plan.labels(plan.names).items()
            }
            prompt = "Remove which texts? Other removals of the same shape are the baseline."

            def change(texts: list[str]) -> dict[str, Any]:
                self._wanted = row_key(plan.name, 1, REMOVAL)
                return {"remove": texts and {"text": texts}}

            save = self._saver(plan, change)
            self.ask(ChooseMany(prompt, options, plan.remove or ()), save)

    def action_compare(self) -> None:
        if (plan := self._plan()) and (partitions := self._partitions()):
            dialog = Choose(f"Compare on {plan.name}: the first column", partitions, plan.names)
            self.ask(dialog, partial(self._ask_second, plan))

    def _ask_second(self, plan: Design, first: str) -> None:
        if partitions := self._partitions(first):
            dialog = Choose(f"Compare {first} with", partitions)
            self.ask(dialog, partial(self._compare, plan, first))

    def _compare(self, plan: Design, first: str, second: str) -> None:
        def show(result: Comparison) -> None:
            if self.state.current and self.snapshot.labels.analyst == plan.sheet:
                title = f"{second} against {first} · blocks of {plan.setting.block:,}"
                self.read(title, render(comparison_parts(result)))

        work = partial(compare_partitions, self.snapshot, plan, first, second)
        self.jobs.start("comparison", work, show)

    def action_borrow(self) -> None:
        target = self.state.series and self.state.series.target
        language = min(target.plan.languages) if target else self.snapshot.manifest.language
        ask_to_borrow(self, language, "controls 1 to 3", own=True)
