"""This module reads dates as scholars type them, to the year.

Years are held as astronomers count them, so that they can be subtracted: 1 BC is 0, and 458 BC is
−457. They are typed and shown as historians count them, with no year 0, so −458 means 458 BC.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import floor
from unicodedata import normalize

from workbench.errors import InputError, attempt

DATE_COLUMNS = ("date", "year", "dates", "année", "annee", "jahr", "datum", "anno", "año")
"""These are the names by which a column of dates is known, the most usual first."""
STAGES = {"early": -1, "middle": 0, "late": 1}
"""These words may stand in place of a date, for a work whose year is not known."""

_LONGEST, _LAST_YEAR, _FIRST_YEAR = 120, 2100, -3500
_NO_DATE = re.compile(r"n\.? ?d\.?|s\.? ?[da]\.?|o\.? ?j\.?|undated|no date|unknown|uncertain")
_ERAS = {
    "bc": r"b\.? ?c\.?(?: ?e\.?)?|v\.? ?chr\.?|av\.? ?j\.?-?c\.?|a\.? ?c\.?",
    "ad": r"a\.? ?d\.?|c\.? ?e\.?|n\.? ?chr\.?|apr?\.? ?j\.?-?c\.?|d\.? ?c\.?",
}
_HEDGE = re.compile(
    r"(?<![a-z])(?:circa|ca|c|about|around|approx|probably|perhaps|um|vers|between|from"
    r"|early|mid|late|spring|summer|autumn|fall|winter)(?![a-z])[.-]?|[~≈?\[\]()]"
)
_OPEN = re.compile(
    r"(?:(?P<after>not before|after|post|nach|après|>=?|≥)"
    r"|not after|before|ante|by|vor|avant|<=?|≤) ?"
)
_ATTRIBUTE = re.compile(
    r"\b(when|notbefore|notafter|from|to)(?:-iso)? ?[=:]? ?[\"'“”]? ?(-?\d{1,4})(?!\d)"
)
_MONTH = (
    r"(?:j[aä]n|f[eé][bv]|m[aä]r|a[pv]r|ma[yi]|ju[nli]|aug|ao[uû]|sep|o[ck]t|nov|d[eé][cz])[a-z]*"
)
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
_FULL_DATES = [
    re.compile(form)
    for form in (
        r"(-?\d{3,4})([-/.])(?:0?\d|1[0-2])\2[0-3]?\d(?:[t ]\d\d?:[\d:.+z-]+)?",
        r"[0-3]?\d[-/.] ?(?:[0-3]?\d|[ivx]{1,4})[-/.] ?(\d{4})",
        r"(?:0?\d|1[0-2])[/.](\d{4})",
        r"([12]\d{3})(?:0\d|1[0-2])[0-3]\d",
        r"(\d{4})-(?:0[1-9]|1[0-2])",
        rf"(?:{_DAY}[ -]?(?:of )?)?{_MONTH}\.?(?: {_DAY})?,?[ -](\d{{3,4}}|ad \d+|\d+ [ab][cd])",
        rf"(\d{{4}}),? {_MONTH}\.?(?: {_DAY})?",
    )
]
_YEAR_AND_MONTH = re.compile(r"\d\d(\d\d)-(0[1-9]|1[0-2])")
_YEAR = re.compile(
    r"(?:(?P<before>ad|bc) )?(?P<minus>-)?(?P<digits>\d{1,4})(?:\.0+)?"
    r"(?:(?P<decade>(?<=0)['’]?s)|(?P<century>(?:st|nd|rd|th)[ -]?(?:century|cent\.?)?))?"
    r"(?: (?P<after>ad|bc))?"
)
_SPAN = re.compile(r"(-?[^-/]+?) ?(?:[-/]|\.\.+| to | or | and | bis |(?<=\d{3}) ?x) ?(.+)")
_EXAMPLES = "Write it as 1897, c. 1600, 1604-6, 458 BC, 1890s or 1897-05-03, or as early or late."


@dataclass(frozen=True)
class Date:
    """This is the first and the last year in which a work may have been written.

    An end that is not known, as in "before 1600", is None.
    """

    first: int | None
    last: int | None

    @property
    def year(self) -> float | None:
        """This is the middle of the span, or None if the span is open at an end."""
        return None if self.first is None or self.last is None else (self.first + self.last) / 2

    @property
    def width(self) -> float:
        """This is the number of years from the first to the last, which may be infinite."""
        return float("inf") if self.first is None or self.last is None else self.last - self.first

    @property
    def vague(self) -> bool:
        """This is true if the span is open, or wider than a decade."""
        return self.width > 10


def whole_year(year: float) -> int:
    """Round to the nearest year. A half is always rounded up, so that BC and AD behave alike."""
    return floor(year + 0.5)


def calendar_year(year: float) -> int:
    """Return a year as it is typed and exported, in which −458 is 458 BC."""
    whole = whole_year(year)
    return whole if whole > 0 else whole - 1


def year_words(first: float, last: float | None = None) -> str:
    """Write a year or a span as a scholar does, as in 1897, AD 8, 1604–1606 and 442–440 BC."""
    start, end = calendar_year(first), calendar_year(first if last is None else last)
    if start < 0 < end:
        return f"{-start} BC–AD {end}"
    years = str(abs(start)) if start == end else f"{abs(start)}–{abs(end)}"
    return f"{years} BC" if start < 0 else f"AD {years}" if end < 1000 else years


def is_stage(cell: str) -> bool:
    """Return whether a cell says only that a work is early, middle or late."""
    return cell.strip().casefold() in STAGES


def read_date(typed: str, months: bool = False) -> Date | None:
    """Return the date that a cell means, or None if it says that there is none, as "n.d." does.

    A cell such as 1904-06 is the span 1904 to 1906, unless `months` is true. A cell that cannot be
    read raises InputError.
    """
    cell = " ".join(normalize("NFKC", typed).casefold().split()).removeprefix("'")
    if _NO_DATE.fullmatch(cell):
        return None
    try:
        if len(cell) > _LONGEST:
            raise ValueError
        date = _read(cell, months)
        if date.width < 0:
            raise ValueError("it ends before it begins, unless it is BC")
        return date
    except ValueError as error:
        cause = str(error) or "it cannot be read as a date"
        raise InputError(f'"{typed:.40}"', cause, _EXAMPLES) from None


def read_dates(column: Mapping[str, str]) -> dict[str, Date | InputError]:
    """Return the date of each text that has one in a column, or why it cannot be read.

    If some cell can only be a year and a month, as 1897-05 can, then 1904-06 is read as one too.
    """
    found = (_YEAR_AND_MONTH.fullmatch(cell) for cell in column.values())
    months = any(match and match[2] <= match[1] for match in found)

    def read(cell: str) -> Date | InputError | None:
        return None if is_stage(cell) else attempt(lambda: read_date(cell, months))

    dates = {cell: read(cell) for cell in set(column.values())}
    return {text: date for text, cell in column.items() if (date := dates[cell])}


def _read(cell: str, months: bool) -> Date:
    if re.search(r"\b(?:when|notbefore|notafter)|\bfrom ?=", cell):
        return _of_attributes(dict(_ATTRIBUTE.findall(cell)))
    if re.search(r"\d\?\?", cell):  # the marks stand for digits, as in 18??
        raise ValueError
    has_dash = "–" in cell
    cell = re.sub("[‐-―−]", "-", cell)
    for era, spellings in _ERAS.items():
        cell = re.sub(f"(?<![a-z])(?:{spellings})(?![a-z])", f" {era} ", cell)
    cell = " ".join(_HEDGE.sub(" ", cell).split()).removesuffix(".")
    month = _YEAR_AND_MONTH.fullmatch(cell)
    is_span = has_dash or bool(month and month[2] > month[1] and not months)
    if bound := _OPEN.match(cell):
        date = _closed(cell[bound.end() :], is_span)
        return Date(date.first, None) if bound["after"] else Date(None, date.last)
    return _closed(cell, is_span)


def _of_attributes(values: Mapping[str, str]) -> Date:
    """Read the attributes of a TEI date, such as notBefore="1604" notAfter="1606"."""

    def year(*names: str) -> int | None:
        return next((_astronomical(int(values[name])) for name in names if name in values), None)

    if not values:
        raise ValueError
    return Date(year("when", "notbefore", "from"), year("when", "notafter", "to"))


def _closed(cell: str, is_span: bool) -> Date:
    """Read a year, a full date, a decade, a century, or a span from one year to another."""
    for form in () if is_span else _FULL_DATES:
        if full := form.fullmatch(cell):
            cell = full[1]
    if single := _YEAR.fullmatch(cell):
        return _period(single, int(single["digits"]), _era(single) == "bc")
    span = _SPAN.fullmatch(cell)
    if not (span and (start := _YEAR.fullmatch(span[1])) and (end := _YEAR.fullmatch(span[2]))):
        raise ValueError
    # One era serves both ends, as in 442-440 BC and in -442/1.
    start_bc, end_bc = ((_era(a) or _era(b)) == "bc" for a, b in ((start, end), (end, start)))
    first, last = int(start["digits"]), int(end["digits"])
    kept = start["digits"][: -len(end["digits"])]
    if start["minus"] and not _era(end) and first < 100:
        raise ValueError("it is not clear whether it ends BC or AD")
    if kept and start_bc == end_bc and not end["century"]:  # its end is shortened, as in 1604-6
        step, longer = 10 ** len(end["digits"]), int(kept + end["digits"])
        if start_bc:  # 105-98 BC and 420/9 BC pass a round number, and 12-8 BC is not shortened
            last = longer - step * (longer > first)
        else:
            last = longer + step * (longer < first and longer + step - first <= step // 5)
    return Date(_period(start, first, start_bc).first, _period(end, last, end_bc).last)


def _era(year: re.Match[str]) -> str | None:
    return "bc" if year["minus"] else year["before"] or year["after"]


def _period(written: re.Match[str], number: int, before_christ: bool) -> Date:
    """Return the years of a single year, a decade or a century, which has this number."""
    low, high = number, number + 9 * bool(written["decade"])
    if written["century"]:
        low, high = 100 * number - 99, 100 * number
    first, last = (-high, -low) if before_christ else (low, high)
    return Date(_astronomical(first), _astronomical(last))


def _astronomical(year: int) -> int:
    if not (year and _FIRST_YEAR <= year <= _LAST_YEAR):
        raise ValueError(f"there is no work of the year {year}")
    return year + (year < 0)
