"""The user's cache: fetched files, and work that can be done again."""

import json
import os
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from stat import S_ISREG
from uuid import uuid4

from platformdirs import user_cache_path

from workbench.errors import InputError
from workbench.study.store.disk import typed_path

_KEY = 64  # characters of a digest
_REDONE = "texts", "results", "samples"
_OURS = re.compile("[0-9a-f]{64}")  # the cache may have been put in a folder that has other files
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
        if not os.access(path.parent, os.F_OK):
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.writelines([key.encode(), data, _check(data)])
            draft.replace(path)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
        _count_written(len(data))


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
    found = []
    for path in (path for name in _REDONE for path in (cache_folder() / name).rglob("*")):
        with suppress(OSError):  # another process may be trimming too
            if S_ISREG((facts := path.lstat()).st_mode) and _OURS.match(path.name):
                found.append((facts.st_mtime_ns, max(facts.st_size, _BLOCK), path))
    excess = sum(size for _, size, _ in found) - 0.8 * size_limit()
    for _, size, path in sorted(found):
        if excess <= 0:
            break
        path.unlink(missing_ok=True)
        excess -= size


def _check(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, 1).to_bytes(4, "little")  # from 1, or zeros would check nothing
