"""This module finds the cheapest way to read one line as a hexameter, and as a pentameter.

It goes through the words, and keeps the cheapest reading for each string of quantities with which
such a line can begin. That is Viterbi's algorithm on a tree of all the lines that the metres allow.
"""

from collections.abc import Sequence
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from workbench.text.metre.lexicon import Lexicon
from workbench.text.metre.metres import (
    DACTYLIC,
    EITHER,
    LONG,
    SECOND_HALF,
    Metre,
    feet_of,
    shapes,
)
from workbench.text.metre.syllables import MOST_COST, Count, Word
from workbench.text.metre.words import LENGTHENED, Onset

MOST_WORDS, _LONGEST_WORD = 16, 30  # no verse has more words, and none of its words more letters
_HYPERMETRE = 6.0  # the cost of a last syllable that is elided before the next line
_LINES = {shape: (metre, feet) for metre in DACTYLIC for shape, feet in shapes(metre).items()}
_BEGINNINGS = {shape[:stop]: shape[:stop] for shape in _LINES for stop in range(len(shape) + 1)} | {
    start + LENGTHENED: start + LONG
    for metre, feet in _LINES.values()
    for start in ["", *accumulate(feet_of(metre, feet)[:-1])]
    if metre is Metre.HEXAMETER or len(start) < len("".join(feet_of(metre, feet))) - 1
}
"""This maps each way in which a line can begin to the same with any LENGTHENED written LONG."""


class Placed(NamedTuple):
    """This is a word of a line, with its offset there."""

    at: int
    word: Word
    lead: str  # the consonants of an elided word before it that has no vowel left, such as δ’


class Path(NamedTuple):
    """This is one reading of a whole line."""

    cost: float
    metre: Metre
    feet: str
    counts: Sequence[Count]  # one for each word


class Scanner:
    """A scanner reads lines of one edition, and remembers how each of its words can be counted."""

    def __init__(self, lexicon: Lexicon, prints_v: bool = False) -> None:
        """Take the language's lexicon. `prints_v` is true if the edition tells v from u."""
        self.prosody, self._lexicon, self._prints_v = lexicon.prosody, lexicon, prints_v
        self._words: dict[str, Word] = {}

    def words(self, line: str) -> list[Placed]:
        """Return the words of a line that have a vowel, or none if it is too long for a verse."""
        found, lead = [], ""
        printed = list(islice(self.prosody.words(line), MOST_WORDS + 1))
        if printed[MOST_WORDS:] or any(len(form) > _LONGEST_WORD for _, form in printed):
            return []
        for at, form in printed:
            if (word := self._words.get(form)) is None:
                spelling = self.prosody.spelling(form, self._prints_v)
                word = self._words[form] = Word(spelling, self._lexicon)
            if word.by_onset:
                found.append(Placed(at, word, lead))
                lead = ""
            elif word.spelling.elided:
                lead += word.spelling.letters
        return found

    def onset(self, placed: Placed, consonants: str) -> Onset:
        """Say how a word begins, if these are its own first consonants."""
        return self.prosody.cluster(placed.lead + consonants)

    def paths(self, words: Sequence[Placed], runs_on: bool = False) -> list[Path]:
        """Return a line's readings, the cheapest first, with one for each pattern of feet.

        `runs_on` is true if the next line begins with a vowel, before which a syllable can be lost.
        """
        if not words:
            return []
        # For each way in which the next word may begin: the readings so far, by their quantities.
        readings: dict[str, _Readings] = {start: {"": (0, ())} for start in words[0].word.by_onset}
        for placed, following in pairwise(words):
            readings = {
                start: _extended(readings, placed.word, self.onset(following, start))
                for start in following.word.by_onset
            }
            if not any(readings.values()):
                return []
        whole = _extended(readings, words[-1].word, Onset.NONE)
        if runs_on and words[-1].word.spelling.letters.endswith(self.prosody.hypermetric):
            whole = _hypermetric(readings, words[-1].word) | whole
        paths = (self._path(shape, *reading) for shape, reading in whole.items())
        return sorted((p for p in paths if p and p.cost <= MOST_COST), key=lambda p: p.cost)

    def _path(self, shape: str, cost: float, counts: Sequence[Count]) -> Path | None:
        metre, feet = _LINES[shape]
        if metre is Metre.HEXAMETER:
            return Path(cost + self.prosody.spondaic_fifth * (feet[4] == "S"), metre, feet, counts)
        word_ends = accumulate(len(count.quantities) for count in counts)
        return Path(cost, metre, feet, counts) if len(shape) - SECOND_HALF in word_ends else None


_Readings = dict[str, tuple[float, tuple[Count, ...]]]


def _extended(readings: dict[str, _Readings], word: Word, following: Onset) -> _Readings:
    """Add one word to the readings so far, and keep those with which a line can begin."""
    longer: _Readings = {}
    for start, so_far in readings.items():
        counts = word.counts(start, following) if so_far else ()
        for before, (spent, taken) in so_far.items():
            for count in counts:
                if (cost := spent + count.cost) > MOST_COST:
                    break
                shape = _BEGINNINGS.get(before + count.quantities)
                if shape is not None and (shape not in longer or cost < longer[shape][0]):
                    longer[shape] = cost, (*taken, count)
    return longer


def _hypermetric(readings: dict[str, _Readings], word: Word) -> _Readings:
    """Return the hexameters that are whole without the last syllable of their last word."""
    whole: _Readings = {}
    for start, so_far in readings.items():
        for count in reversed(word.counts(start, Onset.NONE)):
            quantities = count.quantities[:-2] + EITHER
            for before, (spent, taken) in so_far.items() if count.quantities[1:] else ():
                if before + quantities in shapes(Metre.HEXAMETER):
                    last = count._replace(quantities=quantities)
                    whole[before + quantities] = spent + count.cost + _HYPERMETRE, (*taken, last)
    return whole
