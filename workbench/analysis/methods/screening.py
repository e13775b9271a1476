"""Whether each block goes to its own class, for large studies, in single precision.

Holding a work out changes only the centroid of the class that the work is in. So every block is
scored against the whole classes, and then that one score is corrected. A text is in one class, so
with many classes the scores are sums over segments of a row, and cost the same however many there
are. A block whose lead is within rounding error is handed back to be scored exactly.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analysis.arrays import Flags, Floats, Ints, Sparse
from workbench.analysis.features.blocks import Layout, grouping
from workbench.analysis.methods.products import Products

Singles = NDArray[np.float32]

_TILE = 384  # blocks, in whole works
_DENSE_SPEED = 12  # a dense product's multiplications, in the time of one addition in a segment
_MOST_PRODUCTS = 30_000_000  # blocks x texts
_ROUNDING, _FLOOR = 2e-5, 2e-7  # some 300 times the error of single precision, and 3 times


class _Tile(NamedTuple):
    works: slice
    rows: Ints
    sizes: Ints  # blocks in each work
    matrix: Singles  # texts or features x blocks
    excess: Singles | None  # each block's product with its own work, if `matrix` includes that


class Screen:
    def __init__(
        self,
        blocks: Layout,
        weights: Floats,
        sums: Floats,
        lengths: Floats,
        cross: Products,
        classes: int,
    ) -> None:
        self._blocks, self._classes = blocks, classes
        order, sizes = (
            np.argsort(blocks.work_of_block, kind="stable"),
            np.bincount(blocks.work_of_block),
        )
        starts = np.append(0, np.cumsum(sizes))
        texts, features = sums.shape
        self._segments = texts * _DENSE_SPEED < classes * min(texts, features) and (
            cross.excess is None or len(order) * texts <= _MOST_PRODUCTS
        )
        self._by_text = self._segments or cross.excess is None
        self._weights, self._sizes = (weights / 2).astype(np.float32), sizes.astype(np.float32)
        own = (grouping(blocks.work_of_text) @ sums) ** 2
        self._own_norms = (np.einsum("ij,ij->i", own, weights) / 2).astype(np.float32)
        self._lengths = np.maximum.reduceat(lengths[order], starts[:-1]).astype(np.float32)
        self._first_text = np.unique(blocks.work_of_text, return_index=True)[1]
        excess = None if cross.excess is None else cross.excess.sum(axis=1).astype(np.float32)
        edges = [*np.unique(starts[:-1] // _TILE, return_index=True)[1].tolist(), len(sizes)]
        self._tiles = []
        for first, last in pairwise(edges):
            rows = order[starts[first] : starts[last]]
            matrix = cross.matrix[rows].T
            if self._segments and excess is not None:
                matrix = sums @ matrix
            single = np.ascontiguousarray(matrix, np.float32)
            own_part = None if excess is None else excess[rows]
            self._tiles.append(_Tile(slice(first, last), rows, sizes[first:last], single, own_part))

    def __call__(
        self, labels: Ints, weight: Floats, member: Floats | Sparse, total: Floats
    ) -> tuple[Flags, Ints] | None:
        """Blocks x labelings, and the blocks in doubt. None if too many would be."""
        blocks, first = self._blocks, self._first_text
        like = first[blocks.work_of_text]
        # Holding out a work of several labels changes several centroids.
        apart = ((labels != labels[like]) | (weight != weight[like])).any(axis=1)
        mixed = np.isin(blocks.work_of_block, blocks.work_of_text[apart])
        counts = blocks.sizes @ member
        if mixed.mean() > 0.5 or not counts.all():
            return None
        centroids = np.ascontiguousarray((total / counts).T, np.float32)
        left = self._shares(member, counts) if self._by_text else centroids
        columns = labels[first].T.astype(np.intp) * labels.shape[1]
        columns += np.arange(labels.shape[1])[:, None]
        squares, counts = centroids**2, counts.astype(np.float32)
        parts = weight[first].T.astype(np.float32) / counts[columns]
        right = np.empty((len(mixed), labels.shape[1]), bool)
        with np.errstate(all="ignore"):  # a class that is left empty gives NaN, which is doubt
            for tile in self._tiles:
                own = columns[:, tile.works], parts[:, tile.works]
                lead, error = self._leads(tile, left @ tile.matrix, squares, *own)
                right[tile.rows] = (lead > 0).T
                mixed[tile.rows] |= ~(np.abs(lead) > error).all(axis=0)
        return right, np.flatnonzero(mixed)

    def _shares(self, member: Floats | Sparse, counts: Floats) -> Singles | Sparse:
        shares = (member * (1 / counts)).T.astype(np.float32)
        if isinstance(shares, np.ndarray):
            return shares
        return shares.tocsr() if self._segments else shares.toarray()

    def _leads(
        self, tile: _Tile, scores: Singles, squares: Singles, columns: Ints, parts: Singles
    ) -> tuple[Singles, Singles]:
        """Labelings x blocks: how far the own class is ahead of the next, and the possible error.

        For each work, `columns` has its class's row in `scores`, and `parts` a block's share of it.
        """

        def spread(by_work: np.ndarray) -> np.ndarray:
            return by_work if len(tile.sizes) == 1 else by_work.repeat(tile.sizes, axis=1)

        count, width = len(columns), len(tile.rows)
        half_norms = squares @ self._weights[tile.works].T
        places = spread(columns * width) + np.arange(width)
        own = scores.take(places)
        if tile.excess is not None:
            own -= spread(parts) * tile.excess
        growth = 1 / (1 - parts * self._sizes[tile.works])
        towards = np.add.reduceat(own, np.cumsum(tile.sizes) - tile.sizes, axis=1)
        half_norm = np.take_along_axis(half_norms, columns, axis=0)
        half_norm -= parts * (towards + parts * self._own_norms[tile.works])
        own *= spread(growth)
        growth *= growth
        own -= spread(half_norm * growth)

        scores -= spread(half_norms)
        scores.reshape(-1)[places] = -np.inf
        own -= scores.reshape(self._classes, count, width).max(axis=0)
        reach = np.sqrt(2 * half_norms.reshape(self._classes, count, -1).max(axis=0))
        lengths = self._lengths[tile.works]
        return own, spread(growth * (_ROUNDING * reach * (lengths + reach) + _FLOOR * lengths**2))
