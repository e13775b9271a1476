"""This module holds what is needed to open a study that the first release stored.

Such a study is never rewritten. Its journal has older kinds of entry, and its openings and split
points were taken when the file readers dropped less. The readers mark what they have dropped only
since then as `once_read`.
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from workbench.study.manifest.entries import SourceEntry, TeiEntry, TextEntry
from workbench.study.store.events import Change, Pin
from workbench.study.store.journal import Entry
from workbench.text.document import Document
from workbench.text.opening import loose
from workbench.text.places import Joint
from workbench.text.spelling import forms_of, speller
from workbench.text.text import Text

_OPENING = 400  # characters

Done = list[tuple[int, Change]]


def older_edit(entry: Entry, done: Done) -> Change | None:
    """Convert a journal entry in the first release's format to a `Change`, or return None.

    The entries converted are pins, unpins, splits and their undos. `done` holds the edits in force
    so far, each with its position in the journal.
    """
    match entry:
        case {"event": "pin"}:
            pin = Pin.model_validate(entry)
            return Change.edit(f"pin {pin.text} at {pin.citation}", pinned=pin)
        case {"event": "unpin", "pin": id}:
            pins = (change.pinned for _, change in done if change.pinned and change.pinned.id == id)
            return next((Change.edit(f"unpin {pin.text}", unpinned=pin) for pin in pins), None)
        case {"event": "split", "text": text, "second": second}:
            # It has no patches, only what the text's title and tokens were before.
            before = [(("text", key), entry.get(key) or None, None) for key in ("title", "tokens")]
            summary = entry.get("summary", "")
            return Change.edit(
                f"split {text}", split=(text, second), settings=before, summary=summary
            )
        case {"event": "seam_undo"}:
            inverses = (change.inverse() for _, change in reversed(done) if change.event == "edit")
            return next((change.model_copy(update={"how": "undo"}) for change in inverses), None)
    return None


def older_undo(done: Done, undo: Change) -> Done:
    """Return the edits in force, `done`, without the latest that has the same `event` as `undo`.

    The first release undid pins and splits separately from edits to labels.
    """
    last = max((step for step, change in done if change.event == undo.event), default=0)
    return [(step, change) for step, change in done if step != last]


def older_joints(
    parts: Sequence[TextEntry], whole: Mapping[str, str], splits: Mapping[str, tuple[str, bool]]
) -> dict[tuple[str, int], Joint]:
    """Return the places at which the first release split texts, by unsplit text and token.

    `parts` are the entries that are ranges of tokens, and `whole` maps each to its unsplit text.
    `splits` gives each second part its citation, and says whether its text had been whole.
    """
    joints: dict[tuple[str, int], Joint] = {}
    ranges = [(entry, entry.tokens) for entry in parts if entry.tokens]
    for entry, (start, _) in ranges:
        if entry.id in splits:
            citation, was_whole = splits[entry.id]
            joints.setdefault((whole[entry.id], start), Joint(entry.opens or "", citation, True))
            end = max(stop for other, (_, stop) in ranges if whole[other.id] == whole[entry.id])
            if was_whole:
                joints.setdefault((whole[entry.id], end), Joint(first_release=True))
    return joints


def recounted(joint: Joint, token: int, text: Text, document: Document) -> int:
    """Return the position `token` of a split, corrected for the words that are no longer read.

    The first release counted some words that the file readers now drop from `document`. A split
    (`joint`) that was made by a later release needs no correction.
    """
    for item in document.dropped if joint.first_release else ():
        if item.once_read and (place := int(np.searchsorted(text.spans[0], item.at))) < token:
            whole = len(item.sample.split()) == item.words
            dropped = len(forms_of(item.sample, text.language)) if whole else item.words
            token = max(token - dropped, place)
    return token


def former_opening(document: Document) -> str:
    """Return a document's opening as the first release read it, or "" if that is unchanged."""
    early = [item for item in document.dropped[:50] if item.once_read and item.at < _OPENING]
    pieces, start = [], 0
    for item in early:
        pieces += [document.text[start : item.at], item.sample]
        if len(item.sample.split()) < item.words:
            return " ".join(pieces)
        start = item.at
    return " ".join([*pieces, document.text[start : start + _OPENING]]) if early else ""


def once_opened_with(text: Text, former: str, expected: str) -> bool:
    """Return whether a text's former opening, if it has one, begins with the expected words."""
    if not former:
        return False
    spelling = speller(text.language, {}).normal
    typed, then = (
        "".join(loose([spelling[form] for form in forms_of(words, text.language)]))
        for words in (expected, former)
    )
    shared = min(len(typed), max(len(then) - 3, 1))  # its last word may be cut short
    return bool(typed) and typed[:shared] == then[:shared]


def has_no_reading_rules(entry: TextEntry, sources: Sequence[SourceEntry]) -> bool:
    """Return whether an entry is a whole file, with no rule that could have moved its opening.

    The first release recorded no rules when a text was accepted, so only such an entry is known not
    to have changed them.
    """
    cutting = entry.model_dump(include={"part", "pool", "pieces", "by"}, exclude_defaults=True)
    return not (cutting or any(source.drop or source.tei != TeiEntry() for source in sources))


def older_ids(
    entry: str, labels: Mapping[str, str], records: Callable[[], bytes]
) -> dict[str, str]:
    """Map each piece of an entry to its id in the first release, if the study has used that id.

    `labels` gives the pieces' labels in that release, and `records` the study's own files.
    """
    ids = {piece: f"{entry}-{label}" for piece, label in labels.items()}
    return {piece: id for piece, id in ids.items() if id.encode() in records()}


def as_first_read(rows: Sequence[Sequence[str]], encoding: str) -> list[list[str]]:
    """Return a sheet's cells as the first release sealed them, having read it as windows-1252."""
    return [[cell.encode(encoding).decode("cp1252", "replace") for cell in row] for row in rows]
