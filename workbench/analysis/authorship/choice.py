"""One answer from several claims for a text: a name, none of these, or unsure."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analysis.authorship.authentication import Authentication
from workbench.analysis.authorship.likelihood import Answer

NONE = "none"
SURE_OF_NAME, SURE_OF_NONE = 0.9, 0.75  # probabilities: a wrong name does the more harm


@dataclass(frozen=True, eq=False)
class Choice:
    claims: Sequence[Authentication]  # by falling score
    named: str | None
    nobody: bool
    probability: float | None  # of the answer, where there is one that trials can vouch for

    @property
    def answer(self) -> str:
        return self.named or (NONE if self.nobody else Answer.UNSURE.value)

    @property
    def margins(self) -> list[float | None]:
        """Each score less the best of the others."""
        scores = [claim.score for claim in self.claims]
        if len(scores) < 2:
            return [None] * len(scores)
        return [scores[0] - scores[1], *(score - scores[0] for score in scores[1:])]


def choose(claims: Sequence[Authentication]) -> Choice:
    """Beforehand, none of these is as likely as all the candidates together, who are alike."""
    claims = sorted(claims, key=lambda claim: (-claim.score, claim.author))
    first, answers = claims[0], {claim.answer for claim in claims}
    curves = [claim.curve for claim in claims if claim.curve]
    if len(curves) < len(claims):
        return Choice(claims, None, answers == {Answer.NO}, None)
    # The bound is put on the probability: two ratios at their own bound would hide which is nearer.
    logs = [curve.unbounded(np.array(c.score)) for curve, c in zip(curves, claims, strict=True)]
    odds = 10.0 ** np.clip(logs, -100, 100) / len(claims)
    best, none = float(odds[0] / (1 + odds.sum())), float(1 / (1 + odds.sum()))
    if best >= SURE_OF_NAME and first.answer is Answer.YES:
        return Choice(claims, first.author, False, min(best, 1 - 1 / (curves[0].different + 2)))
    if none >= SURE_OF_NONE and Answer.YES not in answers:
        return Choice(claims, None, True, min(none, 1 - 1 / (curves[0].same + 2)))
    return Choice(claims, None, answers == {Answer.NO}, None)
