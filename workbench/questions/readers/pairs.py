"""This question asks how well two readers agree, and whose labels fit the style."""

from dataclasses import dataclass, replace
from itertools import combinations

from workbench.analysis.explore.axis import find_axes
from workbench.analysis.protocol.agreement import Agreement, agree
from workbench.analysis.protocol.alignment import Alignment, align
from workbench.analysis.protocol.plan import Plan
from workbench.analysis.protocol.separation import Separation, separate
from workbench.errors import InputError, attempt, suggest
from workbench.progress import Progress, silent
from workbench.questions.protocol.plans import EDITING_PERMUTATIONS, plan_run
from workbench.questions.question import Question
from workbench.study.labels.sheets import ANALYST, Columns, tidy
from workbench.study.selection import known
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown


@dataclass(frozen=True, eq=False)
class Tested:
    """This holds one reader's labels, with two tests of them on the texts of the main run.

    `separation` says how well a classifier recovers them, and `alignment` how well they match the
    first principal component and two clusters.
    """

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


@dataclass(frozen=True)
class ReadersRequest:
    """This asks how well two readers agree on one column of labels.

    If `readers` is None every pair is compared, and if `partition` is None every column that both
    have labelled.
    """

    readers: tuple[str, str] | None = None
    partition: str | None = None


def finished_sheets(snapshot: Snapshot) -> dict[str, Columns]:
    """Return the analyst's and other readers' labels, except unfinished readings and copies."""
    readers = snapshot.labels.readers.items()
    return {ANALYST: snapshot.labels.analyst} | {
        n: r.labels for n, r in readers if r.state not in ("reading", "copy")
    }


def agreement_of(snapshot: Snapshot, partition: str, first: str, second: str) -> Agreement:
    """Measure how far the readers `first` and `second` agree on one column of labels.

    The texts compared are those of the study's first target run, which asks its own question, or
    all the texts if there is no usable target.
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


def _shown(snapshot: Snapshot, pairs: list[ReaderPair]) -> Shown:
    """Return the event that records which texts and labels these comparisons showed results for."""
    tested: dict[str, Columns] = {}
    for pair in pairs:
        for test in pair.tested:
            tested.setdefault(test.reader, {})[pair.partition] = test.labels
    return Shown.of((text for pair in pairs for text in pair.texts), tested)


def _run(snapshot: Snapshot, request: ReadersRequest, progress: Progress) -> list[ReaderPair]:
    readers = [request.readers] if request.readers else combinations(finished_sheets(snapshot), 2)
    compared = (compare_readers(snapshot, *two, request.partition, progress) for two in readers)
    return [pair for pairs in compared for pair in pairs]


READERS = Question("readers", _run, _shown, borrows=lambda result: False)
