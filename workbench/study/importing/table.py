"""A table of metadata, as a collection ships it or a user keeps it."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from workbench.errors import InputError, listing
from workbench.study.importing.files import stem_of
from workbench.study.labels.placeholders import is_placeholder
from workbench.study.labels.sheets import LARGEST, TEXT, Columns, tidy
from workbench.study.selection import fold
from workbench.study.store.disk import read_bytes
from workbench.study.store.encodings import read_text
from workbench.text.readers.archives import Zipped

WORKBOOKS = ".xlsx", ".xlsm", ".xls", ".ods"
TABLES = ".csv", ".tsv", *WORKBOOKS
_SAME = {
    "author": "authors author-name author_name authorname creator first_author auteur autor auctor",
    "title": "titre titel titulus",
    "licence": "license",
}
_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?r="([A-Z]{1,3})(\d{1,7})"')

Rows = list[list[str]]


@dataclass(frozen=True)
class Metadata:
    columns: Columns
    warnings: list[str]


def read_metadata(path: Path, files: Mapping[str, str], code_page: str) -> Metadata:
    """`files` has each id's path, or "" for a piece of a file. Other rows are ignored."""
    if not path.is_file():
        raise InputError(str(path), "there is no such table", "Check its name.")
    if path.stat().st_size > LARGEST:
        raise _too_large(path)
    keys = _Keys(files)
    tables = _workbook(path) if path.suffix.lower() in WORKBOOKS else _separated(path, code_page)
    best: tuple[int, int, Rows] = 0, 0, []
    for rows in tables:
        for column in range(max(map(len, rows), default=0)):
            found = {keys.id_of(row[column]) for row in rows if column < len(row)} - {None}
            best = max(best, (len(found), column, rows), key=lambda each: each[0])
    if not best[0]:
        cause = "none of its columns holds the texts' ids or file names"
        raise InputError(str(path), cause, f"Add one, with values such as {listing(files, 3)}.")
    return _read(path, best[2], best[1], keys)


class _Keys:
    def __init__(self, files: Mapping[str, str]) -> None:
        owners: defaultdict[str, set[str]] = defaultdict(set)
        for id, path in files.items():
            stem = stem_of(path) if path else id
            code = stem.partition("_")[0]  # as in FRA00501_Balzac
            names = path, PurePosixPath(path).name, stem, code if re.search(r"\d", code) else ""
            for name in (*names, _as_number(stem)):
                owners[fold(name)].add(id)
        self._ids = {name: own.pop() for name, own in owners.items() if name and len(own) == 1}
        self._ids |= {fold(id): id for id in files}
        # A spreadsheet saves the id 1.10 as 1.1, which may be another text's.
        numbers = [_as_number(id) for id in files]
        self.alike = [
            id for id, n in zip(files, numbers, strict=True) if n and n != id and n in files
        ]

    def id_of(self, cell: str) -> str | None:
        typed = fold(cell).replace("\\", "/").removeprefix("./")
        return (
            self._ids.get(typed)
            or self._ids.get(typed.rpartition("/")[2])
            or self._ids.get(fold(stem_of(typed)))
        )


def _as_number(word: str) -> str:
    return f"{float(word):.15g}" if re.fullmatch(r"\d{1,12}(\.\d+)?", word) else ""


def _read(path: Path, rows: Rows, key: int, keys: _Keys) -> Metadata:
    rows = [row for row in rows if key < len(row) and any(row)]
    first = next(n for n, row in enumerate(rows) if keys.id_of(row[key]))
    filled = [sum(map(bool, row)) for row in rows[:first]]
    if max(filled, default=0) < 2:
        cause = "it has no header row, or no column beside the ids"
        raise InputError(str(path), cause, "Start it with a row such as file,author,genre.")
    header = rows[
        next(n for n, count in enumerate(filled) if count > max(filled) / 2 and count > 1)
    ]
    names = [name.lower() for name in header]
    for usual, others in _SAME.items():
        if usual not in names and (
            found := [n for n in names if n.replace(" ", "_") in others.split()]
        ):
            names[names.index(found[0])] = usual
    said: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for row in rows[first:]:
        if id := keys.id_of(row[key]):
            for place, (name, cell) in enumerate(zip(names, row, strict=False)):
                if place != key and name not in ("", TEXT) and cell and not is_placeholder(cell):
                    said[name, id].setdefault(fold(cell), cell)
    columns: Columns = {}
    for (name, id), values in said.items():
        if len(values) == 1:
            (columns.setdefault(name, {})[id],) = values.values()
    warnings = []
    if twice := dict.fromkeys(id for (_, id), values in said.items() if len(values) > 1):
        hint = " Format the column of ids as text." if keys.alike else ""
        warnings.append(
            f"{path.name} has rows that disagree, so some labels are left open:"
            f" {listing(twice)}.{hint}"
        )
    return Metadata(columns, warnings)


def _separated(path: Path, code_page: str) -> Iterator[Rows]:
    """As read with each separator."""
    source = read_text(path, code_page)[0].lstrip("\ufeff")
    for delimiter in "\t;,|":
        if delimiter in source or delimiter == ",":
            try:
                rows = csv.reader(
                    io.StringIO(source, ""), delimiter=delimiter, skipinitialspace=True
                )
                yield [list(map(tidy, row[:200])) for row in rows]
            except csv.Error as error:
                remedy = 'Look for a stray quotation mark, or save it again as "CSV UTF-8".'
                raise InputError(str(path), f"it is not a table ({error})", remedy) from error


def _workbook(path: Path) -> Iterator[Rows]:
    from python_calamine import CalamineError, CalamineWorkbook

    data = read_bytes(path)
    if data.startswith(b"PK"):
        archive = Zipped(data, str(path))
        # A sheet is held as a whole rectangle, so one far cell could take all the memory.
        for member in (name for name in archive.names if name.startswith("xl/worksheets/")):
            cells = _CELL.findall(archive.read(member)) or [(b"A", b"1")]
            if max(26 ** len(c) for c, _ in cells) * max(int(r) for _, r in cells) > 10 * LARGEST:
                raise _too_large(path)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [book.get_sheet_by_name(name).to_python() for name in book.sheet_names]
    except CalamineError as error:
        cause = "this spreadsheet is damaged, or has a password"
        raise InputError(str(path), cause, 'Save it again, or as "CSV UTF-8".') from error
    for sheet in sheets:
        yield [
            [tidy(f"{c:.15g}" if isinstance(c, float) else str(c)) for c in row] for row in sheet
        ]


def _too_large(path: Path) -> InputError:
    return InputError(str(path), "this table is too large", "Keep only the texts' rows and labels.")
