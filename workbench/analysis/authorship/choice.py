"""This module draws one answer from several claims for a text: a name, none, or unsure."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from workbench.analysis.authorship.answer import Answer
from workbench.analysis.authorship.authentication import Authentication

SURE_OF_NAME = 0.9  # the probability at which one of several candidates is named
_SURE_OF_NONE = 0.75  # below this, the ratios are not what ruled the candidates out


class Outcome(StrEnum):
    """This says whether a choice names a candidate, rules them all out, or does neither."""

    NAMED = "named"
    NONE = "none"
    UNSURE = "unsure"


@dataclass(frozen=True, eq=False)
class Choice:
    """A choice says which of some candidates wrote a text, and holds the claim for each."""

    claims: Sequence[
        Authentication
    ]  # any yes first and any no last, and otherwise by falling score
    outcome: Outcome
    probability: float | None  # of the answer, where there is one that trials can vouch for

    @property
    def named(self) -> str | None:
        """This is the candidate who is named, or None if the outcome names nobody."""
        return self.claims[0].author if self.outcome is Outcome.NAMED else None

    @property
    def margins(self) -> list[float | None]:
        """These are the candidates' scores, each less the best of the others."""
        scores = [claim.score for claim in self.claims]
        if len(scores) < 2:
            return [None] * len(scores)
        best, second = sorted(scores, reverse=True)[:2]
        return [score - (second if score == best else best) for score in scores]


def choose(claims: Sequence[Authentication]) -> Choice:
    """Choose among the claims for one text, never against the answer that any gets alone.

    "None of these" takes a no for every candidate, and a name takes a yes. Where that yes has a
    ratio, Bayes's rule allows for the number of candidates: beforehand they are equally likely, and
    an outsider is as likely as all of them.
    """
    rank = {Answer.YES: 0, Answer.UNSURE: 1, Answer.NO: 2}
    claims = sorted(claims, key=lambda claim: (rank[claim.answer], -claim.score, claim.author))
    first, weighing = claims[0], claims[0].comparison.weighing
    odds = np.array([_ratio(claim) for claim in claims]) / len(claims)
    if first.answer is Answer.NO:
        # The bound is put on the probability: two ratios at their own bounds would hide a gap.
        none = float(1 / (1 + odds.sum()))
        bound = 1 - 1 / (weighing.curve.same + 2) if weighing and none >= _SURE_OF_NONE else None
        return Choice(claims, Outcome.NONE, bound and min(none, bound))
    rivals = [claim for claim in claims[1:] if claim.answer is Answer.YES]
    if first.answer is Answer.UNSURE or any(not c.comparison.weighing for c in rivals):
        return Choice(claims, Outcome.UNSURE, None)
    if weighing is None:
        return Choice(claims, Outcome.UNSURE if rivals else Outcome.NAMED, None)
    if (best := float(odds[0] / (1 + odds.sum()))) >= SURE_OF_NAME:
        return Choice(claims, Outcome.NAMED, min(best, 1 - 1 / (weighing.curve.different + 2)))
    return Choice(claims, Outcome.UNSURE, None)


def _ratio(claim: Authentication) -> float:
    """Return a claim's unbounded likelihood ratio. With no peers it is 1, or 0 if ruled out."""
    if (weighing := claim.comparison.weighing) is None:
        return float(claim.answer is not Answer.NO)
    return float(10.0 ** np.clip(weighing.curve.unbounded(np.array(weighing.figure)), -100, 100))
