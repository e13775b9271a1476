"""This module provides a single undo and redo for every kind of edit."""

from typing import Literal

from workbench.errors import InputError, listing
from workbench.study.manifest.file import MANIFEST
from workbench.study.manifest.patches import Draft
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change
from workbench.study.texts.splits import joining


def undo(snapshot: Snapshot) -> Change | None:
    """Return the change that reverses the latest edit, or None if there is nothing to undo."""
    if not snapshot.history.done:
        return None
    change = snapshot.history.done[-1][1].inverse()
    return _replayed(snapshot, joining(snapshot, change) if change.joined else change, "undo")


def redo(snapshot: Snapshot) -> Change | None:
    """Return the change that repeats the edit last undone, or None if there is nothing to redo."""
    undone = snapshot.history.undone
    return _replayed(snapshot, undone[-1], "redo") if undone else None


def _replayed(snapshot: Snapshot, change: Change, how: Literal["undo", "redo"]) -> Change:
    """Adapt a change for an undo or a redo, so that it overwrites no later edit made by hand.

    A label that has since been changed by hand is kept. If the affected part of study.toml has been
    changed, none of the edit is replayed: an undo is skipped, and a redo raises InputError.
    """
    what = change.what.partition(" (but not ")[0]
    if change.settings and not Draft(snapshot.folder).apply(change.settings):
        what = f"{what}, since that part of {MANIFEST} has been changed by hand"
        if how == "redo":
            raise InputError("Redo", f"it cannot redo {what}", "Make the edit again.")
        return Change(event="edit", how="skipped", what=what)
    columns, cells, kept = snapshot.sheet().columns if change.cells else {}, {}, []
    for name, pairs in change.cells.items():
        now = {text: columns.get(name, {}).get(text, "") for text in pairs}
        if fits := {t: (now[t], b) for t, (a, b) in pairs.items() if fold(now[t]) == fold(a)}:
            cells[name] = fits
        kept += [text for text in pairs if text not in fits]
    if kept:
        what += f" (but not {listing(dict.fromkeys(kept), 3)}, changed since)"
    summary = change.summary.removeprefix("Undone: ").removeprefix("Redone: ")
    summary = summary and f"{how.capitalize()}ne: {summary}"
    anew = {"event": "edit", "how": how, "what": what, "cells": cells, "summary": summary}
    return change.model_copy(update=anew | {"time": None})
