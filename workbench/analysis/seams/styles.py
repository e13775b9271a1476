"""This module places a text's segments in a space of common items, using no work by its authors.

A value is the root of an item's count, in units of its noise. Directions along which any one book
wanders, such as from dialogue to narration, are shrunk.
"""

from dataclasses import dataclass, replace

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.spec import Kind
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.seams.language_profile import Habits, LanguageProfile
from workbench.analysis.seams.segments import (
    MatrixWhitening,
    segment_noise,
    segment_roots,
    steadiest_space,
)
from workbench.analysis.spaces.scaling import Scaling
from workbench.analysis.spaces.space import Space
from workbench.errors import InputError

OWN_ITEMS = 500  # the most that are counted with no profile
_FEWEST_ITEMS = 20
PARTS = 8  # of a text: a word's median count over them keeps out the names of one episode
EDGE = 0.8  # of the largest variance that noise alone would give a direction


@dataclass(frozen=True, eq=False)
class Styles:
    """This holds a text's segments as points, and says how each common item moves a point."""

    space: Space  # centred and scaled on the text
    values: Floats  # segments x directions
    roots: Floats  # segments x features, before any scaling
    weights: Floats  # of each direction in the search for a change; their mean is 1
    test_weights: Floats  # likewise, in testing whether a change is one of author
    slopes: Floats  # features x directions: what one more use of an item adds
    habits: Habits | None  # of the language, if the profile came from them


def styles(vectoriser: Vectoriser, tokens: Ints, profile: LanguageProfile | None = None) -> Styles:
    """Return a text's segments as whitened points (segments x directions).

    The items and the whitening come from the profile if one is given, or else from the text.
    """
    parts = np.array_split(tokens, PARTS)
    space = profile.space if profile else steadiest_space(vectoriser, parts, OWN_ITEMS)
    roots = segment_roots(space, vectoriser, tokens)
    if np.count_nonzero(noise := segment_noise(roots)) < _FEWEST_ITEMS:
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
    habits = profile.habits if profile else None
    test_weights = habits.weights if habits else weights
    return Styles(space, space.standardise(roots), roots, weights, test_weights, slopes, habits)


def _own_whitening(steps: Floats) -> Floats:
    """Return a whitening matrix (words x words) learnt from the steps between a text's segments.

    `steps` holds the scaled differences between neighbouring segments (steps x words). The matrix
    shrinks each direction in which they are larger than chance allows.
    """
    count, words = steps.shape
    few = count < words  # then the smaller matrix has the same variances
    variances, vectors = np.linalg.eigh((steps @ steps.T if few else steps.T @ steps) / (2 * count))
    excess = variances - EDGE * (1 + np.sqrt(words / count)) ** 2
    vectors, variances, excess = vectors[:, excess > 0], variances[excess > 0], excess[excess > 0]
    directions = steps.T @ vectors / np.sqrt(2 * count * variances) if few else vectors
    whitening: Floats = np.eye(words) + directions * (1 / np.sqrt(1 + excess) - 1) @ directions.T
    return whitening
