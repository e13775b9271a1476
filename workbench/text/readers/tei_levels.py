"""This module finds how a TEI file is cited, by its divisions, verse lines and milestones."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from workbench.text.document import SPEAKER, VERSE_LINE, Level, layer_level
from workbench.text.readers.xml import Element

_WRAPPERS = {"edition", "translation"}
_CITED_MILESTONES = {"book", "chapter", "section", "page", "line"}
_NUMBERED_AFRESH = {"book", "poem"}
_STRAY_MARKS = 50  # a second numbering with under one mark in so many of the first is not cited
_SCHEME = re.compile("stephanus|bekker")
_FULL_REFERENCE = re.compile(r"\w+(\.\w+)*\.[0-9]+")
_NO_LINE = 10**9
_NUMBER = re.compile("[0-9]{1,9}")


@dataclass
class Unit:
    level: str
    start: int
    stop: int
    label: str
    place: int
    depth: int


def division_type(element: Element) -> str:
    kind = element.get("type", "").strip().casefold()
    return element.get("subtype", kind).strip().casefold() if kind == "textpart" else kind


class Citations:
    def __init__(self) -> None:
        self._divisions: defaultdict[str, list[Unit]] = defaultdict(list)
        self._top: list[Unit] = []
        self._open: list[tuple[Unit, Counter[str]]] = []
        self._counts: Counter[str] = Counter()
        self._marks: defaultdict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
        self._schemes: dict[tuple[str, str], str] = {}
        self._verse: list[tuple[int, int, str]] = []
        self._speeches: list[tuple[int, int, str]] = []
        self._tags: dict[str, list[tuple[int, int, str]]] = {"lemma": [], "pos": []}
        self._line: int | None = None
        self._first_of_division = self._unnumbered = 0  # among the verses: where each run began
        self._numbered = 0  # the last number that was printed
        self._depth_as_number = 0

    def open_division(self, element: Element, at: int) -> None:
        name = division_type(element)
        if not name or name == "div":
            name = "division" if element.get("n") else ""
        while name and any(unit.level == name for unit, _ in self._open):
            name = f"sub{name}"
        siblings = self._open[-1][1] if self._open else self._counts
        siblings[name] += 1
        label = " ".join(element.get("n", "").split())
        if name.endswith("division") and label == str(len(self._open) + 1):
            self._depth_as_number += 1
        unit = Unit(name, at, at, label, siblings[name], len(self._open))
        if not self._open:
            self._top.append(unit)
        if name and name not in _WRAPPERS:
            self._divisions[name].append(unit)
        self._open.append((unit, Counter()))
        self._first_of_division = len(self._verse)
        if name in _NUMBERED_AFRESH:
            self._line, self._numbered = None, _NO_LINE

    def close_division(self, at: int) -> None:
        self._open.pop()[0].stop = at

    def verse_label(self, element: Element) -> str:
        """Return a verse's number, counting on from the last one that the editor numbered."""
        if label := element.get("n", "").strip():
            number = _NUMBER.match(label)
            self._line = int(number[0]) if number else None
            if self._line is not None:
                self._count_back(self._line)
                self._numbered, self._unnumbered = self._line, len(self._verse) + 1
            return label
        if self._line is None:
            return ""
        self._line += element.get("part", "").upper() not in ("M", "F")
        return str(self._line)

    def _count_back(self, number: int) -> None:
        """Number a division's first lines from those after them, where the numbers begin again."""
        if number <= self._numbered and self._unnumbered <= self._first_of_division:
            for back in range(1, len(self._verse) - self._first_of_division + 1):
                self._verse[-back] = (
                    *self._verse[-back][:2],
                    str(number - back) if back < number else "",
                )

    def verse(self, start: int, stop: int, label: str) -> None:
        if not self._verse or self._verse[-1][1] <= start:
            self._verse.append((start, stop, label))

    def speech(self, start: int, stop: int, speaker: str) -> None:
        """Note who speaks a span. Where speeches lie inside a speech, the inner ones count."""
        if speaker and start < stop and (not self._speeches or self._speeches[-1][1] <= start):
            self._speeches.append((start, stop, speaker))

    def tag(self, word: Element, start: int, stop: int) -> None:
        """Note a word's lemma and tag. Where words lie inside a word, the inner ones count."""
        for layer, units in self._tags.items():
            value = word.get(layer, "").strip()
            if value and start < stop and (not units or units[-1][1] <= start):
                units.append((start, stop, value))

    def mark(self, name: str, element: Element, at: int) -> None:
        level = {"lb": "line", "pb": "page"}.get(name) or element.get("unit", "").casefold()
        if level and (label := " ".join(element.get("n", "").split())):
            scheme = _SCHEME.search(f"{element.get('resp')} {element.get('ed')}".lower())
            self._schemes.setdefault((name, level), scheme[0] if scheme else "marginal")
            self._marks[name, level].append((at, label))

    def levels(self, length: int) -> list[Level]:
        levels: dict[str, Level] = {}
        untyped = [name for name in self._divisions if name.endswith("division")]
        # The Deutsches Textarchiv writes a division's depth as its number.
        no_numbers = self._depth_as_number == sum(len(self._divisions[name]) for name in untyped)
        for name, units in sorted(self._divisions.items(), key=lambda item: item[1][0].depth):
            if no_numbers and name in untyped:
                continue
            if any(unit.label for unit in units):
                rows = [(unit.start, unit.stop, unit.label) for unit in units if unit.label]
            else:
                rows = [(unit.start, unit.stop, str(unit.place)) for unit in units]
            levels[name] = Level.of(name, rows)
        if self._top:
            named = len(self._top) == 1 or any(unit.level in levels for unit in self._top)
            rows = [(unit.start, unit.stop, str(n)) for n, unit in enumerate(self._top, 1)]
            levels = {"div": Level.of("div", rows, cited=not named), **levels}
        if lines := self._numbered_verse():
            levels.setdefault("line", Level.of("line", self._with_prose(lines, length)))
        for source in ("lb", "milestone", "pb"):  # the first to give a level keeps it
            for (name, level), marks in self._marks.items():
                if name != source:
                    continue
                found = Level.of(level, self._marked(marks, length), level in _CITED_MILESTONES)
                if level not in levels:
                    levels[level] = found
                elif name == "milestone" and set(found.labels) - set(levels[level].labels):
                    other = f"{self._schemes[name, level]} {level}"
                    # A few stray marks would be cited for all the text that follows them.
                    regular = len(marks) * _STRAY_MARKS >= len(levels[level].units)
                    levels[other] = replace(found, name=other, cited=found.cited and regular)
        verses = [(start, stop, "verse") for start, stop, _ in self._verse if start < stop]
        for name, rows in ((SPEAKER, self._speeches), (VERSE_LINE, verses)):
            if rows:
                levels.setdefault(name, Level.of(name, rows, cited=False))
        tags = ((layer_level(layer), units) for layer, units in self._tags.items() if units)
        return [*levels.values(), *(Level.of(name, units, cited=False) for name, units in tags)]

    def _with_prose(
        self, verse: list[tuple[int, int, str]], length: int
    ) -> list[tuple[int, int, str]]:
        """Add the lines of prose, where they share a numbering such as 2.3.10 with the verse."""
        taken = {label for _, _, label in verse}
        prose = [
            (at, length, label)
            for at, label in self._marks.get(("lb", "line"), ())
            if _FULL_REFERENCE.fullmatch(label) and label not in taken
        ]
        if not (prose and any(map(_FULL_REFERENCE.fullmatch, taken))):
            return verse
        lines = sorted([*verse, *prose], key=lambda line: line[0])
        following = [*(start for start, _, _ in lines[1:]), length]
        return [
            (start, min(stop, limit), label)
            for (start, stop, label), limit in zip(lines, following, strict=True)
        ]

    def _marked(self, marks: list[tuple[int, str]], length: int) -> Iterator[tuple[int, int, str]]:
        """Return units that run from each mark to the next, but not into a book numbered anew."""
        books = [*(unit.start for unit in self._divisions.get("book", ())), length]
        for (at, label), (stop, following) in pairwise([*marks, (length, "")]):
            both = _NUMBER.fullmatch(label) and _NUMBER.fullmatch(following)
            if both and int(following) <= int(label):
                stop = min(stop, books[bisect_right(books, at, hi=len(books) - 1)])
            yield at, stop, label

    def _numbered_verse(self) -> list[tuple[int, int, str]]:
        """Number the lines of verse. Those before the first number are counted back from it."""
        first = next((i for i, (_, _, label) in enumerate(self._verse) if label), None)
        if first is None:
            return []
        number = _NUMBER.match(self._verse[first][2])
        numbered = enumerate(self._verse[:first], (int(number[0]) if number else 0) - first)
        before = [(start, stop, str(n)) for n, (start, stop, _) in numbered if n > 0]
        return before + [line for line in self._verse[first:] if line[2]]
