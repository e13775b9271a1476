"""Tokenised texts over one list of word types."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Ints, Sparse
from workbench.analysis.features.spec import Items, itemise, splitter
from workbench.errors import InputError, listing

SMALLEST_BLOCK = 350


def check_block(block: int) -> None:
    if block < SMALLEST_BLOCK:
        cause = f"a block of {block:,} tokens is noise"
        raise InputError("Block size", cause, f"Use {SMALLEST_BLOCK} or more.")


@dataclass(frozen=True, eq=False)
class TokenText:
    """A text as the analysis sees it: token `i` is the word `types[tokens[i]]`."""

    id: str
    types: Sequence[str]
    tokens: Ints
    work: str
    language: str = "en"
    short_length: int = 6

    @classmethod
    def from_words(
        cls, id: str, words: Iterable[str], work: str | None = None, short_length: int = 6
    ) -> "TokenText":
        index: dict[str, int] = {}
        tokens = np.array([index.setdefault(word, len(index)) for word in words], np.int32)
        return cls(id, tuple(index), tokens, work or id, short_length=short_length)


class Corpus:
    """Texts that share word types, so that no type is featurised twice."""

    def __init__(self, texts: Iterable[TokenText], exclude: Iterable[str] = ()) -> None:
        index: dict[str, int] = {}
        self.tokens: dict[str, Ints] = {}
        self.work: dict[str, str] = {}
        self.language: dict[str, str] = {}
        self._short_length: dict[str, int] = {}
        for text in texts:
            shared = np.array([index.setdefault(word, len(index)) for word in text.types], np.int32)
            self.tokens[text.id] = shared[text.tokens]
            self.work[text.id] = text.work
            self.language[text.id] = text.language
            self._short_length[text.id] = text.short_length
        self.types = tuple(index)
        self.exclude = frozenset(exclude)
        self._items: dict[tuple[str, int], Items] = {}

    def items(self, family: str, texts: Sequence[str]) -> Items:
        """A family's items, by the rule of these texts' language."""
        if len(languages := {self.language[text] for text in texts}) > 1:
            raise InputError(
                "These texts",
                f"they are in different languages ({listing(sorted(languages))})",
                "Select texts of one language.",
            )
        key = family, self._short_length[texts[0]] if family == "short_words" else 0
        if key not in self._items:
            self._items[key] = itemise(self.types, splitter(*key), self.exclude)
        return self._items[key]

    def count_types(self, tokens: Ints, size: int, step: int | None = None) -> Sparse:
        """Word-type counts of each whole window of `size` tokens. The tail is dropped."""
        from scipy.sparse import csr_array

        if len(tokens) < size:
            return csr_array((0, len(self.types)), dtype=np.int32)
        windows = np.lib.stride_tricks.sliding_window_view(tokens, size)[:: step or size]
        flat = np.sort(windows, axis=1).ravel()
        rows = np.arange(0, len(flat) + 1, size, dtype=np.int32)
        shape = len(windows), len(self.types)
        counts = csr_array((np.ones(len(flat), np.int32), flat, rows), shape)
        counts.sum_duplicates()
        return counts


def most_frequent(counts: np.ndarray, size: int) -> Ints:
    """Columns of the `size` largest counts above zero; ties go to the earlier column."""
    order = np.argsort(-counts, kind="stable")[:size]
    return order[counts[order] > 0]
