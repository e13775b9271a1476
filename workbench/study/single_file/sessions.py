"""A study that the app has open is kept from the start. If it gains no work, it is deleted.

Each process holds a lock in the folder that it has open. The system releases the lock of one that
is killed, so the next process can tell that the folder is abandoned.
"""

import os
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from workbench.errors import InputError
from workbench.study.single_file.folders import lone_root, stored_studies
from workbench.study.store.disk import locked, saving

_held: dict[Path, BaseFileLock] = {}


def hold(folder: Path) -> None:
    """Keep the folder from being deleted until `release` is called or the process ends."""
    if folder not in _held:
        lock = FileLock(folder / f".open-{os.getpid()}", thread_local=False)
        with saving(folder):
            lock.acquire()
        _held[folder] = lock


def release(folder: Path) -> None:
    if lock := _held.pop(folder, None):
        lock.release()
    delete_abandoned()


def delete_abandoned() -> None:
    """Delete each study that holds no work and is not open. A failure only puts that off."""
    if not lone_root().is_dir():
        return
    with suppress(InputError, OSError), locked(lone_root()):
        for study in stored_studies():
            if not _is_open(study.folder) and not study.has_work():
                study.delete()


def _is_open(folder: Path) -> bool:
    if folder in _held:
        return True
    for path in folder.glob(".open-*"):
        try:
            FileLock(path, timeout=0).acquire().lock.release()
        except Timeout:
            return True
        path.unlink(missing_ok=True)
    return False
