"""The second test: how low does a work of the author's own score, against the rest of them?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from workbench.analysis.arrays import Flags, Floats
from workbench.analysis.authorship.known import KnownWorks, Work

DOUBT = 0.1  # this share of genuine works fall below the line of doubt
_FAR = 0.001
_FEWEST_WORKS = 3  # to show how works differ: two give only one likeness, seen from either end
_USUAL_SPREAD = 0.35  # of a third work's score, as a share of that likeness, in the tuning novels


def comparable_texts(known: KnownWorks, works: Sequence[Work], length: int) -> dict[str, int]:
    """The texts that make the range, each with its work's place. A far shorter one scores low."""
    every = {text: place for place, work in enumerate(works) for text in work.texts}
    long = {t: place for t, place in every.items() if 2 * len(known.excerpt(t)) >= length}
    return long if len(set(long.values())) > 1 else every


@dataclass(frozen=True, eq=False)
class OwnRange:
    """A prediction interval for one more text by the author."""

    scores: dict[str, float]  # of each own text: the mean over its passages
    spread: float
    freedom: float  # degrees
    works: int

    @classmethod
    def of(cls, scores: dict[str, Floats], works: int, passages: int) -> "OwnRange":
        """For a text in question that is scored by the mean of this many `passages`."""
        means = np.array([each.mean() for each in scores.values()])
        counts = np.array([len(each) for each in scores.values()])
        squares = sum(float(each.var()) * len(each) for each in scores.values())
        within = squares / max(int((counts - 1).sum()), 1)
        noise = within * max(1 / passages - float((1 / counts).mean()), 0)
        if works < _FEWEST_WORKS and len(means) <= _FEWEST_WORKS:
            variance, freedom = (_USUAL_SPREAD * float(means.mean())) ** 2, np.inf
        else:
            # Each score shares the other works with the rest, which draws them together.
            drawn = (works - 1) / (works - 2) if works >= _FEWEST_WORKS else 1
            variance = float(means.var(ddof=1)) * drawn**2 * (1 + 1 / len(means))
            freedom = len(means) - 1
        spread = max(float(np.sqrt(variance + noise)), 1e-9)
        return cls(dict(zip(scores, means.tolist(), strict=True)), spread, freedom, works)

    @property
    def mean(self) -> float:
        return float(np.mean(list(self.scores.values())))

    @property
    def lowest(self) -> float:
        return min(self.scores.values())

    @property
    def line(self) -> float:
        """Below this, there is doubt."""
        return self._quantile(DOUBT, self.freedom)

    def _quantile(self, share: float, freedom: float) -> float:
        return self.mean + self.spread * float(scipy.special.stdtrit(min(freedom, 1e6), share))

    def share_below(self, score: float) -> float:
        """How many of the author's works would score this low."""
        return float(scipy.special.stdtr(min(self.freedom, 1e6), (score - self.mean) / self.spread))

    def far_below(self, scores: Floats) -> Flags:
        """Nearer to the strangers than to the author, and beyond what the works' spread allows."""
        if self.works < _FEWEST_WORKS:
            return np.zeros(len(scores), bool)
        return scores < min(self.mean / 2, self._quantile(_FAR, self.works - 1), self.lowest)
