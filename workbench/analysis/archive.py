"""Where results outlive a command. The study supplies the place; here they are only named."""

from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Archive(Protocol):
    def __call__(self, key: object, compute: Callable[[], T]) -> T:
        """The result that was kept under this key, or else a new one, which is kept.

        Both are made of numbers, words, arrays, containers and this package's dataclasses.
        """


def forgetful(key: object, compute: Callable[[], T]) -> T:
    return compute()
