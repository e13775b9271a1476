"""This module decides which numbered names are parts of one work, and which only may be.

`Hound_ch01` is a part, `letter_01` is a work, and `Hound_01` may be either. Only names are read
here, so the answer is the same for a folder of downloads and for a study that exists.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from pathlib import PurePosixPath

from workbench.study.importing import numbering_words as vocabulary
from workbench.study.importing.files import stem_of
from workbench.text.numerals import value_of
from workbench.text.spelling import bare

_DATE = re.compile(
    r"(?<!\d)(?:(?:1\d|20)\d\d([-_.])[01]?\d\1[0-3]?\d|[0-3]?\d([-_.])[0-3]?\d\2(?:1\d|20)\d\d"
    r"|(?:1\d|20)\d\d-[01]\d)(?!\d)"
)
_CTS_NAME = re.compile(r"[a-z]+\d{4}[a-z]?[-._][a-z]+\d{3}")  # as in phi0474.phi012
_HAN_NUMBER = re.compile(r"第([零〇一二三四五六七八九十百千\d]+)([回章卷])")
_WORD = re.compile(r"\d+(?:st|nd|rd|th)(?![a-z])|\d+|[^\W\d_]+")
_CAMEL_CASE = re.compile(r"(?<=[a-zà-ÿ])(?=[A-Z])")
_ROMAN = re.compile("[ivxl]+")
_MOST_BOOKS_OF_A_NAME = 4  # 1 John and 4 Kings are works, though their number comes first


class Numbering(Enum):
    """This classifies what the names in a series say about its members."""

    PARTS = auto()  # they are parts of one work
    UNCLEAR = auto()  # they have one title, and may be its parts or separate works
    UNTITLED = auto()  # they have an author's name and a number, and no title
    WORKS = auto()  # they are separate works, such as letters


@dataclass(frozen=True)
class NumberedSeries:
    """A numbered series is a group of texts whose names differ in a number."""

    title: str
    ids: tuple[str, ...]
    kind: Numbering
    in_a_titled_folder: bool = False  # as in Doyle_Hound/01, whose folder may also be a person's


@dataclass(frozen=True)
class _NumberedName:
    """This is a text's name, split at the number that may count the parts of a work."""

    id: str
    folders: tuple[str, ...]
    title: tuple[str, ...]  # the words of the file's name before the number
    marker: str  # the word that says what is counted, such as "chapter", or ""
    numbers: tuple[int, ...]
    subtitle: tuple[str, ...]  # the words after the number
    asides: tuple[str, ...]  # years, dates and catalogue numbers
    weak: bool = False  # whether the number is one that titles often have, as in Richard II

    @property
    def key(self) -> tuple[str, ...]:
        return _folded((*self.folders, *self.title))


def numbered_series(paths: Mapping[str, str], authors: Mapping[str, str]) -> list[NumberedSeries]:
    """Find the series among texts, given each id's path (or any other name for it).

    `authors` tells an author's name from a title. For a text that is absent from it, the first
    word of the name is taken for the author's. A text that is known to have no author has "".
    """
    folders = _telling_folders(paths)
    groups: defaultdict[Hashable, list[_NumberedName]] = defaultdict(list)
    unnumbered: defaultdict[Hashable, list[str]] = defaultdict(list)
    for id, path in paths.items():
        name = _read_name(id, folders[id], stem_of(PurePosixPath(path).name), authors.get(id, ""))
        if name.numbers:
            groups[name.key, bool(name.marker)].append(name)
        elif name.key and name.key[-1] in vocabulary.UNNUMBERED_PARTS:
            unnumbered[name.key[:-1]].append(id)
    series = []
    for group in groups.values():
        for members in _separate_titles(group, authors):
            if not _is_a_series(members):
                continue
            first, kind = members[0], _kind(members, authors, paths[members[0].id])
            prefaces = (
                unnumbered.pop(first.key, [])
                if kind in (Numbering.PARTS, Numbering.UNCLEAR)
                else []
            )
            in_order = sorted(members, key=lambda name: name.numbers)
            ids = (*(name.id for name in in_order), *prefaces)
            titled = kind is Numbering.UNTITLED and _is_in_a_titled_folder(members, paths)
            kind = Numbering.UNCLEAR if titled else kind
            series.append(NumberedSeries(_shown_title(members), ids, kind, titled))
    return series


def without_part_number(stem: str) -> str:
    """Cut a file's name before "ch01" or "part.3", if it has such a number."""
    for match in re.finditer(r"(?<![^\W\d_])([^\W\d_]+)[-_. \0]*(?=([^\W_]+))", stem):
        if _fold(match[1]) in vocabulary.PART_WORDS and _value(match[2]) is not None:
            return stem[: match.start()].rstrip("-_. ,(")
    return stem


@lru_cache(maxsize=1 << 14)
def _fold(word: str) -> str:
    return bare(word.lower())


def _folded(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(_fold, words))


@lru_cache(maxsize=1 << 14)
def _value(word: str) -> int | None:
    return value_of(re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", word)) if word else None


def _words(name: str) -> list[str]:
    """Split a name into words and numbers. A date becomes one long number."""
    name = _DATE.sub(lambda date: re.sub(r"\D", "", date[0]), name)
    name = _HAN_NUMBER.sub(lambda han: f" {han[2]} {value_of(han[1])} ", name)
    return _WORD.findall(_CAMEL_CASE.sub(" ", name))


def _telling_folders(paths: Mapping[str, str]) -> dict[str, list[str]]:
    """Return each text's folders, except those that all texts share or that only sort files."""
    folders = {id: PurePosixPath(path).parts[:-1] for id, path in paths.items()}
    shared = 0
    for level in zip(*set(folders.values()), strict=False):
        if len(set(level)) > 1:
            break
        shared += 1
    return {
        id: [name for name in names[shared:] if name.lower() not in vocabulary.PLAIN_FOLDERS]
        for id, names in folders.items()
    }


def _is_aside(word: str) -> bool:
    """Return whether a word is a year, a date or a catalogue number, and so counts no parts."""
    return word.isdecimal() and (len(word) > 4 or int(word) >= 1000)


def _read_name(id: str, folders: Sequence[str], stem: str, author: str) -> _NumberedName:
    """Parse a text's folders and file stem into a title, a part number and a subtitle."""
    if _CTS_NAME.search(stem):
        return _NumberedName(id, (), (), "", (), (), ())
    outer = [word for folder in folders for word in _words(folder)]
    inner = _words(stem)
    if author and re.search(r"\d", author) and inner[: len(named := _words(author))] == named:
        inner[: len(named)] = [author]  # the number in "writer1" counts nothing
    asides = [word for word in inner if _is_aside(word)]
    inner = [word for word in inner if not _is_aside(word)]
    words = [*outer, *inner]
    if marked := _marked_number(words):
        start, stop, marker, number = marked
        title = words[len(outer) : start]
        if title and title[0].isdecimal():
            asides.append(title.pop(0))
        numbers = (number, *(int(word) for word in words[stop:] if word.isdecimal()))
        subtitle = tuple(word for word in words[stop:] if not word.isdecimal())
        return _NumberedName(
            id, (*outer[:start],), (*title,), marker, numbers, subtitle, (*asides,)
        )
    places = [place for place, word in enumerate(inner) if _is_bare_number(word, place)]
    if not places:
        return _NumberedName(id, (*outer,), (*inner,), "", (), (), (*asides,))
    first_word = next((n for n in range(len(inner)) if n not in places), len(inner))
    place = next((n for n in places if n > first_word), 0)
    title, rest = inner[first_word:place], inner[place:]
    numbers = tuple(_value(inner[n]) or 0 for n in places if n >= place)
    subtitle = tuple(word for n, word in enumerate(rest, place) if n not in places)
    asides += inner[:first_word] if place else []
    marker = "part" if len(rest) == 3 and rest[1].lower() == "of" and rest[2].isdecimal() else ""
    weak = not inner[place].isdecimal() or (not place and bool(subtitle) and inner[0][0] != "0")
    return _NumberedName(id, (*outer,), (*title,), marker, numbers, subtitle, (*asides,), weak)


def _is_bare_number(word: str, place: int) -> bool:
    if word.isdecimal():
        return True
    # A lone L is far more often the French article than fifty.
    roman = (
        _ROMAN.fullmatch(word.lower())
        and word.lower() != "l"
        and (word.isupper() or word.islower())
    )
    return bool(roman and _value(word) and (place or word.isupper()))


def _marked_number(words: Sequence[str]) -> tuple[int, int, str, int] | None:
    """Find the first phrase like "chapter 3", "part B" or "second volume" in a name's words.

    Return its start, its stop, its marker word and its number, or None if there is no such phrase.
    """
    for place, word in enumerate(_folded(words)):
        if word not in vocabulary.PART_WORDS:
            continue
        following = words[place + 1] if place + 1 < len(words) else ""
        if (number := _value(following)) is not None:
            return place, place + 2, word, number
        if len(following) == 1 and place + 2 == len(words):
            return place, place + 2, word, ord(following.lower())
        before = words[place - 1] if place else ""
        # "The Second Book of Kings" and "12_Book_of_Snobs" are titles.
        in_a_title = following and (before.isdecimal() or following.lower() == "of")
        if not in_a_title and (number := _value(before)) is not None:
            return place - 1, place + 1, word, number
    return None


def _grouped(
    names: Iterable[_NumberedName], key: Callable[[_NumberedName], Hashable]
) -> list[list[_NumberedName]]:
    groups: defaultdict[Hashable, list[_NumberedName]] = defaultdict(list)
    for name in names:
        groups[key(name)].append(name)
    return list(groups.values())


def _numbers_repeat(names: Sequence[_NumberedName]) -> bool:
    return len({name.numbers for name in names}) < len(names)


def _separate_titles(
    group: list[_NumberedName], authors: Mapping[str, str]
) -> list[list[_NumberedName]]:
    """Split names that begin alike but belong to several works, as ch01_Emma and ch01_Ruth do."""
    repeats = _numbers_repeat(group)
    by_subtitle = _grouped(group, lambda name: _folded(name.subtitle))
    several = [members for members in by_subtitle if len(members) > 1]
    if (repeats or not _title_words(group[0], authors)) and 2 * sum(map(len, several)) > len(group):
        groups = by_subtitle
    else:
        groups = [group]
    separated = []
    for members in groups:
        by_year = _grouped(members, lambda name: name.asides)
        helps = _numbers_repeat(members) and not any(map(_numbers_repeat, by_year))
        separated += by_year if helps else [members]
    return separated


def _is_a_series(members: Sequence[_NumberedName]) -> bool:
    """Return whether the numbers in these names count a series, rather than belong to titles."""
    numbers = {name.numbers for name in members}
    if len(numbers) < 2:
        return False
    if members[0].marker or not all(name.weak for name in members):
        return True
    if len(numbers) > _MOST_BOOKS_OF_A_NAME:
        return True
    # Le Bossu I and II are volumes, but Richard II and III are kings.
    return bool(members[0].title) and min(numbers)[0] == 1


def _shared_subtitle(members: Sequence[_NumberedName]) -> tuple[str, ...]:
    alike = len({_folded(name.subtitle) for name in members}) == 1
    return members[0].subtitle if alike else ()


def _title_words(
    name: _NumberedName, authors: Mapping[str, str], more: Sequence[str] = ()
) -> list[str]:
    """Return the words of a name that are not its author's, and that could be a title."""
    words = [*name.key, *_folded(more)]
    if name.id in authors:
        author = {_fold(authors[name.id]), *_folded(_words(authors[name.id]))}
        words = [word for word in words if word not in author]
    elif words and words[0] not in vocabulary.WORK_WORDS:
        words = [word for word in words if word != words[0]]
    known = vocabulary.WORK_WORDS | vocabulary.NUMBER_WORDS
    return [
        word
        for word in words
        if word not in vocabulary.SMALL_WORDS
        and not word.isdecimal()
        and (len(word) > 2 or word in known or not word.isascii())
    ]


def _kind(members: Sequence[_NumberedName], authors: Mapping[str, str], path: str) -> Numbering:
    """Classify a series by its names as parts of one work, separate works, unclear or untitled."""
    first = members[0]
    title = _title_words(first, authors, () if first.title else _shared_subtitle(members))
    last = first.key[-1] if first.key else ""
    if first.marker in vocabulary.CHAPTER_WORDS:
        return Numbering.PARTS
    if first.marker:
        # Tesserae's epistles.part.1 is one letter, but its odes.part.1 is a book of odes.
        collection = last in vocabulary.WORK_WORDS and last.endswith(("s", "ae", "ina", "briefe"))
        second_book = first.marker in vocabulary.BOOK_WORDS and not title
        return Numbering.UNCLEAR if collection or second_book else Numbering.PARTS
    if last in vocabulary.NUMBER_WORDS or _names_a_kind_of_work(first, title, path):
        return Numbering.WORKS
    if not title:
        return Numbering.UNTITLED
    in_a_folder_of_its_own = not any(name.title or name.subtitle for name in members)
    has_one_author = len({authors.get(name.id, "") for name in members} - {""}) == 1
    return Numbering.PARTS if in_a_folder_of_its_own and has_one_author else Numbering.UNCLEAR


def _is_in_a_titled_folder(members: Sequence[_NumberedName], paths: Mapping[str, str]) -> bool:
    """Return whether the files are named only by number, in a folder named like Author_Title."""
    folder = PurePosixPath(paths[members[0].id]).parent.name
    two_fields = re.search(r"[^\W\d_](?:_| [-–] )[^\W\d_]{2}", folder)
    return bool(two_fields and members[0].folders) and not any(name.title for name in members)


def _names_a_kind_of_work(name: _NumberedName, title: Sequence[str], path: str) -> bool:
    """Return whether a title is like "Letters" or "Letter to Atticus", unlike "Scarlet Letter"."""
    if not title:
        return False
    if all(word in vocabulary.WORK_WORDS for word in title):
        return True
    innermost = _folded(name.title or _words(PurePosixPath(path).parent.name))
    if innermost and vocabulary.WORK_WORDS.issuperset(innermost):
        return True
    return any(
        word in vocabulary.WORK_WORDS and following in ("to", "ad", "an")
        for word, following in zip(name.key, name.key[1:], strict=False)
    )


def _shown_title(members: Sequence[_NumberedName]) -> str:
    first = members[0]
    years = first.asides if all(name.asides == first.asides for name in members) else ()
    folders = [word for word in first.folders if _fold(word) not in _folded(first.title)]
    subtitle = () if _title_words(first, {}) else _shared_subtitle(members)
    return " ".join([*folders, *first.title, *subtitle, *years]) or "Untitled"
