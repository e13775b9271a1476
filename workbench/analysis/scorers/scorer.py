"""A scorer turns the points of texts into their likeness, by which authorship is judged."""

from abc import ABC, abstractmethod

from workbench.analysis.arrays import Floats
from workbench.analysis.features.spec import Family
from workbench.analysis.spaces.authors import SteadiestInWorks, WithinAuthorWhitening
from workbench.analysis.spaces.space import Space, SpaceOptions, Values


class Scorer(ABC):
    """A scorer measures likeness. A subclass needs only a `description` and a `likeness`.

    The rest of authentication is the same for every scorer. Likenesses are averaged over the
    author's works, standardised against strangers, and calibrated on works of known authorship.
    """

    description: str
    """This names the measure in a report, as in "the cosine"."""

    @abstractmethod
    def likeness(self, first: Floats, second: Floats) -> Floats:
        """Return the likeness (m x n) of `first` (m x features) to `second` (n x features).

        It must be symmetric, lie between -1 and 1, and be 1 between a point and itself.
        """

    def space_options(self, family: Family) -> SpaceOptions:
        """Say how the space is fitted on the strangers. Its values are always roots of rates.

        By default the points are centred and whitened, and so have negative coordinates.
        """
        return SpaceOptions(family, SteadiestInWorks(), Values.ROOT_RATES, WithinAuthorWhitening())

    def prepare(self, points: Floats) -> Floats:
        """Return points (rows x features) as `likeness` needs them. It is done once for each."""
        return points

    def contributions(self, space: Space, values: Floats, author: Floats) -> Floats | None:
        """Return what each feature adds to each passage's likeness to an author, if that is known.

        `values` (passages x features) are unscaled, and `author` is the mean of the author's
        prepared points. The result has the shape of `values`. With None, no words are shown.
        """
        return None
