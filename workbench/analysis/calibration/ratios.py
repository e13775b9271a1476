"""This module turns scores into likelihood ratios, and measures how good such ratios are."""

from dataclasses import dataclass

import numpy as np
import scipy

from workbench.analysis.arrays import Flags, Floats

SLOPE_SD = 2.5


@dataclass(frozen=True)
class RatioCurve:
    """This is a logistic regression on the score, in which true and false trials count alike."""

    slope: float
    intercept: float
    same: int  # the number of independent true trials
    different: int  # the number of independent false trials

    @classmethod
    def fit(
        cls, scores: Floats, same: Flags, weights: Floats, trials: tuple[int, int]
    ) -> "RatioCurve":
        """Fit the curve to weighted scores, each flagged as that of a true or a false trial.

        `trials` counts the independent true and false trials. A weak prior keeps the slope finite
        when the two kinds do not overlap (Gelman et al. 2008).
        """
        weights = weights / np.where(same, weights[same].sum(), weights[~same].sum())
        prior = np.diag([(1 / trials[0] + 1 / trials[1]) / 2 / SLOPE_SD**2, 1e-9])
        design, coefficients = np.column_stack([scores, np.ones(len(scores))]), np.zeros(2)
        for _ in range(50):
            chances = scipy.special.expit(design @ coefficients)
            curvature = design.T * (weights * chances * (1 - chances)) @ design + prior
            gradient = design.T @ (weights * (same - chances)) - prior @ coefficients
            coefficients += (step := np.linalg.solve(curvature, gradient))
            if np.abs(step).max() < 1e-9:
                break
        # Where false trials score the higher, a score is no evidence either way.
        slope, intercept = coefficients.tolist() if coefficients[0] > 0 else (0.0, 0.0)
        return cls(slope, intercept, *trials)

    def unbounded(self, scores: Floats) -> Floats:
        """Return the log10 likelihood ratios of some scores, however few the trials were."""
        return np.asarray((self.slope * scores + self.intercept) / np.log(10))

    @property
    def bounds(self) -> tuple[float, float]:
        """These limit the log10 ratio, since n trials cannot show a chance under 1 in n + 1."""
        return -float(np.log10(self.same + 1)), float(np.log10(self.different + 1))

    def __call__(self, scores: Floats) -> Floats:
        """Return the log10 likelihood ratios of some scores, within the bounds."""
        return np.asarray(np.clip(self.unbounded(scores), *self.bounds))


def cllr(log_ratios: Floats, same: Flags, weights: Floats) -> float:
    """Return the cost of log10 ratios (Brümmer and du Preez 2006): 0 is perfect, 1 is useless."""
    costs = np.log2(1 + 10.0 ** np.where(same, -log_ratios, log_ratios))
    return float(sum(np.average(costs[kind], weights=weights[kind]) for kind in (same, ~same)) / 2)
