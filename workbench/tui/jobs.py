"""This module runs cancellable jobs off the UI thread, reports progress and drops stale results."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from threading import Event, Thread, local
from time import monotonic
from typing import TypeVar

from textual.message_pump import MessagePump

from workbench.errors import InputError
from workbench.progress import Cancelled, Pace, Progress

T = TypeVar("T")

_QUIET = 0.15  # seconds between progress reports, and before the first


@dataclass(eq=False)
class Job:
    """This is one piece of background work, with its stop signal and its progress so far."""

    name: str
    stop: Event = field(default_factory=Event)
    pace: Pace = field(default_factory=Pace)
    cancelled: Callable[[], object] | None = None


class Jobs:
    """These are the background jobs of the app or of one pane, at most one under each name.

    Starting a name again cancels the old job, whose result is dropped.
    """

    def __init__(
        self,
        owner: MessagePump,
        on_change: Callable[[], object],
        tell: Callable[[InputError], object],
    ) -> None:
        """Take the widget whose thread gets the results, and how to show progress and errors."""
        self._owner, self._on_change, self._tell = owner, on_change, tell
        self._threads: list[Thread] = []
        self._own = local()
        self.running: dict[str, Job] = {}
        self.stopped: set[str] = set()
        """These jobs were stopped by the user, so that what they were to show is out of date."""

    def start(
        self,
        name: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[InputError], object] | None = None,
        cancelled: Callable[[], object] | None = None,
    ) -> None:
        """Run `work` in a thread, then `done` or `failed` on the UI thread.

        `cancelled` is called if the user stops the job, and not if a newer one replaces it.
        """
        self._stop(name)
        job = self.running[name] = Job(name, cancelled=cancelled)
        began = reported = monotonic()

        def progress(step: str, count: int, total: int) -> None:
            nonlocal reported
            if job.stop.is_set():
                raise Cancelled
            if (now := monotonic()) - began <= _QUIET:
                return
            # A step of unknown size may never report again, so show its name at once.
            news = step != job.pace.step and not total
            job.pace.note(step, count, total, now)
            if news or now - reported > _QUIET:
                reported = now
                self._owner.call_later(self._on_change)

        def run() -> None:
            self._own.job = job
            outcome: Callable[[], object]
            try:
                outcome = partial(done, work(progress))
            except Cancelled:
                return
            except InputError as error:
                outcome = partial(failed or self._tell, error)
            except BaseException as error:  # noqa: BLE001 - a fault of ours, raised on the UI thread
                outcome = partial(_raise, error)
            self._owner.call_later(self._finish, job, outcome)

        thread = Thread(target=run, name=name, daemon=True)
        self._threads = [*(old for old in self._threads if old.is_alive()), thread]
        thread.start()
        self._on_change()

    def post(self, show: Callable[[], object], wait: bool = False) -> None:
        """Have the UI thread call `show` for a partial result, unless the job is stale by then.

        Call this from the job's own thread. With `wait`, the job pauses for a moment, so that the
        result is drawn sooner: the two threads share Python's global interpreter lock.
        """
        job: Job = self._own.job
        shown = Event()

        def if_current() -> None:
            if self.running.get(job.name) is job:
                show()
            shown.set()

        self._owner.call_later(if_current)
        shown.wait(_QUIET if wait else 0)

    def drop(self, name: str) -> None:
        """Stop a job whose result is no longer wanted."""
        was_shown = name in self.running or name in self.stopped
        self._stop(name)
        if was_shown:
            self._on_change()

    def _stop(self, name: str) -> None:
        self.stopped.discard(name)
        if job := self.running.pop(name, None):
            job.stop.set()

    def cancel(self) -> None:
        """Stop every job because the user asked to, and call each job's `cancelled` callback."""
        for job in list(self.running.values()):
            self._stop(job.name)
            if job.cancelled:
                self.stopped.add(job.name)
                job.cancelled()
        self._on_change()

    def close(self) -> None:
        """Stop every job, and give the threads two seconds to end."""
        for name in list(self.running):
            self._stop(name)
        deadline = monotonic() + 2  # leaving in the middle of a matrix product can crash
        for thread in self._threads:
            thread.join(max(0, deadline - monotonic()))

    def _finish(self, job: Job, outcome: Callable[[], object]) -> None:
        if self.running.get(job.name) is job:
            del self.running[job.name]
            outcome()
            self._on_change()


def _raise(error: BaseException) -> None:
    raise error
