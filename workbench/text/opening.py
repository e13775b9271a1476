"""This module checks whether a text begins with the words that someone expects."""

from collections.abc import Sequence
from itertools import accumulate

from workbench.text.spelling import bare, forms_of, speller
from workbench.text.text import Text


def opens_with(text: Text, expected: str) -> bool:
    """Return whether a text begins with these words.

    Accents, case, punctuation and spacing do not count. Elided words may be typed either way.
    """
    if expected[-1:].isalpha() and f"{text.opening} ".startswith(f"{expected} "):
        return True  # as it was copied from the screen
    spelling = speller(text.language, {})
    typed = forms_of(expected, text.language)
    if not typed:
        return False
    printed = _first_forms(text, 3 * len(typed))
    readings = [text.words(0, len(printed)), [spelling.plain[form] for form in printed]]
    return any(
        "".join(loose([words[form] for form in typed])) in accumulate(loose(reading))
        for words in (spelling.normal, spelling.plain)
        for reading in readings
    )


def found_at(text: Text, expected: str) -> int | None:
    """Return the token at which these words first stand in a text, or None if they never do."""
    spelling = speller(text.language, {})
    typed = loose([spelling.normal[form] for form in forms_of(expected, text.language)])
    types = loose(text.types)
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


def loose(words: Sequence[str]) -> list[str]:
    """Return words without their accents and capitals, for a comparison that ignores those."""
    return [bare(word.casefold()) for word in words]
