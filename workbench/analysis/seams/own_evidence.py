"""This module gives a scene or a stretch to a known hand on its own words alone.

What a score means is learnt from the hands' known works, each held out in turn and cut to the
length of the scene. So a short scene is unsure, however sure its neighbours are.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.blocks import block_means
from workbench.analysis.seams.division import NONE_OF_THESE, SUREST, segment_means
from workbench.analysis.seams.known import OUTSIDER, OUTSIDER_SCATTER, SCATTER, UNSEEN
from workbench.analysis.seams.known_texts import held_out
from workbench.analysis.seams.scanner import Pair, Scanner, TrainingSet
from workbench.analysis.spaces.space import SEGMENT
from workbench.errors import InputError
from workbench.progress import Progress

SHORTEST = 100  # tokens: fewer get no hand
PRIOR_WORKS = 2  # the weight of what is usual among works, beside the hand's own
FREEDOM = 6  # of Student's t, since an odd scene is commoner than a normal curve allows
_FEWEST_BLOCKS = 6  # from which to measure how passages of one length vary

HeldOut = Mapping[Pair, Mapping[str, Sequence[Floats]]]
"""For each two hands and each of the two, this has each known work's segments' held-out scores."""


def held_out_segments(scanner: Scanner, training: TrainingSet, progress: Progress) -> HeldOut:
    """Score every known work, without itself, on the axis between its hand and each other one."""

    def measure() -> HeldOut:
        pairs = list(combinations(training.hands, 2))
        works = {pair: {hand: dict[str, list[Floats]]() for hand in pair} for pair in pairs}
        for rest, texts in held_out(scanner, training, SEGMENT, progress):
            try:
                axes = {pair: scanner.fitted(rest).contrast(*pair) for pair in pairs}
            except InputError:
                continue  # what is left cannot be told apart, so these works give no evidence
            for text, (pair, axis) in ((text, item) for text in texts for item in axes.items()):
                if (hand := training.labels[text]) in pair:
                    scores = segment_means(axis.scores(axis.stream.tokens[text]))
                    works[pair][hand].setdefault(scanner.corpus.work[text], []).append(scores)
        return {
            pair: {hand: [*map(np.concatenate, own.values())] for hand, own in by_hand.items()}
            for pair, by_hand in works.items()
        }

    return scanner.corpus.kept(("held-out segments", training), measure)


@dataclass(frozen=True)
class Expectation:
    """This says where a new work of one hand's lies on an axis: its mean, and its variance."""

    mean: float
    variance: float

    @classmethod
    def of(cls, works: Sequence[Floats], usual: float) -> "Expectation":
        """Estimate both from held-out works' segments, drawn towards the `usual` mean."""
        means = np.array([segments.mean() for segments in works])
        mean = (means.sum() + usual) / (len(means) + 1)
        squares = float(((means - mean) ** 2).sum()) + PRIOR_WORKS * SCATTER**2
        return cls(float(mean), squares / (len(means) + PRIOR_WORKS) * (1 + 1 / (len(means) + 1)))


def passage_variance(works: Sequence[Floats], tokens: int) -> float:
    """Return the variance of passages of so many tokens about the mean of their work.

    It is measured on the longest blocks that the works have enough of, and scaled from those.
    """
    size = max(1, tokens // SEGMENT)
    while size > 1 and sum(max(len(work) // size - 1, 0) for work in works) < _FEWEST_BLOCKS:
        size //= 2
    blocks = [block_means(work, size) for work in works]
    squares = sum(float(means.var()) * len(means) for means in blocks if len(means))
    freedom = sum(max(len(means) - 1, 0) for means in blocks)
    return squares / max(freedom, 1) * size * SEGMENT / tokens


class OwnEvidence:
    """This judges any tokens of one text, among the hands of one training set."""

    def __init__(
        self, hands: Sequence[str], scores: Mapping[Pair, Floats], known: HeldOut, doubt: float = 0
    ) -> None:
        """Take the score of each of the text's tokens between every two hands, the first positive.

        `doubt` is a further variance, for a text that may lie astray on the axes as a whole.
        """
        self._hands, self._scores, self._known, self._doubt = hands, scores, known, doubt
        self._expected = {
            pair: [
                Expectation.of(known[pair][hand], side * UNSEEN)
                for hand, side in zip(pair, (1, -1), strict=True)
            ]
            for pair in scores
        }
        self._own = {pair: [segment_means(of_pair)] for pair, of_pair in scores.items()}

    def middle(self, pair: Pair) -> float:
        """Return the score that lies midway between two hands' held-out works."""
        return sum(expected.mean for expected in self._expected[pair]) / 2

    def probabilities(self, tokens: Ints) -> dict[str, float]:
        """Return each hand's probability for the tokens at these places.

        It is the least that the hand gets against any one other, so they need not sum to 1.
        """
        if len(tokens) < SHORTEST:
            return dict.fromkeys(self._hands, 1 / len(self._hands))
        least = dict.fromkeys(self._hands, SUREST)
        for pair, scores in self._scores.items():
            chances = self._between(pair, float(scores[tokens].mean()), len(tokens))
            least |= {hand: min(least[hand], p) for hand, p in zip(pair, chances, strict=True)}
        return least

    def _between(self, pair: Pair, score: float, tokens: int) -> list[float]:
        """Return two hands' probabilities for a passage. The rest is that of a third writer."""
        works = [work for of_hand in self._known[pair].values() for work in of_hand]
        noise = passage_variance(works or self._own[pair], tokens) + self._doubt
        first, second = self._expected[pair]
        if first.mean <= second.mean:
            return [0.5, 0.5]
        # To lie beyond a hand's usual place is no less like that hand.
        score = float(np.clip(score, second.mean - np.sqrt(noise), first.mean + np.sqrt(noise)))
        density = partial(_density, score)
        odds = [density(hand.mean, hand.variance + noise) for hand in (first, second)]
        prior = 0 if NONE_OF_THESE in self._hands else 2 * OUTSIDER / (1 - OUTSIDER)
        third = prior * density(self.middle(pair), OUTSIDER_SCATTER**2 + noise)
        return [of_hand / (sum(odds) + third) for of_hand in odds]


def _density(score: float, mean: float, variance: float) -> float:
    """Return the density of Student's t about a mean, up to a constant."""
    squared = (score - mean) ** 2 / variance
    return float((1 + squared / FREEDOM) ** (-(FREEDOM + 1) / 2) / np.sqrt(variance))
