"""The three feature families: which items a word gives."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from workbench.analysis.arrays import Sparse

FAMILIES = ("short_words", "trigrams", "endings")
VOCABULARY = {"short_words": 120, "trigrams": 400, "endings": 300}

Splitter = Callable[[str], Sequence[str]]


def trigrams(word: str) -> list[str]:
    padded = f"_{word}_"
    return [padded[i : i + 3] for i in range(len(word))]


def endings(word: str) -> list[str]:
    # The prefix is the paper's spelling of a three-letter ending.
    return [word[-2:], f"3:{word[-3:]}"][: max(0, len(word) - 2)]


def splitter(family: str, short_length: int) -> Splitter:
    if family == "short_words":
        return lambda word: [word] if len(word) <= short_length else []
    return {"trigrams": trigrams, "endings": endings}[family]


@dataclass(frozen=True, eq=False)
class Items:
    """One family's items, and how often each word type gives each of them."""

    names: tuple[str, ...]  # alphabetical, so that a stable sort breaks ties by the alphabet
    of_type: Sparse  # word types x items

    @cached_property
    def per_type(self) -> np.ndarray:
        """How many items each word type gives."""
        return np.asarray(self.of_type.sum(axis=1)).ravel()


def itemise(types: Iterable[str], split: Splitter, exclude: frozenset[str] = frozenset()) -> Items:
    """Featurise every word type once. An excluded word gives no items."""
    from scipy.sparse import csr_array

    given = [() if word in exclude else split(word) for word in types]
    flat = list(chain.from_iterable(given))
    names = sorted(set(flat))
    column = {name: i for i, name in enumerate(names)}
    columns = np.fromiter(map(column.__getitem__, flat), np.int32, len(flat))
    rows = np.cumsum([0, *map(len, given)], dtype=np.int32)
    matrix = csr_array((np.ones(len(flat), np.int32), columns, rows), (len(given), len(names)))
    matrix.sum_duplicates()
    return Items(tuple(names), matrix)
