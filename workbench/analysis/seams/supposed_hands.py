"""This module names the hands of a division that had no references, and judges its scenes."""

from dataclasses import replace

import numpy as np
import scipy

from workbench.analysis.arrays import Ints
from workbench.analysis.seams.division import SURE_OF_SCENE, SUREST, UNSURE, FittedDivision, Stretch
from workbench.analysis.segmenters.hidden_markov import gaussian_fits
from workbench.analysis.segmenters.seam import TEMPER
from workbench.analysis.segmenters.unknown_states import held_out_scores
from workbench.analysis.spaces.space import SEGMENT

_MOST_EVIDENCE = 8  # segments' worth, that one scene can give


def with_known_hand(division: FittedDivision, name: str, known: Ints) -> FittedDivision:
    """Give `name` to the supposed author in a division whose style is nearest to a known text.

    `known` holds that text's tokens. A division with no change of author is returned unchanged,
    since no part of it is nearer than another.
    """
    if not division.finding.seams:
        return division
    nearest, *others = division.hands
    for hand in others:
        if division.contrasts.between(hand, nearest).scores(known).mean() > 0:
            nearest = hand
    names = {name: nearest, nearest: name}  # the label may itself be "hand B"
    hands = tuple(names.get(hand, hand) for hand in division.hands)
    return replace(division, hands=hands, contrasts=division.contrasts.renamed(hands))


def own_hand(division: FittedDivision, start: int, stop: int) -> Stretch:
    """Give a range of tokens to one of a division's supposed authors, on its own words alone.

    Each author's style is taken from the rest of the text, so the range cannot vouch for itself.
    """
    points, hands = division.evidence, len(division.hands)
    middles = (np.arange(len(points)) + 0.5) * SEGMENT
    path = np.array(division.order)[np.searchsorted(division.edges, middles) - 1]
    inside = (middles >= start) & (middles < stop)
    if not (division.finding.seams and inside.any()):
        return Stretch(
            start, stop, UNSURE if division.finding.seams else division.hands[0], 1 / hands
        )
    if len(np.unique(path[~inside])) < hands:  # it is all that one author has
        return division.over(start, stop)
    rest, others = points[~inside], path[~inside]
    centres = np.array([rest[others == hand].mean(axis=0) for hand in range(hands)])
    scores = np.empty((len(points), hands))
    scores[inside], scores[~inside] = points[inside] @ centres.T, held_out_scores(rest, others)
    scores = scores[:, :1] - scores[:, 1:]
    means = np.array([scores[~inside][others == hand].mean(axis=0) for hand in range(hands)])
    # A scene has a subject and speakers of its own, so its length soon adds no certainty.
    weight = 1 / (TEMPER / inside.sum() + 1 / _MOST_EVIDENCE)
    chances = scipy.special.softmax(gaussian_fits(scores, means)[inside].mean(axis=0) * weight)
    chance = min(float(chances.max()), SUREST)
    hand = division.hands[int(chances.argmax())] if chance >= SURE_OF_SCENE else UNSURE
    return Stretch(start, stop, hand, chance)
