"""This module runs a scan in the background and shows its curve."""

from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from workbench.analysis.features.corpus import SMALLEST_BLOCK
from workbench.analysis.features.spec import WORDS
from workbench.analysis.features.windows import Windows
from workbench.errors import InputError
from workbench.questions.runner import Runner
from workbench.questions.seams.pins import pins_within
from workbench.questions.seams.presentation import words
from workbench.questions.seams.presentation.answer import division_answer, division_cautions
from workbench.questions.seams.presentation.hands import answer, cursor_sentence
from workbench.questions.seams.question import LOCALIZE
from workbench.questions.seams.request import LocalizeRequest
from workbench.questions.seams.result import Localization, LocalizeResult
from workbench.questions.seams.saved_analyses import kept_queries, with_file_read
from workbench.questions.seams.scanned import named_subject, subjects
from workbench.questions.seams.training import TrainingChooser
from workbench.questions.topics import Topic
from workbench.questions.wording import item
from workbench.render.plain import plain
from workbench.study.snapshot import Snapshot
from workbench.tui.messages import Answered
from workbench.tui.panes.base import Pane
from workbench.tui.panes.seams.curve import CurveView
from workbench.tui.widgets.answer import Answer

_WORDS_OFFERED = 20  # of the passage, for a concordance
_INSTEAD = "Press t for another text, h for other hands, or a for all that can be changed."


class ScanPane(Pane):
    """This base of the Seams tab holds the query, runs its scan and shows the result."""

    def __init__(self, place: dict[str, Any] | None = None) -> None:
        super().__init__(place)
        self.asked = LocalizeRequest("")
        self.seen: Localization | None = None  # None unless it fits `asked` and the current labels
        self.curve = CurveView()
        self.by_stretch = False  # the stretches are listed, and not the chapters
        self._answer = Answer()
        self._instead = Static(id="instead")
        self._instead.can_focus = True
        self._cursor: int | None = None  # the token to move the cursor to once the scan is done
        with suppress(ValidationError):
            kept = self.left_at.get("query"), self.left_at.get("cursor")
            self.asked, self._cursor = TypeAdapter(tuple[LocalizeRequest, int]).validate_python(
                kept
            )

    def compose(self) -> ComposeResult:
        yield from (self._answer, self._instead, self.curve)

    def update(self) -> None:
        self.jobs.drop("survey")
        known = {*self.snapshot.catalogue.texts, *subjects(self.snapshot.catalogue)}
        if self.asked.text not in known:  # as after the undoing of a split
            work = self.curve.seen.text.work if self.curve.seen else ""
            self.asked = (
                replace(self.asked, text=work, against=None)
                if work in known
                else LocalizeRequest("")
            )
            self._cursor = None
        if self.asked.family not in self.snapshot.families.by_name:
            self.asked = replace(self.asked, family=None)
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

    def subject(self) -> str:
        return self.copy_text() or ""

    def text_at_cursor(self) -> str | None:
        return self.seen.text.part_at(self.curve.cursor)[0].id if self.seen else None

    def words_shown(self) -> list[str]:
        if (seen := self.seen) is None:
            return []
        pulls = sorted(self.curve.pulls(), key=lambda pull: -abs(pull.pull))
        shown = [words.spelt(seen, pull) for pull in pulls if pull.family == WORDS]
        near = seen.text.text.words(self.curve.cursor, self.curve.cursor + _WORDS_OFFERED)
        return [*shown, *(item(word, spellings=seen.text.spellings) for word in near)]

    def go_to_token(self, text: str, token: int) -> bool:
        if not (self.seen and text in (scanned := self.seen.text).ids):
            return False
        self.curve.go(scanned.edges[scanned.ids.index(text)] + token)
        return True

    def explain(self) -> str:
        return cursor_sentence(self.seen, self.curve.cursor) if self.seen else ""

    def look(self, cursor: int | None = None, **changes: Any) -> None:
        """Apply `changes` to the query and scan again, then move to the token `cursor` if given."""
        if changes.get("text", self.asked.text) != self.asked.text:
            labels = tuple(hand for hand in self.asked.among if f"{self.asked.text}:" not in hand)
            changes = {"by": None, "against": None, "among": labels} | changes  # of the last text
        self.asked, self._cursor = replace(self.asked, **changes), cursor
        self._scan()

    def search(self, **hands: Any) -> None:
        """Scan for the hands that these query fields describe, in place of those chosen before."""
        none: dict[str, Any] = {"between": None, "among": (), "no_references": False, "hands": None}
        self.look(
            **none | ({"family": None, "axis": None} if hands.get("no_references") else {}) | hands
        )

    def show_figures(self) -> None:
        if self.seen:
            own = self.state.warnings_about(*self.seen.text.ids)
            self._answer.say(answer(self.seen), [*division_cautions(self.seen), *own])
            self.curve.colours = self.names.colours
            self.curve.remove_class("-stale")
            self.curve.show(self.seen, pins_within(self.snapshot, self.seen.text), self._cursor)
            self._cursor = None

    def _scan(self) -> None:
        self.seen = None
        self._answer.say("Searching…" + " What is below is out of date." * bool(self.curve.seen))
        self.curve.add_class("-stale")
        if self.curve.seen is None:
            self._show_instead("")
        stopped = InputError("The scan", "it was stopped", "Press r to start it again.")
        work = partial(self._work, self.asked)
        self.run_job("seams", work, self._calibrated, self._failed, partial(self._failed, stopped))

    def _work(self, query: LocalizeRequest, runner: Runner) -> Localization:
        snapshot = runner.snapshot
        request = with_file_read(snapshot, query if query.text else self._first_query(snapshot))
        text = named_subject(snapshot.catalogue, request.text)
        request = replace(request, by=None if self.by_stretch else request.by or text.usual_level)
        stages: list[Localization] = []

        def show(stage: LocalizeResult) -> None:
            stages.append(Localization(**vars(stage), text=text))
            if len(stages) == 1:
                self.show_early(runner, partial(self._scanned, stages[0]))

        runner.ask_in_stages(LOCALIZE, request, show)
        return stages[-1]

    def _first_query(self, snapshot: Snapshot) -> LocalizeRequest:
        if kept := next(iter(kept_queries(snapshot).values()), None):
            self.jobs.post(partial(setattr, self, "asked", kept))
            return kept
        if (text := TrainingChooser(snapshot).first_text()) is None:
            raise InputError("Seams", "no text can be scanned", "The Corpus tab (1) says why.")
        every = subjects(snapshot.catalogue)
        if snapshot.catalogue.texts[text].entry.by:  # the whole play, and not its longest scene
            holding = (subject for subject in every.values() if text in subject.ids)
            text = max(holding, key=lambda subject: len(subject.ids)).id
        length = every[text].edges[-1]
        query = (
            LocalizeRequest(text)
            if length >= 2 * Windows.size
            else LocalizeRequest(text, window=SMALLEST_BLOCK, step=50)
        )
        self.jobs.post(partial(setattr, self, "asked", query))
        return query

    def _scanned(self, seen: Localization) -> None:
        self.seen = seen
        self._show_instead(None)
        self.show_figures()

    def _calibrated(self, seen: Localization) -> None:
        self.seen = seen
        self.show_figures()
        self.send(Answered(Topic.PARTS, division_answer(seen), self._answer.warnings))

    def _failed(self, error: InputError) -> None:
        self.seen = None
        self._answer.say(f"No answer for {self.names.title(self.asked.text) or 'this study'}.")
        self._show_instead(f"{error}\n\n{_INSTEAD}")

    def _show_instead(self, message: str | None) -> None:
        """Show a message in place of the curve, or show the curve if `message` is None."""
        self._instead.update(Text(plain(message or "")))
        self._instead.display, self.curve.display = message is not None, message is None
        if self.display:
            self.take_focus()
