"""These edits split a text in study.toml into two parts of one work, and join them again.

The first part keeps the text's id, so that labels, runs and acceptances still find it.
"""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import count

from workbench.analysis.features.corpus import SMALLEST_BLOCK
from workbench.errors import InputError
from workbench.study.manifest.patches import Draft, Settings
from workbench.study.manifest.runs import SELECTIONS
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change
from workbench.study.texts.loading import StudyText
from workbench.study.texts.split_points import bounds_of
from workbench.text.places import Joint


def extent(text: StudyText) -> tuple[int, int]:
    """Return the first token and the end of a text, among the tokens of its unsplit entry."""
    return text.start, text.start + len(text.text)


def split(snapshot: Snapshot, text: StudyText, token: int) -> Change:
    """Cut a text before a token. Both parts keep its labels, and stay disputed if it was."""
    if not SMALLEST_BLOCK <= token <= len(text.text) - SMALLEST_BLOCK:
        cause = f"a part of under {SMALLEST_BLOCK} tokens cannot be measured"
        raise InputError(text.id, cause, "Split it further from its ends.")
    taken, draft = set(map(fold, snapshot.catalogue.ids)), Draft(snapshot.folder)
    second = next(id for n in count(2) if fold(id := f"{text.id}-part{n}") not in taken)
    place, entries, (start, stop) = draft.place_of(text.entry), draft["text"], extent(text)
    own = {"source", "path", "url", "pool"} & entries[place].keys()
    source = {} if own else {"source": text.entry.id}
    if text.piece:
        place = _single_out(snapshot, entries, place, text, source)
    rest = entries[place] | source | {"id": second, "title": f"{text.title}, part 2"}
    rest |= {"work": text.work, "tokens": [start + token, stop]}
    rest.pop("opens", None)
    if snapshot.catalogue.status(text.id) == "verified":
        rest["opens"] = _joint(text, token).words
    entries[place] |= {"title": f"{text.title}, part 1", "tokens": [start, start + token]}
    entries.insert(place + 1, rest)
    joints = _joints(snapshot, text, entries) | {start + token: _joint(text, token)}
    for selection, key, ids in _named_texts(draft):
        if _matches(text.id, ids) and not _matches(second, ids):
            selection[key] = [*ids, second]
    if text.id in snapshot.disputed:  # or the second part would become a known work
        claims = zip(draft["disputed"], draft.manifest.disputed, strict=True)
        claim = next(table for table, entry in claims if fold(entry.text) == fold(text.id))
        draft["disputed"].append(claim | {"text": second})
    if marked := snapshot.imitations.get(text.id):
        draft["imitation"].append({"text": second, "of": marked.of})
    columns, citation = snapshot.sheet().columns.items(), text.text.cite(token)
    return Change.edit(
        f"split {text.id} at {citation}",
        split=(text.id, second),
        joints=joints,
        settings=draft.patches(),
        cells={
            name: {second: ("", column[text.id])} for name, column in columns if text.id in column
        },
        summary=f"{text.id} was split at {citation}; the second part is {second}.",
    )


def _joint(text: StudyText, token: int) -> Joint:
    return Joint(" ".join(text.text.passage(token, token + 8).text.split()), text.text.cite(token))


def _joints(snapshot: Snapshot, text: StudyText, entries: list[Settings]) -> dict[int, Joint]:
    """Return the points at which a text's unsplit whole was split before, by their present tokens.

    The token ranges of its other parts in `entries`, the `[[text]]` tables, are brought up to date
    in place. A text that was never split gives only its end.
    """
    if not text.entry.tokens:
        return {len(text.text): Joint()}
    origin, joints = snapshot.history.origin, dict[int, Joint]()
    for id, bounds in bounds_of(snapshot.manifest, snapshot.history).items():
        part = snapshot.catalogue.texts.get(id)
        if part and origin.get(id, id) == origin.get(text.id, text.id):
            known = zip(extent(part), bounds, strict=True)
            joints |= {at: joint._replace(first_release=False) for at, joint in known if joint}
            if id != text.id:
                entries[[str(table["id"]) for table in entries].index(id)]["tokens"] = [
                    *extent(part)
                ]
    return joints


def joining(snapshot: Snapshot, undo: Change) -> Change:
    """Return the edit that undoes a split. The second part loses whatever labels it has."""
    (first, second), patches = undo.joined or ("", ""), undo.settings
    draft = Draft(snapshot.folder)
    entries = {entry["id"]: entry for entry in draft.get("text", ())}
    # The first release recorded only what the title and the tokens had been.
    before = {at[1]: new for at, _, new in patches if at in (("text", "title"), ("text", "tokens"))}
    if before and {first, second} <= entries.keys():
        for key, value in before.items():
            entries[first].pop(key, None)
            entries[first] |= {key: value} if value else {}
        draft["text"].remove(entries[second])
        for selection, key, ids in _named_texts(draft):
            if second in ids:
                selection[key] = [id for id in ids if id != second] or [first]
        patches = draft.patches()
    columns = snapshot.sheet().columns.items()
    cells = {name: {second: (column[second], "")} for name, column in columns if second in column}
    return undo.model_copy(update={"settings": patches, "cells": cells})


def _single_out(
    snapshot: Snapshot, entries: list[Settings], place: int, text: StudyText, source: Settings
) -> int:
    """Give a text that is one piece of an entry, such as a chapter, an entry of its own.

    In `entries`, the `[[text]]` table at `place` is replaced by tables for the pieces before, this
    text and the pieces after, each with the keys in `source` added. Return the index of this text's
    table.
    """
    siblings = [other for other in snapshot.catalogue.texts.values() if other.entry is text.entry]
    at, tables = siblings.index(text), []
    for group in filter(None, (siblings[:at], [text], siblings[at + 1 :])):
        tables.append(keys := entries[place] | source | {"piece": [part.piece for part in group]})
        if len(group) == 1:  # an entry of one piece is named in full
            keys |= {"id": group[0].id, "title": group[0].title, "shortest": 1}
            keys |= {"work": text.own_work} if text.entry.by else {}
        if text.opens_as_expected:
            keys["opens"] = group[0].opening
    entries[place : place + 1] = tables
    return place + bool(at)


def _named_texts(draft: Draft) -> Iterator[tuple[Settings, str, list[str]]]:
    """Yield every selection in a run that names texts by their ids."""
    for selection in (run.get(name, {}) for run in draft.get("run", ()) for name in SELECTIONS):
        for key, value in list(selection.items()):
            if fold(key) == "text":
                yield selection, key, list(map(str, value if isinstance(value, list) else [value]))


def _matches(id: str, patterns: list[str]) -> bool:
    return any(fold(id) == fold(p) or fnmatchcase(fold(id), fold(p)) for p in patterns)
