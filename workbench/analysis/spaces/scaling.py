"""z-scores, by the means and standard deviations of training rows."""

from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Floats

# A variance this small is rounding error: frequencies differ by at least one item in a block.
NO_VARIANCE = 1e-24


def inverse_sd(variance: Floats, noise: Floats | float = 0.0, guard: float = 0.0) -> Floats:
    varies = variance > noise + NO_VARIANCE
    return np.where(varies, 1 / (np.sqrt(np.where(varies, variance, 1)) + guard), 0.0)


@dataclass(frozen=True, eq=False)
class Scaling:
    mean: Floats
    scale: Floats  # 1 / sd, or 0 for a feature that does not vary

    @classmethod
    def fit(cls, training: Floats, ddof: int = 0, guard: float = 0.0) -> "Scaling":
        """stylo divides by n − 1 (`ddof`), and the protocol's code adds a `guard` to each sd."""
        return cls(training.mean(axis=0), inverse_sd(training.var(axis=0, ddof=ddof), guard=guard))

    def __call__(self, values: Floats) -> Floats:
        return (values - self.mean) * self.scale
