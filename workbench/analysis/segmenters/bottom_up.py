"""This module finds seams in tokens' scores on one axis, by bottom-up merging (Keogh et al. 2001).

Every likely place is cut, and the weakest cut is taken away until all that remain are strong.
The defaults were chosen on half the authors of the English novels (benchmarks/seams.py).
"""

from dataclasses import dataclass
from math import log

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.blocks import block_means
from workbench.analysis.segmenters.seam import (
    GRAIN,
    NO_DIVISIONS,
    SHORTEST_PIECE,
    TEMPER,
    THRESHOLD,
    Finding,
    Seam,
    located,
)
from workbench.analysis.spaces.space import SEGMENT

_SEGMENT = SEGMENT // GRAIN  # grains in the segments whose scatter is the noise


@dataclass(frozen=True)
class BottomUp:
    """This search finds changes of style by making many cuts, and removing the weakest in turn.

    It works on the scores of single tokens, and gives each change its own strength. It suits an
    axis whose two sides lie at about +1 and -1.
    """

    threshold: float = THRESHOLD
    shortest_piece: int = SHORTEST_PIECE
    drift: float = 0.03  # variance, in segments' variances, that no length of text averages away
    same_side: float = 1.5  # what a jump loses for each unit by which it stops short of zero
    search: float = 0.6  # what a cut loses for each e-fold of places or axes that were searched
    noise_t: float = 3.0  # a cut below this t goes first, whatever the sides of its pieces
    prior_segments: float = 4  # with the next, this steadies the noise of a short text
    prior_variance: float = 0.16

    def find(self, scores: Floats, rivals: int = 1, starts: Ints = NO_DIVISIONS) -> Finding:
        """Return the changes of style in a text, given a score for each of at least 3,000 tokens.

        `rivals` is the number of labels from which the axis's second side was picked, and `starts`
        holds the first tokens of the text's own divisions.
        """
        profile = _Profile(self, scores, self.handicap(rivals), starts)
        edges = profile.candidates()
        closest: tuple[float, list[int]] = -np.inf, list(edges)
        while len(edges) > 2:
            t, strength = profile.judge(edges)
            if strength.min() >= self.threshold:
                seams = profile.seams(edges)
                return Finding(seams, max(seams, key=lambda seam: seam.strength))
            if strength.min() > closest[0]:
                closest = strength.min(), list(edges)
            weakest = 1 + int((t if t.min() < self.noise_t else strength).argmin())
            del edges[weakest]
            for moved in (weakest - 1, weakest):
                if 0 < moved < len(edges) - 1:
                    places, gains = profile.gains(edges[moved - 1], edges[moved + 1])
                    edges[moved] = int(places[gains.argmax()])
        return Finding((), min(profile.seams(closest[1]), key=lambda seam: seam.strength))

    def handicap(self, rivals: int) -> float:
        """Return the strength that every cut loses when its axis was the best of several.

        `rivals` is the number of labels from which the axis's second label was picked.
        """
        return self.search * log(rivals)

    def strengths(
        self, lengths: Floats, means: Floats, squares: float, segments: float
    ) -> tuple[Floats, Floats]:
        """Return the two-sample t and the strength between each two neighbouring pieces.

        The pieces have these `lengths` in segments, in a text of so many `segments`. `squares` is
        the sum of the segments' squares about their pieces' `means`.
        """
        variance = self.variance(lengths, squares)
        before, after = means[:-1], means[1:]
        jump = np.abs(after - before)
        short_of_zero = np.where(before * after > 0, np.minimum(np.abs(before), np.abs(after)), 0)
        sampling = 1 / lengths[:-1] + 1 / lengths[1:]
        places = segments / np.minimum(lengths[:-1], lengths[1:])
        spread = np.sqrt(variance * (sampling + self.drift))
        discounted = (jump - self.same_side * short_of_zero) / spread
        return jump / np.sqrt(variance * sampling), discounted - self.search * np.log(places)

    def variance(self, lengths: Floats, squares: float) -> float:
        """Estimate the variance of a segment's score about its piece's mean, steadied by a prior.

        `lengths` gives the pieces' lengths in segments, and `squares` is the sum of the segments'
        squared deviations from their pieces' means.
        """
        segments = int(lengths.sum() + 1e-6)
        steadied = squares + self.prior_segments * self.prior_variance
        return steadied / (segments - len(lengths) + self.prior_segments)


class _Profile:
    """This holds running sums of a text's scores, which give the mean of any piece quickly.

    Positions, such as the `edges` between pieces, are counted in grains of `GRAIN` tokens.
    """

    def __init__(self, search: BottomUp, scores: Floats, handicap: float, starts: Ints) -> None:
        self.search, self.handicap, self.starts = search, handicap, starts
        self.piece = search.shortest_piece // GRAIN
        grains = block_means(scores, GRAIN)
        self.size = len(grains)
        self.sums = np.concatenate([[0], np.cumsum(grains)])
        segments = block_means(grains, _SEGMENT)
        self.squares = float(segments @ segments) * self.size / (len(segments) * _SEGMENT)

    def candidates(self) -> list[int]:
        """Return the text's ends, and the largest local jumps that leave the pieces long enough."""
        places = np.arange(self.piece, self.size - self.piece + 1)
        sums = self.sums
        jumps = np.abs(sums[places + self.piece] - 2 * sums[places] + sums[places - self.piece])
        free, cuts = np.ones(self.size + 1, bool), []
        for place in places[np.argsort(-jumps, kind="stable")].tolist():
            if free[place]:
                cuts.append(place)
                free[place - self.piece + 1 : place + self.piece] = False
        return [0, *sorted(cuts), self.size]

    def pieces(self, edges: list[int]) -> tuple[Floats, Floats, float]:
        """Return each piece's length in segments and its mean, and the sum of squares within."""
        grains = np.diff(edges)
        lengths, means = grains / _SEGMENT, np.diff(self.sums[edges]) / grains
        return lengths, means, max(self.squares - float(lengths @ means**2), 0)

    def judge(self, edges: list[int]) -> tuple[Floats, Floats]:
        """Return each cut's two-sample t, and its strength."""
        t, strength = self.search.strengths(*self.pieces(edges), self.size / _SEGMENT)
        return t, strength - self.handicap

    def gains(self, start: int, stop: int) -> tuple[Ints, Floats]:
        """Return the places to cut a stretch, and the sum of squares that each would explain."""
        places = np.arange(start + self.piece, stop - self.piece + 1)
        left, right, sums = places - start, stop - places, self.sums
        jumps = (sums[places] - sums[start]) / left - (sums[stop] - sums[places]) / right
        return places, jumps**2 * left * right / (stop - start) / _SEGMENT

    def seams(self, edges: list[int]) -> tuple[Seam, ...]:
        """Return a seam for each cut in `edges`, which lists the text's ends and the cuts between.

        A seam lies at the median of its position's likelihood, and its range is the middle 90%.
        """
        lengths, means, squares = self.pieces(edges)
        variance, seams = self.search.variance(lengths, squares), []
        for i, strength in enumerate(self.judge(edges)[1].tolist()):
            places, gains = self.gains(edges[i], edges[i + 2])
            fits = gains / (2 * variance * TEMPER)
            token, earliest, latest = located(places * GRAIN, fits, self.starts)
            sides = float(means[i]), float(means[i + 1])
            seams.append(Seam(token, earliest, latest, *sides, strength))
        return tuple(sorted(seams, key=lambda seam: seam.token))
