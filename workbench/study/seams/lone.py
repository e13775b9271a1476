"""One file with no study. It gets a small study in the cache, which can be saved as a real one."""

import os
import shutil
from hashlib import sha256
from pathlib import Path

from workbench.errors import InputError
from workbench.study.importing.files import ids_of
from workbench.study.manifest.file import FORMAT, MANIFEST
from workbench.study.store.cache import cache_folder
from workbench.study.store.disk import locked, read_bytes, saving, write_atomic
from workbench.study.study import Study
from workbench.study.texts.sources import too_large
from workbench.text.language import language
from workbench.text.readers.archives import LARGEST_FILE

UNSTATED = "und"  # the ISO code for an undetermined language, which gets the general rules


def is_lone_file(path: Path) -> bool:
    return path.is_file() and path.name != MANIFEST


def is_lone_study(folder: Path) -> bool:
    return folder.parent == cache_folder() / "lone"


def output_folder(folder: Path) -> Path:
    """Where exports go unless told otherwise. Nobody would look for them in the cache."""
    return Path.cwd() if is_lone_study(folder) else folder


def lone_study(path: Path, code: str | None) -> Path:
    """The same file gets the same folder, and so keeps its pins."""
    import tomlkit  # every search asks this module about its path, and few need this

    if path.stat().st_size > LARGEST_FILE:
        raise too_large(str(path))
    data, code = read_bytes(path), language(code or UNSTATED).code
    [id] = ids_of([path.name])
    name = f"texts/{id}{path.suffix if path.suffix.isascii() else ''}"
    manifest: dict[str, object] = {"format": FORMAT, "title": id, "language": code}
    manifest["text"] = [{"id": id, "path": name}]
    folder = cache_folder() / "lone" / sha256(repr(manifest).encode() + data).hexdigest()[:16]
    if not (folder / MANIFEST).exists():
        with saving(folder):
            (folder / "texts").mkdir(parents=True, exist_ok=True)
        with locked(folder):
            write_atomic(folder, folder / name, data)
            write_atomic(folder, folder / MANIFEST, tomlkit.dumps(manifest).encode())
    catalogue = Study(folder).load().snapshot.catalogue
    if fault := catalogue.unreadable.get(id):
        raise InputError(str(path), fault.cause, fault.remedy)
    return folder


def save_as_study(folder: Path, target: Path) -> Path:
    if os.path.lexists(target):
        raise InputError(str(target), "it is already there", "Name a new folder.")
    with saving(target):
        shutil.copytree(folder, target, ignore=shutil.ignore_patterns(".*"))
    return target
