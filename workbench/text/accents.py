"""This module spells a Greek token with its accents, so that ἤ, ἡ and ᾗ can be told apart.

A word is given the accent that it has on its own, and not one that its neighbours lend it.
"""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from unicodedata import normalize

from workbench.text.language import Language
from workbench.text.scan import ELIDED
from workbench.text.spelling import bare, is_elided, speller

_ACUTE, _GRAVE = "\u0301", "\u0300"
_ACCENT = re.compile("[\u0301\u0342]")
_SECOND_ACCENT = re.compile("([\u0301\u0342].*)\u0301")  # as in ἄνθρωπός τις
# Breathings, the diaeresis and iota subscript are kept. Macrons and dots are the editor's.
_LETTER = re.compile("([^\u0300-\u036f])([\u0300-\u036f]*)")
_EDITORIAL = re.compile("[^\u0301\u0308\u0313\u0314\u0342\u0345]")


def has_accent_layer(language: Language) -> bool:
    """Return whether a language's tokens lack accents that tell one word from another."""
    return language.strip_accents and language.script == "Greek"


@lru_cache(maxsize=2**17)
def accented(form: str, token: str, language: Language) -> str:
    """Return a token with the accents and breathings of the form in which it was printed.

    What normalisation did to the letters stands, so ἀλλ’ gives ἀλλά and ἄλλ’ gives ἄλλα.
    """
    printed, exceptions = speller(language, {}).key(form), language.accent_exceptions
    letters = _LETTER.findall(normalize("NFD", printed.rstrip(ELIDED)))
    plain = "".join(letter for letter, _ in letters).translate(language.letters)
    marks = [_EDITORIAL.sub("", own.replace(_GRAVE, _ACUTE)) for _, own in letters]
    if is_elided(form) and not printed.endswith(ELIDED):  # a breathing stood for the apostrophe
        marks[-1] = marks[-1].replace("\u0313", "")
    word = "".join(map(str.__add__, token, _carried(marks, plain, token)))
    if is_elided(form) and token == plain:
        return normalize("NFC", word) + ELIDED
    if is_elided(form) and len(token) > len(plain) and not _ACCENT.search(word):
        word += _ACUTE  # it was lost with the last vowel
    word = normalize("NFC", re.sub("σ$", "ς", _SECOND_ACCENT.sub(r"\1", word)))
    if printed in exceptions and bare(exceptions[printed]).translate(language.letters) == token:
        return exceptions[printed]
    if word in language.enclitics:
        return normalize("NFC", normalize("NFD", word).replace(_ACUTE, ""))
    return exceptions.get(word, word)


def _carried(marks: list[str], printed: str, token: str) -> list[str]:
    """Return the marks of each of a token's letters, given those of each letter as printed."""
    if len(printed) == len(token) or printed.startswith(token):
        return marks[: len(token)]
    carried = [""] * len(token)
    for source, target, size in SequenceMatcher(None, printed, token).get_matching_blocks():
        carried[target : target + size] = marks[source : source + size]
    return carried
