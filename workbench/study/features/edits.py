"""This module adds, changes and deletes feature families in study.toml."""

from collections.abc import Mapping

from pydantic import ValidationError

from workbench.analysis.features.spec import PROTOCOL
from workbench.errors import InputError
from workbench.study.manifest.features import FeatureEntry, check_family_name
from workbench.study.manifest.file import MANIFEST, explain
from workbench.study.manifest.patches import Draft, Settings
from workbench.study.manifest.runs import run_names
from workbench.study.selection import loosely
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change
from workbench.study.store.settings import changes_in_words

SHARED_WORDS = {"items": "words", "n": 1, "culling": 100}
"""These keys define a family of the words that every text has, so variant spellings drop out."""


def typed_family(typed: Mapping[str, str]) -> tuple[str, Settings]:
    """Validate the typed fields of a family, and return its name and its keys for study.toml.

    An empty field gives no key.
    """
    keys: Settings = {key: value for key, value in typed.items() if value and key != "name"}
    for key in keys.keys() & {"n", "size"}:
        digits = keys[key].replace(",", "")
        keys[key] = int(digits) if digits.isdecimal() and len(digits) < 12 else keys[key]
    try:
        check_family_name(typed["name"])
        entry = FeatureEntry.model_validate(keys)
    except ValidationError as error:
        raise explain(error, "The family") from error
    except ValueError as error:
        cause, _, remedy = str(error).partition(". ")
        raise InputError("The family", cause, remedy) from error
    keys = {"items": entry.items} | entry.model_dump(exclude_defaults=True)
    if entry.culling and entry.culling.is_integer():
        keys["culling"] = int(entry.culling)
    return typed["name"], keys


def save_family(
    snapshot: Snapshot, old: str | None, name: str, keys: Settings, run: str | None = None
) -> Change | None:
    """Return the edit that replaces the family `old` with this one, or None if nothing changes.

    If `old` is None, the family is new, and it is also added to the run whose name is `run`.
    """
    draft = Draft(snapshot.folder)
    tables = draft.setdefault("features", {})
    before = tables.pop(old, {})
    if loosely(name) in map(loosely, tables):
        raise InputError(f'Features "{name}"', "it exists already", "Choose another name.")
    tables[name] = keys
    for title, entry, table in _runs(draft):
        if old is None and title == run:
            table["families"] = [*(entry or (family.name for family in PROTOCOL)), name]
        elif old and old != name and loosely(old) in map(loosely, entry):
            table["families"] = [name if loosely(used) == loosely(old) else used for used in entry]
    if old is None:
        what = f"add the features {name}"
        told = ", ".join(f"{key} = {value}" for key, value in keys.items())
        summary = f'The features "{name}" ({told}) were added' + (
            f' to run "{run}".' if run else "."
        )
    else:
        what = f"change the features {old}"
        told = changes_in_words({"name": old} | before, {"name": name} | keys)
        summary = f'The features "{old}" were changed: {told}.'
    patches = draft.patches()
    return Change.edit(what, settings=patches, summary=summary) if patches else None


def delete_family(snapshot: Snapshot, name: str) -> Change:
    """Return the edit that deletes a family and removes it from every run.

    A run that has no family left goes back to the protocol's three families.
    """
    draft = Draft(snapshot.folder)
    if draft.get("features", {}).pop(name, None) is None:
        cause = f"{MANIFEST} no longer has it"
        raise InputError(f'Features "{name}"', cause, "Read the study again.")
    for _, entry, table in _runs(draft):
        if len(kept := [used for used in entry if loosely(used) != loosely(name)]) < len(entry):
            table["families"] = kept or None
    summary = f'The features "{name}" were deleted.'
    return Change.edit(f"delete the features {name}", settings=draft.patches(), summary=summary)


def _runs(draft: Draft) -> list[tuple[str, tuple[str, ...], Settings]]:
    """Return the name, the family names and the editable settings table of each run."""
    runs = draft.manifest.run
    families = (run.families for run in runs)
    return list(zip(run_names(runs), families, draft.get("run", ()), strict=True))
