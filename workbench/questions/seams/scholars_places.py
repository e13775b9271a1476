"""This module turns the units, ranges and lists in a scholar's division into ranges of tokens."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from workbench.errors import InputError, listing
from workbench.text.citations import MOSTLY, OF_PRINT, coverage, number_of
from workbench.text.document import Level
from workbench.text.numerals import roman_value
from workbench.text.text import Text

REST = re.compile(r"(?i)(the |all the )?(rest|remainder)")
_RANGE = re.compile(r"(?i)\s*(?:[-‐‑‒–—−]+|\.\.+|…|\bto\b|(?<![^\W\d])ff\b\.?)\s*")
_END = re.compile(r"(?i)((the )?end)?")
_TOKEN = re.compile(r"(?i)tokens? ?(\d[\d,]{0,12})")
_WORD = re.compile(r"[^\s.,:]+")


class Extent(NamedTuple):
    """This is the range of tokens that a cited place covers.

    `level` is the kind of unit that it was cited by, such as the chapter, or None for tokens.
    """

    start: int
    stop: int
    level: Level | None


def is_numeral(word: str) -> bool:
    return word[:1].isdecimal() or roman_value(word) is not None


def looks_like_place(typed: str, text: Text) -> bool:
    """Return whether a string begins like a citation, such as "3.2" or "act 2", or means the rest.

    The text supplies the names of its units. The place need not exist in it.
    """
    words = _WORD.findall(_RANGE.sub(" ", typed))
    if not words or REST.fullmatch(typed):
        return bool(words)
    named = words[0].lower().startswith("token") or text.citations.level_named(words[0])
    return is_numeral(words[0]) or bool(named and words[1:] and is_numeral(words[1]))


def listed_places(typed: str, text: Text) -> list[str]:
    """Split "chapters 1-11, 24" at its commas, but leave "book 3, line 12" whole."""
    if typed.lower().startswith("token"):
        typed = re.sub(r"(?<=\d),(?=\d{3}\b)", "", typed)
    levels, places = list(text.citations.levels), list[str]()

    def depths(place: str) -> list[int]:
        words = (word for word in _WORD.findall(place) if not is_numeral(word))
        return [levels.index(level) for level in map(text.citations.level_named, words) if level]

    for piece in filter(None, re.split(r"\s*(?:,|&|\band\b)\s*", typed.strip(" ."))):
        if not places:
            places.append(piece)
        elif _begins_with_number(piece):
            name = re.fullmatch(r"([^\W\d]+\.? ?)\d[\d\W]*|([^\W\d]+\.? )\S+", places[-1])
            is_named = name and not _begins_with_number(places[-1])
            places.append(f"{name[1] or name[2]}{piece}" if name and is_named else piece)
        elif (outer := depths(places[-1])) and (inner := depths(piece)) and outer[-1] < inner[0]:
            places[-1] += f", {piece}"
        else:
            places.append(piece)
    return places


def levels_for_numbers(places: list[str], text: Text) -> Iterator[Level | None]:
    """Yield what bare numbers may count: first the largest division, then any finer level.

    A finer level is offered only if the numbers run far past the largest division's, so that a
    mistyped chapter is not taken for a line.
    """
    largest = next(iter(text.divisions.values()), None)
    yield largest
    bare = (_RANGE.split(place) for place in places if _begins_with_number(place))
    highest = max((number_of(end) or 0 for ends in bare for end in ends), default=0)
    count = max(number_of(label) or 0 for label in largest.unit_labels()) if largest else 0
    if highest > 2 * count:
        levels = [level for level in text.citations.levels if level is not largest]
        if any(level.name == "line" for level in levels):
            levels = [level for level in levels if level.name not in ("page", "column")]
        for level in levels:
            if level.name.endswith(OF_PRINT) or coverage(level, 0, len(text.printed)) > MOSTLY:
                yield level


class PlaceFinder:
    """This finds cited places in a text. A bare number counts the units of `level`."""

    def __init__(self, text: Text, level: Level | None, subject: str) -> None:
        self._text, self._level, self._subject = text, level, subject
        self._lines = text.citations.level_named("line")
        self._matches = cache(self._search)

    def is_range(self, place: str) -> bool:
        """Return whether a place is a range, such as "3-5", and not a label such as "iliad-1"."""
        return bool(_RANGE.search(place)) and not self._matches(place)

    def extents(self, place: str) -> list[Extent]:
        """Return the tokens of a unit or a range. Transposed lines make more than one extent."""
        if not self.is_range(place):
            return [self._only(place)]
        halves = [(place[: dash.start()], dash) for dash in _RANGE.finditer(place)]
        begin, dash = next((half for half in halves if self._matches(half[0])), halves[0])
        end, length = place[dash.end() :], len(self._text)
        if not begin:
            last = self._only(end)
            return [Extent(0, last.stop, last.level)]
        first = self._only(begin)
        if _END.fullmatch(end):
            return self._by_number(first, None) or [Extent(first.start, length, first.level)]
        readings = _readings_of_end(begin, end, in_full="to" in dash[0].lower())
        last = self._only(next(filter(self._matches, readings), readings[0]))
        if extents := self._by_number(first, last):
            return extents
        if last.stop <= first.start:
            remedy = "Write both of its ends in full, the earlier first."
            raise InputError(self._subject, f'"{place:.60}" runs backwards', remedy)
        return [Extent(first.start, last.stop, last.level)]

    def exists(self, place: str) -> bool:
        return bool(self._matches(place))

    def _by_number(self, first: Extent, last: Extent | None) -> list[Extent]:
        """Return the runs of lines numbered from `first` to `last`, wherever an editor put them.

        If `last` is None, the range goes on to the highest number. The list is empty unless the
        text's lines are numbered straight through and some are out of order.
        """
        level = first.level
        if level is None or level.name != "line" or (last and last.level is not level):
            return []
        labels = [label for label, _ in groupby(level.unit_labels())]
        numbers = [number_of(label) or 0 for label in level.unit_labels()]
        restarts = len(set(labels)) < 0.9 * len(labels) or any("." in label for label in labels)
        if restarts or numbers == sorted(numbers) or not all(numbers):
            return []
        starts, stops = np.searchsorted(self._text.spans[0], level.units[:, :2]).T.tolist()
        low = numbers[np.searchsorted(stops, first.start, "right")]
        high = numbers[np.searchsorted(stops, last.start, "right")] if last else max(numbers)
        runs = groupby(range(len(numbers)), lambda unit: low <= numbers[unit] <= high)
        inside = [list(units) for is_inside, units in runs if is_inside]
        return [Extent(starts[units[0]], stops[units[-1]], level) for units in inside]

    def _search(self, place: str) -> list[Extent]:
        text = self._text
        if token := _TOKEN.fullmatch(place):
            number = int(token[1].replace(",", ""))
            return [Extent(number, min(number + 1, len(text)), None)] if number <= len(text) else []
        if self._level and _begins_with_number(place):
            place = f"{self._level.name} {place}"
        extents = (
            Extent(*text.tokens_between(unit.start, unit.stop), unit.level)
            for unit in text.citations.search(place, strict=True)
        )
        matches = sorted({e[:2]: e for e in extents if e.start < e.stop}.values())
        if not matches and self._lines and re.fullmatch(r"(?i)(lines?|ll?\.?) ?1", place):
            return [Extent(0, 1, self._lines)]  # a file's first lines may be a header, and left out
        return matches

    def _only(self, place: str) -> Extent:
        text, matches = self._text, self._matches(place)
        if len(matches) == 1:
            return matches[0]
        if matches:
            choices = listing((f'"{text.cite(match.start)}"' for match in matches), 2)
            cause = f'"{place:.60}" fits {len(matches):,} places in this text: {choices}'
            remedy = f'Write it in full, or as a token, such as "token {matches[0].start}".'
            raise InputError(self._subject, cause, remedy)
        remedy = f'Write a place as "{text.cite(len(text) // 2)}" or "token {len(text) // 2}".'
        raise InputError(self._subject, f'"{place:.60}" is not a place in this text', remedy)


def _begins_with_number(place: str) -> bool:
    """Return whether a place begins with a number. The l of "l. 50" is no Roman numeral."""
    words = _WORD.findall(_RANGE.sub(" ", place))
    return bool(words) and is_numeral(words[0]) and not re.match(r"[lc]\.? ?\d", place)


def _readings_of_end(begin: str, end: str, in_full: bool) -> list[str]:
    """Spell out the end of a range: 2.1-3 ends at 2.3, 332-75 at 375, "act 1-2" at "act 2".

    After the word "to" an end is first taken to be `in_full`, so "4.2 to 5" ends with act 5.
    """
    words, end_words = list(_WORD.finditer(begin)), _WORD.findall(end)
    named = 0 if _begins_with_number(begin) else 1
    numerals = [word for word in words[named:] if is_numeral(word[0])]
    if not (numerals and _begins_with_number(end)):
        return [end]
    whole = begin[: numerals[0].start()] + end
    if len(end_words) > len(numerals):
        return [whole]
    replaced = numerals[-len(end_words)]
    if end.isdecimal() and replaced[0].isdecimal() and len(end) < len(replaced[0]) and not in_full:
        end = replaced[0][: -len(end)] + end
    short = begin[: replaced.start()] + end
    if (end_words[0].isupper(), end_words[0].islower()) != (
        replaced[0].isupper(),
        replaced[0].islower(),
    ) and roman_value(end_words[0]):
        return [whole]  # II.iii-IV
    return [whole, short] if in_full else [short]
