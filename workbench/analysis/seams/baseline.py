"""The baseline says how far apart the parts of a text by one author lie when it is split in two.

It is used where no works by the possible authors are known, and was measured on English novels.
"""

import numpy as np

from workbench.analysis.seams.measured import ALONE, WITH_STRANGERS
from workbench.analysis.seams.two_way_split import TwoWaySplit
from workbench.analysis.segmenters.seam import THRESHOLD
from workbench.analysis.spaces.space import SEGMENT

PERCENTILES = 1, 25, 50, 75, 90, 95, 99.5


def strength_by(split: TwoWaySplit, usual: float, cut: float, turns: float) -> float:
    """Rescale how far apart a split's two parts lie, so that `THRESHOLD` marks a change of author.

    `cut` is the separation at which a split with one change reaches `THRESHOLD`, and `turns` is
    that for a split with several. A single cut with the `usual` separation has a strength of 0.
    """
    bar = turns if split.shape == "turns" else cut
    return THRESHOLD * (1 + (split.separation - bar) / (cut - usual))


class Baseline:
    """A baseline compares a split with those of single-author texts of the same length.

    A split divides a text between two supposed authors. `with_strangers` picks the figures for
    splits whose features were learnt from other authors' works, and not from the text alone.
    """

    def __init__(self, with_strangers: bool) -> None:
        self._table = np.array(WITH_STRANGERS if with_strangers else ALONE)

    def _at(self, tokens: int) -> list[float]:
        lengths, *columns = self._table.T
        return [float(np.interp(np.log(tokens), np.log(lengths), column)) for column in columns]

    def strength(self, split: TwoWaySplit) -> float:
        """Return how far a split stands above those of single-author texts of the same length.

        A typical single cut of such a text scores 0, and `THRESHOLD` marks a change of author.
        """
        return strength_by(split, *self._at(len(split.path) * SEGMENT)[:3])

    def as_strong(self, tokens: int, strength: float) -> float:
        """Return the share of single-author texts of this length with at least this strength."""
        return 1 - float(np.interp(strength, self._at(tokens)[3:], PERCENTILES)) / 100
