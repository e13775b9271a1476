"""This module defines `InputError`, the one error that users are meant to see, and its helpers."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import TypeVar

T = TypeVar("T")


class InputError(ValueError):
    """This is an error that the user can put right. It has a subject, a cause and a remedy."""

    def __init__(self, subject: str, cause: str, remedy: str) -> None:
        super().__init__(subject, cause, remedy)
        self.subject = subject
        self.cause = cause
        self.remedy = remedy

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InputError) and self.args == other.args

    def __hash__(self) -> int:
        return hash(self.args)

    def __str__(self) -> str:
        return f"{self.subject}: {self.cause.rstrip('.')}. {self.remedy}"


def listing(names: Iterable[str], most: int = 8) -> str:
    """Join names with commas for a sentence, giving the first `most` and a count of the rest."""
    names = list(names)
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def grouped(errors: Iterable[InputError]) -> list[InputError]:
    """Merge errors with the same cause and remedy, so that a missing source is reported once."""
    subjects: dict[tuple[str, str], list[str]] = {}
    for error in errors:
        subjects.setdefault((error.cause, error.remedy), []).append(error.subject)
    return [InputError(listing(names, 3), *alike) for alike, names in subjects.items()]


def suggest(word: str, known: Iterable[str], first: str = "Add one, or take this out.") -> str:
    """Return a remedy for an unknown word: the nearest known word, or else a list of the choices.

    If no word is known, the remedy says so and gives the advice in `first`.
    """
    folded = {name.casefold(): name for name in known}
    if nearest := get_close_matches(word.casefold(), folded, n=1):
        return f'Did you mean "{folded[nearest[0]]}"?'
    return (
        f"Choose from: {listing(folded.values(), 16)}."
        if folded
        else f"There are none so far. {first}"
    )


def attempt(work: Callable[[], T]) -> T | InputError:
    """Call `work` and return its result, or the `InputError` that it raises.

    In this way one impossible measurement does not stop the others.
    """
    try:
        return work()
    except InputError as error:
        return error
