"""This module holds the rule that turns a score's ratio and its place into an answer."""

import numpy as np

from workbench.analysis.arrays import Flags, Floats
from workbench.analysis.authorship.answer import AbstentionReason
from workbench.analysis.authorship.own_range import OwnRange

TELLING = 3.0  # a likelihood ratio between this and its inverse is no answer


def standing(scores: Floats, own: OwnRange | None) -> Flags:
    """Compare scores with those of the author's own works, giving three flags for each.

    The columns say that a score is below the line of doubt, that it is as high as some own work's,
    and that it is far below them all. With no range of own works, every flag is false.
    """
    if own is None:
        return np.zeros((len(scores), 3), bool)
    return np.column_stack([scores < own.line, scores >= own.lowest, own.far_below(scores)])


def decide(log_ratios: Floats, standings: Flags) -> tuple[Flags, Flags]:
    """Flag the claims that get a yes and those that get a no, from their ratios and `standing`.

    Either of the two tests can withhold the answer that the other would give.
    """
    doubted, matched, far = standings.T
    bar = np.log10(TELLING)
    return (log_ratios >= bar) & ~doubted & ~far, (log_ratios <= -bar) & ~matched | far


def why_undecided(log_ratio: float) -> AbstentionReason:
    """Return the reason that `decide` gave a claim with this log10 ratio neither yes nor no."""
    if log_ratio >= np.log10(TELLING):
        return AbstentionReason.BELOW_OWN_RANGE
    if log_ratio <= -np.log10(TELLING):
        return AbstentionReason.AS_LOW_AS_OWN
    return AbstentionReason.WEAK_EVIDENCE
