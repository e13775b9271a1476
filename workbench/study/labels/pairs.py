"""Setting a partition's labels before the instrument, beyond what the series does."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from workbench.analysis.explore.axis import find_axes
from workbench.analysis.protocol.agreement import Agreement, agree
from workbench.analysis.protocol.alignment import Alignment, align
from workbench.analysis.protocol.plan import Plan, attempt
from workbench.analysis.protocol.projection import Projection, project
from workbench.analysis.protocol.runs import Run
from workbench.analysis.protocol.separation import Separation, separate
from workbench.analysis.protocol.series import Series
from workbench.errors import InputError, suggest
from workbench.progress import Progress, silent
from workbench.study.labels.sheets import ANALYST, Columns, tidy
from workbench.study.protocol.plans import plan_run
from workbench.study.selection import known
from workbench.study.study import EDITING_PERMUTATIONS, Study


@dataclass(frozen=True, eq=False)
class Tested:
    """One reader's labels on the target's texts."""

    reader: str
    labels: dict[str, str]
    separation: Separation | InputError
    alignment: Alignment | InputError


@dataclass(frozen=True, eq=False)
class ReaderPair:
    partition: str
    readers: tuple[str, str]
    agreement: Agreement
    tested: tuple[Tested, ...]  # none without a target
    texts: tuple[str, ...]  # those measured


def finished_sheets(study: Study) -> dict[str, Columns]:
    """The analyst's and every other reader's, but for readings still under way."""
    readers = study.labels.readers.items()
    return {ANALYST: study.labels.analyst} | {
        n: r.labels for n, r in readers if r.state != "reading"
    }


def agreement_of(study: Study, partition: str, first: str, second: str) -> Agreement:
    """On the texts that control 5 covers: the first target's, or all if there is none."""
    sheets = finished_sheets(study)
    ours, theirs = (sheets[reader].get(partition, {}) for reader in (first, second))
    # Two second readers may differ in case on a label that the analyst never uses.
    spelling = {label.casefold(): label for label in ours.values()}
    theirs = {text: spelling.get(label.casefold(), label) for text, label in theirs.items()}
    plan = _target(study)
    texts = (*plan.texts, *plan.held_out) if plan else study.catalogue.ids
    return agree(*({t: each[t] for t in texts if t in each} for each in (ours, theirs)))


def _target(study: Study) -> Plan | None:
    if not study.targets:
        return None
    plan = plan_run(study, study.targets[0], "", EDITING_PERMUTATIONS)
    return None if plan.problem else plan


def compare_readers(
    study: Study, first: str, second: str, partition: str | None = None, progress: Progress = silent
) -> list[ReaderPair]:
    """Two readers on one partition, or on every one that both have labelled."""
    sheets, plan = finished_sheets(study), _target(study)
    pair = tidy(first).lower(), tidy(second).lower()
    for reader in pair:
        if reader not in sheets:
            cause = (
                "this reading is unfinished" if reader in study.labels.readers else "there is none"
            )
            raise InputError(f'Reader "{reader}"', cause, suggest(reader, sheets))
    ours, theirs = (sheets[reader] for reader in pair)
    shared = [name for name, column in ours.items() if column and theirs.get(name)]
    return [
        ReaderPair(
            name,
            pair,
            agreement_of(study, name, *pair),
            tuple(_test(plan, r, name, sheets[r], progress) for r in pair) if plan else (),
            (*plan.texts, *plan.held_out) if plan else (),
        )
        for name in ([known(partition, ours | theirs)] if partition else shared)
    ]


def _test(plan: Plan, reader: str, name: str, sheet: Columns, progress: Progress) -> Tested:
    instrument, setting, column = plan.instrument, plan.setting, sheet.get(name, {})

    def aligned() -> Alignment:
        axes = find_axes(instrument, plan.texts, setting, plan.held_out, plan.anchor, progress)
        return align(instrument, axes, name, column, setting)

    def separated() -> Separation:
        return separate(
            instrument, name, replace(plan, sheet=sheet).labels(name), setting, progress
        )

    return Tested(reader, column, attempt(separated), attempt(aligned))


def record_compared(study: Study, pairs: list[ReaderPair]) -> None:
    for pair in pairs:
        if pair.tested:
            tested = {each.reader: {pair.partition: each.labels} for each in pair.tested}
            study.labels.record_shown(texts=pair.texts, tested=tested)


def placements(
    series: Series, partition: str, progress: Progress = silent
) -> Mapping[str, tuple[str, float]]:
    """Where the instrument puts each text, with its own work held out: a label and its share.

    A text in several runs is placed by the target. One left open is projected.
    """
    found: dict[str, tuple[str, float]] = {}
    order = {"target": 0, "bounded": 2}
    for run in sorted(series.runs, key=lambda run: order.get(run.plan.role, 1)):
        if not run.plan.borrowed:
            found = _placed_by(run, partition, progress) | found
    return found


def _placed_by(run: Run, partition: str, progress: Progress) -> dict[str, tuple[str, float]]:
    plan, found = run.plan, {}
    scored: Projection | InputError | None
    outcomes: dict[str, Separation | InputError | None] = {plan.names: run.separation}
    if run.contest:
        outcomes |= {rival.partition: rival.free for rival in run.contest.rivals}
    if isinstance(result := outcomes.get(partition), Separation):
        found = {text: result.placed(text) for text in result.labels}
        rest = [text for text in (*plan.texts, *plan.held_out) if text not in found]
        scored = attempt(
            lambda: project(plan.instrument, result.labels, rest, {}, plan.setting, progress)
        )
    else:
        scored = run.projection if partition == plan.names else None
    if isinstance(scored, Projection):
        found |= {text: scored.placed(text) for text in scored.texts}
    return found
