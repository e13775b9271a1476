"""This module places a text's segments in a space of common items, using no work by its authors.

A value is the root of an item's count, in units of its noise. Directions along which any one book
wanders, such as from dialogue to narration, are shrunk.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.spec import Kind
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.spaces.scaling import Scaling
from workbench.analysis.spaces.space import SEGMENT, Space, Values
from workbench.errors import InputError

_OWN_ITEMS, _STRANGERS_ITEMS = 500, 1000  # the most that are counted
_FEWEST_ITEMS = 20
PARTS = 8  # of a text: a word's median count over them keeps out the names of one episode
_MOST_TOKENS, _MOST_WORKS = 40_000, 40  # that are used of the strangers
_BLOCK = 8  # segments
SHORTEST_STRANGER = 2 * _BLOCK * SEGMENT
FEWEST_STRANGERS, FEWEST_STRANGE_TOKENS = 6, 100_000  # thinner ones do worse than none
_RIDGE = 2.0
_EDGE = 0.8  # of the largest variance that noise alone would give a direction


@dataclass(frozen=True, eq=False)
class MatrixWhitening:
    """This whitens rows by multiplying them by a matrix (features x directions)."""

    matrix: Floats

    def __call__(self, rows: Floats) -> Floats:
        return rows @ self.matrix


@dataclass(frozen=True, eq=False)
class Styles:
    """This holds a text's segments as points, and says how each common item moves a point."""

    space: Space  # centred and scaled on the text
    values: Floats  # segments x directions
    weights: Floats  # how much each direction varies between books; their mean is 1
    slopes: Floats  # features x directions: what one more use of an item adds


@dataclass(frozen=True, eq=False)
class LanguageProfile:
    """This holds what other people's works show of a language: common items, and how books drift.

    The items are spelt out, so that nothing here depends on the text that is to be divided.
    """

    space: Space  # with no scale, which is partly the text's own
    noise: Floats  # each feature's variance from one segment to the next
    whitening: MatrixWhitening
    weights: Floats

    @classmethod
    def of(cls, vectoriser: Vectoriser, works: Sequence[Ints]) -> "LanguageProfile":
        """Learn a language's common items, and how books drift, from other authors' works.

        Each work is an array of at least `SHORTEST_STRANGER` tokens from the vectoriser's stream.
        """
        kept = np.unique(np.linspace(0, len(works) - 1, _MOST_WORKS).round().astype(int))
        works = [_middle(works[i]) for i in kept]
        space = _space_of(vectoriser, works, _STRANGERS_ITEMS)
        roots = [_roots(space, vectoriser, work) for work in works]
        noise = np.mean([_noise(rows) for rows in roots], axis=0) + 1e-6
        centres = np.array([rows.mean(axis=0) for rows in roots])
        blocks = [
            rows[: len(rows) // _BLOCK * _BLOCK].reshape(-1, _BLOCK, len(noise)) for rows in roots
        ]
        drift = np.vstack([b.mean(axis=1) - c for b, c in zip(blocks, centres, strict=True)])
        covariance = drift.T @ drift * _BLOCK / len(drift) / np.sqrt(np.outer(noise, noise))
        covariance += np.diag(_RIDGE * covariance.diagonal() + 1e-3)
        variances, directions = np.linalg.eigh(covariance / (1 + _RIDGE))
        whitening = directions / np.sqrt(variances) @ directions.T
        spread = (centres / np.sqrt(noise) @ whitening).std(axis=0) + 1e-9
        return cls(space, noise, MatrixWhitening(whitening), spread / spread.mean())


def enough(works: Collection[Ints]) -> bool:
    """Return whether other authors' works, given as tokens, suffice to learn a language profile."""
    tokens = sum(min(len(work), _MOST_TOKENS) for work in works)
    return len(works) >= FEWEST_STRANGERS and tokens >= FEWEST_STRANGE_TOKENS


def styles(vectoriser: Vectoriser, tokens: Ints, profile: LanguageProfile | None = None) -> Styles:
    """Return a text's segments as whitened points (segments x directions).

    The items and the whitening come from the profile if one is given, or else from the text.
    """
    parts = np.array_split(tokens, PARTS)
    space = profile.space if profile else _space_of(vectoriser, parts, _OWN_ITEMS)
    roots = _roots(space, vectoriser, tokens)
    if np.count_nonzero(noise := _noise(roots)) < _FEWEST_ITEMS:
        counted = "common words" if space.family.items is Kind.WORDS else "of the items counted"
        cause = f"under {_FEWEST_ITEMS} {counted} vary along it, so it cannot be divided"
        remedy = "Check that it is running text in the stated language."
        raise InputError("This text", cause, remedy)
    if profile:
        scale = 1 / np.sqrt((noise + profile.noise) / 2)
        whitening, weights = profile.whitening, profile.weights
    else:
        scale = 1 / np.sqrt(noise + 0.1 * np.median(noise) + 1e-9)
        whitening = MatrixWhitening(_own_whitening(np.diff(roots, axis=0) * scale))
        weights = np.ones(len(noise))
    space = replace(space, scaling=Scaling(mean := roots.mean(axis=0), scale), whitening=whitening)
    slopes = (scale / (2 * mean))[:, None] * whitening.matrix
    return Styles(space, space.standardise(roots), weights, slopes)


def steadiest(vectoriser: Vectoriser, parts: Sequence[Ints], most: int) -> Ints:
    """Return the columns of the `most` items with the highest median rate over some parts of text.

    Ties go by the alphabet, so that the other texts of a study cannot decide them.
    """
    counts = vectoriser.stream.count_each(parts) @ vectoriser.of_type
    used = np.flatnonzero((counts > 0).sum(axis=0) >= max(vectoriser.needed(len(parts)), 1))
    rates = counts[:, used].toarray() / np.array([len(part) for part in parts])[:, None]
    ranks = np.median(rates, axis=0) + 1e-3 * rates.mean(axis=0)
    return np.asarray(used[np.argsort(-ranks, kind="stable")[:most]])


def _space_of(vectoriser: Vectoriser, parts: Sequence[Ints], most: int) -> Space:
    columns = steadiest(vectoriser, parts, min(most, vectoriser.family.size))
    return Space.of_columns(vectoriser, columns, Values.ROOT_COUNTS)


def _middle(tokens: Ints) -> Ints:
    return tokens[max(len(tokens) - _MOST_TOKENS, 0) // 2 :][:_MOST_TOKENS]


def _roots(space: Space, vectoriser: Vectoriser, tokens: Ints) -> Floats:
    return space.of_counts(vectoriser, vectoriser.stream.count(tokens, SEGMENT))


def _noise(roots: Floats) -> Floats:
    noise: Floats = (np.diff(roots, axis=0) ** 2).mean(axis=0) / 2
    return noise


def _own_whitening(steps: Floats) -> Floats:
    """Return a whitening matrix (words x words) learnt from the steps between a text's segments.

    `steps` holds the scaled differences between neighbouring segments (steps x words). The matrix
    shrinks each direction in which they are larger than chance allows.
    """
    count, words = steps.shape
    few = count < words  # then the smaller matrix has the same variances
    variances, vectors = np.linalg.eigh((steps @ steps.T if few else steps.T @ steps) / (2 * count))
    excess = variances - _EDGE * (1 + np.sqrt(words / count)) ** 2
    vectors, variances, excess = vectors[:, excess > 0], variances[excess > 0], excess[excess > 0]
    directions = steps.T @ vectors / np.sqrt(2 * count * variances) if few else vectors
    whitening: Floats = np.eye(words) + directions * (1 / np.sqrt(1 + excess) - 1) @ directions.T
    return whitening
