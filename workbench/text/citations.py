"""This module finds the units that a citation such as "book 3, line 12" or "II.iii.10" names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from workbench.text.document import Level
from workbench.text.numerals import roman_value

MOSTLY = 0.75  # of a text, which its main divisions cover; the strophes of a play cover less
OF_PRINT = "line", "page", "column"
_SCAN = re.compile(r"(?i)_|img|image|\.(?:jpe?g|png|tiff?)$")
_SHORT_NAMES = {"ll": "line", "vv": "line", "pp": "page", "bk": "book", "chs": "chapter"}


class Cited(NamedTuple):
    """This is a unit of one citation level. Its start and stop are offsets in the printed text."""

    start: int
    stop: int
    level: Level


class CitationIndex:
    """This class holds one text's citation levels, coarsest first, and indexes their labels."""

    def __init__(self, levels: Sequence[Level], length: int) -> None:
        self.levels, self._length = levels, length
        self._indexes: dict[tuple[Level, bool], dict[str, list[int]]] = {}

    def level_named(self, word: str) -> Level | None:
        """Return the first level that a word names, in full, in the plural or cut short."""
        return next((level for level in self.levels if _names(word.casefold(), level)), None)

    def search(self, citation: str, strict: bool = False) -> Iterator[Cited]:
        """Yield every unit that fits a citation, the likeliest first.

        A `strict` search is for a scholar's references. It takes II and 2 for one number, and it
        never takes a scene or a chapter that the text lacks for a line or a page.
        """
        wanted = " ".join(citation.casefold().split())
        # First as `Text.cite` writes it, and then as people type it.
        for words in (wanted.split(", "), re.findall(r"[^\s.,:]+", wanted)):
            if words:
                yield from self._within(words, 0, 0, self._length, strict)

    def _within(
        self, words: list[str], depth: int, start: int, stop: int, strict: bool
    ) -> Iterator[Cited]:
        passed_a_division = False
        for finer, level in enumerate(self.levels[depth:], depth + 1):
            readings = []  # each a label, and the words that are left for finer levels
            if len(words) > 1 and _names(words[0], level):
                readings.append((words[1], words[2:]))
            label = words[0].removeprefix(f"{level.name} ")
            needs_its_name = strict and (passed_a_division or level.name in ("page", "column"))
            if label != words[0] or not needs_its_name:
                readings.append((label, words[1:]))
            for label, rest in readings:
                for first, last in self._units(level, label, start, stop, strict):
                    if rest:
                        yield from self._within(rest, finer, first, last, strict)
                    else:
                        yield Cited(first, last, level)
            if not level.name.endswith(OF_PRINT):
                passed_a_division |= coverage(level, start, stop) > MOSTLY

    def _units(
        self, level: Level, label: str, start: int, stop: int, strict: bool
    ) -> list[tuple[int, int]]:
        """Return the spans with a label. Neighbours that share it, as half-lines do, are one."""
        if (level, strict) not in self._indexes:
            self._indexes[level, strict] = _index(level, strict)
        spans: list[tuple[int, int]] = []
        previous = None
        for unit in self._indexes[level, strict].get(_key(label) if strict else label, ()):
            first, last = level.units[unit, :2].tolist()
            if last > start and first < stop:
                first = spans.pop()[0] if previous == unit - 1 else first
                spans.append((max(first, start), min(last, stop)))
                previous = unit
        return spans


def coverage(level: Level, start: int, stop: int) -> float:
    """Return the share of a span of printed text that lies in a level's units."""
    return float(np.diff(np.clip(level.units[:, :2], start, stop)).sum() / (stop - start or 1))


def cited_label(level: Level, unit: int) -> str:
    """Return a unit's label as it is cited, which for a page is without a prefix such as "p."."""
    label = level.label(unit)
    return re.sub(r"^(?:pp?|pag|page)[. ]+(?=\w)", "", label) if level.name == "page" else label


def without_needless(levels: Sequence[Level]) -> list[Level]:
    """Return some levels without those that no scholar would cite.

    These are the parts or volumes in which a book was issued, where its chapters are numbered
    straight through, and pages that are labelled with the names of scans.
    """
    chapters = next((level.unit_labels() for level in levels if level.name == "chapter"), [])
    numbered_through = len(set(chapters)) == len(chapters) > 1

    def is_needless(level: Level) -> bool:
        if level.name in ("part", "volume"):
            return numbered_through and len(level.units) < len(chapters)
        scans = sum(bool(_SCAN.search(label)) for label in level.labels)
        return level.name == "page" and 2 * scans > len(level.labels) and len(levels) > 1

    return [level for level in levels if not is_needless(level)]


def number_of(label: str) -> int | None:
    """Return the number that a label begins with, in Arabic or Roman figures."""
    digits = re.match(r"\d{1,9}", label)
    return int(digits[0]) if digits else roman_value(label.rstrip("."))


def _names(word: str, level: Level) -> bool:
    return level.name.startswith(_SHORT_NAMES.get(word, word)) or word == f"{level.name}s"


def _index(level: Level, strict: bool) -> dict[str, list[int]]:
    index = defaultdict(list)
    for unit in range(len(level.units)):
        labels = {level.label(unit).casefold(), cited_label(level, unit).casefold()}
        if strict:  # some editions label a line 2.3.10, which in its scene is line 10
            labels |= {label.rpartition(".")[2] for label in labels if label[-1:].isdecimal()}
        for label in {*map(_key, labels)} if strict else labels:
            index[label].append(unit)
    return index


def _key(label: str) -> str:
    label = label.rstrip(".")
    return (label.lstrip("0") or label) if label.isdecimal() else str(roman_value(label) or label)
