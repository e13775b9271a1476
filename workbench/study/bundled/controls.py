"""Ready-made controls 1 to 3, for a study that has only its target.

A set is an ordinary study, its texts in the cache. It is measured with the borrower's settings.
"""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from workbench.analysis.instrument import Setting
from workbench.analysis.protocol.plan import Plan
from workbench.analysis.protocol.series import CONTROLS as ROLES
from workbench.errors import InputError, suggest
from workbench.progress import Progress, silent
from workbench.study.bundled.demo import create_demo
from workbench.study.bundled.studies import corpora_folder, study_files
from workbench.study.manifest.file import edit_manifest
from workbench.study.protocol.plans import plan_runs
from workbench.study.selection import fold
from workbench.study.store.cache import cache_folder, digest_of_files, keep, recall
from workbench.study.store.disk import locked, saving

if TYPE_CHECKING:
    from workbench.study.study import Study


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

# A borrower keeps its sets loaded, so that a label edit does not measure them again.
_loaded: "WeakKeyDictionary[Study, dict[str, Study]]" = WeakKeyDictionary()


def suited(language: str) -> list[str]:
    """The sets in a language."""
    return [name for name, each in CONTROLS.items() if each.language == language]


def borrow(folder: Path, names: Iterable[str], progress: Progress = silent) -> None:
    """Fetch these sets and make them the study's `controls`. With none, it borrows no more."""
    chosen = [_known(name) for name in _distinct(names)]
    fetch_controls(chosen, progress)
    with edit_manifest(folder) as document:
        if chosen:
            document["controls"] = chosen[0] if len(chosen) == 1 else chosen
        else:
            document.pop("controls", None)


def fetch_controls(names: Iterable[str], progress: Progress = silent) -> None:
    from workbench.study.study import Study

    for folder in [_set_folder(name) for name in _distinct(names)]:
        Study(folder).catalogue.fetch(progress)


def fetch_study(study: "Study", progress: Progress = silent) -> None:
    """Fetch whatever is missing of the study's own sources and of the sets it borrows."""
    study.catalogue.fetch(progress)
    fetch_controls(study.manifest.controls, progress)


def control_studies(study: "Study", progress: Progress = silent) -> dict[str, "Study"]:
    """The borrowed sets that are at hand, loaded, by name."""
    found = {name: _attempt(study, name, progress) for name in _distinct(study.manifest.controls)}
    return {name: each for name, each in found.items() if not isinstance(each, InputError)}


def borrowed_plans(study: "Study", permutations: int, progress: Progress) -> list[Plan]:
    """The borrowed runs, at the first target's block size. Nothing is downloaded here."""
    manifest = study.manifest
    runs = study.targets or manifest.run
    setting = Setting(
        permutations=permutations, seed=manifest.seed, alpha=manifest.thresholds.alpha
    )
    if runs:
        setting = replace(setting, block=runs[0].block)
    plans = []
    for name in _distinct(manifest.controls):
        lender = _attempt(study, name, progress)
        if isinstance(lender, InputError):
            instrument = study.instrument()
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


def _attempt(study: "Study", name: str, progress: Progress) -> "Study | InputError":
    try:
        return _lender(study, name, progress)
    except InputError as error:
        return error


def _lender(study: "Study", name: str, progress: Progress) -> "Study":
    from workbench.study.study import Study

    # A control vouches only for the instrument that it was run on.
    instrument = {key: getattr(study.manifest, key) for key in ("normalise", "exclude")}
    kept = _loaded.setdefault(study, {})
    if name in kept and all(getattr(kept[name].manifest, k) == v for k, v in instrument.items()):
        return kept[name]
    lender = Study(_set_folder(name))
    lender.manifest = lender.manifest.model_copy(update=instrument)
    lender.load(progress)
    if len(lender.catalogue.usable()) < len(lender.catalogue.ids):
        remedy = "Run `workbench fetch STUDY` once, online or with WORKBENCH_MIRROR set."
        raise InputError(f'Controls "{name}"', "their texts have not been fetched", remedy)
    kept[name] = lender
    return lender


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
