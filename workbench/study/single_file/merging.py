"""This module merges several studies of one file. The others stay on disk, with their journals."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from workbench.errors import InputError, listing
from workbench.study.manifest.entries import TextEntry
from workbench.study.manifest.file import load_manifest
from workbench.study.manifest.patches import Draft
from workbench.study.single_file.folders import UNSTATED, FileStudy
from workbench.study.single_file.settings import change_settings
from workbench.study.snapshot import Snapshot
from workbench.study.store.disk import saving
from workbench.study.store.events import Cells, Change, Pin
from workbench.study.store.journal import Journal
from workbench.study.store.user_data import typed_state_file
from workbench.study.study import Study

_CARRIED_KEYS = "division", "partition", "features", "view", "controls", "drop", "unify"


def merged(studies: Sequence[FileStudy], tell: Callable[[str], object]) -> FileStudy:
    """Merge several studies of one file into one of them, and return that one.

    It gains the others' pins, and their labels and settings wherever it has none. `tell` is called
    with each message for the user.
    """
    main, *others = sorted(studies, key=_precedence, reverse=True)
    for other in others:
        try:
            _carry(other, main)
        except InputError as error:
            tell(f"Other work on this file could not be added. {error}")
            continue
        main.versions = list(dict.fromkeys([*main.versions, *other.versions]))
        main.paths = list(dict.fromkeys([*main.paths, *other.paths]))
        other.superseded = True
        main.save()
        other.save()
    if carried := [other.folder.name for other in others if other.superseded]:
        tell(
            "Your separate studies of this file are now one, with the pins and labels of all. "
            f"The others are kept as they were, in {main.folder.parent}: {listing(carried)}."
        )
    return main


def _precedence(study: FileStudy) -> tuple[bool, bool, str]:
    """Rank a study for keeping: first by splits and cleaning, which cannot be carried over.

    Studies that are alike in that are ranked by their latest work.
    """
    edits = Journal(study.folder).entries("edit", "labels")
    latest = edits[-1]["time"] if edits else ""
    with suppress(InputError):
        untouched = (TextEntry(id=study.text_id, path=study.copy),)
        return True, load_manifest(study.folder).text != untouched, latest
    return False, False, latest


def _carry(source: FileStudy, target: FileStudy) -> None:
    theirs = Study(source.folder).load().snapshot
    language = theirs.manifest.language
    if language != UNSTATED and load_manifest(target.folder).language == UNSTATED:
        summary = f'The language became "{language}", as in another study of the same file.'
        change_settings(target.folder, {"language": language}, summary)
    study = Study(target.folder).load()

    def renamed(text: str) -> str:
        return target.text_id if text == source.text_id else text

    for pin in theirs.history.pins.values():
        study.edit(_add_pin, pin.model_copy(update={"text": renamed(pin.text)}))
    study.edit(_add_labels, theirs, renamed)
    study.edit(_add_settings, theirs, renamed)
    typed, ours = typed_state_file(source.folder), typed_state_file(target.folder)
    if typed.exists() and not ours.exists():
        with saving(ours):
            ours.write_bytes(typed.read_bytes())


def _add_pin(snapshot: Snapshot, pin: Pin) -> Change | None:
    """Return the edit that adds another study's pin (a marked place), or None if it adds nothing.

    The screen shows one pin for a place, so two pins of one place become one with both notes.
    """
    pins = snapshot.history.pins
    if pin.id in pins:
        return None
    place = pin.text, pin.token, pin.words
    twin = next((p for p in pins.values() if (p.text, p.token, p.words) == place), None)
    if twin:
        if pin.note in twin.note:
            return None
        pin = twin.model_copy(update={"note": f"{twin.note}; {pin.note}".removeprefix("; ")})
    what = f"pin {pin.text} at {pin.citation}"
    return Change(event="edit", how="restored", what=what, pinned=pin)


def _add_labels(
    snapshot: Snapshot, theirs: Snapshot, renamed: Callable[[str], str]
) -> Change | None:
    ours = snapshot.sheet().columns
    cells: Cells = {}
    for partition, labels in theirs.labels.analyst.items():
        for text, label in labels.items():
            text = renamed(text)
            if text in snapshot.catalogue.ids and text not in ours.get(partition, {}):
                cells.setdefault(partition, {})[text] = "", label
    added = tuple(partition for partition in cells if partition not in ours)
    what = "add the labels of another study of the file"
    return Change.edit(what, cells=cells, added=added) if cells else None


def _add_settings(
    snapshot: Snapshot, theirs: Snapshot, renamed: Callable[[str], str]
) -> Change | None:
    draft, other = Draft(snapshot.folder), Draft(theirs.folder)
    for division in other.get("division", ()):
        division["text"] = renamed(division["text"])
    draft.update({key: other[key] for key in _CARRIED_KEYS if key in other and key not in draft})
    what = "add the settings of another study of the file"
    return Change.edit(what, settings=patches) if (patches := draft.patches()) else None
