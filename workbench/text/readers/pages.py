"""This module joins printed pages, from a PDF or from OCR, into one running text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise
from unicodedata import normalize

from workbench.text.document import Document, Dropped, Level
from workbench.text.headings import is_heading
from workbench.text.numerals import roman_value
from workbench.text.readers.unread import DAMAGED_PAGE, DISORDERED_PAGES, MISSING_PAGES

RUNNING_HEAD, PAGE_NUMBER, CATCHWORD = "running head", "page number", "catchword"

_NUMBER_ALONE = re.compile(r"\W*(\d{1,4}|[ivxlc]{1,8})\W*")
_NUMBER_AT_AN_END = re.compile(r"^\W*(\d{1,4})\s|\s(\d{1,4})\W*$")
_LONGEST_HEAD = 100  # characters
_MOST_LINES = 3  # of furniture at the top of a page, or at its foot
_NEIGHBOURS = -2, -1, 1, 2  # left and right pages often have different heads
_ALIKE = 0.85  # of two readings of one head, which OCR seldom reads twice in the same way


@dataclass
class PrintedPage:
    """This is one page's lines in the order of reading. An empty line ends a paragraph."""

    lines: list[str] = field(default_factory=list)
    label: str = ""  # by which it is cited
    printed: str = ""  # the number that is printed on it
    position: int | None = None  # the number that its file gives it among the scans
    omitted: list[tuple[str, str]] = field(default_factory=list)  # each a reason and a text

    def omit(self, reason: str, text: str) -> None:
        if text.strip():
            self.omitted.append((reason, text))
        if reason == PAGE_NUMBER and (number := _NUMBER_ALONE.fullmatch(text.lower())):
            self.printed = self.printed or number[1]


def joined(pages: Sequence[PrintedPage]) -> Document:
    """Return the pages' text, cited by page, without running heads, page numbers or catchwords.

    Lines keep their ends, so a word that is broken by a hyphen is read whole, even across pages.
    """
    for page in pages:
        page.lines = [" ".join(normalize("NFC", line).split()) for line in page.lines]
    for _ in range(_MOST_LINES):
        if not sum([_strip_furniture(pages, 0), _strip_furniture(pages, -1)]):
            break
    _strip_catchwords(pages)
    _note_disorder(pages)
    texts, marks, length = list[str](), list[tuple[int, str]](), 0
    dropped: list[Dropped] = []
    for page in pages:
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(page.lines).strip())
        reasons = {reason for reason, _ in page.omitted}  # no word is joined across a gap
        text = "…\n" * (MISSING_PAGES in reasons) + text + " …" * (DAMAGED_PAGE in reasons)
        dropped += [Dropped.of(length, reason, words) for reason, words in page.omitted]
        marks.append((length, page.label))
        texts.append(f"{text}\n" if text else "")
        length += len(texts[-1])
    return Document("".join(texts), [Level.from_marks("page", marks, length)], dropped)


def _edge(page: PrintedPage, end: int) -> str:
    """Return a page's first line if `end` is 0, or its last if it is -1."""
    while page.lines and not page.lines[end]:
        del page.lines[end]
    return page.lines[end] if page.lines else ""


def _strip_furniture(pages: Sequence[PrintedPage], end: int) -> int:
    """Drop each page's first or last line if it is a head or a number, and count those dropped."""
    edges = _Edges(pages, end)
    reasons = [edges.kind(index) for index in range(len(pages))]
    for page, reason in zip(pages, reasons, strict=True):
        if reason:
            page.omit(reason, page.lines.pop(end))
    return sum(map(bool, reasons))


class _Edges:
    """These are the first or the last lines of a book's pages, to be compared with one another."""

    def __init__(self, pages: Sequence[PrintedPage], end: int) -> None:
        self._pages, self._end = pages, end
        self._lines = [_edge(page, end) for page in pages]
        self._keys = [_letters(line) if len(line) <= _LONGEST_HEAD else "" for line in self._lines]
        self._numbers = [_number_in(line) for line in self._lines]
        self._at_edge, edges = Counter(self._keys), set(self._lines)
        inner = (line for page in pages for line in page.lines[2:-2] if line in edges)
        self._inside = Counter(inner)

    def kind(self, index: int) -> str:
        """Return the kind of furniture that a page's line is, or "" if it is text."""
        line, key, page = self._lines[index], self._keys[index], self._pages[index]
        if number := _NUMBER_ALONE.fullmatch(line):
            return PAGE_NUMBER if number[1].isdecimal() or self._in_step(index) else ""
        # What also stands inside the pages is a speaker's name or a refrain.
        if not key or self._inside[line] >= self._at_edge[key] or is_heading(line):
            return ""
        is_numbered, has_no_stop = self._in_step(index), line[-1] not in '.,;:!?…"”’»-'
        is_set_as_head = line.isupper() or (line.istitle() and has_no_stop)
        if is_numbered > 1 and self._end == 0 and len(page.lines) > 3 and _is_title(line):
            return RUNNING_HEAD  # it names the page's own subject, and so does not recur
        if is_set_as_head or is_numbered:
            return RUNNING_HEAD if self._recurs(index, _ALIKE if _is_title(line) else 1) else ""
        is_frequent = self._at_edge[key] >= (3 if has_no_stop and not line[0].islower() else 5)
        return RUNNING_HEAD if is_frequent and self._recurs(index, 1) else ""

    def _near(self, index: int) -> Iterator[int]:
        return (index + step for step in _NEIGHBOURS if 0 <= index + step < len(self._pages))

    def _in_step(self, index: int) -> int:
        """Count the nearby pages whose numbers agree with the number in a page's line."""
        if (number := self._numbers[index]) is None:
            return 0
        return sum(
            number + other - index in (self._numbers[other], _value(self._pages[other].printed))
            for other in self._near(index)
        )

    def _recurs(self, index: int, likeness: float) -> bool:
        """Return whether a line stands again on a nearby page that is not this one over again."""
        key, lines = self._keys[index], self._pages[index].lines
        keys = [self._keys[i] for i in self._near(index) if self._pages[i].lines != lines]
        if key in keys or likeness == 1 or self._has_numeral(index):
            return key in keys
        return any(SequenceMatcher(None, key, other).ratio() >= likeness for other in keys)

    def _has_numeral(self, index: int) -> bool:
        """Return whether a line ends as "SONNET XVIII" does, and so must recur exactly."""
        return bool(roman_value(self._lines[index].split()[-1].strip(".")))


def _letters(line: str) -> str:
    return "".join(filter(str.isalpha, line.casefold()))


def _value(number: str) -> int | None:
    return int(number) if number.isdecimal() and len(number) < 9 else roman_value(number)


def _number_in(line: str) -> int | None:
    found = len(line) <= _LONGEST_HEAD and (
        _NUMBER_ALONE.fullmatch(line) or _NUMBER_AT_AN_END.search(line)
    )
    return _value(found[found.lastindex or 0]) if found else None


def _is_title(line: str) -> bool:
    words = re.findall(r"[^\W\d_]+", line)
    return 0 < len(words) <= 8 and 2 * sum(word[0].isupper() for word in words) >= len(words)


def _strip_catchwords(pages: Sequence[PrintedPage]) -> None:
    """Drop the word under a page's last line that repeats the next page's first, in old books."""
    repeating = [
        page
        for page, following in pairwise(pages)
        if " " not in (word := _edge(page, -1))
        and len(page.lines) > 1
        and _letters(word)
        and _letters(_edge(following, 0).partition(" ")[0]).startswith(_letters(word))
    ]
    for page in repeating if len(repeating) >= max(2, len(pages) / 10) else ():
        page.omit(CATCHWORD, page.lines.pop())


def _note_disorder(pages: Sequence[PrintedPage]) -> None:
    """Note the pages that are out of order, if their numbers are too regular to be misread."""
    numbered = [page for page in pages if page.printed.isdecimal() and len(page.printed) < 9]
    numbers = [int(page.printed) for page in numbered]
    if not numbers or len(set(numbers)) < len(numbers) or max(numbers) - min(numbers) >= len(pages):
        return
    for before, page in pairwise(numbered):
        if int(page.printed) < int(before.printed):
            page.omit(DISORDERED_PAGES, f"{page.printed} after {before.printed}")
