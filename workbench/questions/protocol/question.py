"""This module defines the protocol's question, whose result is the control `Series`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from workbench.analysis.protocol.plan import Rules
from workbench.analysis.protocol.series import Series, run_series
from workbench.progress import Progress, silent
from workbench.questions.protocol.borrowed_plans import borrowed_plans
from workbench.questions.protocol.plans import EDITING_PERMUTATIONS, plan_runs
from workbench.questions.question import Question
from workbench.study.labels.sheets import ANALYST, Columns
from workbench.study.references.own import works_by_author
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown


@dataclass(frozen=True)
class SeriesRequest:
    """This asks for every run of a study, with so many shuffles of the labels for each test."""

    permutations: int = EDITING_PERMUTATIONS


def can_be_asked(snapshot: Snapshot, series: Series) -> bool:
    """Return whether a study's labels allow the question of whether style follows them.

    They do if its target was tested, or if it has works by two authors or more.
    """
    return bool(series.target and series.target.contest) or len(works_by_author(snapshot)) > 1


def control_series(
    snapshot: Snapshot,
    permutations: int = EDITING_PERMUTATIONS,
    full: bool = True,
    progress: Progress = silent,
) -> Series:
    """Run a study's controls on known authors and its own tests, and give the verdict.

    `permutations` is the number of shuffles of the labels in each test. `full` adds the comparisons
    and reruns that the verdict does not rest on.
    """
    plans = [*borrowed_plans(snapshot, permutations, progress), *plan_runs(snapshot, permutations)]
    rules, labels = Rules(**snapshot.manifest.thresholds.model_dump()), snapshot.labels
    broken = [name for name, reader in labels.readers.items() if reader.state == "broken"]
    return run_series(plans, labels.blind_readers(), rules, full, progress, broken)


def _run(snapshot: Snapshot, request: SeriesRequest, progress: Progress) -> Series:
    return control_series(snapshot, request.permutations, progress=progress)


def _stages(snapshot: Snapshot, request: SeriesRequest, progress: Progress) -> Iterator[Series]:
    """Yield ever fuller results, so that the app can show the most important ones early.

    The study's main test comes first, with no verdict. Then comes all that the verdict rests on,
    and last the same with the further checks.
    """
    if plans := [p for p in plan_runs(snapshot, request.permutations) if p.role == "target"]:
        rules = Rules(**snapshot.manifest.thresholds.model_dump())
        yield replace(run_series(plans[:1], {}, rules, False, progress), verdict=None)
    yield control_series(snapshot, request.permutations, False, progress)
    yield _run(snapshot, request, progress)


def series_shown(snapshot: Snapshot, series: Series) -> Shown | None:
    """Return the journal entry that says which texts and whose labels a series has tested.

    Return None if no run could be measured.
    """
    own = [run for run in series.runs if not run.plan.borrowed]
    runs = [(ANALYST, run.plan) for run in own if not run.problem]
    tested: dict[str, Columns] = {}
    for reader, plan in (*runs, *((control.reader, control.run.plan) for control in series.blind)):
        for name in (plan.names, *plan.rivals) if reader == ANALYST else plan.by_analyst:
            tested.setdefault(reader, {})[name] = dict(plan.sheet.get(name, {}))
    texts = (text for run in own for text in (*run.plan.texts, *run.plan.held_out))
    return Shown.of(texts, tested) if series.measured else None


SERIES = Question("series", _run, series_shown, run_in_stages=_stages)
