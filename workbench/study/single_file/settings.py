"""This module makes those changes to a lone file's study.toml that are not the user's edits."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from workbench.study.manifest.file import MANIFEST, load_manifest, manifest_text, parse_manifest
from workbench.study.store.commit import commit
from workbench.study.store.disk import locked
from workbench.study.store.events import SettingsSeen
from workbench.study.store.journal import Journal
from workbench.study.store.settings import changed_tables


def change_settings(folder: Path, values: Mapping[str, object], summary: str) -> None:
    """Set keys at the top of study.toml, or remove those that are None, and journal it."""
    import tomlkit

    with locked(folder):
        before, document = load_manifest(folder), tomlkit.parse(manifest_text(folder)[0])
        for key, value in values.items():
            if value is None:
                document.pop(key, None)
            else:
                document[key] = value
        source = tomlkit.dumps(document)
        after = parse_manifest(source, str(folder / MANIFEST))
        tables = changed_tables(before.deciding, after.deciding)
        event = SettingsSeen(event="settings", tables=tables, summary=summary)
        commit(Journal(folder), event.fields(), {folder / MANIFEST: source.encode()})


def follow_borrowed_folders(old_place: Path, folder: Path) -> None:
    """Correct the relative paths in `controls` after a study moves from `old_place` to `folder`."""

    def from_here(name: str) -> str:
        if not name.startswith("../"):
            return name
        borrowed = (old_place / name).resolve()
        with suppress(ValueError):  # on another drive, there is no relative path
            borrowed = Path(os.path.relpath(borrowed, folder.resolve()))
        return borrowed.as_posix() if len(borrowed.parts) > 1 else f"./{borrowed}"

    before = list(load_manifest(folder).controls)
    if (after := [from_here(name) for name in before]) != before:
        change_settings(folder, {"controls": after}, "")
