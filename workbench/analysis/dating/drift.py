"""This module says whether style drifts with the years, and which words rise and fall."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.dating.dated_works import DatedSet
from workbench.analysis.dating.validation import CrossValidation
from workbench.analysis.methods.nulls import TIE, Null
from workbench.analysis.spaces.space import Space, Span

USABLE = 2 / 3
"""Style is used for dating only if its error is at most this share of the error of guessing."""
_MOST_TRENDS = 12  # each way


class Strength(StrEnum):
    """This says whether a drift was found, and whether it is strong enough to date a text by."""

    USABLE = "usable"
    WEAK = "weak"
    NONE = "none"


@dataclass(frozen=True)
class Trend:
    """This is an item whose use rises or falls with the years."""

    item: str
    correlation: float  # of the root of its rate with the year, over the works
    earlier: float  # its mean rate in the texts from before their stratum's mean year
    later: float


@dataclass(frozen=True, eq=False)
class Drift:
    """This is the test of whether the works of one dated set can be dated by their style."""

    dated: DatedSet
    estimates: Floats  # of each work, with its group held out
    error: float  # the mean number of years by which those miss
    guessing_error: float
    null: Null  # of the gain over guessing
    p: float | None  # after Holm's correction, if there are several sets
    strength: Strength
    trends: tuple[Trend, ...]  # from the one that rises most to the one that falls most


def strength_of(validation: CrossValidation, p: float | None, alpha: float) -> Strength:
    """Judge a drift by its p-value, and by its error beside that of guessing."""
    if p is None or p > alpha + TIE or validation.error >= validation.guessing_error:
        return Strength.NONE
    usable = validation.error <= USABLE * validation.guessing_error
    return Strength.USABLE if usable else Strength.WEAK


def drift_of(validation: CrossValidation, null: Null, p: float | None, alpha: float) -> Drift:
    """Sum up a cross-validation and its test. Trends are given only where a drift is found."""
    strength = strength_of(validation, p, alpha)
    trends = () if strength is Strength.NONE else _trends(validation)
    errors = validation.error, validation.guessing_error
    return Drift(validation.dated, validation.estimates, *errors, null, p, strength, trends)


def _trends(validation: CrossValidation) -> tuple[Trend, ...]:
    fit, corpus = validation.regression, validation.corpus
    norms = np.linalg.norm(fit.points, axis=0) * np.linalg.norm(fit.offsets)
    correlations = fit.offsets @ fit.points / np.maximum(norms, 1e-12)
    order = np.argsort(-correlations.round(12), kind="stable").tolist()
    rising = [column for column in order[:_MOST_TRENDS] if correlations[column] > 0]
    chosen = [*rising, *(column for column in order[-_MOST_TRENDS:] if correlations[column] < 0)]
    works = zip(validation.dated.works, fit.offsets.tolist(), strict=True)
    is_late = {text: offset > 0 for work, offset in works for text in work.texts}
    space = Space(fit.space.family, tuple(fit.space.vocabulary[column] for column in chosen))
    rates = space.measure(corpus, (Span(text, 0, corpus.length[text]) for text in is_late))
    late = np.array(list(is_late.values()))
    columns = correlations[chosen], rates[~late].mean(axis=0), rates[late].mean(axis=0)
    return tuple(map(Trend, space.vocabulary, *(column.tolist() for column in columns)))
