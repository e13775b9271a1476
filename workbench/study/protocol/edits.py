"""Changing a run in study.toml."""

import json
from typing import Any

from workbench.analysis.features.corpus import check_block
from workbench.errors import InputError
from workbench.study.manifest.file import MANIFEST
from workbench.study.manifest.patches import Draft, Settings
from workbench.study.protocol.plans import run_names
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change


def edit_run(snapshot: Snapshot, name: str | None, changes: Settings) -> Change | None:
    """Set keys of the run with that name, or of a new target. An empty value deletes its key."""
    draft = Draft(snapshot.folder)
    if name is None:
        draft.setdefault("run", []).append({"role": "target"})
    elif name not in (names := run_names(draft.manifest.run)):
        cause = f"{MANIFEST} no longer has it"
        raise InputError(f'Run "{name}"', cause, "Press r to read the study again.")
    run, told = draft["run"][-1 if name is None else names.index(name)], []
    for key, value in changes.items():
        if (value or None) != ((old := run.pop(key, None)) or None):
            told.append(f"{key} from {_written(old)} to {_written(value)}")
        if value:
            run[key] = value
    what = f'Run "{name or "Target"}": {"; ".join(told)}'
    return Change.edit(what, settings=draft.patches(), summary=f"{what}.") if told else None


def _written(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) if value else "unset"


def block_size(typed: str) -> int:
    """A block size as people type it: 1500, 1,500 or 1 500."""
    digits = "".join(typed.replace(",", "").split())
    if not (digits.isascii() and digits.isdigit() and len(digits) < 9):
        raise InputError(f'Block size "{typed}"', "it is not a whole number", "Try 1000.")
    check_block(int(digits))
    return int(digits)
