"""This module divides a text among candidate authors (hands) who have known works of their own."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import combinations, pairwise

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.seams.contrast import Discriminant
from workbench.analysis.seams.division import (
    NONE_OF_THESE,
    FittedDivision,
    runs,
    seams_along,
    segment_means,
    strongest_of,
)
from workbench.analysis.seams.marked import HeldOutFits, unseen_scores
from workbench.analysis.segmenters.bottom_up import BottomUp
from workbench.analysis.segmenters.hidden_markov import KnownStates, change_costs, posteriors
from workbench.analysis.segmenters.seam import TEMPER, THRESHOLD, Finding
from workbench.analysis.segmenters.segmenter import Segmentation, changes, likeliest
from workbench.analysis.spaces.space import SEGMENT

SINGLE_SEAMS = BottomUp()
UNSEEN, SCATTER = 0.6, 0.3  # where an unseen work lies between 0 and its centroid, and its sd
OUTSIDER, OUTSIDER_SCATTER = 0.1, 0.45  # how common a third hand is, and its sd about 0
MORE_TURNS = 3  # changes that a path must find beyond the single seams, to take their place
LEAST_SHARE = 0.2  # of the text, for the lesser of two hands that take turns
TURN = 20.0  # of t², for each change after the second
STRANGER_COST = 0.2  # nats a segment, so that "none of these" needs more than a tie


class KnownHands:
    """This divides one text among `hands`, the candidate authors, who have known works.

    `discriminant` was fitted on those works, and scores the text's `tokens` on an axis between
    every two hands, with the first of the pair positive. `starts` holds the first tokens of the
    text's own divisions, such as chapters, where a change is likelier. `held_out` scores any
    passages of the text that were themselves trained on.
    """

    def __init__(
        self,
        discriminant: Discriminant,
        hands: Sequence[str],
        tokens: Ints,
        starts: Ints,
        held_out: HeldOutFits = (),
    ) -> None:
        self._held_out = held_out
        self.discriminant, self.hands, self.tokens = discriminant, tuple(hands), tokens
        self.starts, self.costs = starts, change_costs(len(tokens) // SEGMENT, starts)
        self.axis = cache(self._axis)
        self.means = cache(lambda a, b: segment_means(self.axis(a, b)))
        # The axes from the first hand to each other one span all the rest.
        axes = [discriminant.contrast(hands[0], other) for other in hands[1:]]
        rates = discriminant.rates[[discriminant.labels.index(hand) for hand in hands]]
        centroids = np.column_stack([rates @ a.weights - a.weights @ a.usual for a in axes])
        self.scores = np.column_stack([self.means(0, other) for other in range(1, len(hands))])
        self.middle = centroids.mean(axis=0)
        self.expected = UNSEEN * (centroids - self.middle)

    def _axis(self, a: int, b: int) -> Floats:
        first, second = self.hands[a], self.hands[b]
        return unseen_scores(self.discriminant, self._held_out, first, second, self.tokens)

    def divide(self, rivals: int = 1, all_present: bool = False) -> FittedDivision:
        """Divide the text among the candidate authors, dropping any who is not distinct enough.

        `rivals` is the number of labels from which the second of two candidates was picked. The
        more there were, the stronger a change must be. With `all_present`, no candidate is dropped.
        """
        rivals, present = max(rivals, len(self.hands) - 1), list(range(len(self.hands)))
        while True:
            path, fits = self._path(present)
            weakest, strength = self._weakest(path, rivals)
            if strength >= THRESHOLD or all_present:
                break
            present.remove(weakest)
        if len(self.hands) == 2:
            single = SINGLE_SEAMS.find(self.axis(0, 1), rivals, self.starts)
            shared = all_present or min(path.mean(), 1 - path.mean()) >= LEAST_SHARE
            turns = len(changes(path)) if shared else 0
            enough = 1 if all_present and not single.seams else len(single.seams) + MORE_TURNS
            if turns < enough:
                return self._named(single)
        seams = seams_along(path, self.axis, partial(self._strength, rivals=rivals), self.starts)
        finding = strongest_of(seams) if seams else self._closest(int(path[0]), rivals)
        sure = posteriors(fits / TEMPER, self.costs / TEMPER) if seams else self._whole_chances()
        a, b = sorted(np.argsort(-np.bincount(path, None, len(self.hands)), kind="stable")[:2])
        return FittedDivision(
            finding,
            len(self.tokens),
            self.hands,
            runs(path),
            sure,
            (int(a), int(b)),
            strength if seams else finding.best.strength,
            (),
            self.scores,
            self.discriminant.contrasts,
        )

    def _path(self, present: list[int]) -> Segmentation:
        """Return each segment's likeliest author, and the log-likelihoods (segments x authors).

        Only the authors whose indices are in `present` may be chosen. Each starts where their works
        lie, and is refitted on the stretches given to them. A text's own subject can shift all
        authors alike, so a second start is centred on the text.
        """
        handicaps = np.where(np.isin(range(len(self.hands)), present), 0, np.inf)
        handicaps += [STRANGER_COST * (hand == NONE_OF_THESE) for hand in self.hands]
        centred = self.scores.mean(axis=0) - self.expected[present].mean(axis=0)
        centres = (self.middle, centred)[: len(present)]
        starts = [KnownStates(centre + self.expected, handicaps) for centre in centres]
        return likeliest([*starts], self.scores, self.costs)

    def _strength(self, path: Ints, a: int, b: int, rivals: int) -> float:
        """Return how distinct the segments that `path` gives to authors `a` and `b` are.

        Each author's segments are pooled, and the two pools are scored like the sides of a single
        change of style. The score is lowered if the two alternate often, and for the number of
        `rivals` from which the second was picked.
        """
        by_hand = [self.means(a, b)[path == hand] for hand in (a, b)]
        lengths, means = (
            np.array([len(values) for values in by_hand]),
            np.array([e.mean() for e in by_hand]),
        )
        squares = sum(float(((values - values.mean()) ** 2).sum()) for values in by_hand)
        t, strength = (
            float(values[0])
            for values in SINGLE_SEAMS.strengths(lengths, means, squares, len(path))
        )
        # A path that may turn often can part any text's high segments from its low ones.
        turns = max(len(changes(path[np.isin(path, (a, b))])) - 2, 0)
        cost = TURN / 2 if self.hands[b] == NONE_OF_THESE else TURN  # that axis is the vaguer
        left = np.sqrt(max(1 - cost * turns / (t**2 + 1e-9), 0))
        return float(strength * left) - SINGLE_SEAMS.handicap(rivals)

    def _weakest(self, path: Ints, rivals: int) -> tuple[int, float]:
        """Return the author to drop first, and the strength between the two least distinct authors.

        `path` gives each segment's author. Of those two, the one to drop is the one whose known
        works their segments resemble less, or "none of these" if it is one of them and there are
        more than two candidates. The strength is infinite if the path has only one author.
        """
        pairs = {
            p: self._strength(path, *p, rivals) for p in combinations(np.unique(path).tolist(), 2)
        }
        if not pairs:
            return 0, np.inf
        a, b = min(pairs, key=pairs.__getitem__)
        if self.hands[b] == NONE_OF_THESE and len(self.hands) > 2:
            return b, pairs[a, b]
        return b if self.means(a, b)[np.isin(path, (a, b))].mean() > 0 else a, pairs[a, b]

    def _closest(self, hand: int, rivals: int) -> Finding:
        others = (sorted((hand, other)) for other in range(len(self.hands)) if other != hand)
        seams = (SINGLE_SEAMS.find(self.axis(*pair), rivals, self.starts).best for pair in others)
        return Finding((), max(seams, key=lambda seam: seam.strength))

    def _whole_chances(self) -> Floats:
        """Return the hands' probabilities (segments x hands) for a text that is all in one hand.

        The text's length adds no certainty, since whole works also stray from their author's
        centroid.
        """
        leans = np.zeros((len(self.hands),) * 2)
        for a, b in combinations(range(len(self.hands)), 2):
            leans[a, b] = self.means(a, b).mean()
        odds = np.exp(2 * UNSEEN / SCATTER**2 * np.clip(leans - leans.T, -1, 1).mean(axis=1))
        return np.tile(odds / odds.sum(), (len(self.scores), 1))

    def _named(self, finding: Finding) -> FittedDivision:
        """Divide the text at the changes of style in `finding`, and give each part an author.

        Each part goes to one of the two candidates, by its mean score on the axis that contrasts
        them. A part that scores midway between them may go to "none of these". Neighbouring parts
        never get the same answer.
        """
        edges = [0, *(seam.token for seam in finding.seams), len(self.tokens)]
        means = np.array([[self.axis(0, 1)[start:stop].mean()] for start, stop in pairwise(edges)])
        sampling = self.scores.var() * SEGMENT / np.diff(edges)[:, None]
        hands = tuple(dict.fromkeys((*self.hands, NONE_OF_THESE)))
        variances = np.array([SCATTER, SCATTER, OUTSIDER_SCATTER]) ** 2 + sampling
        gaps = np.clip(means, -1, 1) - [UNSEEN, -UNSEEN, 0]
        priors = np.log([(1 - OUTSIDER) / 2, (1 - OUTSIDER) / 2, OUTSIDER])
        fits = (priors - gaps**2 / (2 * variances) - np.log(variances) / 2)[:, : len(hands)]
        order, sure = _alternating(fits)
        segments = np.searchsorted(edges, (np.arange(len(self.scores)) + 0.5) * SEGMENT) - 1
        return FittedDivision(
            finding,
            edges[-1],
            hands,
            order,
            sure[segments],
            (0, 1),
            min(seam.strength for seam in finding.seams or [finding.best]),
            (),
            self.scores,
            self.discriminant.contrasts,
        )


def _alternating(fits: Floats) -> tuple[tuple[int, ...], Floats]:
    """Return the likeliest hand of each stretch, given that neighbours must differ in hand.

    `fits` holds log-likelihoods (stretches x hands). The hands' probabilities are returned too, in
    the same shape.
    """
    differ = 1 - np.eye(fits.shape[1])
    weights = np.exp(fits - fits.max(axis=1, keepdims=True)) + 1e-12
    after = np.ones_like(weights)
    for i in reversed(range(len(fits) - 1)):
        after[i] = differ @ (after[i + 1] * weights[i + 1])
        after[i] /= after[i].sum()
    order: list[int] = []
    sure, before = [], np.ones(fits.shape[1])
    for weight, later in zip(weights, after, strict=True):
        sure.append(before * weight * later / (before * weight @ later))
        order.append(int((sure[-1] * (differ[order[-1]] if order else 1)).argmax()))
        before = differ @ (before * weight / (before @ weight))
    return tuple(order), np.array(sure)
