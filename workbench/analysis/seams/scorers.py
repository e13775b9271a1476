"""Fixed axes on which any stretch of text can be measured, and the words that move it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.blocks import Blocks
from workbench.analysis.features.corpus import Corpus, Stream
from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.features.windows import Windows
from workbench.analysis.methods.classifiers import centroid_distances
from workbench.analysis.methods.distances import Measure
from workbench.analysis.methods.unsupervised import components
from workbench.analysis.spaces.space import Space


@dataclass(frozen=True, eq=False)
class Pull:
    """The part of a word, or of another item, in a score. Positive pulls to the first label."""

    name: str
    pull: float
    times: int
    expected: float  # it pulls by its absence too
    family: Family  # `WORDS` for a plain word
    stream: Stream
    types: Ints  # those of the stream that give it


class ItemWeights(NamedTuple):
    vectoriser: Vectoriser
    columns: Ints
    weights: Floats


@dataclass(frozen=True, eq=False)
class Scorer:
    """An axis that is linear in the rates of a stream's types. `usual` are rates that score 0."""

    stream: Stream
    weights: Floats
    usual: Floats
    items: ItemWeights | None  # what names the pulls, where the types are not words

    def scores(self, tokens: Ints) -> Floats:
        """Each token's score. A stretch's is their mean."""
        scores: Floats = self.weights[tokens] - self.weights @ self.usual
        return scores

    def curve(self, tokens: Ints, windows: Windows) -> Floats:
        return windows.means(self.scores(tokens))

    def pulls(self, tokens: Ints, most: int, against: Ints | None = None) -> list[Pull]:
        """The `most` strongest each way, strongest first, against the zero or another stretch."""
        types = len(self.weights)
        usual = self.usual if against is None else np.bincount(against, None, types) / len(against)
        counts, expected = np.bincount(tokens, minlength=types), usual * len(tokens)

        def figures(i: int) -> tuple[float, int, float]:
            return float(pulls[i]), int(counts[i]), float(expected[i])

        if isinstance(stream := self.stream, Corpus):
            pulls = (counts - expected) * self.weights / len(tokens)
            return [
                Pull(stream.types[w], *figures(w), WORDS, stream, np.array([w]))
                for w in strongest(pulls, most)
            ]
        assert self.items
        vectoriser, columns, weights = self.items
        gives = vectoriser.of_type[:, columns].tocsc()
        counts, expected = counts @ gives, expected @ gives
        pulls = (counts - expected) * weights / len(tokens)
        return [
            Pull(
                vectoriser.names[columns[i]],
                *figures(i),
                vectoriser.family,
                stream,
                gives[:, [i]].indices,
            )
            for i in strongest(pulls, most)
        ]


def strongest(pulls: Floats, most: int) -> list[int]:
    """The places of the `most` strongest positive pulls, and then of the negative ones."""
    moving = np.flatnonzero(pulls)
    order = moving[np.argsort(-np.abs(pulls[moving]), kind="stable")]
    return [*order[pulls[order] > 0][:most].tolist(), *order[pulls[order] < 0][:most].tolist()]


@dataclass(frozen=True, eq=False)
class FamilyScorer(Scorer):
    """An axis in one family's z-scores. Its weights are the linear part of it."""

    vectoriser: Vectoriser
    space: Space
    score: Measure  # of rows of z-scores

    @classmethod
    def lean(
        cls, blocks: Blocks, vectoriser: Vectoriser, space: Space, z: Floats, sides: Ints
    ) -> "FamilyScorer":
        """The paper's: how much nearer a window is to the first centroid than to the second.

        `sides` is +1 for each block of the first label, and −1 for the second.
        """
        measure = centroid_distances(z, (sides < 0).astype(int))
        gap = z[sides > 0].mean(axis=0) - z[sides < 0].mean(axis=0)
        shares = np.where(sides > 0, 0.5 / (sides > 0).sum(), 0.5 / (sides < 0).sum())
        linear = _linear_part(blocks, shares, vectoriser, space, gap / (np.linalg.norm(gap) or 1))
        return cls(*linear, vectoriser, space, lambda rows: np.diff(measure(rows))[:, 0])

    @classmethod
    def pc1(
        cls, blocks: Blocks, vectoriser: Vectoriser, space: Space, z: Floats, sides: Ints
    ) -> "FamilyScorer":
        """Labels choose only which end is up. `sides` is 0 for a block of neither."""
        direction = components(z)[0][:, 0]
        up, down = (z[sides == side] @ direction for side in (1, -1))
        if len(up) and len(down) and up.mean() < down.mean():
            direction = -direction
        linear = _linear_part(blocks, np.ones(len(z)), vectoriser, space, direction)
        return cls(*linear, vectoriser, space, lambda rows: rows @ direction)

    def curve(self, tokens: Ints, windows: Windows) -> Floats:
        vectoriser, chosen = self.vectoriser, self.space.features(self.vectoriser)

        def measure(counts: Sparse) -> Floats:
            return np.column_stack([(counts @ chosen).toarray(), counts @ vectoriser.per_type])

        sums = windows.sums(tokens, len(self.weights), measure)
        return self.score(self.space.standardise(sums[:, :-1] / np.maximum(sums[:, -1:], 1)))


def _linear_part(
    blocks: Blocks, shares: Floats, vectoriser: Vectoriser, space: Space, direction: Floats
) -> tuple[Stream, Floats, Floats, ItemWeights]:
    """How a projection moves with each type's rate, near its usual rate in the weighted blocks."""
    assert space.scaling
    columns = vectoriser.columns_of(space.vocabulary)
    usual = shares @ blocks.counts(vectoriser.stream)
    usual /= usual.sum()
    gains = vectoriser.of_type[:, columns] @ (direction * space.scaling.scale)
    total = vectoriser.per_type @ usual
    weights = (gains - vectoriser.per_type * (gains @ usual) / total) / total
    items = ItemWeights(vectoriser, columns, direction * space.scaling.scale / total)
    return vectoriser.stream, weights, usual, items
