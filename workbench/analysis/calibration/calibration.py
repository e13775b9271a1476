"""A calibration learns from known trials what a score means, and how often a rule errs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.analysis.arrays import Flags, Floats
from workbench.analysis.calibration.rates import Rate
from workbench.analysis.calibration.ratios import RatioCurve, cllr
from workbench.analysis.features.blocks import encode

_FOLDS = 5


@dataclass(frozen=True, eq=False)
class KnownTrial:
    """This holds the scores that one work's passages got under a claim that is true or false."""

    work: str
    true: bool
    scores: Floats


@dataclass(frozen=True)
class ErrorRates:
    """These say how known trials were answered, each by a curve fitted without its work."""

    wrong_yes: Rate  # among the false trials
    wrong_no: Rate  # among the true trials
    answered: float  # the share that got a yes or a no, as a mean of the two kinds
    cllr: float


class Calibration:
    """A calibration gives likelihood ratios and error rates from some known trials.

    Each trial counts once, however many passages it has.
    """

    def __init__(self, trials: Sequence[KnownTrial]) -> None:
        self._true = np.array([trial.true for trial in trials], bool)
        self._sizes = np.array([len(trial.scores) for trial in trials], int)
        self._works, self._work_of_trial = encode([trial.work for trial in trials])
        self._scores = np.concatenate([np.zeros(0), *(trial.scores for trial in trials)])
        self._weights = (1 / self._sizes).repeat(self._sizes)
        self._curves: dict[int, RatioCurve] = {}
        self.true, self.false = int(self._true.sum()), int((~self._true).sum())

    def curve(self, without_work: str) -> RatioCurve:
        """Return the curve from scores to ratios, fitted without any trials of this work."""
        code = self._works.index(without_work) if without_work in self._works else -1
        if code not in self._curves:
            self._curves[code] = self._fitted(self._work_of_trial != code)
        return self._curves[code]

    def error_rates(self, decide: Callable[[Floats], tuple[Flags, Flags]]) -> ErrorRates:
        """Return the error rates of a rule, by cross-validation over the works.

        `decide` is given the log10 ratios of all the trials' passages, in order, and flags those
        that get a yes and those that get a no.
        """
        ratios, true = self._held_out_ratios, self._true.repeat(self._sizes)
        yes, no = decide(ratios)

        def rate(flags: Flags, of_true: bool) -> Rate:
            count = float(self._weights[flags & (true == of_true)].sum())
            return Rate(count, self.true if of_true else self.false)

        answered = sum(rate(yes | no, kind).share or 0 for kind in (True, False)) / 2
        cost = cllr(ratios, true, self._weights)
        return ErrorRates(rate(yes, False), rate(no, True), answered, cost)

    @cached_property
    def _held_out_ratios(self) -> Floats:
        fold_of_trial, ratios = self._work_of_trial % _FOLDS, np.zeros(len(self._scores))
        for fold in np.unique(fold_of_trial):
            rows = (fold_of_trial == fold).repeat(self._sizes)
            ratios[rows] = self._fitted(fold_of_trial != fold)(self._scores[rows])
        return ratios

    def _fitted(self, kept: Flags) -> RatioCurve:
        counts = int((kept & self._true).sum()), int((kept & ~self._true).sum())
        if not all(counts):
            return RatioCurve(0.0, 0.0, 0, 0)
        rows, true = kept.repeat(self._sizes), self._true.repeat(self._sizes)
        return RatioCurve.fit(self._scores[rows], true[rows], self._weights[rows], counts)
