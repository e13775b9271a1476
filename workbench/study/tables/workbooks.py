"""This module reads a workbook's sheets as their user sees them. Calamine reads the cells."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from functools import cached_property, reduce
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.errors import InputError
from workbench.study.labels.sheets import LARGEST, tidy
from workbench.study.store.disk import read_bytes
from workbench.text.readers.archives import Zipped

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

Rows = list[list[str]]

WORKBOOKS = ".xlsx", ".xlsm", ".xls", ".ods"
MOST_COLUMNS = 200

_FILLED_CELL = re.compile(
    rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>(?!\s*</(?:\w+:)?c>)'
)
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_AS_CSV = 'Save it again, or as "CSV UTF-8".'


class NumberCell(str):
    """This is the text of a cell that is stored as a number, so a typed 1.10 has become 1.1."""

    __slots__ = ()


def visible_sheets(path: Path) -> list[Rows]:
    """Return the rows of each visible sheet. A merged cell's value is repeated in all its rows."""
    from python_calamine import CalamineError, SheetTypeEnum, SheetVisibleEnum

    try:
        workbook = _Workbook(path)
        return [
            workbook.rows(sheet.name)
            for sheet in workbook.cells.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
    except InputError:
        raise
    except (CalamineError, ValueError, OverflowError) as error:
        cause = "this spreadsheet is damaged, or has a password"
        raise InputError(str(path), cause, _AS_CSV) from error


class _Workbook:
    def __init__(self, path: Path) -> None:
        self._path, data = path, read_bytes(path)
        self._archive = Zipped(data, str(path)) if data.startswith(b"PK") else None
        self._refuse_far_cells()
        self.cells = _opened(data)

    def rows(self, name: str) -> Rows:
        sheet = self.cells.get_sheet_by_name(name)
        top, left = sheet.start or (0, 0)
        values: list[list[object]] = [[*row[:MOST_COLUMNS]] for row in sheet.to_python()]
        if any(isinstance(value, time) for row in values for value in row):
            self._restore_early_dates(name, values)
        # Merges are filled downwards only. Filled sideways, a title would pass for a header.
        for first, last, column in self._merges(sheet):
            if 0 <= first - top < len(values) and 0 <= column - left < len(values[0]):
                for row in values[first - top + 1 : last - top + 1]:
                    row[column - left] = values[first - top][column - left]
        return [list(map(_as_text, row)) for row in values]

    def _refuse_far_cells(self) -> None:
        """Raise InputError if a sheet's filled cells span too large a rectangle.

        Calamine holds a sheet as a whole rectangle, so one distant value could take all memory.
        """
        if self._archive is None:
            return
        for member in (name for name in self._archive.names if name.startswith("xl/worksheets/")):
            cells = _FILLED_CELL.findall(self._archive.read(member)) or [(b"A", b"1")]
            letters = max((column for column, _ in cells), key=lambda name: (len(name), name))
            width = reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0)
            if width * (height := max(int(row) for _, row in cells)) > LARGEST:
                cause = f"this table is too large: it reaches to cell {letters.decode()}{height}"
                remedy = "Copy the rows and columns that are needed to a new workbook."
                raise InputError(str(self._path), cause, remedy)

    def _restore_early_dates(self, name: str, values: list[list[object]]) -> None:
        """Put back into `values` the dates that precede the workbook's day zero.

        Such a date is stored as a negative number, of which calamine keeps only the time of day.
        """
        if self._archive is None:
            if any(value == time() for row in values for value in row):
                cause = "it seems to have dates before 1900, which cannot be read from an .xls file"
                raise InputError(str(self._path), cause, 'Save it as .xlsx, or as "CSV UTF-8".')
            return
        if "xl/workbook.xml" not in self._archive.names:
            return  # an OpenDocument file writes its dates out
        settings = self._archive.xml("xl/workbook.xml").iter("{*}workbookPr")
        from_1904 = any(element.get("date1904") in ("1", "true") for element in settings)
        day_zero = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
        numbers = self._unformatted.get_sheet_by_name(name).to_python()
        for row, row_of_numbers in zip(values, numbers, strict=True):
            for column, (value, days) in enumerate(zip(row, row_of_numbers, strict=False)):
                if isinstance(value, time) and isinstance(days, int | float) and days < 0:
                    row[column] = day_zero + timedelta(seconds=round(days * 86_400))

    @cached_property
    def _unformatted(self) -> "CalamineWorkbook":
        """This is the workbook without its styles, in which every date is a plain number."""
        assert self._archive is not None
        with zipfile.ZipFile(copy := io.BytesIO(), "w") as archive:
            for member in sorted(self._archive.names - {"xl/styles.xml"}):
                archive.writestr(member, self._archive.read(member))
        return _opened(copy.getvalue())

    def _merges(self, sheet: "CalamineSheet") -> Iterator[tuple[int, int, int]]:
        """Yield the first row, last row and first column of each merged cell, counted from 0."""
        if self._archive is None or "content.xml" not in self._archive.names:
            for (first, column), (last, _) in sheet.merged_cell_ranges or ():
                yield first, last, column
            return
        # Calamine cannot report the merges of an OpenDocument file.
        if b"number-rows-spanned" not in self._archive.read("content.xml"):
            return
        for table in self._archive.xml("content.xml").iter(f"{_ODS}table"):
            first = 0
            for row in (
                table.iter(f"{_ODS}table-row") if table.get(f"{_ODS}name") == sheet.name else ()
            ):
                column = 0
                for cell in row.iterchildren(f"{_ODS}table-cell", f"{_ODS}covered-table-cell"):
                    if (height := int(cell.get(f"{_ODS}number-rows-spanned", 1))) > 1:
                        yield first, first + height - 1, column
                    column += int(cell.get(f"{_ODS}number-columns-repeated", 1))
                first += int(row.get(f"{_ODS}number-rows-repeated", 1))


def _opened(data: bytes) -> "CalamineWorkbook":
    from python_calamine import CalamineWorkbook

    return CalamineWorkbook.from_filelike(io.BytesIO(data))


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return NumberCell(f"{value:.15g}")
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return tidy(str(value))
