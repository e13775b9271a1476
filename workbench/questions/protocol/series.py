"""A study's control series, and the journal's account of having shown it."""

from dataclasses import replace

from workbench.analysis.protocol.plan import Rules
from workbench.analysis.protocol.series import Series, run_series
from workbench.progress import Progress, silent
from workbench.questions.protocol.borrowed_plans import borrowed_plans
from workbench.questions.protocol.plans import EDITING_PERMUTATIONS, plan_runs
from workbench.study.labels.sheets import ANALYST, Columns
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown


def control_series(
    snapshot: Snapshot,
    permutations: int = EDITING_PERMUTATIONS,
    full: bool = True,
    progress: Progress = silent,
) -> Series:
    """With the verdict. Without `full`, only what the verdict rests on."""
    plans = [*borrowed_plans(snapshot, permutations, progress), *plan_runs(snapshot, permutations)]
    rules, labels = Rules(**snapshot.manifest.thresholds.model_dump()), snapshot.labels
    broken = [name for name, reader in labels.readers.items() if reader.state == "broken"]
    return run_series(plans, labels.blind_readers(), rules, full, progress, broken)


def question_first(snapshot: Snapshot, progress: Progress = silent) -> Series:
    """The study's own question, to show while the controls are measured. It has no verdict."""
    plans = [plan for plan in plan_runs(snapshot, EDITING_PERMUTATIONS) if plan.role == "target"]
    rules = Rules(**snapshot.manifest.thresholds.model_dump())
    return replace(run_series(plans[:1], {}, rules, False, progress), verdict=None)


def series_shown(series: Series) -> Shown | None:
    own = [run for run in series.runs if not run.plan.borrowed]
    runs = [(ANALYST, run.plan) for run in own if not run.problem]
    tested: dict[str, Columns] = {}
    for reader, plan in (*runs, *((each.reader, each.run.plan) for each in series.blind)):
        for name in (plan.names, *plan.rivals) if reader == ANALYST else plan.by_analyst:
            tested.setdefault(reader, {})[name] = dict(plan.sheet.get(name, {}))
    texts = (text for run in own for text in (*run.plan.texts, *run.plan.held_out))
    return Shown.of(texts, tested) if series.measured else None
