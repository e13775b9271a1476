"""A language profile holds what other people's works show about a language's common words.

It says how they drift within one author's writing, and which of them differ between authors. In
English it is *she*, *I* and *said* that move within a book, and *upon* and *till* between authors.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.blocks import block_means, encode, group_means
from workbench.analysis.features.spec import WORDS
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.seams.segments import (
    MatrixWhitening,
    segment_noise,
    segment_roots,
    steadiest_space,
)
from workbench.analysis.spaces.space import SEGMENT, Space, Values

ITEMS = 1000  # the most that a profile counts
_MOST_TOKENS, _MOST_WORKS = 40_000, 40  # that are used of a study's strangers
BLOCK, _SLOW_BLOCK = 8, 24  # segments, over which drift is measured
SHORTEST_STRANGER = 2 * BLOCK * SEGMENT
FEWEST_STRANGERS, FEWEST_STRANGE_TOKENS = 6, 100_000  # thinner ones do worse than none
RIDGE = 2.0
DIRECTIONS = 16  # of drift, that a table of habits keeps
TELLING_WORDS = 500  # beyond these, a word's weight is too small to matter
RANK_OFFSET = 100  # a word's weight is the inverse square of its rank plus this
_PIECE = 40  # segments of a work, in comparing two works
_UNLIKE_AUTHORS = 0.975  # the share of pairs of authors that must be less alike than one author
_LEAST_KINSHIP = 0.25  # as among 33 English novelists, since a few authors may all be unlike
_LEAST_COVERAGE = 0.6  # of the usual share of tokens, for a text to be in a table's language


@dataclass(frozen=True, eq=False)
class Habits:
    """This is a table of a language's common words, learnt from many authors with several works.

    Each array has a row for each word. The values are roots of counts in segments.
    """

    words: tuple[str, ...]
    mean: Floats
    noise: Floats  # the variance from one segment to the next
    drift: Floats  # the sd of an author's passages about the author's mean, in units of noise
    directions: Floats
    """These are the main directions of that drift (words x directions), with its variances."""
    within: Floats  # after whitening, the variance among one author's works
    between: Floats  # likewise, the variance among authors
    coverage: float  # the share of a text's tokens that are these words
    kinship: float
    """Two texts whose `Habits.likeness` is above this are hardly ever by two authors."""

    @classmethod
    def learn(
        cls,
        vectoriser: Vectoriser,
        works: Sequence[Ints],
        authors: Sequence[str],
        kinds: Mapping[str, str],
    ) -> "Habits":
        """Learn from works, given as tokens, of whose authors some must have several.

        `kinds` gives each author's kind of writing, such as verse. Authors are compared within it.
        """
        space = steadiest_space(vectoriser, works, ITEMS)
        roots = [segment_roots(space, vectoriser, work) for work in works]
        noise = np.mean([segment_noise(rows) for rows in roots], axis=0) + 1e-6
        scaled, codes = [rows / np.sqrt(noise) for rows in roots], encode(authors)[1]
        centres = np.array([rows.mean(axis=0) for rows in scaled])
        drift, directions = _drift(scaled, centres, codes)
        points, counts = centres @ _whitening(drift, directions), np.bincount(codes)
        by_author = group_means(points, codes)
        within = ((points - by_author[codes]) ** 2).sum(axis=0) / (counts - 1).sum()
        kind_codes = encode([kinds[author] for author in encode(authors)[0]])[1]
        departures = np.abs(by_author - group_means(by_author, kind_codes)[kind_codes])
        columns = vectoriser.columns_of(space.vocabulary)
        covered = vectoriser.item_counts(vectoriser.stream.count_each(works), columns).sum(axis=1)
        habits = cls(
            space.vocabulary,
            group_means(centres, codes).mean(axis=0) * np.sqrt(noise),
            noise,
            drift,
            directions,
            within,
            departures.mean(axis=0) ** 2 * np.pi / 2,  # so that one odd author does not set it
            float(np.median(covered / [len(work) for work in works])),
            kinship=1.0,
        )
        pieces = [rows[max(len(rows) - _PIECE, 0) // 2 :][:_PIECE] for rows in roots]
        pairs = ((a, b) for a, b in combinations(range(len(works)), 2) if codes[a] != codes[b])
        placed = [habits.about_mean(piece) for piece in pieces]
        unlike = [habits.likeness(placed[a], placed[b])[0] for a, b in pairs]
        kinship = max(float(np.quantile(unlike, _UNLIKE_AUTHORS)), _LEAST_KINSHIP)
        return replace(habits, kinship=kinship)

    @cached_property
    def telling(self) -> Ints:
        """These are the words that differ most between authors for how little they do within."""
        ratios = self.between / (self.within + np.median(self.within))
        return np.argsort(-ratios, kind="stable")[:TELLING_WORDS]

    @cached_property
    def weights(self) -> Floats:
        """These are the telling words' weights, of mean 1.

        They go by rank, so that they are spread alike in every language and one set of bars serves.
        """
        weights = (np.arange(len(self.telling)) + float(RANK_OFFSET)) ** -2
        return np.asarray(weights / weights.mean())

    @cached_property
    def profile(self) -> "LanguageProfile":
        """This is the profile by which a text's segments are placed on the telling words."""
        whitening = MatrixWhitening(_whitening(self.drift, self.directions)[:, self.telling])
        milder = self.weights**0.25  # many words place a change better than a few
        space = Space(WORDS, self.words, Values.ROOT_COUNTS)
        return LanguageProfile(space, self.noise, whitening, milder / milder.mean(), self)

    def covers(self, vectoriser: Vectoriser, tokens: Ints) -> bool:
        """Return whether a text has enough of these words to be in their language."""
        counts = vectoriser.stream.count(tokens, len(tokens))
        used = (counts @ self.profile.space.features(vectoriser)).sum()
        return bool(used >= _LEAST_COVERAGE * self.coverage * len(tokens))

    def about_mean(self, roots: Floats) -> Floats:
        """Return segments' roots as points about the language's mean, and not the text's own."""
        return self.profile.whitening((roots - self.mean) / np.sqrt(self.noise))

    def likeness(self, first: Floats, second: Floats) -> tuple[float, float]:
        """Return how far two sets of segments, placed by `about_mean`, share their habits.

        The first figure is the cosine of their means, with sampling noise taken out of the lengths.
        The second is the size of what they share, as a multiple of what is usual for one author.
        """
        weights = np.sqrt(self.weights)
        means = first.mean(axis=0), second.mean(axis=0)
        squares = (
            max(float((mean**2 - segment_noise(rows) / len(rows)) @ weights), 1e-9)
            for mean, rows in zip(means, (first, second), strict=True)
        )
        shared = float(means[0] * means[1] @ weights)
        usual = float(self.between[self.telling] @ weights)
        return shared / float(np.sqrt(np.prod([*squares]))), shared / usual


def _drift(works: Sequence[Floats], centres: Floats, authors: Ints) -> tuple[Floats, Floats]:
    """Return each word's sd of drift about an author's mean, and the main directions of drift.

    The drift of a passage is that within its work, and that of its work among the author's.
    """
    counts = np.bincount(authors)[authors, None]
    offsets = (centres - group_means(centres, authors)[authors]) * np.sqrt(
        counts / np.maximum(counts - 1, 1)
    )
    rows = []
    for work, centre, offset in zip(works, centres, offsets, strict=True):
        blocks = block_means(work, _SLOW_BLOCK)
        rows.append(blocks[:: len(blocks) // _SLOW_BLOCK + 1] - centre + offset)
    passages = np.vstack(rows) * np.sqrt(_SLOW_BLOCK)
    sd = np.sqrt((passages**2).mean(axis=0) + 0.05)
    _, sizes, directions = np.linalg.svd(passages / sd / np.sqrt(len(passages)), False)
    directions = directions[:DIRECTIONS].T * sizes[:DIRECTIONS]
    largest = directions[np.abs(directions).argmax(axis=0), range(directions.shape[1])]
    return sd, directions * np.sign(largest)  # the sign is arbitrary, and so is fixed


def _whitening(drift: Floats, directions: Floats) -> Floats:
    """Return the matrix (words x words) that scales by the drift and shrinks its directions."""
    variances = (directions**2).sum(axis=0)
    shrunk = directions * (1 / np.sqrt(1 + variances / RIDGE) - 1) / variances @ directions.T
    return np.asarray((np.eye(len(drift)) + shrunk) / drift[:, None])


@dataclass(frozen=True, eq=False)
class LanguageProfile:
    """This says how to place a text's segments: by which items, whitening and weights.

    The items are spelt out, so that nothing here depends on the text that is to be divided.
    """

    space: Space  # with no scale, which is partly the text's own
    noise: Floats  # each feature's variance from one segment to the next
    whitening: MatrixWhitening
    weights: Floats  # of each direction, in the search for a change
    habits: Habits | None = None  # given unless it comes from a study's few strangers

    @classmethod
    def of(cls, vectoriser: Vectoriser, works: Sequence[Ints]) -> "LanguageProfile":
        """Learn common items, and how books drift, from a few works of unknown or single authors.

        Each work is an array of at least `SHORTEST_STRANGER` tokens from the vectoriser's stream.
        """
        kept = np.unique(np.linspace(0, len(works) - 1, _MOST_WORKS).round().astype(int))
        works = [_middle(works[i]) for i in kept]
        space = steadiest_space(vectoriser, works, ITEMS)
        roots = [segment_roots(space, vectoriser, work) for work in works]
        noise = np.mean([segment_noise(rows) for rows in roots], axis=0) + 1e-6
        centres = np.array([rows.mean(axis=0) for rows in roots])
        drift = np.vstack([block_means(rows, BLOCK) - rows.mean(axis=0) for rows in roots])
        covariance = drift.T @ drift * BLOCK / len(drift) / np.sqrt(np.outer(noise, noise))
        covariance += np.diag(RIDGE * covariance.diagonal() + 1e-3)
        variances, directions = np.linalg.eigh(covariance / (1 + RIDGE))
        whitening = directions / np.sqrt(variances) @ directions.T
        spread = (centres / np.sqrt(noise) @ whitening).std(axis=0) + 1e-9
        return cls(space, noise, MatrixWhitening(whitening), spread / spread.mean())


def enough(works: Collection[Ints]) -> bool:
    """Return whether other authors' works, given as tokens, suffice to learn a language profile."""
    tokens = sum(min(len(work), _MOST_TOKENS) for work in works)
    return len(works) >= FEWEST_STRANGERS and tokens >= FEWEST_STRANGE_TOKENS


def _middle(tokens: Ints) -> Ints:
    return tokens[max(len(tokens) - _MOST_TOKENS, 0) // 2 :][:_MOST_TOKENS]
