"""This module plans the control runs on corpora of known authors that a study borrows."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.metre import verse_of
from workbench.analysis.features.spec import Kind
from workbench.analysis.prepared_corpus import Setting
from workbench.analysis.protocol.plan import Plan
from workbench.analysis.protocol.series import CONTROLS as ROLES
from workbench.errors import InputError, attempt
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
            lent = _lent_plans(snapshot, name, lender, setting, progress)
        plans += [replace(plan, setting=setting, borrowed=name) for plan in lent]
    return plans


def _failed(snapshot: Snapshot, name: str, role: str, problem: InputError) -> Plan:
    return Plan(f"{name}, {role}", role, (), {}, problem=problem, prepared=snapshot.prepared)


def _lent_plans(
    snapshot: Snapshot, name: str, lender: Snapshot, setting: Setting, progress: Progress
) -> list[Plan]:
    """Plan the control runs of the borrowed corpus `lender`, less any text that the study also has.

    `name` is what the study calls that corpus. A run that would lose over a quarter of its texts is
    dropped, and a kind of control that is left with no run gets one from `designed_runs`.
    """
    ours, theirs = snapshot.corpus, lender.corpus
    shared = snapshot.prepared.keep(("shared", theirs.fingerprint), lambda: ours.also_in(theirs))
    others = [text for text in theirs.tokens if text not in shared]
    unlike = _in_other_metres(snapshot, theirs, others, progress)

    def without(texts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(text for text in texts if text not in (*shared, *unlike))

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
            if shared or unlike:
                where = "in the study or not in its metre" if unlike else "in the study"
                lost = len(shared) + len(unlike)
                cause = f"{lost:,} of their texts are {where}, and too few are left"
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
    return [replace(plan, shared=shared, other_metres=unlike) for plan in plans]


def _in_other_metres(
    snapshot: Snapshot, lent: Corpus, texts: Sequence[str], progress: Progress
) -> tuple[str, ...]:
    """Return the borrowed texts that are in no metre of the target's, if the target counts metre.

    Lyric cannot be counted, and to tell an elegist from an epic poet would vouch for nothing.
    """
    corpus, unlike = snapshot.corpus, dict[str, None]()
    for layer in (f.layer for f in snapshot.target_families if f.items is Kind.METRE):
        asked = attempt(lambda: snapshot.select(snapshot.targets[0].texts))
        own = [] if isinstance(asked, InputError) else [t for t in asked if t in corpus.tokens]
        models = [verse_of(corpus, text, layer) for text in own]
        if not models or any(model.obstacle for model in models):
            continue  # the target cannot count this family either
        for done, text in enumerate(texts):
            progress(f"Scanning {text}", done, len(texts))
            if not any(map(verse_of(lent, text, layer).is_like, models)):
                unlike[text] = None
    return tuple(unlike)
