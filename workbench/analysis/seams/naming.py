"""This module names the hand of a stretch or a scene only where it would pass as that hand's."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import combinations, pairwise

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.authorship.testimony import Finding, compare_with_own_works
from workbench.analysis.authorship.witnesses import COMMON_WORDS, GRAMMAR
from workbench.analysis.features.corpus import Corpus, TokenText
from workbench.analysis.references.references import References
from workbench.analysis.seams.division import (
    ANOTHER_STYLE,
    NONE_OF_THESE,
    SURE_OF_SCENE,
    UNSURE,
    FittedDivision,
    Stretch,
)
from workbench.analysis.seams.known import SCATTER
from workbench.analysis.seams.marked import unseen_scores
from workbench.analysis.seams.own_evidence import OwnEvidence, held_out_segments
from workbench.analysis.seams.scanner import Pair, Scanner, TrainingSet
from workbench.progress import Progress

SURE_OF_STRETCH = 0.5  # less than a scene needs, since its seams are evidence too
SHORTEST_TESTED = 2000  # tokens, to be compared with a hand's own works
_MOST_WORKS = 12


class Namer:
    """This judges parts of one divided text against the known works of its hands."""

    def __init__(
        self,
        scanner: Scanner,
        training: TrainingSet,
        texts: Sequence[str],
        division: FittedDivision,
        editions_differ: bool,
        progress: Progress,
    ) -> None:
        """Take the ids of the text's parts, and say if its hands are known from unlike editions.

        What is left of such a difference moves the whole text towards one hand. So scores are then
        taken about the midpoint of the text's own two hands, and with only one, none is sure.
        """
        self._corpus, self._training, self._division = scanner.corpus, training, division
        self._tokens = self._corpus.joined(texts)
        hands, fitted = training.hands, scanner.fitted(training)
        unseen = partial(unseen_scores, fitted, scanner.without_marked(training))
        known, counted = held_out_segments(scanner, training, progress), fitted.stream.joined(texts)
        scores = {pair: unseen(*pair, counted) for pair in combinations(hands, 2)}
        self._evidence = OwnEvidence(hands, scores, known)
        self.cannot_tell = editions_differ and not division.finding.seams
        if editions_differ:
            centred = {pair: self._centred(pair, of_pair) for pair, of_pair in scores.items()}
            self._evidence = OwnEvidence(hands, centred, known, doubt=SCATTER**2)
        self._unlike = {hand for hand in hands if self._is_unlike_own_works(hand)}

    def _places(self, hand: str) -> Ints:
        """Return the places of all the tokens that the division gives to a hand."""
        division = self._division
        owners = np.repeat(np.array(division.hands)[[*division.order]], np.diff(division.edges))
        return np.flatnonzero(owners == hand)

    def _centred(self, pair: Pair, scores: Floats) -> Floats:
        places = [self._places(hand) for hand in pair]
        if not all(map(len, places)):
            return scores
        middle = np.mean([scores[of_hand].mean() for of_hand in places])
        return np.asarray(scores - middle + self._evidence.middle(pair))

    def _is_unlike_own_works(self, hand: str) -> bool:
        """Return whether all that was given to a hand lies outside the range of its known works."""
        corpus, places = self._corpus, self._places(hand)
        if hand == NONE_OF_THESE or len(places) < SHORTEST_TESTED or self._training.marked:
            return False
        works = References.labelled(corpus, self._training.compared).canons[hand][:_MOST_WORKS]
        pool = [*(work.texts for work in works), ("",)]
        tokens = {text: corpus.tokens[text] for work in works for text in work.texts}
        tokens[""] = self._tokens[places]
        texts = (TokenText(text, corpus.types, own, text) for text, own in tokens.items())
        together = Corpus(texts, corpus.exclude, find_overlaps=False)
        test = compare_with_own_works((COMMON_WORDS, GRAMMAR), together, pool)
        return test is not None and test.findings == {Finding.OUTSIDE}

    def stretches(self) -> tuple[Stretch, ...]:
        """Judge each stretch between the seams, keeping its hand only if it passes as that."""
        division = self._division
        return tuple(
            self._judged(np.arange(start, stop), [division.hands[hand]], SURE_OF_STRETCH)
            for (start, stop), hand in zip(pairwise(division.edges), division.order, strict=True)
        )

    def scene(self, places: Ints) -> Stretch:
        """Judge the tokens at these places, whatever the division gives them to."""
        return self._judged(places, self._training.hands, SURE_OF_SCENE)

    def _judged(self, places: Ints, allowed: Collection[str], needed: float) -> Stretch:
        """Name the likeliest hand if it is `allowed` and has the probability `needed`.

        To say that a passage is by none of the known hands always takes as much as a scene does.
        """
        chances = self._evidence.probabilities(places)
        likeliest = max(chances, key=chances.__getitem__)
        hand, chance = likeliest, chances[likeliest]
        if self.cannot_tell:
            hand, chance = UNSURE, 1 / len(chances)
        elif (
            chance < (SURE_OF_SCENE if hand == NONE_OF_THESE else needed)
            or likeliest not in allowed
        ):
            hand = NONE_OF_THESE if self._is_a_third_writers(allowed, chances) else UNSURE
            chance = 1 - sum(chances.values()) if hand == NONE_OF_THESE else chance
        elif hand in self._unlike:
            hand = ANOTHER_STYLE
        return Stretch(int(places[0]), int(places[-1]) + 1, hand, chance)

    def _is_a_third_writers(self, allowed: Collection[str], chances: dict[str, float]) -> bool:
        """Return whether a stretch that was given to neither of two hands is likely neither's."""
        neither = NONE_OF_THESE in allowed and NONE_OF_THESE not in chances
        return neither and sum(chances.values()) < 1 - SURE_OF_STRETCH
