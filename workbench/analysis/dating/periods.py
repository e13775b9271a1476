"""This module turns dates into classes, so that time can be tested as a rival to authorship."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from workbench.analysis.dating.dates import DATE_COLUMNS, Date, read_dates, whole_year, year_words

_MOST_PERIODS, _WORKS_IN_A_PERIOD = 4, 6
_NEIGHBOURS = 4  # works, among which labels are shuffled when time is allowed for
_LIKE_A_DATE = re.compile(r"\d{4}|\d ?(?i:b\.? ?c)|^[-−]\d{3}")


def years_in(name: str, column: Mapping[str, str], work: Mapping[str, str]) -> dict[str, int]:
    """Return the year of each text in `work`, or nothing if the column is best tested as labels.

    It is so if it does not hold dates, or if each of its dates has enough works to be a class.
    """
    cells = {text: cell for text, cell in column.items() if text in work}
    named = not set(re.findall(r"[^\W_]+", name.casefold())).isdisjoint(DATE_COLUMNS)
    if not named and sum(bool(_LIKE_A_DATE.search(cell)) for cell in cells.values()) <= 0.9 * len(
        cells
    ):
        return {}
    years = {
        text: whole_year(date.year)
        for text, date in read_dates(cells).items()
        if isinstance(date, Date) and date.year is not None
    }
    sizes = _works_by_year(years, work)
    enough = 2 if len(sizes) <= _MOST_PERIODS else _NEIGHBOURS
    return {} if min(sizes.values(), default=0) >= enough or 2 * len(years) < len(cells) else years


def periods(years: Mapping[str, int], work: Mapping[str, str]) -> dict[str, str]:
    """Divide dated texts into two to four periods of about as many works, named by their years."""
    works = _works_by_year(years, work)
    total = works.total()
    count = min(max(total // _WORKS_IN_A_PERIOD, 2), _MOST_PERIODS)
    runs: dict[int, list[int]] = {}
    before = 0
    for year in sorted(works):
        runs.setdefault(int((before + works[year] / 2) * count / total), []).append(year)
        before += works[year]
    return _named(years, list(runs.values()))


def neighbours_in_time(
    years: Mapping[str, int], work: Mapping[str, str], names: Mapping[str, str]
) -> dict[str, str]:
    """Divide dated texts into runs of about four works, within which `names` may be shuffled.

    Within a whole period, the earlier author would still differ from the later by the drift alone.
    For the same reason a run also ends wherever no name has works both before and after.
    """
    works, ends = _works_by_year(years, work), dict[str, int]()
    names_of_year: dict[int, set[str]] = {year: set() for year in works}
    for text in years.keys() & names.keys():
        ends[names[text]] = max(years[text], ends.get(names[text], years[text]))
        names_of_year[years[text]].add(names[text])
    runs: list[list[int]] = []
    size, reach = 0, float("-inf")  # `reach` is the last year of the names met so far
    for year in sorted(works):
        if size >= _NEIGHBOURS or year > reach:
            runs.append([])
            size = 0
        runs[-1].append(year)
        size += works[year]
        reach = max([reach, *(ends[name] for name in names_of_year[year])])
    return _named(years, runs)


def _works_by_year(years: Mapping[str, int], work: Mapping[str, str]) -> Counter[int]:
    return Counter(year for year, _ in {(year, work[text]) for text, year in years.items()})


def _named(years: Mapping[str, int], runs: Sequence[Sequence[int]]) -> dict[str, str]:
    name = {year: year_words(run[0], run[-1]) for run in runs for year in run}
    return {text: name[year] for text, year in years.items()}
