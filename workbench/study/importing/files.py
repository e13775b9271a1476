"""This module finds the texts in a folder and gives them ids."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

from workbench.errors import InputError
from workbench.study.manifest.entries import MOST_TEXTS
from workbench.text.readers.registry import ENDINGS

READ = "plain text, TEI, HTML, EPUB, Word, Markdown, PDF, CoNLL-U, Tesserae and Text-Fabric"
# These are a repository's own files, and the files that stylo and workbench leave behind.
_NOT_TEXTS = {
    *("readme", "license", "licence", "copying", "requirements", "__cts__", "changelog"),
    *("contributing", "stylo_config", "wordlist", "table_with_frequencies", "report"),
}


def survey(folder: Path) -> tuple[list[str], list[str]]:
    """Return the relative paths in a folder that look like texts, and the other visible files."""
    paths, strays = list[str](), list[str]()
    for here, names in _walk(folder, strays):
        if "otype.tf" in names:
            paths.append(here.as_posix())
            continue
        for path in (here / name for name in sorted(names) if not name.startswith((".", "~$"))):
            wanted = path.suffix.lower() in ENDINGS and path.stem.lower() not in _NOT_TEXTS
            wanted &= path.parts[0] != "labels"
            if wanted and not any("\ud800" <= c <= "\udfff" for c in str(path)):
                paths.append(path.as_posix())
            elif path.parts[0] != "labels":
                strays.append(ascii(str(path)) + " (rename it)" if wanted else str(path))
        if len(paths) > MOST_TEXTS:
            cause = f"it holds over {MOST_TEXTS:,} texts, the most that a study may have"
            raise InputError(str(folder), cause, "Choose a smaller folder.")
    return paths, strays


def _walk(folder: Path, skipped: list[str]) -> Iterator[tuple[Path, list[str]]]:
    """Yield each visible folder once, with its files, and add the unread folders to `skipped`.

    Links are followed after the real folders, so that a text keeps its own path if it has one.
    """

    def note_unreadable(error: OSError) -> None:
        skipped.append(f"{os.path.relpath(error.filename, folder)} (it cannot be opened)")

    top, visited, starts = folder.resolve(), set[Path](), [folder]
    for start in starts:
        if start != folder and (start.resolve() in visited or start.resolve() in top.parents):
            where = "around this one" if start.resolve() in top.parents else "that is read already"
            skipped.append(f"{start.relative_to(folder)} (a link to a folder {where})")
            continue
        for root, folders, names in os.walk(start, onerror=note_unreadable):
            visited.add(Path(root).resolve())
            inner = [Path(root, n) for n in sorted(folders) if not n.startswith((".", "__MACOSX"))]
            starts += [path for path in inner if path.is_symlink()]
            folders[:] = [
                p.name for p in inner if not p.is_symlink() and p.resolve() not in visited
            ]
            yield Path(root).relative_to(folder), names


def stem_of(path: str) -> str:
    """Return a file's tidied name, without its extension if that is the extension of a text."""
    return tidy_name(Path(path).stem if Path(path).suffix.lower() in ENDINGS else path)


def tidy_name(name: str) -> str:
    """Return a name without unprintable characters, slashes or extra spaces, or "text" if empty."""
    visible = "".join(c if c.isprintable() else " " for c in normalize("NFC", name))
    return " ".join(visible.replace("/", "-").split()) or "text"


def ids_of(paths: Sequence[str], used: Iterable[str] = ()) -> dict[str, str]:
    """Give each path a unique id that is not in `used`, and return the paths by id.

    An id is the file's stem. Where stems clash, the folders are put before the stem, and if the ids
    still clash, a number is added.
    """
    stems = Counter(stem_of(path).casefold() for path in paths)
    ids: dict[str, str] = {}
    taken = Counter(id.casefold() for id in used)
    for path in paths:
        name = stem_of(path)
        if stems[name.casefold()] > 1:
            name = tidy_name("-".join([*Path(path).parts[:-1], name]))
        id = name
        while taken[id.casefold()] or (id != stem_of(path) and id.casefold() in stems):
            taken[name.casefold()] += 1
            id = f"{name}-{taken[name.casefold()]}"
        taken[id.casefold()] += 1
        ids[id] = path
    return ids
