"""Whether a text begins with the words that someone expects."""

from collections.abc import Sequence
from itertools import accumulate

from workbench.text.spelling import bare, forms_of, speller
from workbench.text.text import Text


def opens_with(text: Text, expected: str) -> bool:
    """Accents, case, punctuation and spacing do not count. Elided words may be typed either way."""
    if expected[-1:].isalpha() and f"{text.opening} ".startswith(f"{expected} "):
        return True  # as it was copied from the screen
    spelling = speller(text.language, {})
    typed = forms_of(expected, text.language)
    if not typed:
        return False
    printed = _first_forms(text, 3 * len(typed))
    readings = [text.words(0, len(printed)), [spelling.plain[form] for form in printed]]
    return any(
        "".join(_loose([words[form] for form in typed])) in accumulate(_loose(reading))
        for words in (spelling.normal, spelling.plain)
        for reading in readings
    )


def found_at(text: Text, expected: str) -> int | None:
    """The token at which these words stand, if they stand anywhere."""
    spelling = speller(text.language, {})
    typed = _loose([spelling.normal[form] for form in forms_of(expected, text.language)])
    types = _loose(text.types)
    whole = " ".join(["", *map(types.__getitem__, text.tokens.tolist()), ""])
    place = whole.find(" ".join(["", *typed, ""]))
    return whole.count(" ", 0, place) if place >= 0 else None


def _first_forms(text: Text, count: int) -> list[str]:
    size = 30 * count
    while True:
        forms = forms_of(str(text.utf8[:size], "utf-8", "ignore"), text.language)
        if len(forms) > count or size >= len(text.utf8):
            return forms[:count]
        size *= 4


def _loose(words: Sequence[str]) -> list[str]:
    return [bare(word.casefold()) for word in words]


def once_opened_with(text: Text, expected: str) -> bool:
    """Whether these are its first words as the first release read it, which dropped less."""
    if not text.former_opening:
        return False
    spelling = speller(text.language, {}).normal
    typed, former = (
        "".join(_loose([spelling[form] for form in forms_of(each, text.language)]))
        for each in (expected, text.former_opening)
    )
    shared = min(len(typed), max(len(former) - 3, 1))  # its last word may be cut short
    return bool(typed) and typed[:shared] == former[:shared]
