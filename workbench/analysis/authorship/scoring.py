"""This module scores passages by their likeness to an author, in sds above that of strangers.

The standardisation is the symmetric score normalisation of speaker verification (Kenny 2010).
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import NamedTuple

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.memo import Memo
from workbench.analysis.references.references import Work, author_weights
from workbench.analysis.scorers.scorer import Scorer
from workbench.analysis.spaces.excerpts import Excerpt, Excerpts
from workbench.analysis.spaces.space import Space

_LEAST_SD = 0.02  # of likenesses, since a few strangers can agree by chance


class Points:
    """This places works and passages in one fitted space, for one scorer, and caches the points."""

    def __init__(
        self, space: Space, scorer: Scorer, excerpts: Excerpts, fitted_on: Sequence[Work]
    ) -> None:
        self.space, self.scorer, self.excerpts, self.fitted_on = space, scorer, excerpts, fitted_on
        self.columns = excerpts.vectoriser.columns_of(space.vocabulary)
        self._feature_of_item = excerpts.feature_of_item(space.vocabulary)
        self._of_work: dict[Work, Floats] = {}
        self._of_passages = Memo(2)

    def values(self, excerpt: Excerpt, passages: Iterable[range]) -> Floats:
        """Return the unscaled values of some passages of an excerpt (passages x features)."""
        return excerpt.values(passages, self._feature_of_item, len(self.columns))

    def of_values(self, values: Floats) -> Floats:
        """Return the points of some rows of values, as the scorer needs them."""
        return self.scorer.prepare(self.space.standardise(values))

    def of_works(self, works: Sequence[Work]) -> Floats:
        """Return the point of each whole work (works x features)."""
        if new := [work for work in works if work not in self._of_work]:
            points = self.of_values(self.excerpts.profiles(new)[:, self.columns].toarray())
            self._of_work |= dict(zip(new, points, strict=True))
        return np.array([self._of_work[work] for work in works]).reshape(-1, len(self.columns))

    def of_passages(self, texts: Sequence[str], length: int) -> list[Floats]:
        """Return, for each text, the points of its separate passages of `length` segments."""
        cached: dict[str, Floats] = self._of_passages(length, dict)
        if new := [text for text in texts if text not in cached]:
            excerpts = (self.excerpts[text] for text in new)
            values = [self.values(e, e.separate_passages(length)) for e in excerpts]
            ends = np.cumsum([len(rows) for rows in values])
            points = np.split(self.of_values(np.vstack(values)), ends[:-1])
            cached |= dict(zip(new, points, strict=True))
        return [cached[text] for text in texts]


class PlacedPoints(NamedTuple):
    """These are points (rows x features), each with the mean and sd of its strangers' likeness."""

    points: Floats
    usual: Floats
    sd: Floats

    def rows(self, rows: Ints) -> "PlacedPoints":
        """Return only these rows."""
        return PlacedPoints(self.points[rows], self.usual[rows], self.sd[rows])


class CohortNormaliser:
    """This holds the strangers' points, by which a likeness is standardised."""

    def __init__(self, points: Points, strangers: Sequence[Work]) -> None:
        self.scorer, self.points = points.scorer, points.of_works(strangers)
        self._weights = author_weights(strangers)
        self._authors = np.array([work.author for work in strangers])

    def place(self, points: Floats, authors: Sequence[str] = ()) -> PlacedPoints:
        """Return some points with the mean and sd of their likeness to the strangers.

        `authors` gives the author of each point that is a stranger's. That author's works are then
        left out for it, so that it is placed as an outsider's would be.
        """
        likeness = self.scorer.likeness(points, self.points)
        return PlacedPoints(points, *self.moments(likeness, authors))

    def moments(self, likeness: Floats, authors: Sequence[str] = ()) -> tuple[Floats, Floats]:
        """Return each row's mean and sd (rows x strangers), or 0 and 1 if there is no stranger."""
        if not len(self.points):
            return np.zeros(len(likeness)), np.ones(len(likeness))
        weights = self._weights[None]
        if len(authors):
            weights = weights * (self._authors != np.array(authors)[:, None])
            weights /= weights.sum(axis=1, keepdims=True)
        usual = (likeness * weights).sum(axis=1)
        sd = np.sqrt(((likeness - usual[:, None]) ** 2 * weights).sum(axis=1))
        return usual, np.maximum(sd, _LEAST_SD)


@dataclass(frozen=True, eq=False)
class Canon:
    """A canon holds an author's works as points (works x features), with weights that sum to 1."""

    scorer: Scorer
    points: Floats
    weights: Floats

    @classmethod
    def of(cls, points: Points, works: Sequence[Work]) -> "Canon":
        """Place an author's works, weighting a short work less."""
        weights = np.array([work.weight for work in works])
        return cls(points.scorer, points.of_works(works), weights / weights.sum())

    @cached_property
    def coherence(self) -> float:
        """This is the root of the works' mean likeness: for the cosine, their mean's length."""
        likeness = self.scorer.likeness(self.points, self.points)
        return sqrt(max(float(self.weights @ likeness @ self.weights), 1e-24))

    def likeness(self, points: Floats) -> Floats:
        """Return each point's likeness to the author. For the cosine, it is that with the mean."""
        return self.scorer.likeness(points, self.points) @ self.weights / self.coherence


class AuthorProfile:
    """A profile scores passages for one author, against one cohort of strangers."""

    def __init__(self, canon: Canon, normaliser: CohortNormaliser) -> None:
        self.canon = canon
        self._usual, self._sd = normaliser.moments(canon.likeness(normaliser.points)[None])

    def scores(self, passages: PlacedPoints) -> Floats:
        """Return each passage's score, in standard deviations above the strangers."""
        return self._standardised(self.canon.likeness(passages.points), passages)

    def own_scores(self, passages: PlacedPoints, work_of: Ints) -> Floats:
        """Return the scores of the author's own passages, each against the author's other works.

        `work_of` gives the place in the canon of each passage's work. The coherence is that of all
        the works, as it is for a text in question. That of fewer works is greater, and would set
        the author's own range too low.
        """
        canon = self.canon
        weights = np.tile(canon.weights, (len(work_of), 1))
        weights[np.arange(len(work_of)), work_of] = 0
        likeness = canon.scorer.likeness(passages.points, canon.points)
        means = (likeness * weights).sum(axis=1) / weights.sum(axis=1)
        return self._standardised(means / canon.coherence, passages)

    def _standardised(self, likeness: Floats, passages: PlacedPoints) -> Floats:
        """Average the z-scores among the strangers' likenesses to the passage and the author."""
        for_author = (likeness - self._usual) / self._sd
        return np.asarray(((likeness - passages.usual) / passages.sd + for_author) / 2)
