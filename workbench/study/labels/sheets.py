"""This module reads label sheets as people save them, and writes CSV that has no formulas."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from workbench.errors import InputError
from workbench.study.selection import fold
from workbench.study.store.disk import write_atomic
from workbench.study.store.encodings import as_guessed, read_text
from workbench.study.tables.separated import separated_rows, separators_in

Columns = dict[str, dict[str, str]]
"""This holds labels by partition and then by text id. A text that is left open is absent."""

ANALYST = "analyst"
TEXT = "text"
WORK = "work"  # this column says which texts are parts of one work
OPEN = "?"
LARGEST = 8_000_000  # bytes

_HEADER_WITHIN = 100  # rows
_FORMULA = re.compile(r"['\s]*[=+\-@]")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")


def csv_bytes(rows: Iterable[Iterable[object]], delimiter: str = ",", end: str = "\n") -> bytes:
    """Encode rows as CSV in which a spreadsheet will take no cell for a formula.

    Output that is not ASCII gets a byte order mark, so that a spreadsheet reads it as UTF-8.
    """
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, lineterminator=end)
    writer.writerows([_guarded(cell) for cell in row] for row in rows)
    text = out.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace")


def _guarded(cell: object) -> str:
    """Return a cell's text, with an apostrophe before it if a spreadsheet would run it."""
    text = "" if cell is None else str(cell).replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


@lru_cache(maxsize=1 << 14)  # every edit reads the same cells again
def tidy(cell: str) -> str:
    """Return a cell in Unicode NFC form, without stray spaces and invisible characters."""
    return normalize("NFC", " ".join(_INVISIBLE.sub("", cell).split()))


def write_sheet(
    folder: Path,
    columns: Mapping[str, Mapping[str, str]],
    texts: Iterable[str] = (),
    reader: str = ANALYST,
) -> Path:
    """Write a new labels/<reader>.csv, with a row for each of `texts` and each labelled text."""
    ids = dict.fromkeys([*texts, *(text for column in columns.values() for text in column)])
    rows = ([text, *(column.get(text, "") for column in columns.values())] for text in ids)
    path = folder / "labels" / f"{reader}.csv"
    write_atomic(folder, path, csv_bytes([[TEXT, *columns], *rows]))
    return path


@dataclass(frozen=True)
class SheetLayout:
    """This holds a sheet's cells as they were saved, so that an edit can preserve the rest."""

    rows: Sequence[Sequence[str]] = ((TEXT,),)
    header: int = 0
    delimiter: str = ","
    end: str = "\n"
    guessed: str | None = None  # its encoding, if it is not Unicode


def read_layout(path: Path, code_page: str) -> SheetLayout | None:
    """Read a sheet's cells and detect its header row and delimiter. Return None if it is empty."""
    if path.stat().st_size > LARGEST:
        cause = f"a label sheet may have up to {LARGEST // 10**6} MB"
        raise InputError(str(path), cause, "Keep only the ids and their labels in it.")
    source, guessed = read_text(path, code_page)
    source = source.lstrip("\ufeff")
    if not source.strip():
        return None
    if "\0" in source:
        raise InputError(str(path), "this is not a text file", 'Save it as "CSV UTF-8".')

    headers = [
        (min(sum(map(bool, row)), 2), -place, len(row), delimiter)
        for delimiter in separators_in(source)
        for place, row in enumerate(islice(separated_rows(source, delimiter, path), _HEADER_WITHIN))
        if TEXT in (tidy(cell).lower() for cell in row)
    ]
    if not headers:
        cause = f'no header row has a column called "{TEXT}"'
        remedy = "Start with a row such as text,author (or with semicolons or tabs)."
        raise InputError(str(path), cause, remedy)
    _, above, _, delimiter = max(headers, key=lambda header: header[:3])
    cells = [[_unguarded(cell) for cell in row] for row in separated_rows(source, delimiter, path)]
    if len(cells) * len(cells[-above]) > LARGEST:  # short rows cost as much as full ones
        cause = f"it has {len(cells):,} rows under a header of {len(cells[-above]):,} columns"
        raise InputError(str(path), cause, "Keep only the ids and their labels in it.")
    return SheetLayout(cells, -above, delimiter, "\r\n" if "\r\n" in source else "\n", guessed)


class Sheet:
    """A sheet holds one reader's labels, as read from the cells of a CSV file, with any faults.

    `ids` are the study's texts. Rows for other texts are kept, under their ids as typed.
    """

    def __init__(self, path: Path, layout: SheetLayout, ids: Collection[str]) -> None:
        self.path, self.layout = path, layout
        self.faults: list[InputError] = []
        self.unknown: dict[str, int] = {}  # id to row number
        self._misshapen: InputError | None = None
        self._names = [tidy(cell).lower() for cell in layout.rows[layout.header]]
        self._key = self._names.index(TEXT)
        self._rows = self._find_rows(ids)
        self.columns: Columns = {}
        self.answered: dict[str, set[str]] = {}
        """This maps each partition to the texts that have a label or a question mark."""
        places: dict[str, list[int]] = {}
        for place, name in enumerate(self._names):
            if name not in ("", TEXT):
                places.setdefault(name, []).append(place)
        self._places = places
        for name in places:
            self._read_column(name)

    def _find_rows(self, ids: Collection[str]) -> dict[str, list[int]]:
        exact, loose = set(ids), {fold(tidy(text)): text for text in ids}
        rows_of: dict[str, list[int]] = {}
        for place, row in enumerate(self.layout.rows):
            if place <= self.layout.header or not any(map(tidy, row)):
                continue
            self._check_quotes(place, loose)
            typed = _cell(row, self._key)
            if typed.lower() == TEXT and TEXT not in loose:
                continue  # the header again, where two sheets were pasted together
            text = typed if typed in exact else loose.get(fold(typed), typed)
            if any(map(tidy, row[len(self._names) :])):
                cause = f'"{typed}" has more cells than the header, so the row is left out'
                remedy = f'Name the column, or quote any label with "{self.layout.delimiter}".'
                self._misshapen = self._fault(place, cause, remedy)
            elif not text:
                self._fault(place, "it has labels but no text id", "Fill in the id.")
            else:
                rows_of.setdefault(text, []).append(place)
                if text not in exact and sum(map(bool, map(tidy, row))) > 1:
                    self.unknown.setdefault(text, place + 1)
        self._check_numbers(rows_of, ids)
        return rows_of

    def _check_numbers(self, found: Mapping[str, list[int]], ids: Collection[str]) -> None:
        """Record a fault where a spreadsheet took an id like 1.10 for a number and saved 1.1."""
        lost = {_number(text): text for text in ids if text not in found}
        lost.pop(None, None)
        for text, rows in found.items():
            if (was := lost.get(_number(text))) and (len(rows) > 1 or text in self.unknown):
                cause = (
                    f'"{was}" has no row, and a spreadsheet seems to have turned it into "{text}"'
                )
                remedy = "Format the column of ids as text, and type the id again."
                self._misshapen = self._fault(rows[-1], cause, remedy)
                self.unknown.pop(text, None)

    def _check_quotes(self, place: int, ids: Collection[str]) -> None:
        """Raise InputError if an unclosed quotation mark in this row has swallowed later rows."""
        for cell in self.layout.rows[place]:
            for line in cell.splitlines()[1:]:
                fields = line.split(self.layout.delimiter)
                if len(fields) > 1 and fold(_cell(fields, self._key)) in ids:
                    cause = "a quotation mark that is never closed swallows the rows below"
                    raise InputError(f"{self.path}, row {place + 1}", cause, "Close or delete it.")

    def _read_column(self, name: str) -> None:
        labels, answered = {}, set()
        for text, rows in self._rows.items():
            cells = [_cell(self.layout.rows[r], c) for r in rows for c in self._places[name]]
            said = {fold(cell): cell for cell in reversed(cells) if cell not in ("", OPEN)}
            if any(cells):
                answered.add(text)
            if len(said) == 1:
                (labels[text],) = said.values()
            elif said:
                both = " and ".join(f'"{label}"' for label in sorted(said.values())[:3])
                cause = f'"{text}" is both {both} under "{name}", so it is left open'
                twice = f"row {rows[0] + 1}" if len(rows) > 1 else "one of those two columns"
                self._fault(rows[-1], cause, f"Make it agree with {twice}, or delete one.")
        spelling: dict[str, str] = {}
        for label, _ in Counter(labels.values()).most_common():
            spelling.setdefault(fold(label), label)
        self.columns[name] = {text: spelling[fold(label)] for text, label in labels.items()}
        self.answered[name] = answered
        self._check_twins(name, spelling.values())

    def _check_twins(self, name: str, labels: Iterable[str]) -> None:
        """Record a fault for two labels that are probably the same, such as "1" and "1.0".

        They are not merged, because merging them unasked would be a guess.
        """
        first: dict[str, str] = {}
        for label in labels:
            twin = first.setdefault(
                re.sub(r"\.0*$|(?<=\w) ?\(?\?+\)?$", "", fold(normalize("NFKC", label))), label
            )
            if twin != label:
                cause = f'"{twin}" and "{label}" count as two labels under "{name}"'
                self.faults.append(
                    InputError(str(self.path), cause, "If they are one, merge them.")
                )

    def _fault(self, place: int, cause: str, remedy: str) -> InputError:
        self.faults.append(InputError(f"{self.path}, row {place + 1}", cause, remedy))
        return self.faults[-1]

    def edited(
        self,
        cells: Mapping[str, Mapping[str, str]],
        added: Sequence[str] = (),
        removed: Sequence[str] = (),
    ) -> bytes:
        """Return the file's bytes with these cells rewritten and these columns added or removed.

        A column is removed only if it has no labels left after the edit.
        """
        if self._misshapen:
            # An edit would give stray cells a meaning, or overwrite a lost row.
            raise self._misshapen
        layout, places = self.layout, dict(self._places)
        new = [name for name in dict.fromkeys([*added, *cells]) if name not in places]
        places |= {name: [len(self._names) + i] for i, name in enumerate(new)}
        width = len(self._names) + len(new)
        rows = [[*row[:width], *[""] * (width - len(row))] for row in layout.rows[layout.header :]]
        rows[0][len(self._names) :] = new
        homes = {text: [rows[r - layout.header] for r in at] for text, at in self._rows.items()}
        for name, labels in cells.items():
            for text, label in labels.items():
                if text not in homes:
                    rows.append([text if place == self._key else "" for place in range(width)])
                    homes[text] = [rows[-1]]
                for row in homes[text]:
                    for place in places[name]:
                        row[place] = label
        order = list(range(width))
        for place in (place for name in removed for place in self._places.get(name, ())):
            if all(tidy(row[place]) in ("", OPEN) for row in rows[1:]):
                heirs = [order.pop()] if new and new.pop() else []  # a renamed column stays put
                at = order.index(place)
                order[at : at + 1] = heirs
        body = ([row[place] for place in order] for row in rows)
        data = csv_bytes([*layout.rows[: layout.header], *body], layout.delimiter, layout.end)
        if layout.guessed:
            return as_guessed(data.decode("utf-8-sig"), layout.guessed, self.path)
        return data


def _number(cell: str) -> float | None:
    return float(plain) if _NUMBER.fullmatch(plain := cell.replace(",", ".")) else None


def _cell(row: Sequence[str], place: int) -> str:
    return tidy(row[place]) if place < len(row) else ""
