"""These permutation tests keep works whole, and show where an observed figure falls in its null."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import factorial, prod
from typing import TypeVar

import numpy as np

from workbench.analysis.arrays import Floats, Ints

T = TypeVar("T")
TIE = 1e-9  # figures this close differ only by rounding
MOST_REDRAWN = 10_000  # as many as a report draws, so that the screen gives the same p
# These are tail probabilities. Redrawing is cheap, so it needs less doubt than "borderline" does.
_REDRAW, _BORDERLINE = 0.0005, 0.005
_CELLS, _REMEMBERED = 1 << 18, 1 << 23  # labels that are shuffled at a time, and kept shuffled


@dataclass(frozen=True, eq=False)
class Null:
    """This holds an observed figure, its distribution under relabeling, and its p-value."""

    observed: float
    values: Floats = field(repr=False)
    exact: bool  # every labeling was tried
    smallest_p: float
    p: float | None  # None where no result could be significant

    @cached_property
    def mean(self) -> float:
        return float(self.values.mean())

    @cached_property
    def sd(self) -> float:
        return float(self.values.std())

    def central(self) -> tuple[float, float]:
        """Return the bounds of the middle 95% of the null distribution."""
        return self._central

    @cached_property
    def _central(self) -> tuple[float, float]:
        low, high = np.percentile(self.values, [2.5, 97.5])
        return float(low), float(high)

    def within(self, alpha: float) -> bool:
        """Return whether there is a p-value and it is at most `alpha`."""
        return self.p is not None and self.p <= alpha + TIE

    def near(self, threshold: float, risk: float = _BORDERLINE) -> bool:
        """Return whether other random permutations might put p across the threshold.

        That is so if, were the true p equal to `threshold`, a count as far to one side as the one
        drawn would have a probability above `risk`.
        """
        if self.exact or self.p is None:
            return False
        draws, reached = len(self.values), int((self.values >= self.observed - TIE).sum())
        return lesser_tail(reached, draws, threshold) > risk

    def histogram(self, bins: int) -> tuple[list[int], int]:
        """Return the null's counts in equal bins from 0 to 1, and the observed figure's bin."""
        counts, _ = np.histogram(np.clip(self.values, 0, 1), bins, range=(0, 1))
        return counts.tolist(), min(max(int(self.observed * bins), 0), bins - 1)


@lru_cache(256)
def lesser_tail(reached: int, draws: int, chance: float) -> float:
    """Return the lesser of P(X ≤ reached) and P(X ≥ reached), for X ~ Binomial(draws, chance).

    SciPy's distribution is not used, because importing it takes longer than reopening a study.
    """
    if not 0 < chance < 1:
        return float(reached == draws * chance)
    steps = np.arange(1, draws + 1)
    ratios = np.log((draws + 1 - steps) / steps * chance / (1 - chance))
    masses = np.exp(draws * np.log1p(-chance) + np.append(0, ratios.cumsum()))
    return float(min(masses[: reached + 1].sum(), masses[reached:].sum()))


@dataclass(frozen=True, eq=False)
class Relabelings:
    """This holds the real labeling (column 0) and its permutations, as texts x labelings."""

    labelings: Ints
    exact: bool
    smallest_p: float

    def null(self, figures: Floats, alpha: float) -> Null:
        """Return the permutation test of a statistic, given its value under every labeling.

        `figures[0]` is its value under the real labels. The result has no p-value if even the
        smallest possible one would be above `alpha`.
        """
        observed, values = float(figures[0]), figures[1:]
        reached = int((values >= observed - TIE).sum())
        p = reached / len(values) if self.exact else (1 + reached) / (1 + len(values))
        reachable = self.smallest_p <= alpha + TIE
        return Null(observed, values, self.exact, self.smallest_p, p if reachable else None)


def relabel(
    labels: Ints,
    groups: Sequence[Hashable],
    count: int,
    seed: int,
    within: Sequence[str] | None = None,
    symmetric: bool = True,
) -> Relabelings:
    """Return the real labels and `count` shuffles, or all arrangements if at most `count` exist.

    `labels` and `groups` give each text's class number and its group, such as its work. A group's
    like-labelled texts move together. `within` gives each text a second label, such as its genre,
    and groups then trade labels only with those that have the same second labels. A work that
    straddles two is not cut in two, since its halves would not be independent.

    Pass `symmetric=False` if the statistic is about one class in particular, so that swapping the
    names of two classes changes it. This affects only the smallest possible p.
    """
    numbers: dict[Hashable, int] = {}
    pairs = zip(groups, labels.tolist(), strict=True)
    unit_of_text = np.array([numbers.setdefault(pair, len(numbers)) for pair in pairs])
    unit_labels = np.zeros(len(numbers), np.int8 if labels.max() < 100 else np.int16)
    unit_labels[unit_of_text] = labels
    strata = _strata(unit_of_text, within)
    tallies = [np.bincount(unit_labels[units], minlength=labels.max() + 1) for units in strata]

    ways = prod(factorial(t.sum()) // prod(map(factorial, t)) for t in tallies)
    # Swapping the names of classes that are alike in every stratum changes no figure.
    alike = Counter(map(tuple, np.transpose(tallies) if symmetric else ()))
    smallest_p = prod(map(factorial, alike.values())) / ways

    if exact := ways <= count:
        drawn = np.vstack([unit_labels, _every_way(strata, tallies)])
    else:
        sizes = tuple(map(len, strata))
        draw = _remembered_orders if count * len(numbers) <= _REMEMBERED else _orders
        drawn = np.tile(unit_labels, (1 + count, 1))
        for stratum, start, orders in draw(sizes, count, seed):
            own = strata[stratum] if len(strata) > 1 else slice(None)
            drawn[1 + start : 1 + start + len(orders), own] = unit_labels[own].take(orders)
        smallest_p = max(smallest_p, 1 / (1 + count))
    return Relabelings(drawn.T[unit_of_text], exact, smallest_p)


def _orders(sizes: tuple[int, ...], count: int, seed: int) -> Iterator[tuple[int, int, Ints]]:
    """Yield `count` random permutations for each stratum, a set of units that may trade labels.

    `sizes` gives the number of units in each stratum. The permutations come in chunks, as (stratum,
    index of the chunk's first permutation, permutations x units).
    """
    rng = np.random.default_rng(seed)
    for stratum, size in enumerate(sizes):
        for start in range(0, count, rows := max(_CELLS // size, 1)):
            places = np.tile(np.arange(size), (min(rows, count - start), 1))
            rng.permuted(places, axis=1, out=places)
            yield stratum, start, places.astype(np.min_scalar_type(size))


@lru_cache(3)
def _remembered_orders(
    sizes: tuple[int, ...], count: int, seed: int
) -> list[tuple[int, int, Ints]]:
    """Return the chunks of `_orders` from a cache.

    The permutations do not depend on the labels, so the tests of one set of works share them.
    """
    return list(_orders(sizes, count, seed))


def _strata(unit_of_text: Ints, within: Sequence[str] | None) -> list[list[int]]:
    if within is None:
        return [list(range(unit_of_text.max() + 1))]
    classes: list[set[str]] = [set() for _ in range(unit_of_text.max() + 1)]
    for unit, label in zip(unit_of_text.tolist(), within, strict=True):
        classes[unit].add(label)
    strata: dict[frozenset[str], list[int]] = {}
    for unit, lies_in in enumerate(classes):
        strata.setdefault(frozenset(lies_in), []).append(unit)
    return list(strata.values())


def _every_way(strata: list[list[int]], tallies: Sequence[Ints]) -> Ints:
    """Return every distinct labeling (labelings x units) that keeps each stratum's class sizes.

    A unit is a group of texts that are relabelled together. `strata` lists the sets of units that
    may trade labels, and `tallies` counts the units of each class in each set. All the labelings
    grow together, a unit at a time, from the labels that each has left.
    """
    ways = np.zeros((1, sum(map(len, strata))), np.int16)
    for units, tally in zip(strata, tallies, strict=True):
        left = np.tile(tally, (len(ways), 1))
        for unit in units:
            parent, label = np.nonzero(left)
            ways, left = ways[parent], left[parent]
            ways[:, unit] = label
            left[np.arange(len(left)), label] -= 1
    return ways


def settled(
    test: Callable[[int], T], null_of: Callable[[T], Null], count: int, thresholds: Iterable[float]
) -> T:
    """Run a test on `count` permutations, and again on more if its p is near a threshold.

    `test` takes a number of permutations, and `null_of` picks from its result the part that holds
    the p-value. The second run has ten times as many permutations, up to `MOST_REDRAWN`.
    """
    result, more = test(count), min(10 * count, MOST_REDRAWN)
    near = more > count and any(
        null_of(result).near(threshold, _REDRAW) for threshold in thresholds
    )
    return test(more) if near else result


def holm(ps: Sequence[float | None]) -> list[float | None]:
    """Return p-values adjusted by Holm's step-down method. A None still counts as a test."""
    adjusted: list[float | None] = [None] * len(ps)
    highest = 0.0
    for rank, (p, place) in enumerate(sorted((p, i) for i, p in enumerate(ps) if p is not None)):
        adjusted[place] = highest = max(highest, min(1.0, p * (len(ps) - rank)))
    return adjusted
