"""Each fold's vocabulary, chosen without its work, and the blocks' rates of those items."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Flags, Floats, Ints, Sparse
from workbench.analysis.features.blocks import Layout, grouping
from workbench.analysis.features.vectoriser import Vectoriser, most_frequent


@dataclass(frozen=True, eq=False)
class Features:
    """One family's items that any fold uses."""

    vectoriser: Vectoriser
    columns: Ints
    rates: Floats  # blocks x columns
    chosen: Flags  # works x columns: the vocabulary of the fold without that work


def fold_features(
    layout: Layout, counts: Sparse, vectoriser: Vectoriser, sealed: bool = True
) -> Features:
    """With `sealed` off, every fold has the vocabulary of all the works."""
    by_work = grouping(layout.work_of_block) @ counts @ vectoriser.of_type
    total, size = by_work.sum(axis=0), vectoriser.family.size
    if not sealed:
        columns = np.sort(most_frequent(total, size))
        chosen = np.ones((by_work.shape[0], len(columns)), bool)
    elif vectoriser.family.culling:
        columns, chosen = _culled_vocabularies(layout, counts, vectoriser, by_work)
    else:
        columns, chosen = _vocabularies(total, lambda c: total[c] - by_work[:, c].toarray(), size)
    return Features(vectoriser, columns, vectoriser.rates(counts, columns), chosen)


def _culled_vocabularies(
    layout: Layout, counts: Sparse, vectoriser: Vectoriser, by_work: Sparse
) -> tuple[Ints, Flags]:
    """Each fold culls by its own training texts, so that its work decides nothing."""
    by_text = grouping(layout.text_of_block) @ counts
    found = grouping(layout.work_of_text) @ vectoriser.found_in(by_text)
    needed = vectoriser.needed(len(layout.texts) - np.bincount(layout.work_of_text))[:, None]
    total, texts = by_work.sum(axis=0), found.sum(axis=0)

    def left_in(columns: Ints) -> Ints:
        common = texts[columns] - found[:, columns].toarray() >= needed
        left: Ints = (total[columns] - by_work[:, columns].toarray()) * common
        return left

    return _vocabularies(total * (texts >= needed.min()), left_in, vectoriser.family.size)


class Tally:
    """Rows' counts of one family's items, made once so that many subsets can be refitted."""

    def __init__(self, counts: Sparse, vectoriser: Vectoriser) -> None:
        self.vectoriser, self._types = vectoriser, counts
        self._items = (counts @ vectoriser.of_type).tocsc()
        self._denominators = np.maximum(counts @ vectoriser.per_type, 1)
        # Nearly every column that is asked for is a common one, and dense ones are read faster.
        common = most_frequent(self._items.sum(axis=0), vectoriser.family.size * 2)
        self._dense = self._items[:, common].toarray(order="C")
        self._place = np.full(self._items.shape[1], -1)
        self._place[common] = np.arange(len(common))

    def _total(self, rows: Ints) -> Ints:
        total: Ints = np.bincount(rows, minlength=len(self._dense)).astype(np.int32) @ self._items
        return total

    def _counts(self, rows: Ints, columns: Ints) -> Ints:
        counts: Ints = self._dense[rows].take(self._place[columns], axis=1)
        if (rare := self._place[columns] < 0).any():
            counts[:, rare] = self._items[:, columns[rare]].toarray()[rows]
        return counts

    def rates(self, rows: Ints, columns: Ints) -> Floats:
        rates: Floats = self._counts(rows, columns) / self._denominators[rows, None]
        return rates

    def vocabulary(self, rows: Ints) -> Ints:
        """By falling frequency, where each row is a text."""
        if self.vectoriser.family.culling:
            return self.vectoriser.vocabulary(self._types[rows])
        return most_frequent(self._total(rows), self.vectoriser.family.size)

    def features(self, layout: Layout, rows: Ints) -> Features:
        """What `fold_features` gives for these blocks alone."""
        if self.vectoriser.family.culling:
            return fold_features(layout, self._types[rows], self.vectoriser)
        total, of_work = self._total(rows), grouping(layout.work_of_block)
        columns, chosen = _vocabularies(
            total, lambda c: total[c] - of_work @ self._counts(rows, c), self.vectoriser.family.size
        )
        return Features(self.vectoriser, columns, self.rates(rows, columns), chosen)


def _vocabularies(total: Ints, left_in: Callable[[Ints], Ints], size: int) -> tuple[Ints, Flags]:
    """The columns that any fold uses, and which of them each fold does.

    `left_in` gives some columns' counts in each fold. It is asked for the commonest items, and
    for more only while a rarer one could still enter some fold.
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
