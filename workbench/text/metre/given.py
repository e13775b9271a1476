"""This module reads the scansion that a file gives for a line, and lays it over the words."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from workbench.text.metre.latin import COPULAS
from workbench.text.metre.lines import Given
from workbench.text.metre.metres import Metre, feet_of, fitting
from workbench.text.metre.paths import Placed
from workbench.text.metre.syllables import Count, Division

NO_SYLLABLE = "0"
"""Among a file's quantities, this stands for a word that has lost its only syllable."""
_ANAPAEST = 4.0  # the cost of one after a trimeter's first foot, which tragedy keeps for names
_RESOLVED = 0.5, 1.0, 0.2, 0.8, 2.0, 0.0  # the cost of resolving each foot of a trimeter
_HIATUS, _UNPRINTED_ELISION, _ACROSS_WORDS = 5.0, 6.0, 8.0


def stated_metre(given: Given) -> Sequence[Metre]:
    """Return the metres that a line may have, by the name that its file gives to its metre."""
    name = given.metre.casefold()
    if "eleg" in name or "distich" in name:
        return Metre.HEXAMETER, Metre.PENTAMETER
    if named := [metre for metre in Metre if metre[:5] in name]:
        return named
    if name.startswith("dactyl"):
        return Metre.HEXAMETER, Metre.PENTAMETER
    return [Metre.TRIMETER] if name in ("iambic", "iambics") else [] if name else list(Metre)


def given_feet(given: Given) -> Iterator[tuple[float, Metre, str, bool]]:
    """Yield the cost, the metre and the feet of each reading that a file's quantities allow.

    The fourth value is true if they would allow other feet in the same metre too.
    """
    quantities = given.quantities.replace(" ", "").replace(NO_SYLLABLE, "")
    for metre in stated_metre(given) if quantities else ():
        found = sorted((_cost(metre, feet), feet) for feet in fitting(metre, quantities))
        if not found:
            continue
        cost, best = found[0]
        sizes = list(map(len, feet_of(metre, best)))
        near = [feet for other, feet in found if other < cost + _ANAPAEST / 2]
        alike = [feet for feet in near if list(map(len, feet_of(metre, feet))) == sizes]
        letters = ("X" if {*foot} == {"I", "S"} else foot[0] for foot in zip(*alike, strict=True))
        yield cost, metre, "".join(letters), len(near) > len(alike)


def _cost(metre: Metre, feet: str) -> float:
    if metre is not Metre.TRIMETER:
        return 3.0 * (feet[4] == "S")
    resolved = sum(cost for cost, foot in zip(_RESOLVED, feet, strict=True) if foot in "TDA")
    return resolved + _ANAPAEST * feet[1:].count("A") + (feet[0] == "A")


def laid_over(words: Sequence[Placed], given: Given, quantities: str) -> list[Count] | None:
    """Share out a line's quantities among its words, or return None if they are not as many.

    Where the file shows the ends of words, they are followed.
    """
    sizes = [len(group.replace(NO_SYLLABLE, "")) for group in given.quantities.split()]
    if len(sizes) != len(words):  # the file divides the words otherwise, or not at all
        sizes = []
    for place, placed in enumerate(words[1:] if sizes else (), 1):
        if placed.word.spelling.letters in COPULAS and not sizes[place] and sizes[place - 1]:
            sizes[place - 1 : place + 1] = sizes[place - 1] - 1, 1
    best: dict[int, tuple[float, list[tuple[int, Division]]]] = {0: (0, [])}
    for place, placed in enumerate(words):
        ways = sorted(_ways(placed, words[place + 1 : place + 2]), key=lambda way: way[0])
        longer: dict[int, tuple[float, list[tuple[int, Division]]]] = {}
        for cost, size, division in ways:
            for total, (spent, taken) in best.items() if not sizes or size == sizes[place] else ():
                if total + size not in longer or spent + cost < longer[total + size][0]:
                    longer[total + size] = spent + cost, [*taken, (size, division)]
        best = longer
    if not words or len(quantities) not in best:
        return None
    chosen = best[len(quantities)][1]
    stops = accumulate(size for size, _ in chosen)
    return [
        Count(quantities[stop - size : stop], 0, division)
        for stop, (size, division) in zip(stops, chosen, strict=True)
    ]


def _ways(placed: Placed, following: Sequence[Placed]) -> Iterator[tuple[float, int, Division]]:
    """Yield the cost and the number of syllables of each way to count a word, with its division."""
    before_vowel = any(not after.lead and after.word.opens_with_vowel for after in following)
    latin = placed.word.spelling.letters.isascii()
    for divisions in placed.word.by_onset.values():
        for division in divisions:
            size, elidable = len(division.nuclei), division.coda in ("", "m")
            due = elidable and before_vowel
            yield division.cost + _HIATUS * (due and latin), size, division
            if elidable:
                cost = _ACROSS_WORDS if not due else 0 if latin else _UNPRINTED_ELISION
                yield division.cost + cost, size - 1, division
