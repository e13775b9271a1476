"""This module describes a text that is divided among hands, meaning its known or supposed authors.

A seam is a change of hand. The seams of a division are the edges of its stretches, so the two
always agree.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import cache
from itertools import pairwise

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.blocks import block_means
from workbench.analysis.seams.axes import LinearAxis
from workbench.analysis.seams.contrast import Contrasts
from workbench.analysis.segmenters.seam import GRAIN, TEMPER, Finding, Seam, located
from workbench.analysis.segmenters.segmenter import changes
from workbench.analysis.spaces.space import SEGMENT

NONE_OF_THESE = "none of these"
UNSURE = "unsure"
ANOTHER_STYLE = "another style"  # nearest to one hand, and yet unlike its known works
SURE_OF_SCENE = 0.8  # the probability from which a scene or a chapter is given to a hand
SUREST = 0.99  # the model is too rough to be surer
_REACH = 1500  # tokens by which a seam may move from its segment's edge


@dataclass(frozen=True)
class Stretch:
    """A stretch is a range of tokens, with its author (hand) and that author's probability."""

    start: int
    stop: int
    hand: str
    probability: float


@dataclass(frozen=True, eq=False)
class Division:
    """A division gives each stretch of a text to a hand, which is a known or supposed author.

    `finding` holds the seams, the places where the hand changes. `posteriors` gives each hand's
    probability in each segment of `SEGMENT` tokens.
    """

    finding: Finding
    length: int
    hands: tuple[str, ...]  # the hands that were considered
    order: tuple[int, ...]  # each stretch's hand, as an index into `hands`
    posteriors: Floats  # segments x hands
    poles: tuple[int, int]  # the two hands that a curve is drawn between
    strength: float
    """This is the strength of the weakest split kept, or of the best one if none was kept."""
    judged: tuple[Stretch, ...]
    """These are the stretches as judged on their own evidence, where the hands have known works."""

    @property
    def edges(self) -> list[int]:
        """These are the bounds of the stretches in tokens: 0, every seam, and the text's length."""
        return [0, *(seam.token for seam in self.finding.seams), self.length]

    @property
    def stretches(self) -> list[Stretch]:
        """These are the ranges of tokens between the seams, each with its hand."""
        return [*self.judged] or [self.over(start, stop) for start, stop in pairwise(self.edges)]

    @property
    def shares(self) -> dict[str, float]:
        """This maps each hand that has any tokens to its share of them, the largest first."""
        sizes = Counter[str]()
        for stretch in self.stretches:
            sizes[stretch.hand] += stretch.stop - stretch.start
        return {hand: size / self.length for hand, size in sizes.most_common()}

    def over(self, start: int, stop: int) -> Stretch:
        """Return this range of tokens with the hand that has most of it.

        The probability is that hand's mean over the range, capped at `SUREST`.
        """
        sizes = np.diff(np.clip(self.edges, start, stop))
        if self.judged:
            most = self.judged[int(sizes.argmax())]
            same = np.array(
                [other.probability * (other.hand == most.hand) for other in self.judged]
            )
            return Stretch(start, stop, most.hand, float(same @ sizes) / (stop - start))
        hand = int(np.bincount(self.order, sizes).argmax())
        edges = np.append(np.arange(len(self.posteriors)) * SEGMENT, self.length)
        chance = np.diff(np.clip(edges, start, stop)) @ self.posteriors[:, hand] / (stop - start)
        return Stretch(start, stop, self.hands[hand], min(float(chance), SUREST))

    @property
    def watershed(self) -> Seam | None:
        """This is the change of author, if any, that parts the text almost cleanly in two.

        Nine tenths of each side must be by one author, and the two must differ. Of several such
        changes, it is the one that leaves most tokens with those authors.
        """
        edges, clean_seams = np.array(self.edges), []
        for seam in self.finding.seams:
            sides = (np.clip(edges, *side) for side in ((0, seam.token), (seam.token, self.length)))
            before, after = (np.bincount(self.order, np.diff(side)) for side in sides)
            pure = all(side.max() >= 0.9 * side.sum() for side in (before, after))
            if pure and before.argmax() != after.argmax():
                clean_seams.append((before.max() + after.max(), seam))
        return max(clean_seams, key=lambda pair: pair[0])[1] if clean_seams else None

    def sides(self, seam: Seam) -> tuple[str, str]:
        """Return the hand before a seam and the hand after it, as they are to be reported."""
        place = self.finding.seams.index(seam)
        before, after = self.judged[place : place + 2] or (None, None)
        return (before.hand, after.hand) if before and after else self.hands_beside(seam)

    def hands_beside(self, seam: Seam) -> tuple[str, str]:
        """Return the two of `hands` between which the search put a seam."""
        place = self.finding.seams.index(seam)
        return self.hands[self.order[place]], self.hands[self.order[place + 1]]


@dataclass(frozen=True, eq=False)
class FittedDivision(Division):
    """This is a division of a text among authors, with the fitted model that made it.

    `evidence` has a row of style coordinates for each segment, and `contrasts` gives the axis that
    scores text between any two of the authors.
    """

    evidence: Floats  # segments x whatever the hands were told apart by
    contrasts: Contrasts
    own_axis: LinearAxis | None = None  # between the poles, if it was fitted on the text itself

    def without_fit(self) -> Division:
        """Return the division alone, which can be stored."""
        return Division(**{part.name: getattr(self, part.name) for part in fields(Division)})

    def axis_at(self, seam: Seam) -> LinearAxis:
        """Return the axis on which a seam's `before` and `after` scores were measured."""
        labels = self.contrasts.labels
        pair = labels if len(labels) == 2 else self.hands_beside(seam)
        return self.contrasts.between(*sorted(pair, key=self.hands.index))


def runs(path: Ints) -> tuple[int, ...]:
    """Collapse a path, which gives each segment's author, to one entry for each unbroken run."""
    return tuple(path[[0, *changes(path)]].tolist())


def segment_means(scores: Floats) -> Floats:
    """Return the mean of the tokens' scores in each whole segment, dropping any remainder."""
    return block_means(scores, SEGMENT)


def seams_along(
    path: Ints,
    axis: Callable[[int, int], Floats],
    strength: Callable[[Ints, int, int], float],
    starts: Ints,
) -> tuple[Seam, ...]:
    """Return a seam for each change of author in `path`, placed to within `GRAIN` tokens.

    `path` gives the author of each segment as a number. For two such numbers, `axis` gives every
    token's score between those authors. `strength` says how distinct they are in a path, which is
    given with all but a seam's own two stretches set to -1. `starts` holds the first tokens of the
    text's own divisions, such as chapters.
    """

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
        beside = np.full(len(path), -1)
        beside[start // SEGMENT : stop // SEGMENT] = path[start // SEGMENT : stop // SEGMENT]
        seams.append(Seam(token, earliest, latest, *sides, strength(beside, *sorted((a, b)))))
    return tuple(seams)


def strongest_of(seams: Sequence[Seam]) -> Finding:
    """Return a finding that holds these seams, with the strongest as its best."""
    return Finding(tuple(seams), max(seams, key=lambda seam: seam.strength))
