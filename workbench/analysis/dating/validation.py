"""This module dates each dated work as if it had no date, to learn how far such estimates err."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Singles
from workbench.analysis.dating.dated_works import DatedSet
from workbench.analysis.dating.regression import YearRegression
from workbench.analysis.dating.space import SegmentReader, work_values
from workbench.analysis.features.blocks import group_means
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import Family
from workbench.analysis.memo import Memo
from workbench.analysis.methods.nulls import Null, relabel
from workbench.progress import Progress

_LENGTHS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 240)  # in segments
MOST_PASSAGES = 8  # of one work
_SHUFFLES_AT_ONCE = 500


@dataclass(frozen=True, eq=False)
class Trials:
    """These are passages of the dated works, each dated by a fit that never saw its year."""

    work: Ints  # each passage's work, by its place in the set
    estimates: Floats
    distances: Floats  # from the line of drift

    @property
    def weights(self) -> Floats:
        """These weights of the passages sum to 1, and make every work count alike."""
        counts = np.bincount(self.work)
        return np.asarray(1 / counts[self.work] / len(counts))


class CrossValidation:
    """This holds a regression for each fold of a dated set, fitted without that fold's works."""

    def __init__(self, corpus: Corpus, dated: DatedSet, family: Family, progress: Progress) -> None:
        self.corpus, self.dated, self._family = corpus, dated, family
        size, folds = len(dated.works), dated.folds()
        self._fits: list[tuple[Ints, YearRegression]] = []
        # A row of each matrix holds the weights on the years that give one work's estimate.
        self._by_style, self._by_mean = np.zeros((size, size)), np.zeros((size, size))
        self._medians, self._trials = np.zeros(size), Memo(len(_LENGTHS))
        for done, held_out in enumerate(folds):
            progress("Dating the dated works", done, len(folds))
            fit = YearRegression(corpus, dated, np.setdiff1d(np.arange(size), held_out), family)
            values = work_values(fit.space, corpus, [dated.works[i] for i in held_out.tolist()])
            for place, row in zip(held_out.tolist(), values, strict=True):
                members = fit.members(stratum := dated.strata[place])
                self._by_style[place, fit.training] = fit.influence(
                    fit.centred(row, stratum), stratum
                )
                self._by_mean[place, fit.training] = members
                self._medians[place] = np.median(dated.years[fit.training[members > 0]])
            self._fits.append((held_out, fit))

    @cached_property
    def regression(self) -> YearRegression:
        """This is the regression on all the works, which dates a new text."""
        every = np.arange(len(self.dated.works))
        return YearRegression(self.corpus, self.dated, every, self._family)

    @cached_property
    def estimates(self) -> Floats:
        """These are the works' estimated years, each made with the work's fold held out."""
        return np.asarray(self._by_style @ self.dated.years)

    @property
    def error(self) -> float:
        """This is the mean number of years by which the held-out estimates miss."""
        return float(np.abs(self.estimates - self.dated.years).mean())

    @cached_property
    def guessing_error(self) -> float:
        """This is the same error for the other works' median or mean year, whichever is less."""
        guesses = np.array([self._medians, self._by_mean @ self.dated.years])
        return float(np.abs(guesses - self.dated.years).mean(axis=1).min())

    def null(self, permutations: int, seed: int, alpha: float) -> Null:
        """Test the estimates' gain over guessing against its gain with shuffled dates.

        Groups of works trade their mean years whole, and only within their strata.
        """
        dated = self.dated
        groups, means = dated.groups, group_means(dated.years[:, None], dated.groups)[:, 0]
        shuffles = relabel(groups, groups.tolist(), permutations, seed, dated.strata, False)
        gains = []
        for start in range(0, shuffles.labelings.shape[1], _SHUFFLES_AT_ONCE):
            traded = means[shuffles.labelings[:, start : start + _SHUFFLES_AT_ONCE]]
            years = traded + (dated.years - means[groups])[:, None]
            by_style, by_mean = (
                np.abs(weights @ years - years).mean(axis=0)
                for weights in (self._by_style, self._by_mean)
            )
            gains.append(1 - by_style / np.maximum(by_mean, 1e-9))
        return shuffles.null(np.concatenate(gains), alpha)

    def trials(self, segments: int) -> Trials:
        """Return held-out estimates of passages that are no longer than so many segments."""
        length = max(length for length in _LENGTHS if length <= segments)
        return self._trials(length, partial(self._tried, length))

    def _tried(self, length: int) -> Trials:
        rows = []
        for held_out, fit in self._fits:
            read = SegmentReader(fit.space, self.corpus, self.dated.works[0].texts)
            for place in held_out.tolist():
                stratum = self.dated.strata[place]
                points = fit.centred(
                    _passages(read(self.dated.works[place].texts), length), stratum
                )
                distances = fit.along_and_across(points)[1]
                rows.append((np.full(len(points), place), fit.years(points, stratum), distances))
        return Trials(*map(np.concatenate, zip(*rows, strict=True)))


def _passages(segments: Singles, length: int) -> Floats:
    """Return the means of a few evenly spread runs of `length` segments, or of all if fewer."""
    count = min(MOST_PASSAGES, -(-len(segments) // length))
    starts = np.linspace(0, max(len(segments) - length, 0), count).astype(int).tolist()
    return np.array([segments[at : at + length].mean(axis=0, dtype=np.float64) for at in starts])
