"""This module holds what is needed to open a study that the first release stored.

Such a study is never rewritten. Its journal has older kinds of entry, and its openings and split
points were taken when the file readers dropped less. The readers mark what they have dropped only
since then as `once_read`. Earlier releases also read every file that was not in Unicode in its
language's one code page, so the words that they recorded may be garbled.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, combinations

import numpy as np

from workbench.study.manifest.entries import SourceEntry, TeiEntry, TextEntry
from workbench.study.store.events import Change, Pin
from workbench.study.store.journal import Entry
from workbench.text.document import SAMPLE, Document, Dropped
from workbench.text.opening import loose
from workbench.text.places import Joint, locate
from workbench.text.spelling import forms_of, speller
from workbench.text.text import Text

_OPENING = 400  # characters
_WORDS = 8  # by which a place is found again
_MOST_REASONS = 3  # for which a reader drops something from an opening
# The beginnings of the reasons for what the user drops, and for what every release has dropped.
_NEVER_READ = "pattern ", "heading", "Project Gutenberg"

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


def former_openings(document: Document, sources: Sequence[SourceEntry]) -> list[str]:
    """Return the ways in which an earlier release, which dropped less, may have opened a document.

    Each puts back some kinds of what a file reader drops. What the user's rules drop stays out.
    """
    early = [item for item in document.dropped[:50] if item.at < _OPENING]
    has_rules = any(source.tei != TeiEntry() for source in sources) if early else False
    reasons = (i.reason for i in early if not (i.once_read or i.reason.startswith(_NEVER_READ)))
    doubtful = [] if has_rules else list(dict.fromkeys(reasons))[:_MOST_REASONS]
    choices = (combinations(doubtful, size) for size in range(len(doubtful) + 1))
    restored = (
        [item for item in early if item.once_read or item.reason in chosen]
        for chosen in chain.from_iterable(choices)
    )
    return [_opening_with(document, items) for items in restored if items]


def _opening_with(document: Document, restored: Sequence[Dropped]) -> str:
    pieces, start = [], 0
    for item in restored:
        pieces += [document.text[start : item.at], item.sample]
        if len(item.sample.split()) < item.words or len(item.sample) == SAMPLE:
            return " ".join(pieces)
        start = item.at
    return " ".join([*pieces, document.text[start : start + _OPENING]])


def once_opened_with(text: Text, formers: Sequence[str], expected: str) -> bool:
    """Return whether one of a text's former openings begins with the expected words."""
    spelling = speller(text.language, {}).normal
    typed, *openings = (
        "".join(loose([spelling[form] for form in forms_of(words, text.language)]))
        for words in (expected, *formers)
    )
    # An opening's last word may be cut short.
    shared = (then[: max(len(then) - 3, 1)][: len(typed)] for then in openings if then)
    return bool(typed) and any(map(typed.startswith, shared))


@lru_cache(maxsize=64)
def as_now_read(words: str, text: Text, encoding: str, near: int) -> str:
    """Return what stands in a text where an earlier release, misreading its bytes, saw `words`.

    `encoding` is the one in which the text is now read, and `near` the words' token then. Words
    that no misreading explains are returned as they are.
    """
    if not words or locate(text, words, near, exactly=True) is not None:
        return words
    for code_page in dict.fromkeys([text.language.code_page or "windows-1252", "windows-1252"]):
        with suppress(ValueError, LookupError):
            data = text.printed.encode(encoding, "ignore")
            then = Text.of(Document(data.decode(code_page, "replace")), text.language)
            if (token := locate(then, words, near, exactly=True)) is not None:
                before = then.printed[: then.spans[0][token]].encode(code_page, "replace")
                offset = len(data[: len(before)].decode(encoding, "ignore"))
                start = int(np.searchsorted(text.spans[1], offset, "right"))
                return " ".join(text.words(start, start + _WORDS))
    return words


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
