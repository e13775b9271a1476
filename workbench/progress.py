"""How long work reports where it is, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called often with (step, done, total). It raises `Cancelled` to stop the work."""

_SURE = 0.5  # seconds of a step, after which its pace is trusted


class Cancelled(Exception):
    """The user no longer wants this result."""


def silent(step: str, done: int, total: int) -> None:
    """The progress of work that nobody watches."""


class Pace:
    """The step in hand, how much of it is done, and how long the rest should take."""

    def __init__(self) -> None:
        self.step = ""
        self.share: float | None = None
        self._start = self._last = 0.0, 0.0  # a time, and the share that was done by then

    def note(self, step: str, done: int, total: int, now: float) -> None:
        share = min(done / total, 1) if total else None
        same = step.split()[:1] == self.step.split()[:1]  # "Reading X" goes on as "Reading Y"
        if not same or share is None or self.share is None or share < self.share:
            self._start = now, share or 0.0
        self.step, self.share, self._last = step, share, (now, share or 0.0)

    def seconds_left(self) -> float | None:
        (began, first), (now, share) = self._start, self._last
        if now - began < _SURE or share <= first:
            return None
        return (1 - share) * (now - began) / (share - first)

    def words(self) -> str:
        """Such as "42%, 12 s left". Empty if the step's size is not known."""
        if self.share is None:
            return ""
        if (left := self.seconds_left()) is None:
            return f"{self.share:.0%}"
        time = f"{left / 60:.0f} min" if left > 100 else f"{max(left, 1):.0f} s"
        return f"{self.share:.0%}, {time} left"
