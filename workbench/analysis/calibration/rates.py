"""A rate says how often something happened in trials, and how uncertain that share is."""

from dataclasses import dataclass
from math import sqrt

_Z = 1.959964  # the normal quantile for a 95% interval


@dataclass(frozen=True)
class Rate:
    """This is a count out of independent trials. Weighted trials can give a fractional count."""

    count: float
    trials: int

    @property
    def share(self) -> float | None:
        """This is the count as a share of the trials, or None if there were no trials."""
        return self.count / self.trials if self.trials else None

    @property
    def interval(self) -> tuple[float, float]:
        """This is the share's 95% score interval (Wilson 1927), which has width even at 0 of n."""
        if not self.trials:
            return 0.0, 1.0
        centre, total = self.count + _Z**2 / 2, self.trials + _Z**2
        reach = _Z * sqrt(self.count * max(self.trials - self.count, 0) / self.trials + _Z**2 / 4)
        return max(0.0, (centre - reach) / total), min(1.0, (centre + reach) / total)
