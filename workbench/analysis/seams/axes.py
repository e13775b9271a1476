"""An axis gives any stretch of text a score, which is positive towards its first label."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.blocks import Blocks
from workbench.analysis.features.corpus import Stream
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.features.windows import Windows
from workbench.analysis.methods.classifiers import centroid_distances
from workbench.analysis.methods.distances import Measure
from workbench.analysis.methods.unsupervised import components
from workbench.analysis.spaces.space import Space


class AxisKind(StrEnum):
    """This names the axis on which a curve is drawn. Seams are always found on the first."""

    CONTRAST = "contrast"
    LEAN = "lean"  # the protocol paper's
    PC1 = "pc1"


class ItemWeights(NamedTuple):
    """This gives an axis's weight for each of the chosen `columns` of a vectoriser's items."""

    vectoriser: Vectoriser
    columns: Ints
    weights: Floats


@dataclass(frozen=True, eq=False)
class LinearAxis:
    """This is a scale of style, on which a text's score is linear in the rates of its word types.

    `weights` and `usual` have one entry for each type. A text with the `usual` rates scores 0.
    """

    stream: Stream
    weights: Floats
    usual: Floats
    items: ItemWeights | None  # what names the pulls, where the types are not words

    def scores(self, tokens: Ints) -> Floats:
        """Return the score of each token. The score of a stretch is the mean over its tokens."""
        scores: Floats = self.weights[tokens] - self.weights @ self.usual
        return scores

    def curve(self, tokens: Ints, windows: Windows) -> Floats:
        """Return the score of each window of the tokens."""
        return windows.means(self.scores(tokens))


@dataclass(frozen=True, eq=False)
class FamilyAxis(LinearAxis):
    """This is an axis in the z-scores of one feature family. `weights` holds its linear part."""

    vectoriser: Vectoriser
    space: Space
    score: Measure  # of rows of z-scores

    @classmethod
    def lean(
        cls, blocks: Blocks, vectoriser: Vectoriser, space: Space, z: Floats, sides: Ints
    ) -> "FamilyAxis":
        """Return the axis that says how much nearer a window is to the first label's centroid.

        The score is the distance to the second centroid minus that to the first. `z` holds the
        training blocks' z-scores (blocks x features). `sides` is +1 for each block of the first
        label, and −1 for the second.
        """
        measure = centroid_distances(z, (sides < 0).astype(int))
        gap = z[sides > 0].mean(axis=0) - z[sides < 0].mean(axis=0)
        shares = np.where(sides > 0, 0.5 / (sides > 0).sum(), 0.5 / (sides < 0).sum())
        linear = _linear_part(blocks, shares, vectoriser, space, gap / (np.linalg.norm(gap) or 1))
        return cls(*linear, vectoriser, space, lambda rows: np.diff(measure(rows))[:, 0])

    @classmethod
    def pc1(
        cls, blocks: Blocks, vectoriser: Vectoriser, space: Space, z: Floats, sides: Ints
    ) -> "FamilyAxis":
        """Return the axis of the first principal component of `z` (blocks x features).

        The labels choose only which end is positive. `sides` is +1 for each block of the first
        label, −1 for the second, and 0 for a block of neither.
        """
        direction = components(z)[0][:, 0]
        up, down = (z[sides == side] @ direction for side in (1, -1))
        if len(up) and len(down) and up.mean() < down.mean():
            direction = -direction
        linear = _linear_part(blocks, np.ones(len(z)), vectoriser, space, direction)
        return cls(*linear, vectoriser, space, lambda rows: rows @ direction)

    def curve(self, tokens: Ints, windows: Windows) -> Floats:
        """Return the score of each window, from its z-scores and not from the linear `weights`."""
        vectoriser, chosen = self.vectoriser, self.space.features(self.vectoriser)

        def measure(counts: Sparse) -> Floats:
            return np.column_stack([(counts @ chosen).toarray(), counts @ vectoriser.per_type])

        sums = windows.sums(tokens, len(self.weights), measure)
        vectoriser.check_lines(sums[:, -1], windows.size)
        return self.score(self.space.standardise(sums[:, :-1] / np.maximum(sums[:, -1:], 1)))


def _linear_part(
    blocks: Blocks, shares: Floats, vectoriser: Vectoriser, space: Space, direction: Floats
) -> tuple[Stream, Floats, Floats, ItemWeights]:
    """Return the fields of a `LinearAxis` that approximates the projection on `direction` linearly.

    Its weights say how the projection moves with each type's rate, near the type's usual rate in
    the blocks, which are weighted by `shares`.
    """
    assert space.scaling
    columns = vectoriser.columns_of(space.vocabulary)
    usual = shares @ blocks.counts(vectoriser.stream)
    usual /= usual.sum()
    gains = vectoriser.of_type[:, columns] @ (direction * space.scaling.scale)
    total = vectoriser.per_type @ usual
    weights = (gains - vectoriser.per_type * (gains @ usual) / total) / total
    items = ItemWeights(vectoriser, columns, direction * space.scaling.scale / total)
    return vectoriser.stream, weights, usual, items
