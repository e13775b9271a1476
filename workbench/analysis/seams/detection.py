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
NO_DIVISIONS = np.zeros(0, int)

_SEGMENT = 5  # grains in the segments whose scatter is the noise
_PIECE = SHORTEST_PIECE // GRAIN
_DRIFT = 0.03  # variance, in segments' variances, that no length of text averages away
_SAME_SIDE = 1.5  # what a jump loses for each unit by which it stops short of crossing zero
_SEARCH = 0.6  # what a short piece loses for each e-fold of places where it might have been
_NOISE_T = 3.0  # a cut below this t goes first, whatever the sides of its pieces
_PRIOR_SEGMENTS, _PRIOR_VARIANCE = 4, 0.16  # steady the noise of a short text
TEMPER = 2.0  # neighbouring segments are not independent, so the likelihood is flattened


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


def strengths(
    lengths: Floats, means: Floats, squares: float, segments: float
) -> tuple[Floats, Floats]:
    """The two-sample t and the strength between each two pieces, in a text of so many segments.

    `squares` is the sum of the segments' squares about their pieces' means.
    """
    variance = _variance(lengths, squares)
    before, after = means[:-1], means[1:]
    jump = np.abs(after - before)
    short_of_zero = np.where(before * after > 0, np.minimum(np.abs(before), np.abs(after)), 0)
    sampling = 1 / lengths[:-1] + 1 / lengths[1:]
    places = segments / np.minimum(lengths[:-1], lengths[1:])
    discounted = (jump - _SAME_SIDE * short_of_zero) / np.sqrt(variance * (sampling + _DRIFT))
    return jump / np.sqrt(variance * sampling), discounted - _SEARCH * np.log(places)


def _variance(lengths: Floats, squares: float) -> float:
    segments = int(lengths.sum() + 1e-6)
    steadied = squares + _PRIOR_SEGMENTS * _PRIOR_VARIANCE
    return steadied / (segments - len(lengths) + _PRIOR_SEGMENTS)


def located(places: Ints, fits: Floats, starts: Ints) -> tuple[int, int, int]:
    """A seam's median token and its middle 90%, from the log-likelihood of each of some places.

    The `starts` of divisions together are as likely beforehand as all other places.
    """
    mass = np.exp(fits - fits.max())
    if len(near := starts[(starts >= places[0]) & (starts <= places[-1])]):
        spacing = max(starts[-1] - starts[0], GRAIN) / max(len(starts) - 1, 1)
        mass = np.append(mass, np.interp(near, places, mass) * spacing / GRAIN)
        order = np.argsort(places := np.append(places, near), kind="stable")
        places, mass = places[order], mass[order]
    mass = np.cumsum(mass)
    token, earliest, latest = places[np.searchsorted(mass, mass[-1] * np.array([0.5, 0.05, 0.95]))]
    return int(token), int(earliest), int(latest)


def detect(scores: Floats, rivals: int = 1, starts: Ints = NO_DIVISIONS) -> Finding:
    """The seams among at least `SHORTEST_TEXT` scores. `starts` are those of the divisions."""
    profile = _Profile(scores, handicap(rivals), starts)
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

    def __init__(self, scores: Floats, handicap: float, starts: Ints) -> None:
        self.handicap, self.starts = handicap, starts
        grains = _means(scores, GRAIN)
        self.size = len(grains)
        self.sums = np.concatenate([[0], np.cumsum(grains)])
        segments = _means(grains, _SEGMENT)
        self.squares = float(segments @ segments) * self.size / (len(segments) * _SEGMENT)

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
        """Each piece's length in segments and its mean, and the sum of squares about those."""
        grains = np.diff(edges)
        lengths, means = grains / _SEGMENT, np.diff(self.sums[edges]) / grains
        return lengths, means, max(self.squares - float(lengths @ means**2), 0)

    def judge(self, edges: list[int]) -> tuple[Floats, Floats]:
        """Each cut's two-sample t, and its strength."""
        t, strength = strengths(*self.pieces(edges), self.size / _SEGMENT)
        return t, strength - self.handicap

    def gains(self, start: int, stop: int) -> tuple[Ints, Floats]:
        """The places to cut a stretch, and the sum of squares that each would explain."""
        places = np.arange(start + _PIECE, stop - _PIECE + 1)
        left, right, sums = places - start, stop - places, self.sums
        jumps = (sums[places] - sums[start]) / left - (sums[stop] - sums[places]) / right
        return places, jumps**2 * left * right / (stop - start) / _SEGMENT

    def seams(self, edges: list[int]) -> tuple[Seam, ...]:
        """Each cut at the median of its likelihood, with the middle 90% of it."""
        lengths, means, squares = self.pieces(edges)
        variance, seams = _variance(lengths, squares), []
        for i, strength in enumerate(self.judge(edges)[1].tolist()):
            places, gains = self.gains(edges[i], edges[i + 2])
            fits = gains / (2 * variance * TEMPER)
            token, earliest, latest = located(places * GRAIN, fits, self.starts)
            sides = float(means[i]), float(means[i + 1])
            seams.append(Seam(token, earliest, latest, *sides, strength))
        return tuple(sorted(seams, key=lambda seam: seam.token))


def _means(values: Floats, size: int) -> Floats:
    means: Floats = values[: len(values) // size * size].reshape(-1, size).mean(axis=1)
    return means
