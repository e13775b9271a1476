"""This module splits a text's segments between two unknown hands, and measures their separation."""

from typing import Literal, NamedTuple

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.segmenters.segmenter import changes
from workbench.analysis.segmenters.unknown_states import (
    FEWEST_SEGMENTS,
    BestCut,
    ViterbiTraining,
    along_slow_axes,
    moving_sums,
)

BLOCKS = 20  # in a text, for measuring how it wanders


class TwoWaySplit(NamedTuple):
    """A split gives each segment of a text to one of two unknown authors, 0 or 1, in `path`.

    `separation` says how far apart the two authors' segments lie, as a weighted mean of |t|.
    """

    shape: Literal["cut", "turns"]  # one change of hand, or several
    path: Ints
    separation: float


def two_way_splits(
    values: Floats, weights: Floats, test_weights: Floats, costs: Floats
) -> list[TwoWaySplit]:
    """Return the best ways to split a text's segments between two unknown authors.

    The first has a single change of author. A second, if one is found, has several. `values` has a
    row of style coordinates for each segment, whose columns have `weights` in the search and
    `test_weights` in the separation. `costs` has the cost of a change of author at each segment.
    """
    points = (values - values.mean(axis=0)) * np.sqrt(weights)
    cut = BestCut().segment(points, costs).path
    paths = [
        ViterbiTraining(start).segment(points, costs).path
        for start in (cut, *along_slow_axes(points))
    ]
    turns = [
        TwoWaySplit("turns", path, separation(values, test_weights, path))
        for path in paths
        if len(changes(path)) > 1 and np.bincount(path).min() >= FEWEST_SEGMENTS
    ]
    best = sorted(turns, key=lambda split: -split.separation)[:1]
    return [TwoWaySplit("cut", cut, separation(values, test_weights, cut)), *best]


def separation(values: Floats, weights: Floats, path: Ints) -> float:
    """Return how far apart two groups of segments lie, as a weighted mean of |t| over the columns.

    `values` has a row of style coordinates for each segment, and `path` puts each in group 0 or 1.
    t is measured against the wandering within each group. The mean of |t|, unlike that of t², needs
    many words to move, so a new name hardly affects it.
    """
    means = np.array([values[path == hand].mean(axis=0) for hand in (0, 1)])
    size = max(FEWEST_SEGMENTS, len(path) // BLOCKS)
    wander = (moving_sums(values - means[path], size) ** 2).mean(axis=0) / size
    sizes = np.bincount(path)
    t = (means[0] - means[1]) / np.sqrt((wander + wander.mean() + 1e-12) / 2 * (1 / sizes).sum())
    return float(np.mean(weights * np.abs(t)))
