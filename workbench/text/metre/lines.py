"""This module finds the lines of a text, and holds what is known of one when it is scanned."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from workbench.text.document import Level, layer_level
from workbench.text.groups import marked_verses
from workbench.text.metre.metres import Form, Metre
from workbench.text.scan import Offsets
from workbench.text.text import Text

SCANSION = layer_level("scansion")
"""This names the level in which a reader keeps a file's own scansion. See `Given`."""
_PRINTED_LINE = re.compile(r"\S(?:[^\n\v\f\x85\u2028\u2029]*\S)?")
_TRIMMED = re.compile(r"(?s)\S(?:.*\S)?")


class Given(NamedTuple):
    """This is what a file says about one line. Any part but the source may be empty."""

    source: str  # whose scansion it is
    metre: str
    quantities: str  # with a space between words, if the file shows where they end

    @property
    def label(self) -> str:
        """This is the line's label in the level SCANSION."""
        return "\t".join(" ".join(part.split()) for part in self)


class Juncture(StrEnum):
    """This says what happens between a word and the next."""

    BREAK = " "
    ELISION = "e"  # of a vowel that is printed, as in Latin, so that no break is heard
    APOSTROPHE = "'"  # of one that is not, as in Greek
    PRODELISION = "p"  # the next word is est or es, and loses its vowel
    PRINTED_PRODELISION = "P"  # as in "dictumst"
    HIATUS = "h"
    CORREPTION = "c"  # a long vowel is shortened before a vowel


class Syllables(NamedTuple):
    """These are the syllables of a line. Only their quantities are known if its words are not."""

    quantities: str = ""  # with a space between words, of which some may have none
    junctures: str = ""  # a `Juncture` for each word
    vowels: tuple[int, ...] = ()  # the offset in the line of each syllable that has a quantity
    lost: tuple[int, ...] = ()  # the same for each syllable that is elided


class Line(NamedTuple):
    """This is one line of a text. All but its place is empty if it does not scan."""

    start: int  # in the printed text
    stop: int
    metre: Metre | None = None
    form: Form | None = None  # of the run of lines in which it stands
    feet: str | None = None
    doubtful: bool = False  # other feet are nearly as likely, or these need a rare licence
    syllables: Syllables = Syllables()


class PrintedLine(NamedTuple):
    """This is where a line stands in the printed text, and what its file says about it."""

    start: int
    stop: int
    after_gap: bool  # more space stands before it than is usual, as before a new poem
    given: Given | None


def printed_lines(text: Text) -> list[PrintedLine]:
    """Return the verses that a text's file marks, or else all its lines that have words.

    A verse that speakers share is one line.
    """
    marked = [_TRIMMED.search(text.printed, *span) for span in marked_verses(text.document)]
    found = filter(None, marked or _PRINTED_LINE.finditer(text.printed))
    spans = np.array([line.span() for line in found], np.int64).reshape(-1, 2)
    first, after = np.searchsorted(text.spans[0], spans).T
    lines: list[PrintedLine] = []
    gaps, given = _gaps(text.printed, spans.tolist()), _given(text, spans[:, 1] - 1)
    shared = _shared(text, spans[:, 1] - 1)
    rows = zip(spans.tolist(), (first < after).tolist(), gaps, given, shared, strict=True)
    for (start, stop), has_words, gap, said, continues in rows:
        if (
            continues
            and lines
            and text.cite(_token(text, lines[-1].start)) == text.cite(_token(text, start))
        ):
            start, _, gap, earlier = lines.pop()
            if earlier and said:
                said = said._replace(quantities=earlier.quantities + said.quantities)
        if has_words or said:
            lines.append(PrintedLine(start, stop, gap, said))
    return lines


def _token(text: Text, offset: int) -> int:
    return text.tokens_between(offset, offset)[0]


def _gaps(printed: str, spans: list[list[int]]) -> Iterator[bool]:
    stops = [0, *(stop for _, stop in spans)]
    sizes = [
        printed.count("\n", stop, start) for stop, (start, _) in zip(stops, spans, strict=False)
    ]
    usual = Counter(sizes[1:]).most_common(1)[0][0] if sizes[1:] else 0
    return (size > usual for size in sizes)


def _units(text: Text, name: str, offsets: Offsets) -> tuple[Level | None, list[int]]:
    """Return a level, and the index of its unit at each offset, or -1 where it has none."""
    level = next((level for level in text.levels if level.name == name), None)
    if level is None or not len(level.units):
        return None, [-1] * len(offsets)
    units = np.searchsorted(level.units[:, 0], offsets, "right") - 1
    return level, np.where(offsets < level.units[units, 1], units, -1).tolist()


def _given(text: Text, offsets: Offsets) -> Iterator[Given | None]:
    level, units = _units(text, SCANSION, offsets)
    for unit in units:
        yield Given(*level.label(unit).split("\t")) if level and unit >= 0 else None


def _shared(text: Text, offsets: Offsets) -> Iterator[bool]:
    """Yield whether each line is another unit with the same number as the line before it."""
    level, units = _units(text, "line", offsets)
    for before, unit in zip([-1, *units], units, strict=False):
        yield bool(level and 0 <= before < unit and level.label(before) == level.label(unit))
