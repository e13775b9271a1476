"""This module turns a timeline or an order into parts, for the command line and the report."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from workbench.analysis.dating.drift import Drift, Trend
from workbench.questions.dating.presentation import words
from workbench.questions.dating.presentation.figure import chronology_figure
from workbench.questions.dating.presentation.rows import Group, groups, headers, legend
from workbench.questions.dating.result import Chronology
from workbench.questions.wording import figure, item
from workbench.render.cutting import distinct
from workbench.render.parts import Drawing, Figure, Grid, Heading, Part
from workbench.render.plain import one_line
from workbench.text.usual_spellings import UsualSpellings

_FIGURES_WIDTH = 36  # cells for a row's given date and for what its style says


def chronology_parts(
    result: Chronology, width: int, spellings: UsualSpellings, picture: bool = False
) -> Iterator[Part]:
    """Yield the answers and their cautions, and then the works and the items behind them.

    With `picture`, an SVG figure and tables take the place of the drawings in characters.
    """
    yield Heading("The order of the works" if result.orderings else "The timeline")
    if result.orderings and result.view.kind == "timeline":
        yield "No years can be given without dated works, so this is an order of style."
    yield from words.answers(result)
    yield from words.cautions(result)
    if picture:
        yield Figure(chronology_figure(result, "svg").decode())
    names = max(width // 3, 12)
    for group in groups(result, max(width - names - _FIGURES_WIDTH, 16)):
        if picture:
            rows = [[row.name, row.given, row.said] for row in group.rows]
            yield Grid(headers(result), rows, group.name, (0, 1, 2))
        else:
            yield _drawing(result, group, names)
    yield from () if picture else [legend(result)]
    yield from (_trends_grid(result, drift, spellings) for drift in result.drifts if drift.trends)
    for ordering in result.orderings:
        yield from words.marker_sentences(result, ordering, spellings)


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
        "and its rate in the earlier and the later works"
    )
    return Grid(["Rises", "r", "In 10,000", "Falls", "r", "In 10,000"], rows, title, (0, 3))
