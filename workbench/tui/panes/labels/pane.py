"""The Labels tab edits the texts' labels, and shows how the figures change with each edit."""

from functools import partial
from typing import Any

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalScroll
from textual.widgets import Static

from workbench.analysis.protocol.series import Series
from workbench.questions.protocol.question import can_be_asked
from workbench.questions.readers.placements import placements
from workbench.questions.readers.presentation.figures import live_lines
from workbench.questions.readers.presentation.provenance import provenance_lines
from workbench.questions.wording import percent
from workbench.render.plain import one_line, plain
from workbench.render.terminal import render
from workbench.study.labels.blind import own_partitions
from workbench.study.labels.edits import definitions
from workbench.tui.actions import Action, bindings
from workbench.tui.chrome import KeyLine
from workbench.tui.dialogs import Choose
from workbench.tui.label_keys import label_keys, legend
from workbench.tui.panes.labels import edits as labels_edits
from workbench.tui.panes.labels import readers as labels_readers
from workbench.tui.panes.labels.cursor import SheetPane
from workbench.tui.panes.labels.rows import (
    Placed,
    agreement_sentence,
    partition_strip,
    reader_note,
    second_readers,
    side_parts,
    table_of,
    target_texts,
    testable,
)
from workbench.tui.widgets.answer import Answer
from workbench.tui.widgets.panel import panel

_NEW = "\n"  # which no label can be
_NARROW, _WIDE = 6, 22  # lines for the figures


class LabelsPane(SheetPane):
    """Enter gives a label to the text under the cursor, or to those marked *. So does the capital
    letter beside a label. ←→ go from one column of labels to the next. Each edit is saved at once
    and the figures rerun; a "was" row gives them as they stood before.

    "Style says" is the label that most of a text's blocks go to, with its own work held out. ≠
    marks where the style or a second reader differs from you. PC1 is the text's place on the first
    axis. The texts of the study's own question come first.

    Changing labels after seeing results can manufacture a finding, so the journal counts the
    labelings you run and every report states it. A blind second reader is the cure.
    """

    TERMS = ("column", "target", "balanced accuracy", "null", "p", "first axis", "kappa")
    ACTIONS = (
        Action("choose", "Give this text a label, such as its author", "enter", "label"),
        Action("turn(1)", "Go to the next column of labels", "right", "column"),
        Action("select", "Mark this text, to label several at once", "space", "mark"),
        Action("select_all", "Mark every text listed, to label them all at once, or none"),
        Action("give('')", "Take its label away, and leave it open", "delete", edits=True),
        Action("next_difference", "Go to the next text with a ≠", "n", "next ≠"),
        Action("edit('new_label')", "Add a new label"),
        Action("edit('define')", "Define a label"),
        Action("edit('rename_label')", "Rename a label, or merge it into another"),
        Action("edit('add_partition')", "Add a new column, such as genre or date"),
        Action("edit('rename_partition')", "Rename this column, or merge it into another"),
        Action(
            "edit('toggle_rival')",
            "Test this column as another explanation, or no longer",
            edits=True,
        ),
        Action("blind", "Blind reading by a second reader: start, resume, export, import"),
        Action("compare", "Compare two readers"),
        Action("edit('fix')", "Fix these labels on the record"),
        Action("edit('declare')", "Declare what happened outside workbench"),
        Action("provenance", "Read the labels' provenance"),
    )
    BINDINGS = bindings(ACTIONS, ("left", "turn(-1)"))

    def __init__(self, place: dict[str, Any] | None = None) -> None:
        super().__init__(place)
        self.keys: dict[str, str] = {}
        self._held: dict[str, dict[str, str]] = {}
        self._texts: list[str] = []
        self._placed: Placed = {}
        self._before: Series | None = None
        self._last: tuple[object, Series] | None = None  # the last figures, after their inputs

    def compose(self) -> ComposeResult:
        self._strip, self._legend = Static(classes="line"), KeyLine()
        self._note = Static(id="note", classes="line")
        self._figures, self._more = Static(id="figures"), Static(id="more")
        self._side = VerticalScroll(self._figures, self._more, id="side", can_focus=False)
        sheet = Vertical(self._strip, self._legend, self.table, self._note, id="sheet")
        self._lead = Answer()
        yield self._lead
        yield Container(panel(sheet, "Labels"), panel(self._side, "Figures"), id="body")

    def subject(self) -> str:
        texts = self.chosen
        return self.names.title(texts[0]) if len(texts) == 1 else f"{len(texts):,} texts"

    def text_at_cursor(self) -> str | None:
        return self.table.key

    @property
    def _width(self) -> int:
        return self.table.size.width or self.screen.size.width - 2

    def explain(self) -> str:
        if not self.state.current or (text := self.table.key or "") not in self._placed:
            return ""
        (label, share, classes), title = self._placed[text], self.names.title(text)
        if (given := self.column.get(text)) and given not in classes:
            return (
                f"With {title} set aside, nothing is left to learn {given} from, so the style "
                f"could never agree. Of the other labels it is nearest to {label}."
            )
        return (
            f"With its own work set aside, {percent(share)} of the blocks of {title} are nearest "
            f"to the texts labelled {label}. That is no reason to relabel it: a label changed "
            "to fit the style cannot then test it."
        )

    def place(self) -> dict[str, Any]:
        return {"partition": self.partition, "text": self.table.key}

    def update(self) -> None:
        snapshot, sheet = self.snapshot, self.snapshot.labels.analyst
        if self.partition not in sheet:
            names = [run.names.lower() for run in snapshot.targets]
            self.partition = next(
                (p for p in (*own_partitions(snapshot), *names, *sheet) if p in sheet), ""
            )
        first, column = target_texts(snapshot), self.column
        self.meanings = definitions(snapshot.manifest, self.partition, list(set(column.values())))
        foremost = {column.get(text) for text in first}
        labels = sorted(self.meanings, key=lambda label: label not in foremost)
        held = self._held[self.partition] = label_keys(labels, "", self._held.get(self.partition))
        self.keys = {key.upper(): label for key, label in held.items()}  # no action has a capital
        self._texts = [*dict.fromkeys([*first, *snapshot.catalogue.ids])]
        self._placed = {}
        self._fill()
        self._show_lines()

    def _fill(self) -> None:
        opening, series = not self.table.all_keys, self.state.series if self.state.current else None
        self.selected &= set(self._texts)
        placed = self._placed if series else {}
        columns, rows = table_of(
            self.state, self.partition, self._texts, self.selected, placed, self._width
        )
        sheet = self.snapshot.labels.analyst.values()
        labels = {text: " ".join(column.get(text, "") for column in sheet) for text in self._texts}
        self.table.fill(columns, rows, self._texts, labels)
        self._lead.say(agreement_sentence(self.partition, self.column, placed))
        if opening:
            self.table.go_to(self.left_at.get("text"))

    def _show_lines(self) -> None:
        width, snapshot = self._width, self.snapshot
        flags = {
            "read-only": snapshot.read_only,
            f"{len(self.selected)} marked": self.selected,
        }
        state = "".join(f" {flag} ·" for flag, holds in flags.items() if holds)
        strip = partition_strip(list(snapshot.labels.analyst), self.partition, width - len(state))
        self._strip.update(Text.assemble((state, "bold"), strip), layout=False)
        keys = legend(self.keys, width, len(self.meanings) - len(self.keys), self.names.colours)
        self._legend.update(
            keys if self.keys else Text(" No label yet: enter adds one."), layout=False
        )
        note = reader_note(snapshot, self.partition)
        self._note.update(Text(f" {one_line(note)}"), layout=False)

    def show_figures(self) -> None:
        series = self.state.series
        if series and self.state.current:
            labels = self.snapshot.labels
            basis = labels.analyst, labels.readers, self.snapshot.manifest
            if self._last and self._last[0] != basis:
                self._before = self._last[1]
            self._last = basis, series
            work = partial(placements, self.snapshot, series, self.partition)
            self.jobs.start("placing", work, self._show_placed, cancelled=self._fill)
        else:
            self.jobs.drop("placing")
            self.jobs.drop("comparing")
            self._fill()
        self._draw_figures()

    def _show_placed(self, placed: Placed) -> None:
        self._placed = placed
        self._fill()

    def _draw_figures(self) -> None:
        wide, lines = self.screen.has_class("-wide"), ["The figures are on their way."]
        if self.state.series and not can_be_asked(self.snapshot, self.state.series):
            lines = ["There are no figures until two authors have several works each."]
        elif self.state.series:
            width = (self._side.size.width or 80) - 1  # a scrollbar may come and go
            height = _WIDE if wide else _NARROW
            lines = live_lines(self.state.series, self._before, self.partition, width, height)
            if not self.state.current:
                lines[-1] = "OUT OF DATE: these are the figures from before the last change."
        figures = Text(plain("\n".join(lines)), "" if self.state.current else "dim")
        figures.highlight_regex(r"(?m)^\W+was .*", "dim")
        figures.highlight_regex(r"\A.*", "bold")
        self._figures.update(figures)
        self._side.can_focus = wide
        if wide:
            self._more.update(render(side_parts(self.snapshot, self.partition, self.meanings)))

    def on_resize(self) -> None:
        for redraw in (self._fill, self._show_lines, self._draw_figures):
            self.call_after_refresh(redraw)

    def on_key(self, event: events.Key) -> None:
        if event.key in self.keys:
            event.stop()
            self.action_give(self.keys[event.key])

    def on_table_opened(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        if not self.meanings:
            self.action_edit("new_label")
        elif texts := self.chosen:
            key_of = {label: key for key, label in self.keys.items() if key != label}
            options = {
                name: name + (words and f": {words}") for name, words in self.meanings.items()
            }
            options |= {"": "(leave open)", _NEW: "A new label…"}
            prompt, at = f"{self.partition} of {self.subject()}", self.column.get(texts[0])
            self.ask(Choose(prompt, options, at, key_of), self._give_or_add)

    def _give_or_add(self, label: str) -> None:
        if label == _NEW:
            self.run_worker(labels_edits.new_label(self, replacing=True))
        else:
            self.action_give(label)

    def action_turn(self, by: int) -> None:
        if self.partition in (names := list(self.snapshot.labels.analyst)):
            self.partition = names[(names.index(self.partition) + by) % len(names)]
            self.update()
            self.show_figures()

    def action_select(self) -> None:
        self.selected ^= set(filter(None, [self.table.key]))
        self._fill()
        self._show_lines()
        self.table.action_move(1)

    def action_select_all(self) -> None:
        self.selected = set() if self.selected else set(self.table.keys)
        self._fill()
        self._show_lines()

    def action_next_difference(self) -> None:
        placed = testable(self.column, self._placed)
        others, ours = (
            [placed, *second_readers(self.snapshot, self.partition).values()],
            self.column,
        )
        after, listed = self.table.cursor + 1, self.table.keys
        for text in (*listed[after:], *listed[:after]):
            if text in ours and any(
                theirs.get(text, ours[text]) != ours[text] for theirs in others
            ):
                self.table.go_to(text)
                return
        self.tell("Neither the style nor a second reader differs from you here.")

    def action_provenance(self) -> None:
        lines = provenance_lines(self.snapshot) or ["No run uses any labels yet."]
        self.read("Provenance of the labels", render(["\n\n".join(lines)]))

    def action_edit(self, edit: str) -> None:
        if edit in ("add_partition", "declare") or self.has_partition():
            self.run_worker(getattr(labels_edits, edit)(self))

    def action_blind(self) -> None:
        self.run_worker(labels_readers.blind(self))

    def action_compare(self) -> None:
        self.run_worker(labels_readers.compare(self))
