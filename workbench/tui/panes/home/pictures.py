"""This module draws the small pictures that stand beside the Home tab's answers."""

from collections.abc import Iterable
from dataclasses import replace

from rich.cells import set_cell_size
from rich.text import Text

from workbench.analysis.protocol.series import Series
from workbench.analysis.samples.curves import Curves
from workbench.questions.authorship.presentation.place import place_drawings
from workbench.questions.authorship.result import ClaimResult
from workbench.questions.dating.presentation.rows import groups
from workbench.questions.dating.result import Chronology
from workbench.questions.explore.presentation.scatter import marks_legend, view_marks
from workbench.questions.explore.result import Exploration
from workbench.questions.protocol.presentation.brief import brief_lines, brief_rows
from workbench.questions.samples.presentation.charts import charts
from workbench.questions.seams.presentation.chart import curve_chart
from workbench.questions.seams.result import Localization
from workbench.render.cutting import cut
from workbench.render.plain import one_line
from workbench.render.plot import Chart, draw
from workbench.tui.naming import Naming
from workbench.tui.panes.whose.views import marked_place

HEIGHT = 5
_NAME = 18


def _joined(lines: Iterable[Text | str]) -> Text:
    return Text("\n", no_wrap=True, overflow="crop").join(map(Text.assemble, lines))


def _drawn(chart: Chart, width: int, height: int = HEIGHT) -> Text:
    return _joined(Text.assemble(*row) for row in draw(chart, width, height).cells)


def of_hands(seen: Localization, names: Naming, width: int) -> Text:
    """Draw a text's curve above its band of hands."""
    chart = curve_chart(seen, width, colours=names.colours)
    small = replace(chart, ribbon=(), ribbon_title="", bands=(), levels=(), strips=chart.strips[:1])
    return _drawn(replace(small, y_ticks=(chart.y_ticks or ())[:2]), width, HEIGHT + 1)


def of_series(series: Series, width: int) -> Text:
    """Draw the study's own tests against chance."""
    return _joined(brief_lines(brief_rows(series)[: HEIGHT - 1], width))


def of_claim(result: ClaimResult, width: int) -> Text:
    """Draw a text's place in the comparison that decides its claim."""
    return marked_place(place_drawings(result, width)[:1])


def of_view(seen: Exploration, names: Naming, width: int) -> Text:
    """Draw each text of a tree as its label's letter, in the tree's order."""
    if seen.view.kind != "tree" or not (letters := view_marks(seen)):
        return Text()
    labels = [seen.labels.get(seen.texts[at], "") for at in seen.tree.texts(seen.tree.root)]
    marks = [(letters.get(label, "?"), names.colours.get(label, "")) for label in labels]
    starts = range(0, min(len(marks), (HEIGHT - 2) * width), width)
    rows = (Text.assemble(*marks[start : start + width]) for start in starts)
    return _joined(["The texts in the tree's order:", *rows, marks_legend(letters, width)])


def of_timeline(result: Chronology, width: int) -> Text:
    """Draw the first rows of a timeline, beginning with the texts that were to be dated."""
    every = groups(result, max(width - _NAME - 1, 10))
    asked = (group for group in every if any(row.asked for row in group.rows))
    if (group := next(asked, every[0] if every else None)) is None:
        return Text()
    rows = sorted(group.rows, key=lambda row: not row.asked)[: HEIGHT - 1]
    lines = [("", group.axis), *((row.name, row.bar) for row in rows)]
    return _joined(f"{set_cell_size(cut(one_line(n), _NAME), _NAME)} {bar}" for n, bar in lines)


def of_samples(curves: Curves, width: int) -> Text:
    """Draw how many samples of each size went to one author."""
    return _drawn(charts(curves, None)[0], width, HEIGHT + 1)
