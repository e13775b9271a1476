"""This module exports a report's figures as tidy tables.

The tables have one observation in each row, plain numbers and stable names.
"""

from collections.abc import Iterator
from itertools import product

from workbench.analysis.protocol.comparison import Comparison
from workbench.analysis.protocol.neighbours import Neighbours
from workbench.analysis.protocol.projection import Projection
from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import Series
from workbench.errors import InputError
from workbench.report.authorship.export import judgements_csv
from workbench.report.document import Kept
from workbench.report.explore.export import view_csv
from workbench.report.local_paths import without_local_paths
from workbench.report.protocol.series import first_of_each, series_rows
from workbench.report.record import text_records
from workbench.study.authorship.claims import Judgement
from workbench.study.labels.sheets import csv_bytes
from workbench.study.seams.scans import Localization
from workbench.study.snapshot import Snapshot

COLUMNS = {
    "figures": "run test block measure family figure null_mean null_sd p",
    "confusion": "run test family label given blocks",
    "misses": "run test family text label given blocks_right blocks",
    "comparisons": "run first second family difference low high",
    "held-out": "run family text label given blocks",
    "axis": "run family text held_out pc1 pc2 spread",
    "stretches": "text kind start stop citation hand probability",
    "labels": "text partition label",
    "texts": "set id title work edition repository licence tokens opening status file sha256",
}
_Line = tuple[object, ...]  # This holds a table's name, followed by the cells of one row.


def tidy_tables(snapshot: Snapshot, series: Series, kept: Kept) -> dict[str, bytes]:
    """Return the contents of the report's CSV tables, keyed by file name.

    The tables in `COLUMNS` are always present, so that a script can count on them.
    """
    rows: dict[object, list[list[object]]] = {name: [[*c.split()]] for name, c in COLUMNS.items()}
    for name, *cells in (*_of_series(series), *_of_texts(snapshot), *_of_divisions(kept)):
        rows[name].append([_plain(cell) for cell in cells])
    rows = without_local_paths(rows, snapshot)
    tables = {f"{name}.csv": csv_bytes(table) for name, table in rows.items()}
    if judgements := [c.judgement for c in kept.cases if isinstance(c.judgement, Judgement)]:
        tables["claims.csv"] = judgements_csv(judgements)
    for number, seen in enumerate(kept.views, 1):
        if not isinstance(seen, InputError):
            tables[f"view-{number}-{seen.view.kind}.csv"] = view_csv(seen)
    return tables


def _plain(cell: object) -> object:
    return "" if cell is None else round(cell, 10) if isinstance(cell, float) else cell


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


def _of_texts(snapshot: Snapshot) -> Iterator[_Line]:
    for partition, labels in snapshot.labels.analyst.items():
        yield from (("labels", text, partition, label) for text, label in labels.items())
    for lender, records in text_records(snapshot).items():
        keys = COLUMNS["texts"].split()[1:]
        yield from (("texts", lender, *(record[key] for key in keys)) for record in records)


def _of_divisions(kept: Kept) -> Iterator[_Line]:
    for seen in kept.divisions:
        if isinstance(seen, Localization) and seen.division:
            kinds = {"stretch": seen.division.stretches}
            kinds |= {seen.units.level: list(seen.units.stretches)} if seen.units else {}
            for kind, stretches in kinds.items():
                for stretch in stretches:
                    place = stretch.start, stretch.stop, seen.text.text.cite(stretch.start)
                    yield "stretches", seen.text.id, kind, *place, stretch.hand, stretch.probability
