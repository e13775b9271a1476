"""This module makes one text of a book's OCR, which may be one file or a file for each page."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from urllib.parse import unquote

from workbench.errors import InputError, attempt
from workbench.text.document import Document
from workbench.text.readers.ocr import Scan
from workbench.text.readers.pages import PrintedPage, joined
from workbench.text.readers.unread import DAMAGED_PAGE, MISSING_PAGES, REORDERED_PAGES
from workbench.text.readers.xml import parse

_Placed = tuple[str, PrintedPage]  # a page, after the name of its file


def is_mets(name: str) -> bool:
    """Return whether a file is named as the METS file is that lists a book's pages."""
    return name.lower().endswith("mets.xml")


def natural_order(name: str) -> list[tuple[int, str]]:
    """Return the key by which page2 comes before page10."""
    parts = re.split(r"(\d+)", name.casefold())
    return [(len(p.lstrip("0")), p.lstrip("0")) if p.isdecimal() else (0, p) for p in parts]


def read_scan(
    files: Mapping[str, bytes], name: str, read: Callable[[bytes, str], Scan]
) -> tuple[Document, dict[str, str]]:
    """Return the text and the language of a book's OCR.

    `files` has one file under the name "", or a folder's pages and any METS file by their names.
    `read` reads one file. A damaged page is noted and left out, unless every page is damaged.
    """
    listed = _listed_in_mets(files)
    names = sorted((file for file in files if not is_mets(file)), key=natural_order)
    names.sort(key=lambda file: listed.get(_stem(file), len(listed)))
    placed, faults, languages = list[_Placed](), list[InputError](), Counter[str]()
    for file in names:
        try:
            scan = read(files[file], f"{name}/{file}" if file else name)
        except InputError as fault:
            faults.append(fault)
            scan = Scan([PrintedPage(omitted=[(DAMAGED_PAGE, file)])])
        for page in scan.pages[-1:] if scan.breaks_off else ():
            page.omit(DAMAGED_PAGE, f"the end of {file or 'the file'}")
        placed += [(file, page) for page in scan.pages]
        languages += scan.languages
    if faults and len(faults) == len(names):
        raise faults[0]
    numbers = None if listed else _stated_numbers(placed)
    if numbers:
        placed, numbers = _sorted(placed, numbers), sorted(numbers)
    numbers = numbers or _numbers_in_names(placed) or [*range(1, len(placed) + 1)]
    _note_gaps(placed, numbers)
    pages = [page for _, page in placed]
    prefix = "n" if any(page.printed for page in pages) else ""  # as the Internet Archive has it
    for page, number in zip(pages, numbers, strict=True):
        page.label = page.printed or f"{prefix}{number}"
    language = max(filter(None, languages), key=languages.__getitem__, default="")
    return joined(pages), {"language": language} if language else {}


def _stem(address: str) -> str:
    return address.rpartition("/")[2].rpartition(".")[0]


def _listed_in_mets(files: Mapping[str, bytes]) -> dict[str, int]:
    """Return each file's place in the physical order of a METS file, by its name's stem."""
    name = next(filter(is_mets, files), None)
    if name is None or isinstance(mets := attempt(lambda: parse(files[name], name)), InputError):
        return {}
    stems = {
        file.get("ID"): _stem(unquote(place.get("{http://www.w3.org/1999/xlink}href", "")))
        for file in mets.iter("{*}file")
        for place in file.iter("{*}FLocat")
    }
    maps = sorted(mets.iter("{*}structMap"), key=lambda m: m.get("TYPE", "").lower() != "physical")
    divisions = [division for first in maps[:1] for division in first.iter("{*}div")]
    divisions.sort(key=lambda division: natural_order(division.get("ORDER", "")))
    ids = (e.get("FILEID") for d in divisions for fptr in d.findall("{*}fptr") for e in fptr.iter())
    places = {stem: n for n, stem in enumerate(dict.fromkeys(stems.get(id, "") for id in ids))}
    return places if all(_stem(file) in places for file in files if not is_mets(file)) else {}


def _stated_numbers(placed: Sequence[_Placed]) -> list[int] | None:
    """Return the pages' numbers among the scans, if each good page states one of its own.

    Programs that read one picture at a time give all pages the same number. A damaged page is taken
    to follow the page before it.
    """
    good = [page.position for _, page in placed if not _is_damaged(page)]
    stated = {number for number in good if number is not None}
    if not stated or len(stated) < len(good) or len(good) == 1 < len(placed):
        return None
    numbers, last = [], min(stated) - 1 - _leading_damage(page for _, page in placed)
    for _, page in placed:
        numbers.append(last := last + 1 if page.position is None else page.position)
    return [number + max(1 - min(numbers), 0) for number in numbers]  # some count from 0


def _is_damaged(page: PrintedPage) -> bool:
    return page.position is None and any(reason == DAMAGED_PAGE for reason, _ in page.omitted)


def _leading_damage(pages: Iterable[PrintedPage]) -> int:
    return next(index for index, page in enumerate(pages) if not _is_damaged(page))


def _sorted(placed: Sequence[_Placed], numbers: Sequence[int]) -> list[_Placed]:
    """Return the pages in the order of their numbers, with a note on each that stood too late."""
    for index in range(1, len(placed)):
        if numbers[index] < numbers[index - 1]:
            for moved in (index - 1, index):
                file, page = placed[moved]
                if all(reason != REORDERED_PAGES for reason, _ in page.omitted):
                    number = f"page {numbers[moved]}"
                    page.omit(REORDERED_PAGES, f"{file} is {number}" if file else number)
    return [placed[index] for index in sorted(range(len(placed)), key=numbers.__getitem__)]


def _numbers_in_names(placed: Sequence[_Placed]) -> list[int] | None:
    """Return the last number in each page's file name, or else the first, if they count upwards."""
    found = [re.findall(r"\d{1,9}", file) for file, _ in placed]
    for end in (-1, 0) if all(found) else ():
        numbers = [int(numbers[end]) for numbers in found]
        if all(before < after for before, after in pairwise(numbers)):
            return numbers
    return None


def _note_gaps(placed: Sequence[_Placed], numbers: Sequence[int]) -> None:
    """Note where the numbers skip, unless they mostly do, as those of a catalogue would."""
    gaps = [index for index in range(1, len(numbers)) if numbers[index] > numbers[index - 1] + 1]
    for index in gaps if 2 * len(gaps) < len(numbers) else ():
        placed[index][1].omit(MISSING_PAGES, f"between {numbers[index - 1]} and {numbers[index]}")
