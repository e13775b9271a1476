"""This module reads and writes files safely inside a study folder."""

import errno
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout

from workbench.errors import InputError

_NO_LOCKS = errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP
_IN_USE = errno.EACCES, errno.EPERM, errno.EBUSY, errno.ETXTBSY


def read_bytes(path: Path) -> bytes:
    """Return a file's contents, or raise InputError if the file cannot be read."""
    try:
        return path.read_bytes()
    except OSError as error:
        cause = f"it cannot be read ({error.strerror})"
        raise InputError(str(path), cause, "Check its permissions.") from error


def on_windows() -> bool:
    return sys.platform == "win32"


def shell_line(*words: object) -> str:
    """Join words into a command line, quoted as this system's shell requires."""
    join = subprocess.list2cmdline if on_windows() else shlex.join
    return join([str(word) for word in words])


def typed_path(typed: str | os.PathLike[str]) -> Path:
    """Return the path that a user typed or pasted, with ~ expanded to the home folder.

    A pasted path may come in quotes (Windows), or with its spaces escaped (macOS). Path.expanduser
    is avoided because it would fail on a name such as ~draft.
    """
    if isinstance(typed, str) and not os.path.lexists(typed):
        if len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "\"'":
            typed = typed[1:-1]
        elif not on_windows():
            typed = re.sub(r"\\([ ()&',])", r"\1", typed)
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def stamp(path: Path) -> tuple[int, ...]:
    """Return a file's inode, size and times of change, by which to tell that it has changed.

    The tuple is empty if the file does not exist.
    """
    try:
        stat = path.stat()
    except (OSError, ValueError):
        return ()
    return stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns


def inside(folder: Path, path: Path) -> Path:
    """Return the path, or raise InputError if it or a link on the way leads out of the folder."""
    if "\0" in str(path):
        raise InputError(str(path), "no file can have this name", "Choose another.")
    # Path.resolve fails on a link that leads to itself.
    real = (Path(os.path.realpath(location)) for location in (path, path.parent))
    if not all(location.is_relative_to(os.path.realpath(folder)) for location in real):
        raise InputError(
            str(path), "it leads outside the study folder", "Replace the link with a real file."
        )
    return path


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turn an OSError in the block into an InputError that says that the file was not saved."""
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
    """Hold the study's lock, which admits one writer at a time across threads and processes.

    The lock is re-entrant within a thread.
    """
    path = inside(folder, folder.resolve() / ".lock")
    lock = FileLock(path, timeout=10, is_singleton=True)
    with saving(folder):
        try:
            lock.acquire()
        except Timeout as error:
            cause = "another workbench is still writing to it"
            raise InputError(str(folder), cause, "Try again in a moment.") from error
        except (OSError, NotImplementedError) as error:
            if isinstance(error, OSError) and error.errno not in _NO_LOCKS:
                raise
            cause = "its file system gives no locks, as NFS may not, so nothing was saved"
            remedy = "Copy the study to a local disk, or ask for locking (lockd) on that mount."
            raise InputError(str(folder), cause, remedy) from error
    try:
        yield
    finally:
        lock.release()


def drafted(folder: Path, path: Path, data: bytes, mark: str) -> Path:
    """Write data to a hidden draft file beside `path`, and return the draft's path.

    The draft is flushed to disk, and is ready to be renamed over `path`.
    """
    draft = inside(folder, path).with_name(f".{path.name:.60}.{mark}.tmp")
    with saving(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
    return draft


def put_in_place(draft: Path, path: Path) -> None:
    """Rename a draft over its file. Windows and shared drives refuse while the file is open."""
    with saving(path):
        try:
            draft.replace(path)
        except OSError as error:
            if error.errno not in _IN_USE:
                raise
            cause = f"it could not be saved ({error.strerror}), and is as it was"
            remedy = (
                "If it is open in Excel or another program, close it and try again. "
                "Otherwise check its permissions."
            )
            raise InputError(str(path), cause, remedy) from error


def write_atomic(folder: Path, path: Path, data: bytes) -> None:
    """Replace a file's contents completely, or leave the file as it was if writing fails."""
    draft = drafted(folder, path, data, uuid4().hex)
    try:
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def relative_path(path: Path, folder: Path) -> str:
    """Return a path relative to a folder, with forward slashes as study.toml has on any system."""
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # they are on different drives
        return path.resolve().as_posix()
