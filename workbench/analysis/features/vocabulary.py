"""Each fold's vocabulary, chosen without its work, and the blocks' rates of those items."""

from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Flags, Floats, Ints
from workbench.analysis.features.blocks import Blocks, Layout, frequencies, grouping
from workbench.analysis.features.corpus import most_frequent
from workbench.analysis.features.spec import Items


@dataclass(frozen=True, eq=False)
class Features:
    """One family's items that any fold uses."""

    names: list[str]
    rates: Floats  # blocks x items
    chosen: Flags  # works x items: the vocabulary of the fold without that work


def features_of(blocks: Blocks, items: Items, size: int, sealed: bool = True) -> Features:
    """With `sealed` off, every fold has the vocabulary of all the works."""
    by_work = blocks.work_counts @ items.of_type
    total = by_work.sum(axis=0)
    if sealed:
        largest = np.zeros_like(total)
        np.maximum.at(largest, by_work.indices, by_work.data.astype(total.dtype))
        candidates = np.flatnonzero(total >= _floor(total - largest, size))
        used, chosen = _vocabularies(by_work[:, candidates].toarray(), size)
        columns = candidates[used]
    else:
        columns = np.sort(most_frequent(total, size))
        chosen = np.ones((by_work.shape[0], len(columns)), bool)
    names = [items.names[column] for column in columns]
    return Features(names, frequencies(blocks.counts, items, columns), chosen)


class Tally:
    """Blocks' counts of one family's items, made once so that many subsets can be refitted."""

    def __init__(self, blocks: Blocks, items: Items, size: int) -> None:
        counts = blocks.counts @ items.of_type
        self._names, self._size = np.array(items.names, object), size
        self._totals = np.maximum(counts.sum(axis=1), 1)
        self._common = np.sort(most_frequent(counts.sum(axis=0), size * 3 // 2))
        self._rare = np.setdiff1d(counts.indices, self._common)
        self._common_counts = counts[:, self._common].toarray()
        self._rare_counts = counts[:, self._rare].tocsc()

    def features(self, layout: Layout, rows: Ints) -> Features:
        """What `features_of` gives for these blocks alone."""
        of_work = grouping(layout.work_of_text[layout.text_of_block])
        counts, columns = self._common_counts[rows], self._common
        by_work = of_work @ counts
        floor = _floor(by_work.sum(axis=0) - by_work.max(axis=0), self._size)
        taken = np.bincount(rows, minlength=len(self._totals)).astype(np.int32)
        if len(risen := np.flatnonzero(taken @ self._rare_counts >= floor)):
            more = self._rare_counts[:, risen].toarray()[rows]
            counts, by_work = np.hstack([counts, more]), np.hstack([by_work, of_work @ more])
            columns = np.concatenate([columns, self._rare[risen]])
        order = np.argsort(columns)
        order = order[by_work.sum(axis=0)[order] >= floor]
        used, chosen = _vocabularies(by_work[:, order], self._size)
        rates = counts.take(order[used], axis=1) / self._totals[rows, None]
        return Features(self._names[columns[order[used]]].tolist(), rates, chosen)


def _floor(worst: Ints, size: int) -> int:
    """An item rarer than `size` others are at their worst cannot enter any fold."""
    return max(int(np.sort(worst)[-size]), 1) if len(worst) >= size else 1


def _vocabularies(by_work: Ints, size: int) -> tuple[Flags, Flags]:
    """Which columns any fold uses, and which of those each fold (row) does."""
    remaining = by_work.sum(axis=0, dtype=np.int64) - by_work
    chosen = remaining > 0
    if (width := remaining.shape[1]) > size:
        rank = remaining * width - np.arange(width)  # a tie goes to the earlier column
        chosen &= rank >= np.partition(rank, -size, axis=1)[:, -size, None]
    used = chosen.any(axis=0)
    return used, chosen[:, used]
