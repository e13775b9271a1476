"""This module holds the open study: the snapshot on screen, its figures and its pending edits."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from workbench.analysis.protocol.series import Series
from workbench.errors import InputError, attempt
from workbench.progress import Progress
from workbench.questions.protocol.presentation.summary import series_warnings
from workbench.questions.protocol.question import SERIES, SeriesRequest, can_be_asked
from workbench.questions.runner import Runner
from workbench.questions.topics import Topic
from workbench.study.snapshot import Snapshot
from workbench.study.study import Study
from workbench.tui import messages
from workbench.tui.base_app import BaseApp
from workbench.tui.jobs import Jobs
from workbench.tui.naming import Naming
from workbench.tui.study_state import Said, StudyState

T = TypeVar("T")
_FILES_A_POLL = 100  # with this many texts or more, files are checked less often to spare the CPU


class StudyApp(BaseApp[None]):
    """This part of the app keeps the study and its figures, and acts on the panes' messages.

    A subclass does the drawing, in the three `show_` methods.
    """

    def __init__(self, study: Study) -> None:
        super().__init__()
        self.study, self.snapshot = study, study.snapshot
        self.jobs = Jobs(self, self.show_status, self.tell)
        self.writes = 0  # the number of writes asked for and not yet reported
        self._writer = ThreadPoolExecutor(1, "writer")
        self.series: Series | None = None
        self.loaded = self.current = False  # `series` fits the snapshot only if `current`
        self.warnings: list[str] = []
        self._of_texts: list[str] = []  # the warnings about the texts, which need no figures
        self.answers: dict[Topic, Said] = {}  # what each tab last said of this snapshot
        self.error: InputError | None = None  # why the study as it stands cannot be run
        self.afterwards: Callable[[], object] | None = None  # to run once the app has closed
        self.saved_as: Path | None = None  # the study that a lone file became, to open next
        self.also_read: list[Path] = []  # files from outside the study, which no export replaces
        self._afresh, self._polls, self._names = False, 0, Naming(self.snapshot)

    def show_status(self) -> None:
        """Redraw the status after a job has begun, made progress or ended."""

    def show_snapshot(self) -> None:
        """Redraw the screen for a new snapshot, or for an error in place of one."""

    def show_figures(self) -> None:
        """Redraw the figures after the state has changed in anything but its snapshot's inputs."""

    @property
    def state(self) -> StudyState:
        """This is what the panes are told about the study."""
        figures = self.series, self.current, self.caveat
        warnings = self.warnings, self._of_texts
        return StudyState(self.snapshot, *figures, {**self.answers}, self._names, *warnings)

    @property
    def caveat(self) -> str:
        """This says why the figures on screen are unreliable. It is empty if they are current."""
        if self.current:
            return ""
        if self.series is None:
            return "Measuring your texts…" if self.jobs.running else "Stopped (r reruns)"
        waiting = self.series.target and not self.series.verdict
        return "The controls are still to come" if waiting else "Out of date"

    def on_unmount(self) -> None:
        self.jobs.close()
        self._writer.shutdown()

    def on_tell(self, message: messages.Tell) -> None:
        self.tell(message.notice)

    def on_open_screen(self, message: messages.OpenScreen) -> None:
        self.open(message.screen, message.then)

    def on_close_screens(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def on_write(self, message: messages.Write) -> None:
        self.write(partial(message.work, self.study), message.then)

    def on_reload(self, message: messages.Reload) -> None:
        self.changed(message.afresh)

    def on_results_shown(self, message: messages.ResultsShown) -> None:
        self.record_shown(message.runner)

    def on_answered(self, message: messages.Answered) -> None:
        self.answers[message.topic] = Said(message.answer, message.warnings)
        if message.topic is Topic.LIKE:  # it comes as its tab is left, when Home may be showing
            self.show_figures()

    def on_file_read(self, message: messages.FileRead) -> None:
        self.also_read.append(message.path)

    async def on_hand_over(self, message: messages.HandOver) -> None:
        self.afterwards = message.afterwards
        await self.action_quit()

    def on_jobs_changed(self) -> None:
        self.show_status()

    def write(self, work: Callable[[], T], then: Callable[[T], object] | None = None) -> None:
        """Run `work`, which writes to the study, off the UI thread, and pass its result to `then`.

        Writes run one at a time, in the order asked for, and are never dropped. An InputError is
        shown to the user. If the study has changed, the figures are computed again.
        """

        def done(future: Future[T | InputError]) -> None:
            self.writes -= 1
            if isinstance(result := future.result(), InputError):
                self.tell(result)
            elif then:
                then(result)
            self._take_in_writes()
            self.show_status()

        self.writes += 1
        self._writer.submit(attempt, work).add_done_callback(partial(self.call_later, done))

    def _take_in_writes(self) -> None:
        if "study" in self.jobs.running:
            return
        if self.study.manifest_changed() or not self.study.snapshot.agrees_with(self.snapshot):
            self.changed()
        elif self.study.snapshot.history is not self.snapshot.history:
            self.snapshot = self.study.snapshot
            self.show_figures()

    def record_shown(self, runner: Runner) -> None:
        """Record in the study's journal that a runner's results were shown to the user."""
        if runner.has_unrecorded:
            self.write(partial(runner.record_shown, self.study))

    def changed(self, afresh: bool = False) -> None:
        """Mark all figures as out of date after a change to the study, and compute them again.

        The study is first reloaded if need be, and always with `afresh`. A report in progress is
        abandoned.
        """
        self.current, self._afresh = False, self._afresh or afresh
        self.jobs.drop("figures")
        if "report" in self.jobs.running:
            self.jobs.drop("report")
            self.tell("The study changed, so no report was written. Press w again.")
        settled = self.loaded and not (self.error or self._afresh or "study" in self.jobs.running)
        if settled and not self.study.manifest_changed():
            self._loaded()
            return
        stopped = InputError("Reading", "it was stopped", "Press r to start it again.")
        load, stop = partial(self.study.load, afresh=self._afresh), partial(self._failed, stopped)
        self.jobs.start("study", load, lambda _: self._loaded(), self._failed, stop)
        self.show_figures()

    def _loaded(self) -> None:
        self.snapshot, self.error = self.study.snapshot, None
        self.loaded, self._afresh, self.answers = True, False, {}
        self._names = Naming(self.snapshot)
        work = partial(self._compute, self.snapshot)
        self.jobs.start("figures", work, self._warned, self._failed, self.show_figures)
        self.show_snapshot()

    def _compute(self, snapshot: Snapshot, progress: Progress) -> list[str]:
        """Show each stage of the control series as it comes, and return the texts' warnings."""
        runner = Runner(snapshot, progress)

        def show(series: Series) -> None:
            unfinished = series.target is not None and series.verdict is None
            self.jobs.post(partial(self._computed, runner, series, unfinished), not unfinished)

        runner.ask_in_stages(SERIES, SeriesRequest(), show)
        progress("comparing the texts", 0, 0)
        return snapshot.warnings()  # in a large study, they take seconds

    def _computed(self, runner: Runner, series: Series, unfinished: bool) -> None:
        if unfinished and self.series is not None:
            return  # figures with no verdict are better than none, but not than the last ones
        self.series, self.current = series, not unfinished
        self._warned(self._of_texts)
        self.show_figures()
        self.record_shown(runner)

    def _warned(self, of_texts: list[str]) -> None:
        series = self.series if self.current else None
        of_series = (
            series_warnings(series) if series and can_be_asked(self.snapshot, series) else ()
        )
        before, self._of_texts, self.warnings = self.warnings, of_texts, [*of_texts, *of_series]
        self.show_status() if self.warnings == before else self.show_figures()

    def _failed(self, error: InputError) -> None:
        self.error = error
        self.tell(error) if self.loaded else self.show_snapshot()

    def poll(self) -> None:
        """Check whether the study was changed outside this app, and take in any change."""
        if "study" in self.jobs.running or self.writes:
            return
        catalogue, self._polls = self.snapshot.catalogue, self._polls + 1
        due = self._polls % (1 + len(catalogue.ids) // _FILES_A_POLL) == 0
        if self.study.manifest_changed():
            self.changed()
        elif due and not self.error and catalogue.files_changed():
            self.changed(afresh=True)
        elif self.loaded and not self.error and self.study.changed_elsewhere():
            self.write(self.study.refresh)
