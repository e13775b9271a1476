"""This module names what a metrician would count in a line: its feet, word breaks and elisions."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from workbench.text.metre.lines import Juncture, Line
from workbench.text.metre.metres import Metre, feet_of

_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth"
_FEET = {metre: [f"{ordinal} foot" for ordinal in _ORDINALS] for metre in Metre}
_FEET[Metre.PENTAMETER][2:5] = (
    "middle",
    "first dactyl of the second half",
    "second dactyl of the second half",
)
_CAESURAS = {1: "trithemimeral", 2: "penthemimeral", 3: "hephthemimeral"}  # by foot, from 0
_LAST_WORDS = "one syllable", "two syllables", "three syllables", "four syllables", "five or more"
_ELISIONS = Juncture.ELISION, Juncture.APOSTROPHE
_LICENCES = {
    **dict.fromkeys(_ELISIONS, "elisions"),
    **dict.fromkeys((Juncture.PRODELISION, Juncture.PRINTED_PRODELISION), "prodelisions"),
    Juncture.HIATUS: "hiatus",
    Juncture.CORREPTION: "correptions",
}


def word_ends(line: Line) -> list[int]:
    """Return how many of a line's syllables stand before each break between two of its words.

    An elision of a printed vowel joins two words, and is no break.
    """
    quantities, junctures = line.syllables[:2]
    ends = list(accumulate(map(len, quantities.split(" "))))
    heard = (end for end, kind in zip(ends, junctures, strict=False) if kind != Juncture.ELISION)
    return sorted(set(heard) - {0, ends[-1]})


def habits(line: Line) -> Iterator[str]:
    """Yield the name of each habit as often as a line shows it.

    A line has none unless it scans and the ends of its words are known.
    """
    quantities, junctures = line.syllables[:2]
    if not (line.metre and line.feet and junctures):
        return
    of_feet, breaks, feet = _names(line.metre, line.feet)
    yield from of_feet
    yield from filter(None, (breaks[end - 1] for end in word_ends(line)))
    sizes = list(map(len, quantities.split(" ")))
    yield f"last word of {_LAST_WORDS[min(next(filter(None, sizes[::-1])), 5) - 1]}"
    for end, kind in zip(accumulate(sizes), junctures, strict=True):
        if kind != Juncture.BREAK:
            yield _LICENCES[Juncture(kind)]
        if kind in _ELISIONS and end < len(feet):  # the syllable that it runs into
            yield f"elisions in the {feet[end]}"


@cache
def _names(metre: Metre, letters: str) -> tuple[list[str], list[str], list[str]]:
    """Name the habits of a line's feet, the break after each syllable, and each syllable's foot."""
    names, feet = _FEET[metre], feet_of(metre, letters)
    if metre is Metre.TRIMETER:
        resolved = [name for name, foot in zip(names, feet, strict=True) if len(foot) > 2]
        of_feet = [*["resolutions"] * len(resolved), *(f"resolved {name}" for name in resolved)]
    else:
        free = letters[: 4 if metre is Metre.HEXAMETER else 2]
        of_feet = [f"spondaic {names[n]}" for n, foot in enumerate(letters[:5]) if foot == "S"]
        of_feet.append(f"pattern {free}")
    places = [(n, place) for n, foot in enumerate(feet) for place in range(1, len(foot) + 1)]
    breaks = [_break(metre, n, feet[n], place) for n, place in places]
    return of_feet, breaks, [names[n] for n, _ in places]


def _break(metre: Metre, number: int, foot: str, place: int) -> str:
    """Name a break after so many syllables of a foot, or return "" if it is not to be counted."""
    name = _FEET[metre][number]
    if metre is Metre.TRIMETER:
        if place == len(foot):
            return f"diaeresis after the {name}"
        if place != (2 if foot == "uu-" else 1):
            return "break within a resolution"
        return f"{_CAESURAS[number]} caesura" if number in (2, 3) else f"caesura in the {name}"
    if len(foot) == 1:  # every pentameter has a break in the middle
        return ""
    if place == len(foot):
        if metre is Metre.PENTAMETER and number > 2:
            return f"diaeresis after the {name}"
        if (number, place) == (3, 3):
            return "bucolic diaeresis"
        return f"diaeresis after a {'dactylic' if place == 3 else 'spondaic'} {name}"
    if place == 1 and metre is Metre.HEXAMETER and number in _CAESURAS:
        return f"{_CAESURAS[number]} caesura"
    return f"{'strong' if place == 1 else 'weak'} caesura in the {name}"
