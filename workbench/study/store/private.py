"""This module makes files and folders that only their owner can read, whatever the umask is."""

import os
from contextlib import suppress
from pathlib import Path
from stat import S_IMODE, S_ISLNK
from typing import BinaryIO

_OF_OTHERS = 0o077


def make_private_folder(folder: Path) -> None:
    """Make a folder and any parents that are missing. One that exists keeps its mode."""
    for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
        missing.mkdir(0o700, exist_ok=True)


def create_private_file(path: Path) -> BinaryIO:
    """Create a file that only its owner can read, and return it open for writing bytes."""
    return open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))


def is_open_to_others(path: Path) -> bool:
    try:
        return bool(path.stat().st_mode & _OF_OTHERS)
    except OSError:
        return False


def close_to_others(path: Path) -> None:
    """Remove other users' permissions from a path, unless it is a link or another user's file."""
    with suppress(OSError):
        if not S_ISLNK(mode := path.lstat().st_mode):
            path.chmod(S_IMODE(mode) & ~_OF_OTHERS)
