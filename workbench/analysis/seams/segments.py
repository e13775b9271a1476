"""This module counts a text's common items segment by segment, for the search for unknown hands."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.spaces.space import SEGMENT, Space, Values


@dataclass(frozen=True, eq=False)
class MatrixWhitening:
    """This whitens rows by multiplying them by a matrix (features x directions)."""

    matrix: Floats

    def __call__(self, rows: Floats) -> Floats:
        return rows @ self.matrix


def steadiest(vectoriser: Vectoriser, parts: Sequence[Ints], most: int) -> Ints:
    """Return the columns of the `most` items with the highest median rate over some parts of text.

    Ties go by the alphabet, so that the other texts of a study cannot decide them.
    """
    counts = vectoriser.stream.count_each(parts) @ vectoriser.of_type
    used = np.flatnonzero((counts > 0).sum(axis=0) >= max(vectoriser.needed(len(parts)), 1))
    rates = counts[:, used].toarray() / np.array([len(part) for part in parts])[:, None]
    ranks = np.median(rates, axis=0) + 1e-3 * rates.mean(axis=0)
    return np.asarray(used[np.argsort(-ranks, kind="stable")[:most]])


def steadiest_space(vectoriser: Vectoriser, parts: Sequence[Ints], most: int) -> Space:
    """Return the unscaled space of the `most` items that are steadiest in some parts of text."""
    columns = steadiest(vectoriser, parts, min(most, vectoriser.family.size))
    return Space.of_columns(vectoriser, columns, Values.ROOT_COUNTS)


def segment_roots(space: Space, vectoriser: Vectoriser, tokens: Ints) -> Floats:
    """Return a space's values in each whole segment of some tokens (segments x features)."""
    return space.of_counts(vectoriser, vectoriser.stream.count(tokens, SEGMENT))


def segment_noise(roots: Floats) -> Floats:
    """Return each column's variance as neighbouring segments show it, which leaves drift out."""
    noise: Floats = (np.diff(roots, axis=0) ** 2).mean(axis=0) / 2
    return noise
