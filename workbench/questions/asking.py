"""This module gives a command a runner that draws a progress bar and keeps the journal."""

from collections.abc import Iterator
from contextlib import contextmanager

from workbench.console.bar import progress_line
from workbench.console.common import warn
from workbench.questions.question import Result
from workbench.questions.runner import Batch, Runner
from workbench.study.study import Study


@contextmanager
def asking(study: Study) -> Iterator[Runner]:
    """Yield a `Runner`, through which a command asks its questions, with a progress bar.

    Afterwards, record in the study's journal that the user has seen the results.
    """
    with progress_line() as progress:
        yield (runner := Runner(study.snapshot, progress))
    runner.record_shown(study)


def warned(batch: Batch[Result]) -> list[Result]:
    """Print a warning for each request of a batch that failed, and return the others' results."""
    for problem in batch.problems:
        warn(problem)
    return batch.results
