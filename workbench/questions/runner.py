"""The commands, the app, the API and the report all ask their questions through this runner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Generic

from workbench.errors import InputError, attempt
from workbench.progress import Progress, silent
from workbench.questions.question import Question, Request, Result
from workbench.study.bundled.controls import distinct_sets, lent_set
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown
from workbench.study.store.results import recall_result, store_result
from workbench.study.study import Study


@dataclass(frozen=True)
class Batch(Generic[Result]):
    """A batch holds the results of the requests that could be answered, and why the rest failed."""

    results: list[Result]
    problems: list[InputError]


class Runner:
    """A runner answers questions about one snapshot, from the cache where it can.

    It notes what its results rest on. Whoever shows them then calls `record_shown`, so that the
    journal can tell the labels that were set blind from those set after figures were seen.
    """

    def __init__(self, snapshot: Snapshot, progress: Progress = silent) -> None:
        self.snapshot, self.progress = snapshot, progress
        self._unrecorded: list[Shown] = []

    def ask(self, question: Question[Request, Result], request: Request) -> Result:
        """Return the result of one request, or raise the InputError that prevents it."""
        [outcome] = self.ask_each(question, [request])
        if isinstance(outcome, InputError):
            raise outcome
        return outcome

    def ask_many(
        self, question: Question[Request, Result], requests: Sequence[Request]
    ) -> Batch[Result]:
        """Answer the requests that can be answered. If none can, raise the first one's error."""
        outcomes = self.ask_each(question, requests)
        results = [outcome for outcome in outcomes if not isinstance(outcome, InputError)]
        problems = [outcome for outcome in outcomes if isinstance(outcome, InputError)]
        if problems and not results:
            raise problems[0]
        return Batch(results, list(dict.fromkeys(problems)))

    def ask_each(
        self, question: Question[Request, Result], requests: Sequence[Request]
    ) -> list[Result | InputError]:
        """Return for each request, in order, its result or the InputError that prevents it."""
        if not requests:
            return []
        inputs = self.snapshot.fingerprint, self._borrowed if question.borrows else None
        keys = [(question.name, inputs, request) for request in requests]
        outcomes = [recall_result(key) for key in keys]
        missing = [place for place, outcome in enumerate(outcomes) if outcome is None]
        computed = self._run(question, [requests[place] for place in missing])
        for place, outcome in zip(missing, computed, strict=True):
            outcomes[place] = outcome
            if not isinstance(outcome, InputError):
                store_result(keys[place], outcome)
        for outcome in outcomes:
            if not isinstance(outcome, InputError):
                self._unrecorded += filter(None, [question.shown(self.snapshot, outcome)])
        return outcomes

    def _run(
        self, question: Question[Request, Result], requests: Sequence[Request]
    ) -> Iterator[Result | InputError]:
        if question.run_together and len(requests) > 1:
            yield from question.run_together(self.snapshot, requests, self.progress)
            return
        for done, request in enumerate(requests):
            if len(requests) > 1:
                self.progress("Answering", done, len(requests))
            yield attempt(partial(question.run, self.snapshot, request, self.progress))

    @cached_property
    def _borrowed(self) -> list[str]:
        """These are the fingerprints of the borrowed sets, or the reasons that they cannot load."""
        names = distinct_sets(self.snapshot.manifest.controls)
        sets = (lent_set(self.snapshot, name, self.progress) for name in names)
        return [str(lent) if isinstance(lent, InputError) else lent.fingerprint for lent in sets]

    def record_shown(self, study: Study) -> Snapshot:
        """Journal that the results so far were shown, and return the snapshot with that history."""
        unrecorded, self._unrecorded = self._unrecorded, []
        notes = [shown for shown in unrecorded if shown.labelings]
        if plain := [shown for shown in unrecorded if not shown.labelings]:
            notes.append(Shown.of(text for shown in plain for text in shown.texts))
        snapshot = self.snapshot
        for shown in notes:
            snapshot = study.record_shown(snapshot, shown)
        return snapshot
