"""What is counted: the specification of a family of features."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    """What a family's items are."""

    WORDS = "words"
    ENDINGS = "endings"
    SHORT_WORDS = "short words"
    TRIGRAMS = "trigrams"  # inside one word, with its edges marked


@dataclass(frozen=True)
class Family:
    name: str
    items: Kind
    size: int  # how many of the commonest items are features


SHORT_WORDS = Family("short_words", Kind.SHORT_WORDS, 120)
TRIGRAMS = Family("trigrams", Kind.TRIGRAMS, 400)
ENDINGS = Family("endings", Kind.ENDINGS, 300)
PROTOCOL = (SHORT_WORDS, TRIGRAMS, ENDINGS)
WORDS = Family("words", Kind.WORDS, 1000)  # as in Eder (2017)
