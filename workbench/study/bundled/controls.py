"""This module lets a study borrow texts for controls 1 to 3 and for strangers.

A borrowed set is either ready-made or a folder of the user's. It is loaded as an ordinary snapshot,
called the lender, and is measured with the borrowing study's settings.
"""

import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from workbench.errors import InputError, attempt, listing, suggest
from workbench.progress import Progress, silent
from workbench.study.bundled.demo import create_lent_demo
from workbench.study.bundled.folders import as_study, state_of
from workbench.study.bundled.sets import CONTROLS, FROM_DEMO
from workbench.study.bundled.studies import corpora_folder, study_files
from workbench.study.manifest.file import MANIFEST, load_manifest
from workbench.study.manifest.patches import Draft
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot
from workbench.study.store.cache import cache_folder, digest_of_files, keep, recall
from workbench.study.store.disk import locked, relative_path, saving, stamp, typed_path
from workbench.study.store.events import Accepted, Change
from workbench.study.store.journal import Journal
from workbench.study.texts.catalogue import Catalogue
from workbench.study.texts.edits import accept
from workbench.study.texts.fetching import fetch, remote_files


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
    chosen, draft = distinct_sets(names), Draft(snapshot.folder)
    for name in set(chosen) - set(distinct_sets(draft.manifest.controls)) - CONTROLS.keys():
        _own_folder(name, snapshot.folder)
    if chosen == distinct_sets(draft.manifest.controls):
        return None
    draft["controls"] = chosen[0] if len(chosen) == 1 else chosen or None
    what = f"the borrowed controls became {listing(chosen) or 'none'}"
    return Change.edit(what, settings=draft.patches(), summary=f"{what.capitalize()}.")


def fetch_controls(names: Iterable[str], progress: Progress = silent, study: Path = Path()) -> None:
    """Download the missing files of the named sets. Folder names are relative to `study`."""
    folders = [
        _set_folder(n) if n in CONTROLS else _own_folder(n, study) for n in distinct_sets(names)
    ]
    for folder in (folder for folder in folders if (folder / MANIFEST).is_file()):
        fetch(folder, load_manifest(folder), progress)


def unfetched(names: Iterable[str]) -> list[str]:
    """Return the ready-made sets among `names` that still have files to download."""
    folders = {n: _set_folder(n) for n in distinct_sets(names) if n in CONTROLS and n != FROM_DEMO}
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
        name: lent_set(snapshot, name, progress)
        for name in distinct_sets(snapshot.manifest.controls)
    }
    return {name: lender for name, lender in lenders.items() if not isinstance(lender, InputError)}


def required_sets(snapshot: Snapshot, progress: Progress = silent) -> dict[str, Snapshot]:
    """Return every borrowed set by name, or refuse if one is not there whole."""
    lenders = {}
    for name in distinct_sets(snapshot.manifest.controls):
        if isinstance(lender := lent_set(snapshot, name, progress), InputError):
            raise lender
        usable = lender.corpus.tokens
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
    names = (name for name in distinct_sets(snapshot.manifest.controls) if name not in CONTROLS)
    return {name: lent_set(snapshot, name, progress) for name in names}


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


def distinct_sets(names: Iterable[str]) -> list[str]:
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


def lent_set(snapshot: Snapshot, name: str, progress: Progress) -> Snapshot | InputError:
    """Load a borrowed set with the study's text settings, or return the error that prevents it."""
    # The set takes the study's settings, since a control vouches only for those it was run with.
    rules = {key: getattr(snapshot.manifest, key) for key in ("normalise", "unify", "exclude")}

    def read(folder: Path) -> Snapshot:
        manifest = load_manifest(folder).model_copy(update=rules)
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
        key = folder, code, state_of(folder), *rules.values()
        lender = snapshot.lenders(key, lambda: read(as_study(folder, code, progress)))
        ours = snapshot.history.accepted
        seen = {id: ours[own] for id in lender.catalogue.ids if (own := f"{name}: {id}") in ours}
        accepted = {**lender.history.accepted, **seen}
        return replace(
            lender, catalogue=lender.catalogue.for_analysis(accepted, lender.catalogue.works)
        )

    if name not in CONTROLS:
        return attempt(own)
    return attempt(lambda: snapshot.lenders((name, *rules.values()), ready_made))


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
                create_lent_demo(folder)
                keep(seal, _contents(folder), b"")
    return folder


def _contents(folder: Path) -> str:
    return digest_of_files(path for path in sorted(folder.rglob("[!.]*")) if path.is_file())
