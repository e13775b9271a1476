"""This module finds changes to the settings that results rest on, for the journal to record."""

import json
from collections.abc import Mapping
from typing import Any

from workbench.study.store.events import SettingsSeen, Tables

FILE = "file "  # begins the name of a table that holds a hash of a file's contents
KEPT = ("disputed", "division", "view")  # the tables that keep an analysis for the report
_MOST_TOLD = 12


def is_keeping(name: str, old: object, new: object) -> bool:
    """Return whether a table's change only puts an analysis into the report, or takes it out."""
    return name.partition(" ")[0] in KEPT and (old is None or new is None)


def changed_tables(before: Tables, after: Tables) -> Tables:
    """Return each table of settings that differs, with None for a table that was removed.

    The table that holds a file's hash does not count as removed when the file is missing.
    """
    names = [*after, *(name for name in before if name not in after and not name.startswith(FILE))]
    return {name: after.get(name) for name in names if before.get(name) != after.get(name)}


def _written(value: Any) -> str:
    return "unset" if value in (None, "", [], {}) else json.dumps(value, ensure_ascii=False)


def changes_in_words(before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    """Describe each setting that differs between two tables as "key from old to new"."""
    pairs = ((key, before.get(key), after.get(key)) for key in {**before, **after})
    return ", ".join(f"{key} from {_written(a)} to {_written(b)}" for key, a, b in pairs if a != b)


def unrecorded(recorded: Tables, now: Tables, after_results: bool) -> SettingsSeen | None:
    """Return a journal entry for the settings changed outside workbench, or None if none were.

    `recorded` holds the settings as the journal has them, and `now` as they are. If results had
    been shown by then (`after_results`), the entry has a summary, which reports list.
    """
    if not (tables := changed_tables(recorded, now)):
        return None
    told = []
    for name, new in tables.items() if recorded and after_results else ():
        if is_keeping(name, recorded.get(name), new):
            continue
        if name.startswith(FILE):
            told += [f"the {name} was edited"] if recorded.get(name) else []
        elif (old := recorded.get(name)) is None or new is None:
            told.append(f"{name} was {'removed' if new is None else 'added'}")
            if new and not name.startswith(("text ", "source.")):
                keys = (f"{key} = {_written(value)}" for key, value in new.items() if value)
                told[-1] += f" ({', '.join(keys)})"
        else:
            told.append(f"{name}: {changes_in_words(old, new)}".removeprefix(": "))
    if len(told) > _MOST_TOLD:
        told[_MOST_TOLD:] = [f"and {len(told) - _MOST_TOLD:,} more, which the journal lists"]
    summary = f"Changed outside workbench, after results had been shown: {'; '.join(told)}."
    return SettingsSeen(event="settings", tables=tables, summary=summary if told else "")
