"""This module finds where the words of a printed text are. For speed, it works on arrays."""

import re
import sys
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.text.language import Language

Offsets = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]

ELIDED = "’"
"""Ends the form of a word that is printed with any mark of elision."""
APOSTROPHE = "ʼ"
"""Stands inside a word for any apostrophe, in a language that spells with one."""

STRETCH = 2**15  # characters; the words of so few stay in the processor's cache
_SAFE_CUT = re.compile(r"[\w.,;]\s(?!\s{0,20}\xad)|[。．]")  # no word is joined across this
_APOSTROPHES = "'’ʼ‘`´ʹ′＇"
_VOICING = "゛゜ﾞﾟ"  # the marks of voiced kana, where they are characters of their own
# A PDF may set a soft hyphen apart from its word, at a line's end or on a line of its own.
_SOFT_HYPHEN_APART = re.compile(r"\s{1,20}\xad\s{0,20}(?=[^\W\d_])")
_HYPHENS = "-‐‑⸗¬\xad"
_BRACKETS = "[]<>⟨⟩〈〉{}⟦⟧⌊⌋⌈⌉⸤⸥⸢⸣"
_LOST = "●∣"  # a letter that could not be read, and the end of a line inside a word
_INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_NOT_LETTERS = "ªºʹʺʼʽˈˊˋˆˇͺ"  # Unicode calls these signs letters
_ACCENTED = r"(?:[^\W\d_]|[\u0300-\u036f])"
_EXPANSION = re.compile(rf"\({_ACCENTED}{{1,30}}\)")  # as in Imp(erator)
_ALONE = ("Cjk", "Hiragana", "Katakana", "Katakana-Hiragana", "Ideographic")  # a token each
_OTHER, _LETTER, _FOREIGN, _CHARACTER, _ACCENT, _ELISION, _ROUND, _HYPHEN, _JOINER, _UNSEEN = range(
    10
)


@cache
def _bridge(language: Language) -> re.Pattern[str]:
    glue = f"[{re.escape(_joiners(language))}]{{0,8}}"
    return re.compile(
        rf"{glue}(?:(?P<hyphen>[{_HYPHENS}]){glue}[^\S\n]*\n\s*{glue}|¬ ?)(?=(?P<rest>[^\W\d_]+))"
        rf"|{glue}(?=[^\W\d_])"
    )


def _joiners(language: Language) -> str:
    signs = _BRACKETS + _INVISIBLE + _LOST + language.inside_words
    signs += _APOSTROPHES if language.apostrophe_is_letter else ""
    return signs.replace("\u200b", "") if language.zero_width_space else signs


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


@cache
def script_of(letter: str) -> str:
    return unicodedata.name(letter, "?").partition(" ")[0].title()


class WordScan:
    """This locates the words of a text: word `i` is printed at `text[starts[i]:stops[i]]`."""

    def __init__(self, text: str, language: Language) -> None:
        self._codes = code_points(f" {text} ")  # so every word has a character on each side
        kinds = _kinds(self._codes, language)
        self._inside = (kinds != _OTHER) & (kinds <= _ACCENT)
        self._bridges = _bridges(text, kinds, self._inside, language)
        self._inside[self._bridges] = True
        self._apostrophes = _APOSTROPHES if language.apostrophe_is_letter else ""
        starts, stops = _runs(self._inside)
        self._cuts = _between_characters(kinds, self._inside)
        if len(self._cuts):
            starts, stops = (np.sort(np.append(offsets, self._cuts)) for offsets in (starts, stops))
        self.foreign: list[tuple[int, int]] = []
        if (kinds[starts] != _LETTER).any():
            own = np.logical_or.reduceat((kinds == _LETTER) | (kinds == _CHARACTER), starts)
            for start, stop in zip(starts[~own].tolist(), stops[~own].tolist(), strict=True):
                self._inside[start:stop] = False
                self.foreign.append((start - 1, stop - 1))
            starts, stops = starts[own], stops[own]
        self._elided = kinds[stops] == _ELISION
        self.starts = starts - 1
        self.stops = stops - 1 + self._elided

    def forms(self) -> list[str]:
        """Return each word's letters as printed, with a soft hyphen where it was broken."""
        codes = np.where(self._inside, self._codes, np.uint32(32))
        is_apostrophe = np.isin(codes[self._bridges], code_points(self._apostrophes))
        codes[self._bridges] = np.where(is_apostrophe, ord(APOSTROPHE), 0xAD)
        codes[marks := self.stops[self._elided]] = ord(ELIDED)
        if len(spaces := np.append(marks + 1, self._cuts)):
            codes = np.insert(codes, spaces, 32)
        return str(codes.data, "utf-32-le").split()


def scans(text: str, language: Language) -> Iterator[tuple[int, WordScan]]:
    """Scan a text a stretch at a time, which is quicker, and yield each scan with its offset."""
    start = 0
    while found := _SAFE_CUT.search(text, start + STRETCH):
        yield start, WordScan(text[start : found.end()], language)
        start = found.end()
    yield start, WordScan(text[start:], language)


def spans(text: str, language: Language) -> tuple[Offsets, Offsets]:
    """Return the offsets at which each word of a text starts and stops."""
    found = [(scan.starts + shift, scan.stops + shift) for shift, scan in scans(text, language)]
    starts, stops = zip(*found, strict=True)
    return np.concatenate(starts), np.concatenate(stops)


def _runs(inside: Mask) -> tuple[Offsets, Offsets]:
    edges = np.flatnonzero(inside[1:] != inside[:-1]) + 1
    return edges[::2], edges[1::2]


def _between_characters(kinds: NDArray[np.uint8], inside: Mask) -> Offsets:
    """Find where words end with no space, on each side of a Chinese or Japanese character."""
    if not len(at := np.flatnonzero(kinds == _CHARACTER)):
        return at
    after = at + 1 + (kinds[at + 1] == _ACCENT)
    cuts = np.union1d(at, after[kinds[after] == _LETTER])
    return np.asarray(cuts[inside[cuts - 1]])


def _expansions(text: str, kinds: NDArray[np.uint8], inside: Mask) -> list[int]:
    """Round brackets that open and close inside one word."""
    at = np.flatnonzero(kinds == _ROUND)
    places: list[int] = []
    for start in at[kinds[at + 1] == _LETTER].tolist():
        if found := _EXPANSION.match(text, start - 1):
            before = inside[start - 1] or places[-1:] == [start - 1]
            after = inside[found.end() + 1] or _EXPANSION.match(text, found.end())
            places += [start] * bool(before) + [found.end()] * bool(after)
    return places


def _bridges(text: str, kinds: NDArray[np.uint8], inside: Mask, language: Language) -> list[int]:
    """Find the places inside words that are no letters: brackets, and a hyphen with a line end."""
    at = np.flatnonzero(kinds >= _HYPHEN)
    plain_hyphen = (kinds[at] == _HYPHEN) & (inside[at + 1] | (kinds[at + 1] == _HYPHEN))
    places, bridge = _expansions(text, kinds, inside), _bridge(language)
    for start in (at[inside[at - 1] & ~plain_hyphen] - 1).tolist():
        if not (found := bridge.match(text, start)) or not inside[found.end() + 1]:
            continue
        if {_FOREIGN, _CHARACTER} & {kinds[start], kinds[found.end() + 1]}:
            continue
        new_word = text[found.end()].isupper() and not text[start - 1].isupper()
        if new_word and found.group().strip(_INVISIBLE):
            continue
        if found["hyphen"] and found["rest"] in language.whole_after_hyphen:
            continue
        places.extend(range(start + 1, found.end() + 1))
    return places + _soft_hyphens_apart(text, kinds) if "\xad" in text else places


def _soft_hyphens_apart(text: str, kinds: NDArray[np.uint8]) -> list[int]:
    """Find the white space and the soft hyphen that stand between the halves of a broken word."""
    places: list[int] = []
    for found in _SOFT_HYPHEN_APART.finditer(text):
        start, stop = found.span()
        joins = "\n" in found[0] and (text[start - 1].isupper() or not text[stop].isupper())
        if joins and kinds[start] in (_LETTER, _ACCENT) and kinds[stop + 1] == _LETTER:
            places.extend(range(start + 1, stop + 1))
    return places


@cache
def _table(language: Language) -> NDArray[np.uint8]:
    """Return the table of each character's kind, which is filled in as characters are met."""
    return np.full(sys.maxunicode + 1, _UNSEEN, np.uint8)


def _kinds(codes: NDArray[np.uint32], language: Language) -> NDArray[np.uint8]:
    table = _table(language)
    kinds = table.take(codes)
    if kinds.max() < _UNSEEN:
        return kinds
    for code in np.flatnonzero(np.bincount(codes[kinds == _UNSEEN])).tolist():
        table[code] = _kind(chr(code), language)
    return table.take(codes)


def _kind(character: str, language: Language) -> int:
    if character in language.elision_marks:
        return _ELISION
    if character in _joiners(language) + "¬":
        return _JOINER
    if character == "(":
        return _ROUND
    if character in _HYPHENS:
        return _HYPHEN
    group = unicodedata.category(character)
    # A private character, such as a medievalist's, is part of a word but is none by itself.
    if group[0] == "M" or group == "Co" or character in language.letters_too + _VOICING + "\u0640":
        return _ACCENT
    # Half-width kana, and the radicals that a PDF may give for characters, have ordinary forms.
    ordinary = unicodedata.normalize("NFKC", character)
    is_variant = script_of(character) in ("Halfwidth", "Kangxi", "Cjk") and len(ordinary) == 1
    if is_variant and ordinary.isalpha():
        character, group = ordinary, unicodedata.category(ordinary)
    if group[0] != "L" or character in _NOT_LETTERS:
        return _OTHER
    if language.own_script_only and script_of(character) != language.script:
        return _FOREIGN
    return _CHARACTER if script_of(character) in _ALONE else _LETTER
