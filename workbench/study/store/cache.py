"""The user's cache: fetched files, and work that can be done again."""

import json
import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from platformdirs import user_cache_path

from workbench.study.store.disk import typed_path

_KEY = 64  # characters of a digest


def cache_folder() -> Path:
    """It may not exist yet."""
    chosen = os.environ.get("WORKBENCH_CACHE")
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
    whole = data[:_KEY] == key.encode() and data[-4:] == _check(data[_KEY:-4])
    return data[_KEY:-4] if whole else None


def keep(path: Path, key: str, data: bytes) -> None:
    """A cache that cannot be written only costs time."""
    draft = path.with_suffix(f".{uuid4().hex}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.writelines([key.encode(), data, _check(data)])
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _check(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, 1).to_bytes(4, "little")  # from 1, or zeros would check nothing
