"""The user's cache: fetched files, and work that can be done again.

Whatever is made from a user's text is readable by that user alone, and counts towards the limit.
"""

import json
import os
import re
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from stat import S_ISREG
from time import time
from uuid import uuid4

from platformdirs import user_cache_path

from workbench.errors import InputError
from workbench.study.store.disk import typed_path
from workbench.study.store.private import (
    close_to_others,
    create_private_file,
    is_open_to_others,
    make_private_folder,
)

_KEY = 64  # characters of a digest
_REDONE = "texts", "results", "samples", "places"
_STUDIES = "sets", "lone"  # folders of small studies; only an earlier release wrote the second
# The cache may have been put in a folder that has other files, so ours are known by their names.
_OURS = re.compile(r"[0-9a-f]{64}|[0-9a-f]{24}\.json$")
_OUR_STUDY = re.compile("[0-9a-f]{16}$")
_DRAFT_IN_USE = 3600  # seconds after its last use for which another process may be reading one
_USUAL_MEGABYTES, _BLOCK = 2000, 4096


def cache_folder() -> Path:
    """It may not exist yet."""
    return _folder(*map(os.environ.get, ("WORKBENCH_CACHE", "XDG_CACHE_HOME", "HOME")))


@lru_cache(1)
def _folder(chosen: str | None, *_usual: str | None) -> Path:
    """It is asked for once for each of thousands of texts."""
    return typed_path(chosen) if chosen else user_cache_path("stylometry-workbench")


def digest(*facts: object) -> str:
    return sha256(json.dumps(facts).encode()).hexdigest()


def digest_of_files(paths: Iterable[Path]) -> str:
    return digest(*(sha256(path.read_bytes()).hexdigest() for path in paths))


def recall(path: Path, key: str) -> memoryview | None:
    """What was kept under this digest, or None unless the file is that, and whole."""
    try:
        data = memoryview(path.read_bytes())
    except OSError:
        return None
    if data[:_KEY] != key.encode() or data[-4:] != _check(data[_KEY:-4]):
        return None
    with suppress(OSError):
        os.utime(path)  # what is used is the last to go
    return data[_KEY:-4]


def keep(path: Path, key: str, data: bytes) -> None:
    """A cache that cannot be written only costs time."""
    draft = path.with_suffix(f".{uuid4().hex}")
    with suppress(OSError):
        close_earlier_files(cache_folder())
        if not os.access(path.parent, os.F_OK):
            make_private_folder(path.parent)
        try:
            with create_private_file(draft) as file:
                file.writelines([key.encode(), data, _check(data)])
            draft.replace(path)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
        _count_written(len(data))


@lru_cache(1)
def close_earlier_files(cache: Path) -> None:
    """Make private what an earlier release left readable by all. It is done once in a process.

    A folder's own mode is changed only if all that it holds is ours.
    """
    for name in (*_REDONE, *_STUDIES):
        if not is_open_to_others(folder := cache / name):
            continue
        is_ours = (_OUR_STUDY if name in _STUDIES else _OURS).match
        entries = list(folder.glob("*"))
        ours = [entry for entry in entries if is_ours(entry.name)]
        for entry in ours:
            for path in (entry, *(() if entry.is_symlink() else entry.rglob("*"))):
                close_to_others(path)
        if ours and ours == entries:
            close_to_others(folder)


def _count_written(size: int) -> None:
    """The cache is looked over when all processes together have added a tenth of its limit."""
    with (cache_folder() / ".written").open("ab", 0) as tally:  # a byte for each block
        tally.write(bytes(-(-size // _BLOCK)))
        if due := tally.tell() * _BLOCK > size_limit() / 10:
            tally.truncate(0)
    if due:
        trim()


def size_limit() -> int:
    """In bytes, of the work that can be done again. Downloads are never thrown away."""
    typed = os.environ.get("WORKBENCH_CACHE_MB", "").strip() or str(_USUAL_MEGABYTES)
    if not (typed.isascii() and typed.isdigit() and len(typed) < 10):
        raise InputError("WORKBENCH_CACHE_MB", f'"{typed:.20}" is no whole number', "Try 2000.")
    return max(int(typed) * 10**6, 1)


def trim() -> None:
    """Delete what was used longest ago, until there is room for more."""
    entries = sorted([*_files(), *_drafted_studies()])
    excess = sum(size for _, size, _ in entries) - 0.8 * size_limit()
    for last_used, size, path in entries:
        if excess <= 0:
            break
        if not path.is_dir():
            path.unlink(missing_ok=True)
        elif time() - last_used > _DRAFT_IN_USE:
            shutil.rmtree(path, ignore_errors=True)
        else:
            continue
        excess -= size


def _files() -> Iterator[tuple[float, int, Path]]:
    """Give the time of last use, the size and the path of each file that can be made again."""
    for path in (path for name in _REDONE for path in (cache_folder() / name).rglob("*")):
        with suppress(OSError):  # another process may be trimming too
            if S_ISREG((facts := path.lstat()).st_mode) and _OURS.match(path.name):
                yield facts.st_mtime, max(facts.st_size, _BLOCK), path


def _drafted_studies() -> Iterator[tuple[float, int, Path]]:
    """Give the same for each study that was drafted for a borrowed folder. It goes as a whole."""
    for folder in (cache_folder() / "sets").glob("*"):
        with suppress(OSError):
            if _OUR_STUDY.match(folder.name) and folder.is_dir():
                facts = [path.lstat() for path in (folder, *folder.rglob("*"))]
                size = sum(max(fact.st_size, _BLOCK) for fact in facts)
                yield max(fact.st_mtime for fact in facts), size, folder


def _check(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, 1).to_bytes(4, "little")  # from 1, or zeros would check nothing
