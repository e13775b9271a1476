"""This module maps the types of a token stream to the items that a feature family counts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import scipy

from workbench.analysis.arrays import Ints, Sparse
from workbench.analysis.features.blocks import encode
from workbench.analysis.features.corpus import Corpus, Stream
from workbench.analysis.features.metre import Verse, VerseValue, verse_of
from workbench.analysis.features.spec import Family, Kind
from workbench.analysis.features.streams import Values, continuations, paired, word_ngrams


class VerseItems(NamedTuple):
    """This holds what a family needs beside its items, if they are counted in lines of verse."""

    lines: Ints  # what one token of each type adds to the number of lines
    of_text: Mapping[str, Verse]


class Items(NamedTuple):
    """This lists the items that a feature family counts, such as trigrams, and where they occur.

    `of_type` says how many of each item one token of each type contains, so multiplying counts of
    types by it gives counts of items.
    """

    stream: Stream
    names: Sequence[str]  # alphabetical, so that a stable sort breaks ties by the alphabet
    of_type: Sparse  # the stream's types x items
    lacking: Mapping[str, str] = {}  # for each text that cannot be counted, the layer it lacks
    verse: VerseItems | None = None  # given if the items are those of metre


def trigrams(word: str) -> list[str]:
    """Return a word's character trigrams, with an underscore marking each edge of the word."""
    padded = f"_{word}_"
    return [padded[i : i + 3] for i in range(len(word))]


def endings(word: str) -> list[str]:
    """Return a word's two- and three-letter endings, if they are shorter than the word."""
    # The prefix is the paper's spelling of a three-letter ending.
    return [word[-2:], f"3:{word[-3:]}"][: max(0, len(word) - 2)]


def items_of(corpus: Corpus, family: Family, short_length: int) -> Items:
    """Return the items that a feature family counts in a corpus, such as its words or trigrams.

    `short_length` is the most letters that a short word may have. An excluded word gives no item
    and is in no n-gram.
    """
    n = family.n
    splitters: dict[Kind, Callable[[str], Sequence[str]]] = {
        Kind.WORDS: lambda word: [word] if listed is None or word in listed else [],
        Kind.ENDINGS: lambda word: [word[-n:]] if len(word) > n else [],
        Kind.SHORT_WORDS: lambda word: [word] if len(word) <= short_length else [],
        Kind.TRIGRAMS: trigrams,
        Kind.SHORT_ENDINGS: endings,
    }
    listed = None if family.listed is None else set(family.listed)
    split = None if family.items is Kind.WORDS and n > 1 else splitters.get(family.items)
    if family.items is Kind.PUNCTUATION:
        return _punctuation(Values.of(corpus, "punctuation"), n)
    if family.items is Kind.METRE:
        return _metre(corpus, family.layer)
    if split and family.layer == "form" and family.proper_names:
        pairs = zip(corpus.types, corpus.excluded.tolist(), strict=True)
        words = ("" if excluded else word for word, excluded in pairs)
        key = "items", family, short_length
        return Items(corpus, *corpus.kept(key, lambda: _of_words(corpus, words, split)[1:3]))
    values, lacking = _counted_words(corpus, family)
    if split:
        stream = values.stream(values.flat, len(values.types))
        items = _of_words(stream, values.types, split)
    elif family.items is Kind.WORDS:
        items = _word_ngrams(values, n, listed)
    else:
        items = _character_ngrams(values, n)
    return items._replace(lacking=lacking)


def _of_words(stream: Stream, words: Iterable[str], split: Callable[[str], Sequence[str]]) -> Items:
    if split is not trigrams:
        return itemise(stream, (split(word) if word else () for word in words))
    # Trigrams are many, so each is made a number. Code points keep the alphabet's order.
    sizes = np.array([*map(len, words := list(words))], np.int32)
    letters = np.frombuffer(f"_{'_'.join(words)}_".encode("utf-32-le", "surrogatepass"), "<u4")
    middles = np.arange(sizes.sum()) + np.repeat(np.arange(1, len(sizes) + 1), sizes)
    numbers = sum(letters[middles + i].astype(np.int64) << 21 * (1 - i) for i in (-1, 0, 1))
    found, columns = np.unique(numbers, return_inverse=True)
    names = [chr(n >> 42) + chr(n >> 21 & 0x1FFFFF) + chr(n & 0x1FFFFF) for n in found.tolist()]
    return _items(stream, names, columns.astype(np.int32), sizes)


def _counted_words(corpus: Corpus, family: Family) -> tuple[Values, dict[str, str]]:
    """Return the value that a family counts at each token, such as its form or lemma.

    A value is emptied where the word is excluded, or is a proper name that the family leaves out.
    The second result maps each text that lacks a needed layer of annotation to that layer's name.
    """
    values = Values.of(corpus, family.source_layer)
    gone = np.concatenate([np.append(corpus.excluded[own], True) for own in corpus.tokens.values()])
    lacking: dict[str, str] = {}
    if family.layer == "lemma":
        gone |= values.among(corpus.exclude.__contains__)
    if not family.proper_names:
        names = Values.of(corpus, "proper names")
        gone |= names.flat > 0
        lacking = dict.fromkeys(names.lacking, "proper names")
    lacking |= dict.fromkeys(values.lacking, family.source_layer)
    return replace(values, flat=values.flat * ~gone), lacking


class _NgramNames(Sequence[str]):
    """These names of n-grams are built on demand: a corpus can have millions, and few are shown."""

    def __init__(self, values: Values, places: Ints, n: int) -> None:
        self._types, self._flat, self._places, self._n = values.types, values.flat, places, n

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, column: Any) -> Any:
        words = self._flat[self._places[column] :][: self._n]
        return " ".join(self._types[word] for word in words)


def _word_ngrams(values: Values, n: int, listed: set[str] | None) -> Items:
    if listed is not None:
        words = {word for ngram in listed for word in ngram.split()}
        values = replace(values, flat=values.flat * values.among(words.__contains__))
    places, numbers = word_ngrams(values.flat, n)
    stream, names = values.stream(numbers, len(places)), _NgramNames(values, places[1:], n)
    if listed is not None:
        return itemise(stream, ([name] if name in listed else [] for name in ("", *names)))
    return Items(
        stream, names, scipy.sparse.eye_array(len(places), dtype=np.int32, format="csr")[:, 1:]
    )


def _character_ngrams(values: Values, n: int) -> Items:
    """Return the character n-grams of the texts read as _word_word_, with _ as the boundary."""
    strings = [f"_{word}" for word in values.types]
    after, numbers = continuations(strings, values.flat, n - 1)
    return _ngrams(values, ["", *strings[1:]], after, numbers * (values.flat > 0), n)


def _punctuation(values: Values, n: int) -> Items:
    """Return the n-grams of punctuation marks, ignoring any words between the marks."""
    marked = values.flat > 0
    ends = np.cumsum([len(tokens) + 1 for tokens in values.corpus.tokens.values()]) - 1
    marked[ends] = True  # so that no run goes on into the next text
    numbers = np.zeros_like(values.flat)
    after, numbers[marked] = continuations(values.types, values.flat[marked], n - 1)
    items = _ngrams(values, values.types, after, numbers * (values.flat > 0), n)
    return items._replace(lacking=dict.fromkeys(values.lacking, "punctuation"))


def _metre(corpus: Corpus, layer: str) -> Items:
    """Return the habits of the lines that scan, such as a spondaic fourth foot."""
    values = Values.of(corpus, layer)
    kinds = list(map(VerseValue.read, values.types))
    items = itemise(values.stream(values.flat, len(kinds)), (kind.items for kind in kinds))
    verse = {text: verse_of(corpus, text, layer) for text in corpus.tokens}
    lacking = {text: layer for text, of_text in verse.items() if of_text.obstacle}
    lines = np.array([kind.weight for kind in kinds], np.int32)
    return items._replace(lacking=lacking, verse=VerseItems(lines, verse))


def _ngrams(values: Values, strings: Sequence[str], after: list[str], rest: Ints, n: int) -> Items:
    """Return the character n-grams that start in each token's string.

    `strings` holds the string for each of `values.types`. An n-gram may run on into the next
    tokens, and `after[rest[i]]` holds the characters that follow token `i`.
    """

    def cut(string: str) -> list[str]:
        return [string[i : i + n] for i in range(len(string) - n + 1)]

    places, numbers = paired(values.flat, rest)
    own, rest = values.flat[places], rest[places]
    # N-grams that cross into the next token depend only on the string's tail, and tails are few.
    tails, tail_of = encode([string[max(len(string) - n + 1, 0) :] for string in strings])
    at, join_of = paired(tail_of[own], rest)
    joins = (tails[a] + after[b] for a, b in zip(tail_of[own[at]], rest[at], strict=True))
    parts = itemise(values.stream(numbers, len(places)), map(cut, chain(strings, joins)))
    return parts._replace(of_type=parts.of_type[own] + parts.of_type[len(strings) + join_of])


def itemise(stream: Stream, of_each_type: Iterable[Sequence[str]]) -> Items:
    """Build `Items` from the names of the items that each of the stream's types gives."""
    given = list(of_each_type)
    flat = list(chain.from_iterable(given))
    names = sorted(set(flat))
    column = {name: i for i, name in enumerate(names)}
    columns = np.fromiter(map(column.__getitem__, flat), np.int32, len(flat))
    return _items(stream, names, columns, np.array([*map(len, given)], np.int32))


def _items(stream: Stream, names: list[str], columns: Ints, sizes: Ints) -> Items:
    """Build `Items` from a flat list of the items that each of the stream's types contains.

    `columns` holds indices into `names`: those of the first type, then those of the second, and so
    on. `sizes` says how many belong to each type.
    """
    rows = np.append(0, sizes.cumsum()).astype(np.int32)
    matrix = scipy.sparse.csr_array(
        (np.ones(len(columns), np.int32), columns, rows), (len(sizes), len(names))
    )
    matrix.sum_duplicates()
    return Items(stream, names, matrix)
