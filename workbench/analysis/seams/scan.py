"""A scan is the curve of one text on one axis, with its seams and the words that explain them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.windows import Windows
from workbench.analysis.seams.division import Division
from workbench.analysis.seams.pulls import Pull, PullTable, strongest
from workbench.analysis.segmenters.seam import SHORTEST_PIECE, Finding, Seam

MAKERS = 10


@dataclass(frozen=True, eq=False)
class Scan:
    """A scan holds the scores of a text's rolling windows on one axis, and its division by author.

    Changes of style (seams) are found on the contrast axis, which best tells two labels apart,
    whichever axis is drawn.
    """

    length: int  # in tokens
    windows: Windows
    centres: Ints
    curves: Mapping[str, Floats]  # by family, or the one under "contrast"
    lean: Floats  # the mean of the curves
    division: Division | None  # None in too short a text
    nearest: list[str]  # each window's label, when there are more than two
    tables: list[PullTable]  # together they explain the sum of the curves
    makers: dict[int, list[Pull]]
    """This maps each seam's token to the items that carry its jump in score, strongest first."""

    @property
    def finding(self) -> Finding | None:
        """This holds the changes of style found, or is None if the text was too short to search."""
        return self.division.finding if self.division else None

    @property
    def seams(self) -> tuple[Seam, ...]:
        """These are the seams that were found, in order."""
        return self.finding.seams if self.finding else ()

    def seam_near(self, token: int) -> Seam | None:
        """Return the nearest seam if it is within `SHORTEST_PIECE` of this token, or else None.

        A seam so close cannot be told apart from a seam at this token.
        """
        seam = min(self.seams, key=lambda seam: abs(seam.token - token), default=None)
        return seam if seam and abs(seam.token - token) <= SHORTEST_PIECE else None

    def window_at(self, token: int) -> int:
        """Return the index of the window whose centre is nearest to a token."""
        place = round((token - self.centres[0]) / self.windows.step)
        return int(min(max(place, 0), len(self.centres) - 1))

    def window_span(self, token: int) -> range:
        """Return the tokens of the window whose centre is nearest to a token."""
        return range(start := self.window_at(token) * self.windows.step, start + self.windows.size)

    def smoothed(self, tokens: int) -> dict[str, Floats]:
        """Return each curve as the running mean of the windows that lie within so many tokens."""
        size = max(tokens - self.windows.size, 0) // self.windows.step // 2 * 2 + 1
        mean = scipy.ndimage.uniform_filter1d
        return {name: mean(curve, size, mode="reflect") for name, curve in self.curves.items()}

    def pulls_over(self, span: range, most: int) -> list[Pull]:
        """Return the `most` items in each direction that move the mean curve most in a span."""
        found = [pull for table in self.tables for pull in table.pulls(span, most)]
        pulls = np.array([pull.pull for pull in found]) / len(self.curves)
        return [replace(found[i], pull=float(pulls[i])) for i in strongest(pulls, most)]

    def places(self, pull: Pull, start: int, stop: int) -> list[int]:
        """Return the offsets from `start` of the tokens before `stop` that give a pull's item."""
        table = next(table for table in self.tables if table.family == pull.family)
        return table.places(pull.name, range(start, min(stop, self.length)))
