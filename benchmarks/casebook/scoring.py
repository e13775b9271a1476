"""What counts as right, unsure, missed and wrong. docs/casebook.md gives the rules in words."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from benchmarks.casebook.library import CaseError

Outcome = Literal["right", "unsure", "missed", "wrong", "unscored"]
OUTCOMES: tuple[Outcome, ...] = ("right", "unsure", "missed", "wrong")
BAR = 0.85  # the share of tokens that a right division gives to the right hand


class Span(NamedTuple):
    """The tokens from `start` up to but not including `stop`, and their hand."""

    start: int
    stop: int
    hand: str


class Score(NamedTuple):
    """An outcome, the answer in a few words, and for a division the share of tokens right."""

    outcome: Outcome
    answer: str
    tokens_right: float | None = None


def score_claim(answer: str, genuine: bool | None) -> Score:
    """Score a yes, no or unsure. `genuine` is None where scholars do not agree."""
    if answer not in ("yes", "no", "unsure"):
        raise CaseError(f'The casebook does not know how to score the answer "{answer}".')
    if genuine is None:
        return Score("unscored", answer)
    if answer == "unsure":
        return Score("unsure", answer)
    return Score("right" if (answer == "yes") == genuine else "wrong", answer)


def score_whole(search: str, division: Sequence[Span]) -> Score:
    """Score the search of a text by one author. `search` is the `outcome` of `localize`."""
    if _withheld(search):
        return Score("unsure", search)
    return Score("wrong", _hands(division)) if search == "seams" else Score("right", "no seam")


def score_change(
    search: str, division: Sequence[Span], truth: Sequence[Span], named: bool = False
) -> Score:
    """Score the search of a text by several hands.

    A division that is `named`, because it had references, must give each hand its true name.
    Otherwise its hands are paired one to one with the true ones, so that most tokens agree.
    """
    if _withheld(search):
        return Score("unsure", search)
    if search != "seams" and not (named and division):
        return Score("missed", "no seam")
    if division[-1].stop != truth[-1].stop:
        raise CaseError("The division and the truth do not cover the same tokens.")
    authors, hands = _names(truth), _names(division)
    shared = np.zeros((len(authors), len(hands)), np.int64)
    for true in truth:
        for span in division:
            overlap = min(true.stop, span.stop) - max(true.start, span.start)
            shared[authors.index(true.hand), hands.index(span.hand)] += max(overlap, 0)
    right = np.zeros(len(authors), np.int64)
    if named:
        right = (shared * np.equal.outer(np.array(authors), np.array(hands))).sum(axis=1)
    else:
        rows, columns = linear_sum_assignment(shared, maximize=True)
        right[rows] = shared[rows, columns]
    share = float(right.sum() / shared.sum())
    answer = _hands(division) if search == "seams" else f"all given to {hands[0]}"
    if share >= BAR and _finds_the_lesser_hands(right, shared.sum(axis=1)):
        return Score("right", answer, share)
    if not named and _only_merges_authors(shared):
        return Score("missed", f"only {len(hands)} of {len(authors)} hands", share)
    return Score("wrong", answer, share)


def _withheld(search: str) -> bool:
    if search not in ("seams", "none found", "cannot tell", "not searched"):
        raise CaseError(f'The casebook does not know how to score the outcome "{search}".')
    return search in ("cannot tell", "not searched")


def _names(division: Sequence[Span]) -> list[str]:
    return list(dict.fromkeys(span.hand for span in division))


def _hands(division: Sequence[Span]) -> str:
    return f"{len(_names(division))} hands in {len(division)} stretches"


def _finds_the_lesser_hands(right: NDArray[np.int64], written: NDArray[np.int64]) -> bool:
    """Whether most of what the main author did not write is right.

    Without this, any small false seam would pass in a text that is 85% one author's.
    """
    main = written.argmax()
    return bool(2 * (right.sum() - right[main]) > written.sum() - written[main])


def _only_merges_authors(shared: NDArray[np.int64]) -> bool:
    """Whether there are too few hands, but each is made of whole authors, up to the bar."""
    authors, hands = shared.shape
    each_hand_has_an_author = len(set(shared.argmax(axis=1))) == hands
    kept_together = shared.max(axis=1).sum() / shared.sum()
    return bool(hands < authors and each_hand_has_an_author and kept_together >= BAR)
