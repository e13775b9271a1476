"""These screens classify blocks quickly, in single precision, under many shuffled labelings.

Each finds a block's lead: how far the centroid of its own class is ahead of the best other one.
They differ in the number of classes that they suit.
"""

from collections.abc import Iterator

import numpy as np

from workbench.analysis.arrays import Ints, Singles
from workbench.analysis.methods.batches import FEW_CLASSES, Batch
from workbench.analysis.methods.screening import (
    FLOOR,
    ROUNDING,
    Leads,
    Rounded,
    Screen,
    Tile,
    singles,
    tiles,
)

_TILE, _SEGMENT_TILE, _LONG_TILE = 512, 128, 2048  # blocks
_DENSE_SPEED = 12  # a dense product's multiplications, in the time of one addition in a segment
_MOST_PRODUCTS = 30_000_000  # blocks x texts


def quickest(folds: Rounded, classes: int, copied: bool) -> type[Screen]:
    """Return the kind of screen that should be fastest for these folds and this many classes.

    A screen is a fast nearest-centroid classifier in single precision. `copied` says whether texts
    may count several times in training, as in a bootstrap.
    """
    if classes == 2 and not copied:
        return TwoClasses
    texts, features = folds.sums.shape
    quicker = texts * _DENSE_SPEED / classes < min(texts, features)
    fits = texts <= features or len(folds.order) * texts <= _MOST_PRODUCTS
    return ManyClasses if classes > FEW_CLASSES and quicker and fits else FewClasses


class TwoClasses(Screen):
    """This fast single-precision classifier scores both of two classes with one matrix product.

    About a fold's mean, the two classes' sums are t and -t. With n and m blocks in the classes, a
    block x goes to the first where x·t > t·t (1/n - 1/m) / 2.
    """

    def __init__(self, folds: Rounded) -> None:
        super().__init__(folds)
        blocks, self._matrix, self._total = folds.blocks, folds.matrix, len(folds.order)
        self._rest, self._tiles = self._total - folds.sizes, tiles(blocks, _TILE)
        if folds.excess is None:  # moving to the fold's mean can be made part of the product
            works, self._matrix = blocks.work_of_block[folds.order], folds.matrix.copy()
            shift = (
                folds.cross.matrix.sum(axis=1)[folds.order] * (folds.sizes / self._rest)[works, 0]
            )
            self._matrix[np.arange(len(works)), blocks.first_text[works]] = shift

    def leads(self, batch: Batch) -> Iterator[Leads]:
        sizes = singles(batch.sizes.reshape(2, -1))
        sides = batch.labels - sizes[1] / self._total  # centred, so that little cancels
        sums = self.folds.sums.T @ sides
        right = sides if self.folds.excess is None else sums.copy()
        squares = np.square(sums, out=sums)
        for tile in self._tiles:
            texts, rest = batch.blocks.first_text[tile.works], self._rest[tile.works]
            taken = sides[texts] * (self._total / rest)  # how much of its own sum a work takes out
            products = self._matrix[tile.rows] @ right
            if self.folds.excess is not None:
                products -= tile.spread(taken) * self.folds.excess[tile.rows]
            own, whole = tile.by_work @ products, self.folds.weights[tile.works] @ squares
            half_norm = whole - taken * (own + taken * self.folds.own_norms[tile.works])
            second = sizes[1] - (labels := batch.labels[texts]) * self.folds.sizes[tile.works]
            first, second = 1 / (rest - second), 1 / second
            products -= tile.spread(half_norm * (second - first) - own / rest)
            errors = self._errors(tile, whole, first + second, sizes)
            yield Leads(tile, products, errors, labels == 0)

    def _errors(self, tile: Tile, whole: Singles, shares: Singles, sizes: Singles) -> Singles:
        """Return one bound on rounding error per work, since it varies little by labeling.

        `whole` is half the squared length of a class's sum in each work's fold, and `shares` is 1/n
        + 1/m for that fold's class sizes n and m. Both are works x labelings. `sizes` (2 x
        labelings) counts the blocks in each class.
        """
        lengths, growth = self.folds.lengths[tile.works], self._total / self._rest[tile.works]
        reach = np.sqrt(2 * whole.max(axis=1, keepdims=True)) + lengths * np.sqrt(
            sizes.min(axis=0).max()
        )
        reach += np.sqrt(2 * self.folds.own_norms[tile.works]) * (growth - 1)
        errors: Singles = (
            ROUNDING * reach * (growth * lengths + reach * shares.max(axis=1, keepdims=True))
        )
        return errors


class _Corrected(Screen):
    def _held_out(
        self,
        tile: Tile,
        parts: Singles,
        own: Singles,
        rival: Singles,
        norms: Singles,
        most: Singles,
    ) -> Leads:
        """Return how far each block's own class leads, once its work is out of that centroid.

        `tile` is the run of works being scored. `own` is each block's product with its class's
        whole centroid, and `rival` is the best score of another class (both blocks x labelings).
        For each work, `parts` is a block's share of its class, `norms` is half that centroid's
        squared length, and `most` is the largest such half.
        """
        if self.folds.excess is not None:
            own -= tile.spread(parts) * self.folds.excess[tile.rows]
        growth = 1 / (1 - parts * self.folds.sizes[tile.works])
        norms = norms - parts * (tile.by_work @ own + parts * self.folds.own_norms[tile.works])
        own *= tile.spread(growth)
        growth *= growth
        own -= tile.spread(norms * growth)
        own -= rival
        reach, lengths = np.sqrt(2 * most), self.folds.lengths[tile.works]
        errors = growth * (ROUNDING * reach * (lengths + reach) + FLOOR * lengths**2)
        return Leads(tile, own, singles(errors))


class FewClasses(_Corrected):
    """This fast single-precision classifier scores all the classes with a dense matrix product."""

    def __init__(self, folds: Rounded) -> None:
        super().__init__(folds)
        self._tiles = tiles(folds.blocks, _TILE // 2)

    def leads(self, batch: Batch) -> Iterator[Leads]:
        centroids = batch.shares @ self.folds.sums
        squares = centroids.T**2
        right = (batch.shares if self.folds.excess is None else centroids).T
        right = right if isinstance(right, np.ndarray) else right.toarray()
        for tile in self._tiles:
            texts = batch.blocks.first_text[tile.works]
            columns, half_norms = batch.columns[texts], self.folds.weights[tile.works] @ squares
            most, places = half_norms.max(axis=1, keepdims=True), _flat(columns, half_norms)
            norms = half_norms.take(places)
            half_norms.reshape(-1)[places] = np.inf
            scores = self.folds.matrix[tile.rows] @ right
            own = scores.take(_flat(tile.spread(columns), scores))
            scores -= tile.spread(half_norms)
            rival = scores.reshape(len(scores), batch.classes, -1).max(axis=1)
            yield self._held_out(tile, batch.parts[texts], own, rival, norms, most)


def _flat(columns: Ints, table: Singles) -> Ints:
    """Return the indices in the flattened table of the given columns of each row."""
    return columns + np.arange(0, table.size, table.shape[1])[:, None]


class ManyClasses(_Corrected):
    """This fast single-precision classifier scores many classes with a sparse matrix product.

    It takes a few works' blocks at a time. A text is in only one class, so the product's cost does
    not grow with the number of classes.
    """

    def __init__(self, folds: Rounded) -> None:
        super().__init__(folds)
        self._tiles, self._segments = tiles(folds.blocks, _LONG_TILE), []
        for tile in tiles(folds.blocks, _SEGMENT_TILE):
            matrix = folds.cross.matrix[self.folds.order[tile.rows]].T
            matrix = matrix if self.folds.excess is None else folds.exact_sums @ matrix
            self._segments.append((tile, singles(matrix)))

    def leads(self, batch: Batch) -> Iterator[Leads]:
        texts = batch.blocks.first_text
        columns = batch.columns[texts]
        half_norms = (batch.shares @ self.folds.sums) ** 2 @ self.folds.weights.T
        most = half_norms.reshape(batch.classes, batch.count, -1).max(axis=0).T
        places = columns, np.arange(len(columns))[:, None]
        norms, half_norms[places] = half_norms[places], np.inf
        own, rival = np.empty((2, batch.count, len(self.folds.order)), np.float32)
        for (works, rows, sizes, _), matrix in self._segments:
            scores, width = batch.shares @ matrix, matrix.shape[1]  # columns x blocks
            if len(sizes) == 1:
                own[:, rows] = scores[columns[works.start]]
                scores -= half_norms[:, works]
            else:
                starts = (columns[works].T * width).repeat(sizes, axis=1)
                own[:, rows] = scores.take(starts + np.arange(width))
                scores -= half_norms[:, works].repeat(sizes, axis=1)
            rival[:, rows] = scores.reshape(batch.classes, -1, width).max(axis=0)
        for tile in self._tiles:
            found = singles(own[:, tile.rows].T), rival[:, tile.rows].T, norms[tile.works]
            yield self._held_out(tile, batch.parts[texts[tile.works]], *found, most[tile.works])
