"""This module is the one reader of users' tables, for both metadata and a scholar's division."""

from pathlib import Path

from workbench.errors import InputError
from workbench.study.labels.sheets import LARGEST, tidy
from workbench.study.store.encodings import read_text
from workbench.study.tables.separated import separated_rows, separators_in
from workbench.study.tables.workbooks import MOST_COLUMNS, WORKBOOKS, Rows, visible_sheets


def read_tables(path: Path, code_page: str) -> list[Rows]:
    """Return each table that a file may hold, so that the caller can pick one by its columns.

    A workbook gives its visible sheets. A text file gives one reading for each separator in it.
    """
    if not path.is_file():
        raise InputError(str(path), "there is no such table", "Check its name.")
    if path.stat().st_size > LARGEST:
        cause = f"this table is too large (over {LARGEST // 10**6} MB)"
        raise InputError(str(path), cause, "Keep only the rows and columns that are needed.")
    if path.suffix.lower() in WORKBOOKS:
        return visible_sheets(path)
    source = read_text(path, code_page)[0].lstrip("\ufeff")
    return [
        [list(map(tidy, row[:MOST_COLUMNS])) for row in separated_rows(source, separator, path)]
        for separator in sorted(separators_in(source), key="\t;,|".index)
    ]
