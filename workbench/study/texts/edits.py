"""Adding files of the study's folder to it, and taking texts out. Both are journalled."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tomlkit

from workbench.errors import InputError, listing
from workbench.study.manifest.file import MANIFEST, edit_manifest, text_places
from workbench.study.study import Study
from workbench.study.texts.starting import author_in, ids_of, survey


def unlisted(study: Study) -> list[str]:
    """The files in the folder that look like texts, and that no text is read from."""
    texts = study.manifest.text
    used = {t.source or t.id for t in texts} | {each.source for t in texts for each in t.pool}
    entries = (*texts, *(source for name, source in study.manifest.source.items() if name in used))
    named = {Path(entry.path) for entry in entries if entry.path}
    return [path for path in survey(study.folder)[0] if Path(path) not in named]


def add_texts(study: Study, paths: Sequence[str]) -> None:
    """Files named Author_Title get their author, as in `init`."""
    new = ids_of(paths, study.catalogue.ids)
    with (
        study.journal.recording("added", texts=list(new), summary=f"Added {listing(new, 40)}."),
        edit_manifest(study.folder) as document,
    ):
        tables: Any = document.setdefault("text", tomlkit.aot())
        for id, path in new.items():
            tables.append({"id": id, "path": path})
    labels = study.load().labels
    for id, path in new.items():
        if (author := author_in(path)) and "author" in labels.analyst:
            labels.set("author", id, author)


def remove_text(study: Study, id: str) -> None:
    """Its file stays. Its labels are left open, so that the sheet names no unknown text."""
    labels = {name: column[id] for name, column in study.labels.analyst.items() if id in column}
    summary = f"Took {id} out of the study" + f" (labelled {listing(labels.values())})" * bool(
        labels
    )
    with (
        study.journal.recording("removed", text=id, summary=f"{summary}."),
        edit_manifest(study.folder) as document,
    ):
        tables: Any = document.get("text", [])
        if (place := text_places(document).get(id)) is None:
            cause = f"it has no entry of its own in {MANIFEST}"
            raise InputError(
                id, cause, "Press e, and choose among its entry's pieces with `piece`."
            )
        del tables[place]
    for partition in labels:
        study.labels.set(partition, id, None)
