"""This module names the answers to a claim of authorship, and the reasons for giving none."""

from enum import StrEnum


class Answer(StrEnum):
    """This is the answer to whether a text is by an author."""

    YES = "yes"
    NO = "no"
    UNSURE = "unsure"


class AbstentionReason(StrEnum):
    """This says why an answer is unsure. The first five allow no yes, whatever the figures."""

    SHARED_PASSAGES = "shared passages"
    SAME_WORK = "same work"
    NO_STRANGERS = "no strangers"
    FEW_STRANGERS = "few strangers"
    SHORT = "too short"
    FEW_TRIALS = "few trials"
    NO_POWER = "no power"
    DISAGREEMENT = "witnesses disagree"
    CONTROL_PASSES = "control passes"
    KNOWN_IMITATION = "known imitation"
    BORROWED_PHRASES = "borrowed phrases"
    NEARER_STRANGER = "nearer stranger"
    BELOW_OWN_RANGE = "below own range"
    AS_LOW_AS_OWN = "as low as own"
    WEAK_EVIDENCE = "weak evidence"
    UNLIKE_ITS_TIME = "unlike its time"
    DRIFT = "drift"


class Ground(StrEnum):
    """This says which comparison gave a yes or a no."""

    OWN_WORKS = "own works"
    PEERS = "peers"
    STRANGERS = "strangers"
