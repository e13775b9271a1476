"""This module finds the likeliest path of hands through a text's segments, and how sure it is.

`fits` is segments x hands: each segment's log-likelihood under each hand. `costs` is what a change
of hand costs on entering each segment, in nats.
"""

import numpy as np

from workbench.analysis.arrays import Floats, Ints

SEGMENT = 250  # tokens
_CHANGE = 6.0
_LEAST_CHANGE = 2.5
_AT_DIVISION = 0.5  # the share of changes that are expected where a division starts


def change_costs(segments: int, starts: Ints) -> Floats:
    """Return the cost of a change of hand on entering each segment, in nats.

    `starts` holds the first tokens of the text's own divisions, such as chapters. A change is
    cheaper there, and the more so the fewer divisions there are.
    """
    costs = np.full(segments, _CHANGE)
    near = np.rint(starts / SEGMENT).astype(int)
    if len(near := np.unique(near[(near > 0) & (near < segments)])):
        costs -= np.log(1 - _AT_DIVISION)
        likelier = 1 - _AT_DIVISION + _AT_DIVISION * segments / len(near)
        costs[near] = max(_CHANGE - np.log(likelier), _LEAST_CHANGE)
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
    """Return the likeliest hand of each segment by Viterbi's method, and the path's log-likelihood.

    Plain lists are quicker than arrays for so few hands.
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
    """Return each hand's probability in each segment (segments x hands), by forward-backward."""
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


def changes(path: Ints) -> Ints:
    """Return the indices of the segments whose hand differs from that of the segment before."""
    return np.flatnonzero(np.diff(path)) + 1
