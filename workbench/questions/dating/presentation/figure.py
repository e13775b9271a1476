"""This module draws a timeline or an order as a black-and-white figure for print."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from workbench.analysis.dating.dates import year_words
from workbench.analysis.dating.drift import Drift, Strength
from workbench.analysis.dating.estimate import Estimate
from workbench.analysis.dating.ordering import Ordering
from workbench.questions.dating.presentation import words
from workbench.questions.dating.result import Chronology
from workbench.questions.wording import p_value
from workbench.render.cutting import cut, distinct
from workbench.render.figures import as_bytes, page
from workbench.render.plain import one_line
from workbench.render.plot import round_ticks

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

_WIDTH, _SQUARE, _LINE, _FRAME = 6.7, 2.9, 0.135, 0.8  # inches
_LONGEST = 190  # inches, since a PDF's page is at most 200
_VERDICTS = {Strength.USABLE: "", Strength.WEAK: ": too weak", Strength.NONE: ": no drift shown"}

Panel = Callable[["Axes"], None]


def chronology_figure(result: Chronology, kind: str, drift: bool = False) -> bytes:
    """Return an "svg", "pdf" or "png" figure of the works' order, or else of the texts' dates.

    With `drift`, or if no text has a date, it shows how well the dated works are dated instead.
    """
    if result.orderings:
        return order_figure(result, result.orderings, kind)
    if drift or not with_ranges(result):
        return drift_figure(result.drifts, kind)
    return ranges_figure(result, kind)


def with_ranges(result: Chronology) -> list[Estimate]:
    """Return the estimates that have a range to draw."""
    return [e for e in result.estimates if (e.earliest, e.latest) != (None, None)]


def ranges_figure(result: Chronology, kind: str) -> bytes:
    """Return a figure of each text's estimated year and range."""
    dated = with_ranges(result)
    return _figure([(_FRAME + _LINE * len(dated), [partial(_draw_ranges, result, dated)])], kind)


def drift_figure(drifts: Sequence[Drift], kind: str) -> bytes:
    """Return a figure of the dated works' held-out years, with a panel for each test of drift."""
    panels = [partial(_draw_drift, drift) for drift in drifts]
    return _figure([(_SQUARE, panels[i : i + 2]) for i in range(0, len(panels), 2)], kind)


def order_figure(result: Chronology, orderings: Sequence[Ordering], kind: str) -> bytes:
    """Return a figure of the works' places, with a panel for each author's order."""
    rows = [
        (_FRAME + _LINE * len([*o.works, *o.placed]), [partial(_draw_order, result, o)])
        for o in orderings
    ]
    return _figure(rows, kind)


def _figure(rows: Sequence[tuple[float, Sequence[Panel]]], kind: str) -> bytes:
    """Draw rows of panels, each row with its height in inches."""
    heights = [height for height, _ in rows]
    with page(_WIDTH, min(sum(heights), _LONGEST)) as figure:
        bands = figure.subfigures(len(rows), squeeze=False, height_ratios=heights)
        for band, (_, panels) in zip(bands.flat, rows, strict=True):
            for axes, draw in zip(
                band.subplots(1, len(panels), squeeze=False).flat, panels, strict=True
            ):
                draw(axes)
        return as_bytes(figure, kind)


def _mark_years(axis: "Axis", low: float, high: float) -> None:
    """Put ticks on round years as historians count them, in which BC is one off from the axis."""
    rounded = {round(year) for year, _ in round_ticks((low, high), 6)}
    years = sorted(year + (year < 0) for year in rounded if year)
    years = [year for year in years if low <= year <= high]
    axis.set_ticks(years, list(map(year_words, years)), fontsize=7)


def _draw_drift(drift: Drift, axes: "Axes") -> None:
    every = [*drift.dated.dates, *drift.estimates.tolist()]
    low, high = min(every) - 1, max(every) + 1
    axes.plot([low, high], [low, high], color="0.6", lw=0.6)
    axes.plot(drift.dated.years, drift.estimates, "o", mfc="white", mec="black", mew=0.7, ms=3.5)
    axes.set(xlim=(low, high), ylim=(low, high), xlabel="Date", ylabel="Year by style, held out")
    for axis in (axes.xaxis, axes.yaxis):
        _mark_years(axis, low, high)
    errors = f"Error {drift.error:.1f} years, guessing {drift.guessing_error:.1f}"
    name = cut(one_line(words.whose_works(drift)), 32) + _VERDICTS[drift.strength]
    axes.set_title(f"{name}\n{errors}, p {p_value(drift.p)}", loc="left", fontsize=8)


def _name_rows(axes: "Axes", names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), distinct(list(map(one_line, names)), 40), fontsize=6.5)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)


def _draw_ranges(result: Chronology, dated: Sequence[Estimate], axes: "Axes") -> None:
    years = [y for e in dated for y in (e.earliest, e.latest, *(e.span or ())) if y is not None]
    low, high = min(years), max(years)
    for row, found in enumerate(dated):
        start = low if found.earliest is None else found.earliest
        stop = high if found.latest is None else found.latest
        axes.plot([start, stop], [row, row], color="black", lw=0.8)
        for year, marker, drawn in (
            (found.year, "D", found.year is not None),
            (start, "<", found.may_be_earlier),
            (stop, ">", found.may_be_later),
        ):
            if drawn:
                fill = "black" if marker == "D" else "white"
                axes.plot(year or 0, row, marker, mfc=fill, mec="black", mew=0.7, ms=3.5)
    axes.set_xlim(low - 1, high + 1)
    _mark_years(axes.xaxis, low - 1, high + 1)
    _name_rows(axes, [result.titles[found.text] for found in dated])
    axes.set_xlabel("Year by style, and 90% range. Arrows: it may lie beyond the dated works")


def _draw_order(result: Chronology, ordering: Ordering, axes: "Axes") -> None:
    places = [*ordering.works, *sorted(ordering.placed, key=lambda place: place.position)]
    axes.hlines(
        range(len(places)), [p.first for p in places], [p.last for p in places], "black", lw=0.7
    )
    for row, place in enumerate(places):
        fill = "black" if row < len(ordering.works) else "white"
        axes.plot(
            place.rank, row, "s" if place.stage else "o", mfc=fill, mec="black", mew=0.7, ms=3.5
        )
    _name_rows(axes, [words.name_of(result, place.name, place.texts) for place in places])
    axes.locator_params(axis="x", integer=True)
    way = "Squares: given as early or late" if ordering.anchored else "Either end may be early"
    key = ". Open: only placed" if ordering.placed else ""
    axes.set_xlabel(f"Place, and 90% of resamplings. {way}{key}")
    axes.set_title(cut(one_line(ordering.author), 60), loc="left", fontsize=8)
