"""These segmenters divide points among states of which nothing is known beforehand."""

from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.segmenters.hidden_markov import gaussian_fits, viterbi
from workbench.analysis.segmenters.seam import SHORTEST_PIECE
from workbench.analysis.segmenters.segmenter import Segmentation, changes
from workbench.analysis.spaces.space import SEGMENT

FEWEST_SEGMENTS = SHORTEST_PIECE // SEGMENT  # in a state


@dataclass(frozen=True)
class BestCut:
    """This segmenter makes the one cut that explains most of the points' sum of squares."""

    fewest_segments: int = FEWEST_SEGMENTS  # on each side

    def segment(self, scores: Floats, costs: Floats) -> Segmentation:
        """Cut centred points (segments x directions) into state 0 and then state 1."""
        count = len(scores)
        places = np.arange(self.fewest_segments, count - self.fewest_segments + 1)
        sums = np.cumsum(scores, axis=0)[places - 1]
        gains = (sums**2).sum(axis=1) * count / (places * (count - places))
        path = np.where(np.arange(count) < places[(gains / 2 - costs[places]).argmax()], 0, 1)
        return Segmentation(path, held_out_fits(scores, path))


@dataclass(frozen=True, eq=False)
class ViterbiTraining:
    """This segmenter improves a first guess, `start`, at the state of each segment.

    It fits the states to their segments and gives the segments to states, in turn.
    """

    start: Ints
    rounds: int = 6

    def segment(self, scores: Floats, costs: Floats) -> Segmentation:
        """Give each row of `scores` (segments x axes) a state, refitting until none changes.

        It also stops after `rounds` rounds, or before a state would lose its last segment. `costs`
        gives what a change of state costs on entering each segment, in nats.
        """
        path = self.start
        for _ in range(self.rounds):
            new, _ = viterbi(fits := held_out_fits(scores, path), costs)
            if np.array_equal(new, path) or len(np.unique(new)) < fits.shape[1]:
                return Segmentation(path, fits)
            path = new
        return Segmentation(path, held_out_fits(scores, path))


def with_changes_moved(points: Floats, path: Ints, costs: Floats, reach: int) -> Ints:
    """Return a path with the same runs of states, in which each change is where it fits best.

    A change moves by at most `reach` segments, and by under half of the run that it moves into.
    """
    fits, moved = held_out_fits(points, path), path.copy()
    edges = [0, *changes(path).tolist(), len(path)]
    for start, at, stop in zip(edges, edges[1:], edges[2:], strict=False):
        first, last = at - min(reach, (at - start - 1) // 2), at + min(reach, (stop - at - 1) // 2)
        before, after = path[at - 1], path[at]
        stays = np.cumsum([0, *(fits[first:last, before] - fits[first:last, after])])
        best = first + int((stays - costs[first : last + 1]).argmax())
        moved[first:best], moved[best:last] = before, after
    return moved


def held_out_fits(points: Floats, path: Ints) -> Floats:
    """Return each segment's log-likelihood under each state (segments x states), up to a constant.

    `points` has a row of style coordinates for each segment, and `path` gives its present state. A
    segment is scored against means that are taken without it and its neighbours.
    """
    scores, membership = held_out_scores(points, path), np.eye(path.max() + 1)[path]
    scores = scores[:, :1] - scores[:, 1:]
    return gaussian_fits(scores, membership.T @ scores / membership.sum(axis=0)[:, None])


def held_out_scores(points: Floats, path: Ints, near: int = 2) -> Floats:
    """Return the dot product of each segment's point with each state's mean (segments x states).

    `points` has a row for each segment, and `path` gives its present state. The means are taken
    without the segment and its `near` neighbours on each side. Otherwise a segment would only
    confirm the state that it already has.
    """
    membership = np.eye(path.max() + 1)[path]
    products, sizes = points @ (membership.T @ points).T, membership.sum(axis=0) - membership
    products -= membership * np.einsum("ij,ij->i", points, points)[:, None]
    for lag in range(1, near + 1):
        alike = np.einsum("ij,ij->i", points[lag:], points[:-lag])[:, None]
        for here, there in ((np.s_[lag:], np.s_[:-lag]), (np.s_[:-lag], np.s_[lag:])):
            products[here] -= membership[there] * alike
            sizes[here] -= membership[there]
    scores: Floats = products / np.maximum(sizes, FEWEST_SEGMENTS)
    return scores


def along_slow_axes(points: Floats, axes_tried: int = 3, smooth: int = 8) -> list[Ints]:
    """Return first guesses at splitting a text in two, each of which gives every segment 0 or 1.

    `points` has a row for each segment. A guess follows the sign of one of the first `axes_tried`
    principal components. These are taken from moving sums of up to `smooth` segments, so they
    follow the text's slow changes.
    """
    size = min(smooth, len(points) // 3)
    sums = moving_sums(np.pad(points, ((size // 2, (size - 1) // 2), (0, 0))), size)
    blocks = sums[:: max(size // 2, 1)]
    if len(blocks) < points.shape[1]:
        axes = blocks.T @ np.linalg.eigh(blocks @ blocks.T)[1][:, -axes_tried:]
    else:
        axes = np.linalg.eigh(blocks.T @ blocks)[1][:, -axes_tried:]
    return [side.astype(int) for side in (sums @ axes > 0).T if 0 < side.sum() < len(side)]


def moving_sums(values: Floats, size: int) -> Floats:
    """Return the sum of every `size` consecutive rows."""
    running = np.cumsum(np.pad(values, ((1, 0), (0, 0))), axis=0)
    return running[size:] - running[:-size]
