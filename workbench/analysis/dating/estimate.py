"""This module gives a text a year and a 90% range, or the reason why it can have none."""

from dataclasses import dataclass, replace
from enum import StrEnum
from math import ceil, floor

import numpy as np
import scipy

from workbench.analysis.arrays import Floats
from workbench.analysis.dating.dated_works import Scope
from workbench.analysis.dating.dates import whole_year
from workbench.analysis.dating.drift import USABLE
from workbench.analysis.dating.space import SegmentReader
from workbench.analysis.dating.validation import CrossValidation, Trials
from workbench.analysis.features.blocks import encode, group_means

COVERAGE = 0.9
ALIKE = 0.999  # this share of an author's works should lie near enough to the others to be dated
AS_GOOD = 1.25  # an error up to this many times that of whole works is not put down to length
ON_THE_LINE = 0.5  # the cosine with the drift from which time explains a text's strangeness


class Outcome(StrEnum):
    """This says what became of a text. All but the first three mean that it cannot be dated."""

    DATED = "dated"
    LATER = "later"  # in style, than any dated work
    EARLIER = "earlier"
    NO_DRIFT = "no drift"
    WEAK_DRIFT = "weak drift"
    FEW_DATES = "few dates"
    NO_AUTHOR = "no author"
    SHORT = "too short"
    UNLIKE = "unlike"
    UNCOUNTABLE = "uncountable"  # it is in another language, or lacks the family's layer


@dataclass(frozen=True)
class Estimate:
    """This is the date that a text's style gives it. Its years count 1 BC as 0."""

    text: str
    author: str  # whose it is taken to be, or ""
    outcome: Outcome
    scope: Scope | None = None  # of the dated works that it was compared with
    span: tuple[int, int] | None = None  # their first and last years
    year: int | None = None
    earliest: int | None = None
    latest: int | None = None
    may_be_earlier: bool = False  # a work from before the span could look as this one does
    may_be_later: bool = False

    def allows(self, year: float) -> bool:
        """Return whether there is a range, and a year lies in it or past an open end of it."""
        if self.earliest is None and self.latest is None:
            return False
        too_early = self.earliest is not None and year < self.earliest and not self.may_be_earlier
        too_late = self.latest is not None and year > self.latest and not self.may_be_later
        return not (too_early or too_late)


def estimate(validation: CrossValidation, text: str, author: str) -> Estimate:
    """Date a text by a set of works whose drift is usable, and which does not hold its work.

    Everything is judged by held-out passages of the text's own length: whether it is long enough,
    whether it is like the dated works, how wide its range is, and whether it lies beyond them.
    """
    dated, fit = validation.dated, validation.regression
    stratum = dated.stratum_of(author)
    members = fit.members(stratum) > 0
    first, last = float(dated.years[members].min()), float(dated.years[members].max())
    found = Estimate(text, author, Outcome.DATED, dated.scope, (floor(first), ceil(last)))

    segments = SegmentReader(fit.space, validation.corpus, [text])([text])
    trials, groups = validation.trials(len(segments)), int(dated.groups.max()) + 1
    errors = np.abs(trials.estimates - dated.years[trials.work])
    if trials.weights @ errors > max(
        USABLE * validation.guessing_error, AS_GOOD * validation.error
    ):
        return replace(found, outcome=Outcome.SHORT)
    point = fit.centred(segments.mean(axis=0, dtype=np.float64)[None], stratum)
    [along], [across] = fit.along_and_across(point)
    strange = across > _farthest_alike(trials, groups)
    [year], margin = fit.years(point, stratum).tolist(), _margin(errors, trials, groups)

    (as_first, as_last), scatter = _usual_estimates(validation, trials, stratum, (first, last))
    reach = _student(groups - 2, (1 + COVERAGE) / 2) * scatter
    seen = trials.estimates[members[trials.work]]
    later = year > last + 0.5 or year > max(as_last + reach, seen.max())
    earlier = year < first - 0.5 or year < min(as_first - reach, seen.min())
    if strange and not ((later or earlier) and abs(along) >= ON_THE_LINE * np.hypot(along, across)):
        return replace(found, outcome=Outcome.UNLIKE)
    whole = whole_year(year)
    earliest, latest = min(ceil(year - margin), whole), max(floor(year + margin), whole)
    if later:
        earliest = min(earliest, floor(last))
        return replace(found, outcome=Outcome.LATER, earliest=earliest, may_be_later=True)
    if earlier:
        latest = max(latest, ceil(first))
        return replace(found, outcome=Outcome.EARLIER, latest=latest, may_be_earlier=True)
    return replace(
        found,
        year=whole,
        earliest=earliest,
        latest=latest,
        may_be_earlier=earliest < first or year < as_first + reach,
        may_be_later=latest > last or year > as_last - reach,
    )


def _margin(errors: Floats, trials: Trials, groups: int) -> float:
    """Return how many years each way a range needs, to hold nine new works in ten.

    `errors` are the sizes of the trials' errors, and `groups` counts the independent dates. The
    margin is the larger of two. One is the errors' 90th percentile, which assumes no shape for
    them. The other is that of Student's t, which allows for the luck of a few small errors.
    """
    weights, order = trials.weights, np.argsort(errors)
    ranked = errors[order[np.searchsorted(weights[order].cumsum(), COVERAGE - 1e-9)]]
    spread = np.sqrt(weights @ errors**2)
    return float(max(ranked, _student(groups - 1, (1 + COVERAGE) / 2) * spread))


def _student(freedom: int, share: float) -> float:
    return float(scipy.special.stdtrit(freedom, share))


def _farthest_alike(trials: Trials, groups: int) -> float:
    """Return the distance from the line of drift beyond which a text is unlike the dated works."""
    logs = np.log(trials.distances)
    mean = trials.weights @ logs
    spread = np.sqrt(trials.weights @ (logs - mean) ** 2 * (groups + 1) / (groups - 1))
    return float(np.exp(max(logs.max(), mean + _student(groups - 1, ALIKE) * spread)))


def _usual_estimates(
    validation: CrossValidation, trials: Trials, stratum: str, years: tuple[float, float]
) -> tuple[list[float], float]:
    """Return the estimates that works of some years usually get, and the scatter about those.

    A regression draws its estimates towards the middle, so that the last work's is years too early.
    The line through the held-out estimates shows by how much.
    """
    dated, weights = validation.dated, trials.weights
    names, strata = encode(dated.strata)
    means = group_means(dated.years[:, None], strata)[:, 0]
    true, given = (
        x - means[strata[trials.work]] for x in (dated.years[trials.work], trials.estimates)
    )
    line = np.polyfit(true, given, 1, w=np.sqrt(weights))
    scatter = float(np.sqrt(weights @ (given - np.polyval(line, true)) ** 2))
    mean = means[names.index(stratum)]
    return (mean + np.polyval(line, np.array(years) - mean)).tolist(), scatter
