"""An archive keeps results between commands.

The study supplies the storage. The analysis only gives each result a key.
"""

from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Archive(Protocol):
    """This is a store of results that outlives a command."""

    def __call__(self, key: object, compute: Callable[[], T]) -> T:
        """Return the result that is stored under `key`, or else compute, store and return it.

        Keys and results are made of numbers, strings, arrays, containers and this package's
        dataclasses.
        """


def forgetful(key: object, compute: Callable[[], T]) -> T:
    """Compute the result afresh, as an `Archive` that stores nothing."""
    return compute()
