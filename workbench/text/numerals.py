"""This module reads the numbers that headings are written with."""

import re

from workbench.text.spelling import bare

_ROMAN = {"i": 1, "j": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
_WELL_FORMED = re.compile("(?=.)c{0,3}(?:xc|xl|l?x{0,4})(?:ix|iv|v?i{0,4}j?)")
_HAN = dict(zip("零〇○一二三四五六七八九", [0, 0, *range(10)], strict=True))
_HAN_POWERS = {"十": 10, "百": 100, "千": 1000}
# From one upwards, without accents. An inflected ordinal is given by its stem.
_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth",
    "premier deuxiem troisiem quatriem cinquiem sixiem septiem huitiem neuviem dixiem "
    "onziem douziem",
    "erst zweit dritt viert funft sechst siebent acht neunt zehnt elft zwolft",
    "prim secund terti quart quint sext septim octav non decim undecim duodecim",
)
_VALUES = {word: n for words in _WORDS for n, word in enumerate(words.split(), 1)} | {"siebt": 7}
_TENS = dict(zip(("twent", "thirt", "fort", "fift", "sixt"), range(20, 70, 10), strict=True))


def value_of(written: str) -> int | None:
    """Return the value of a number such as 12, XII, twelve, twelfth, zwölftes or 十二, or None."""
    word = bare(written.casefold())
    if word.isdecimal():
        return int(word) if len(word) < 5 else None
    if roman := roman_value(word):
        return roman
    if set(word) <= _HAN.keys() | _HAN_POWERS.keys():
        return _han(word)
    if tens := re.fullmatch(r"(\w+?)(?:y|ieth)(?:-(\w+))?", word):
        return _TENS[tens[1]] + _VALUES.get(tens[2], 0) if tens[1] in _TENS else None
    return _VALUES.get(word) or _VALUES.get(re.sub("(?:e[rs]?|us|um|a)$", "", word))


def roman_value(written: str) -> int | None:
    """Return the value of a Roman numeral under 400, in either case, or None for anything else."""
    if not _WELL_FORMED.fullmatch(word := written.casefold()):
        return None
    values = [_ROMAN[letter] for letter in word]
    return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))


def _han(word: str) -> int:
    total = digits = 0
    for sign in word:
        if sign in _HAN_POWERS:
            total, digits = total + (digits or 1) * _HAN_POWERS[sign], 0
        else:
            digits = 10 * digits + _HAN[sign]
    return total + digits
