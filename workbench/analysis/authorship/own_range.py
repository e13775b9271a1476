"""This module finds how low a genuine work can score against its author's other works."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from workbench.analysis.arrays import Flags, Floats
from workbench.analysis.references.references import Work
from workbench.analysis.spaces.excerpts import Excerpts

DOUBT = 0.1  # this share of genuine works fall below the line of doubt
FAR = 0.001
_FEWEST_WORKS = 3  # to show how works differ: two give only one likeness, seen from either end
USUAL_SPREAD = 0.35  # of a third work's score, as a share of that likeness, in the tuning novels


def comparable_texts(excerpts: Excerpts, works: Sequence[Work], length: int) -> dict[str, int]:
    """Map each text that can show an author's range to the index of its work among `works`.

    A text under half of `length` segments scores low for its length alone, and is left out if two
    works remain.
    """
    every = {text: place for place, work in enumerate(works) for text in work.texts}
    long = {t: place for t, place in every.items() if 2 * len(excerpts[t]) >= length}
    return long if len(set(long.values())) > 1 else every


def sampling_variance(own: Sequence[Floats], passages: int) -> float:
    """Return the variance that a mean of so few passages has, beyond that of the own texts' means.

    `own` holds a figure for each passage of each of the author's texts.
    """
    counts = np.array([len(of_text) for of_text in own])
    squares = sum(float(of_text.var()) * len(of_text) for of_text in own)
    within = squares / max(int((counts - 1).sum()), 1)
    return within * max(1 / passages - float((1 / counts).mean()), 0)


@dataclass(frozen=True, eq=False)
class OwnRange:
    """This is a prediction interval, by Student's t, for the score of one more genuine text."""

    scores: dict[str, float]  # of each own text: the mean over its passages
    spread: float
    freedom: float  # degrees of freedom
    works: int

    @classmethod
    def of(cls, scores: dict[str, Floats], works: int, passages: int) -> "OwnRange":
        """Fit the range to the passages' scores of each own text, which come from so many works.

        `passages` is the number of passages whose mean is the score of the text in question.
        """
        means = np.array([of_text.mean() for of_text in scores.values()])
        noise = sampling_variance(list(scores.values()), passages)
        if works < _FEWEST_WORKS and len(means) <= _FEWEST_WORKS:
            variance, freedom = (USUAL_SPREAD * float(means.mean())) ** 2, np.inf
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
        """This is the line of doubt, the score below which one genuine work in ten falls."""
        return self._quantile(DOUBT, self.freedom)

    def _quantile(self, share: float, freedom: float) -> float:
        return self.mean + self.spread * float(scipy.special.stdtrit(min(freedom, 1e6), share))

    def far_below(self, scores: Floats) -> Flags:
        """Flag scores that are nearer the strangers' than the author's, and far out of range."""
        if self.works < _FEWEST_WORKS:
            return np.zeros(len(scores), bool)
        return scores < min(self.mean / 2, self._quantile(FAR, self.works - 1), self.lowest)
