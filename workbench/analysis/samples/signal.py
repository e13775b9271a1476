"""This module sums up how a text's attribution changes with the size of its samples."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.samples.curves import Curves
from workbench.analysis.samples.draws import SAMPLES

RELIABLE = 0.95  # the share that most word lists must reach
PLATEAU = 3  # how many of the largest sizes the reading rests on
LISTS_DIFFER = 0.5  # between the best word list and the worst
MOSTLY_WRONG = 0.5
CONSISTENT = 0.8  # the share of one wrong candidate
CROWDED = 2  # times the other candidates' mean number of texts


class SignalKind(StrEnum):
    """This is the plain reading of a text's curves, as docs/samples.md defines each."""

    CLEAR = "clear"
    WORD_LIST = "word_list"
    UNSETTLED = "unsettled"
    MISATTRIBUTED = "misattributed"
    INCONSISTENT = "inconsistent"
    STEADY = "steady"


@dataclass(frozen=True)
class Signal:
    """A signal says how a text's attribution behaves as samples grow, and where it settles."""

    reading: SignalKind
    leader: str  # who gets most of the largest samples
    settles: int | None  # from this size the label, or else the leader, holds
    by_list: tuple[int | None, ...]  # the same, for each word list alone
    checked: bool  # against a known answer

    @property
    def shortest(self) -> int | None:
        """This is the size of the shortest reliable sample, or None if no size is reliable.

        An attribution that cannot be checked against a known label is at best steady, and gives
        None.
        """
        return self.settles if self.checked else None


def _most(lists: np.ndarray) -> np.ndarray:
    return np.asarray(lists.mean(axis=0) > 0.5)


def _plateau(shares: Floats) -> Floats:
    return np.asarray(shares[:, -PLATEAU:].mean(axis=1))


def _holds_from(holds: np.ndarray, sizes: tuple[int, ...]) -> int | None:
    onwards = np.logical_and.accumulate(holds[::-1])[::-1]
    return sizes[onwards.argmax()] if onwards.any() else None


def read_signal(curves: Curves) -> Signal:
    """Sum up how a text's attribution changes as its samples grow, such as clear or unsettled.

    The result also gives the size from which most word lists always give 95% of the samples to the
    text's own label. If that label cannot be checked, the leading candidate takes its place.
    """
    leader = curves.candidates[curves.votes[:, -PLATEAU:].sum(axis=(0, 1)).argmax()]
    accuracy = curves.accuracy
    checked = accuracy is not None
    shares = curves.share(leader) if accuracy is None else accuracy
    settles = _holds_from(_most(shares >= RELIABLE), curves.sizes)
    by_list = tuple(_holds_from(row >= RELIABLE, curves.sizes) for row in shares)

    level = _plateau(shares).round(9)  # so that a cut-off met exactly is met
    if np.ptp(level).round(9) >= LISTS_DIFFER:
        reading = SignalKind.WORD_LIST
    elif settles:
        reading = SignalKind.CLEAR if checked else SignalKind.STEADY
    elif not _most(level < MOSTLY_WRONG):
        reading = SignalKind.UNSETTLED
    elif checked and _most(_plateau(curves.share(leader)).round(9) >= CONSISTENT):
        reading = SignalKind.MISATTRIBUTED
    else:
        reading = SignalKind.INCONSISTENT
    return Signal(reading, leader, settles, by_list, checked)


def crowding(curves: Curves) -> str | None:
    """Return the candidate with over `CROWDED` times the others' mean number of texts, or None.

    Noise alone tends to send a sample to one of such a candidate's texts.
    """
    most, *rest = sorted(curves.training[curves.training > 0].tolist(), reverse=True)
    crowded = most > CROWDED * sum(rest) / len(rest)
    return curves.candidates[curves.training.argmax()] if crowded else None


def destinations(curves: Curves, size: int) -> dict[str, Floats]:
    """Return, for each candidate that got samples of this size, its share under each word list.

    The candidate with the most samples comes first.
    """
    votes = curves.votes[:, curves.sizes.index(size)].astype(np.int64)
    order = np.argsort(-votes.sum(axis=0), kind="stable")
    return {curves.candidates[c]: votes[:, c] / SAMPLES for c in order if votes[:, c].any()}


def reliable_from(signals: Iterable[Signal], size: int) -> tuple[int, int]:
    """Return how many texts are reliable from this sample size, and how many can be checked."""
    checked = [signal.settles for signal in signals if signal.checked]
    return sum(settles is not None and settles <= size for settles in checked), len(checked)
