"""This module turns a column of dates into each work's year, and names what it cannot use."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analysis.dating.dated_works import FEWEST_DATES
from workbench.analysis.dating.dates import Date, read_dates
from workbench.analysis.references.references import Work
from workbench.errors import InputError, listing

_STRAY_YEARS, _STRAY_SPANS = 50, 3  # a stray date is this far from the rest, in both measures


@dataclass(frozen=True)
class WorkYears:
    """This holds the year of each work that has a usable date, and why the other dates are not."""

    years: dict[Work, float]
    problems: list[InputError]


def work_years(works: Sequence[Work], column: Mapping[str, str]) -> WorkYears:
    """Return the works' years from a column of typed dates. A span counts as its middle.

    A work is dated by those of its texts that have a date. It is left out if their dates conflict,
    if its date is too vague beside its author's others, or if the date looks mistyped.
    """
    read = read_dates(column)
    dates, problems = dict[Work, Date](), list[InputError]()
    for work in works:
        own = {text: read[text] for text in work.texts if text in read}
        faults = [(text, fault) for text, fault in own.items() if isinstance(fault, InputError)]
        problems += [
            InputError(f"The date {fault.subject} of {text}", fault.cause, fault.remedy)
            for text, fault in faults
        ]
        parts = [date for date in own.values() if isinstance(date, Date)]
        if faults or not parts:
            continue
        if date := _shared(parts):
            dates[work] = date
        else:
            said = listing((f"{text}: {column[text]}" for text in own), 4)
            cause = f"its parts have different dates ({said}), so it is left out"
            remedy = "Give them one date or span. Texts that share passages count as one work."
            problems.append(InputError(f'Work "{work.name}"', cause, remedy))
    canons: dict[str, dict[Work, Date]] = {}
    for work, date in dates.items():
        canons.setdefault(work.author, {})[work] = date
    unusable = dict(pair for canon in canons.values() for pair in _unusable(canon))
    for work, (cause, remedy) in unusable.items():
        text = next(text for text in work.texts if text in read)
        problems.append(InputError(f'The date "{column[text]}" of {text}', cause, remedy))
    years = {w: d.year for w, d in dates.items() if w not in unusable and d.year is not None}
    return WorkYears(years, problems)


def _shared(dates: Sequence[Date]) -> Date | None:
    """Return the span that all these dates allow, or None if there is no such year."""
    first = max((date.first for date in dates if date.first is not None), default=None)
    last = min((date.last for date in dates if date.last is not None), default=None)
    return shared if (shared := Date(first, last)).width >= 0 else None


def _unusable(canon: Mapping[Work, Date]) -> Iterator[tuple[Work, tuple[str, str]]]:
    """Yield those of one author's works whose dates teach nothing, with a cause and a remedy."""
    years = np.sort([date.year for date in canon.values() if date.year is not None])
    strays = set()
    if len(years) >= FEWEST_DATES:
        for end, gap, rest in (
            (years[0], years[1] - years[0], years[-2] - years[1]),
            (years[-1], years[-1] - years[-2], years[-2] - years[1]),
        ):
            strays |= {end} if gap > max(_STRAY_YEARS, _STRAY_SPANS * rest) else set()
    kept = [year for year in years if year not in strays]
    widest = (kept[-1] - kept[0]) / 2 if kept else 0
    for work, date in canon.items():
        if date.year in strays:
            cause = "it lies far from all the others, so it is left out"
            yield work, (cause, "Check it for a slip, or for a missing BC.")
        elif date.vague and date.width > widest:
            cause = "it is too vague to learn from, so the work counts as undated"
            yield work, (cause, "Narrow it, if you can.")
