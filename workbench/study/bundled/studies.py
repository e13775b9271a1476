"""This module lists and copies the bundled studies, which ship as manifests and labels only."""

import shutil
import tomllib
from pathlib import Path

from workbench.errors import InputError
from workbench.study.manifest.file import MANIFEST
from workbench.study.store.disk import saving

NAMES = (
    *("seneca", "ovid", "caesar", "historia-augusta", "paul", "plato", "peripatos", "tragedy"),
    *("fletcher-massinger", "st-ives", "federalist", "chatterton", "novels", "marx-engels"),
)


def corpora_folder() -> Path:
    """Return the corpora folder, which is inside the package in a wheel and beside it otherwise."""
    package = Path(__file__).resolve().parents[2]
    return package / "corpora" if (package / "corpora").is_dir() else package.parent / "corpora"


def bundled() -> dict[str, tuple[str, str]]:
    """Map the name of each bundled study to its title and question."""
    paths = {name: corpora_folder() / name / MANIFEST for name in NAMES}
    read = {
        n: tomllib.loads(path.read_text("utf-8")) for n, path in paths.items() if path.is_file()
    }
    return {name: (manifest["title"], manifest["question"]) for name, manifest in read.items()}


def borrowed_by(name: str) -> tuple[str, ...]:
    """Return the names of the control sets that a bundled study borrows."""
    path = corpora_folder() / name.strip().lower() / MANIFEST
    head = path.read_text("utf-8").partition("\n[")[0] if path.parent.name in NAMES else ""
    sets = tomllib.loads(head).get("controls", ())
    return (sets,) if isinstance(sets, str) else tuple(sets)


def study_files(original: Path) -> list[Path]:
    """Return the paths of a bundled study's files, relative to its folder.

    The manifest comes last, because its presence marks a copy as complete.
    """
    sheets = sorted(original.glob("labels/*.csv"))
    return [path.relative_to(original) for path in (*sheets, original / MANIFEST)]


def copy_study(original: Path, folder: Path) -> None:
    """Copy a bundled study into a new or empty folder.

    An unedited copy is left alone, and nothing is ever overwritten.
    """
    files = study_files(original)
    if all(_same(original / file, folder / file) for file in files):
        return
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        remedy = "Name a new or empty folder."
        if (folder / MANIFEST).exists():
            remedy += f" To fetch the texts of the study there, use `workbench fetch {folder}`."
        raise InputError(str(folder), "it is already in use", remedy)
    with saving(folder):
        for file in files:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original / file, folder / file)  # A read-only mode is not copied.


def _same(ours: Path, theirs: Path) -> bool:
    return theirs.is_file() and ours.read_bytes() == theirs.read_bytes()
