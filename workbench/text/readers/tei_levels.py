"""How a TEI file is cited: its divisions, verse lines and milestones."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from workbench.text.document import Level, layer_level
from workbench.text.readers.xml import Element

_WRAPPERS = {"edition", "translation"}
_CITED_MILESTONES = {"book", "chapter", "section", "page", "line"}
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
        self._verse: list[tuple[int, int, str]] = []
        self._tags: dict[str, list[tuple[int, int, str]]] = {"lemma": [], "pos": []}
        self._line: int | None = None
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

    def close_division(self, at: int) -> None:
        self._open.pop()[0].stop = at

    def verse_label(self, element: Element) -> str:
        """Editors number every fifth line or so: those between are counted on."""
        if label := element.get("n", "").strip():
            number = _NUMBER.match(label)
            self._line = int(number[0]) if number else None
            return label
        if self._line is None:
            return ""
        self._line += element.get("part", "").upper() not in ("M", "F")
        return str(self._line)

    def verse(self, start: int, stop: int, label: str) -> None:
        if not self._verse or self._verse[-1][1] <= start:
            self._verse.append((start, stop, label))

    def tag(self, word: Element, start: int, stop: int) -> None:
        """Of words inside a word, the inner ones count."""
        for layer, units in self._tags.items():
            value = word.get(layer, "").strip()
            if value and start < stop and (not units or units[-1][1] <= start):
                units.append((start, stop, value))

    def mark(self, name: str, element: Element, at: int) -> None:
        level = {"lb": "line", "pb": "page"}.get(name) or element.get("unit", "").casefold()
        if level and (label := " ".join(element.get("n", "").split())):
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
            levels.setdefault("line", Level.of("line", lines))
        for source in ("lb", "milestone", "pb"):  # the first to give a level keeps it
            for (name, level), marks in self._marks.items():
                if name == source and level not in levels:
                    stops = [at for at, _ in marks[1:]] + [length]
                    rows = [(at, stop, n) for (at, n), stop in zip(marks, stops, strict=True)]
                    levels[level] = Level.of(level, rows, level in _CITED_MILESTONES)
        tags = ((layer_level(layer), units) for layer, units in self._tags.items() if units)
        return [*levels.values(), *(Level.of(name, units, cited=False) for name, units in tags)]

    def _numbered_verse(self) -> list[tuple[int, int, str]]:
        """The lines before the first number are counted back from it."""
        first = next((i for i, (_, _, label) in enumerate(self._verse) if label), None)
        if first is None:
            return []
        number = _NUMBER.match(self._verse[first][2])
        numbered = enumerate(self._verse[:first], (int(number[0]) if number else 0) - first)
        before = [(start, stop, str(n)) for n, (start, stop, _) in numbered if n > 0]
        return before + [line for line in self._verse[first:] if line[2]]
