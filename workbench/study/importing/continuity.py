"""This module looks in the texts for signs that a numbered series is the chapters of one book."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from workbench.study.importing.numbering_words import CHAPTER_WORDS
from workbench.text.numerals import value_of
from workbench.text.spelling import bare
from workbench.text.text import Text

_SAMPLE = 8  # This many texts are sampled from the series, and as many from outside it.
_FIRST_TOKENS = 20_000
_FREQUENT = 1 / 1000
_FEWEST_USES = 3
_FORMS_OF_ADDRESS = frozenset("mrs miss sir lady lord madame mme herr frau god".split())
_HEADING = re.compile(r"\W*(\w+)\W{1,3}([\w-]+)")


def open_with_chapter_headings(texts: Sequence[Text]) -> bool:
    """Return whether most texts open with a heading like "Chapter 4", each with its own number."""
    numbers = set()
    for text in texts:
        heading = _HEADING.match(str(text.utf8[:80], "utf-8", "ignore"))
        if heading and bare(heading[1].lower()) in CHAPTER_WORDS:
            numbers.add(value_of(heading[2]))
    return 2 * len(numbers - {None}) > len(texts)


def share_a_character(texts: Sequence[Text], others: Sequence[Text]) -> bool:
    """Return whether a proper name is frequent in most of the texts, and in none of the others.

    The chapters of a novel have such a name, and an author's separate novels do not. Letters and
    speeches may, so this is a reason to ask and never a reason to join.
    """
    texts, others = _sample(texts), _sample(others)
    frequent = [_frequent_words(text, _FREQUENT) for text in texts]
    counts = Counter(word for words in frequent for word in words)
    shared = {word for word, count in counts.items() if 2 * count > len(texts)}
    shared -= _FORMS_OF_ADDRESS
    for other in others:
        if shared:
            shared = shared - _ordinary_words(other)
    user_of = {word: text for text, words in zip(texts, frequent, strict=True) for word in words}
    return bool(others) and any(_is_capitalised(word, user_of[word]) for word in shared)


def _sample(texts: Sequence[Text]) -> Sequence[Text]:
    return texts[:: max(1, len(texts) // _SAMPLE)][:_SAMPLE]


def _frequent_words(text: Text, rate: float, fewest_uses: int = _FEWEST_USES) -> set[str]:
    tokens = text.tokens[:_FIRST_TOKENS]
    frequent = np.flatnonzero(np.bincount(tokens) >= max(fewest_uses, rate * len(tokens)))
    return set(map(text.types.__getitem__, frequent.tolist()))


@lru_cache(maxsize=2 * _SAMPLE)  # every series of a study is compared with much the same texts
def _ordinary_words(text: Text) -> frozenset[str]:
    return frozenset(_frequent_words(text, _FREQUENT / 10, fewest_uses=1))


def _is_capitalised(word: str, text: Text) -> bool:
    uses = np.flatnonzero(text.tokens == text.types.index(word))
    starts = text.spans[0][uses].tolist()
    return len(word) > 2 and all(text.printed[start].isupper() for start in starts)
