"""Texts cut into blocks, and the z-scored space that some blocks define."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.corpus import most_frequent
from workbench.analysis.features.spec import Items

# A variance this small is rounding error: frequencies differ by at least one item in a block.
NO_VARIANCE = 1e-24


@dataclass(frozen=True, eq=False)
class Layout:
    """Which consecutive whole blocks belong to which texts. Every text has at least one."""

    texts: tuple[str, ...]
    works: tuple[str, ...]  # of each text; what is held out together
    sizes: Ints  # blocks in each text

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def text_of_block(self) -> Ints:
        return np.repeat(np.arange(len(self.texts)), self.sizes)

    @cached_property
    def work_of_text(self) -> Ints:
        return encode(self.works)[1]

    @cached_property
    def _by_text(self) -> Sparse:
        return grouping(self.text_of_block)

    def sum_by_text(self, values: np.ndarray) -> Floats:
        sums: Floats = (self._by_text @ values).astype(np.float64, copy=False)
        return sums


@dataclass(frozen=True, eq=False)
class Blocks(Layout):
    counts: Sparse  # blocks x word types

    @classmethod
    def stack(cls, texts: Sequence[str], works: Sequence[str], counts: list[Sparse]) -> "Blocks":
        from scipy.sparse import vstack

        sizes = np.array([part.shape[0] for part in counts])
        return cls(tuple(texts), tuple(works), sizes, vstack(counts, format="csr"))

    @cached_property
    def work_counts(self) -> Sparse:
        """Works x word types."""
        return grouping(self.work_of_text[self.text_of_block]) @ self.counts


def encode(labels: Sequence[str]) -> tuple[tuple[str, ...], Ints]:
    """The distinct labels in alphabetical order, and each label's place among them."""
    classes = tuple(sorted(set(labels)))
    place = {label: i for i, label in enumerate(classes)}
    return classes, np.array([place[label] for label in labels], dtype=np.intp)


def grouping(group: Ints) -> Sparse:
    """The matrix that sums rows by group."""
    from scipy.sparse import csr_array

    order = np.argsort(group, kind="stable").astype(np.int32)
    edges = np.concatenate([[0], np.cumsum(np.bincount(group))]).astype(np.int32)
    return csr_array((np.ones(len(group), np.int32), order, edges), (len(edges) - 1, len(group)))


def group_means(values: Floats, group: Ints) -> Floats:
    """The mean row of each group. Groups are numbered from 0, with none empty."""
    means: Floats = grouping(group) @ values / np.bincount(group)[:, None]
    return means


def frequencies(counts: Sparse, items: Items, columns: Ints) -> Floats:
    """Each chosen item's count over all the family's items in its block."""
    totals = np.maximum(counts @ items.per_type, 1)
    values: Floats = (counts @ items.of_type[:, columns]).toarray() / totals[:, None]
    return values


@dataclass(frozen=True, eq=False)
class Space:
    """A vocabulary with its means and scales, fitted on training blocks alone."""

    items: Items
    columns: Ints
    mean: Floats
    scale: Floats  # 1 / sd, or 0 for a feature that does not vary

    @classmethod
    def fit(cls, counts: Sparse, items: Items, vocabulary: int) -> tuple["Space", Floats]:
        """The space of these blocks, and their z-scores in it."""
        columns = most_frequent(counts.sum(axis=0) @ items.of_type, vocabulary)
        values = frequencies(counts, items, columns)
        space = cls(items, columns, values.mean(axis=0), inverse_sd(values.var(axis=0)))
        return space, (values - space.mean) * space.scale

    @property
    def vocabulary(self) -> list[str]:
        return [self.items.names[column] for column in self.columns]

    def z_scores(self, counts: Sparse) -> Floats:
        return (frequencies(counts, self.items, self.columns) - self.mean) * self.scale


def inverse_sd(variance: Floats, noise: Floats | float = 0.0) -> Floats:
    varies = variance > noise + NO_VARIANCE
    return np.where(varies, 1 / np.sqrt(np.where(varies, variance, 1)), 0.0)


def distances(rows: Floats, others: Floats) -> Floats:
    """Euclidean distance from every row to every other."""
    squared = (rows**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * rows @ others.T
    gaps: Floats = np.sqrt(np.maximum(squared, 0.0))
    return gaps
