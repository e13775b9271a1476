"""Seams in a text, from each token's score on the contrast axis.

Every likely place is cut, and the weakest cut is taken away until all that remain are strong.
The constants were chosen on half the authors of the English novels (benchmarks/seams.py).
"""

from dataclasses import dataclass
from math import log

import numpy as np

from workbench.analysis.arrays import Floats, Ints

THRESHOLD = 2.9
SHORTEST_TEXT = 3000
SHORTEST_PIECE = 1000
GRAIN = 50  # tokens between the places tried

_SEGMENT = 5  # grains in the segments whose scatter is the noise
_PIECE = SHORTEST_PIECE // GRAIN
_DRIFT = 0.03  # variance, in segments' variances, that no length of text averages away
_SAME_SIDE = 1.5  # what a jump loses for each unit by which it stops short of crossing zero
_SEARCH = 0.6  # what a short piece loses for each e-fold of places where it might have been
_NOISE_T = 3.0  # a cut below this t goes first, whatever the sides of its pieces
_PRIOR_SEGMENTS, _PRIOR_VARIANCE = 4, 0.16  # steady the noise of a short text
_TEMPER = 2.0  # neighbouring segments are not independent, so the likelihood is flattened


@dataclass(frozen=True)
class Seam:
    """`token` is the first after the change. `before` and `after` are the pieces' mean scores."""

    token: int
    earliest: int
    latest: int
    before: float
    after: float
    strength: float

    @property
    def crosses(self) -> bool:
        return self.before * self.after < 0


@dataclass(frozen=True)
class Finding:
    seams: tuple[Seam, ...]
    best: Seam  # the strongest seam; with none, the change that came closest to being one


def handicap(rivals: int) -> float:
    """What every cut loses when the second label was picked from several by looking at the text."""
    return _SEARCH * log(rivals)


def detect(scores: Floats, rivals: int = 1) -> Finding:
    """The seams among at least `SHORTEST_TEXT` scores."""
    profile = _Profile(scores, handicap(rivals))
    edges = profile.candidates()
    closest: tuple[float, list[int]] = -np.inf, list(edges)
    while len(edges) > 2:
        t, strength = profile.judge(edges)
        if strength.min() >= THRESHOLD:
            seams = profile.seams(edges)
            return Finding(seams, max(seams, key=lambda seam: seam.strength))
        if strength.min() > closest[0]:
            closest = strength.min(), list(edges)
        weakest = 1 + int((t if t.min() < _NOISE_T else strength).argmin())
        del edges[weakest]
        for moved in (weakest - 1, weakest):
            if 0 < moved < len(edges) - 1:
                places, gains = profile.gains(edges[moved - 1], edges[moved + 1])
                edges[moved] = int(places[gains.argmax()])
    return Finding((), min(profile.seams(closest[1]), key=lambda seam: seam.strength))


class _Profile:
    """Running sums over grains, which give any piece's mean at once. Edges count in grains."""

    def __init__(self, scores: Floats, handicap: float) -> None:
        self.handicap = handicap
        grains = _means(scores, GRAIN)
        self.size = len(grains)
        self.sums = np.concatenate([[0], np.cumsum(grains)])
        segments = _means(grains, _SEGMENT)
        self.segments = len(segments)
        self.squares = float(segments @ segments) * self.size / (self.segments * _SEGMENT)

    def candidates(self) -> list[int]:
        """The text's ends, and the largest local jumps that leave every piece long enough."""
        places = np.arange(_PIECE, self.size - _PIECE + 1)
        sums = self.sums
        jumps = np.abs(sums[places + _PIECE] - 2 * sums[places] + sums[places - _PIECE])
        free, cuts = np.ones(self.size + 1, bool), []
        for place in places[np.argsort(-jumps, kind="stable")].tolist():
            if free[place]:
                cuts.append(place)
                free[place - _PIECE + 1 : place + _PIECE] = False
        return [0, *sorted(cuts), self.size]

    def pieces(self, edges: list[int]) -> tuple[Floats, Floats, float]:
        """Each piece's length in segments and its mean, and the segments' variance about those."""
        grains = np.diff(edges)
        lengths, means = grains / _SEGMENT, np.diff(self.sums[edges]) / grains
        left = max(self.squares - float(lengths @ means**2), 0) + _PRIOR_SEGMENTS * _PRIOR_VARIANCE
        return lengths, means, left / (self.segments - len(lengths) + _PRIOR_SEGMENTS)

    def judge(self, edges: list[int]) -> tuple[Floats, Floats]:
        """Each cut's two-sample t, and its strength."""
        lengths, means, variance = self.pieces(edges)
        before, after = means[:-1], means[1:]
        jump = np.abs(after - before)
        short_of_zero = np.where(before * after > 0, np.minimum(np.abs(before), np.abs(after)), 0)
        sampling = 1 / lengths[:-1] + 1 / lengths[1:]
        places = lengths.sum() / np.minimum(lengths[:-1], lengths[1:])
        discounted = (jump - _SAME_SIDE * short_of_zero) / np.sqrt(variance * (sampling + _DRIFT))
        strength = discounted - _SEARCH * np.log(places) - self.handicap
        return jump / np.sqrt(variance * sampling), strength

    def gains(self, start: int, stop: int) -> tuple[Ints, Floats]:
        """The places to cut a stretch, and the sum of squares that each would explain."""
        places = np.arange(start + _PIECE, stop - _PIECE + 1)
        left, right, sums = places - start, stop - places, self.sums
        jumps = (sums[places] - sums[start]) / left - (sums[stop] - sums[places]) / right
        return places, jumps**2 * left * right / (stop - start) / _SEGMENT

    def seams(self, edges: list[int]) -> tuple[Seam, ...]:
        """Each cut at the median of its likelihood, with the middle 90% of it."""
        _, means, variance = self.pieces(edges)
        seams = []
        for i, strength in enumerate(self.judge(edges)[1].tolist()):
            places, gains = self.gains(edges[i], edges[i + 2])
            mass = np.cumsum(np.exp((gains - gains.max()) / (2 * variance * _TEMPER)))
            at = places[np.searchsorted(mass, mass[-1] * np.array([0.5, 0.05, 0.95]))] * GRAIN
            token, earliest, latest = at.tolist()
            sides = float(means[i]), float(means[i + 1])
            seams.append(Seam(token, earliest, latest, *sides, strength))
        return tuple(sorted(seams, key=lambda seam: seam.token))


def _means(values: Floats, size: int) -> Floats:
    means: Floats = values[: len(values) // size * size].reshape(-1, size).mean(axis=1)
    return means
