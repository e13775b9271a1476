"""This module remembers where the user was in a study.

The place is kept outside the study, so that a read-only study has one too. It is normally a
convenience, and lives in the cache. A place that holds a scholar's division, which the user typed,
is the user's work, so it also lives in the data folder for as long as it holds one.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from workbench.errors import InputError
from workbench.study.store import cache
from workbench.study.store.disk import write_atomic
from workbench.study.store.private import make_private_folder
from workbench.study.store.user_data import typed_state_file

Places = dict[str, dict[str, Any]]


def _slot(folder: Path) -> tuple[Path, str]:
    key = cache.digest(str(folder.resolve()))
    return cache.cache_folder() / "places" / key, key


def recall(folder: Path) -> Places:
    """Return each tab's saved place in the study at `folder`, by the tab's name."""
    try:
        stored: Places = json.loads(typed_state_file(folder).read_bytes())
    except (OSError, ValueError):
        stored = json.loads(bytes(cache.recall(*_slot(folder)) or b"{}"))
        if _holds_typed_division(stored):
            keep(folder, stored)
    return stored


def keep(folder: Path, places: Places) -> None:
    """Save the tabs' places in the cache, and in the data folder too if they hold a division."""
    data, durable = json.dumps(places).encode(), typed_state_file(folder)
    cache.keep(*_slot(folder), data)
    with suppress(OSError, InputError):
        if _holds_typed_division(places):
            make_private_folder(durable.parent)
            write_atomic(durable.parent, durable, data)
        else:
            durable.unlink(missing_ok=True)


def _holds_typed_division(places: Places) -> bool:
    return bool(places.get("Seams", {}).get("query", {}).get("against"))
