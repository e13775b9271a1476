"""The commands, the app, the API and the report all ask their questions through this runner."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Generic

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
        self._unrecorded: deque[Shown] = deque()  # the app empties it from another thread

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
        self,
        question: Question[Request, Result],
        requests: Sequence[Request],
        on_result: Callable[[Result], object] = lambda _: None,
    ) -> list[Result | InputError]:
        """Return for each request, in order, its result or the InputError that prevents it.

        `on_result` is called with each newly computed result as soon as it is ready.
        """
        outcomes: list[Any] = self.cached(question, requests)
        missing = [place for place, outcome in enumerate(outcomes) if outcome is None]
        for index, outcome in self._run(question, [requests[place] for place in missing]):
            outcomes[missing[index]] = outcome
            if not isinstance(outcome, InputError):
                self._note(question, outcome)
                on_result(outcome)
                self._store(question, requests[missing[index]], outcome)
        return outcomes

    def ask_in_stages(
        self,
        question: Question[Request, Result],
        request: Request,
        on_stage: Callable[[Result], object],
    ) -> Result:
        """Return what `ask` returns, having passed each draft and then the result to `on_stage`."""
        [result] = self.cached(question, [request])
        if result is not None or question.run_in_stages is None:
            on_stage(result := self.ask(question, request) if result is None else result)
            return result
        for stage in question.run_in_stages(self.snapshot, request, self.progress):
            self._note(question, stage)
            on_stage(stage)
        self._store(question, request, stage)
        return stage

    def cached(
        self, question: Question[Request, Result], requests: Sequence[Request]
    ) -> list[Result | None]:
        """Return each request's cached result, or None where it has none. Nothing is computed."""
        results = [self._recall(question, request) for request in requests]
        for result in results:
            if result is not None:
                self._note(question, result)
        return results

    def _store(self, question: Question[Request, Result], request: Request, result: Result) -> None:
        borrowed = self._borrowed if question.borrows(result) else None
        store_result((question.name, self.snapshot.fingerprint, request), [borrowed, result])

    def _recall(self, question: Question[Request, Result], request: Request) -> Result | None:
        stored = recall_result((question.name, self.snapshot.fingerprint, request))
        if stored is None or not (stored[0] is None or stored[0] == self._borrowed):
            return None
        result: Result = stored[1]
        return result

    def _note(self, question: Question[Request, Result], result: Result) -> None:
        if shown := question.shown(self.snapshot, result):
            self._unrecorded.append(shown)

    def _run(
        self, question: Question[Request, Result], requests: Sequence[Request]
    ) -> Iterator[tuple[int, Result | InputError]]:
        if question.run_together and len(requests) > 1:
            yield from question.run_together(self.snapshot, requests, self.progress)
            return
        for done, request in enumerate(requests):
            if len(requests) > 1:
                self.progress("Answering", done, len(requests))
            yield done, attempt(partial(question.run, self.snapshot, request, self.progress))

    @cached_property
    def _borrowed(self) -> list[str]:
        """These are the hashes of the corpora that the study borrows, or why they cannot load."""
        names = distinct_sets(self.snapshot.manifest.controls)
        sets = (lent_set(self.snapshot, name, self.progress) for name in names)
        return [str(lent) if isinstance(lent, InputError) else lent.fingerprint for lent in sets]

    @property
    def has_unrecorded(self) -> bool:
        """This is true if the runner has given results since the last `record_shown`."""
        return bool(self._unrecorded)

    def record_shown(self, study: Study) -> Snapshot:
        """Journal that the results so far were shown, and return the snapshot with that history."""
        unrecorded = [self._unrecorded.popleft() for _ in range(len(self._unrecorded))]
        notes = [shown for shown in unrecorded if shown.labelings]
        if plain := [shown for shown in unrecorded if not shown.labelings]:
            notes.append(Shown.of(text for shown in plain for text in shown.texts))
        for shown in notes:
            self.snapshot = study.record_shown(self.snapshot, shown)
        return self.snapshot
