"""This module lets long work report its progress, and lets the user stop that work."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Work calls this often with (step, done, total). It raises `Cancelled` to stop the work."""

_SURE = 0.5  # seconds of a step, after which its pace is trusted


class Cancelled(Exception):
    """A progress callback raises this when the user no longer wants the result."""


def silent(step: str, done: int, total: int) -> None:
    """Ignore a report of progress. This is the callback for work that nobody watches."""


class Pace:
    """A pace tracks the current step, how much of it is done, and how long the rest should take."""

    def __init__(self) -> None:
        self.step = ""
        self.share: float | None = None
        self._start = self._last = 0.0, 0.0  # a time, and the share that was done by then

    def note(self, step: str, done: int, total: int, now: float) -> None:
        """Record the progress of a step at the time `now`. A `total` of 0 means an unknown size."""
        share = min(done / total, 1) if total else None
        same = step.split()[:1] == self.step.split()[:1]  # "Reading X" goes on as "Reading Y"
        if not same or share is None or self.share is None or share < self.share:
            self._start = now, share or 0.0
        self.step, self.share, self._last = step, share, (now, share or 0.0)

    def seconds_left(self) -> float | None:
        """Estimate the seconds left in this step. Return None if it is too early to say."""
        (began, first), (now, share) = self._start, self._last
        if now - began < _SURE or share <= first:
            return None
        return (1 - share) * (now - began) / (share - first)

    def words(self) -> str:
        """Return the progress as in "42%, 12 s left", or "" if the step's size is not known."""
        if self.share is None:
            return ""
        if (left := self.seconds_left()) is None:
            return f"{self.share:.0%}"
        time = f"{left / 60:.0f} min" if left > 100 else f"{max(left, 1):.0f} s"
        return f"{self.share:.0%}, {time} left"
