"""This module is the one reader of users' tables, for both metadata and a scholar's division."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from workbench.errors import InputError
from workbench.study.labels.sheets import LARGEST, tidy
from workbench.study.store.encodings import read_text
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
    return list(_separated(path, code_page))


def _separated(path: Path, code_page: str) -> Iterator[Rows]:
    source = read_text(path, code_page)[0].lstrip("\ufeff")
    for delimiter in "\t;,|":
        if delimiter in source or delimiter == ",":
            try:
                rows = csv.reader(
                    io.StringIO(source, ""), delimiter=delimiter, skipinitialspace=True
                )
                yield [list(map(tidy, row[:MOST_COLUMNS])) for row in rows]
            except csv.Error as error:
                remedy = 'Look for a stray quotation mark, or save it again as "CSV UTF-8".'
                raise InputError(str(path), f"it is not a table ({error})", remedy) from error
