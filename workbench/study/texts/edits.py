"""Edits to a study's texts: accepting, correcting, adding and taking out."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from workbench.errors import InputError, listing, suggest
from workbench.study.manifest.file import MANIFEST
from workbench.study.manifest.patches import Draft
from workbench.study.snapshot import Snapshot
from workbench.study.starting import author_in, ids_of, survey
from workbench.study.store.events import Accepted, Change
from workbench.study.texts.loading import StudyText


def accept(snapshot: Snapshot, ids: Iterable[str]) -> Accepted | None:
    """A text that contradicts study.toml (`opens`, `sha256`) is not accepted."""
    catalogue, seen = snapshot.catalogue, {}
    for id in ids:
        if id not in catalogue.texts and id not in catalogue.unreadable:
            raise InputError(id, "there is no such text", suggest(id, catalogue.ids))
        text = catalogue.texts.get(id)
        if text and not text.unlike_pin and catalogue.status(id) in ("unverified", "changed"):
            seen[id] = text.identity
    again = listing(id for id in seen if id in catalogue.accepted)
    summary = f"Accepted anew after a change of file or opening: {again}." if again else ""
    return Accepted(event="verified", texts=seen, summary=summary) if seen else None


def correctable(text: StudyText) -> dict[str, str]:
    """The keys that can be corrected, with their present values."""
    own = {key: getattr(text.entry, key) or "" for key in ("title", "work", "opens")}
    return own | {key: getattr(text, key) for key in ("edition", "repository", "licence")}


def correct(snapshot: Snapshot, text: StudyText, key: str, value: str) -> Change | None:
    """Set a key of a text's entry, or with an empty value delete it."""
    old, id, draft = correctable(text)[key], text.entry.id, Draft(snapshot.folder)
    if value == old:
        return None
    table = draft["text"][draft.place_of(text.entry)]
    if value:
        table[key] = value
    elif table.pop(key, None) is None:
        raise InputError(id, f"its {key} comes from its source", f"Delete it in {MANIFEST}.")
    summary = f'The {key} of {id} was changed from "{old}" to "{value}".'
    return Change.edit(f"{key} of {id}", settings=draft.patches(), summary=summary)


def unlisted(snapshot: Snapshot) -> list[str]:
    """The files in the folder that look like texts, and that no text is read from."""
    texts, sources = snapshot.manifest.text, snapshot.manifest.source
    used = {t.source or t.id for t in texts} | {each.source for t in texts for each in t.pool}
    entries = (*texts, *(source for name, source in sources.items() if name in used))
    named = {Path(entry.path) for entry in entries if entry.path}
    return [path for path in survey(snapshot.folder)[0] if Path(path) not in named]


def add_texts(snapshot: Snapshot, paths: Sequence[str]) -> Change | None:
    """Files named Author_Title get their author, as in `init`."""
    draft = Draft(snapshot.folder)
    new = ids_of(paths, [*snapshot.catalogue.ids, *(entry.id for entry in draft.manifest.text)])
    draft.setdefault("text", []).extend({"id": id, "path": path} for id, path in new.items())
    authors = {id: ("", author) for id, path in new.items() if (author := author_in(path))}
    cells = {"author": authors} if authors and "author" in snapshot.labels.analyst else {}
    what, summary = f"add {listing(new, 2)}", f"Added {listing(new, 40)}."
    change = Change.edit(what, settings=draft.patches(), cells=cells, summary=summary)
    return change if new else None


def remove_text(snapshot: Snapshot, id: str) -> Change:
    """Its file stays. Its labels are left open, so that the sheet names no unknown text."""
    draft = Draft(snapshot.folder)
    if id not in (ids := [entry.id for entry in draft.manifest.text]):
        remedy = "Press e, and choose among its entry's pieces with `piece`."
        raise InputError(id, f"it has no entry of its own in {MANIFEST}", remedy)
    del draft["text"][ids.index(id)]
    labels = {name: column[id] for name, column in snapshot.labels.analyst.items() if id in column}
    cells = {name: {id: (label, "")} for name, label in labels.items()}
    labelled = f" (labelled {listing(labels.values())})" if labels else ""
    summary = f"Took {id} out of the study{labelled}."
    return Change.edit(f"remove {id}", settings=draft.patches(), cells=cells, summary=summary)
