"""This module lets passages of a text train its own axis, without vouching for themselves.

The tokens marked for a hand are cut into parts, and each part is scored by a fit that lacks it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.seams.contrast import Discriminant

PARTS = 4


class Marked(NamedTuple):
    """These tokens of the text that is to be divided were given to a hand, to train on."""

    hand: str
    start: int
    stop: int


class MarkedPart(NamedTuple):
    """This is a part of the tokens marked for one hand, which serves as one of its works."""

    id: str
    hand: str
    fold: int  # the parts of one fold are held out together
    places: Ints


HeldOutFits = Sequence[tuple[Discriminant, Ints]]
"""Each is a fit, with the places of the marked tokens that it was made without."""


def marked_parts(marks: Sequence[Marked]) -> list[MarkedPart]:
    """Cut the tokens that are marked for each hand into equal parts."""
    parts = []
    for hand in dict.fromkeys(mark.hand for mark in marks):
        places = np.concatenate([np.arange(m.start, m.stop) for m in marks if m.hand == hand])
        for fold, own in enumerate(np.array_split(places, PARTS)):
            parts.append(MarkedPart(f"{hand}, part {fold + 1}", hand, fold, own))
    return parts


def unseen_scores(
    fitted: Discriminant, held_out: HeldOutFits, first: str, second: str, tokens: Ints
) -> Floats:
    """Return each token's score between two hands, from a fit that was not trained on it."""
    scores = fitted.contrast(first, second).scores(tokens)
    for fit, places in held_out:
        scores[places] = fit.contrast(first, second).scores(tokens)[places]
    return scores
