"""Correcting what study.toml says about a text, on the record."""

from typing import Any

from workbench.errors import InputError
from workbench.study.manifest.file import MANIFEST, edit_manifest, text_places
from workbench.study.texts.catalogue import Catalogue
from workbench.study.texts.loading import StudyText


def correctable(text: StudyText) -> dict[str, str]:
    """The keys that can be corrected, with their present values."""
    return {
        "title": text.entry.title,
        "edition": text.edition,
        "repository": text.repository,
        "licence": text.licence,
        "work": text.entry.work or "",
        "opens": text.entry.opens or "",
    }


def correct(catalogue: Catalogue, text: StudyText, key: str, value: str) -> None:
    """Set a key of a text's entry, or with an empty value delete it."""
    old, entry = correctable(text)[key], text.entry.id
    if value == old:
        return
    summary = f'The {key} of {entry} was changed from "{old}" to "{value}".'
    fields = {"text": entry, "key": key, "old": old, "new": value, "summary": summary}
    with (
        catalogue.journal.recording("corrected", **fields),
        edit_manifest(catalogue.folder) as document,
    ):
        if (place := text_places(document).get(entry)) is None:
            raise InputError(entry, f"it is no longer in {MANIFEST}", "Press r to read it again.")
        table: Any = document.get("text", [])[place]
        if value:
            table[key] = value
        elif table.pop(key, None) is None:
            raise InputError(entry, f"its {key} comes from its source", f"Delete it in {MANIFEST}.")
