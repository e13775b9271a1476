"""What a reader makes of a file: running text, its citable units, and what was left out."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from workbench.text.scan import Offsets

Span = tuple[int, int]
BETWEEN_PARTS = "\n\n"
_SAMPLE = 70


class Dropped(NamedTuple):
    at: int
    reason: str
    words: int
    sample: str
    once_read: bool = False  # the first release counted it, so its studies' positions include it

    @classmethod
    def of(cls, at: int, reason: str, text: str, once_read: bool = False) -> "Dropped":
        words = text.split()
        return cls(at, reason, len(words), " ".join(words[:_SAMPLE])[:_SAMPLE], once_read)


@dataclass(frozen=True, eq=False)
class Level:
    """One way to cite (by book, by line): units in order, which do not overlap.

    A row of `units` is start, stop and code. The label is `labels[code]`, or else the code.
    """

    name: str
    units: Offsets
    labels: Sequence[str] = ()
    cited: bool = True

    @classmethod
    def of(cls, name: str, units: Iterable[tuple[int, int, str]], cited: bool = True) -> "Level":
        codes: dict[str, int] = {}
        rows = [(start, stop, codes.setdefault(label, len(codes))) for start, stop, label in units]
        return cls(name, np.array(rows, np.int64).reshape(-1, 3), tuple(codes), cited)

    @classmethod
    def from_marks(cls, name: str, marks: Sequence[tuple[int, str]], end: int) -> "Level":
        """Each unit runs from its mark to the next."""
        stops = [*(at for at, _ in marks[1:]), end]
        return cls.of(name, ((at, stop, n) for (at, n), stop in zip(marks, stops, strict=False)))

    def label(self, unit: int) -> str:
        code = int(self.units[unit, 2])
        return self.labels[code] if self.labels else str(code)

    def unit_labels(self) -> list[str]:
        codes = self.units[:, 2].tolist()
        return [self.labels[code] for code in codes] if self.labels else list(map(str, codes))

    def within(self, outer: "Level") -> "Level":
        """With each unit ending where the next of an outer level begins, if that is sooner."""
        units, edges = self.units.copy(), np.append(outer.units[:, 0], np.iinfo(np.int64).max)
        units[:, 1] = np.minimum(units[:, 1], edges[np.searchsorted(edges, units[:, 0], "right")])
        return replace(self, units=units)

    def unit_at(self, offset: int) -> int | None:
        unit = bisect_right(self.units[:, 0], offset) - 1
        return unit if unit >= 0 and offset < self.units[unit, 1] else None


@dataclass(frozen=True, eq=False)
class Document:
    text: str
    levels: Sequence[Level] = ()
    dropped: Sequence[Dropped] = ()

    def with_level(self, level: Level) -> "Document":
        """A level of the same name gives way."""
        others = [other for other in self.levels if other.name != level.name]
        return replace(self, levels=[level, *others])

    def take(self, spans: Sequence[Span], glue: str = BETWEEN_PARTS) -> "Document":
        """These stretches (in order, apart) as one document, their citations kept."""
        if not spans:
            return Document("")
        starts, stops = np.array(spans, np.int64).T
        lengths = stops - starts
        new_starts = np.cumsum(lengths + len(glue)) - lengths - len(glue)

        def moved(offsets: Offsets) -> Offsets:
            span = np.maximum(np.searchsorted(starts, offsets, "right") - 1, 0)
            return np.asarray(new_starts[span] + np.clip(offsets - starts[span], 0, lengths[span]))

        levels = []
        for level in self.levels:
            first = bisect_right(level.units[:, 1], spans[0][0])
            units = level.units[first : bisect_left(level.units[:, 0], spans[-1][1])].copy()
            units[:, :2] = moved(units[:, :2])
            if len(units := units[units[:, 0] < units[:, 1]]):
                levels.append(_own_labels(replace(level, units=units)))
        dropped = []
        end = -1
        for (start, stop), new_start in zip(spans, new_starts.tolist(), strict=True):
            first = bisect_left(self.dropped, max(start, end + 1), key=_place)
            for item in self.dropped[first : bisect_right(self.dropped, stop, key=_place)]:
                dropped.append(item._replace(at=item.at - start + new_start))
            end = stop
        return Document(glue.join(self.text[a:b] for a, b in spans), levels, dropped)

    def without(self, spans: Sequence[Span], reason: str, once_read: bool = False) -> "Document":
        """Drop these stretches (in order, apart), and keep a note of them."""
        if not spans:
            return self
        edges = [0, *(edge for span in spans for edge in span), len(self.text)]
        notes = [Dropped.of(a, reason, self.text[a:b], once_read) for a, b in spans]
        noted = replace(self, dropped=sorted([*self.dropped, *notes], key=_place))
        return noted.take(list(zip(edges[::2], edges[1::2], strict=True)), " ")

    def rewritten(self, edits: Sequence[tuple[int, int, str]]) -> "Document":
        """With other text for each of these stretches (in order, apart), its citations kept."""
        if not edits:
            return self
        starts, stops, news = zip(*edits, strict=True)
        kept = (self.text[a:b] for a, b in zip((0, *stops), (*starts, None), strict=True))
        text = "".join(chain.from_iterable(zip(kept, (*news, ""), strict=True)))
        growth = np.cumsum([0, *(len(new) - (stop - start) for start, stop, new in edits)])
        ends = np.array(stops)

        def moved(offsets: Offsets) -> Offsets:
            shifted = offsets + growth[np.searchsorted(ends, offsets, "right")]
            return np.asarray(np.minimum(np.maximum.accumulate(shifted), len(text)))

        levels = []
        for level in self.levels:
            units = level.units.copy()
            units[:, :2] = moved(units[:, :2].ravel()).reshape(-1, 2)
            levels.append(replace(level, units=units))
        places = moved(np.array([item.at for item in self.dropped], np.int64)).tolist()
        dropped = [item._replace(at=at) for item, at in zip(self.dropped, places, strict=True)]
        return Document(text, levels, dropped)


def layer_level(layer: str) -> str:
    """Lemmas and tags are kept as levels that are never cited, so that cutting carries them."""
    return f"{layer} layer"


def pooled(documents: Sequence[Document]) -> Document:
    """Documents end to end."""
    if len(documents) == 1:
        return documents[0]
    units: dict[tuple[str, bool], list[tuple[int, int, str]]] = {}
    dropped: list[Dropped] = []
    shift = 0
    for document in documents:
        for level in document.levels:
            starts, stops = (level.units[:, :2] + shift).T.tolist()
            rows = zip(starts, stops, level.unit_labels(), strict=True)
            units.setdefault((level.name, level.cited), []).extend(rows)
        dropped += [item._replace(at=item.at + shift) for item in document.dropped]
        shift += len(document.text) + len(BETWEEN_PARTS)
    levels = [Level.of(name, rows, cited) for (name, cited), rows in units.items()]
    return Document(BETWEEN_PARTS.join(d.text for d in documents), levels, dropped)


def _place(item: Dropped) -> int:
    return item.at


def _own_labels(level: Level) -> Level:
    """Forget unused labels, or each of a file's pieces would carry those of all the others."""
    if not level.labels:
        return level
    used, level.units[:, 2] = np.unique(level.units[:, 2], return_inverse=True)
    return replace(level, labels=[level.labels[code] for code in used.tolist()])
