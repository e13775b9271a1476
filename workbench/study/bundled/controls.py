"""This module lets a study borrow texts for controls 1 to 3 and for strangers.

A borrowed set is either ready-made or a folder of the user's. It is loaded as an ordinary snapshot,
called the lender, and is measured with the borrowing study's settings.
"""

import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from workbench.analysis.instrument import Setting
from workbench.analysis.protocol.plan import Plan
from workbench.analysis.protocol.series import CONTROLS as ROLES
from workbench.errors import InputError, attempt, listing, suggest
from workbench.progress import Progress, silent
from workbench.study.bundled.demo import create_demo
from workbench.study.bundled.design import designed_runs
from workbench.study.bundled.folders import as_study, state_of
from workbench.study.bundled.sets import CONTROLS, FROM_DEMO
from workbench.study.bundled.studies import corpora_folder, study_files
from workbench.study.manifest.file import MANIFEST, load_manifest
from workbench.study.manifest.patches import Draft
from workbench.study.manifest.runs import RunEntry
from workbench.study.protocol.plans import plan_run, plan_runs
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot
from workbench.study.store.cache import cache_folder, digest_of_files, keep, recall
from workbench.study.store.disk import locked, relative_path, saving, stamp, typed_path
from workbench.study.store.events import Accepted, Change
from workbench.study.store.journal import Journal
from workbench.study.texts.catalogue import Catalogue
from workbench.study.texts.edits import accept
from workbench.study.texts.fetching import fetch, remote_files

_MOST_LOST = 0.25  # A run that loses a larger share of its texts is no longer the same design.
_MARK = (
    "Mark some of the study's authors as its controls instead: o on the Controls tab, or "
    "`workbench fetch STUDY --controls author=NAME` for each."
)


def set_name(typed: str, study: Path) -> str:
    """Convert a typed name of a set to the form that study.toml stores.

    That form is a ready-made set's name, or a folder's path relative to the study's folder.
    """
    if fold(typed) in CONTROLS:
        return fold(typed)
    if not typed.strip() or not (folder := typed_path(typed)).is_dir():
        raise _unknown(typed)
    if (path := relative_path(folder, study)) == ".":
        remedy = "Name another folder, or mark some of its texts, as in author=Cicero."
        raise InputError(f'Controls "{typed}"', "that is the study itself", remedy)
    return path if "/" in path else f"./{path}"


def borrow(snapshot: Snapshot, names: Iterable[str]) -> Change | None:
    """Return the edit that makes these sets the study's `controls`, or None if they already are.

    With no names, the study stops borrowing.
    """
    chosen, draft = _distinct(names), Draft(snapshot.folder)
    for name in set(chosen) - set(_distinct(draft.manifest.controls)) - CONTROLS.keys():
        _own_folder(name, snapshot.folder)
    if chosen == _distinct(draft.manifest.controls):
        return None
    draft["controls"] = chosen[0] if len(chosen) == 1 else chosen or None
    what = f"the borrowed controls became {listing(chosen) or 'none'}"
    return Change.edit(what, settings=draft.patches(), summary=f"{what.capitalize()}.")


def fetch_controls(names: Iterable[str], progress: Progress = silent, study: Path = Path()) -> None:
    """Download the missing files of the named sets. Folder names are relative to `study`."""
    folders = [_set_folder(n) if n in CONTROLS else _own_folder(n, study) for n in _distinct(names)]
    for folder in (folder for folder in folders if (folder / MANIFEST).is_file()):
        fetch(folder, load_manifest(folder), progress)


def unfetched(names: Iterable[str]) -> list[str]:
    """Return the ready-made sets among `names` that still have files to download."""
    folders = {n: _set_folder(n) for n in _distinct(names) if n in CONTROLS and n != FROM_DEMO}
    return [
        name
        for name, folder in folders.items()
        if not all(file.path.exists() for file in remote_files(folder, load_manifest(folder)))
    ]


def fetch_study(folder: Path, progress: Progress = silent) -> None:
    """Fetch whatever is missing of a study's own sources and of the sets it borrows."""
    sources = attempt(lambda: fetch(folder, load_manifest(folder), progress))
    borrowed = attempt(lambda: fetch_controls(load_manifest(folder).controls, progress, folder))
    if failure := sources or borrowed:
        raise failure


def control_studies(snapshot: Snapshot, progress: Progress = silent) -> dict[str, Snapshot]:
    """Return the borrowed sets that are at hand, for listing. Analyses use `required_sets`."""
    lenders = {
        name: _lender(snapshot, name, progress) for name in _distinct(snapshot.manifest.controls)
    }
    return {name: lender for name, lender in lenders.items() if not isinstance(lender, InputError)}


def required_sets(snapshot: Snapshot, progress: Progress = silent) -> dict[str, Snapshot]:
    """Return every borrowed set by name, or refuse if one is not there whole."""
    lenders = {}
    for name in _distinct(snapshot.manifest.controls):
        if isinstance(lender := _lender(snapshot, name, progress), InputError):
            raise lender
        usable = lender.instrument.corpus.tokens
        if lost := [text for text in lender.catalogue.ids if text not in usable]:
            cause = f"some of their texts are unreadable, missing or changed ({listing(lost, 4)})"
            remedy = (
                "`workbench verify STUDY` says why. Mend or remove those files, or get downloads"
                " with `workbench fetch STUDY`."
            )
            raise InputError(f'Controls "{name}"', cause, remedy)
        if not lender.labels.analyst.get("author"):
            cause = "none of their texts has an author, or their sheet of labels cannot be read"
            remedy = "Name the files Author_Title, or mend the author column of their sheet."
            raise InputError(f'Controls "{name}"', cause, remedy)
        lenders[name] = lender
    return lenders


def own_sets(snapshot: Snapshot, progress: Progress = silent) -> dict[str, Snapshot | InputError]:
    """Return each borrowed folder of the user's by name, as a snapshot or as its loading error.

    Unlike those of a ready-made set, these texts' openings are checked by nobody but the user.
    """
    names = (name for name in _distinct(snapshot.manifest.controls) if name not in CONTROLS)
    return {name: _lender(snapshot, name, progress) for name in names}


def accept_borrowed(snapshot: Snapshot) -> Accepted | None:
    """Return the event that accepts the borrowed folders' texts, or None if none needs it.

    The event goes in this study's journal, since a borrowed folder is never written to.
    """
    seen = {
        f"{name}: {id}": identity
        for name, lender in own_sets(snapshot).items()
        if isinstance(lender, Snapshot) and (done := accept(lender, lender.catalogue.ids))
        for id, identity in done.texts.items()
    }
    again = listing(id for id in seen if id in snapshot.history.accepted)
    summary = f"Accepted anew after a change of file or opening: {again}." if again else ""
    return Accepted(event="verified", texts=seen, summary=summary) if seen else None


def borrowed_plans(snapshot: Snapshot, permutations: int, progress: Progress) -> list[Plan]:
    """Return plans for the borrowed control runs, at the first target's block size.

    Nothing is downloaded here. A set that cannot be loaded gives plans that carry its error.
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
    for name in _distinct(manifest.controls):
        lender = _lender(snapshot, name, progress)
        if isinstance(lender, InputError):
            lent = [_failed(snapshot, name, role, lender) for role in ROLES]
        else:
            lent = _lent_plans(snapshot, name, lender, setting)
        plans += [replace(plan, setting=setting, borrowed=name) for plan in lent]
    return plans


def _failed(snapshot: Snapshot, name: str, role: str, problem: InputError) -> Plan:
    return Plan(f"{name}, {role}", role, snapshot.instrument, (), {}, problem=problem)


def _lent_plans(snapshot: Snapshot, name: str, lender: Snapshot, setting: Setting) -> list[Plan]:
    """Plan a borrowed set's control runs, leaving out any text that the study also has.

    A role that is left with no run gets one from `designed_runs`.
    """
    ours, theirs = snapshot.instrument.corpus, lender.instrument.corpus
    shared = snapshot.instrument.keep(("shared", theirs.fingerprint), lambda: ours.also_in(theirs))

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


def _distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(fold(name) if fold(name) in CONTROLS else name for name in names))


def _unknown(name: str) -> InputError:
    cause = "there is no such set, and no such folder"
    remedy = "Put the folder back, or borrow others." if "/" in name else suggest(name, CONTROLS)
    return InputError(f'Controls "{name}"', cause, remedy)


def _own_folder(name: str, study: Path) -> Path:
    folder = study / typed_path(name.replace("\\", "/"))
    if not (name.strip() and stamp(folder) and folder.is_dir()):
        raise _unknown(name)
    return folder.resolve()


def _lender(snapshot: Snapshot, name: str, progress: Progress) -> Snapshot | InputError:
    """Load a borrowed set with the study's text settings, or return the error that prevents it."""
    # The set takes the study's settings, since a control vouches only for those it was run with.
    instrument = {key: getattr(snapshot.manifest, key) for key in ("normalise", "unify", "exclude")}

    def read(folder: Path) -> Snapshot:
        manifest = load_manifest(folder).model_copy(update=instrument)
        texts = Catalogue.read(folder, manifest, progress)
        return Snapshot(folder, manifest, texts).updated(Journal(folder), manifest, texts)

    def ready_made() -> Snapshot:
        lender = read(_set_folder(name))
        if len(lender.catalogue.usable()) < len(lender.catalogue.ids):
            remedy = "Run `workbench fetch STUDY` once, online or with WORKBENCH_MIRROR set."
            raise InputError(f'Controls "{name}"', "their texts have not been fetched", remedy)
        return lender

    def own() -> Snapshot:
        folder, code = _own_folder(name, snapshot.folder), snapshot.manifest.language
        key = folder, code, state_of(folder), *instrument.values()
        lender = snapshot.lenders(key, lambda: read(as_study(folder, code, progress)))
        ours = snapshot.history.accepted
        seen = {id: ours[own] for id in lender.catalogue.ids if (own := f"{name}: {id}") in ours}
        accepted = {**lender.history.accepted, **seen}
        return replace(
            lender, catalogue=lender.catalogue.prepared(accepted, lender.catalogue.works)
        )

    if name not in CONTROLS:
        return attempt(own)
    return attempt(lambda: snapshot.lenders((name, *instrument.values()), ready_made))


def _set_folder(name: str) -> Path:
    """Return the folder from which a ready-made set is read.

    A set is read where it ships. The exception is the demo, which keeps its texts in its own folder
    and so is built in the cache.
    """
    if name != FROM_DEMO:
        return corpora_folder() / "controls" / name
    original = corpora_folder() / "demo"
    edition = digest_of_files(original / file for file in study_files(original))
    folder = cache_folder() / "controls" / edition[:16]  # An upgraded demo gets a new folder.
    with saving(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with locked(folder.parent):
            seal = folder.with_suffix(".seal")
            if recall(seal, _contents(folder)) is None:  # The copy is absent, partial or damaged.
                shutil.rmtree(folder, ignore_errors=True)
                create_demo(folder)
                keep(seal, _contents(folder), b"")
    return folder


def _contents(folder: Path) -> str:
    return digest_of_files(path for path in sorted(folder.rglob("[!.]*")) if path.is_file())
