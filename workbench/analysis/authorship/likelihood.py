"""From a score to a likelihood ratio, and from that and the author's own range to an answer."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import scipy

from workbench.analysis.arrays import Flags, Floats
from workbench.analysis.authorship.own_range import OwnRange

TELLING = 3.0  # a ratio between this and its inverse is no answer
_SLOPE_SD = 2.5


class Answer(StrEnum):
    YES = "yes"
    NO = "no"
    UNSURE = "unsure"


@dataclass(frozen=True)
class RatioCurve:
    """A logistic curve in which trials of the same and of another author count alike."""

    slope: float
    intercept: float
    same: int  # independent trials of each kind
    different: int

    @classmethod
    def fit(
        cls, scores: Floats, same: Flags, weights: Floats, trials: tuple[int, int]
    ) -> "RatioCurve":
        """A weak prior keeps the slope finite when no trial is in doubt (Gelman et al. 2008)."""
        weights = weights / np.where(same, weights[same].sum(), weights[~same].sum())
        prior = np.diag([(1 / trials[0] + 1 / trials[1]) / 2 / _SLOPE_SD**2, 1e-9])
        design, found = np.column_stack([scores, np.ones(len(scores))]), np.zeros(2)
        for _ in range(50):
            chances = scipy.special.expit(design @ found)
            curvature = design.T * (weights * chances * (1 - chances)) @ design + prior
            step = np.linalg.solve(
                curvature, design.T @ (weights * (same - chances)) - prior @ found
            )
            found += step
            if np.abs(step).max() < 1e-9:
                break
        # Where other authors score the higher, a score is no evidence either way.
        slope, intercept = found.tolist() if found[0] > 0 else (0.0, 0.0)
        return cls(slope, intercept, *trials)

    def unbounded(self, scores: Floats) -> Floats:
        return np.asarray((self.slope * scores + self.intercept) / np.log(10))

    @property
    def bounds(self) -> tuple[float, float]:
        """n trials cannot show that a thing happens less than once in n + 1."""
        return -float(np.log10(self.same + 1)), float(np.log10(self.different + 1))

    def __call__(self, scores: Floats) -> Floats:
        """log10 of the ratios."""
        return np.asarray(np.clip(self.unbounded(scores), *self.bounds))


def cllr(log_ratios: Floats, same: Flags, weights: Floats) -> float:
    """Brümmer and du Preez's (2006) cost: 0 is perfect, and 1 is saying nothing."""
    costs = np.log2(1 + 10.0 ** np.where(same, -log_ratios, log_ratios))
    return float(sum(np.average(costs[kind], weights=weights[kind]) for kind in (same, ~same)) / 2)


def standing(scores: Floats, own: OwnRange | None) -> Flags:
    """Scores x three findings: below the line of doubt, as high as an own work, far below."""
    if own is None:
        return np.zeros((len(scores), 3), bool)
    return np.column_stack([scores < own.line, scores >= own.lowest, own.far_below(scores)])


def decide(log_ratios: Floats, standings: Flags) -> tuple[Flags, Flags]:
    """Which are yes, and which are no. Either test can withhold what the other would say."""
    doubted, matched, far = standings.T
    bar = np.log10(TELLING)
    return (log_ratios >= bar) & ~doubted & ~far, (log_ratios <= -bar) & ~matched | far
