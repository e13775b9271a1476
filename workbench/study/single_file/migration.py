"""This module moves the work on lone files out of the cache, where an earlier release kept it.

That release made a folder for each content, name and language of a file, and for each choice of
sets that happened to be fetched. Each folder that holds work is moved as it is. They are merged
when their file is next opened, since only then is it known which of them belong together.
"""

import json
import re
import shutil
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from workbench.errors import InputError
from workbench.study.manifest.file import MANIFEST
from workbench.study.single_file.folders import FileStudy, lone_root, unused_folder
from workbench.study.single_file.settings import change_settings, follow_borrowed_folders
from workbench.study.store.cache import cache_folder, digest, recall
from workbench.study.store.commit import recover
from workbench.study.store.disk import locked, saving
from workbench.study.store.journal import Journal
from workbench.study.store.private import close_to_others, make_private_folder
from workbench.study.store.user_data import typed_state_file

_NAME = re.compile("[0-9a-f]{16}")


def move_work_out_of_cache(tell: Callable[[str], object]) -> None:
    """Move the cache's single-file studies to the data folder if they hold a user's work.

    The others are deleted. One that cannot be moved stays whole, and `tell` is called with each
    message for the user.
    """
    root, moved = cache_folder() / "lone", 0
    for folder in sorted(root.glob("*")):
        if not _NAME.fullmatch(folder.name) or folder.is_symlink():
            continue
        try:
            with saving(folder):
                moved += _move(folder)
        except InputError as error:
            if folder.exists():  # or else another process has just moved it
                tell(f"Do not delete the cache yet: {folder} holds work of yours. {error}")
    with suppress(OSError):
        root.rmdir()
    if moved:
        tell(f"Your work on single files was moved out of the cache, to {lone_root()}.")


def _move(folder: Path) -> bool:
    """Move one study out of the cache if it holds work, or else delete it.

    Return whether there was work to move. The old folder goes only once the new one is whole, and
    one with no text in it is left alone.
    """
    manifest = _manifest(folder)
    if (old := _described(folder, manifest)) is None:
        return False
    data = (folder / old.copy).read_bytes()
    controls, state = _unasked_controls(old, manifest, data), _typed_state(folder)
    if has_work := bool(state or old.has_work(controls)):
        make_private_folder(lone_root())
        with locked(lone_root()):
            new = replace(old, folder=lone_root() / ".incoming")
            new.versions = [sha256(data).hexdigest()]
            shutil.rmtree(new.folder, ignore_errors=True)
            with locked(folder):
                ignore = shutil.ignore_patterns(".lock")
                shutil.copytree(folder, new.folder, symlinks=True, ignore=ignore)
            _bring_up_to_date(new, folder, bool(controls))
            target = unused_folder(new.text_id, new.versions[0])
            if state:
                make_private_folder(typed_state_file(target).parent)
                typed_state_file(target).write_bytes(state)
            new.folder.rename(target)
    with suppress(OSError):
        (cache_folder() / "texts" / digest(str(folder.resolve()), old.text_id)).unlink()
    shutil.rmtree(folder, ignore_errors=True)
    return has_work


def _bring_up_to_date(study: FileStudy, old_place: Path, drop_controls: bool) -> None:
    with suppress(InputError):  # a study.toml that was spoilt by hand is moved as it is
        recover(Journal(study.folder))
        follow_borrowed_folders(old_place, study.folder)
        if drop_controls:
            summary = "The sets that an earlier release borrowed unasked are no longer borrowed."
            change_settings(study.folder, {"controls": None}, summary)
    study.save()
    for path in (study.folder, *study.folder.rglob("*")):
        close_to_others(path)


def _manifest(folder: Path) -> dict[str, Any]:
    try:
        return tomllib.loads((folder / MANIFEST).read_text("utf-8"))
    except (OSError, ValueError):
        return {}


def _described(folder: Path, manifest: dict[str, Any]) -> FileStudy | None:
    """Return the `FileStudy` for a study folder in the cache, or None if it holds no text.

    Its copy of the user's file is the text that is named as the title is, or else the oldest.
    """
    texts = sorted(folder.glob("texts/*"), key=lambda path: path.lstat().st_mtime_ns)
    if not (texts := [path for path in texts if path.is_file()]):
        return None
    title = manifest.get("title")
    for path in texts:
        if title in (path.stem, path.name):
            return FileStudy(folder, str(title), f"texts/{path.name}")
    return FileStudy(folder, texts[0].stem, f"texts/{texts[0].name}")


def _unasked_controls(study: FileStudy, manifest: dict[str, Any], data: bytes) -> list[str]:
    """Return the corpora that a cached study borrows, unless the user chose them.

    The folder's name is a hash of its first study.toml and of `data`, the file's bytes. So the name
    shows whether the present `controls` were there from the start.
    """
    if not isinstance(controls := manifest.get("controls"), list):
        return []
    first = study.first_manifest(str(manifest.get("language")), controls)
    return (
        controls
        if sha256(repr(first).encode() + data).hexdigest()[:16] == study.folder.name
        else []
    )


def _typed_state(folder: Path) -> bytes | None:
    """Return the app's state in this study, if it holds a division that the user typed."""
    key = digest(str(folder.resolve()))
    state = bytes(recall(cache_folder() / "places" / key, key) or b"{}")
    return state if json.loads(state).get("Seams", {}).get("query", {}).get("against") else None
