"""This module defines the metres, as the feet that each place in a line allows.

A quantity is written "-" if it is long, "u" if it is short, and "x" if it is either or unknown.
"""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from itertools import product

LONG, SHORT, EITHER = "-", "u", "x"


class Metre(StrEnum):
    """This is the metre of one line. A trimeter is known only from a file's own scansion."""

    HEXAMETER = "hexameter"
    PENTAMETER = "pentameter"
    TRIMETER = "trimeter"


class Form(StrEnum):
    """This is the metre of a run of lines."""

    HEXAMETERS = "hexameters"
    COUPLETS = "elegiac couplets"
    TRIMETERS = "iambic trimeters"


_DACTYL, _DACTYLIC = {"D": "-uu"}, {"D": "-uu", "S": "--"}
_EVEN = {"I": "u-", "T": "uuu", "A": "uu-"}
_ODD = _EVEN | {"S": "--", "D": "-uu"}
_FEET: Mapping[Metre, Sequence[Mapping[str, str]]] = {
    Metre.HEXAMETER: [*[_DACTYLIC] * 5, {"S": "-x"}],
    Metre.PENTAMETER: [_DACTYLIC, _DACTYLIC, {"-": "-"}, _DACTYL, _DACTYL, {"-": "x"}],
    Metre.TRIMETER: [_ODD, _EVEN, _ODD, _EVEN, _ODD, {"I": "ux"}],
}
DACTYLIC = Metre.HEXAMETER, Metre.PENTAMETER
SECOND_HALF = 7  # syllables of a pentameter


def feet_of(metre: Metre, letters: str) -> list[str]:
    """Return the quantities of each foot, given a letter for each, as in "DSSDDS".

    The letter X stands for an iambic foot whose first syllable may be long or short.
    """
    return [place.get(letter, "x-") for place, letter in zip(_FEET[metre], letters, strict=True)]


@cache
def shapes(metre: Metre) -> dict[str, str]:
    """Map the quantities of every line that a metre allows to the letters of its feet."""
    every = ("".join(letters) for letters in product(*_FEET[metre]))
    return {"".join(feet_of(metre, letters)): letters for letters in every}


@lru_cache(maxsize=2**14)
def fitting(metre: Metre, quantities: str) -> tuple[str, ...]:
    """Return the feet of each line of a metre that some quantities allow. The last is ignored."""
    pattern = re.compile(f"{quantities[:-1].replace(EITHER, '.')}.")
    of_length = _by_length(metre).get(len(quantities), ())
    return tuple(shapes(metre)[shape] for shape in filter(pattern.fullmatch, of_length))


@cache
def _by_length(metre: Metre) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    for shape in shapes(metre):
        found.setdefault(len(shape), []).append(shape)
    return found
