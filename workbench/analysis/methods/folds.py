"""The sealed nearest-centroid classifier, prepared once for any number of labelings.

Without work f, let w be 1 / variance on that fold's vocabulary and 0 elsewhere. The fold's
means cancel out of a Euclidean distance, so a block x is nearest to the centroid c with the
least  c·w·c - 2 x·w·c.  A centroid is a sum of per-text sums over a count of blocks, so both
terms are matrix products of label-free quantities with the labeling.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.blocks import Layout, grouping
from workbench.analysis.features.scaling import inverse_sd
from workbench.analysis.features.vocabulary import Features
from workbench.analysis.methods.products import Products
from workbench.analysis.methods.screening import Screen

_CELLS = 1 << 17  # blocks x classes x labelings in one batch: it stays in the processor's cache
_FEWEST_COLUMNS = 128  # classes x labelings; below this the products are too thin to be fast
_FEW_CLASSES = 8  # with more, a labeling is a sparse matrix
_SCREENED = 3000  # blocks x classes, from which screening pays for its bookkeeping
_SCREENED_COLUMNS = 512

Batch = Callable[[], Floats]


class Folds:
    """One family's leave-one-work-out folds."""

    def __init__(self, blocks: Layout, features: Features) -> None:
        if not features.chosen.any(axis=1).all():
            raise features.vectoriser.featureless()
        self.blocks = blocks
        work_of_text = blocks.work_of_text
        self._by_work = grouping(work_of_text).astype(np.float64)

        self.names, self.columns = features.vectoriser.names, features.columns
        # Centring keeps the subtractions below well conditioned.
        values = features.rates - features.rates.mean(axis=0)
        self.sums = blocks.sum_by_text(values)
        squares = self._by_work @ blocks.sum_by_text(values**2)
        self.variance = squares.sum(axis=0) / len(values)
        self._weights = features.chosen * self._precisions(squares)

        weighted = self._weights[blocks.work_of_block]
        weighted *= values
        self._lengths = np.sqrt(np.einsum("ij,ij->i", weighted, values))
        self._cross = Products(weighted, blocks.work_of_block, self.sums, work_of_text, own=0.0)
        weighted = self.sums * self._weights[work_of_text]
        self._overlap = Products(weighted, work_of_text, self.sums, work_of_text, own=0.5)

    def _precisions(self, squares: Floats) -> Floats:
        """1 / variance of every feature over the blocks outside each work."""
        sums = self._by_work @ self.sums
        sizes = self.blocks.sizes
        count = np.maximum(sizes.sum() - self._by_work @ sizes, 1)[:, None]
        total = squares.sum(axis=0)
        variance = (total - squares) / count - ((sums.sum(axis=0) - sums) / count) ** 2
        return inverse_sd(variance, noise=1e-12 * total / count) ** 2

    def predict(self, labelings: Ints, classes: int, copies: Floats | None = None) -> Ints:
        """The class of each block (row) under each labeling (column), its work held out.

        `labelings` and `copies` are texts x labelings; a text trains `copies` times over.
        """
        member = _members(
            labelings, classes, np.ones(labelings.shape) if copies is None else copies
        )
        return self._nearest(member, self.sums.T @ member, classes)

    def _nearest(
        self, member: Floats | Sparse, total: Floats, classes: int, rows: Ints | None = None
    ) -> Ints:
        """For some blocks, or all. A column of `member` and `total` is a class in a labeling."""
        blocks, by_work, weights = self.blocks, self._by_work, self._weights
        sizes, work_of_row, texts = blocks.sizes, blocks.work_of_block, None
        if rows is not None:
            works, work_of_row = np.unique(work_of_row[rows], return_inverse=True)
            texts = np.flatnonzero(np.isin(blocks.work_of_text, works))
            by_work = grouping(np.searchsorted(works, blocks.work_of_text[texts]))
            sizes, weights = sizes[texts], weights[works]
        own = member if texts is None else member[texts]
        own = own if isinstance(own, np.ndarray) else own.toarray()
        member = own if texts is None else member
        count = blocks.sizes @ member - by_work @ (own * sizes[:, None])
        share = 1 / np.maximum(count, 1)
        overlap = by_work @ (own * self._overlap(member, total, texts))
        half_norm = (weights @ total**2 / 2 - overlap) * share**2
        half_norm[count == 0] = np.inf
        # Half the squared distance to each centroid, less a constant of the block.
        score = self._cross(member, total, rows)
        score *= share[work_of_row]
        np.subtract(half_norm[work_of_row], score, out=score)
        return _least(score.reshape(len(score), classes, -1))

    def balanced(self, labelings: Ints, classes: int, copies: Floats | None = None) -> Floats:
        """The balanced accuracy of each labeling (column)."""
        return np.concatenate([batch() for batch in self.batches(labelings, classes, copies)])

    def batches(
        self, labelings: Ints, classes: int, copies: Floats | None = None
    ) -> Iterator[Batch]:
        """The same, as pieces of work that can be done side by side."""
        cells, screen = len(self.blocks.work_of_block) * classes, None
        size = max(-(-_FEWEST_COLUMNS // classes), _CELLS // cells)
        if cells >= _SCREENED and labelings.shape[1] > 1:
            facts = self.blocks, self._weights, self.sums, self._lengths, self._cross
            screen, size = Screen(*facts, classes), max(2, _SCREENED_COLUMNS // classes)
        for start in range(0, labelings.shape[1], size):
            part = slice(start, start + size)
            weight = None if copies is None else copies[:, part]
            yield partial(self._balanced, labelings[:, part], classes, weight, screen)

    def _balanced(
        self, labelings: Ints, classes: int, copies: Floats | None, screen: Screen | None
    ) -> Floats:
        blocks, labels = self.blocks, np.ascontiguousarray(labelings, dtype=np.int16)
        weight = np.ones(labels.shape) if copies is None else copies
        member = _members(labels, classes, weight)
        total = self.sums.T @ member
        if screen is None or not (found := screen(labels, weight, member, total)):
            right = self._nearest(member, total, classes) == labels[blocks.text_of_block]
        else:
            right, doubtful = found
            if len(doubtful):
                given = self._nearest(member, total, classes, doubtful)
                right[doubtful] = given == labels[blocks.text_of_block[doubtful]]
        cell = (labels + classes * np.arange(labels.shape[1])).ravel()
        cells = classes * labels.shape[1]
        hits = np.bincount(cell, (blocks.sum_by_text(right) * weight).ravel(), cells)
        tries = np.bincount(cell, (blocks.sizes[:, None] * weight).ravel(), cells)
        accuracy: Floats = (hits / tries).reshape(-1, classes).mean(axis=1)
        return accuracy


def _members(labels: Ints, classes: int, weight: Floats) -> Floats | Sparse:
    """Texts x (classes x labelings). A text is in one class, so with many this is sparse."""
    from scipy.sparse import csr_array

    texts, count = labels.shape
    if classes <= _FEW_CLASSES:
        inside = labels[:, None, :] == np.arange(classes, dtype=labels.dtype)[:, None]
        return (inside * weight[:, None, :]).reshape(texts, -1)
    columns = (labels.astype(np.int32) * count + np.arange(count, dtype=np.int32)).ravel()
    edges = np.arange(0, labels.size + 1, count, dtype=np.int32)
    return csr_array((weight.ravel(), columns, edges), (texts, classes * count))


def _least(score: Floats) -> Ints:
    """Along the middle axis. A tie goes to the earlier class."""
    if score.shape[1] > _FEW_CLASSES:
        return np.asarray(score.argmin(axis=1))
    least, nearest = score[:, 0], np.zeros(score[:, 0].shape, np.int16)
    for label in range(1, score.shape[1]):
        np.maximum(nearest, (score[:, label] < least) * np.int16(label), out=nearest)
        least = np.minimum(least, score[:, label]) if label + 1 < score.shape[1] else least
    return nearest
