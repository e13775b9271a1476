"""The Samples tab holds the chosen text and settings, and starts the sampling that they need."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult

from workbench.analysis.features.spec import WORDS
from workbench.analysis.methods.classifiers import METHODS, Method
from workbench.analysis.samples.curves import Curves, Trial
from workbench.analysis.samples.draws import Draw
from workbench.analysis.samples.signal import read_signal
from workbench.errors import InputError
from workbench.questions.runner import Runner
from workbench.questions.samples.candidates import CandidateSet, candidate_set
from workbench.questions.samples.presentation.curves import (
    METHOD_TITLES,
    corpus_parts,
    reading_sentence,
    size_sentence,
    text_parts,
)
from workbench.questions.samples.question import SAMPLE_SIZE, SampleSizeRequest
from workbench.questions.topics import Topic
from workbench.render.parts import Part
from workbench.render.terminal import render
from workbench.tui.actions import Action, bindings
from workbench.tui.dialogs import Choose, ChooseMany
from workbench.tui.messages import Answered
from workbench.tui.panes.base import Pane
from workbench.tui.panes.samples.views import SamplesView, TextList
from workbench.tui.selecting import features_dialog
from workbench.tui.widgets.table import Table

_ONE, _ALL, _OPEN = "samples", "samples survey", "samples stored"


class SamplesPane(Pane):
    """Is this text long enough to tell whose it is?

    The text under the cursor is held out with the rest of its work, and 100 samples of each size
    are classified against the other texts. The left curve is how many went to the right author;
    the right one is Simpson's index, 1 when they all went to one author, right or wrong. Each
    line is one word list, lettered as in the table of where the samples went. ◆ marks the size
    from which most lists score 95%. A size in brackets is only steady: the text has no label, or
    its author no other work.
    """

    TERMS = ("reliable", "Simpson's index", "Delta", "work")
    ACTIONS = (
        Action("read", "Read this text's figures and notes", "enter", "details"),
        Action("text", "Choose the text to sample", "t", "text"),
        Action("size(1)", "Move to another size of sample", "right", "size"),
        Action("survey", "Survey every text; a stopped survey resumes", "s", "survey"),
        Action("table", "Read the table of all the texts sampled"),
        Action("word_list", "Show one word list at a time, and then all", "v"),
        Action("draw", "Draw passages in place of scattered words, or back"),
        Action("method", "Choose the method of attribution"),
        Action("family", "Choose the features that are counted", "f"),
        Action("names", "Choose the column of labels that gives the candidates", "l"),
        Action("among", "Limit the candidates"),
    )
    BINDINGS = bindings(ACTIONS, ("left", "size(-1)"))

    def __init__(self, place: dict[str, Any] | None = None) -> None:
        super().__init__(place)
        method, draw = self.left_at.get("method"), self.left_at.get("draw")
        self.trial = Trial(
            Method(str(method)) if method in METHODS else Method.DELTA,
            Draw.PASSAGES if draw == Draw.PASSAGES else Draw.WORDS,
        )
        self.column: str | None = None
        self.among: list[str] = []
        self.candidates: CandidateSet | None = None
        self._basis: object = None  # what the curves on screen rest on
        self.view = SamplesView()
        self._details: Callable[[], list[Part]] = list

    @property
    def texts(self) -> TextList:
        return self.view.texts

    def compose(self) -> ComposeResult:
        yield self.view

    def place(self) -> dict[str, Any]:
        trial, text = self.trial, self.texts.key or self.left_at.get("text")
        return {"text": text, "method": trial.method, "draw": trial.draw}

    def subject(self) -> str:
        return self.names.title(self.texts.key or "")

    def text_at_cursor(self) -> str | None:
        return self.texts.key

    def explain(self) -> str:
        curves = self.view.curves
        return size_sentence(curves, self.view.sample_size(curves)) if curves else ""

    def update(self) -> None:
        try:
            candidates = candidate_set(self.snapshot, self.column, self.among)
        except InputError as error:
            self.candidates, self._details = None, list
            for job in (_ONE, _ALL, _OPEN):
                self.jobs.drop(job)
            self.texts.start(None, self.names)
            self.view.say("No candidates", f"{error} Tab 2 edits the labels, and l picks a column.")
            return
        family = self.snapshot.families.by_name.get(self.trial.family.name, WORDS)
        basis = candidates, family, self.snapshot.manifest.seed
        if self.candidates is None or basis != self._basis or self.jobs.stopped:
            self.candidates, self._basis = candidates, basis
            self.trial = replace(self.trial, family=family)
            self._restart()

    def _requests(self, texts: Iterable[str]) -> list[SampleSizeRequest]:
        among = self.candidates.among if self.candidates else ()
        return [SampleSizeRequest(text, self.trial, self.column, among) for text in texts]

    def _restart(self) -> None:
        """Clear the results and sample again, because the candidates or the trial have changed."""
        if (candidates := self.candidates) is None:
            return
        first, requests = self.texts.key is None, self._requests(candidates.texts)
        self.jobs.drop(_ALL)
        self.texts.start(candidates, self.names)
        if first:
            self.texts.go_to(next(iter(candidates.unlabelled), None))
            self.texts.go_to(self.left_at.get("text"))
        self.run_job(
            _OPEN,
            lambda runner: runner.cached(SAMPLE_SIZE, requests),
            lambda cached: self.texts.add(filter(None, cached)),
        )
        self._go()

    def on_table_moved(self, event: Table.Moved) -> None:
        if event.table is self.texts:
            self._go()

    def on_table_opened(self) -> None:
        self.action_read()

    def _go(self) -> None:
        if self.candidates is None or (text := self.texts.key) is None:
            return
        self._details, [request] = list, self._requests([text])
        self.view.begin(self.candidates, text, self.subject(), self.trial)

        def sample(runner: Runner) -> Curves:
            return runner.ask_in_stages(
                SAMPLE_SIZE, request, lambda so_far: self.jobs.post(partial(self.view.grow, so_far))
            )

        def failed(error: InputError) -> None:
            self.view.say(self.names.title(text), str(error))

        self.run_job(_ONE, sample, self._show_curves, failed, self.view.stopped)

    def _show_curves(self, curves: Curves) -> None:
        self._details = lambda: list(text_parts(curves))
        self.view.show_curves(curves)
        said = reading_sentence(curves, read_signal(curves))
        said = f"{self.snapshot.title_of(curves.text)}. {said}"
        self.send(Answered(Topic.LENGTH, said, self.view.reading.warnings))
        self.texts.add([curves])

    def action_survey(self) -> None:
        if self.candidates is None:
            return
        requests = self._requests(self.candidates.texts)

        def survey(runner: Runner) -> list[Curves | InputError]:
            def show(curves: Curves) -> None:
                self.show_early(runner, partial(self.texts.add, [curves]))

            return runner.ask_each(SAMPLE_SIZE, requests, show)

        def done(outcomes: list[Curves | InputError]) -> None:
            self.texts.add(curves for curves in outcomes if isinstance(curves, Curves))
            problems = [error for error in outcomes if isinstance(error, InputError)]
            left_out = f" Left out: {len(problems)}. {problems[0]}" if problems else ""
            self.tell(self.texts.summary() + left_out)

        self.run_job(_ALL, survey, done)

    def action_size(self, step: int) -> None:
        self.view.step_size(step)

    def action_word_list(self) -> None:
        self.view.next_list()

    def _set_trial(self, **changes: Any) -> None:
        self.trial = replace(self.trial, **changes)
        self._restart()

    def action_draw(self) -> None:
        self._set_trial(draw=Draw.PASSAGES if self.trial.draw is Draw.WORDS else Draw.WORDS)

    def action_method(self) -> None:
        dialog = Choose("Classify samples by", METHOD_TITLES, self.trial.method)
        self.ask(dialog, lambda method: self._set_trial(method=Method(method)))

    def action_family(self) -> None:
        families = {"": WORDS, **self.snapshot.families.by_name}
        usual = "Eder's six lists of the commonest words"
        dialog = features_dialog(self.snapshot, usual, self.trial.family.name)
        self.ask(dialog, lambda name: self._set_trial(family=families[name]))

    def action_text(self) -> None:
        def go(text: str) -> None:
            self.texts.go_to(text)
            self._go()

        titles = {text: self.names.title(text) for text in self.texts.all_keys}
        self.ask(Choose("Sample which text?", titles, self.texts.key), go)

    def action_names(self) -> None:
        current = self.candidates.names if self.candidates else None
        dialog = Choose("Take the candidates from", list(self.snapshot.labels.analyst), current)
        self.ask(dialog, lambda names: self._set_candidates(names, []))

    def action_among(self) -> None:
        if candidates := self.candidates:
            labels = {label: label for label in sorted(set(candidates.sheet.values()))}
            dialog = ChooseMany(
                "Keep these candidates (none ticked: all)", labels, candidates.among
            )
            self.ask(dialog, lambda among: self._set_candidates(self.column, among))

    def _set_candidates(self, names: str | None, among: list[str]) -> None:
        try:
            candidate_set(self.snapshot, names, among)
        except InputError as error:
            self.tell(error)
        else:
            self.column, self.among = names, among
            self.update()

    def action_read(self) -> None:
        if parts := self._details():
            self.read("Samples", render(parts))
        elif _ONE not in self.jobs.running:
            self._go()  # the user stopped the sampling, so start it again
        else:
            self.tell("There are no finished figures for this text yet.")

    def action_table(self) -> None:
        if sampled := self.texts.sampled():
            title = (
                f"Shortest reliable samples: {len(sampled):,} of {len(self.texts.all_keys):,} texts"
            )
            self.read(title, render(corpus_parts(sampled)))
        else:
            self.tell("No text is sampled yet. Press s to sample them all.")
