"""This module cuts texts into blocks and sums rows by group."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock

import numpy as np
import scipy

from workbench.analysis.arrays import Flags, Floats, Ints, Sparse
from workbench.analysis.features.corpus import Stream
from workbench.analysis.memo import Memo


@dataclass(frozen=True, eq=False)
class Layout:
    """A layout says which consecutive whole blocks belong to which texts.

    Every text has at least one block.
    """

    texts: tuple[str, ...]
    works: tuple[str, ...]  # of each text; what is held out together
    sizes: Ints  # blocks in each text

    @cached_property
    def starts(self) -> Ints:
        """This array gives the index of each text's first block."""
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def text_of_block(self) -> Ints:
        return np.repeat(np.arange(len(self.texts)), self.sizes)

    @cached_property
    def work_of_text(self) -> Ints:
        return encode(self.works)[1]

    @cached_property
    def work_of_block(self) -> Ints:
        return self.work_of_text[self.text_of_block]

    @cached_property
    def first_text(self) -> Ints:
        """This array gives the index of each work's first text."""
        return np.unique(self.work_of_text, return_index=True)[1]

    @cached_property
    def by_text(self) -> Sparse:
        """This is the matrix (texts x blocks) that sums the blocks' rows by text."""
        return grouping(self.text_of_block)

    def sum_by_text(self, values: np.ndarray) -> Floats:
        sums: Floats = (self.by_text @ values).astype(np.float64, copy=False)
        return sums


@dataclass(frozen=True, eq=False)
class Blocks(Layout):
    """This is a layout of blocks of `size` tokens, with a cache of what is derived from them."""

    size: int  # tokens in a block
    derived: Memo = field(default_factory=lambda: Memo(16), repr=False)
    _counting: Lock = field(default_factory=Lock, repr=False)

    def counts(self, stream: Stream) -> Sparse:
        """Return the counts of a stream's types in every block (blocks x types)."""
        with self._counting:  # families share a stream, and ask for it side by side
            return self.derived(stream, lambda: stream.blocks(self.texts, self.size))


def encode(labels: Sequence[str]) -> tuple[tuple[str, ...], Ints]:
    """Return the distinct labels in alphabetical order, and each label's index among them."""
    classes = tuple(sorted(set(labels)))
    place = {label: i for i, label in enumerate(classes)}
    return classes, np.array([place[label] for label in labels], dtype=np.intp)


def grouping(group: Ints) -> Sparse:
    """Return the matrix (groups x rows) that sums rows, given the group number of each row."""
    order = np.argsort(group, kind="stable").astype(np.int32)
    edges = np.concatenate([[0], np.cumsum(np.bincount(group))]).astype(np.int32)
    return scipy.sparse.csr_array(
        (np.ones(len(group), np.int32), order, edges), (len(edges) - 1, len(group))
    )


def group_means(values: Floats, group: Ints) -> Floats:
    """Return each group's mean row (groups x columns). Groups count from 0, and none is empty."""
    means: Floats = grouping(group) @ values / np.bincount(group)[:, None]
    return means


def block_means(rows: Floats | Flags, size: int) -> Floats:
    """Return the mean of each run of `size` rows, leaving out any rows that are left over."""
    whole = rows[: len(rows) // size * size]
    return np.asarray(whole.reshape(-1, size, *rows.shape[1:]).mean(axis=1))
