"""The Seams tab chooses what to scan, and runs the scan in the background."""

import re
from dataclasses import replace

from textual.binding import Binding

from workbench.analysis.features.windows import Windows
from workbench.analysis.seams.axes import AxisKind
from workbench.errors import InputError
from workbench.questions.seams.presentation import words
from workbench.questions.seams.presentation.findings import finding_parts
from workbench.questions.seams.presentation.hands import answer
from workbench.questions.seams.saved_analyses import kept_queries
from workbench.questions.seams.scanned import subjects
from workbench.questions.seams.training import TrainingChooser
from workbench.render.terminal import render
from workbench.study.features.edits import SHARED_WORDS, save_family
from workbench.study.selection import fold
from workbench.tui.dialogs import Ask, Choose
from workbench.tui.panes.seams.hands import Hands
from workbench.tui.panes.seams.scanning import ScanPane
from workbench.tui.panes.seams.tools import Tools

_SHARED = "shared words"


def _tool(key: str, name: str, description: str, tooltip: str, show: bool = False) -> Binding:
    return Binding(key, f"tool('{name}')", description, show=show, tooltip=tooltip)


class SeamsPane(ScanPane):
    """Where inside one text does the style change? The axis is never trained on that work.

    ◆ is a detected seam, ▼ a pin of yours, ┊ a book or chapter. Each label's bar ░, at the
    right of the curve, holds 90% of the windows of its known texts. Seams are found on the
    contrast axis, whichever axis is drawn; enter says how far to trust them.

    The row "found" has each stretch's hand as a letter, a small one if it is doubtful. It has ? for
    unsure, + for another style, and - for none of the known hands.

    In the passage, bold words pull the window up and underlined words pull it down. They are
    ranked at the right, where − marks one that pulls by being rare.
    """

    TERMS = (
        "seam",
        "contrast axis",
        "window",
        "strength",
        "false alarm",
        "planted seam",
        "token",
        "work",
    )
    BINDINGS = [
        Binding("t", "text", "Text", tooltip="Choose the text"),
        Binding("h", "hands('choose')", "Hands", tooltip="Choose known hands, or no references"),
        Binding("l", "hands('stretches')", "Stretches", show=False, tooltip="List the stretches"),
        Binding("d", "hands('units')", "Scenes", tooltip="Give each scene or speaker a hand"),
        Binding(
            "C", "hands('scholar')", "Versus", show=False, tooltip="Compare a scholar's division"
        ),
        Binding(
            "k", "labels", "Labels", show=False, tooltip="Choose the two labels, from any partition"
        ),
        Binding(
            "v", "axis", "Axis", show=False, tooltip="Next axis: contrast, the paper's lean, PC1"
        ),
        _tool("g", "go_to", "Go to", "Go to a citation, a token or some words", show=True),
        Binding("enter", "details", "Details", tooltip="Read the findings and their false alarms"),
        _tool("S", "survey", "Survey", "Rank every text by its strongest seam", show=True),
        Binding("w", "window", "Window", tooltip="Set the window and the step"),
        Binding("f", "family", "Family", tooltip="Next family of features, then all together"),
        Binding(
            "L", "shared", "Spelling", show=False, tooltip="Count only words that every text has"
        ),
        _tool("c", "concordance", "Concordance", "Concordance of a word", show=True),
        _tool("m", "pin", "Pin", "Pin the cursor's place with a note, or unpin it", show=True),
        _tool("M", "keep", "Keep", "Keep this division for the report, or no longer"),
        _tool("j", "pins", "Pins", "List the study's pins"),
        _tool("s", "split", "Split", "Split the text at the cursor into two parts", show=True),
        _tool("x", "export", "Export", "Export the curve as CSV, SVG or PDF", show=True),
        _tool("X", "export_hands", "Export hands", "Export the stretches and scenes"),
    ]

    def action_text(self) -> None:
        options = {}
        for id, text in subjects(self.snapshot.catalogue).items():
            name = text.title if text.title.startswith(id) else f"{id} · {text.title}"
            options[id] = f"{name} · {text.edges[-1]:,} tokens"
        dialog = Choose("Scan which text?", options, self.asked.text)
        kept = {text: vars(query) for text, query in kept_queries(self.snapshot).items()}
        self.ask(dialog, lambda text: self.look(None, **kept.get(fold(text), {"text": text})))

    def action_labels(self) -> None:
        text = subjects(self.snapshot.catalogue).get(self.asked.text)
        choices = TrainingChooser(self.snapshot).choices(text) if text else {}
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
                self.search(partition=partition, between=(label, other))

            if not label:
                self.search(partition=partition or None, between=None)
            elif len(others) == 1:
                second(others[0])
            else:
                self.ask(Choose(f"{label} against which label?", others), second)

        self.ask(Choose("Which label is up?", options), first)

    def action_axis(self) -> None:
        now = self.asked.axis or (self.seen.axis if self.seen else AxisKind.CONTRAST)
        axes: list[str] = [kind.value for kind in AxisKind]
        axis = axes[(axes.index(now) + 1) % len(axes)] if now in axes else axes[0]
        self.look(axis=axis, family=None if axis == AxisKind.CONTRAST else self.asked.family)

    def action_family(self) -> None:
        turns = [None, *self.snapshot.families.by_name]
        now = turns.index(self.asked.family) if self.asked.family in turns else 0
        self.look(family=turns[(now + 1) % len(turns)])

    def action_shared(self) -> None:
        def look(_: object = None) -> None:
            self.tell("Counting only words that every text has. L again counts them all.")
            self.asked = replace(self.asked, family=_SHARED, axis=None)

        if self.asked.family == _SHARED:
            self.look(family=None)
        elif _SHARED in self.snapshot.families.by_name:
            look()
            self.look()
        else:  # saving the family updates the pane, which starts the new scan
            self.edit(save_family, None, _SHARED, SHARED_WORDS, then=look)

    def action_window(self) -> None:
        def chosen(typed: str) -> None:
            bare = re.sub(r"\b(\d\d?),(\d{3})\b", r"\1\2", typed)  # 1,000 is one number
            if not (numbers := re.fullmatch(r"(\d{1,8})(?:[ ,/]+(\d{1,8}))?", bare)):
                raise InputError(f'"{typed}"', "it is not a window", "Type 2000, or 2000/500.")
            windows = Windows(int(numbers[1]), int(numbers[2] or int(numbers[1]) // 4))
            if text := subjects(self.snapshot.catalogue).get(self.asked.text):
                windows.check(text.id, text.edges[-1])
            self.look(window=windows.size, step=windows.step)

        now = f"{self.asked.window}/{self.asked.step}"
        self.ask(Ask("Window, or window/step, in tokens", now), chosen)

    def action_details(self) -> None:
        if seen := self.seen:
            notes = filter(None, [words.band_sentence(seen)])
            title = f"{seen.text.title} · {words.heading(seen)}"
            self.read(
                title,
                render(
                    [
                        answer(seen),
                        *finding_parts(seen, self.size.width - 4),
                        *notes,
                    ]
                ),
            )

    def action_hands(self, name: str) -> None:
        try:
            getattr(Hands(self), name)()
        except InputError as error:
            self.tell(error)

    def action_tool(self, name: str) -> None:
        try:
            getattr(Tools(self), name)()
        except InputError as error:
            self.tell(error)
