"""This module manages the user's cache of fetched files and of work that can be done again.

Whatever is made from a user's text is readable by that user alone, and counts towards the cache's
size limit.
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
_REDONE = "texts", "results", "places", "samples"  # only an earlier release wrote the last
_STUDIES = "sets", "lone"  # folders of small studies; only an earlier release wrote the second
# The cache may have been put in a folder that has other files, so ours are known by their names.
_OURS = re.compile(r"[0-9a-f]{64}|[0-9a-f]{24}\.json$")
_OUR_STUDY = re.compile("[0-9a-f]{16}$")
_DRAFT_IN_USE = 3600  # seconds after its last use for which another process may be reading one
_USUAL_MEGABYTES, _BLOCK = 2000, 4096


def cache_folder() -> Path:
    """Return the path of the cache folder, which may not exist yet."""
    return _folder(*map(os.environ.get, ("WORKBENCH_CACHE", "XDG_CACHE_HOME", "HOME")))


@lru_cache(1)
def _folder(chosen: str | None, *_usual: str | None) -> Path:
    """Return the cache folder for the given values of the environment variables.

    The result is memoised, because it is asked for once for each of thousands of texts.
    """
    return typed_path(chosen) if chosen else user_cache_path("stylometry-workbench")


def digest(*facts: object) -> str:
    """Return the hexadecimal SHA-256 of the arguments, written as JSON."""
    return sha256(json.dumps(facts).encode()).hexdigest()


def digest_of_files(paths: Iterable[Path]) -> str:
    """Return one hash of the contents of the files, in the order given."""
    return digest(*(sha256(path.read_bytes()).hexdigest() for path in paths))


def recall(path: Path, key: str) -> memoryview | None:
    """Return the data that `keep` saved in a file under the digest `key`.

    Return None if the file cannot be read, has another key or fails its checksum.
    """
    try:
        data = memoryview(path.read_bytes())
    except OSError:
        return None
    if data[:_KEY] != key.encode() or data[-4:] != _check(data[_KEY:-4]):
        return None
    with suppress(OSError):
        os.utime(path)  # the most recently used files are the last to be trimmed
    return data[_KEY:-4]


def keep(path: Path, key: str, data: bytes) -> None:
    """Save data in a private cache file, with its key and a checksum.

    A failure to write is ignored, because a cache that cannot be written only costs time.
    """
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
    """Make private the cache files that an earlier release left readable by all users.

    This is done once in a process. A folder's own mode is changed only if workbench wrote
    everything in the folder.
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
    """Add `size` bytes to the tally of data written to the cache, and trim the cache when due.

    A trim is due when all processes together have added a tenth of the size limit.
    """
    with (cache_folder() / ".written").open("ab", 0) as tally:  # a byte for each block
        tally.write(bytes(-(-size // _BLOCK)))
        if due := tally.tell() * _BLOCK > size_limit() / 10:
            tally.truncate(0)
    if due:
        trim()


def size_limit() -> int:
    """Return the most bytes that the cache may use for work that can be done again.

    Downloads do not count, and are never thrown away.
    """
    typed = os.environ.get("WORKBENCH_CACHE_MB", "").strip() or str(_USUAL_MEGABYTES)
    if not (typed.isascii() and typed.isdigit() and len(typed) < 10):
        raise InputError("WORKBENCH_CACHE_MB", f'"{typed:.20}" is no whole number', "Try 2000.")
    return max(int(typed) * 10**6, 1)


def trim() -> None:
    """Delete the least recently used entries until the cache is down to 80% of its size limit."""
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
    """Yield the time of last use, size and path of each cache file that can be made again."""
    for path in (path for name in _REDONE for path in (cache_folder() / name).rglob("*")):
        with suppress(OSError):  # another process may be trimming too
            if S_ISREG((facts := path.lstat()).st_mode) and _OURS.match(path.name):
                yield facts.st_mtime, max(facts.st_size, _BLOCK), path


def _drafted_studies() -> Iterator[tuple[float, int, Path]]:
    """Yield the time of last use, size and path of each study drafted for a borrowed folder.

    Such a study is deleted as a whole, so it counts as one entry.
    """
    for folder in (cache_folder() / "sets").glob("*"):
        with suppress(OSError):
            if _OUR_STUDY.match(folder.name) and folder.is_dir():
                facts = [path.lstat() for path in (folder, *folder.rglob("*"))]
                size = sum(max(fact.st_size, _BLOCK) for fact in facts)
                yield max(fact.st_mtime for fact in facts), size, folder


def _check(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, 1).to_bytes(4, "little")  # seeded with 1, or a zeroed file may pass
