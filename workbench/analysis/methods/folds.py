"""The sealed nearest-centroid classifier, prepared once for any number of labelings.

Without work f, let w be 1 / variance on that fold's vocabulary and 0 elsewhere. The fold's
means cancel out of a Euclidean distance, so a block x is nearest to the centroid c with the
least  c·w·c - 2 x·w·c.  A centroid is a sum of per-text sums over a count of blocks, so both
terms are matrix products of label-free quantities with the labeling.
"""

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.blocks import Layout, grouping
from workbench.analysis.features.scaling import inverse_sd
from workbench.analysis.features.vocabulary import Features
from workbench.progress import Progress, silent

_CELLS = 1 << 17  # blocks x labelings in one batch: enough to stay in the processor's cache
_SMALLEST_BATCH = 64  # below this the products are too thin to be fast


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

        values *= self._weights[self.blocks.work_of_block]
        self._cross = _Products(values, self.blocks.work_of_block, self.sums, work_of_text, own=0.0)
        weighted = self.sums * self._weights[work_of_text]
        self._overlap = _Products(weighted, work_of_text, self.sums, work_of_text, own=0.5)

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
        shape = len(self.blocks.work_of_block), labelings.shape[1]
        least, nearest = np.full(shape, np.inf), np.zeros(shape, np.int16)
        for label in range(classes):
            member = (labelings == label) * (1.0 if copies is None else copies)
            score = self._score(member)
            np.putmask(nearest, score < least, label)
            np.minimum(least, score, out=least)
        return nearest

    def _score(self, member: Floats) -> Floats:
        """Half the squared distance to one class's centroid, less a constant of the block."""
        inside = self._by_work @ (member * self.blocks.sizes[:, None])
        count = inside.sum(axis=0) - inside
        share = 1 / np.maximum(count, 1)
        total = self.sums.T @ member
        overlap = self._by_work @ (member * self._overlap(member, total))
        half_norm = (self._weights @ total**2 / 2 - overlap) * share**2
        half_norm[count == 0] = np.inf
        score = self._cross(member, total)
        score *= share[self.blocks.work_of_block]
        np.subtract(half_norm[self.blocks.work_of_block], score, out=score)
        return score

    def balanced(
        self,
        labelings: Ints,
        classes: int,
        copies: Floats | None = None,
        progress: Progress = silent,
    ) -> Floats:
        """The balanced accuracy of each labeling (column)."""
        blocks, total = self.blocks, labelings.shape[1]
        batch = max(_SMALLEST_BATCH, _CELLS // len(self.blocks.work_of_block))
        accuracy = np.zeros(total)
        for start in range(0, total, batch):
            progress("labelings", start, total)
            part = slice(start, start + batch)
            labels = np.ascontiguousarray(labelings[:, part], dtype=np.int16)
            weight = np.ones(labels.shape) if copies is None else copies[:, part]
            right = self.predict(labels, classes, weight) == labels[blocks.text_of_block]
            cell = (labels + classes * np.arange(labels.shape[1])).ravel()
            cells = classes * labels.shape[1]
            hits = np.bincount(cell, (blocks.sum_by_text(right) * weight).ravel(), cells)
            tries = np.bincount(cell, (blocks.sizes[:, None] * weight).ravel(), cells)
            accuracy[part] = (hits / tries).reshape(-1, classes).mean(axis=1)
        return accuracy


class _Products:
    """Rows times class sums, where the texts of a row's own work count only `own` times.

    With few texts the row-by-text products are kept. With more texts than features it is
    cheaper, and linear in the texts, to multiply in feature space and take the own work out.
    """

    def __init__(self, rows: Floats, row_work: Ints, sums: Floats, work: Ints, own: float) -> None:
        from scipy.sparse import coo_array

        self._excess = None
        if len(sums) <= sums.shape[1]:
            self._matrix = rows @ sums.T
            self._matrix[row_work[:, None] == work] *= own
            return
        self._matrix = rows
        row, text = (grouping(row_work).T @ grouping(work)).nonzero()
        pieces = np.array_split(np.arange(len(row)), len(row) // 4096 + 1)
        dots = [np.einsum("ij,ij->i", rows[row[piece]], sums[text[piece]]) for piece in pieces]
        excess = (1 - own) * np.concatenate(dots)
        self._excess = coo_array((excess, (row, text)), (len(rows), len(sums))).tocsr()

    def __call__(self, member: Floats, total: Floats) -> Floats:
        if self._excess is None:
            return self._matrix @ member
        product: Floats = self._matrix @ total
        product -= self._excess @ member
        return product
