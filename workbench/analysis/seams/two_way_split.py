"""This module splits a text's segments between two unknown hands, and measures their separation."""

from typing import Literal, NamedTuple

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.seams.detection import SHORTEST_PIECE
from workbench.analysis.seams.paths import SEGMENT, changes, gaussian_fits, viterbi

FEWEST_SEGMENTS = SHORTEST_PIECE // SEGMENT  # in a hand
_NEAR = 2  # segments each way that have no say in a segment's own score
_SMOOTH = 8
_STARTS = 3
_ROUNDS = 6
_BLOCKS = 20  # in a text, for measuring how it wanders


class TwoWaySplit(NamedTuple):
    """A halving gives each segment to hand 0 or hand 1, and says how far apart the two lie."""

    shape: Literal["cut", "turns"]  # one change of hand, or several
    path: Ints
    separation: float


def two_way_splits(values: Floats, weights: Floats, costs: Floats) -> list[TwoWaySplit]:
    """Return the best single cut and, if one is found, the best path that returns to a hand.

    `values` is segments x directions, `weights` has a weight for each direction, and `costs` has
    the cost of a change of hand at each segment.
    """
    points = (values - values.mean(axis=0)) * np.sqrt(weights)
    cut = _best_cut(points, costs)
    paths = [refitted(points, start, costs)[0] for start in (cut, *_along_slow_axes(points))]
    turns = [
        TwoWaySplit("turns", path, separation(values, weights, path))
        for path in paths
        if len(changes(path)) > 1 and np.bincount(path).min() >= FEWEST_SEGMENTS
    ]
    best = sorted(turns, key=lambda each: -each.separation)[:1]
    return [TwoWaySplit("cut", cut, separation(values, weights, cut)), *best]


def separation(values: Floats, weights: Floats, path: Ints) -> float:
    """Return the weighted mean |t| between a path's two hands, over all the columns of `values`.

    `values` is segments x directions, and t is measured against the wandering within each hand. The
    mean of |t|, unlike that of t², needs many words to move, so a new name hardly affects it.
    """
    means = np.array([values[path == hand].mean(axis=0) for hand in (0, 1)])
    size = max(FEWEST_SEGMENTS, len(path) // _BLOCKS)
    wander = (_moving_sums(values - means[path], size) ** 2).mean(axis=0) / size
    sizes = np.bincount(path)
    t = (means[0] - means[1]) / np.sqrt((wander + wander.mean() + 1e-12) / 2 * (1 / sizes).sum())
    return float(np.mean(weights * np.abs(t)))


def refitted(points: Floats, path: Ints, costs: Floats) -> tuple[Ints, Floats]:
    """Refit the hands and the path in turn, and return the path and its fits (segments x hands).

    Refitting stops when the path settles, when a hand would lose its last stretch, or after
    `_ROUNDS` rounds. `points` is segments x directions.
    """
    for _ in range(_ROUNDS):
        new, _ = viterbi(fits := held_out_fits(points, path), costs)
        if np.array_equal(new, path) or len(np.unique(new)) < fits.shape[1]:
            return path, fits
        path = new
    return path, held_out_fits(points, path)


def held_out_fits(points: Floats, path: Ints) -> Floats:
    """Return the log-likelihoods (segments x hands) of the segments' held-out scores."""
    scores, membership = held_out_scores(points, path), np.eye(path.max() + 1)[path]
    scores = scores[:, :1] - scores[:, 1:]
    return gaussian_fits(scores, membership.T @ scores / membership.sum(axis=0)[:, None])


def held_out_scores(points: Floats, path: Ints) -> Floats:
    """Return the dot product of each segment's point with each hand's mean (segments x hands).

    The means are taken without the segment and its neighbours. Otherwise a segment would only
    confirm the hand that it already has.
    """
    membership = np.eye(path.max() + 1)[path]
    products, sizes = points @ (membership.T @ points).T, membership.sum(axis=0) - membership
    products -= membership * np.einsum("ij,ij->i", points, points)[:, None]
    for lag in range(1, _NEAR + 1):
        alike = np.einsum("ij,ij->i", points[lag:], points[:-lag])[:, None]
        for here, there in ((np.s_[lag:], np.s_[:-lag]), (np.s_[:-lag], np.s_[lag:])):
            products[here] -= membership[there] * alike
            sizes[here] -= membership[there]
    scores: Floats = products / np.maximum(sizes, FEWEST_SEGMENTS)
    return scores


def _best_cut(points: Floats, costs: Floats) -> Ints:
    count = len(points)
    places = np.arange(FEWEST_SEGMENTS, count - FEWEST_SEGMENTS + 1)
    sums = np.cumsum(points, axis=0)[places - 1]
    gains = (sums**2).sum(axis=1) * count / (places * (count - places))
    return np.where(np.arange(count) < places[(gains / 2 - costs[places]).argmax()], 0, 1)


def _along_slow_axes(points: Floats) -> list[Ints]:
    """Return starting paths that split the segments by their sign on a leading principal component.

    The components are those of moving sums of the segments, so they follow the text's slow changes.
    """
    size = min(_SMOOTH, len(points) // 3)
    sums = _moving_sums(np.pad(points, ((size // 2, (size - 1) // 2), (0, 0))), size)
    blocks = sums[:: max(size // 2, 1)]
    if len(blocks) < points.shape[1]:
        axes = blocks.T @ np.linalg.eigh(blocks @ blocks.T)[1][:, -_STARTS:]
    else:
        axes = np.linalg.eigh(blocks.T @ blocks)[1][:, -_STARTS:]
    return [side.astype(int) for side in (sums @ axes > 0).T if 0 < side.sum() < len(side)]


def _moving_sums(values: Floats, size: int) -> Floats:
    running = np.cumsum(np.pad(values, ((1, 0), (0, 0))), axis=0)
    return running[size:] - running[:-size]
