"""Screening decides in single precision whether each block goes to its own class.

Holding a work out changes only the centroid of the class that the work is in. So every block is
scored against the whole classes, and then that one score is corrected. A block whose lead is
within rounding error is handed back to be scored exactly, so the answers are the exact ones.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from workbench.analysis.arrays import Flags, Floats, Ints, Singles, Sparse
from workbench.analysis.features.blocks import Layout, grouping
from workbench.analysis.methods.batches import Batch
from workbench.analysis.methods.products import Products

# These bounds are over ten times the largest error found in ten million leads of real texts.
ROUNDING, FLOOR = 4e-6, 2e-7


class Tile(NamedTuple):
    """A tile is a run of whole works, few enough that their scores fit the processor's cache."""

    works: slice
    rows: slice  # of the blocks, sorted by work
    sizes: Ints  # blocks in each work
    by_work: Sparse

    def spread(self, by_work: np.ndarray) -> np.ndarray:
        """Repeat each work's row once for each of the work's blocks."""
        return by_work.repeat(self.sizes, axis=0)


class Leads(NamedTuple):
    """This says, for the blocks of a few works, how much nearer each is to its own class.

    The margins are computed in single precision, so they come with bounds on their rounding error.
    """

    tile: Tile
    leads: Singles  # blocks x labelings: how far the own class is ahead of the next
    errors: Singles  # works x labelings, or one for each work: how wrong that could be
    behind: Flags | None = None  # works x labelings: where it is the other class's lead instead


def tiles(blocks: Layout, length: int) -> list[Tile]:
    """Split the works into tiles of about `length` blocks each."""
    sizes = np.bincount(blocks.work_of_block)
    starts = np.append(0, np.cumsum(sizes))
    edges = [*np.unique(starts[:-1] // length, return_index=True)[1].tolist(), len(sizes)]
    found = []
    for first, last in pairwise(edges):
        own, rows = sizes[first:last], slice(starts[first], starts[last])
        by_work = grouping(np.arange(len(own)).repeat(own)).astype(np.float32)
        found.append(Tile(slice(first, last), rows, own, by_work))
    return found


def singles(values: np.ndarray) -> Singles:
    """Return the values as a contiguous single-precision array."""
    return np.ascontiguousarray(values, np.float32)


class Rounded:
    """This holds the arrays of a leave-one-work-out classifier in single precision, sorted by work.

    `weights` (works x features) is 1 / variance on the vocabulary of the fold without each work,
    and `sums` (texts x features) holds each text's sum of centred rates. `lengths` gives each
    block's weighted length, and `cross` multiplies blocks by class sums. Values for each work or
    block are kept as column vectors, so that they broadcast over labelings.
    """

    def __init__(
        self, blocks: Layout, weights: Floats, sums: Floats, lengths: Floats, cross: Products
    ) -> None:
        self.blocks, self.cross, self.exact_sums = blocks, cross, sums
        self.order = np.argsort(blocks.work_of_block, kind="stable")
        sizes = np.bincount(blocks.work_of_block)
        self.sizes, self.sums, self.weights = map(singles, (sizes[:, None], sums, weights))
        self.weights /= 2
        own = grouping(blocks.work_of_text) @ sums
        self.own_norms = singles(np.einsum("ij,ij,ij->i", own, own, weights)[:, None] / 2)
        longest = np.maximum.reduceat(lengths[self.order], np.cumsum(sizes) - sizes)
        self.lengths = singles(longest[:, None])
        self.excess: Singles | None = None  # each block's product with its own work, if counted
        if cross.excess is not None:
            self.excess = singles(cross.excess.sum(axis=1)[self.order, None])

    @cached_property
    def matrix(self) -> Singles:
        """This matrix turns class memberships or class sums into their products with each block.

        It is blocks x texts, for memberships. Where `excess` is set it is blocks x features, for
        sums, and the products then still include the block's own work.
        """
        return singles(self.cross.matrix)[self.order]


class Screen(ABC):
    """A screen classifies blocks in single precision, and flags the answers that are in doubt."""

    def __init__(self, folds: Rounded) -> None:
        self.folds = folds

    def __call__(self, batch: Batch) -> tuple[Flags, Ints, Ints]:
        """Return whether each block goes to its own class (blocks x labelings), and the doubts.

        The doubts are the indices of the blocks, and of the labelings, that need exact scoring.
        """
        right = np.empty((len(self.folds.order), batch.count), bool)
        # Holding out a work of several labels changes several centroids.
        rows, labelings = (part.copy() for part in batch.mixed)
        with np.errstate(all="ignore"):  # a class that is left empty gives NaN, which is doubt
            for tile, leads, errors, behind in self.leads(batch):
                blocks = self.folds.order[tile.rows]
                right[blocks] = leads > 0 if behind is None else (leads > 0) ^ tile.spread(behind)
                least = np.abs(leads, out=leads).min(axis=1)
                near = np.flatnonzero(~(least > tile.spread(errors.max(axis=1))))
                works = batch.blocks.work_of_block[blocks[near]] - tile.works.start
                doubt = ~(leads[near] > errors[works])
                rows[blocks[near]] |= doubt.any(axis=1)
                labelings |= doubt.any(axis=0)
        return right, np.flatnonzero(rows), np.flatnonzero(labelings)

    @abstractmethod
    def leads(self, batch: Batch) -> Iterator[Leads]:
        """Yield how much nearer each block is to its own class than to any other, by labeling.

        The blocks come a few whole works at a time.
        """
