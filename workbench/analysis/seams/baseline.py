"""The baseline says how far apart the parts of a text by one author lie when it is split in two.

It is used where no works by the possible authors are known, and was measured on English novels.
"""

from enum import StrEnum

import numpy as np

from workbench.analysis.seams.measured import ALONE, CHAPTERS_APART, WITH_HABITS, WITH_STRANGERS
from workbench.analysis.seams.two_way_split import TwoWaySplit
from workbench.analysis.segmenters.seam import THRESHOLD
from workbench.analysis.segmenters.segmenter import changes
from workbench.analysis.spaces.space import SEGMENT

MANY_CHANGES = 8
PERCENTILES = 1, 25, 50, 75, 90, 95, 99.5


class Knowledge(StrEnum):
    """This says what a search for unknown authors knows of the text's language."""

    NONE = "none"
    STRANGERS = "strangers"
    PROFILE = "profile"


_TABLES = {
    Knowledge.NONE: ALONE,
    Knowledge.STRANGERS: WITH_STRANGERS,
    Knowledge.PROFILE: WITH_HABITS,
}


def many_hands_strength(neighbours_apart: float) -> float:
    """Rescale how far a text's chapters lie from the next, so that `THRESHOLD` marks many hands."""
    usual, _, bar = CHAPTERS_APART
    return THRESHOLD * (neighbours_apart - usual) / (bar - usual)


def strength_by(
    split: TwoWaySplit, knowledge: Knowledge, usual: float, cut: float, turns: float
) -> float:
    """Rescale how far apart a split's two parts lie, so that `THRESHOLD` marks a change of author.

    `cut` is the separation at which a split with one change reaches `THRESHOLD`, and `turns` is
    that for a split with several. A single cut with the `usual` separation has a strength of 0.
    With a profile the two bars lie far apart, and the bar rises from one to the other with the
    number of changes, since a path with few has little more room to gain by chance than a cut.
    """
    bar = turns if split.shape == "turns" else cut
    if knowledge is Knowledge.PROFILE:
        freedom = np.log(max(len(changes(split.path)), 1)) / np.log(MANY_CHANGES)
        bar = cut + (bar - cut) * min(float(freedom), 1)
    return THRESHOLD * (1 + (split.separation - bar) / (cut - usual))


class Baseline:
    """A baseline compares a split with those of single-author texts of the same length.

    A split divides a text between two supposed authors. Each kind of `knowledge` of the language
    has figures of its own.
    """

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._table = knowledge, np.array(_TABLES[knowledge])

    def _at(self, tokens: int) -> list[float]:
        lengths, *columns = self._table.T
        return [float(np.interp(np.log(tokens), np.log(lengths), column)) for column in columns]

    def bars(self, tokens: int) -> list[float]:
        """Return a length's usual separation, and the bars for one change and for several."""
        return self._at(tokens)[:3]

    def strength(self, split: TwoWaySplit) -> float:
        """Return how far a split stands above those of single-author texts of the same length.

        A typical single cut of such a text scores 0, and `THRESHOLD` marks a change of author.
        """
        return strength_by(split, self._knowledge, *self.bars(len(split.path) * SEGMENT))

    def as_strong(self, tokens: int, strength: float) -> float:
        """Return the share of single-author texts of this length with at least this strength."""
        return 1 - float(np.interp(strength, self._at(tokens)[3:], PERCENTILES)) / 100
