"""This module reads a table of metadata, as a collection ships it or a user keeps it."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from workbench.errors import InputError, attempt, listing
from workbench.study.importing.files import stem_of
from workbench.study.labels.placeholders import is_placeholder
from workbench.study.labels.sheets import TEXT, Columns
from workbench.study.selection import fold
from workbench.study.tables.reading import read_tables
from workbench.study.tables.workbooks import WORKBOOKS, Rows

TABLES = ".csv", ".tsv", *WORKBOOKS
_SAME = {
    "author": "authors author-name author_name authorname creator first_author auteur autor auctor",
    "title": "titre titel titulus",
    "licence": "license",
}


@dataclass(frozen=True)
class Metadata:
    """This holds a table's values by column and text id, and the warnings from reading it."""

    columns: Columns
    warnings: list[str]


def read_metadata(path: Path, files: Mapping[str, str], code_page: str) -> Metadata:
    """Read a table of metadata, using the column that identifies the most texts as its key.

    `files` maps each text's id to its path, or to "" for a piece of a file. Rows about other texts
    are ignored.
    """
    keys = _Keys(files)
    candidates = [
        (len({keys.id_of(row[column]) for row in rows if column < len(row)} - {None}), column, rows)
        for rows in read_tables(path, code_page)
        for column in range(max(map(len, rows), default=0))
    ]
    most, column, rows = max(candidates, key=lambda candidate: candidate[0], default=(0, 0, []))
    is_workbook = path.suffix.lower() in WORKBOOKS
    if not most:
        where = "the columns of its visible sheets" if is_workbook else "its columns"
        cause = f"none of {where} holds the texts' ids or file names"
        raise InputError(str(path), cause, f"Add one, with values such as {listing(files, 3)}.")
    metadata = _read(path, rows, column, keys)
    for count, other_column, other_rows in candidates if is_workbook else ():
        if count == most and other_rows is not rows:
            other = attempt(partial(_read, path, other_rows, other_column, keys))
            if isinstance(other, Metadata):
                _refuse_rival_sheets(path, metadata.columns, other.columns)
    return metadata


def _refuse_rival_sheets(path: Path, first: Columns, second: Columns) -> None:
    """Raise InputError if two sheets of a workbook give one text different labels."""
    for name, labels in first.items():
        for id, label in labels.items():
            if fold(other := second.get(name, {}).get(id, label)) != fold(label):
                cause = f'two of its sheets disagree on the {name} of {id}: "{label}" or "{other}"'
                raise InputError(str(path), cause, "Hide or delete the one that is out of date.")


class _Keys:
    """This finds the text that a table's cell names by id, path, file name or catalogue code."""

    def __init__(self, files: Mapping[str, str]) -> None:
        owners: defaultdict[str, set[str]] = defaultdict(set)
        for id, path in files.items():
            stem = stem_of(path) if path else id
            code = stem.partition("_")[0]  # as in FRA00501_Balzac
            names = path, PurePosixPath(path).name, stem, code if re.search(r"\d", code) else ""
            for name in (*names, _as_number(stem)):
                owners[fold(name)].add(id)
        self._ids = {name: ids.pop() for name, ids in owners.items() if name and len(ids) == 1}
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
    """Return a numeric word as a spreadsheet would save it, or "" if it is not a number."""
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
            synonyms := [n for n in names if n.replace(" ", "_") in others.split()]
        ):
            names[names.index(synonyms[0])] = usual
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
