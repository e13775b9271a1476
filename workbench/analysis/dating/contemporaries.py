"""This module compares a dated text with those of an author's works that are of its time.

The comparison can withhold an answer to a claim of authorship, and can never give one. Whoever
forges a text also chooses its date, so a date must not open a second way to a yes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import ceil

from workbench.analysis.authorship.answer import AbstentionReason, Answer
from workbench.analysis.authorship.authentication import Authentication
from workbench.analysis.authorship.testimony import Finding, OwnWorksTest, compare_with_own_works
from workbench.analysis.authorship.witnesses import witnesses_for
from workbench.analysis.dating.dater import Dater
from workbench.analysis.dating.estimate import Outcome
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import Family
from workbench.analysis.references.references import Work

FEWEST, SHARE = 5, 1 / 3  # of the author's dated works, which are taken for a text's time


@dataclass(frozen=True, eq=False)
class OfItsTime:
    """This is the test of a text against the author's works that are nearest to it in date."""

    year: float  # the text's
    works: tuple[str, ...]
    span: tuple[float, float]  # the first and the last of those works' years
    test: OwnWorksTest
    in_step: bool = False
    """This is true of a rejected text if the author's drift is usable, and allows its date."""
    continues_drift: bool = False
    """This is true of a rejected text that lies beyond the dated works, in date and in style."""

    @property
    def fits(self) -> bool:
        """This is true if every witness finds the text within the range of those works."""
        return self.test.findings == {Finding.FITS}


def contemporaries(years: Mapping[Work, float], year: float) -> list[Work]:
    """Return the third of some works that are nearest to a year, or five, and any that tie."""
    gaps = sorted(abs(own - year) for own in years.values())
    reach = max(gaps[: max(FEWEST, ceil(len(gaps) * SHARE))], default=0)
    return [work for work, own in years.items() if abs(own - year) <= reach]


def compare_with_its_time(
    corpus: Corpus,
    claim: Authentication,
    year: float,
    years: Mapping[Work, float],
    family: Family,
    seed: int,
) -> OfItsTime | None:
    """Hear the witnesses on a claim again, with only the known works of the text's time.

    `years` holds those of the claim's known works that are dated. Return None if they are too few
    to choose among, or if the witnesses were not heard on the claim itself.
    """
    works = contemporaries(years, year)
    if claim.own_works is None or not FEWEST <= len(works) < claim.known_works:
        return None
    pool = [*(work.texts for work in works), (claim.text,)]
    if (test := compare_with_own_works(witnesses_for(family), corpus, pool)) is None:
        return None
    span = min(years[work] for work in works), max(years[work] for work in works)
    time = OfItsTime(year, tuple(work.name for work in works), span, test)
    is_first, is_last = year <= min(years.values()), year >= max(years.values())
    if claim.answer is not Answer.NO or not (time.fits or is_first or is_last):
        return time
    by_style = Dater(corpus, years, seed=seed).date(claim.text, claim.author)
    continues = {Outcome.EARLIER: is_first, Outcome.LATER: is_last}.get(by_style.outcome, False)
    return replace(time, in_step=by_style.allows(year), continues_drift=continues)


def allowing_for_time(claim: Authentication, time: OfItsTime | None) -> Authentication:
    """Withhold a yes that the works of the text's time deny, or a no that drift could explain.

    A few works reject less than many do. So it is not enough that a text fits those of its time:
    the author's style must be shown to drift, and must put the text near its date.
    """
    if time is None:
        return claim
    if claim.without_metre:  # the date would have borne on that answer too
        by_words = replace(claim, answer=claim.without_metre, without_metre=None)
        claim = replace(claim, without_metre=allowing_for_time(by_words, time).answer)
    if claim.answer is Answer.YES and time.test.answer is Answer.NO:
        reason = AbstentionReason.UNLIKE_ITS_TIME
    elif claim.answer is Answer.NO and ((time.fits and time.in_step) or time.continues_drift):
        reason = AbstentionReason.DRIFT
    else:
        return claim
    return replace(claim, answer=Answer.UNSURE, ground=None, reason=reason)
