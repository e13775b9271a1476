"""This module builds the edits that accept, correct, add and remove a study's texts."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from workbench.errors import InputError, listing, suggest
from workbench.progress import silent
from workbench.study.importing.files import ids_of, survey
from workbench.study.importing.guesses import guess
from workbench.study.importing.numbering import NumberedSeries, Numbering
from workbench.study.importing.works import SeriesAnswer, possible_works, unused_name
from workbench.study.labels.sheets import WORK
from workbench.study.manifest.entries import TextEntry
from workbench.study.manifest.file import MANIFEST
from workbench.study.manifest.patches import Draft
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Accepted, Change
from workbench.study.texts.loading import StudyText, read_all
from workbench.study.texts.numbered_parts import undeclared_series


def accept(snapshot: Snapshot, ids: Iterable[str]) -> Accepted | None:
    """Return the journal entry that accepts the given texts, or None if there is none to accept.

    A text that contradicts its `opens` or `sha256` in study.toml is not accepted.
    """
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
    """Return the keys of a text's entry that can be corrected, with their present values."""
    of_entry = {key: getattr(text.entry, key) or "" for key in ("title", "work", "opens")}
    return of_entry | {key: getattr(text, key) for key in ("edition", "repository", "licence")}


def correct(snapshot: Snapshot, text: StudyText, key: str, value: str) -> Change | None:
    """Return the edit that sets a key of a text's entry, or deletes it if the value is empty."""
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


def unsettled(snapshot: Snapshot) -> list[NumberedSeries]:
    """Return the series of numbered texts not yet declared to be one work or separate works."""
    sheet = snapshot.labels.analyst
    return undeclared_series(snapshot.catalogue, sheet.get(WORK, {}), sheet.get("author", {}))


def settle_parts(snapshot: Snapshot, answers: Mapping[str, SeriesAnswer]) -> Change | None:
    """Return the edit that fills the sheet's `work` column for each series that has an answer.

    `answers` is keyed by the id of each series' first text.
    """
    texts, declared = snapshot.catalogue.texts, snapshot.labels.analyst.get(WORK, {})
    taken = {name.casefold() for text in texts.values() for name in (text.id, text.work)}
    works: dict[str, str] = {}
    said = []
    for series in unsettled(snapshot):
        if (answer := answers.get(series.ids[0])) == "parts":
            works |= dict.fromkeys(series.ids, unused_name(series.title, taken))
            said.append(f"Joined as one work: {listing(series.ids, 40)}.")
        elif answer == "works":
            works |= {id: texts[id].work for id in series.ids}
            said.append(f"Declared to be separate works: {listing(series.ids, 40)}.")
    cells = {id: (declared.get(id, ""), w) for id, w in works.items() if declared.get(id) != w}
    added = () if WORK in snapshot.sheet().columns else (WORK,)
    what = f"works of {listing(cells, 2)}"
    change = Change.edit(what, cells={WORK: cells}, added=added, summary=" ".join(said))
    return change if cells else None


def unlisted(snapshot: Snapshot) -> list[str]:
    """Return the files in the study's folder that look like texts but that no text is read from."""
    texts, sources = snapshot.manifest.text, snapshot.manifest.source
    used = {t.source or t.id for t in texts} | {member.source for t in texts for member in t.pool}
    entries = (*texts, *(source for name, source in sources.items() if name in used))
    named = {Path(entry.path) for entry in entries if entry.path}
    return [path for path in survey(snapshot.folder)[0] if Path(path) not in named]


def add_texts(snapshot: Snapshot, paths: Sequence[str]) -> Change | None:
    """Return the edit that adds files to the study as texts, or None if there is none to add.

    Titles and labels are guessed as in `init`, taking account of the files already in the study.
    """
    draft, texts = Draft(snapshot.folder), snapshot.catalogue.texts
    new = ids_of(paths, [*snapshot.catalogue.ids, *(entry.id for entry in draft.manifest.text)])
    entries = tuple(TextEntry(id=id, path=path) for id, path in new.items())
    read = read_all(snapshot.folder, draft.manifest.model_copy(update={"text": entries}), silent)
    known = {id: text for id, text in (*texts.items(), *read) if isinstance(text, StudyText)}
    files = {id: text.file for id, text in known.items()} | new
    guesses = guess(files, {id: text.header for id, text in known.items()})
    authors = guesses.columns["author"]
    authors |= _as_labelled(authors, snapshot.labels.analyst.get("author", {}), new)
    works = _works_of_new_parts(known, authors, new)
    draft.setdefault("text", []).extend(
        {
            "id": id,
            "path": path,
            **guesses.keys_of(id),
            **({WORK: works[id]} if id in works else {}),
        }
        for id, path in new.items()
    )
    cells = {
        name: column
        for name in guesses.columns.keys() & snapshot.labels.analyst.keys()
        if (
            column := {
                id: ("", guesses.columns[name][id]) for id in new if id in guesses.columns[name]
            }
        )
    }
    what, summary = f"add {listing(new, 2)}", f"Added {listing(new, 40)}."
    change = Change.edit(what, settings=draft.patches(), cells=cells, summary=summary)
    return change if new else None


def _as_labelled(
    guessed: Mapping[str, str], labelled: Mapping[str, str], new: Iterable[str]
) -> dict[str, str]:
    """Return, for new texts, the label that the sheet gives all other texts of the same author."""
    labels: dict[str, set[str]] = {}
    for id in guessed.keys() & labelled.keys():
        labels.setdefault(guessed[id], set()).add(labelled[id])
    usual = {person: min(names) for person, names in labels.items() if len(names) == 1}
    return {id: usual[guessed[id]] for id in new if guessed.get(id) in usual}


def _works_of_new_parts(
    texts: Mapping[str, StudyText], authors: Mapping[str, str], new: Mapping[str, str]
) -> dict[str, str]:
    """Return the work for each text in a numbered series that is evidently a single work.

    That is so if the series' existing texts are joined already, or if all of its texts are new and
    are numbered as parts.
    """
    taken = {name.casefold() for text in texts.values() for name in (text.id, text.work)}
    works: dict[str, str] = {}
    for series in possible_works(texts, {id: authors.get(id, "") for id in texts}):
        older = [texts[id] for id in series.ids if id not in new]
        if not older and series.kind is Numbering.PARTS:
            works |= dict.fromkeys(series.ids, unused_name(series.title, taken))
        elif len(older) > 1 and len({text.work for text in older}) == 1:
            works |= dict.fromkeys(series.ids, older[0].work)
    return works


def divide(snapshot: Snapshot, text: StudyText, level: str) -> Change:
    """Return the edit that divides a text into one text for each book, chapter or scene.

    The new texts keep the original's labels, and count as one work.
    """
    draft, entry = Draft(snapshot.folder), text.entry
    if entry.by or entry.pieces or entry.pool or entry.tokens:
        cause = "it is cut from a file, or pooled, already"
        raise InputError(text.id, cause, "Undo that first, or add the file again and divide that.")
    table = draft["text"][draft.place_of(entry)]
    table["by"] = level
    table.pop("opens", None)
    divided = entry.model_copy(update={"by": level, "opens": None})
    ids = []
    for id, piece in read_all(
        snapshot.folder, draft.manifest.model_copy(update={"text": (divided,)}), silent
    ):
        if isinstance(piece, InputError):
            raise piece
        ids.append(id)
    cells = {
        name: {text.id: (column[text.id], "")} | dict.fromkeys(ids, ("", column[text.id]))
        for name, column in snapshot.labels.analyst.items()
        if text.id in column
    }
    summary = f"{text.id} was divided by {level}, into {len(ids):,} texts."
    return Change.edit(f"divide {text.id}", settings=draft.patches(), cells=cells, summary=summary)


def remove_text(snapshot: Snapshot, id: str) -> Change:
    """Return the edit that takes a text out of the study. The text's file is not deleted.

    The text's labels are left open, so that the sheet names no unknown text.
    """
    draft, text = Draft(snapshot.folder), snapshot.catalogue.texts.get(id)
    if text and text.piece:
        _remove_piece(snapshot, draft, text)
    elif id in (ids := [entry.id for entry in draft.manifest.text]):
        del draft["text"][ids.index(id)]
    else:
        raise InputError(id, f"it has no entry in {MANIFEST}", "Read the study again.")
    labels = {name: column[id] for name, column in snapshot.labels.analyst.items() if id in column}
    cells = {name: {id: (label, "")} for name, label in labels.items()}
    labelled = f" (labelled {listing(labels.values())})" if labels else ""
    summary = f"Took {id} out of the study{labelled}."
    return Change.edit(f"remove {id}", settings=draft.patches(), cells=cells, summary=summary)


def _remove_piece(snapshot: Snapshot, draft: Draft, text: StudyText) -> None:
    rest = [t for t in snapshot.catalogue.texts.values() if t.entry is text.entry and t is not text]
    place = draft.place_of(text.entry)
    if not rest:
        del draft["text"][place]
        return
    table = draft["text"][place]
    table["piece"] = [other.piece for other in rest]
    if text.opens_as_expected:
        table["opens"] = rest[0].opening
    if len(rest) == 1:  # an entry of one piece is named in full
        table |= {} if {"source", "path", "url"} & table.keys() else {"source": text.entry.id}
        table |= {"id": rest[0].id, "title": rest[0].title, "work": rest[0].own_work}
