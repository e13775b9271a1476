"""This module plans the control runs on corpora of known authors that a study borrows."""

from dataclasses import replace

from workbench.analysis.prepared_corpus import Setting
from workbench.analysis.protocol.plan import Plan
from workbench.analysis.protocol.series import CONTROLS as ROLES
from workbench.errors import InputError
from workbench.progress import Progress
from workbench.questions.protocol.plans import plan_run, plan_runs
from workbench.study.bundled.controls import distinct_sets, lent_set
from workbench.study.bundled.design import designed_runs
from workbench.study.manifest.runs import RunEntry
from workbench.study.snapshot import Snapshot

_MOST_LOST = 0.25  # A run that loses a larger share of its texts is no longer the same design.


_MARK = (
    "Mark some of the study's authors as its controls instead, in the app or with "
    "`workbench fetch STUDY --controls author=NAME` for each."
)


def borrowed_plans(snapshot: Snapshot, permutations: int, progress: Progress) -> list[Plan]:
    """Return plans for the control runs on the corpora of known authors that a study borrows.

    They use the block size and feature families of the study's own question. Nothing is downloaded
    here. A corpus that cannot be loaded gives plans that carry its error.
    """
    manifest = snapshot.manifest
    runs = snapshot.targets or manifest.run
    setting = Setting(
        permutations=permutations, seed=manifest.seed, alpha=manifest.thresholds.alpha
    )
    if runs:
        setting = replace(setting, block=runs[0].block)
    setting = replace(setting, families=snapshot.target_families)
    plans = []
    for name in distinct_sets(manifest.controls):
        lender = lent_set(snapshot, name, progress)
        if isinstance(lender, InputError):
            lent = [_failed(snapshot, name, role, lender) for role in ROLES]
        else:
            lent = _lent_plans(snapshot, name, lender, setting)
        plans += [replace(plan, setting=setting, borrowed=name) for plan in lent]
    return plans


def _failed(snapshot: Snapshot, name: str, role: str, problem: InputError) -> Plan:
    return Plan(f"{name}, {role}", role, (), {}, problem=problem, prepared=snapshot.prepared)


def _lent_plans(snapshot: Snapshot, name: str, lender: Snapshot, setting: Setting) -> list[Plan]:
    """Plan the control runs of the borrowed corpus `lender`, less any text that the study also has.

    `name` is what the study calls that corpus. A run that would lose over a quarter of its texts is
    dropped, and a kind of control that is left with no run gets one from `designed_runs`.
    """
    ours, theirs = snapshot.corpus, lender.corpus
    shared = snapshot.prepared.keep(("shared", theirs.fingerprint), lambda: ours.also_in(theirs))

    def without(texts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(text for text in texts if text not in shared)

    def survives(plan: Plan) -> bool:
        by_author = tuple(t for t in plan.texts if plan.sheet[plan.names].get(t) == plan.author)
        groups = plan.texts, plan.held_out, by_author
        return all(len(without(group)) >= (1 - _MOST_LOST) * len(group) for group in groups)

    plans = [
        replace(plan, texts=without(plan.texts), held_out=without(plan.held_out))
        for plan in plan_runs(lender, setting.permutations)
        if plan.role in ROLES and survives(plan)
    ]
    if lacking := [role for role in ROLES if all(plan.role != role for plan in plans)]:
        try:
            texts = without(tuple(lender.catalogue.ids))
            runs = designed_runs(lender, texts, setting.block, f'Controls "{name}"')
        except InputError as error:
            if shared:
                cause = f"{len(shared):,} of their texts are in the study, and too few are left"
                error = InputError(error.subject, cause, _MARK)
                own = {run.role for run in snapshot.manifest.run}
                # A role that the study already runs on its own texts needs no error.
                lacking = [role for role in lacking if role not in own]
            plans += [_failed(snapshot, name, role, error) for role in lacking]
        else:
            catalogue = lender.catalogue
            unusable = tuple(id for id in catalogue.ids if id not in theirs.tokens)
            plans += [
                replace(
                    plan_run(lender, RunEntry(**run), run["name"], setting.permutations),
                    designed=True,
                    unusable=unusable,
                )
                for run in runs
                if run["role"] in lacking
            ]
    return [replace(plan, shared=shared) for plan in plans]
