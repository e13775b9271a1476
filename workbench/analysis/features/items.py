"""Which items each type of a token stream gives."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from workbench.analysis.arrays import Sparse
from workbench.analysis.features.corpus import Corpus, Stream
from workbench.analysis.features.spec import Family, Kind


class Items(NamedTuple):
    stream: Stream
    names: Sequence[str]  # alphabetical, so that a stable sort breaks ties by the alphabet
    of_type: Sparse  # the stream's types x items


def trigrams(word: str) -> list[str]:
    padded = f"_{word}_"
    return [padded[i : i + 3] for i in range(len(word))]


def endings(word: str) -> list[str]:
    # The prefix is the paper's spelling of a three-letter ending.
    return [word[-2:], f"3:{word[-3:]}"][: max(0, len(word) - 2)]


def items_of(corpus: Corpus, family: Family, short_length: int) -> Items:
    """An excluded word gives no items."""
    splitters: dict[Kind, Callable[[str], Sequence[str]]] = {
        Kind.WORDS: lambda word: [word],
        Kind.SHORT_WORDS: lambda word: [word] if len(word) <= short_length else [],
        Kind.TRIGRAMS: trigrams,
        Kind.ENDINGS: endings,
    }
    split = splitters[family.items]
    return itemise(corpus, (() if word in corpus.exclude else split(word) for word in corpus.types))


def itemise(stream: Stream, of_each_type: Iterable[Sequence[str]]) -> Items:
    from scipy.sparse import csr_array

    given = list(of_each_type)
    flat = list(chain.from_iterable(given))
    names = sorted(set(flat))
    column = {name: i for i, name in enumerate(names)}
    columns = np.fromiter(map(column.__getitem__, flat), np.int32, len(flat))
    rows = np.cumsum([0, *map(len, given)], dtype=np.int32)
    matrix = csr_array((np.ones(len(flat), np.int32), columns, rows), (len(given), len(names)))
    matrix.sum_duplicates()
    return Items(stream, names, matrix)
