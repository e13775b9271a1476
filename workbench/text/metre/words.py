"""This module defines a word as the scanner sees it, and what a language must say about one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from typing import ClassVar, NamedTuple
from unicodedata import category, normalize

MACRON, BREVE, DIAERESIS = "\u0304", "\u0306", "\u0308"
INSIDE_WORDS = r"[\[\]<>⟨⟩〈〉{}⟦⟧⌊⌋\xad\u200b-\u200f\u2060\ufeff\u2009]{0,4}"
"""This matches what does not end a word: editors' brackets, and the space before an enclitic."""
LINE_NUMBER = r"\d\p{L}\b(*SKIP)(*FAIL)"
"""This makes a search for words pass over the letter of a line's number, as in 15a."""

# Each letter of a word has one of these roles.
VOWEL, GLIDE, CONSONANT, SILENT = "V", "v", "C", "h"
"""A VOWEL opens a syllable's nucleus, and a GLIDE is a further vowel of the same nucleus."""

# An editor's marks on a letter, beside a LONG or a SHORT, and a VOWEL or a CONSONANT.
UNMARKED, APART = " ", ":"
"""APART is a diaeresis, or anything else that keeps a vowel from joining the one before it."""

LENGTHENED = "L"
"""This stands for a long syllable that is allowed only at the start of a foot."""


class Spelling(NamedTuple):
    """This is a word in plain small letters, with the editor's mark on each of them."""

    letters: str
    marks: str
    places: Sequence[int]  # the offset of each letter in the printed word
    accent: str = ""  # a name for where a Greek word's accent falls
    elided: bool = False  # its last vowel is not printed


class Doubt(NamedTuple):
    """This is a question about one letter that the rules of prosody leave open.

    A kind's first word is the question: is the syllable "long", is the letter a "consonant", or is
    the vowel "joined" to the one before it?
    """

    kind: str
    letter: int


class Onset(IntEnum):
    """This says how the next word begins, which decides the quantity of a word's last syllable."""

    NONE = 0  # the line ends
    VOWEL = 1
    CONSONANT = 2
    MUTE_AND_LIQUID = 3
    CLUSTER = 4


class Ending(NamedTuple):
    """This is one way to count a word's last syllable. An empty quantity means that it is lost."""

    quantity: str
    cost: float = 0


Answers = tuple[tuple[Doubt, bool], ...]
Role = tuple[str, Answers]


class Prosody(ABC):
    """This holds one language's rules for finding syllables and their quantities.

    A cost is roughly minus the natural logarithm of how often a poet takes a licence.
    """

    code: ClassVar[str]
    vowels: ClassVar[str]
    spondaic_fifth: ClassVar[float]  # the cost of a spondee in a hexameter's fifth foot
    hypermetric: ClassVar[tuple[str, ...]] = ()  # endings that can be elided before the next line

    @abstractmethod
    def words(self, line: str) -> Iterator[tuple[int, str]]:
        """Yield the offset and the printed form of each word of a line."""

    @abstractmethod
    def spelling(self, printed: str, prints_v: bool) -> Spelling:
        """Spell a word. `prints_v` is true if the edition tells v from u."""

    @abstractmethod
    def plain_roles(self, letters: str) -> str:
        """Return the role of each letter, as if no vowel stood beside another."""

    @abstractmethod
    def roles(self, word: Spelling, letter: int, before: str) -> Sequence[Role]:
        """Return each role that a vowel may have after these roles, with the answers it needs."""

    @abstractmethod
    def cluster(self, consonants: str) -> Onset:
        """Say what the consonants before a vowel amount to. There may be none."""

    @abstractmethod
    def length(self, word: Spelling, roles: str, start: int, stop: int) -> str | None:
        """Return the kind of doubt about the length of a nucleus, or None if it is surely long."""

    @abstractmethod
    def endings(self, word: Spelling, coda: str, long: bool, onset: Onset) -> Sequence[Ending]:
        """Return the ways to count a last syllable, given its consonants and its vowel's length."""

    def consonants(self, word: Spelling, roles: str, start: int, stop: int) -> str:
        """Return the consonants that are sounded in a stretch of letters with no vowel."""
        if SILENT not in roles[start:stop]:
            return word.letters[start:stop]
        return "".join(word.letters[i] for i in range(start, stop) if roles[i] != SILENT)

    def stem(self, letters: str) -> str:
        """Return a word without any enclitic that is written with it."""
        return letters


class PlainRoles(dict[int, int]):
    """This is a table for `str.translate`, in which any unlisted letter is a consonant."""

    def __missing__(self, letter: int) -> int:
        return ord(CONSONANT)


def either(doubt: Doubt, yes: str, no: str, given: Answers = ()) -> list[Role]:
    """Return the two roles between which a doubt decides."""
    return [(yes, (*given, (doubt, True))), (no, (*given, (doubt, False)))]


def letters_of(printed: str) -> list[tuple[int, str, str]]:
    """Return the offset, the small letter and the diacritics of each letter of a printed word."""
    found: list[tuple[int, str, str]] = []
    for place, character in enumerate(printed):
        letter, diacritics = _decomposed(character)
        if letter:
            found.append((place, letter, diacritics))
        elif found:
            found[-1] = *found[-1][:2], found[-1][2] + diacritics
    return found


@cache
def _decomposed(character: str) -> tuple[str, str]:
    parts = normalize("NFD", character.lower())
    letter = parts[0] if category(parts[0]) == "Ll" else ""
    return letter, "".join(part for part in parts if category(part) == "Mn")
