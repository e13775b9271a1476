"""This module defines the sample-size question, whose result is one text's `Curves`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from workbench.analysis.parallel import in_parallel
from workbench.analysis.samples.curves import Curves, Trial, growing_curves
from workbench.errors import InputError, attempt
from workbench.progress import Progress
from workbench.questions.question import Question, last_stage
from workbench.questions.samples.candidates import candidate_set
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown


@dataclass(frozen=True)
class SampleSizeRequest:
    """This asks for one text's accuracy at each sample size, among one partition's candidates."""

    text: str
    trial: Trial = field(default_factory=Trial)
    names: str | None = None  # the partition; by default that of the study's question
    among: tuple[str, ...] = ()


def _stages(snapshot: Snapshot, request: SampleSizeRequest, progress: Progress) -> Iterator[Curves]:
    snapshot, text = snapshot.for_text(request.text)
    candidates = candidate_set(snapshot, request.names, request.among).for_text(text)
    for curves in growing_curves(candidates, text, request.trial, snapshot.manifest.seed):
        progress("Sampling", len(curves.sizes), 0)
        yield curves


_run = last_stage(_stages)


def _on_every_core(
    snapshot: Snapshot, requests: Sequence[SampleSizeRequest], progress: Progress
) -> Iterator[tuple[int, Curves | InputError]]:
    def sample(index: int, check: Callable[[], object]) -> tuple[int, Curves | InputError]:
        def stop_if_cancelled(step: str, done: int, total: int) -> None:
            check()

        return index, attempt(lambda: _run(snapshot, requests[index], stop_if_cancelled))

    return in_parallel("Sampling", sample, range(len(requests)), progress)


def _shown(snapshot: Snapshot, curves: Curves) -> Shown | None:
    """Return the journal entry that says results were seen for a text and the candidates' texts.

    Return None while the curves are unfinished.
    """
    return Shown.of([curves.text, *curves.known_texts]) if curves.finished else None


SAMPLE_SIZE = Question(
    "sample size",
    _run,
    _shown,
    borrows=lambda result: False,
    run_together=_on_every_core,
    run_in_stages=_stages,
)
