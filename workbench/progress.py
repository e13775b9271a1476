"""How long work reports where it is, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called often with (step, done, total). It raises `Cancelled` to stop the work."""


class Cancelled(Exception):
    """The user no longer wants this result."""


def silent(step: str, done: int, total: int) -> None:
    """The progress of work that nobody watches."""
