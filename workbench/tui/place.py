"""Where the user was in a study, kept in the cache so that a read-only study has it too."""

import json
from pathlib import Path
from typing import Any

from workbench.study.store import cache

Places = dict[str, dict[str, Any]]


def _slot(folder: Path) -> tuple[Path, str]:
    key = cache.digest(str(folder.resolve()))
    return cache.cache_folder() / "places" / key, key


def recall(folder: Path) -> Places:
    stored: Places = json.loads(bytes(cache.recall(*_slot(folder)) or b"{}"))
    return stored


def keep(folder: Path, places: Places) -> None:
    cache.keep(*_slot(folder), json.dumps(places).encode())
