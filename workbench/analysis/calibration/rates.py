"""How often something happened in trials, and how much so many trials can show."""

from dataclasses import dataclass
from math import sqrt

_Z = 1.959964  # the normal quantile for a 95% interval


@dataclass(frozen=True)
class Rate:
    """A count out of some independent trials. The count is a fraction where trials are weighted."""

    count: float
    trials: int

    @property
    def share(self) -> float | None:
        """The count as a share of the trials, or None if there were none."""
        return self.count / self.trials if self.trials else None

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% score interval of the share (Wilson 1927), which has a width even at 0 of n."""
        if not self.trials:
            return 0.0, 1.0
        centre, total = self.count + _Z**2 / 2, self.trials + _Z**2
        reach = _Z * sqrt(self.count * (self.trials - self.count) / self.trials + _Z**2 / 4)
        return max(0.0, (centre - reach) / total), min(1.0, (centre + reach) / total)
