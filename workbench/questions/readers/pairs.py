"""This module compares readers' labels and places texts by style, beyond what the series tests."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from workbench.analysis.explore.axis import find_axes
from workbench.analysis.protocol.agreement import Agreement, agree
from workbench.analysis.protocol.alignment import Alignment, align
from workbench.analysis.protocol.plan import Plan
from workbench.analysis.protocol.projection import Projection, project
from workbench.analysis.protocol.runs import Run
from workbench.analysis.protocol.separation import Separation, separate
from workbench.analysis.protocol.series import Series
from workbench.errors import InputError, attempt, suggest
from workbench.progress import Progress, silent
from workbench.questions.protocol.plans import EDITING_PERMUTATIONS, plan_run
from workbench.study.labels.sheets import ANALYST, Columns, tidy
from workbench.study.selection import known
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown


@dataclass(frozen=True, eq=False)
class Tested:
    """This holds one reader's labels, and the tests of those labels on the target's texts."""

    reader: str
    labels: dict[str, str]
    separation: Separation | InputError
    alignment: Alignment | InputError


@dataclass(frozen=True, eq=False)
class ReaderPair:
    """This holds two readers' agreement on one partition, and the tests of each one's labels."""

    partition: str
    readers: tuple[str, str]
    agreement: Agreement
    tested: tuple[Tested, ...]  # This is empty if the study has no target.
    texts: tuple[str, ...]  # These are the texts that were measured.


def finished_sheets(snapshot: Snapshot) -> dict[str, Columns]:
    """Return the analyst's and other readers' labels, except unfinished readings and copies."""
    readers = snapshot.labels.readers.items()
    return {ANALYST: snapshot.labels.analyst} | {
        n: r.labels for n, r in readers if r.state not in ("reading", "copy")
    }


def agreement_of(snapshot: Snapshot, partition: str, first: str, second: str) -> Agreement:
    """Measure two readers' agreement on a partition, over the texts that control 5 covers.

    Those are the first target's texts, or all the texts if there is no usable target.
    """
    sheets = finished_sheets(snapshot)
    ours, theirs = (sheets[reader].get(partition, {}) for reader in (first, second))
    # Two second readers may differ in case on a label that the analyst never uses.
    spelling = {label.casefold(): label for label in ours.values()}
    theirs = {text: spelling.get(label.casefold(), label) for text, label in theirs.items()}
    plan = _target(snapshot)
    texts = (*plan.texts, *plan.held_out) if plan else snapshot.catalogue.ids
    return agree(*({t: column[t] for t in texts if t in column} for column in (ours, theirs)))


def _target(snapshot: Snapshot) -> Plan | None:
    if not snapshot.targets:
        return None
    plan = plan_run(snapshot, snapshot.targets[0], "", EDITING_PERMUTATIONS)
    return None if plan.problem else plan


def compare_readers(
    snapshot: Snapshot,
    first: str,
    second: str,
    partition: str | None = None,
    progress: Progress = silent,
) -> list[ReaderPair]:
    """Compare two readers on one partition, or on every partition that both have labelled."""
    sheets, plan = finished_sheets(snapshot), _target(snapshot)
    pair = tidy(first).lower(), tidy(second).lower()
    for reader in pair:
        if reader not in sheets:
            cause = (
                "it is unfinished, or a copy"
                if reader in snapshot.labels.readers
                else "there is none"
            )
            raise InputError(f'Reader "{reader}"', cause, suggest(reader, sheets))
    ours, theirs = (sheets[reader] for reader in pair)
    plan = plan.countable() if plan else None
    shared = [name for name, column in ours.items() if column and theirs.get(name)]
    return [
        ReaderPair(
            name,
            pair,
            agreement_of(snapshot, name, *pair),
            tuple(_test(plan, r, name, sheets[r], progress) for r in pair) if plan else (),
            (*plan.texts, *plan.held_out) if plan else (),
        )
        for name in ([known(partition, ours | theirs)] if partition else shared)
    ]


def _test(plan: Plan, reader: str, name: str, sheet: Columns, progress: Progress) -> Tested:
    prepared, column = plan.prepared, sheet.get(name, {})
    plan = replace(plan, sheet={**plan.sheet, name: column})
    setting = plan.setting_for(name)

    def aligned() -> Alignment:
        axes = find_axes(prepared, plan.texts, plan.setting, plan.held_out, plan.anchor, progress)
        return align(prepared, axes, name, column, setting)

    def separated() -> Separation:
        return separate(prepared, name, plan.labels(name), setting, progress)

    return Tested(reader, column, attempt(separated), attempt(aligned))


def pairs_shown(pairs: list[ReaderPair]) -> Shown:
    """Return the event that records which texts and labels these comparisons showed results for."""
    tested: dict[str, Columns] = {}
    for pair in pairs:
        for test in pair.tested:
            tested.setdefault(test.reader, {})[pair.partition] = test.labels
    return Shown.of((text for pair in pairs for text in pair.texts), tested)


def every_pair(snapshot: Snapshot, progress: Progress = silent) -> list[ReaderPair]:
    """Compare every pair of readers on every partition that both have labelled."""
    readers = combinations(finished_sheets(snapshot), 2)
    return [pair for two in readers for pair in compare_readers(snapshot, *two, progress=progress)]


class Placement(NamedTuple):
    """This holds the label that most of a text's blocks got, their share, and all the classes."""

    label: str
    share: float
    classes: tuple[str, ...]


def placements(
    series: Series, partition: str, progress: Progress = silent
) -> Mapping[str, Placement]:
    """Return where the instrument puts each text, with its own work held out.

    A text in several runs is placed by the target. A text that was left open is projected.
    """
    placed: dict[str, Placement] = {}
    order = {"target": 0, "bounded": 2}
    for run in sorted(series.runs, key=lambda run: order.get(run.plan.role, 1)):
        if not run.plan.borrowed:
            placed = _placed_by(run, partition, progress) | placed
    return placed


def _placed_by(run: Run, partition: str, progress: Progress) -> dict[str, Placement]:
    plan, placed = run.plan, {}
    scored: Projection | InputError | None
    outcomes: dict[str, Separation | InputError | None] = {plan.names: run.separation}
    if run.contest:
        outcomes |= {rival.partition: rival.free for rival in run.contest.rivals}
    if isinstance(result := outcomes.get(partition), Separation):
        placed = {text: Placement(*result.placed(text), result.classes) for text in result.labels}
        rest = [text for text in (*plan.texts, *plan.held_out) if text not in placed]
        known = plan.undisputed(result.labels)
        scored = attempt(lambda: project(plan.prepared, known, rest, {}, result.setting, progress))
    else:
        scored = run.projection if partition == plan.names else None
    if isinstance(scored, Projection):
        placed |= {text: Placement(*scored.placed(text), scored.classes) for text in scored.texts}
    return placed
