"""Changing a run in study.toml. It is journalled, as a choice made with results in sight."""

import json
from typing import TYPE_CHECKING, Any

import tomlkit

from workbench.analysis.features.corpus import check_block
from workbench.errors import InputError
from workbench.study.manifest.file import MANIFEST, edit_manifest, load_manifest
from workbench.study.protocol.plans import run_names
from workbench.study.store.disk import locked

if TYPE_CHECKING:
    from workbench.study.study import Study


def edit_run(study: "Study", name: str | None, **changes: Any) -> None:
    """Set keys of the run with that name, or of a new target. An empty value deletes its key."""
    with locked(study.folder):
        names = run_names(load_manifest(study.folder).run)
        if name is not None and name not in names:
            cause = f"{MANIFEST} no longer has it"
            raise InputError(f'Run "{name}"', cause, "Press r to read the study again.")
        with edit_manifest(study.folder) as document:
            if name is None:
                document.setdefault("run", tomlkit.aot()).append({"role": "target"})
            run: Any = document.get("run", [])[-1 if name is None else names.index(name)]
            before = {key: run.unwrap().get(key) for key in changes}
            for key, value in changes.items():
                if not value:
                    run.pop(key, None)
                elif isinstance(value, dict):
                    run[key] = tomlkit.inline_table()
                    run[key].update(value)
                else:
                    run[key] = value
        told = [
            f"{key} from {_written(before[key])} to {_written(value)}"
            for key, value in changes.items()
            if (value or None) != (before[key] or None)
        ]
        if told:
            summary = f'Run "{name or "Target"}": {"; ".join(told)}.'
            study.journal.append("run", run=name, summary=summary)


def _written(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) if value else "unset"


def block_size(typed: str) -> int:
    """A block size as people type it: 1500, 1,500 or 1 500."""
    digits = "".join(typed.replace(",", "").split())
    if not (digits.isascii() and digits.isdigit() and len(digits) < 9):
        raise InputError(f'Block size "{typed}"', "it is not a whole number", "Try 1000.")
    check_block(int(digits))
    return int(digits)
