"""This module writes tidy tables, which have one observation in each row and plain numbers."""

from collections.abc import Iterable, Sequence

from workbench.study.labels.sheets import csv_bytes
from workbench.study.local_paths import without_local_paths
from workbench.study.snapshot import Snapshot


def tidy_table(snapshot: Snapshot, header: str, rows: Iterable[Sequence[object]]) -> bytes:
    """Return a CSV table that can be published. `header` has the column names, space-separated."""
    table: list[list[object]] = [
        [*header.split()],
        *([_plain(cell) for cell in row] for row in rows),
    ]
    return csv_bytes(without_local_paths(table, snapshot))


def _plain(cell: object) -> object:
    return "" if cell is None else round(cell, 10) if isinstance(cell, float) else cell
