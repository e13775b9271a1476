"""This module draws one answer from the author's own works and from the comparison with others."""

from typing import NamedTuple

from workbench.analysis.authorship.answer import AbstentionReason, Answer, Ground
from workbench.analysis.authorship.comparison import Comparison
from workbench.analysis.authorship.metre import MetreTest
from workbench.analysis.authorship.testimony import Finding, OwnWorksTest


class Decision(NamedTuple):
    """This is an answer, with its ground if it is yes or no, and its reason if it is unsure."""

    answer: Answer
    ground: Ground | None = None
    reason: AbstentionReason | None = None


def unsure(reason: AbstentionReason) -> Decision:
    """Return the decision to give no answer, for this reason."""
    return Decision(Answer.UNSURE, reason=reason)


def weigh(own: OwnWorksTest | None, others: Comparison) -> Decision:
    """Decide a claim. The author's own works come first, and any disagreement is unsure.

    A yes needs a test that could have rejected someone of the author's kind. That is either a range
    of own works that is narrow enough, or a comparison with the author's peers.
    """
    own_answer, has_peers = own.answer if own else Answer.UNSURE, others.weighing is not None
    # In a varied canon, a narrow subject can carry a genuine text outside the range.
    unconfirmed = own_answer is Answer.NO and not ((own and own.has_power) or others.doubts)
    if unconfirmed and others.answer is not Answer.NO:
        return unsure(AbstentionReason.DISAGREEMENT)
    if own_answer is Answer.YES and not has_peers:
        return Decision(Answer.YES, Ground.OWN_WORKS)
    if {own_answer, others.answer} == {Answer.YES, Answer.NO}:
        return unsure(AbstentionReason.DISAGREEMENT)
    if own_answer is Answer.NO:
        return Decision(Answer.NO, Ground.OWN_WORKS)
    if others.answer is Answer.NO:
        return Decision(Answer.NO, Ground.PEERS if has_peers else Ground.STRANGERS)
    if own and (own.objects or (not has_peers and own.findings != {Finding.FITS})):
        split = {Finding.FITS, Finding.OUTSIDE} <= own.findings
        return unsure(AbstentionReason.DISAGREEMENT if split else AbstentionReason.BELOW_OWN_RANGE)
    if others.answer is Answer.YES:
        return Decision(Answer.YES, Ground.OWN_WORKS if own_answer is Answer.YES else Ground.PEERS)
    return unsure(others.reason if has_peers and others.reason else AbstentionReason.NO_POWER)


def weigh_metre(
    decision: Decision, metre: MetreTest, own: OwnWorksTest, others: Comparison
) -> Decision:
    """Return the decision once metre is heard too. It can withhold a yes, but never give one.

    A poet's rhythm changes with age and genre, so metre alone gives no no. Another witness must
    doubt the text too, and none that could have rejected a pupil may speak for it.
    """
    if not metre.rejects or decision.answer is Answer.NO:
        return decision
    vouched = others.answer is Answer.YES or (own.has_power and Finding.FITS in own.findings)
    if vouched or own.findings == {Finding.FITS}:
        return unsure(AbstentionReason.DISAGREEMENT)
    return Decision(Answer.NO, Ground.OWN_WORKS)
