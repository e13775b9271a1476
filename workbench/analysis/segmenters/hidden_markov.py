"""This module finds the likeliest path of hands through a text's segments, and how sure it is.

`fits` is segments x hands: each segment's log-likelihood under each hand. `costs` is what a change
of hand costs on entering each segment, in nats.
"""

from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.segmenters.segmenter import Segmentation
from workbench.analysis.spaces.space import SEGMENT

CHANGE_COST, LEAST_CHANGE_COST = 6.0, 2.5  # nats
AT_DIVISIONS = 0.5  # the share of changes that are expected where a chapter or scene starts


def change_costs(
    segments: int,
    starts: Ints,
    usual: float = CHANGE_COST,
    least: float = LEAST_CHANGE_COST,
    at_divisions: float = AT_DIVISIONS,
) -> Floats:
    """Return the cost of a change of hand on entering each segment, in nats.

    `starts` holds the first tokens of the text's own divisions, such as chapters. The share
    `at_divisions` of all changes are expected there, so a change is cheaper there than `usual`, and
    the more so the fewer divisions there are. It never costs under `least`.
    """
    costs = np.full(segments, usual)
    near = np.rint(starts / SEGMENT).astype(int)
    if len(near := np.unique(near[(near > 0) & (near < segments)])):
        costs -= np.log(1 - at_divisions)
        likelier = 1 - at_divisions + at_divisions * segments / len(near)
        costs[near] = max(usual - np.log(likelier), least)
    return costs


def gaussian_fits(scores: Floats, means: Floats) -> Floats:
    """Return Gaussian log-likelihoods (segments x hands), up to a constant for each segment.

    `scores` is segments x axes, and `means` is hands x axes. The covariance is estimated from the
    differences between neighbouring segments, which are nearly always in one hand.
    """
    steps = np.diff(scores, axis=0)
    noise = steps.T @ steps / (2 * len(steps))
    noise += np.eye(len(noise)) * (np.trace(noise) / len(noise) / len(steps) + 1e-12)
    pulled = np.linalg.solve(noise, means.T)
    fits: Floats = scores @ pulled - (means.T * pulled).sum(axis=0) / 2
    return fits


def viterbi(fits: Floats, costs: Floats) -> tuple[Ints, float]:
    """Return each segment's likeliest state by Viterbi's method, and that path's log-likelihood.

    `fits` holds log-likelihoods (segments x states), and `costs` gives what a change of state costs
    on entering each segment, in nats. Plain lists are quicker than arrays for so few states.
    """
    rows, hands = fits.tolist(), range(fits.shape[1])
    totals, came_from = rows[0], []
    for row, cost in zip(rows[1:], costs[1:].tolist(), strict=True):
        best = totals.index(most := max(totals))
        changed = most - cost
        came_from.append([h if totals[h] >= changed else best for h in hands])
        totals = [(t if t >= changed else changed) + f for t, f in zip(totals, row, strict=True)]
    path = [totals.index(max(totals))]
    for step in reversed(came_from):
        path.append(step[path[-1]])
    return np.array(path[::-1]), max(totals)


def posteriors(fits: Floats, costs: Floats) -> Floats:
    """Return each state's probability in each segment (segments x states), by forward-backward.

    `fits` holds log-likelihoods in the same shape, and `costs` gives what a change of state costs
    on entering each segment, in nats.
    """
    weights = np.exp(fits - fits.max(axis=1, keepdims=True)) + 1e-100
    change = np.exp(-costs)

    def sweep(weights: Floats, change: Floats) -> Floats:
        before = np.ones_like(weights)
        for i in range(1, len(weights)):
            now = before[i - 1] * weights[i - 1]
            now /= now.sum()
            before[i] = now + change[i - 1] * (1 - now)
        return before

    both = sweep(weights, change[1:]) * weights * sweep(weights[::-1], change[:0:-1])[::-1]
    result: Floats = both / both.sum(axis=1, keepdims=True)
    return result


@dataclass(frozen=True, eq=False)
class KnownStates:
    """This segmenter starts each state at an expected mean, and refits it on its own segments.

    It is Viterbi training (Juang and Rabiner 1990), with the expected means as a prior.
    """

    expected: Floats  # states x axes
    handicaps: Floats  # the nats that each state loses in every segment; infinity rules it out
    prior_segments: float = 4  # the weight of the expected means
    rounds: int = 5

    def segment(self, scores: Floats, costs: Floats) -> Segmentation:
        """Give each row of `scores` (segments x axes) a state, refitting until none changes.

        It stops after `rounds` rounds in any case. `costs` gives what a change of state costs on
        entering each segment, in nats.
        """
        means, path = self.expected, np.zeros(0, int)
        for _ in range(self.rounds):
            fits = gaussian_fits(scores, means) - self.handicaps
            before, path = path, viterbi(fits, costs)[0]
            if np.array_equal(before, path):
                break
            membership = np.eye(len(self.expected))[path].T
            sizes = membership.sum(axis=1, keepdims=True) + self.prior_segments
            means = (membership @ scores + self.prior_segments * self.expected) / sizes
        return Segmentation(path, fits)
