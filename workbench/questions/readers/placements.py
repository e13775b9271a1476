"""This module finds the label that the style gives each text, to set beside the analyst's."""

from collections.abc import Mapping
from typing import NamedTuple

from workbench.analysis.protocol.projection import Projection, project
from workbench.analysis.protocol.runs import Run
from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import Series
from workbench.errors import InputError, attempt
from workbench.progress import Progress, silent
from workbench.study.snapshot import Snapshot


class Placement(NamedTuple):
    """This holds the label that most of a text's blocks got, their share, and all the classes."""

    label: str
    share: float
    classes: tuple[str, ...]


def placements(
    snapshot: Snapshot, series: Series, partition: str, progress: Progress = silent
) -> Mapping[str, Placement]:
    """Return the label that the classifier gives each text in the column `partition`.

    A text's own work is never trained on. A text in several runs takes its answer from the study's
    own question (the target) before any control. A text that was not tested, such as an unlabelled
    one, is classified by those that were.
    """
    placed: dict[str, Placement] = {}
    order = {"target": 0, "bounded": 2}
    for run in sorted(series.runs, key=lambda run: order.get(run.plan.role, 1)):
        if not run.plan.borrowed:
            placed = _placed_by(snapshot, run, partition, progress) | placed
    return placed


def _placed_by(
    snapshot: Snapshot, run: Run, partition: str, progress: Progress
) -> dict[str, Placement]:
    plan, placed = run.plan, {}
    if partition in plan.years:  # the classes are periods, and no text has one as its label
        return {}
    scored: Projection | InputError | None
    outcomes: dict[str, Separation | InputError | None] = {plan.names: run.separation}
    if run.contest:
        outcomes |= {rival.partition: rival.free for rival in run.contest.rivals}
    if isinstance(result := outcomes.get(partition), Separation):
        placed = {text: Placement(*result.placed(text), result.classes) for text in result.labels}
        rest = [text for text in (*plan.texts, *plan.held_out) if text not in placed]
        known = plan.undisputed(result.labels)
        scored = attempt(
            lambda: project(snapshot.prepared, known, rest, {}, result.setting, progress)
        )
    else:
        scored = run.projection if partition == plan.names else None
    if isinstance(scored, Projection):
        placed |= {text: Placement(*scored.placed(text), scored.classes) for text in scored.texts}
    return placed
