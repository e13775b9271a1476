"""Files that the user asks for by name: reports, tables, curves and sheets to send."""

import os
from collections.abc import Sequence
from pathlib import Path

from workbench.errors import InputError
from workbench.study.manifest.file import MANIFEST
from workbench.study.store.disk import inside, write_atomic


def check_output(path: Path, endings: Sequence[str] = ()) -> None:
    """Refuse a place that cannot be written or would do harm. Quick, so ask before the work."""
    if endings and path.suffix.lower() not in endings:
        remedy = f"End its name in {' or '.join(endings)}."
        raise InputError(str(path), "it cannot be written in this format", remedy)
    if path.is_symlink() or path.is_dir():
        cause = "it is a link" if path.is_symlink() else "it is a folder"
        raise InputError(str(path), cause, "Give the name of a file.")
    check_output_folder(path.parent)


def check_output_folder(folder: Path) -> None:
    """It need not exist yet."""
    typed, real = Path(os.path.normpath(folder.absolute())), Path(os.path.realpath(folder))
    if real.name.casefold() == "labels" and (real.parent / MANIFEST).exists():
        cause = "it holds a study's labels, and every sheet there is taken for a reader's"
        raise InputError(str(folder), cause, "Write somewhere else.")
    for study in typed.parents:
        if (study / MANIFEST).exists():
            inside(study, typed)  # a link that came with a study could lead anywhere
    nearest = next(each for each in (real, *real.parents) if os.path.lexists(each))
    if not nearest.is_dir():
        raise InputError(str(nearest), "it is not a folder", "Write somewhere else.")
    if not os.access(nearest, os.W_OK):
        raise InputError(str(nearest), "this folder is read-only", "Write somewhere else.")


def write_output(path: Path, data: bytes) -> None:
    check_output(path)
    write_atomic(path.parent, path, data)
