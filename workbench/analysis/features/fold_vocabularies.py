"""This module chooses each fold's vocabulary without its held-out work, and gives block rates."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Flags, Floats, Ints, Sparse
from workbench.analysis.features.blocks import Layout, grouping
from workbench.analysis.features.vectoriser import ItemCounts, Vectoriser, most_frequent


@dataclass(frozen=True, eq=False)
class Features:
    """This holds each leave-one-work-out fold's vocabulary, and the items' rates in each block.

    `columns` lists those of the vectoriser's items that any fold uses.
    """

    vectoriser: Vectoriser
    columns: Ints
    rates: Floats  # blocks x columns
    chosen: Flags  # works x columns: the vocabulary of the fold without that work


def fold_features(layout: Layout, counted: ItemCounts, sealed: bool = True) -> Features:
    """Return the vocabulary of each leave-one-work-out fold, with the blocks' rates.

    If `sealed` is false, every fold has the vocabulary of all the works, its own included.
    """
    vectoriser, total, of_work = counted.vectoriser, counted.total, grouping(layout.work_of_block)

    def left_in(columns: Ints) -> Ints:
        left: Ints = total[columns] - of_work @ counted.of(columns)
        return left

    if not sealed:
        columns = np.sort(most_frequent(total, vectoriser.family.size))
        chosen = np.ones((of_work.shape[0], len(columns)), bool)
    elif vectoriser.family.culling:
        columns, chosen = _culled_vocabularies(layout, counted, left_in)
    else:
        columns, chosen = _vocabularies(total, left_in, vectoriser.family.size)
    return Features(vectoriser, columns, counted.rates(columns), chosen)


def _culled_vocabularies(
    layout: Layout, counted: ItemCounts, left_in: Callable[[Ints], Ints]
) -> tuple[Ints, Flags]:
    """Return the columns that any fold uses after culling, and a mask (works x columns).

    Each fold culls by its own training texts, so that its held-out work decides nothing. `left_in`
    gives, for some item columns, their counts outside each work (works x columns).
    """
    vectoriser = counted.vectoriser
    found = grouping(layout.work_of_text) @ vectoriser.found_in(layout.by_text @ counted.types)
    needed = vectoriser.needed(len(layout.texts) - np.bincount(layout.work_of_text))[:, None]
    texts = found.sum(axis=0)

    def kept_in(columns: Ints) -> Ints:
        kept: Ints = left_in(columns) * (texts[columns] - found[:, columns].toarray() >= needed)
        return kept

    return _vocabularies(counted.total * (texts >= needed.min()), kept_in, vectoriser.family.size)


class Tally(ItemCounts):
    """A tally holds the counts of all a family's items in each row, not only of the commonest.

    A vocabulary can then be chosen afresh for many subsets of the rows, without counting again.
    """

    def __init__(self, counts: Sparse, vectoriser: Vectoriser) -> None:
        self._items = (counts @ vectoriser.of_type).tocsc()
        super().__init__(counts, vectoriser, spare=1)

    def _made(self, columns: Ints) -> Ints:
        counts: Ints = self._items[:, columns].toarray()
        return counts

    def _total(self, rows: Ints) -> Ints:
        total: Ints = np.bincount(rows, minlength=len(self._dense)).astype(np.int32) @ self._items
        return total

    def vocabulary(self, rows: Ints) -> Ints:
        """Return the columns of the commonest items in `rows`, commonest first. A row is a text."""
        if self.vectoriser.family.culling:
            return self.vectoriser.vocabulary(self.types[rows])
        return most_frequent(self._total(rows), self.vectoriser.family.size)

    def features(self, layout: Layout, rows: Ints) -> Features:
        """Return what `fold_features` would give for the blocks in `rows` alone."""
        if self.vectoriser.family.culling:
            return fold_features(layout, ItemCounts(self.types[rows], self.vectoriser))
        total, of_work = self._total(rows), grouping(layout.work_of_block)
        columns, chosen = _vocabularies(
            total, lambda c: total[c] - of_work @ self.of(c, rows), self.vectoriser.family.size
        )
        return Features(self.vectoriser, columns, self.rates(columns, rows), chosen)


def _vocabularies(total: Ints, left_in: Callable[[Ints], Ints], size: int) -> tuple[Ints, Flags]:
    """Choose the `size` commonest items of each fold's training texts.

    Return the item columns that any fold uses, and a mask of which each fold uses (folds x
    columns). `total` holds each item's count in all the texts. `left_in` gives the training counts
    of some columns in each fold. It is asked for the commonest items, and for more only while a
    rarer item could still enter some fold.
    """
    ranked, width, reach = most_frequent(total, len(total)), np.int64(len(total)), size * 3 // 2
    while True:
        columns = np.sort(ranked[: reach + 1])
        rank = left_in(columns) * width - columns  # a tie goes to the earlier column
        last = np.partition(rank, -size, axis=1)[:, -size, None] if len(columns) > size else 1
        if reach >= len(ranked) or np.min(last) >= total[ranked[reach]] * width - ranked[reach]:
            chosen = rank >= np.maximum(last, 1)
            return columns[chosen.any(axis=0)], chosen[:, chosen.any(axis=0)]
        reach *= 2
