"""Where the user was in a study, kept in the cache so that a read-only study has it too."""

import json
from contextlib import suppress
from hashlib import sha256
from os import fsencode
from pathlib import Path
from typing import Any

from workbench.study.store.cache import cache_folder

Places = dict[str, dict[str, Any]]


def _path(folder: Path) -> Path:
    return cache_folder() / "places" / f"{sha256(fsencode(folder.resolve())).hexdigest()[:24]}.json"


def recall(folder: Path) -> Places:
    with suppress(OSError, ValueError, AttributeError):  # a lost place costs a keystroke
        stored = json.loads(_path(folder).read_bytes())
        return {name: place for name, place in stored.items() if isinstance(place, dict)}
    return {}


def keep(folder: Path, places: Places) -> None:
    with suppress(OSError):
        path = _path(folder)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(places))
