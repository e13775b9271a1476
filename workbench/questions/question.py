"""A question turns a snapshot of a study and a request into a result."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from workbench.errors import InputError
from workbench.progress import Progress
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown

Request = TypeVar("Request")
Result = TypeVar("Result")


def every_text(snapshot: Snapshot, result: object) -> Shown:
    """Return the journal entry that says the user has seen results for all the usable texts."""
    return Shown.of(snapshot.corpus.tokens)


@dataclass(frozen=True)
class Question(Generic[Request, Result]):
    """A question is asked through a `Runner`, which caches its results.

    The request and the result are frozen dataclasses. Their fields hold numbers, strings, enums,
    arrays, input errors, tuples, lists, dicts and further such dataclasses. They never hold a
    corpus or a snapshot, since they must be stored.
    """

    name: str
    """This names the question in the cache, and must differ from that of every other."""
    run: Callable[[Snapshot, Request, Progress], Result]
    """This computes the result, or raises InputError. The same inputs must give the same result."""
    shown: Callable[[Snapshot, Result], Shown | None] = every_text
    """This says which texts and labels a user has seen figures for, once the result is shown."""
    borrows: Callable[[Result], bool] = lambda result: True
    """This says whether a result may rest on a borrowed set. If not, recalling it loads no set."""
    run_together: (
        Callable[[Snapshot, Sequence[Request], Progress], Iterable[tuple[int, Result | InputError]]]
        | None
    ) = None
    """This optional shortcut shares work among requests.

    It yields each request's index with what `run` would give for it, in any order.
    """
    run_in_stages: Callable[[Snapshot, Request, Progress], Iterable[Result]] | None = None
    """This optionally yields drafts for the app to show meanwhile, and last what `run` gives."""


def last_stage(
    stages: Callable[[Snapshot, Request, Progress], Iterable[Result]],
) -> Callable[[Snapshot, Request, Progress], Result]:
    """Return the `run` function that goes through all of a question's stages and keeps the last."""
    return lambda snapshot, request, progress: deque(stages(snapshot, request, progress), 1)[0]
