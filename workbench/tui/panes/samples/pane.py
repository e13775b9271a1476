"""The Samples tab holds the chosen text and settings, and starts the sampling that they need."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding

from workbench.analysis.features.spec import WORDS
from workbench.analysis.methods.classifiers import METHODS
from workbench.analysis.samples.curves import Curves, Trial
from workbench.analysis.samples.draws import DRAWS
from workbench.analysis.samples.signal import read_signal
from workbench.errors import InputError
from workbench.progress import Progress
from workbench.questions.samples.presentation.curves import (
    METHOD_TITLES,
    corpus_parts,
    reading_sentence,
    size_sentence,
    text_parts,
)
from workbench.questions.samples.sampler import Sampler, sampler_for
from workbench.questions.topics import Topic
from workbench.questions.wording import family_words
from workbench.render.parts import Part
from workbench.render.terminal import render
from workbench.study.store.events import Shown
from workbench.tui.dialogs import Choose, ChooseMany, Read
from workbench.tui.panes.base import Pane
from workbench.tui.panes.samples.views import SamplesView, TextList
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
    BINDINGS = [
        Binding("S", "survey", "Survey", tooltip="Sample every text; a stopped run resumes"),
        Binding("H", "method", "Method", tooltip="Choose the classifier"),
        Binding("f", "family", "Features", tooltip="Choose the features that the curves count"),
        Binding("d", "draw", "Passages", tooltip="Switch between random words and passages"),
        Binding("enter", "read", "Details", tooltip="Read this text's figures and notes in full"),
        Binding("left", "size(-1)", "Size", key_display="←→", tooltip="Move the size cursor"),
        Binding("right", "size(1)", show=False),
        Binding("t", "text", "Text", tooltip="Find a text by name"),
        Binding("w", "word_list", "List", tooltip="Show one word list at a time, then all"),
        Binding("l", "table", "Table", tooltip="Read the corpus table with its totals"),
        Binding(
            "p", "names", "Partition", tooltip="Choose the partition that gives the candidates"
        ),
        Binding("k", "among", "Candidates", tooltip="Choose which candidates to keep"),
    ]

    def __init__(self, place: dict[str, Any] | None = None) -> None:
        super().__init__(place)
        method, draw = self.left_at.get("method"), self.left_at.get("draw")
        self.trial = Trial(
            method if method in METHODS else METHODS[0], draw if draw in tuple(DRAWS) else "words"
        )
        self.names: str | None = None
        self.among: list[str] = []
        self.sampler: Sampler | None = None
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

    def explain(self) -> str:
        curves = self.view.curves
        return size_sentence(curves, self.view.sample_size(curves)) if curves else ""

    def update(self) -> None:
        try:
            sampler = sampler_for(self.snapshot, self.names, self.among)
        except InputError as error:
            self.sampler, self._details = None, list
            for job in (_ONE, _ALL, _OPEN):
                self.app.runner.drop(job)
            self.texts.start(None)
            self.view.say("No candidates", f"{error} Tab 2 edits labels; p picks a partition.")
            return
        family = self.snapshot.families.by_name.get(self.trial.family.name, WORDS)
        if sampler is not self.sampler or family != self.trial.family:
            self.sampler, self.trial = sampler, replace(self.trial, family=family)
            self._restart()

    def _restart(self) -> None:
        """Clear the results and sample again, because the candidates or the trial have changed."""
        if (sampler := self.sampler) is None:
            return
        trial, first = self.trial, self.texts.key is None
        self.app.runner.drop(_ALL)
        self.texts.start(sampler)
        if first:
            self.texts.go_to(next(iter(sampler.unlabelled), None))
            self.texts.go_to(self.left_at.get("text"))

        def recall(progress: Progress) -> list[Curves]:
            stored = (sampler.stored(text, trial) for text in sampler.texts)
            return [curves for curves in stored if curves]

        self.app.runner.start(_OPEN, recall, self._list)
        self._go()

    def on_table_moved(self, event: Table.Moved) -> None:
        if event.table is self.texts:
            self._go()

    def on_table_opened(self) -> None:
        self.action_read()

    def _go(self) -> None:
        if (sampler := self.sampler) is None or (text := self.texts.key) is None:
            return
        self._details = list
        self.view.begin(sampler, text, self.trial)
        work = partial(self._sample, self.trial)
        self.app.runner.start(
            _ONE,
            partial(work, sampler, text),
            lambda show: show(),
            lambda error: self.view.say(text, str(error)),
            self.view.stopped,
        )

    def _sample(
        self, trial: Trial, sampler: Sampler, text: str, progress: Progress
    ) -> Callable[[], None]:
        def watch(curves: Curves) -> None:
            progress("Sampling", len(curves.sizes), 0)
            self.app.runner.post(partial(self.view.grow, curves))

        return partial(self._show_curves, sampler.curves(text, trial, watch))

    def _show_curves(self, curves: Curves) -> None:
        self._details = lambda: list(text_parts(curves))
        self.view.show_curves(curves)
        said = reading_sentence(curves, read_signal(curves))
        self.app.answers[Topic.LENGTH] = f"{self.snapshot.title_of(curves.text)}. {said}"
        self._list([curves])

    def _list(self, finished: list[Curves]) -> None:
        self.texts.add(finished)
        self._shown([curves.text for curves in finished])

    def _shown(self, texts: list[str]) -> None:
        """Record that results were shown for `texts`.

        The candidates' texts are recorded too, since a result also reveals something about them.
        """
        if texts and self.sampler:
            self.app.record_shown(self.snapshot, Shown.of([*texts, *self.sampler.labels]))

    def action_survey(self) -> None:
        if (sampler := self.sampler) is None:
            return
        trial = self.trial

        def survey(progress: Progress) -> list[InputError]:
            problems = []
            for outcome in sampler.survey(sampler.texts, [trial], progress):
                if isinstance(outcome, InputError):
                    problems.append(outcome)
                else:
                    self.app.runner.post(partial(self._list, [outcome]))
            return problems

        def done(problems: list[InputError]) -> None:
            left_out = f" Left out: {len(problems)}. {problems[0]}" if problems else ""
            self.app.tell(self.texts.summary() + left_out)

        self.app.runner.start(_ALL, survey, done)

    def action_size(self, step: int) -> None:
        self.view.step_size(step)

    def action_word_list(self) -> None:
        self.view.next_list()

    def _set_trial(self, **changes: Any) -> None:
        self.trial = replace(self.trial, **changes)
        self._restart()

    def action_draw(self) -> None:
        self._set_trial(draw="passages" if self.trial.draw == "words" else "words")

    def action_method(self) -> None:
        dialog = Choose("Classify samples by", METHOD_TITLES, self.trial.method)
        self.app.ask(dialog, lambda method: self._set_trial(method=method))

    def action_family(self) -> None:
        families = {"": WORDS, **self.snapshot.families.by_name}
        options = {name: f"{name}: {family_words(family)}" for name, family in families.items()}
        options[""] = "Eder's six lists of the commonest words"
        dialog = Choose("Count which features?", options, self.trial.family.name)
        self.app.ask(dialog, lambda name: self._set_trial(family=families[name]))

    def action_text(self) -> None:
        def go(text: str) -> None:
            self.texts.go_to(text)
            self._go()

        self.app.ask(Choose("Text", list(self.texts.keys), self.texts.key), go)

    def action_names(self) -> None:
        current = self.sampler.names if self.sampler else None
        dialog = Choose("Take the candidates from", list(self.snapshot.labels.analyst), current)
        self.app.ask(dialog, lambda names: self._set_candidates(names, []))

    def action_among(self) -> None:
        if sampler := self.sampler:
            labels = {label: label for label in sorted(set(sampler.sheet.values()))}
            dialog = ChooseMany("Keep these candidates (none ticked: all)", labels, sampler.among)
            self.app.ask(dialog, lambda among: self._set_candidates(self.names, among))

    def _set_candidates(self, names: str | None, among: list[str]) -> None:
        try:
            sampler_for(self.snapshot, names, among)
        except InputError as error:
            self.app.tell(error)
        else:
            self.names, self.among = names, among
            self.update()

    def action_read(self) -> None:
        if parts := self._details():
            self.app.push_screen(Read("Samples", render(parts)))
        elif _ONE not in self.app.runner.jobs:
            self._go()  # the user stopped the sampling, so start it again
        else:
            self.app.tell("There are no finished figures for this text yet.")

    def action_table(self) -> None:
        if sampled := self.texts.sampled():
            title = f"Shortest reliable samples: {len(sampled):,} of {len(self.texts.keys):,} texts"
            self.app.push_screen(Read(title, render(corpus_parts(sampled))))
        else:
            self.app.tell("No text is sampled yet. Press S to sample them all.")
