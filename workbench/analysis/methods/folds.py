"""This leave-one-work-out nearest-centroid classifier is prepared once for all labelings.

Without work f, let w be 1 / variance on that fold's vocabulary and 0 elsewhere. The fold's
means cancel out of a Euclidean distance, so a block x is nearest to the centroid c with the
least  c·w·c - 2 x·w·c.  A centroid is a sum of per-text sums over a count of blocks, so both
terms are matrix products of label-free quantities with the labeling.
"""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.blocks import Layout, grouping
from workbench.analysis.features.fold_vocabularies import Features
from workbench.analysis.methods.batches import FEW_CLASSES, Batch, batches
from workbench.analysis.methods.float32_null import ManyClasses, quickest
from workbench.analysis.methods.products import Products
from workbench.analysis.methods.screening import Rounded, Screen
from workbench.analysis.spaces.scaling import inverse_sd

_CELLS = 1 << 18  # blocks x columns that are scored exactly at a time
_FEWEST_COLUMNS = 128  # below this the products are too thin to be fast
_SCREENED = 200_000  # blocks x classes x labelings, from which screening pays for its set-up


class Folds:
    """This is a nearest-centroid classifier of blocks, with each work held out in turn.

    It works on one feature family. All that does not depend on the labels is computed once, so that
    many permutations of them can be classified quickly.
    """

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
        self._screens: dict[type[Screen], Screen] = {}

    def _precisions(self, squares: Floats) -> Floats:
        """Return 1 / variance of each feature in the blocks outside a work (works x features).

        `squares` (works x features) holds the sums of the squared centred rates in each work.
        """
        sums = self._by_work @ self.sums
        sizes = self.blocks.sizes
        count = np.maximum(sizes.sum() - self._by_work @ sizes, 1)[:, None]
        total = squares.sum(axis=0)
        variance = (total - squares) / count - ((sums.sum(axis=0) - sums) / count) ** 2
        return inverse_sd(variance, noise=1e-12 * total / count) ** 2

    def predict(self, labelings: Ints, classes: int, copies: Floats | None = None) -> Ints:
        """Return the class given to each block with its work held out (blocks x labelings).

        Each column of `labelings` gives every text a class number below `classes`. `copies` has the
        same shape, and says how many times a text counts in training.
        """
        return self._nearest(Batch(self.blocks, labelings, classes, copies))

    def _nearest(self, batch: Batch, rows: Ints | None = None) -> Ints:
        """Return the nearest class (blocks x labelings) of the blocks in `rows`, or of all."""
        blocks, by_work, weights, member = self.blocks, self._by_work, self._weights, batch.member
        sizes, work_of_row, texts = blocks.sizes, blocks.work_of_block, None
        if rows is not None:
            works, work_of_row = np.unique(work_of_row[rows], return_inverse=True)
            places = np.full(len(weights), -1)
            places[works] = np.arange(len(works))
            texts = np.flatnonzero((places := places[blocks.work_of_text]) >= 0)
            few = len(works) * len(texts) < _CELLS // 16  # a sparse matrix takes long to make
            by_work = np.eye(len(works))[:, places[texts]] if few else grouping(places[texts])
            sizes, weights = sizes[texts], weights[works]
        total = self.sums.T @ member
        own = member if texts is None else member[texts]
        own = own if isinstance(own, np.ndarray) else own.toarray()
        member = own if texts is None else member
        count = batch.sizes - by_work @ (own * sizes[:, None])
        share = 1 / np.maximum(count, 1)
        overlap = by_work @ (own * self._overlap(member, total, texts))
        half_norm = (weights @ total**2 / 2 - overlap) * share**2
        half_norm[count == 0] = np.inf
        # Half the squared distance to each centroid, less a constant of the block.
        score = self._cross(member, total, rows)
        score *= share[work_of_row]
        np.subtract(half_norm[work_of_row], score, out=score)
        return _least(score.reshape(len(score), batch.classes, -1))

    def balanced(self, labelings: Ints, classes: int, copies: Floats | None = None) -> Floats:
        """Return the balanced accuracy under each column of `labelings` (texts x labelings)."""
        score = self.scorer(classes, labelings.shape[1], copies is not None)
        every = batches(self.blocks, labelings, classes, copies)
        return np.concatenate([score(batch()) for batch in every])

    @cached_property
    def _rounded(self) -> Rounded:
        return Rounded(self.blocks, self._weights, self.sums, self._lengths, self._cross)

    def scorer(self, classes: int, count: int, copied: bool) -> Callable[[Batch], Floats]:
        """Return a function that gives the balanced accuracy of each labeling in a batch.

        `count` is the number of labelings in all the batches, and `copied` says whether texts may
        count several times in training, as in a bootstrap. The function can score several batches
        in parallel.
        """
        if count == 1 or len(self._lengths) * classes * count < _SCREENED:
            return partial(self._balanced, None)
        kind = quickest(self._rounded, classes, copied)
        screen = self._screens.get(kind) or kind(self._rounded)
        if kind is not ManyClasses:  # ManyClasses is large and quick to rebuild, so it is not kept
            self._screens[kind] = screen
        return partial(self._balanced, screen)

    def _balanced(self, screen: Screen | None, batch: Batch) -> Floats:
        blocks = self.blocks
        if screen and batch.suits_screening:
            right, rows, labelings = screen(batch)
        else:
            right = np.empty((len(self._lengths), batch.count), bool)
            rows, labelings = np.arange(len(right)), np.arange(batch.count)
        size = max(_CELLS // (len(rows) + 1), _FEWEST_COLUMNS) // batch.classes + 1
        for start in range(0, len(labelings), size):
            some = batch.only(part := labelings[start : start + size])
            given = self._nearest(some, rows if len(rows) < len(right) else None)
            right[rows[:, None], part] = given == some.labels[blocks.text_of_block[rows]]
        return batch.balanced(right)


def _least(score: Floats) -> Ints:
    """Return the index of the least score along the middle axis. Ties go to the earlier class."""
    if score.shape[1] > FEW_CLASSES:
        return np.asarray(score.argmin(axis=1))
    least, nearest = score[:, 0], np.zeros(score[:, 0].shape, np.int16)
    for label in range(1, score.shape[1]):
        np.maximum(nearest, (score[:, label] < least) * np.int16(label), out=nearest)
        least = np.minimum(least, score[:, label]) if label + 1 < score.shape[1] else least
    return nearest
