"""Safe reading and writing inside a study folder."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from bs4 import UnicodeDammit
from filelock import FileLock, Timeout

from workbench.errors import InputError


def read_text(path: Path) -> str:
    """One of the study's own small files, however an editor saved it."""
    try:
        data = path.read_bytes()
    except OSError as error:
        cause = f"it cannot be read ({error.strerror})"
        raise InputError(str(path), cause, "Check its permissions.") from error
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def inside(folder: Path, path: Path) -> Path:
    """The path, unless it or a link on the way leads out of the study."""
    if not path.resolve().is_relative_to(folder.resolve()):
        raise InputError(
            str(path), "it leads outside the study folder", "Replace the link with a real file."
        )
    return path


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turn a failed write into a message."""
    try:
        yield
    except OSError as error:
        raise InputError(
            str(path),
            f"it could not be saved ({error.strerror}), and is as it was",
            "Free some space or check the folder's permissions, then try again.",
        ) from error


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One writer at a time, across threads and terminals. Re-entrant within a thread."""
    path = inside(folder, folder.resolve() / ".lock")
    lock = FileLock(path, timeout=10, is_singleton=True)
    with saving(folder):
        try:
            lock.acquire()
        except Timeout as error:
            cause = "another workbench is still writing to it"
            raise InputError(str(folder), cause, "Try again in a moment.") from error
    try:
        yield
    finally:
        lock.release()


def write_atomic(folder: Path, path: Path, data: bytes) -> None:
    """Replace a file of the study whole, or not at all."""
    draft = inside(folder, path).with_name(f".{path.name}.{uuid4().hex}.tmp")
    with saving(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
