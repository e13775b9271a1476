"""This module turns batches of labelings into class-summing matrices that all families share."""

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
    """A batch holds several labelings of the same texts, to be scored together.

    A labeling gives each text a class number, as one permutation of the labels does. `labels` and
    `copies` are texts x labelings, and a text counts `copies` times in training, as in a bootstrap.
    A column is one class under one labeling. The first class under every labeling comes first, then
    the second class, and so on.
    """

    def __init__(self, blocks: Layout, labels: Ints, classes: int, copies: Floats | None) -> None:
        self.blocks, self.classes, self.count = blocks, classes, labels.shape[1]
        self.labels = np.ascontiguousarray(labels, np.int16)
        self.copies = copies

    def only(self, labelings: Ints) -> "Batch":
        """Return a batch of only the labelings with these indices."""
        copies = None if self.copies is None else self.copies[:, labelings]
        return Batch(self.blocks, self.labels[:, labelings], self.classes, copies)

    @cached_property
    def columns(self) -> Ints:
        """This array (texts x labelings) gives each text's column, which stands for its class.

        The column is the class number times the number of labelings, plus the labeling's index.
        """
        return self.labels * np.intp(self.count) + np.arange(self.count)

    def _sums(self, values: Ints) -> Floats:
        """Sum counts (texts x labelings) into one total for each column, weighted by copies."""
        if self.copies is None and self.classes == 2:  # the commonest case, and much quicker so
            second = np.einsum("tl,tl->l", self.labels, values, dtype=np.int32, casting="unsafe")
            return np.concatenate([values.sum(axis=0) - second, second]).astype(np.float64)
        copied = values if self.copies is None else values * self.copies
        flat = np.broadcast_to(copied, self.labels.shape).astype(np.float64).ravel()
        return np.asarray(np.bincount(self.columns.ravel(), flat, self.classes * self.count), float)

    @cached_property
    def sizes(self) -> Floats:
        """This array gives the number of blocks in each column, counting copies."""
        return self._sums(self.blocks.sizes[:, None])

    def _matrix(self, values: np.ndarray) -> np.ndarray | Sparse:
        """Spread values (texts x labelings) into a matrix of texts x columns.

        A text is in only one class, so the matrix is sparse if there are many classes.
        """
        if self.classes <= FEW_CLASSES:
            inside = self.labels[:, None, :] == np.arange(self.classes, dtype=np.int16)[:, None]
            return (inside * values[:, None, :]).reshape(len(values), -1)
        edges = np.arange(0, values.size + 1, self.count, dtype=np.int32)
        places = values.ravel(), self.columns.ravel().astype(np.int32), edges
        return scipy.sparse.csr_array(places, (len(values), self.classes * self.count))

    @cached_property
    def member(self) -> Floats | Sparse:
        """This matrix says how many times each text counts in training each class.

        It has a row for each text, and a column for each class under each labeling.
        """
        return self._matrix(np.ones(self.labels.shape) if self.copies is None else self.copies)

    @cached_property
    def parts(self) -> Singles:
        """This array (texts x labelings) gives the weight of a text's block in its centroid."""
        parts: Singles = (1 / self.sizes).astype(np.float32).take(self.columns)
        return parts if self.copies is None else parts * self.copies.astype(np.float32)

    @cached_property
    def shares(self) -> Singles | Sparse:
        """This matrix (columns x texts) turns the texts' feature sums into class centroids."""
        shares = self._matrix(self.parts).T
        return shares if isinstance(shares, np.ndarray) else shares.tocsr()

    @cached_property
    def mixed(self) -> tuple[Flags, Flags]:
        """These two masks flag the blocks of mixed works, and the labelings that have such works.

        A work is mixed if its texts differ in label or in number of copies.
        """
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
        """This is true if the batch is worth scoring first in fast single precision.

        That needs every class to have a block, and at most half the blocks to be in works whose
        texts differ in label or copies. Such works are scored exactly in any case.
        """
        return bool(self.mixed[0].mean() <= 0.5 and self.sizes.all())

    def balanced(self, right: Flags) -> Floats:
        """Return each labeling's balanced accuracy, which is the mean recall of its classes.

        `right` (blocks x labelings) says whether each block was classified correctly.
        """
        hits = self.blocks.by_text @ right
        recalls = (self._sums(hits) / self.sizes).reshape(self.classes, -1)
        accuracy: Floats = np.ascontiguousarray(recalls.T).mean(axis=1)
        return accuracy


@cache
def _keep_freed_memory() -> None:
    """Allocate and free 16 MiB, after which glibc reuses smaller allocations: see mallopt(3).

    Otherwise each array of a small null comes fresh from the kernel, which doubles the time.
    """
    np.empty(16 << 20, np.uint8)


def batches(
    blocks: Layout, labelings: Ints, classes: int, copies: Floats | None
) -> Iterator[Callable[[], Batch]]:
    """Split labelings (texts x labelings) into batches, and yield a function that builds each.

    A labeling gives each text a class number below `classes`. `copies`, of the same shape, says how
    often each text counts in training, and None means once. A batch is built only when it is
    needed, so that only the batches in use take memory.
    """
    _keep_freed_memory()
    size = max(_COLUMNS // max(classes - 1, 1), min(_ROW, _MOST_COLUMNS // classes))
    size = max(min(size, _CELLS // len(blocks.text_of_block)), 2)
    for start in range(0, labelings.shape[1], size):
        part = slice(start, start + size)
        own = None if copies is None else copies[:, part]
        yield partial(Batch, blocks, labelings[:, part], classes, own)
