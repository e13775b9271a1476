"""This module turns a timeline or an order into parts, for the command line and the report."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from workbench.analysis.dating.drift import Drift, Trend
from workbench.questions.dating.presentation import words
from workbench.questions.dating.presentation.figure import (
    drift_figure,
    order_figure,
    ranges_figure,
    with_ranges,
)
from workbench.questions.dating.presentation.rows import Group, groups, headers, legend
from workbench.questions.dating.result import Chronology
from workbench.questions.wording import figure, item
from workbench.render.cutting import distinct
from workbench.render.parts import Caution, Drawing, Figure, Grid, Heading, Part
from workbench.render.plain import one_line
from workbench.text.usual_spellings import UsualSpellings

_FIGURES_WIDTH = 36  # cells for a row's given date and for what its style says
_MOST_PANELS = 6  # in one figure, so that it fits a page


def chronology_parts(result: Chronology, width: int, spellings: UsualSpellings) -> Iterator[Part]:
    """Yield the answers and their cautions, and then the works and the items behind them."""
    yield Heading(_title(result))
    yield from (*_no_years(result), *words.answers(result), *words.cautions(result))
    names = max(width // 3, 12)
    for group in groups(result, max(width - names - _FIGURES_WIDTH, 16)):
        yield _drawing(result, group, names)
    yield legend(result)
    yield from _markers(result, spellings)


def report_parts(result: Chronology, spellings: UsualSpellings, pictures: bool) -> Iterator[Part]:
    """Yield the same for a report, with figures and tables in place of the drawings."""
    yield Heading(_title(result))
    yield from (*_no_years(result), *words.answers(result))
    yield from map(Caution, (*words.warnings(result), *map(str, result.problems)))
    yield from _figures(result) if pictures else ()
    about = (
        "Each work's place in the order of style, with the range that nine resamplings in ten keep "
        "it in."
        if result.orderings
        else "Each text's given date, and the year that its style gives it with its own held out."
    )
    for group in groups(result, _FIGURES_WIDTH):
        rows = [[row.name, row.given, row.said] for row in group.rows]
        caption = ". ".join(filter(None, [group.name.removesuffix("."), about]))
        yield Grid(headers(result), rows, words=(0, 1, 2), caption=caption)
    yield from _markers(result, spellings)


def _title(result: Chronology) -> str:
    return "The order of the works" if result.orderings else "The timeline"


def _no_years(result: Chronology) -> list[str]:
    unasked = result.orderings and result.view.kind == "timeline"
    return ["No years can be given without dated works, so this is an order of style."] * bool(
        unasked
    )


def _markers(result: Chronology, spellings: UsualSpellings) -> Iterator[Part]:
    yield from (_trends_grid(result, drift, spellings) for drift in result.drifts if drift.trends)
    for ordering in result.orderings:
        yield from words.marker_sentences(result, ordering, spellings)


def _figures(result: Chronology) -> Iterator[Figure]:
    if with_ranges(result):
        caption = (
            "The year that style gives each text (diamond), with its 90% range. An arrow marks an "
            "end past which the text may lie, since the dated works stop there."
        )
        yield Figure(ranges_figure(result, "svg").decode(), caption=caption)
    for start in range(0, len(result.drifts), _MOST_PANELS):
        caption = (
            "How well style dates the works whose dates are known. Each circle is a work, dated "
            "with its own year held out. One on the grey line is dated rightly."
        )
        svg = drift_figure(result.drifts[start : start + _MOST_PANELS], "svg").decode()
        yield Figure(svg, caption=caption)
    for ordering in result.orderings:
        caption = (
            f"The works{f' of {ordering.author}' * bool(ordering.author)} in their order of style. "
            "A line is the range of places in nine resamplings out of ten."
        )
        caption += " An open mark is a text that had no say in the order." * bool(ordering.placed)
        yield Figure(order_figure(result, [ordering], "svg").decode(), caption=caption)


def _drawing(result: Chronology, group: Group, widest: int) -> Drawing:
    names = distinct([row.name for row in group.rows], widest)
    table = [(*headers(result), group.axis)]
    table += [
        (n, row.given[:14], row.said, row.bar) for n, row in zip(names, group.rows, strict=True)
    ]
    sizes = [max(cell_len(line[column]) for line in table) for column in range(3)]
    lines = ["  ".join([*map(set_cell_size, line, sizes), line[3]]).rstrip() for line in table]
    return Drawing(lines, one_line(group.name))


def _trends_grid(result: Chronology, drift: Drift, spellings: UsualSpellings) -> Grid:
    def cells(trend: Trend) -> list[str]:
        rates = f"{10_000 * trend.earlier:.1f} → {10_000 * trend.later:.1f}"
        word = item(trend.item, result.family, spellings)
        return [word, figure(trend.correlation, signed=True), rates]

    rising = [cells(trend) for trend in drift.trends if trend.correlation > 0]
    falling = [cells(trend) for trend in drift.trends[::-1] if trend.correlation < 0]
    blank = [["", "", ""]] * len(drift.trends)
    pairs = zip([*rising, *blank], [*falling, *blank], strict=False)
    rows = [[*up, *down] for up, down in pairs][: max(len(rising), len(falling))]
    title = (
        f"{words.whose_works(drift)}: what rises and falls, with its correlation with the year "
        "(r) and its rate in the earlier and the later works"
    )
    return Grid(["Rises", "r", "In 10,000", "Falls", "r", "In 10,000"], rows, title, (0, 3))
