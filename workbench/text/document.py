"""This module defines what a file is read into: running text, citable units and omissions."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from workbench.text.scan import Offsets

PUBLISHED_BY = "published by"
"""Under this key, a file's header says who published the file."""

Span = tuple[int, int]
BETWEEN_PARTS = "\n\n"
SPEAKER, VERSE_LINE = "speaker", "verse line"
"""These levels are never cited. They hold the speeches and the verses that a file marks."""
SAMPLE = 70  # characters that are kept of what is dropped


class Dropped(NamedTuple):
    """This notes a passage left out of a document, with its offset, reason and word count."""

    at: int
    reason: str
    words: int
    sample: str
    once_read: bool = False  # the first release counted it, so its studies' positions include it

    @classmethod
    def of(cls, at: int, reason: str, text: str, once_read: bool = False) -> "Dropped":
        words = text.split()
        return cls(at, reason, len(words), " ".join(words[:SAMPLE])[:SAMPLE], once_read)


@dataclass(frozen=True, eq=False)
class Level:
    """A level is one way to cite a text, such as by book or by line.

    Its units are in order and do not overlap. `units` has the shape (units, 3), and each row is a
    start, a stop and a code. A unit's label is `labels[code]`, or the code itself if `labels` is
    empty.
    """

    name: str
    units: Offsets
    labels: Sequence[str] = ()
    cited: bool = True

    @classmethod
    def of(cls, name: str, units: Iterable[tuple[int, int, str]], cited: bool = True) -> "Level":
        """Build a level from the start, stop and label of each unit."""
        codes: dict[str, int] = {}
        rows = [(start, stop, codes.setdefault(label, len(codes))) for start, stop, label in units]
        return cls(name, np.array(rows, np.int64).reshape(-1, 3), tuple(codes), cited)

    @classmethod
    def from_marks(cls, name: str, marks: Sequence[tuple[int, str]], end: int) -> "Level":
        """Build a level in which each unit runs from its mark to the next mark, or to `end`."""
        stops = [*(at for at, _ in marks[1:]), end]
        return cls.of(name, ((at, stop, n) for (at, n), stop in zip(marks, stops, strict=False)))

    def label(self, unit: int) -> str:
        code = int(self.units[unit, 2])
        return self.labels[code] if self.labels else str(code)

    def unit_labels(self) -> list[str]:
        codes = self.units[:, 2].tolist()
        return [self.labels[code] for code in codes] if self.labels else list(map(str, codes))

    def within(self, outer: "Level") -> "Level":
        """Return this level with each unit cut short where the next unit of `outer` begins."""
        units, edges = self.units.copy(), np.append(outer.units[:, 0], np.iinfo(np.int64).max)
        units[:, 1] = np.minimum(units[:, 1], edges[np.searchsorted(edges, units[:, 0], "right")])
        return replace(self, units=units)

    def unit_at(self, offset: int) -> int | None:
        """Return the index of the unit that contains an offset, or None if no unit does."""
        unit = bisect_right(self.units[:, 0], offset) - 1
        return unit if unit >= 0 and offset < self.units[unit, 1] else None


@dataclass(frozen=True, eq=False)
class Document:
    """A document is running text, with its citation levels and notes of what was left out."""

    text: str
    levels: Sequence[Level] = ()
    dropped: Sequence[Dropped] = ()

    def with_level(self, level: Level) -> "Document":
        """Return the document with a level added first, replacing any level of the same name."""
        others = [other for other in self.levels if other.name != level.name]
        return replace(self, levels=[level, *others])

    def take(self, spans: Sequence[Span], glue: str = BETWEEN_PARTS) -> "Document":
        """Return the given spans joined by `glue` as one document, with their citations kept.

        The spans must be in order and must not overlap.
        """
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
        """Return the document without the given spans, with a note of each in `dropped`.

        The spans must be in order and must not overlap.
        """
        if not spans:
            return self
        edges = [0, *(edge for span in spans for edge in span), len(self.text)]
        notes = [Dropped.of(a, reason, self.text[a:b], once_read) for a, b in spans]
        noted = replace(self, dropped=sorted([*self.dropped, *notes], key=_place))
        return noted.take(list(zip(edges[::2], edges[1::2], strict=True)), " ")

    def rewritten(self, edits: Sequence[tuple[int, int, str]]) -> "Document":
        """Return the document with some spans replaced by other text, and its citations kept.

        Each edit is a start, a stop and the new text. The edits must be in order and must not
        overlap.
        """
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
    """Return the name of the level that stores a layer of lemmas or tags.

    Layers are kept as levels that are never cited, so that cutting a document carries them along.
    """
    return f"{layer} layer"


def pooled(documents: Sequence[Document]) -> Document:
    """Join documents end to end into one, keeping their citations and omissions."""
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
    """Return the level without its unused labels.

    Otherwise each of a file's pieces would carry the labels of all the other pieces.
    """
    if not level.labels:
        return level
    used, level.units[:, 2] = np.unique(level.units[:, 2], return_inverse=True)
    return replace(level, labels=[level.labels[code] for code in used.tolist()])
