"""How strongly texts by one author divide with no references, as measured on English novels."""

import numpy as np

from workbench.analysis.seams.detection import THRESHOLD
from workbench.analysis.seams.halving import Halving
from workbench.analysis.seams.measured import ALONE, WITH_STRANGERS
from workbench.analysis.seams.paths import SEGMENT

PERCENTILES = 1, 25, 50, 75, 90, 95, 99.5


def strength_by(halving: Halving, usual: float, cut: float, turns: float) -> float:
    """On a seam's scale: the `usual` separation gives 0, and the bar of its shape `THRESHOLD`."""
    bar = turns if halving.shape == "turns" else cut
    return THRESHOLD * (1 + (halving.separation - bar) / (cut - usual))


class Baseline:
    def __init__(self, with_strangers: bool) -> None:
        self._table = np.array(WITH_STRANGERS if with_strangers else ALONE)

    def _at(self, tokens: int) -> list[float]:
        lengths, *columns = self._table.T
        return [float(np.interp(np.log(tokens), np.log(lengths), each)) for each in columns]

    def strength(self, halving: Halving) -> float:
        return strength_by(halving, *self._at(len(halving.path) * SEGMENT)[:3])

    def as_strong(self, tokens: int, strength: float) -> float:
        """The share of single-author texts of this length that divide at least as strongly."""
        return 1 - float(np.interp(strength, self._at(tokens)[3:], PERCENTILES)) / 100
