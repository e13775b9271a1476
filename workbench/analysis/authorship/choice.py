"""This module draws one answer from several claims for a text: a name, none, or unsure."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from workbench.analysis.authorship.answer import Answer
from workbench.analysis.authorship.authentication import Authentication

SURE_OF_NAME, SURE_OF_NONE = 0.9, 0.75  # probabilities: a wrong name does the more harm


class Outcome(StrEnum):
    """This says whether a choice names a candidate, rules them all out, or does neither."""

    NAMED = "named"
    NONE = "none"
    UNSURE = "unsure"


@dataclass(frozen=True, eq=False)
class Choice:
    """A choice says which of some candidates wrote a text, and holds the claim for each."""

    claims: Sequence[Authentication]  # by falling score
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
        return [scores[0] - scores[1], *(score - scores[0] for score in scores[1:])]


def choose(claims: Sequence[Authentication]) -> Choice:
    """Choose among the claims for one text by Bayes's rule.

    Beforehand, the candidates are equally likely, and an outsider is as likely as all of them.
    """
    claims = sorted(claims, key=lambda claim: (-claim.score, claim.author))
    first, answers = claims[0], {claim.answer for claim in claims}
    curves = [claim.curve for claim in claims if claim.curve]
    uncalibrated = Choice(claims, Outcome.NONE if answers == {Answer.NO} else Outcome.UNSURE, None)
    if len(curves) < len(claims):
        return uncalibrated
    # The bound is put on the probability: two ratios at their own bound would hide which is nearer.
    logs = [curve.unbounded(np.array(c.score)) for curve, c in zip(curves, claims, strict=True)]
    odds = 10.0 ** np.clip(logs, -100, 100) / len(claims)
    best, none = float(odds[0] / (1 + odds.sum())), float(1 / (1 + odds.sum()))
    if best >= SURE_OF_NAME and first.answer is Answer.YES:
        return Choice(claims, Outcome.NAMED, min(best, 1 - 1 / (curves[0].different + 2)))
    if none >= SURE_OF_NONE and Answer.YES not in answers:
        return Choice(claims, Outcome.NONE, min(none, 1 - 1 / (curves[0].same + 2)))
    return uncalibrated
