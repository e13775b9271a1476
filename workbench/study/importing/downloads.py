"""This module reads a folder's files whole, and can divide them by their own structure."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from workbench.errors import InputError, listing
from workbench.progress import Progress, silent
from workbench.study.importing.files import READ, ids_of, survey
from workbench.study.importing.table import TABLES
from workbench.study.manifest.entries import TextEntry, TextSettings
from workbench.study.selection import fold
from workbench.study.texts.loading import StudyText, read_all
from workbench.text import language as languages
from workbench.text.groups import grouping_named, groupings


@dataclass(frozen=True)
class Downloads:
    """This holds a folder's texts, paths and reading errors by id, and lists its other files."""

    folder: Path
    language: str
    texts: dict[str, StudyText]
    paths: dict[str, str]
    faults: dict[str, InputError]
    strays: list[str]

    @property
    def tables(self) -> list[str]:
        """These are the paths of the stray files that may be tables of metadata."""
        return [path for path in self.strays if Path(path).suffix.lower() in TABLES]

    def levels(self) -> Counter[str]:
        """Count the files that have each level of division, such as book or chapter."""
        return Counter(name for text in self.texts.values() for name in text.text.divisions)


def read_downloads(
    folder: Path, language: str, progress: Progress = silent, apart: Path | None = None
) -> Downloads:
    """Read every text in a folder, and raise InputError if none can be read.

    `apart` is a subfolder whose texts are not wanted.
    """
    code = languages.language(language).code
    if not folder.is_dir():
        raise InputError(str(folder), "this is not a folder", "Name the folder of the texts.")
    paths, strays = (
        [path for path in group if not (apart and (folder / path).resolve().is_relative_to(apart))]
        for group in survey(folder)
    )
    ids = ids_of([path for path in paths if path != "./"])
    if "./" in paths:  # the folder itself is a book's pages
        ids = dict.fromkeys(ids_of([f"{folder.resolve().name}/"], ids), "./") | ids
    entries = tuple(TextEntry(id=id, path=path) for id, path in ids.items())
    results = dict(read_all(folder, TextSettings(language=code, text=entries), progress))
    faults = {id: fault for id, fault in results.items() if isinstance(fault, InputError)}
    texts = {id: text for id, text in results.items() if isinstance(text, StudyText)}
    if not texts:
        reasons = [str(fault) for fault in faults.values()][:3]
        if strays:
            reasons.append(f"Not read: {listing(strays)}.")
        remedy = " ".join([*reasons, f"These are read: {READ}."])
        raise InputError(str(folder), "it holds no text that can be read", remedy)
    return Downloads(folder, code, texts, {e.id: e.path or "" for e in entries}, faults, strays)


def divided(
    files: Downloads, by: str, progress: Progress
) -> tuple[dict[str, list[StudyText]], list[str]]:
    """Split the files at the level `by`, and return their pieces by file id, with any warning.

    The warning names the files that lack the level and so are kept whole.
    """
    levels = files.levels()
    level = next((n for n in levels if fold(by) in (n, f"{n}s")), None)
    having = [text for text in files.texts.values() if level in text.text.divisions]
    if not level and (level := grouping_named(by)):
        having = [text for text in files.texts.values() if level in groupings(text.text.document)]
    if not having:
        remedy = (
            f"They have: {listing(levels)}." if levels else "They have no headings. Leave it out."
        )
        raise InputError(f'Level "{by}"', "no file is divided in that way", remedy)
    entries = tuple(text.entry.model_copy(update={"by": level}) for text in having)
    pieces: dict[str, list[StudyText]] = {}
    for _, text in read_all(
        files.folder, TextSettings(language=files.language, text=entries), progress
    ):
        if isinstance(text, StudyText):
            pieces.setdefault(text.entry.id, []).append(text)
    whole = [id for id in files.texts if id not in pieces]
    return pieces, [f"not divided by {level}, and so kept whole: {listing(whole)}."] * bool(whole)
