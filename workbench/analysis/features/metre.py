"""This module counts the habits of scanned verse, as a family of features.

Scansion reaches the analysis as a layer. Every word of a line that scans has that line's kind of
verse as its value, and the first word has the line's habits too. So blocks, windows and passages
cut verse in the same places as words.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.blocks import encode, grouping
from workbench.analysis.features.corpus import Corpus, Layer
from workbench.analysis.memo import Memo

OWN_SCANSION, FILE_SCANSION = "scansion", "the file's scansion"
"""These name the layers. The first has a file's scansion only in a metre that is not scanned."""
FEWEST_LINES = 30
_LEAST_SCANNED = 0.5  # of a text's words
_LEAST_IN_ONE_FORM = 0.8  # of those
_SECOND_OF_COUPLET = "pentameter"


class VerseValue(NamedTuple):
    """This is what the layer holds at one word of a line that scans."""

    source: str  # whose scansion it is
    form: str  # such as "elegiac couplets"
    metre: str = ""  # this and the habits are given at the line's first word alone
    habits: Sequence[str] = ()

    @property
    def written(self) -> str:
        """This is the value as the layer holds it."""
        return "\t".join((self.source, self.form, self.metre, *self.habits))

    @classmethod
    def read(cls, written: str) -> "VerseValue":
        """Read a value of the layer. That of a word in no scanned line has every field empty."""
        source, form, metre, *habits = written.split("\t") if written else ("", "", "")
        return cls(source, form, metre, habits)

    @property
    def items(self) -> list[str]:
        """These are the habits under their metre's name, so that metres are counted apart."""
        return [f"{self.metre}: {habit}" for habit in self.habits]

    @property
    def weight(self) -> int:
        """This is what the word adds to a rate's denominator.

        A couplet counts once, so that a rate is for each hexameter or for each pentameter.
        """
        return int(self.metre not in ("", _SECOND_OF_COUPLET))


@dataclass(frozen=True, eq=False)
class Verse:
    """This holds the scanned lines of a text. Word `i` has the value `values[codes[i]]`."""

    values: Sequence[VerseValue]
    codes: Ints
    form: str  # that of most of its words that scan, or "" if none does
    source: str
    lines: int  # in that form
    share: float  # of its words that are in those lines
    share_scanned: float  # in any form

    @classmethod
    def of(cls, layer: Layer | None) -> "Verse":
        """Read a text's layer of scansion, which may be absent."""
        written, codes = layer or ([""], np.zeros(0, np.int32))
        values = list(map(VerseValue.read, written))
        counts = np.bincount(codes, minlength=len(values)).tolist()
        words, lines = Counter[tuple[str, str]](), Counter[str]()
        for value, times in zip(values, counts, strict=True):
            if value.form and times:
                words[value.form, value.source] += times
                lines[value.form] += times * bool(value.metre)
        (form, source), most = words.most_common(1)[0] if words else (("", ""), 0)
        total = max(len(codes), 1)
        return cls(values, codes, form, source, lines[form], most / total, words.total() / total)

    @cached_property
    def _openings(self) -> Ints:
        """These are the words at which the lines of the main form begin."""
        opens = np.array([bool(value.metre) and value.form == self.form for value in self.values])
        return np.flatnonzero(opens[self.codes])

    @cached_property
    def _counts(self) -> tuple[list[str], Sparse]:
        """These are the items of those lines, and their counts (lines x items)."""
        used, rows = np.unique(self.codes[self._openings], return_inverse=True)
        items = [self.values[code].items for code in used.tolist()]
        names, columns = encode([name for of_line in items for name in of_line])
        cells = np.ones(len(columns), np.int32), columns, np.cumsum([0, *map(len, items)])
        return list(names), scipy.sparse.csr_array(cells, (len(items), len(names)))[rows]

    @property
    def names(self) -> Sequence[str]:
        """These are the items that the lines of the main form have, in alphabetical order."""
        return self._counts[0]

    @cached_property
    def _weights(self) -> Ints:
        return np.array([value.weight for value in self.values])[self.codes[self._openings]]

    @property
    def units(self) -> int:
        """This is the number of lines in the main form, with a couplet counted as one."""
        return int(self._weights.sum())

    def rates(self, names: Sequence[str], segments: int = 1) -> Floats:
        """Cut the lines of the main form into equal segments, and give rates (segments x names).

        A rate is for each line of the item's own metre. `names` must have all of `self.names`.
        """
        unit = np.maximum(self._weights.cumsum() - 1, 0)
        sums = grouping(unit * segments // max(self.units, 1))
        metres = np.array([self.values[code].metre for code in self.codes[self._openings]])
        counts, column = (sums @ self._counts[1]).toarray(), {n: i for i, n in enumerate(names)}
        lines = {metre: np.maximum(sums @ (metres == metre), 1) for metre in set(metres)}
        rates = np.zeros((len(counts), len(names)))
        for own, name in enumerate(self.names):
            rates[:, column[name]] = counts[:, own] / lines[name.partition(":")[0]]
        return rates

    def places(self, name: str) -> Ints:
        """Return the words at which the lines begin that have an item."""
        if name not in self.names:
            return self._openings[:0]
        counts: Ints = self._counts[1][:, [self.names.index(name)]].toarray().ravel()
        return self._openings[counts > 0]

    def is_like(self, other: "Verse") -> bool:
        """Return whether two texts can be compared: enough scans, in one form, by one source."""
        fit = not (self.obstacle or other.obstacle)
        return fit and (self.form, self.source) == (other.form, other.source)

    @property
    def obstacle(self) -> str | None:
        """This says why the text can have no metrical answer, or is None if it can."""
        if not self.share_scanned:
            return "no line scans"
        if self.share_scanned < _LEAST_SCANNED:
            return f"only {int(100 * self.share_scanned)}% of the words are in lines that scan"
        if self.share < _LEAST_IN_ONE_FORM * self.share_scanned:
            return f"metres are mixed, with only {int(100 * self.share)}% in {self.form}"
        if self.lines < FEWEST_LINES:
            return f"it takes {FEWEST_LINES} lines that scan, and there are {self.lines}"
        if 3 * self.units < self.lines:
            return "the pentameters lack their hexameters"
        return None


def verse_of(corpus: Corpus, text: str, layer: str = OWN_SCANSION) -> Verse:
    """Return the scanned lines of one text, without scanning any other."""
    known = corpus.findings("verse", lambda: Memo(2 * len(corpus.tokens)))
    return known((text, layer), lambda: Verse.of(corpus.layer[text](layer)))
