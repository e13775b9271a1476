"""Saving a journal entry and the files that it changes, so that a kill leaves all or none.

Each file is first written as a draft. Appending the entry is the moment at which the edit is
made, and only then do the drafts take the files' places. So after a kill, a draft that the
journal names is put in place, and any other is deleted. Callers hold the study's lock.
"""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

from workbench.study.store.disk import drafted, inside, saving
from workbench.study.store.journal import Journal


def commit(journal: Journal, entry: dict[str, Any], files: Mapping[Path, bytes]) -> None:
    drafts: dict[Path, Path] = {}
    mark = uuid4().hex[:12]
    try:
        for path, data in files.items():
            drafts[path] = drafted(journal.folder, path, data, f"{mark}-{_digest(path)}")
        journal.append(**entry, **({"drafts": mark} if drafts else {}))
    except Exception:
        for draft in drafts.values():
            draft.unlink()
        raise
    for path, draft in drafts.items():
        draft.replace(path)


def drafts_in(folder: Path) -> list[Path]:
    return [*folder.glob(".study.toml.*.tmp"), *folder.glob("labels/.*.[cCtT][sS][vV].*.tmp")]


def recover(journal: Journal) -> None:
    """Finish or forget what was cut short. A file that was changed since is never overwritten."""
    for draft in drafts_in(journal.folder):
        name, _, marks = inside(journal.folder, draft).stem[1:].rpartition(".")
        path, (mark, _, before) = draft.with_name(name), marks.partition("-")
        made = any(entry.get("drafts") == mark for entry in journal.entries())
        with saving(path):
            if made and _digest(inside(journal.folder, path)) == before:
                draft.replace(path)
            elif made:
                summary = f"An edit was cut short, and {name} then changed: it lacks that edit."
                journal.append("unfinished", summary=summary)
            draft.unlink(missing_ok=True)


def _digest(path: Path) -> str:
    return sha256(path.read_bytes() if path.is_file() else b"").hexdigest()[:12]
