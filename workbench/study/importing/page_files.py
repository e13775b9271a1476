"""This module finds the files that are the pages of one book, as OCR is often delivered."""

import glob
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from workbench.text.readers.recognition import HEAD, OCR_FORMATS, ocr_format
from workbench.text.readers.scans import is_mets, natural_order

NUMBERS = "[0-9]*"
"""This stands for the pages' numbers in a path that names a series of files."""

# A book's folder may keep each kind of its files in a folder of one of these names.
INNER_FOLDERS = "page", "alto", "hocr", "ocr", "xml", "fulltext", "txt", "text", "images"

_ENDINGS = ".xml", ".alto", ".hocr", ".html", ".htm", ".xhtml"
_PAGE_TAG = re.compile(rb"<(?:\w+:)?Page[\s>/]|<OBJECT[\s>]|class\s*=\s*[\"']?ocr_page\b")
_LARGEST_PAGE = 2**24  # bytes; a newspaper's page takes a quarter of this


def head_of(path: Path, size: int = HEAD) -> bytes:
    """Return a file's first bytes, or none if it is no ordinary file or cannot be read."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(size)
    except (OSError, ValueError):
        return b""


def page_files(path: Path) -> dict[str, Path]:
    """Return the pages, and any METS file, of a folder or of a pattern such as emma_*.xml.

    The result is empty if the path names no pages of OCR.
    """
    if path.is_dir():
        folder, names = path, _visible(path)
        if not (pages := pages_among(path, names)) and (inner := inner_folder(path)):
            folder, pages = inner, pages_among(inner, _visible(inner))
        mets = [path / name for name in names if is_mets(name)][:1] if pages else []
        return {file.name: file for file in (*(folder / name for name in pages), *mets)}
    if "*" not in path.name or path.exists():
        return {}
    names = [name for name in _visible(path.parent) if fnmatchcase(name, path.name)]
    return {name: path.parent / name for name in pages_among(path.parent, names)}


def inner_folder(folder: Path) -> Path | None:
    """Return the folder, with a name such as "alto", in which a book's folder keeps its pages."""
    names = {name.lower(): name for name in _visible(folder)}
    inner = (folder / names[name] for name in INNER_FOLDERS if name in names)
    return next((path for path in inner if pages_among(path, _visible(path))), None)


def _visible(folder: Path) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder) if not name.startswith("."))  # noqa: PTH208
    except (OSError, ValueError):
        return []


def pages_among(folder: Path, names: Iterable[str]) -> list[str]:
    """Return the files of OCR among these, in order, and with one file for each page.

    A file that is named like them is among them too, so that a damaged page is not passed over.
    """
    wanted = [name for name in names if name.lower().endswith(_ENDINGS) and not is_mets(name)]
    formats = {name: ocr_format(head_of(folder / name)) for name in wanted}
    shapes = {_shape(name) for name in wanted if formats[name]}
    by_page: dict[str, str] = {}
    for name in sorted(wanted, key=lambda name: (*OCR_FORMATS, "").index(formats[name])):
        if formats[name] or _shape(name) in shapes:
            by_page.setdefault(page_name(name), name)
    return sorted(by_page.values(), key=natural_order)


def page_name(name: str) -> str:
    """Return a file's name without its endings, which the picture and the OCR of a page share."""
    return re.sub(r"(?:[._-](?:alto|page|hocr|ocr|djvu))?\.\w+$", "", name, flags=re.I)


def _shape(name: str) -> str:
    return re.sub(r"\d+[rvab]?", "0", name)


def books_among(folder: Path, names: Sequence[str]) -> dict[str, list[str]]:
    """Return the series of numbered pages among a folder's files, each under its pattern.

    The pattern is "" if the folder's OCR is all one book. Files with several pages are no series.
    """
    pages = pages_among(folder, names)
    if len(pages) < 2:
        return {}
    if any(map(is_mets, names)) and _are_single_pages(folder, pages):
        return {"": pages}
    books = {
        prefix: members
        for prefix, members in _by_book([n for n in pages if re.search("[0-9]", n)]).items()
        if len(members) > 1 and _are_single_pages(folder, members)
    }
    if [*books.values()] == [pages]:
        return {"": pages}
    return {_pattern(prefix, members): members for prefix, members in books.items()}


def _by_book(pages: Sequence[str]) -> dict[str, list[str]]:
    """Group pages by what precedes their number. In bsb101_007, the first number is the book's."""
    books: dict[str, list[str]] = {}
    for prefix, members in _grouped(pages, lambda name: re.split("[0-9]", name)[0]).items():
        inner = _grouped(members, _before_last_number)
        numbers_books = max(map(len, inner.values())) >= max(2, min(3, len(inner)))
        books |= inner if numbers_books else {prefix: members}
    return books


def _before_last_number(name: str) -> str:
    return name[: [*re.finditer("[0-9]+", name)][-1].start()]


def _grouped(names: Iterable[str], key: Callable[[str], str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name in names:
        groups[key(name)].append(name)
    return groups


def _pattern(prefix: str, members: Sequence[str]) -> str:
    endings = {Path(name).suffix for name in members}
    return f"{glob.escape(prefix)}{NUMBERS}{endings.pop() if len(endings) == 1 else ''}"


def _are_single_pages(folder: Path, names: Sequence[str]) -> bool:
    sample = {names[0], names[len(names) // 2], names[-1]}
    return all(len(_PAGE_TAG.findall(head_of(folder / n, _LARGEST_PAGE))) < 2 for n in sample)
