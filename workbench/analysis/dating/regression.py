"""This module fits a ridge regression of years on style."""

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.dating.dated_works import DatedSet
from workbench.analysis.dating.space import fit_space, work_values
from workbench.analysis.features.blocks import encode, group_means
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import Family

PENALTY = 0.05  # as a share of the mean squared distance of a work from the centre


class YearRegression:
    """This estimates a text's year from its style, having been fitted on some dated works.

    Style and years are both measured from the mean of their stratum, which is an author where
    several are pooled. So a difference between authors teaches it nothing.
    """

    def __init__(self, corpus: Corpus, dated: DatedSet, training: Ints, family: Family) -> None:
        """Fit the vocabulary, the scale and the weights on the works at the places `training`."""
        works = [dated.works[place] for place in training.tolist()]
        self.training, self._years = training, dated.years[training]
        self.space = fit_space(corpus, works, family)
        self._names, self._strata = encode([dated.strata[place] for place in training.tolist()])
        points = self.space.standardise(work_values(self.space, corpus, works))
        self._centres = group_means(points, self._strata)
        self.points = points - self._centres[self._strata]
        """These are the training works, less their strata's means (works x features)."""
        self.offsets = (
            self._years - group_means(self._years[:, None], self._strata)[self._strata, 0]
        )
        """These are their years, less their strata's means."""
        self._solution = _ridge(self.points)
        self._weights = self._solution @ self._years
        line = self.offsets @ self.points
        self._line = line / max(float(np.linalg.norm(line)), 1e-12)

    def centred(self, values: Floats, stratum: str) -> Floats:
        """Scale some values (rows x features), and measure them from a stratum's mean."""
        return np.asarray(
            self.space.standardise(values) - self._centres[self._names.index(stratum)]
        )

    def members(self, stratum: str) -> Floats:
        """Return the weights on the training works that give the mean of a stratum."""
        own = self._strata == self._names.index(stratum)
        return np.asarray(own / own.sum())

    def years(self, points: Floats, stratum: str) -> Floats:
        """Return the estimated year of each of some centred points."""
        return np.asarray(points @ self._weights + self.members(stratum) @ self._years)

    def influence(self, points: Floats, stratum: str) -> Floats:
        """Return each training year's weight in the estimate of each point (points x works).

        The weights do not depend on the years, so they serve for any shuffle of the years too.
        """
        return np.asarray(points @ self._solution + self.members(stratum))

    def along_and_across(self, points: Floats) -> tuple[Floats, Floats]:
        """Return how far centred points lie along the line of drift, and how far off that line."""
        along = points @ self._line
        return along, np.sqrt(np.maximum((points**2).sum(axis=1) - along**2, 1e-12))


def _ridge(points: Floats) -> Floats:
    """Return the matrix (features x works) that turns years into the features' weights."""
    few_works = len(points) < points.shape[1]
    gram = points @ points.T if few_works else points.T @ points
    gram[np.diag_indices_from(gram)] += max(PENALTY * np.trace(gram) / len(points), 1e-12)
    solved = scipy.linalg.cho_solve(
        scipy.linalg.cho_factor(gram), points if few_works else points.T
    )
    return np.asarray(solved.T if few_works else solved)
