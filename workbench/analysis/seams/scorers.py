"""Fixed axes on which any stretch of text can be measured, and the words that move it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.explore.axis import components
from workbench.analysis.features.blocks import Blocks, Space
from workbench.analysis.features.windows import Windows


class Pull(NamedTuple):
    """A word's part in a score. Positive pulls to the first label."""

    word: int
    pull: float
    times: int
    expected: float  # a word pulls by its absence too


@dataclass(frozen=True, eq=False)
class Scorer:
    """An axis that is linear in word rates. `usual` holds the rates that score zero."""

    weights: Floats
    usual: Floats

    def scores(self, tokens: Ints) -> Floats:
        """Of each token."""
        scores: Floats = self.weights[tokens] - self.weights @ self.usual
        return scores

    def curve(self, tokens: Ints, windows: Windows) -> Floats:
        running = np.concatenate([[0], np.cumsum(self.scores(tokens))])
        starts = windows.starts(len(tokens))
        curve: Floats = (running[starts + windows.size] - running[starts]) / windows.size
        return curve

    def pulls(self, tokens: Ints, most: int, against: Ints | None = None) -> list[Pull]:
        """The `most` strongest each way, strongest first, against the zero or another stretch."""
        types = len(self.weights)
        usual = self.usual if against is None else np.bincount(against, None, types) / len(against)
        counts, expected = np.bincount(tokens, minlength=types), usual * len(tokens)
        pulls = (counts - expected) * self.weights / len(tokens)
        moving = np.flatnonzero(pulls)
        order = moving[np.argsort(-np.abs(pulls[moving]), kind="stable")]
        words = [*order[pulls[order] > 0][:most].tolist(), *order[pulls[order] < 0][:most].tolist()]
        return [Pull(w, float(pulls[w]), int(counts[w]), float(expected[w])) for w in words]


@dataclass(frozen=True, eq=False)
class FamilyScorer(Scorer):
    """An axis in one family's z-scores. Its word weights are the linear part of it."""

    space: Space

    def z_scores(self, tokens: Ints, windows: Windows) -> Floats:
        items, types = self.space.items, len(self.weights)
        chosen = items.of_type[:, self.space.columns]

        def measure(counts: Sparse) -> Floats:
            return np.column_stack([(counts @ chosen).toarray(), counts @ items.per_type])

        sums = windows.sums(tokens, types, measure)
        z: Floats = (
            sums[:, :-1] / np.maximum(sums[:, -1:], 1) - self.space.mean
        ) * self.space.scale
        return z


@dataclass(frozen=True, eq=False)
class Lean(FamilyScorer):
    """The paper's: how much nearer a window is to the first centroid than to the second."""

    centroids: Floats

    @classmethod
    def fit(cls, blocks: Blocks, space: Space, z: Floats, sides: Ints) -> "Lean":
        """`sides` is +1 for each block of the first label, and −1 for the second."""
        centroids = np.array([z[sides > 0].mean(axis=0), z[sides < 0].mean(axis=0)])
        gap = centroids[0] - centroids[1]
        shares = np.where(sides > 0, 0.5 / (sides > 0).sum(), 0.5 / (sides < 0).sum())
        usual = _rates(blocks, shares)
        weights = _word_weights(space, gap / (np.linalg.norm(gap) or 1), usual)
        return cls(weights, usual, space, centroids)

    def curve(self, tokens: Ints, windows: Windows) -> Floats:
        z = self.z_scores(tokens, windows)
        first, second = (np.linalg.norm(z - centroid, axis=1) for centroid in self.centroids)
        lean: Floats = second - first
        return lean


@dataclass(frozen=True, eq=False)
class FirstAxis(FamilyScorer):
    """PC1. Labels choose only which end is up."""

    direction: Floats

    @classmethod
    def fit(cls, blocks: Blocks, space: Space, z: Floats, sides: Ints) -> "FirstAxis":
        """`sides` is as for `Lean`, with 0 for a block of neither label."""
        direction = components(z)[0][:, 0]
        if (sides > 0).any() and (sides < 0).any():
            scores = z @ direction
            direction = direction * (
                1 if scores[sides > 0].mean() >= scores[sides < 0].mean() else -1
            )
        usual = _rates(blocks, np.ones(len(z)))
        return cls(_word_weights(space, direction, usual), usual, space, direction)

    def curve(self, tokens: Ints, windows: Windows) -> Floats:
        pc1: Floats = self.z_scores(tokens, windows) @ self.direction
        return pc1


def _rates(blocks: Blocks, shares: Floats) -> Floats:
    counts = shares @ blocks.counts
    rates: Floats = counts / counts.sum()
    return rates


def _word_weights(space: Space, direction: Floats, usual: Floats) -> Floats:
    """How a z-score projection moves with each word's rate, near the usual rates."""
    items, per_item = space.items, direction * space.scale
    gains = items.of_type[:, space.columns] @ per_item
    total = items.per_type @ usual
    weights: Floats = (gains - items.per_type * (gains @ usual) / total) / total
    return weights
