"""The one error that users are meant to see."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import TypeVar

T = TypeVar("T")


class InputError(ValueError):
    """Something the user can put right: what it concerns, why, and the remedy."""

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
    """Names for a sentence, cut short when there are many."""
    names = list(names)
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def grouped(errors: Iterable[InputError]) -> list[InputError]:
    """Those with the same cause and remedy as one, so that a missing source is told once."""
    subjects: dict[tuple[str, str], list[str]] = {}
    for error in errors:
        subjects.setdefault((error.cause, error.remedy), []).append(error.subject)
    return [InputError(listing(each, 3), *alike) for alike, each in subjects.items()]


def suggest(word: str, known: Iterable[str], first: str = "Add one, or take this out.") -> str:
    """A remedy for an unknown word: the nearest known one, the choices, or what to do `first`."""
    folded = {name.casefold(): name for name in known}
    if nearest := get_close_matches(word.casefold(), folded, n=1):
        return f'Did you mean "{folded[nearest[0]]}"?'
    return (
        f"Choose from: {listing(folded.values(), 16)}."
        if folded
        else f"There are none so far. {first}"
    )


def attempt(work: Callable[[], T]) -> T | InputError:
    """A result, or why there is none: one impossible measurement does not stop the others."""
    try:
        return work()
    except InputError as error:
        return error
