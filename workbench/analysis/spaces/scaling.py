"""This module computes z-scores from the means and standard deviations of training rows."""

from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Floats

# A variance this small is rounding error: frequencies differ by at least one item in a block.
NO_VARIANCE = 1e-24


def inverse_sd(variance: Floats, noise: Floats | float = 0.0, guard: float = 0.0) -> Floats:
    """Return 1 / (sd + `guard`) for each variance, or 0 where the variance is at most `noise`."""
    varies = variance > noise + NO_VARIANCE
    return np.where(varies, 1 / (np.sqrt(np.where(varies, variance, 1)) + guard), 0.0)


@dataclass(frozen=True, eq=False)
class Scaling:
    """A scaling turns values (rows x features) into z-scores, by each feature's mean and sd."""

    mean: Floats
    scale: Floats  # 1 / sd, or 0 for a feature that does not vary

    @classmethod
    def fit(cls, training: Floats, ddof: int = 0, guard: float = 0.0) -> "Scaling":
        """Learn each feature's mean and sd from the training rows (rows x features).

        The options reproduce other programs: stylo divides by n − 1 (`ddof=1`), and the protocol's
        code adds a `guard` to each sd.
        """
        return cls(training.mean(axis=0), inverse_sd(training.var(axis=0, ddof=ddof), guard=guard))

    def __call__(self, values: Floats) -> Floats:
        return (values - self.mean) * self.scale
