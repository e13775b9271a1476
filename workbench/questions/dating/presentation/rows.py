"""This module lays out a timeline or an order as rows, each with a bar drawn in characters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workbench.analysis.dating.dated_works import Scope
from workbench.analysis.dating.dates import year_words
from workbench.analysis.dating.drift import Drift
from workbench.analysis.dating.estimate import Estimate
from workbench.analysis.dating.ordering import Ordering, Place
from workbench.questions.dating.presentation import words
from workbench.questions.dating.result import Chronology
from workbench.render.plain import one_line
from workbench.render.plot import glyphs

_STAGES = {-1: "early", 0: "", 1: "late"}


@dataclass(frozen=True)
class Row:
    """A row is a work or a text, with its given date and what its style says."""

    texts: tuple[str, ...]
    name: str
    given: str
    said: str
    bar: str
    sentence: str
    asked: bool = False  # it is a text in question, which had no say in the result


@dataclass(frozen=True)
class Group:
    """A group holds the rows of one test of drift or one order, whose bars share an axis."""

    name: str
    sentence: str
    axis: str
    rows: Sequence[Row]


def headers(result: Chronology) -> tuple[str, str, str]:
    """Return the titles of the columns for a row's name, its given date and what style says."""
    return ("Work", "Given", "Place") if result.orderings else ("Text", "Date", "By style")


def legend(result: Chronology) -> str:
    """Return the key to the bars."""
    if result.orderings:
        return glyphs("● a work  ◆ a text that is only placed  ─ nine resamplings in ten")
    return glyphs("│ date  ● by style, held out  ─◆─ estimate and 90% range  < > may lie beyond")


def groups(result: Chronology, width: int) -> list[Group]:
    """Return the rows of each test or order, with bars `width` cells wide."""
    if result.orderings:
        return [_order_group(result, ordering, width) for ordering in result.orderings]
    made = [_drift_group(result, drift, width) for drift in result.drifts]
    drawn = {row.texts[0] for group in made for row in group.rows if row.asked}
    if rest := [_asked_row(result, e, "") for e in result.estimates if e.text not in drawn]:
        made.append(Group("Other texts", "These texts have no test of drift above.", "", rest))
    return made


def dated_by(result: Chronology, drift: Drift) -> list[Estimate]:
    """Return the estimates that rest on the works of one test of drift."""
    scope, author = drift.dated.scope, drift.dated.works[0].author
    return [
        found
        for found in result.estimates
        if found.scope is scope and (scope is not Scope.AUTHOR or found.author == author)
    ]


class _Axis:
    """An axis draws bars of one width, for values between two limits."""

    def __init__(self, values: Sequence[float], width: int) -> None:
        self.low, self.high, self._width = min(values), max(values), width

    def _cell(self, value: float) -> int:
        return 1 + round((value - self.low) / (self.high - self.low or 1) * (self._width - 3))

    def bar(self, line: str, ends: Sequence[float], *marks: tuple[float, str]) -> list[str]:
        """Draw a line between two values with marks on it, leaving a cell free at each end."""
        start, stop = sorted(map(self._cell, ends))
        cells = [line if start <= cell <= stop else " " for cell in range(self._width)]
        for value, mark in marks:
            cells[self._cell(value)] = mark
        return cells

    def labelled(self, first: str, last: str) -> str:
        """Return the axis's own line, with a label at each end."""
        return glyphs(f" {first} {'┈' * max(self._width - len(first + last) - 4, 0)} {last}")


def _drawn(cells: Sequence[str]) -> str:
    return glyphs("".join(cells).rstrip())


def _drift_group(result: Chronology, drift: Drift, width: int) -> Group:
    asked = dated_by(result, drift)
    bounds = [year for e in asked for year in (e.earliest, e.latest) if year is not None]
    axis = _Axis([*drift.dated.dates, *drift.estimates.tolist(), *bounds], width)
    rows = [_asked_row(result, found, _range_bar(axis, found)) for found in asked]
    rows += _dated_rows(result, drift, axis)
    ends = axis.labelled(year_words(axis.low), year_words(axis.high))
    return Group(words.whose_works(drift), words.drift_sentence(drift), ends, rows)


def _dated_rows(result: Chronology, drift: Drift, axis: _Axis) -> Iterator[Row]:
    dated = zip(drift.dated.dates, drift.estimates.tolist(), drift.dated.works, strict=True)
    for year, estimate, work in sorted(dated, key=lambda row: row[0]):
        name, said = one_line(words.name_of(result, work.name, work.texts)), year_words(estimate)
        given = one_line(next(result.typed[text] for text in work.texts if text in result.typed))
        bar = _drawn(axis.bar("·", (year, estimate), (year, "│"), (estimate, "●")))
        sentence = f"{name} is dated {given}. Held out, it is put in {said} by its style."
        yield Row(work.texts, name, given, said, bar, sentence)


def _range_bar(axis: _Axis, found: Estimate) -> str:
    if found.earliest is None and found.latest is None:
        return ""
    start = axis.low if found.earliest is None else found.earliest
    stop = axis.high if found.latest is None else found.latest
    cells = axis.bar("─", (start, stop), *([] if found.year is None else [(found.year, "◆")]))
    drawn = [place for place, cell in enumerate(cells) if cell != " "]
    cells[drawn[0] - 1] = "<" if found.may_be_earlier else " "
    cells[drawn[-1] + 1] = ">" if found.may_be_later else " "
    return _drawn(cells)


def _asked_row(result: Chronology, found: Estimate, bar: str) -> Row:
    name, given = one_line(result.titles[found.text]), one_line(result.typed.get(found.text, ""))
    sentence = words.estimate_sentence(result, found)
    return Row((found.text,), name, given, words.date_words(found), bar, sentence, True)


def _order_group(result: Chronology, ordering: Ordering, width: int) -> Group:
    last = max(place.last for place in (*ordering.works, *ordering.placed))
    axis = _Axis([1, last], width)

    def row(place: Place, asked: bool) -> Row:
        name = one_line(words.name_of(result, place.name, place.texts))
        bar = axis.bar("─", (place.first, place.last), (place.rank, "◆" if asked else "●"))
        said = f"{'at ' * asked}{place.rank} ({words.place_words(place)})"
        sentence = words.place_sentence(result, ordering, place)
        return Row(place.texts, name, _STAGES[place.stage], said, _drawn(bar), sentence, asked)

    rows = [row(place, False) for place in ordering.works]
    rows += [row(place, True) for place in sorted(ordering.placed, key=lambda p: p.position)]
    ends = axis.labelled(*(("early", "late") if ordering.anchored else ("1", str(last))))
    sentence = words.order_sentence(result, ordering)
    return Group(ordering.author or "All works", sentence, ends, rows)
