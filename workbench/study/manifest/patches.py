"""A patch is a change to study.toml as a value, which can be applied, journalled and undone."""

import tomllib
from collections.abc import Iterator, MutableMapping, Sequence
from copy import deepcopy
from itertools import takewhile, zip_longest
from operator import eq
from pathlib import Path
from typing import Any

from workbench.errors import InputError
from workbench.study.manifest.entries import TextEntry
from workbench.study.manifest.file import MANIFEST, Manifest, manifest_text, parse_manifest
from workbench.study.manifest.layout import TomlLayout
from workbench.study.store.encodings import as_guessed
from workbench.study.store.events import Patch

Settings = dict[str, Any]
_TABLES = "partition", "features"
_ARRAYS = "run", "text", "disputed", "imitation", "view", "division"
# A stranger's journal may undo nothing else.
_EDITABLE = *_TABLES, *_ARRAYS, "controls", "drop", "unify"


class Draft(Settings):
    """A draft is study.toml as it is typed, which can be changed like any dictionary."""

    def __init__(self, folder: Path) -> None:
        self._name, (self._source, self._guessed) = str(folder / MANIFEST), manifest_text(folder)
        self.manifest = parse_manifest(self._source, self._name)
        self._stored = tomllib.loads(self._source)
        super().__init__(deepcopy(self._stored))

    def place_of(self, entry: TextEntry) -> int:
        if entry not in self.manifest.text:
            cause = f"its entry in {MANIFEST} has just changed"
            raise InputError(entry.id, cause, "Read the study again.")
        return self.manifest.text.index(entry)

    def patches(self) -> tuple[Patch, ...]:
        """Return the patches that turn the file as it was read into this draft."""
        return tuple(_difference(self._stored, self, ()))

    def apply(self, patches: Sequence[Patch]) -> bool:
        """Apply patches, or return False if someone else has changed a value that they replace."""
        return all(_apply(self, patch, []) for patch in patches)

    def saved(self, patches: Sequence[Patch]) -> tuple[bytes, Manifest]:
        """Return the text of the file with these patches, and its meaning, or refuse if invalid."""
        import tomlkit  # every command loads this module, and few edit
        from tomlkit.exceptions import TOMLKitError

        layout = TomlLayout(self._source)
        taken: list[Any] = []
        try:
            document = tomlkit.parse(layout.marked)
            fits = all(_apply(document, patch, taken) for patch in patches)
            edited = layout.restored(tomlkit.dumps(document))
            faithful = fits and tomllib.loads(edited) == document.unwrap()
        except (TOMLKitError, tomllib.TOMLDecodeError):
            faithful = False
        if not faithful:
            cause = "this change cannot be made in the way that the file is laid out"
            raise InputError(self._name, cause, "Make it by hand, in an editor.")
        data = (
            as_guessed(edited, self._guessed, Path(self._name))
            if self._guessed
            else edited.encode()
        )
        return data, parse_manifest(edited, self._name)


def _difference(before: Settings, after: Settings, place: tuple[Any, ...]) -> Iterator[Patch]:
    for key in {**before, **after}:
        if (old := before.get(key)) == (new := after.get(key)):
            continue
        if not place and key in _ARRAYS:
            yield from _entries(key, old or [], new or [])
        elif (not place and key in _TABLES) or type(old) is type(new) is dict:
            yield from _difference(old or {}, new or {}, (*place, key))
        else:
            yield (*place, key), old, new


def _entries(array: str, old: list[Any], new: list[Any]) -> Iterator[Patch]:
    """A text is patched whole, so that it can be found again if others are added above it."""
    start = _in_common(old, new)
    kept = _in_common(old[start:][::-1], new[start:][::-1])
    old, new = old[start : len(old) - kept], new[start : len(new) - kept]
    for step, (a, b) in enumerate(zip_longest(old, new)):
        if array == "run" and a and b:
            yield from _difference(a, b, (array, start + step))
        else:
            yield (array, start + min(step, len(new))), a, b


def _in_common(first: list[Any], second: list[Any]) -> int:
    return sum(1 for _ in takewhile(bool, map(eq, first, second)))


def _apply(document: Any, patch: Patch, taken: list[Any]) -> bool:
    """Apply a patch to a plain or a tomlkit document. `taken` holds what others have removed."""
    import tomlkit
    from tomlkit.items import InlineTable

    (*steps, key), old, new = patch if patch[0] else (("",), None, None)
    if (top := [*steps, key][0]) not in _EDITABLE:
        return False
    table = document
    if steps and top not in document and old is None:
        document[top] = tomlkit.aot() if top in _ARRAYS else tomlkit.table(True)
    try:
        for step in steps:
            table = table[step]
    except (LookupError, TypeError):
        return False
    if isinstance(table, list) and isinstance(key, int) and top in _ARRAYS and len(steps) == 1:
        fits = all(isinstance(side, dict | None) for side in (old, new))
        if not (fits and _replace_entry(table, key, old, new)):
            return False
    elif not isinstance(table, MutableMapping) or table.get(key) != old:
        return False
    elif new is None:
        taken.append(table.pop(key, None))
    else:  # a table that is only being moved keeps its comments
        inline = top in _ARRAYS or isinstance(table, InlineTable)
        table[key] = next((item for item in taken if item == new), _item(new, inline))
    if top in document and not document[top]:
        del document[top]
    return True


def _replace_entry(entries: Any, place: int, old: Settings | None, new: Settings | None) -> bool:
    from tomlkit.items import AoT

    if old is None:
        entries.insert(place, _item(new, not isinstance(entries, AoT)))
        return new is not None
    if old not in entries:
        return False
    entry = entries[entries.index(old)]
    if new is None:
        del entries[entries.index(old)]
    for key in (key for key in {**old, **new} if old.get(key) != new.get(key)) if new else ():
        if new and key in new:
            entry[key] = _item(new[key], True)
        else:
            del entry[key]
    return True


def _item(value: Any, inline: bool) -> Any:
    import tomlkit

    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table() if inline else tomlkit.table()
    table.update({key: _item(member, True) for key, member in value.items()})
    return table
