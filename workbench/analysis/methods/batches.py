"""Labelings in batches, as the matrices that sum their classes. Every family shares them."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial

import numpy as np
import scipy

from workbench.analysis.arrays import Flags, Floats, Ints, Singles, Sparse
from workbench.analysis.features.blocks import Layout

FEW_CLASSES = 8  # with more, a labeling is a sparse matrix
_COLUMNS, _MOST_COLUMNS = 1024, 2048  # classes x labelings in a batch: as a rule, and at most
_ROW = 64  # labelings; NumPy is slow on shorter rows
_CELLS = 1 << 20  # blocks x labelings


class Batch:
    """`labels` and `copies` are texts x labelings. A text trains `copies` times over.

    A column is one class under one labeling: the first class under each, then the second.
    """

    def __init__(self, blocks: Layout, labels: Ints, classes: int, copies: Floats | None) -> None:
        self.blocks, self.classes, self.count = blocks, classes, labels.shape[1]
        self.labels = np.ascontiguousarray(labels, np.int16)
        self.copies = copies

    def only(self, labelings: Ints) -> "Batch":
        copies = None if self.copies is None else self.copies[:, labelings]
        return Batch(self.blocks, self.labels[:, labelings], self.classes, copies)

    @cached_property
    def columns(self) -> Ints:
        """Texts x labelings: the column that each is in."""
        return self.labels * np.intp(self.count) + np.arange(self.count)

    def _sums(self, values: Ints) -> Floats:
        """Of counts in texts x labelings, for each column."""
        if self.copies is None and self.classes == 2:  # the commonest case, and much quicker so
            second = np.einsum("tl,tl->l", self.labels, values, dtype=np.int32, casting="unsafe")
            return np.concatenate([values.sum(axis=0) - second, second]).astype(np.float64)
        copied = values if self.copies is None else values * self.copies
        flat = np.broadcast_to(copied, self.labels.shape).astype(np.float64).ravel()
        return np.asarray(np.bincount(self.columns.ravel(), flat, self.classes * self.count), float)

    @cached_property
    def sizes(self) -> Floats:
        """The blocks in each column."""
        return self._sums(self.blocks.sizes[:, None])

    def _matrix(self, values: np.ndarray) -> np.ndarray | Sparse:
        """Texts x columns. A text is in one class, so with many this is sparse."""
        if self.classes <= FEW_CLASSES:
            inside = self.labels[:, None, :] == np.arange(self.classes, dtype=np.int16)[:, None]
            return (inside * values[:, None, :]).reshape(len(values), -1)
        edges = np.arange(0, values.size + 1, self.count, dtype=np.int32)
        places = values.ravel(), self.columns.ravel().astype(np.int32), edges
        return scipy.sparse.csr_array(places, (len(values), self.classes * self.count))

    @cached_property
    def member(self) -> Floats | Sparse:
        """Texts x columns: how often each trains there."""
        return self._matrix(np.ones(self.labels.shape) if self.copies is None else self.copies)

    @cached_property
    def parts(self) -> Singles:
        """Texts x labelings: what a block of each is of its class."""
        parts: Singles = (1 / self.sizes).astype(np.float32).take(self.columns)
        return parts if self.copies is None else parts * self.copies.astype(np.float32)

    @cached_property
    def shares(self) -> Singles | Sparse:
        """Columns x texts: it turns the texts' sums into centroids."""
        shares = self._matrix(self.parts).T
        return shares if isinstance(shares, np.ndarray) else shares.tocsr()

    @cached_property
    def mixed(self) -> tuple[Flags, Flags]:
        """The blocks of works whose texts differ in label or copies, and the labelings where so."""
        like = self.blocks.first_text[self.blocks.work_of_text]
        later = np.flatnonzero(like != np.arange(len(like)))
        apart = self.labels[later] != self.labels[like[later]]
        if self.copies is not None:
            apart |= self.copies[later] != self.copies[like[later]]
        works = np.zeros(len(self.blocks.first_text), bool)
        works[self.blocks.work_of_text[later[apart.any(axis=1)]]] = True
        return works[self.blocks.work_of_block], np.asarray(apart.any(axis=0))

    @cached_property
    def suits_screening(self) -> bool:
        """Mixed works are scored exactly in any case, and an empty class has no centroid."""
        return bool(self.mixed[0].mean() <= 0.5 and self.sizes.all())

    def balanced(self, right: Flags) -> Floats:
        """Each labeling's mean recall, from blocks x labelings: whether each was placed rightly."""
        hits = self.blocks.by_text @ right
        recalls = (self._sums(hits) / self.sizes).reshape(self.classes, -1)
        accuracy: Floats = np.ascontiguousarray(recalls.T).mean(axis=1)
        return accuracy


@cache
def _keep_freed_memory() -> None:
    """Once it has freed a block this large, glibc reuses smaller ones: see mallopt(3).

    Otherwise each array of a small null comes fresh from the kernel, which doubles the time.
    """
    np.empty(16 << 20, np.uint8)


def batches(
    blocks: Layout, labelings: Ints, classes: int, copies: Floats | None
) -> Iterator[Callable[[], Batch]]:
    """Each is made when it is called for, so that only those in hand take memory."""
    _keep_freed_memory()
    size = max(_COLUMNS // max(classes - 1, 1), min(_ROW, _MOST_COLUMNS // classes))
    size = max(min(size, _CELLS // len(blocks.text_of_block)), 2)
    for start in range(0, labelings.shape[1], size):
        part = slice(start, start + size)
        own = None if copies is None else copies[:, part]
        yield partial(Batch, blocks, labelings[:, part], classes, own)
