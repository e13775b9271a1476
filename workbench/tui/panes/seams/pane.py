"""The Seams pane: it chooses what to scan, and runs the scan in the background."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import ModalScreen
from textual.widgets import Static

from workbench.analysis.features.corpus import SMALLEST_BLOCK
from workbench.analysis.features.spec import PROTOCOL
from workbench.analysis.features.windows import Windows
from workbench.analysis.seams.scanner import AXES, CONTRAST, Pair
from workbench.errors import InputError
from workbench.progress import Progress
from workbench.report.render.plain import one_line, plain
from workbench.report.render.terminal import render
from workbench.report.samples.curves import short_sample_note
from workbench.report.seams import words
from workbench.report.seams.findings import finding_parts
from workbench.study.seams.pins import Pins
from workbench.study.seams.scanned import subjects
from workbench.study.seams.scans import Localization, Query, Survey, localize
from workbench.study.seams.training import TrainingChooser
from workbench.tui.dialogs import Ask, Choose, Read
from workbench.tui.panes.base import Pane
from workbench.tui.panes.seams.curve import CurveView
from workbench.tui.panes.seams.tools import Tools

T = TypeVar("T")

_INSTEAD = "t chooses another text, l the labels, a the axis and w the window."


def _tool(key: str, name: str, description: str, tooltip: str, show: bool = False) -> Binding:
    return Binding(key, f"tool('{name}')", description, show=show, tooltip=tooltip)


class SeamsPane(Pane):
    """Where inside one text the style changes. The axis is never trained on the work scanned.

    ◆ is a detected seam, ▼ a pin of yours, ┊ a book or chapter. Each label's dotted band, with
    its bar at the right, holds 90% of the windows of its known texts. Seams are found on the
    contrast axis, whichever axis is drawn; enter says how far to trust them.

    In the passage, bold words pull the window up and underlined words pull it down. They are
    ranked at the right, where "few" marks a word that pulls by being rare.
    """

    DEFAULT_CSS = """
    SeamsPane #heading { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    SeamsPane #instead { padding: 1 2; }
    """
    BINDINGS = [
        Binding("t", "text", "Text", tooltip="Choose the text"),
        Binding("l", "labels", "Labels", tooltip="Choose the two labels, from any partition"),
        Binding("a", "axis", "Axis", tooltip="Next axis: contrast, the paper's lean, PC1"),
        _tool("g", "go_to", "Go to", "Go to a citation, a token or some words", show=True),
        Binding("enter", "details", "Why", tooltip="Read the findings and their false alarms"),
        _tool("S", "survey", "Survey", "Rank every text by its strongest seam", show=True),
        Binding("w", "window", "Window", tooltip="Set the window and the step"),
        Binding("f", "family", "Family", tooltip="Lean or PC1: all three families, or each alone"),
        _tool("c", "concordance", "Concordance", "Concordance of a word", show=True),
        _tool("m", "pin", "Pin", "Pin the cursor's place with a note, or unpin it", show=True),
        _tool("p", "pins", "Pins", "List the study's pins"),
        _tool("s", "split", "Split", "Split the text at the cursor into two parts", show=True),
        _tool("u", "undo", "Undo", "Undo the last pin or split"),
        _tool("x", "export", "Export", "Export the curve as CSV, SVG or PDF", show=True),
    ]

    def __init__(self, place: dict[str, Any] | None = None) -> None:
        super().__init__(place)
        self.asked = Query("")
        self.seen: Localization | None = None  # only while it answers `asked`, on today's labels
        self.surveyed: tuple[Pair | None, str | None, Survey] | None = None
        self.curve = CurveView()
        self._heading = Static(id="heading")
        self._instead = Static(id="instead")
        self._instead.can_focus = True
        self._note: str | None = None
        self._cursor: int | None = None  # where to put it once the scan is done
        with suppress(ValidationError):
            kept = self.left_at.get("query"), self.left_at.get("cursor")
            self.asked, self._cursor = TypeAdapter(tuple[Query, int]).validate_python(kept)

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._instead, self.curve)

    def update(self) -> None:
        self.runner.drop("survey")
        self.surveyed = None
        if self.asked.text not in (*self.study.catalogue.texts, *subjects(self.study.catalogue)):
            self.asked, self._cursor = Query(""), None
        self._scan()

    def place(self) -> dict[str, Any]:
        if self.seen is None:
            return self.left_at
        self.left_at = {"query": asdict(self.asked), "cursor": self.curve.cursor}
        return self.left_at

    def copy_text(self) -> str | None:
        if self.seen is None:
            return None
        return f"{self.seen.text.title}, {words.position(self.seen.text.text, self.curve.cursor)}"

    def look(self, cursor: int | None = None, **changes: Any) -> None:
        """Change what is drawn."""
        self.asked, self._cursor = replace(self.asked, **changes), cursor
        self._scan()

    def show_pins(self) -> None:
        if self.seen:
            self.curve.show(self.seen, Pins(self.study).within(self.seen.text), self._cursor)
            self._cursor = None

    def ask(self, dialog: ModalScreen[T | None], then: Callable[[T], object]) -> None:
        """Open a dialog, and act on its answer unless it is cancelled. A refusal is shown."""

        def answered(answer: T | None) -> None:
            try:
                if answer is not None:
                    then(answer)
            except InputError as error:
                self.tell(error)

        self.app.push_screen(dialog, answered)

    def _scan(self) -> None:
        self.seen = None
        self._heading.update(Text("Scanning… (what is below is out of date)", "bold"), layout=False)
        if self.curve.seen is None:
            self._show_instead("")
        stopped = InputError("The scan", "it was stopped", "Press r to start it again.")
        work = partial(self._work, self.asked)
        self.runner.start(
            "seams", work, self._calibrated, self._failed, partial(self._failed, stopped)
        )

    def _work(self, query: Query, progress: Progress) -> tuple[Localization, str | None]:
        if not query.text:
            query = self._first_query()
        seen = localize(self.study, query, progress)
        self.runner.post(partial(self._scanned, seen))
        self.study.labels.record_shown(texts=seen.text.ids)
        known = list(seen.training.reference.compared)
        return seen.calibrated(progress), short_sample_note(self.study, known, query.window)

    def _first_query(self) -> Query:
        if (text := TrainingChooser(self.study).first_text()) is None:
            raise InputError("Seams", "no text can be scanned", "The Corpus tab (1) says why.")
        length = len(self.study.catalogue.texts[text].text)
        query = (
            Query(text)
            if length >= 2 * Windows.size
            else Query(text, window=SMALLEST_BLOCK, step=50)
        )
        self.runner.post(partial(setattr, self, "asked", query))
        return query

    def _scanned(self, seen: Localization) -> None:
        self.seen, self._note = seen, None
        self._show_instead(None)
        self._show_heading()
        self.show_pins()

    def _calibrated(self, result: tuple[Localization, str | None]) -> None:
        self.seen, self._note = result
        self._show_heading()
        self.show_pins()

    def _failed(self, error: InputError) -> None:
        self.seen = None
        self._heading.update(Text(one_line(self.asked.text), "bold"), layout=False)
        self._show_instead(f"{error}\n\n{_INSTEAD}")

    def _show_heading(self) -> None:
        if self.seen:
            line = Text.assemble((one_line(self.seen.text.id), "bold"), " · ")
            line.append(one_line(words.heading(self.seen)))
            self._heading.update(line + Text(" · short (enter)" * bool(self._note)), layout=False)

    def _show_instead(self, message: str | None) -> None:
        """A message in place of the curve, or with None the curve."""
        self._instead.update(Text(plain(message or "")))
        self._instead.display, self.curve.display = message is not None, message is None
        if self.display:
            self.take_focus()

    def action_text(self) -> None:
        options = {}
        for id, text in subjects(self.study.catalogue).items():
            name = text.title if text.title.startswith(id) else f"{id} · {text.title}"
            options[id] = f"{name} · {text.edges[-1]:,} tokens"
        dialog = Choose("Scan which text?", options, self.asked.text)
        self.ask(dialog, lambda text: self.look(text=text))

    def action_labels(self) -> None:
        text = subjects(self.study.catalogue).get(self.asked.text)
        choices = TrainingChooser(self.study).choices(text) if text else {}
        if not choices:
            self.tell("No partition has two labels on other works. Add some in the Labels tab (2).")
            return
        options = {"": "The two closest labels"}
        for partition, labels in choices.items():
            options[f"{partition}\n"] = f"{partition}: the two closest"
            options |= {f"{partition}\n{label}": f"{partition}: {label}" for label in labels}

        def first(answer: str) -> None:
            partition, _, label = answer.partition("\n")
            others = [other for other in choices.get(partition, ()) if other != label]

            def second(other: str) -> None:
                self.look(partition=partition, between=(label, other))

            if not label:
                self.look(partition=partition or None, between=None)
            elif len(others) == 1:
                second(others[0])
            else:
                self.ask(Choose(f"{label} against which label?", others), second)

        self.ask(Choose("Which label is up?", options), first)

    def action_axis(self) -> None:
        now = self.asked.axis or (self.seen.axis if self.seen else CONTRAST)
        axis = AXES[(AXES.index(now) + 1) % len(AXES)] if now in AXES else CONTRAST
        self.look(axis=axis, family=None if axis == CONTRAST else self.asked.family)

    def action_family(self) -> None:
        axis = self.asked.axis or (self.seen.axis if self.seen else CONTRAST)
        if axis == CONTRAST:  # it has no families, so go to the axis that has
            self.look(axis="lean", family=None)
            return
        turns = [None, *(family.name for family in PROTOCOL)]
        now = turns.index(self.asked.family) if self.asked.family in turns else 0
        self.look(axis=axis, family=turns[(now + 1) % len(turns)])

    def action_window(self) -> None:
        def chosen(typed: str) -> None:
            bare = re.sub(r"\b(\d\d?),(\d{3})\b", r"\1\2", typed)  # 1,000 is one number
            if not (numbers := re.fullmatch(r"(\d{1,8})(?:[ ,/]+(\d{1,8}))?", bare)):
                raise InputError(f'"{typed}"', "it is not a window", "Type 2000, or 2000/500.")
            windows = Windows(int(numbers[1]), int(numbers[2] or int(numbers[1]) // 4))
            if text := subjects(self.study.catalogue).get(self.asked.text):
                windows.check(text.id, text.edges[-1])
            self.look(window=windows.size, step=windows.step)

        now = f"{self.asked.window}/{self.asked.step}"
        self.ask(Ask("Window, or window/step, in tokens", now), chosen)

    def action_details(self) -> None:
        if seen := self.seen:
            notes = filter(None, [words.band_sentence(seen), self._note])
            title = f"{seen.text.title} · {words.heading(seen)}"
            self.app.push_screen(Read(title, render([*finding_parts(seen), *notes])))

    def action_tool(self, name: str) -> None:
        try:
            getattr(Tools(self), name)()
        except InputError as error:
            self.tell(error)
