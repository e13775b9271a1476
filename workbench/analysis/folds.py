"""The sealed nearest-centroid classifier, prepared once for any number of labelings.

Without work f, let w be 1 / variance on that fold's vocabulary and 0 elsewhere. The fold's
means cancel out of a Euclidean distance, so a block x is nearest to the centroid c with the
least  c·w·c - 2 x·w·c.  A centroid is a sum of per-text sums over a count of blocks, so both
terms are matrix products of label-free quantities with the labeling.
"""

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.blocks import Blocks, frequencies, grouping, inverse_sd
from workbench.analysis.corpus import most_frequent
from workbench.analysis.families import Items
from workbench.progress import Progress, silent

_CELLS = 1 << 17  # blocks x labelings in one batch: enough to stay in the processor's cache
_SMALLEST_BATCH = 64  # below this the products are too thin to be fast


class Folds:
    """One family's leave-one-work-out folds.

    With `sealed` off the vocabulary is chosen on all the works; scaling is always by fold.
    """

    def __init__(self, blocks: Blocks, items: Items, vocabulary: int, sealed: bool = True) -> None:
        self.blocks = blocks
        work_of_text = blocks.work_of_text
        self._work_of_block = work_of_text[blocks.text_of_block]
        self._by_work = grouping(work_of_text).astype(np.float64)

        columns, chosen = _vocabularies(blocks, items, vocabulary, sealed)
        self.names = [items.names[column] for column in columns]
        values = frequencies(blocks.counts, items, columns)
        values -= values.mean(axis=0)  # centring keeps the subtractions below well conditioned
        self.sums = blocks.sum_by_text(values)
        self.variance = (values**2).mean(axis=0)
        self._weights = chosen * self._precisions(values)

        values *= self._weights[self._work_of_block]
        self._cross = _Products(values, self._work_of_block, self.sums, work_of_text, own=0.0)
        weighted = self.sums * self._weights[work_of_text]
        self._overlap = _Products(weighted, work_of_text, self.sums, work_of_text, own=0.5)

    def _precisions(self, values: Floats) -> Floats:
        """1 / variance of every feature over the blocks outside each work."""
        sums = self._by_work @ self.sums
        squares = self._by_work @ self.blocks.sum_by_text(values**2)
        count = np.maximum(len(values) - self._by_work @ self.blocks.sizes, 1)[:, None]
        total = squares.sum(axis=0)
        variance = (total - squares) / count - ((sums.sum(axis=0) - sums) / count) ** 2
        return inverse_sd(variance, noise=1e-12 * total / count) ** 2

    def predict(self, labelings: Ints, classes: int, copies: Floats | None = None) -> Ints:
        """The class of each block (row) under each labeling (column), its work held out.

        `labelings` and `copies` are texts x labelings; a text trains `copies` times over.
        """
        shape = len(self._work_of_block), labelings.shape[1]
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
        score *= share[self._work_of_block]
        np.subtract(half_norm[self._work_of_block], score, out=score)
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
        batch = max(_SMALLEST_BATCH, _CELLS // len(self._work_of_block))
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


def _vocabularies(blocks: Blocks, items: Items, size: int, sealed: bool) -> tuple[Ints, Floats]:
    """The items that any fold uses, and for each fold (row) which of them it does."""
    by_work = blocks.work_counts @ items.of_type
    total = by_work.sum(axis=0)
    if not sealed:
        columns = np.sort(most_frequent(total, size))
        return columns, np.ones((by_work.shape[0], len(columns)))
    # An item rarer than `size` others are at their worst cannot enter any fold.
    largest = np.zeros_like(total)
    np.maximum.at(largest, by_work.indices, by_work.data.astype(total.dtype))
    worst = np.sort(total - largest)[::-1]
    floor = max(worst[size - 1], 1) if len(worst) >= size else 1
    candidates = np.flatnonzero(total >= floor)
    remaining = total[candidates] - by_work[:, candidates].toarray()
    chosen = np.zeros(remaining.shape)
    np.put_along_axis(chosen, np.argsort(-remaining, axis=1, kind="stable")[:, :size], 1, axis=1)
    chosen[remaining == 0] = 0
    used = chosen.any(axis=0)
    return candidates[used], chosen[:, used]
