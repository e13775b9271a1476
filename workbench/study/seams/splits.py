"""Splitting a text in study.toml into two parts of one work, and joining them again.

The first part keeps the text's id, so that labels, runs and acceptances still find it.
"""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import count
from typing import Any

import tomlkit

from workbench.errors import InputError
from workbench.study.manifest.entries import TextEntry
from workbench.study.manifest.file import MANIFEST, load_manifest, text_places
from workbench.study.selection import fold
from workbench.study.study import Study
from workbench.study.texts.catalogue import StudyText

RESTORED = ("title", "tokens")
"""The keys that a split changes in the first part's entry."""


def extent(text: StudyText) -> tuple[int, int]:
    """Where a text lies among the tokens of its unsplit entry."""
    start = text.entry.tokens[0] if text.entry.tokens else 0
    return start, start + len(text.text)


def free_id(study: Study, text: str) -> str:
    taken = set(map(fold, study.catalogue.ids))
    return next(id for n in count(2) if fold(id := f"{text}-part{n}") not in taken)


def split_entry(
    study: Study, document: tomlkit.TOMLDocument, text: StudyText, token: int, second: str
) -> None:
    entries: Any = document["text"]
    place = _place(study, text.entry)
    if text.piece:
        place = _single_out(study, entries, place, text)
    start, stop = extent(text)
    rest = entries[place].unwrap() | {"id": second, "title": f"{text.title}, part 2"}
    rest |= {"work": text.work, "tokens": [start + token, stop]}
    if not {"source", "path", "url", "pool"} & rest.keys():
        rest["source"] = text.entry.id
    rest.pop("opens", None)
    if study.catalogue.status(text.id) == "verified":
        rest["opens"] = " ".join(text.text.passage(token, token + 8).text.split())
    entries[place]["title"] = f"{text.title}, part 1"
    entries[place]["tokens"] = [start, start + token]
    _insert(entries, place + 1, rest)
    for selection, key, ids in _named_texts(document):
        if _matches(text.id, ids) and not _matches(second, ids):
            selection[key] = [*ids, second]


def join_entries(
    document: tomlkit.TOMLDocument, first: str, second: str, before: dict[str, Any]
) -> None:
    entries: Any = document.get("text", [])
    places = text_places(document)
    ranges = [entries[places[id]].get("tokens") if id in places else None for id in (first, second)]
    if not (ranges[0] and ranges[1] and ranges[0][1] == ranges[1][0]):
        cause = f"they are no longer neighbouring parts in {MANIFEST}"
        raise InputError(f"{first} and {second}", cause, "Press e to join them by hand.")
    for key in RESTORED:
        if before.get(key):
            entries[places[first]][key] = before[key]
        else:
            entries[places[first]].pop(key, None)
    del entries[places[second]]
    for selection, key, ids in _named_texts(document):
        if second in ids:
            kept = [id for id in ids if id != second] or [first]
            selection[key] = kept if len(kept) > 1 else kept[0]


def _place(study: Study, entry: TextEntry) -> int:
    entries = load_manifest(study.folder).text
    if entry not in entries:
        cause = f"its entry in {MANIFEST} has just changed"
        raise InputError(entry.id, cause, "Press r to read the study again.")
    return entries.index(entry)


def _single_out(study: Study, entries: Any, place: int, text: StudyText) -> int:
    """Give one of an entry's pieces an entry of its own, between those before and after it."""
    siblings = [other for other in study.catalogue.texts.values() if other.entry is text.entry]
    at, shared = siblings.index(text), entries[place].unwrap()
    if not {"source", "path", "url"} & shared.keys():
        shared["source"] = text.entry.id
    for step, group in enumerate(filter(None, (siblings[:at], [text], siblings[at + 1 :]))):
        keys = shared | {"piece": [member.piece for member in group]}
        if len(group) == 1:  # an entry of one piece is named in full
            keys |= {"id": group[0].id, "title": group[0].title, "shortest": 1}
        if text.opens_as_expected:
            keys["opens"] = group[0].opening
        if step:
            _insert(entries, place + step, keys)
        else:  # the entry itself stays, with its comments
            was = entries[place].unwrap()
            entries[place].update({k: v for k, v in keys.items() if was.get(k) != v})
    return place + bool(at)


def _insert(entries: Any, place: int, keys: dict[str, Any]) -> None:
    table = tomlkit.table() if isinstance(entries, tomlkit.items.AoT) else tomlkit.inline_table()
    for key, value in keys.items():
        if isinstance(value, dict):
            table[key] = tomlkit.inline_table()
            table[key].update(value)
        else:
            table[key] = value
    entries.insert(place, table)


def _named_texts(document: tomlkit.TOMLDocument) -> Iterator[tuple[Any, str, list[str]]]:
    """Every selection of a run that names texts by id."""
    for run in document.get("run", []):
        for selection in (run.get(name, {}) for name in ("texts", "held_out", "remove")):
            for key in [key for key in selection if fold(key) == "text"]:
                value = selection[key]
                yield selection, key, list(map(str, value if isinstance(value, list) else [value]))


def _matches(id: str, patterns: Sequence[str]) -> bool:
    return any(fold(id) == fold(p) or fnmatchcase(fold(id), fold(p)) for p in patterns)
