"""Changes to study.toml that go with a label edit, and are undone with it."""

from collections.abc import Iterator, MutableMapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit

from workbench.study.manifest.file import MANIFEST, edit_manifest
from workbench.study.store.disk import write_atomic
from workbench.study.store.events import Patch

_OURS = ("partition", "run")  # a journal from elsewhere may not point an undo at anything else


@contextmanager
def patched(folder: Path, patches: Sequence[Patch]) -> Iterator[None]:
    """Apply patches, and put study.toml back if what goes with them fails."""
    if not patches:
        yield
        return
    before = (folder / MANIFEST).read_bytes()
    with edit_manifest(folder) as document:
        taken: list[Any] = []
        for patch in patches:
            _apply(document, patch, taken)
    try:
        yield
    except Exception:
        write_atomic(folder, folder / MANIFEST, before)
        raise


def _apply(document: tomlkit.TOMLDocument, patch: Patch, taken: list[Any]) -> None:
    """A value that someone has changed since is left alone."""
    place, old, new = patch
    if len(place) < 2 or place[0] not in _OURS or not isinstance(key := place[-1], str):
        return
    table: Any = document
    for step in place[:-1]:
        if isinstance(table, MutableMapping) and isinstance(step, str):
            if step not in table:
                if old is not None or place[0] != "partition":
                    return
                inline = isinstance(table, tomlkit.items.InlineTable)
                table[step] = tomlkit.inline_table() if inline else tomlkit.table(table is document)
        elif not (isinstance(table, list) and isinstance(step, int) and 0 <= step < len(table)):
            return
        table = table[step]
    if not isinstance(table, MutableMapping) or table.get(key) != old:
        return
    if new is not None:
        # A table that is only being moved keeps its comments.
        table[key] = next((item for item in taken if item == new), new)
    elif old is not None:
        taken.append(table.pop(key))
