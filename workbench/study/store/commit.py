"""This module saves a journal entry and the files that it changes, either all of them or none.

Each file is first written as a draft. Appending the entry is the moment at which the edit is
made, and only then do the drafts take the files' places. So after a kill, a draft that the
journal names is put in place, and any other is deleted. If the system refuses a rename, the
files and the journal are put back as they were. Callers hold the study's lock.
"""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

from workbench.errors import InputError
from workbench.study.store.disk import (
    drafted,
    inside,
    put_in_place,
    read_bytes,
    saving,
    write_atomic,
)
from workbench.study.store.journal import Journal


def commit(journal: Journal, entry: dict[str, Any], files: Mapping[Path, bytes]) -> None:
    """Append an entry to the journal and write the given files, as one atomic edit."""
    drafts: dict[Path, Path] = {}
    mark = uuid4().hex[:12]
    try:
        for path, data in files.items():
            drafts[path] = drafted(journal.folder, path, data, f"{mark}-{_digest(path)}")
        originals = {path: read_bytes(path) for path in files if path.is_file()}
        journal_size = journal.append(**entry, **({"drafts": mark} if drafts else {}))
    except Exception:
        for draft in drafts.values():
            draft.unlink()
        raise
    replaced: dict[Path, bytes | None] = {}
    try:
        for path, draft in drafts.items():
            put_in_place(draft, path)
            replaced[path] = originals.get(path)
    except InputError as refusal:
        try:
            _restore(journal.folder, replaced)
            journal.retract(journal_size)
        except InputError as error:  # the entry and the drafts stay, so `recover` finishes it
            cause = "it could not be saved, so the edit is half made until it can be"
            raise InputError(refusal.subject, cause, refusal.remedy) from error
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
        raise


def _restore(folder: Path, originals: Mapping[Path, bytes | None]) -> None:
    """Give each file its former contents, or delete the file if its contents are given as None."""
    for path, data in originals.items():
        if data is None:
            with saving(path):
                path.unlink()
        else:
            write_atomic(folder, path, data)


def drafts_in(folder: Path) -> list[Path]:
    """Return the paths of the drafts of study.toml and of label sheets in a study's folder."""
    return [*folder.glob(".study.toml.*.tmp"), *folder.glob("labels/.*.[cCtT][sS][vV].*.tmp")]


def recover(journal: Journal) -> None:
    """Finish each interrupted edit that the journal records, and delete the drafts of any other.

    A file that has changed since its draft was written is never overwritten.
    """
    for draft in drafts_in(journal.folder):
        name, _, marks = inside(journal.folder, draft).stem[1:].rpartition(".")
        path, (mark, _, before) = draft.with_name(name), marks.partition("-")
        made = any(entry.get("drafts") == mark for entry in journal.entries())
        with saving(path):
            if made and _digest(inside(journal.folder, path)) == before:
                put_in_place(draft, path)
            elif made:
                summary = f"An edit was cut short, and {name} then changed: it lacks that edit."
                journal.append("unfinished", summary=summary)
            draft.unlink(missing_ok=True)


def _digest(path: Path) -> str:
    return sha256(path.read_bytes() if path.is_file() else b"").hexdigest()[:12]
