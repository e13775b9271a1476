"""This module finds the texts in a folder and gives them ids."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

from workbench.errors import InputError
from workbench.study.importing import page_files
from workbench.study.manifest.entries import MOST_TEXTS
from workbench.text.readers.collection_rules import fields_in_name, has_signature
from workbench.text.readers.recognition import ENDINGS
from workbench.text.readers.scans import is_mets

READ = (
    "plain text, TEI, HTML, EPUB, Word, Markdown, PDF, OCR (ALTO, PAGE, hOCR, DjVuXML), treebanks, "
    "CoNLL-U, Tesserae and Text-Fabric"
)
# These are a repository's own files, and the files that stylo and workbench leave behind.
_NOT_TEXTS = {
    *("readme", "license", "licence", "copying", "requirements", "__cts__", "changelog"),
    *("contributing", "stylo_config", "wordlist", "table_with_frequencies", "report"),
}


def survey(folder: Path) -> tuple[list[str], list[str]]:
    """Return the relative paths in a folder that look like texts, and the other visible files.

    A book that has a file for each page is one text. Its path is its folder's, with a final slash,
    or a pattern if the folder holds other OCR too.
    """
    paths, strays, taken = list[str](), list[str](), set[Path]()
    for here, names in _walk(folder, strays):
        if "otype.tf" in names:
            paths.append(here.as_posix())
            continue
        if here in taken:
            continue
        names = sorted(name for name in names if not name.startswith((".", "~$")))
        books, names = _books(folder, here, names, taken)
        paths += books
        for path in (here / name for name in names):
            wanted = path.suffix.lower() in ENDINGS and path.stem.lower() not in _NOT_TEXTS
            wanted = wanted or has_signature(page_files.head_of(folder / path, 100))
            wanted &= path.parts[0] != "labels"
            if wanted and _can_be_written(path):
                paths.append(path.as_posix())
            elif path.parts[0] != "labels":
                strays.append(ascii(str(path)) + " (rename it)" if wanted else str(path))
        if len(paths) > MOST_TEXTS:
            cause = f"it holds over {MOST_TEXTS:,} texts, the most that a study may have"
            raise InputError(str(folder), cause, "Choose a smaller folder.")
    return paths, strays


def _can_be_written(path: Path) -> bool:
    """Return whether a path can stand in study.toml, which one that is not Unicode cannot."""
    return not any("\ud800" <= c <= "\udfff" for c in str(path))


def _books(
    top: Path, here: Path, names: list[str], taken: set[Path]
) -> tuple[list[str], list[str]]:
    """Return the paths of the books whose pages are in a folder, and the names of its other files.

    The pictures and plain copies of those pages are among neither. If the pages are in an inner
    folder, that and its like are added to `taken`.
    """
    folder = top / here
    if here.parts[:1] == ("labels",) or not _can_be_written(here):
        return [], names
    books = page_files.books_among(folder, [n for n in names if _can_be_written(Path(n))])
    inner = page_files.inner_folder(folder) if here.parts else None
    if inner and not page_files.pages_among(folder, names):
        listed = [*os.listdir(inner), *filter(is_mets, names)]  # noqa: PTH208
        if "" in (inside := page_files.books_among(inner, listed)):
            books, kinds = inside, page_files.INNER_FOLDERS
            taken.update(here / p.name for p in folder.iterdir() if p.name.lower() in kinds)
    pages = {page_files.page_name(name) for members in books.values() for name in members}
    others = [
        n for n in names if page_files.page_name(n) not in pages and not (books and is_mets(n))
    ]
    return [(here / name).as_posix() if name else f"{here.as_posix()}/" for name in books], others


def is_book_of_pages(path: str) -> bool:
    """Return whether a path from `survey` names a book that has a file for each page."""
    return path.endswith("/") or page_files.NUMBERS in path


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
    name = Path(path).name
    if page_files.NUMBERS in name:
        return tidy_name(name.partition(page_files.NUMBERS)[0].rstrip(" ._-") or "pages")
    if path.endswith("/") or fields_in_name(name):
        return tidy_name(name or "pages")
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
