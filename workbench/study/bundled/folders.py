"""This module reads a user's folder as a borrowed set.

If the folder is not a study, a study is drafted for it in the cache.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path

from workbench.errors import InputError, attempt
from workbench.progress import Progress
from workbench.study.importing.downloads import read_downloads
from workbench.study.importing.drafting import Proposal, propose
from workbench.study.importing.files import survey
from workbench.study.labels.folder import stamps
from workbench.study.labels.sheets import write_sheet
from workbench.study.manifest.file import MANIFEST
from workbench.study.store.cache import cache_folder, digest, digest_of_files, keep, recall
from workbench.study.store.disk import locked, saving, stamp, write_atomic
from workbench.study.store.private import close_to_others, make_private_folder
from workbench.study.store.results import code_hash


def state_of(folder: Path) -> str:
    """Return a digest that changes whenever any file that a folder's set is made from changes."""
    files = [MANIFEST, "journal.jsonl", *(path for paths in survey(folder) for path in paths)]
    return digest([(path, stamp(folder / path)) for path in files], list(stamps(folder).values()))


def draft_folder(folder: Path, language: str) -> Path:
    """Return the place in the cache of the study that is drafted for a folder of texts."""
    return cache_folder() / "sets" / digest(str(folder), language)[:16]


def as_study(folder: Path, language: str, progress: Progress) -> Path:
    """Return the folder if it is a study, or else the path of a study drafted for it in the cache.

    The folder itself is never written to.
    """
    if (folder / MANIFEST).is_file():
        return folder
    draft = draft_folder(folder, language)
    seal, files = draft / ".seal", (draft / MANIFEST, draft / "labels" / "analyst.csv")

    def key() -> str:
        made = digest_of_files(path for path in files if path.is_file())
        return digest(code_hash(), state_of(folder), made)

    with saving(draft):
        make_private_folder(draft)
    with locked(draft):
        if recall(seal, key()) is None:
            proposal = _proposal(folder, language, progress)
            write_sheet(draft, proposal.labels, proposal.texts)
            write_atomic(draft, files[0], proposal.manifest.encode())
            for path in draft.rglob("*"):
                close_to_others(path)
            keep(seal, key(), b"")
    return draft


def _proposal(folder: Path, language: str, progress: Progress) -> Proposal:
    """Propose a study for a folder, with labels from the first table there that names its files.

    If there is no such table, the labels are guessed as `init` guesses them.
    """
    # A file that cannot be read keeps its entry, so that whatever rests on the set can refuse.
    files = replace(read_downloads(folder, language, progress), faults={})
    for table in ("labels/analyst.csv", *files.tables):
        proposal = attempt(partial(propose, files, {}, folder / table, root=folder))
        if not isinstance(proposal, InputError):
            return proposal
    return propose(files, {}, root=folder)
