"""The default scorer takes the cosine of the angle between two points."""

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.scorers.scorer import Scorer
from workbench.analysis.spaces.authors import CholeskyWhitening
from workbench.analysis.spaces.space import Space


class Cosine(Scorer):
    """This is Cosine Delta (Smith and Aldridge 2011), in a whitened space."""

    description = "the cosine"

    def prepare(self, points: Floats) -> Floats:
        """Scale each point to length 1, so that the product of two is their cosine."""
        return points / _lengths(points)

    def likeness(self, first: Floats, second: Floats) -> Floats:
        """Return the cosine between every row of `first` and every row of `second`."""
        return first @ second.T

    def contributions(self, space: Space, values: Floats, author: Floats) -> Floats | None:
        """Return each feature's term in the sum that is a passage's cosine with the author."""
        if space.scaling is None or not isinstance(space.whitening, CholeskyWhitening):
            return None
        weights = space.whitening.back(self.prepare(author[None]))
        return space.scaling(values) * weights / _lengths(space.standardise(values))


def _lengths(points: Floats) -> Floats:
    return np.asarray(np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-12))


SCORER = Cosine()
