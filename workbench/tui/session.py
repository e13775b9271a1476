"""This module holds the open study: the snapshot on screen, its figures and its pending edits."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from workbench.analysis.protocol.series import Series
from workbench.errors import InputError
from workbench.progress import Progress
from workbench.questions.protocol.presentation.summary import series_warnings
from workbench.questions.protocol.series import control_series, question_first, series_shown
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown
from workbench.study.study import Study
from workbench.tui.base_app import BaseApp
from workbench.tui.jobs import Jobs

T = TypeVar("T")
_FILES_A_POLL = 100  # with this many texts or more, files are checked less often to spare the CPU


class StudyApp(BaseApp[None]):
    """This is the part of the app that a pane can call on.

    A subclass does the drawing, in the three `show_` methods.
    """

    def __init__(self, study: Study) -> None:
        super().__init__()
        self.study, self.snapshot = study, study.snapshot
        self.runner = Jobs(self, self.show_status)
        self.series: Series | None = None
        self.loaded = self.current = False  # `series` fits the snapshot only if `current`
        self.warnings: list[str] = []
        self._of_texts: list[str] = []  # the warnings about the texts, which need no figures
        self.answers: dict[str, str] = {}  # by question: what its tab last said of this snapshot
        self.error: InputError | None = None  # why the study as it stands cannot be run
        self.afterwards: Callable[[], object] | None = None  # to run once the app has closed
        self.saved_as: Path | None = None  # the study that a lone file became, to open next
        self.also_read: list[Path] = []  # files from outside the study, which no export replaces
        self._afresh, self._polls = False, 0

    def show_status(self) -> None:
        """Redraw the status after a job has begun, made progress or ended."""

    def show_snapshot(self) -> None:
        """Redraw the screen for a new snapshot, or for an error in place of one."""

    def show_figures(self) -> None:
        """Redraw the figures after `series`, `current` or the journal has changed."""

    def on_unmount(self) -> None:
        self.runner.close()

    def write(self, work: Callable[[], T], then: Callable[[T], object] | None = None) -> None:
        """Run `work`, which writes to the study, off the UI thread, and pass its result to `then`.

        An InputError is shown to the user instead. If the study has changed, the figures are
        computed again.
        """

        def done(result: T | InputError) -> None:
            if isinstance(result, InputError):
                self.tell(result)
            elif then:
                then(result)
            if "study" in self.runner.jobs:
                return
            if self.study.manifest_changed() or not self.study.snapshot.agrees_with(self.snapshot):
                self.changed()
            elif self.study.snapshot.history is not self.snapshot.history:
                self.snapshot = self.study.snapshot
                self.show_figures()

        self.runner.write(work, done)

    def record_shown(self, snapshot: Snapshot, shown: Shown | None) -> None:
        """Record in the study's journal that these results, if any, were shown to the user."""
        if shown:
            self.write(partial(self.study.record_shown, snapshot, shown))

    def changed(self, afresh: bool = False) -> None:
        """Mark all figures as out of date after a change to the study, and compute them again.

        The study is first reloaded if need be, and always with `afresh`. A report in progress is
        abandoned.
        """
        self.current, self._afresh = False, self._afresh or afresh
        self.runner.drop("figures")
        if "report" in self.runner.jobs:
            self.runner.drop("report")
            self.tell("The study changed, so no report was written. Press R again.")
        settled = self.loaded and not (self.error or self._afresh or "study" in self.runner.jobs)
        if settled and not self.study.manifest_changed():
            self._loaded()
            return
        self.show_figures()
        stopped = InputError("Reading", "it was stopped", "Press r to start it again.")
        load, stop = partial(self.study.load, afresh=self._afresh), partial(self._failed, stopped)
        self.runner.start("study", load, lambda _: self._loaded(), self._failed, stop)

    def _loaded(self) -> None:
        self.snapshot, self.error = self.study.snapshot, None
        self.loaded, self._afresh, self.answers = True, False, {}
        work = partial(self._compute, self.snapshot)
        self.runner.start("figures", work, self._computed, self._failed)
        self.show_snapshot()

    def _compute(self, snapshot: Snapshot, progress: Progress) -> tuple[Series, list[str]]:
        if self.series is None and snapshot.targets:
            self.runner.post(partial(self._begun, question_first(snapshot, progress)))
        first = control_series(snapshot, full=False, progress=progress)
        self.runner.post(partial(self._computed, (first, self._of_texts)), wait=True)
        progress("comparing the texts", 0, 0)
        warnings = snapshot.warnings()  # in a large study, they take seconds
        self.runner.post(partial(self._warned, first, warnings))
        return control_series(snapshot, progress=progress), warnings

    def _begun(self, question: Series) -> None:
        self.series = question
        self.show_figures()
        self.record_shown(self.snapshot, series_shown(question))

    @property
    def caveat(self) -> str:
        """This says why the figures on screen are unreliable. It is empty if they are current."""
        if self.current:
            return ""
        if self.series is None:
            return "Measuring your texts…" if self.runner.jobs else "Stopped (r reruns)"
        waiting = self.series.target and not self.series.verdict
        return "The controls are still to come" if waiting else "Out of date"

    def _computed(self, result: tuple[Series, list[str]]) -> None:
        self.series, self.current = result[0], True
        self._warned(*result)
        self.show_figures()
        self.record_shown(self.snapshot, series_shown(self.series))

    def _warned(self, series: Series, of_texts: list[str]) -> None:
        self._of_texts, self.warnings = of_texts, [*series_warnings(series), *of_texts]
        self.show_status()

    def _failed(self, error: InputError) -> None:
        self.error = error
        self.tell(error) if self.loaded else self.show_snapshot()

    def poll(self) -> None:
        """Check whether the study was changed outside this app, and take in any change."""
        if "study" in self.runner.jobs or self.runner.writes:
            return
        catalogue, self._polls = self.snapshot.catalogue, self._polls + 1
        due = self._polls % (1 + len(catalogue.ids) // _FILES_A_POLL) == 0
        if self.study.manifest_changed():
            self.changed()
        elif due and not self.error and catalogue.files_changed():
            self.changed(afresh=True)
        elif self.loaded and not self.error and self.study.changed_elsewhere():
            self.write(self.study.refresh)
