"""A space of common words that strangers alone have made, and how near things lie in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.authorship.excerpts import Excerpt
from workbench.analysis.authorship.known import KnownWorks, Work, author_weights
from workbench.analysis.features.blocks import encode, group_means
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.memo import Memo
from workbench.errors import InputError

WORDS = 1000
_BLOCK = 8  # segments
_BLOCKS, _MOST_BLOCKS_A_WORK = 800, 16  # that show how an author drifts
_RIDGE = 2.0
_LEAST_SD = 0.02  # of cosines: a few strangers can agree by chance


def steady_words(corpus: Corpus, profiles: Sparse) -> Ints:
    """The types of highest median over the works, which keeps out names and subjects."""
    total = profiles.sum(axis=0) * ~corpus.excluded
    if not len(used := np.flatnonzero(total)):
        raise InputError("The known works", "every word of theirs is excluded", "Exclude fewer.")
    near = used[total[used] >= np.sort(total[used])[-2 * WORDS :][0]]
    ranks = np.median(profiles[:, near].toarray(), axis=0) + 1e-3 * total[near] / profiles.shape[0]
    order = np.lexsort(([corpus.types[word] for word in near], -ranks.round(12)))
    return np.asarray(near[order[:WORDS]])


class StrangerSpace:
    """Directions along which one author drifts, as from talk to narration, are shrunk.

    With `plain`, nothing is centred, scaled or shrunk: that is all that no strangers allow.
    """

    def __init__(self, known: KnownWorks, works: Sequence[Work], plain: bool = False) -> None:
        self.known, self.works = known, works
        profiles = known.profiles(works)
        self.words = steady_words(known.corpus, profiles)
        size = len(self.words)
        self._place = np.full(known.corpus.width, size, np.int16)
        self._place[self.words] = np.arange(size)
        self._of_work: dict[Work, Floats] = {}
        self._of_passages = Memo(2)
        self.centre, self.scale = np.zeros(size), np.ones(size)
        covariance = _RIDGE * np.eye(size, dtype=np.float32)
        if not plain:
            values = profiles[:, self.words].toarray()
            self.centre = author_weights(works) @ values
            blocks, drift = self._drift(values)
            sd = np.sqrt(((blocks - self.centre) ** 2).mean(axis=0))
            self.scale = 1 / (sd + 0.1 * np.median(sd) + 1e-9)
            drift = (drift * self.scale / np.sqrt(max(len(drift), 1))).astype(np.float32)
            covariance += drift.T @ drift
        self._root = scipy.linalg.cholesky(
            covariance.T, lower=True, overwrite_a=True, check_finite=False
        )

    def _drift(self, values: Floats) -> tuple[Floats, Floats]:
        """Blocks of each work, and how far each lies from its author's mean."""
        authors = encode([work.author for work in self.works])[1]
        each = int(np.clip(_BLOCKS // len(self.works), 1, _MOST_BLOCKS_A_WORK))
        rows, owners = [], []
        for work, author in zip(self.works, authors, strict=True):
            for text in work.texts[:: -(-len(work.texts) // each)]:
                excerpt = self.known.excerpt(text)
                passages = excerpt.apart(_BLOCK, max(1, each // len(work.texts)))
                rows += self.values(excerpt, passages)
                owners += [author] * len(passages)
        drift = (blocks := np.array(rows)) - group_means(values, authors)[owners]
        return blocks, drift[np.abs(drift).max(axis=1) > 1e-9]

    def values(self, excerpt: Excerpt, passages: Iterable[range]) -> list[Floats]:
        return excerpt.means(passages, self._place, len(self.words))

    def _solved(self, rows: Floats, transposed: bool = False) -> Floats:
        columns = rows.T.astype(np.float32)
        solved = scipy.linalg.solve_triangular(
            self._root, columns, int(transposed), True, check_finite=False
        )
        return np.asarray(solved.T, np.float64)

    def points(self, values: Sequence[Floats] | Floats) -> Floats:
        """Of length 1, so that a product of two is their cosine."""
        whitened = self._solved((np.asarray(values) - self.centre) * self.scale)
        return np.asarray(whitened / np.maximum(np.linalg.norm(whitened, axis=1), 1e-12)[:, None])

    def of_works(self, works: Sequence[Work]) -> Floats:
        if new := [work for work in works if work not in self._of_work]:
            points = self.points(self.known.profiles(new)[:, self.words].toarray())
            self._of_work |= dict(zip(new, points, strict=True))
        return np.array([self._of_work[work] for work in works])

    def of_passages(self, texts: Sequence[str], length: int) -> list[Floats]:
        """For each text, the points of its passages of this many segments."""
        kept: dict[str, Floats] = self._of_passages(length, dict)
        if new := [text for text in texts if text not in kept]:
            excerpts = map(self.known.excerpt, new)
            values = [self.values(each, each.apart(length)) for each in excerpts]
            ends = np.cumsum([len(each) for each in values])
            kept |= dict(zip(new, np.split(self.points(np.vstack(values)), ends[:-1]), strict=True))
        return [kept[text] for text in texts]

    def shares(self, values: Floats, direction: Floats) -> Floats:
        """Passages x words: what each word adds to a passage's cosine with a direction."""
        z = (values - self.centre) * self.scale
        lengths = np.maximum(np.linalg.norm(self._solved(z), axis=1), 1e-12)
        return np.asarray(z * self._solved(direction[None], True) / lengths[:, None])


class PlacedPoints(NamedTuple):
    """Points, each with the mean and sd of its cosines with the strangers."""

    points: Floats
    usual: Floats
    sd: Floats

    def rows(self, rows: Ints) -> "PlacedPoints":
        return PlacedPoints(self.points[rows], self.usual[rows], self.sd[rows])


@dataclass(frozen=True, eq=False)
class CohortNormaliser:
    """The strangers' works, against which a cosine is standardised."""

    points: Floats
    weights: Floats

    def place(self, points: Floats) -> PlacedPoints:
        if not len(self.points):
            return PlacedPoints(points, np.zeros(len(points)), np.ones(len(points)))
        cosines = points @ self.points.T
        usual = cosines @ self.weights
        sd = np.sqrt((cosines - usual[:, None]) ** 2 @ self.weights)
        return PlacedPoints(points, usual, np.maximum(sd, _LEAST_SD))


class AuthorProfile:
    """The mean of an author's known works."""

    def __init__(
        self, space: StrangerSpace, works: Sequence[Work], normaliser: CohortNormaliser
    ) -> None:
        self._points = space.of_works(works)
        self._weights = np.array([work.weight for work in works])
        mean = self._weights @ self._points / self._weights.sum()
        self._length = max(float(np.linalg.norm(mean)), 1e-12)
        self.direction: Floats = mean / self._length
        self._placed = normaliser.place(self.direction[None])

    def scores(self, passages: PlacedPoints) -> Floats:
        return self._standardised(passages.points @ self.direction, passages)

    def own_scores(self, passages: PlacedPoints, work_of: Ints) -> Floats:
        """Of the author's own passages, each against the other works.

        The length is that of the mean of all the works, as it is for a text in question. That of
        fewer works is greater, and would set the author's own range too low.
        """
        weights = np.tile(self._weights, (len(work_of), 1))
        weights[np.arange(len(work_of)), work_of] = 0
        products = (passages.points @ self._points.T * weights).sum(axis=1) / weights.sum(axis=1)
        return self._standardised(products / self._length, passages)

    def _standardised(self, cosines: Floats, passages: PlacedPoints) -> Floats:
        """In sds above the strangers, as the passage sees them and as the author does."""
        author = (cosines - self._placed.usual) / self._placed.sd
        return np.asarray(((cosines - passages.usual) / passages.sd + author) / 2)
