"""A text divided among hands. Its seams are the edges of its stretches, so the two agree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.seams.contrast import Contrasts
from workbench.analysis.seams.detection import GRAIN, TEMPER, Finding, Seam, located
from workbench.analysis.seams.paths import SEGMENT, changes
from workbench.analysis.seams.scorers import Scorer

NONE_OF_THESE = "none of these"
SUREST = 0.99  # the model is too rough to be surer
_REACH = 1500  # tokens by which a seam may move from its segment's edge


@dataclass(frozen=True)
class Stretch:
    start: int
    stop: int
    hand: str
    probability: float


@dataclass(frozen=True, eq=False)
class Division:
    finding: Finding
    length: int
    hands: tuple[str, ...]  # those that were considered
    order: tuple[int, ...]  # each stretch's place among them
    chances: Floats  # segments x hands
    evidence: Floats  # segments x whatever the hands were told apart by
    contrasts: Contrasts
    poles: tuple[int, int] = 0, 1  # the two hands that a curve is drawn between
    own_axis: Scorer | None = None  # between those, if it was fitted on the text itself

    @property
    def edges(self) -> list[int]:
        return [0, *(seam.token for seam in self.finding.seams), self.length]

    @property
    def stretches(self) -> list[Stretch]:
        return [self.over(start, stop) for start, stop in pairwise(self.edges)]

    @property
    def shares(self) -> dict[str, float]:
        """Of the tokens, for each hand that has any. The largest comes first."""
        sizes = np.bincount(self.order, np.diff(self.edges)) / self.length
        return {self.hands[h]: float(sizes[h]) for h in np.argsort(-sizes) if sizes[h]}

    def over(self, start: int, stop: int) -> Stretch:
        """The hand that has most of these tokens, and its mean probability across them."""
        hand = int(np.bincount(self.order, np.diff(np.clip(self.edges, start, stop))).argmax())
        edges = np.append(np.arange(len(self.chances)) * SEGMENT, self.length)
        chance = np.diff(np.clip(edges, start, stop)) @ self.chances[:, hand] / (stop - start)
        return Stretch(start, stop, self.hands[hand], min(float(chance), SUREST))

    @property
    def watershed(self) -> Seam | None:
        """Among many seams, one that leaves nine tenths of each side in one hand."""
        edges, found = np.array(self.edges), []
        for seam in self.finding.seams:
            sides = (np.clip(edges, *side) for side in ((0, seam.token), (seam.token, self.length)))
            before, after = (np.bincount(self.order, np.diff(side)) for side in sides)
            pure = all(side.max() >= 0.9 * side.sum() for side in (before, after))
            if pure and before.argmax() != after.argmax():
                found.append((before.max() + after.max(), seam))
        return max(found, key=lambda pair: pair[0])[1] if found else None

    def sides(self, seam: Seam) -> tuple[str, str]:
        """The hands before and after."""
        place = self.finding.seams.index(seam)
        return self.hands[self.order[place]], self.hands[self.order[place + 1]]

    def axis_at(self, seam: Seam) -> Scorer:
        """The one on which its `before` and `after` were measured."""
        labels = self.contrasts.labels
        pair = labels if len(labels) == 2 else self.sides(seam)
        return self.contrasts.between(*sorted(pair, key=self.hands.index))


def runs(path: Ints) -> tuple[int, ...]:
    return tuple(path[[0, *changes(path)]].tolist())


def segment_means(scores: Floats) -> Floats:
    means: Floats = scores[: len(scores) // SEGMENT * SEGMENT].reshape(-1, SEGMENT).mean(axis=1)
    return means


def seams_along(
    path: Ints,
    axis: Callable[[int, int], Floats],
    strength: Callable[[int, int], float],
    starts: Ints,
) -> tuple[Seam, ...]:
    """A path's changes, each placed to the grain. `axis` scores the tokens between two hands."""

    @cache
    def measured(a: int, b: int) -> tuple[Floats, float, float, float]:
        means = segment_means(scores := axis(a, b))
        noise = float(np.mean(np.diff(means) ** 2)) / 2 * SEGMENT + 1e-9
        return scores, float(means[path == a].mean()), float(means[path == b].mean()), noise

    edges, seams = [0, *(changes(path) * SEGMENT).tolist(), len(path) * SEGMENT], []
    for place, (a, b) in enumerate(pairwise(runs(path))):
        start, at, stop = edges[place : place + 3]
        scores, upper, lower, noise = measured(*sorted((a, b)))
        old, new = (upper, lower) if a < b else (lower, upper)
        first = max(at - _REACH, (start + at) // 2 // GRAIN * GRAIN + 2 * GRAIN)
        places = np.arange(first, min(at + _REACH, (at + stop) // 2) + 1, GRAIN)
        stays = np.cumsum((scores[first - 1 : places[-1]] - (old + new) / 2) * (old - new))
        token, earliest, latest = located(places, stays[::GRAIN] / (noise * TEMPER), starts)
        sides = float(scores[start:at].mean()), float(scores[at:stop].mean())
        seams.append(Seam(token, earliest, latest, *sides, strength(*sorted((a, b)))))
    return tuple(seams)


def strongest_of(seams: Sequence[Seam]) -> Finding:
    return Finding(tuple(seams), max(seams, key=lambda seam: seam.strength))
