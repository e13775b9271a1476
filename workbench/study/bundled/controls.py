"""Ready-made controls 1 to 3, for a study that has only its target.

A set is an ordinary snapshot, its texts in the cache. It is measured with the borrower's settings.
"""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.analysis.instrument import Setting
from workbench.analysis.protocol.plan import Plan
from workbench.analysis.protocol.series import CONTROLS as ROLES
from workbench.errors import InputError, attempt, listing, suggest
from workbench.progress import Progress, silent
from workbench.study.bundled.demo import create_demo
from workbench.study.bundled.studies import corpora_folder, study_files
from workbench.study.manifest.file import load_manifest
from workbench.study.manifest.patches import Draft
from workbench.study.protocol.plans import plan_runs
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot
from workbench.study.store.cache import cache_folder, digest_of_files, keep, recall
from workbench.study.store.disk import locked, saving
from workbench.study.store.events import Change
from workbench.study.store.journal import Journal
from workbench.study.texts.catalogue import Catalogue
from workbench.study.texts.fetching import fetch
from workbench.text.language import language as language_rules


@dataclass(frozen=True)
class ControlSet:
    description: str
    language: str


_FROM_DEMO = "english-political"
CONTROLS = {
    "greek-prose": ControlSet("Greek prose: Plato and Xenophon", "grc"),
    "greek-drama": ControlSet("Greek drama: Aristophanes and the three tragedians", "grc"),
    "english-fiction": ControlSet("English fiction: six novelists, 1839-1907", "en"),
    _FROM_DEMO: ControlSet("English political prose: presidents' annual messages", "en"),
}


def suited(language: str) -> list[str]:
    """The sets in a language."""
    return [name for name, each in CONTROLS.items() if each.language == language]


def advice(language: str) -> str:
    """How a study in this language can come by controls 1 to 3."""
    own = "texts of undoubted authorship in its language, and runs on them"
    if names := suited(language):
        borrowing = f'Borrow some (o on the Controls tab, or controls = "{names[0]}")'
        return f"{borrowing}, or add {own}."
    guide = 'the guide\'s "Controls of your own"'
    return f"None is ready-made in {language_rules(language).name}. Add {own}: see {guide}."


def unsuited(names: Iterable[str], language: str) -> list[str]:
    """A warning for each of these sets that is in another language."""
    return [
        f'The controls "{name}" are in {language_rules(CONTROLS[name].language).name}, so they '
        f"cannot vouch for texts in {language_rules(language).name}. {advice(language)}"
        for name in _distinct(names)
        if name in CONTROLS and CONTROLS[name].language != language
    ]


def borrow(snapshot: Snapshot, names: Iterable[str]) -> Change | None:
    """Make these sets the study's `controls`. With none, it borrows no more."""
    chosen, draft = [_known(name) for name in _distinct(names)], Draft(snapshot.folder)
    if chosen == _distinct(draft.manifest.controls):
        return None
    draft["controls"] = chosen[0] if len(chosen) == 1 else chosen or None
    what = f"the borrowed controls became {listing(chosen) or 'none'}"
    return Change.edit(what, settings=draft.patches(), summary=f"{what.capitalize()}.")


def fetch_controls(names: Iterable[str], progress: Progress = silent) -> None:
    for folder in [_set_folder(name) for name in _distinct(names)]:
        fetch(folder, load_manifest(folder), progress)


def fetch_study(folder: Path, progress: Progress = silent) -> None:
    """Fetch whatever is missing of a study's own sources and of the sets it borrows."""
    own = attempt(lambda: fetch(folder, load_manifest(folder), progress))
    borrowed = attempt(lambda: fetch_controls(load_manifest(folder).controls, progress))
    if failure := own or borrowed:
        raise failure


def control_studies(snapshot: Snapshot, progress: Progress = silent) -> dict[str, Snapshot]:
    """The borrowed sets that are at hand, loaded, by name."""
    found = {
        name: _lender(snapshot, name, progress) for name in _distinct(snapshot.manifest.controls)
    }
    return {name: each for name, each in found.items() if not isinstance(each, InputError)}


def fetched_for(language: str) -> list[str]:
    """The downloaded sets in a language."""

    def whole(folder: Path) -> bool:
        texts = Catalogue.read(folder, load_manifest(folder), silent)
        return len(texts.usable()) == len(texts.ids)

    return [name for name in suited(language) if name != _FROM_DEMO and whole(_set_folder(name))]


def borrowed_plans(snapshot: Snapshot, permutations: int, progress: Progress) -> list[Plan]:
    """The borrowed runs, at the first target's block size. Nothing is downloaded here."""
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
            instrument = snapshot.instrument
            own = [Plan(f"{name}, {r}", r, instrument, (), {}, problem=lender) for r in ROLES]
        else:
            own = [plan for plan in plan_runs(lender, permutations) if plan.role in ROLES]
        plans += [replace(plan, setting=setting, borrowed=name) for plan in own]
    return plans


def _distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(fold, names)))


def _known(name: str) -> str:
    if name not in CONTROLS:
        cause = "there is no ready-made set of that name"
        raise InputError(f'Controls "{name}"', cause, suggest(name, CONTROLS))
    return name


def _lender(snapshot: Snapshot, name: str, progress: Progress) -> Snapshot | InputError:
    # A control vouches only for the instrument that it was run on.
    instrument = {key: getattr(snapshot.manifest, key) for key in ("normalise", "unify", "exclude")}

    def read() -> Snapshot:
        manifest = load_manifest(folder := _set_folder(name)).model_copy(update=instrument)
        texts = Catalogue.read(folder, manifest, progress)
        lender = Snapshot(folder, manifest, texts).updated(Journal(folder), manifest, texts)
        if len(lender.catalogue.usable()) < len(texts.ids):
            remedy = "Run `workbench fetch STUDY` once, online or with WORKBENCH_MIRROR set."
            raise InputError(f'Controls "{name}"', "their texts have not been fetched", remedy)
        return lender

    return attempt(lambda: snapshot.lenders((name, *instrument.values()), read))


def _set_folder(name: str) -> Path:
    """A set is read where it ships. Only the demo keeps its texts in its own folder."""
    if _known(name) != _FROM_DEMO:
        return corpora_folder() / "controls" / name
    original = corpora_folder() / "demo"
    edition = digest_of_files(original / file for file in study_files(original))
    folder = cache_folder() / "controls" / edition[:16]  # an upgrade gets a new one
    with saving(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with locked(folder.parent):
            seal = folder.with_suffix(".seal")
            if recall(seal, _contents(folder)) is None:  # absent, unfinished or damaged
                shutil.rmtree(folder, ignore_errors=True)
                create_demo(folder)
                keep(seal, _contents(folder), b"")
    return folder


def _contents(folder: Path) -> str:
    return digest_of_files(path for path in sorted(folder.rglob("[!.]*")) if path.is_file())
