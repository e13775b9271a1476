"""This module exports the figures of the control series as tidy tables."""

from collections.abc import Iterator
from itertools import product

from workbench.analysis.protocol.comparison import Comparison
from workbench.analysis.protocol.neighbours import Neighbours
from workbench.analysis.protocol.projection import Projection
from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import Series
from workbench.questions.protocol.presentation.series import first_of_each, series_rows
from workbench.questions.tidy import tidy_table
from workbench.study.snapshot import Snapshot

COLUMNS = {
    "figures": "run test block measure family figure null_mean null_sd p",
    "confusion": "run test family label given blocks",
    "misses": "run test family text label given blocks_right blocks",
    "comparisons": "run first second family difference low high",
    "held-out": "run family text label given blocks",
    "axis": "run family text held_out pc1 pc2 spread",
}
_Line = tuple[object, ...]  # This holds a table's name, followed by the cells of one row.


def series_tables(snapshot: Snapshot, series: Series) -> dict[str, bytes]:
    """Return every table of `COLUMNS` as CSV by its name, even if it has no rows."""
    rows: dict[object, list[list[object]]] = {name: [] for name in COLUMNS}
    for name, *cells in _of_series(series):
        rows[name].append(cells)
    return {name: tidy_table(snapshot, header, rows[name]) for name, header in COLUMNS.items()}


def _of_series(series: Series) -> Iterator[_Line]:
    for row in first_of_each(series_rows(series)):
        if row.run is None:
            continue
        test, plan = row.subject, row.run.plan
        if isinstance(test, Separation | Neighbours):
            measure = "balanced" if isinstance(test, Separation) else "neighbours"
            for family, null in {**test.nulls, "mean": test.mean}.items():
                numbers = null.observed, null.mean, null.sd, null.p
                yield "figures", plan.name, row.title, plan.setting.block, measure, family, *numbers
        if isinstance(test, Separation):
            yield from _of_test(plan.name, row.title, test)
        elif isinstance(test, Comparison):
            for family, gap in {**test.families, "mean": test.mean}.items():
                pair = test.first, test.second
                yield "comparisons", plan.name, *pair, family, gap.value, gap.low, gap.high
        elif isinstance(test, Projection):
            for text, scored in test.texts.items():
                for family, votes in scored.votes.items():
                    for given, blocks in zip(test.classes, votes, strict=True):
                        yield "held-out", plan.name, family, text, scored.label, given, blocks
    for run in series.runs:
        for family, axis in (run.axes or {}).items():
            for text, at in (axis.texts | axis.held_out).items():
                unseen = int(text in axis.held_out)
                yield "axis", run.plan.name, family, text, unseen, at.pc1, at.pc2, at.spread


def _of_test(run: str, title: str, test: Separation) -> Iterator[_Line]:
    for family, result in test.families.items():
        for (i, label), (j, given) in product(enumerate(test.classes), repeat=2):
            if blocks := result.confusion[i][j]:
                yield "confusion", run, title, family, label, given, blocks
        for miss in result.misses:
            went = miss.label, miss.given, miss.right, miss.blocks
            yield "misses", run, title, family, miss.text, *went
