"""The Seams tab chooses what to scan, and runs the scan in the background."""

import re
from dataclasses import replace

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
from workbench.tui.actions import Action, bindings
from workbench.tui.dialogs import Ask, Choose
from workbench.tui.panes.seams.hands import Hands
from workbench.tui.panes.seams.scanning import ScanPane
from workbench.tui.panes.seams.tools import Tools
from workbench.tui.selecting import features_dialog

_SHARED = "shared words"
_AXES: dict[str, str] = {
    AxisKind.CONTRAST: "Contrast: what best tells the two hands apart",
    AxisKind.LEAN: "Lean: nearness to each hand, as Sharks measures it",
    AxisKind.PC1: "First axis: the main direction of difference, with no labels",
}


class SeamsPane(ScanPane):
    """Who wrote which part of one text? Its own work is never among the known works.

    The curve rises where the style is more like the name at its top, and falls towards the name at
    its foot. ◆ is a seam, where the hand changes; ▼ is a pin of yours, and ┊ a book or chapter.
    The band "found" gives each stretch its hand. A name with ? is under 80% sure.

    The list judges each chapter or scene on its own words alone. In the passage, bold words pull
    the curve up and underlined words pull it down. The strongest of each are named below it.
    """

    TERMS = (
        "hand",
        "seam",
        "contrast axis",
        "window",
        "strength",
        "false alarm",
        "planted seam",
        "token",
        "work",
    )
    ACTIONS = (
        Action("details", "Read the findings, and how far to trust them", "enter", "details"),
        Action("text", "Choose the text to search", "t", "text"),
        Action("hands('choose')", "Choose the hands to look for", "h", "hands"),
        Action("hands('units')", "List by chapter, scene, speaker or stretch", "v", "list by"),
        Action(
            "tool('keep')",
            "Keep this division for the report, or no longer",
            "m",
            "keep",
            edits=True,
        ),
        Action("tool('go_to')", "Go to a citation, or to some words", "g", "go to"),
        Action("hands('scholar')", "Compare a scholar's division"),
        Action("hands('stretches')", "List the seams, with their strengths and words"),
        Action("tool('survey')", "Survey every text for seams", "s"),
        Action("tool('pin')", "Pin this place with a note, or unpin it", "p"),
        Action("tool('pins')", "List the study's pins"),
        Action("tool('split')", "Split the text here into two parts"),
        Action("tool('export')", "Export the curve as a figure or a table", "x", "export"),
        Action("tool('export_hands')", "Export the stretches and chapters"),
        Action("tool('export_map')", "Export the map of which chapters resemble which"),
        Action("labels", "Draw the curve between two labels", "l"),
        Action("family", "Choose the features that are counted", "f"),
        Action("shared", "Count only the words that every text has, or all again", edits=True),
        Action("axis", "Choose the axis of the curve"),
        Action("window", "Set the window of the curve"),
    )
    BINDINGS = bindings(ACTIONS)

    def on_table_opened(self) -> None:
        self.action_details()

    def action_text(self) -> None:
        texts = subjects(self.snapshot.catalogue)
        options = {
            id: self.names.title(id) if t.ids == [id] else t.title for id, t in texts.items()
        }
        sizes = {id: f"{text.edges[-1]:,} words" for id, text in texts.items()}
        dialog = Choose("Search which text?", options, self.asked.text, sizes)
        kept = {text: vars(query) for text, query in kept_queries(self.snapshot).items()}
        self.ask(dialog, lambda text: self.look(None, **kept.get(fold(text), {"text": text})))

    def action_labels(self) -> None:
        text = subjects(self.snapshot.catalogue).get(self.asked.text)
        choices = TrainingChooser(self.snapshot).choices(text) if text else {}
        if not choices:
            self.tell("No column has two labels on other works. Add some in the Labels tab (2).")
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
        def chosen(axis: str) -> None:
            self.look(axis=axis, family=None if axis == AxisKind.CONTRAST else self.asked.family)

        now = self.asked.axis or (self.seen.axis if self.seen else AxisKind.CONTRAST)
        self.ask(Choose("Draw which axis?", _AXES, now), chosen)

    def action_family(self) -> None:
        dialog = features_dialog(self.snapshot, "The usual features", self.asked.family or "")
        self.ask(dialog, lambda name: self.look(family=name or None))

    def action_shared(self) -> None:
        def look(_: object = None) -> None:
            self.tell("Counting only words that every text has.")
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
