"""This module turns a scholar's division in a file into the form in which it would be typed."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from workbench.errors import InputError, listing
from workbench.questions.seams.scanned import ScannedText
from workbench.questions.seams.scholars import EXAMPLE, MOST_PLACES
from workbench.questions.seams.scholars_places import PlaceFinder, looks_like_place
from workbench.study.store.disk import typed_path
from workbench.study.store.encodings import read_text
from workbench.study.tables.reading import read_tables
from workbench.study.tables.workbooks import WORKBOOKS, NumberCell, Rows
from workbench.text.citations import OF_PRINT
from workbench.text.language import language
from workbench.text.text import Text

_HANDS = "hand", "attribution", "attributed to", "author", "poet", "writer", "playwright", "scribe"
_FROM = re.compile(r"\b(from|starts?|first|begins?|beginning)\b")
_TO = re.compile(r"\b(to|ends?|stops?|last|until|through)\b")
_PLACES = "place", "passage", "range", "citation", "reference", "location"
_UNITS = "volume", "book", "act", "canto", "poem", "scene", "chapter", "section", "verse"
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(rf"(?i)\d{{4}}-\d\d-\d\d|\d+/\d+/\d+|\d+-({_MONTH})|({_MONTH})-\d+")
_ERROR_VALUE = re.compile(r"#[A-Z/0]+[!?]?")  # such as #N/A
_AS_TEXT = "Format the places as text, and type them again."
_HEADER_WITHIN = 100  # rows
_HEADER = "Start it with a row such as from,hand or from,to,hand."


def division_file(given: str, folder: Path = Path()) -> Path | None:
    """Return the file that `given` names, or None if it is a division typed out."""
    path = folder / typed_path(given)
    if os.path.isfile(path):  # noqa: PTH113 - Path's own raises on a name that is too long
        return path
    is_a_name = given.lower().endswith((".csv", ".tsv", ".txt", *WORKBOOKS))
    if re.search("[=:]", given) and not is_a_name:
        return None
    remedy = f'Name a table of places and hands, or type "{EXAMPLE}".'
    raise InputError(given, "this is neither a division nor a file", remedy)


def written_out(given: str, text: ScannedText, folder: Path = Path()) -> str:
    """Return a scholar's division of a text in typed form, such as "1 = Fletcher; 2 = Massinger".

    `given` is either in that form already, or names a table or text file, relative to `folder`.
    """
    if (path := division_file(given, folder)) is None:
        return given
    code_page = language(text.language).code_page
    tables = read_tables(path, code_page)
    headed = [table for rows in tables if (table := _Table.headed(path, rows, text))]
    if path.suffix.lower() in WORKBOOKS and len(headed) > 1:
        cause = f"{len(headed)} of its sheets hold a division"
        raise InputError(str(path), cause, "Hide or delete all but one.")
    if headed:
        entries = list(max(headed, key=lambda table: len(table.header)).entries())
    elif not (entries := _without_header(tables, text.text)):
        lines = (
            [] if path.suffix.lower() in WORKBOOKS else read_text(path, code_page)[0].split("\n")
        )
        entries = [line.strip("\ufeff \r") for line in lines if re.search(r"\w", line)]
        if not entries or not all(re.search("[=:]", entry) for entry in entries):
            raise InputError(str(path), "no row of it names a column of hands", _HEADER)
        if re.match(r"[^=:;]+:[^;]*(=|: )|[^=:;]+:$", entries[0]):  # it has a title of its own
            return "; ".join(entries).replace(":;", ":")
    if not 0 < len(entries) <= MOST_PLACES:
        cause = f"it has {len(entries):,} rows of places, and 1 to {MOST_PLACES:,} can be compared"
        raise InputError(str(path), cause, "Give a row for each change of hand.")
    return f"{_as_name(path.stem) or 'scholar'}: {'; '.join(entries)}"


@dataclass(frozen=True)
class _Table:
    path: Path
    text: ScannedText
    header: list[str]  # in small letters, up to its last name
    rows: Rows
    hand: int

    @classmethod
    def headed(cls, path: Path, rows: Rows, text: ScannedText) -> "_Table | None":
        """Return the table under the header among a file's rows, or None if there is no header.

        The header is the first row that names a column of authors and a column of places. Failing
        that, it is the first that names a column of authors and any other.
        """
        vague = None
        for number, row in enumerate(rows[:_HEADER_WITHIN]):
            names = [" ".join(re.findall(r"[^\W_]+", cell.lower())) for cell in row]
            singular = [name.removesuffix("s").removesuffix(" name") for name in names]
            hand = next((singular.index(name) for name in _HANDS if name in singular), None)
            if hand is not None and sum(map(bool, names)) > 1:
                width = max(column for column, name in enumerate(names) if name) + 1
                table = cls(path, text, names[:width], rows[number + 1 :], hand)
                if any(table._columns()):
                    return table
                # This may be a title ("Author, Boyle"), so a later header with places wins.
                vague = vague or (None if any(map(str.isdecimal, names)) else table)
        return vague

    def entries(self) -> Iterator[str]:
        if self._counts_tokens():
            yield from self._stretches()
            return
        starts, ends, places, units = self._columns()
        if not (starts or places or units):
            places = [c for c, name in enumerate(self.header) if name and c != self.hand]
        if len(starts or places) > 1 or len(ends) > len(starts):
            names = listing(filter(None, self.header))
            raise InputError(str(self.path), f"its places cannot be told among {names}", _HEADER)
        column = (starts or places or units[-1:])[0]
        outer = [unit for unit in units if unit < column]
        rows = self._body(column)
        # A column of chapters lists each one. In any other, a hand goes on until the next row.
        lists_units = column in units and not self.header[column].endswith((*OF_PRINT, "token"))
        open_ends = [row for row in rows if ends and not row[ends[0]]]
        for row in rows:
            place, hand = self._place(row, column, outer), _as_name(row[self.hand])
            if ends and row[ends[0]]:
                is_open = row[ends[0]].lower() in ("end", "the end", "-")
                end = "end" if is_open else self._place(row, ends[0], outer)
                yield f"{place} to {end} = {hand}"
            elif open_ends == [row] and row is rows[-1]:
                yield f"{place} to end = {hand}"
            else:
                yield f"{hand}: {place}" if lists_units else f"{place} = {hand}"

    def _counts_tokens(self) -> bool:
        """Return whether `start` and `stop` columns count tokens, as in workbench's own exports."""
        if not {"start", "stop"} <= {*self.header}:
            return False
        start = self.header.index("start")
        from_zero = any(row[start : start + 1] == ["0"] for row in self.rows)
        return from_zero or {"kind", "citation"} <= {*self.header}

    def _columns(self) -> tuple[list[int], list[int], list[int], list[int]]:
        """Return the columns of starts, of ends, of whole places, and of units such as acts."""
        names = {c: name for c, name in enumerate(self.header) if name and c != self.hand}
        bounds = {c: _FROM.sub("", _TO.sub("", name)).strip() for c, name in names.items()}
        bounds = {c: rest for c, rest in bounds.items() if rest in ("", "at") or self._unit(rest)}
        starts = [column for column in bounds if _FROM.search(names[column])]
        ends = [column for column in bounds if _TO.search(names[column])]
        places = [column for column, name in names.items() if name.removesuffix("s") in _PLACES]
        places += [column for column in starts if column in ends]  # headed "from-to"
        starts, ends = ([c for c in columns if c not in places] for columns in (starts, ends))
        units = [column for column, name in names.items() if self._unit(name)]
        # Beside a column of scenes, one of "lines" is a count, and a "page" is for the reader.
        divisions = [c for c in units if not names[c].endswith(("s", "page"))]
        return starts, ends, places, sorted(divisions or units[:1], key=self._depth)

    def _unit(self, name: str) -> str | None:
        """Return the unit that a column's name is, in the singular."""
        levels = [level.name for level in self.text.text.citations.levels]
        name = name.removesuffix(" number").removesuffix(" no").removesuffix("s")
        return name if name in (*levels, *_UNITS, *OF_PRINT, "token") else None

    def _depth(self, column: int) -> int:
        order = [*(level.name for level in self.text.text.citations.levels), *_UNITS, *OF_PRINT]
        return [*order, "token"].index(self._unit(self.header[column]) or "token")

    def _body(self, column: int) -> Rows:
        """Return the rows that give places, each as wide as the header."""
        rows, width = [], len(self.header)
        for row in self._without_decimal_points():
            row = ["" if _ERROR_VALUE.fullmatch(cell) else cell for cell in row]
            filled = [cell for cell in row if cell]
            is_note = len(filled) == 1 and not looks_like_place(filled[0], self.text.text)
            if not filled or (is_note and len(filled[0].split()) > 3) or filled[0].startswith("#"):
                continue
            pieces = filled[:-1] if self.hand else filled[1:]
            are_places = all(looks_like_place(piece, self.text.text) for piece in pieces)
            if width == 2 and len(filled) > 2 and are_places:  # commas, and no quotation marks
                place = ", ".join(pieces)
                row = [place, filled[-1]] if self.hand else [filled[0], place]
            row = [*row, *[""] * (width - len(row))]
            if not (row[column] and row[self.hand]):
                cause = f'the row "{",".join(filled):.60}" lacks a place or a hand'
                raise InputError(str(self.path), cause, "Fill it in, or delete the row.")
            rows.append(row)
        return rows

    def _without_decimal_points(self) -> Rows:
        """Return the rows with 12 for 12.0, in any column that a program wrote wholly so."""
        decimal = {
            column
            for column, cells in enumerate(zip_longest(*self.rows, fillvalue=""))
            if all(re.fullmatch(r"(\d+\.0)?", cell) for cell in cells)
        }
        return [
            [cell[:-2] if column in decimal else cell for column, cell in enumerate(row)]
            for row in self.rows
        ]

    def _place(self, row: Sequence[str], column: int, outer: list[int]) -> str:
        """Return the citation in a row's `column`, spelt out in full, such as "act 2 scene 3".

        A bare number gets the unit that its header names. `outer` lists the columns of the larger
        units that contain it.
        """
        cell, text = row[column], self.text.text
        _refuse_a_changed_cell(self.path, cell, text)
        unit = self._unit(_FROM.sub("", _TO.sub("", self.header[column])).strip())
        if not re.fullmatch(r"(?i)[\divxlc]+([-–—,; ]+[\divxlc]*)*", cell):
            return cell.replace(";", ",")
        around = [f"{self._unit(self.header[c])} {row[c]} " for c in outer if row[c]]
        prefix = "".join(around) + (f"{unit} " if unit else "")
        return ", ".join(prefix + piece.strip() for piece in re.split("[,;]", cell) if piece)

    def _stretches(self) -> Iterator[str]:
        """Read the table of `--stretches` or of a report, in which a stop is the next start."""
        rows = [dict(zip(self.header, row, strict=False)) for row in self.rows if any(row)]
        rows = [row for row in rows if row.get("text", self.text.id) == self.text.id]
        kinds = [row.get("kind") for row in rows]
        kind = next((kind for kind in ("stretch", "scholar", *kinds) if kind in kinds), None)
        for row in (row for row in rows if row.get("kind") == kind):
            start, stop = row.get("start", ""), row.get("stop", "")
            yield f"token {start} to token {stop} = {_as_name(row.get('hand', ''))}"


def _without_header(tables: list[Rows], text: Text) -> list[str]:
    """Read two bare columns, one of places and one of hands, in either order."""
    for table in tables:
        rows = [filled for row in table if (filled := [cell for cell in row if cell])]
        if rows and all(len(row) == 2 and not re.search(r"=|: ", row[0]) for row in rows):
            for place in (0, 1):
                if all(looks_like_place(row[place], text) for row in rows):
                    return [f"{row[place]} = {_as_name(row[1 - place])}" for row in rows]
    return []


def _refuse_a_changed_cell(path: Path, cell: str, text: Text) -> None:
    """Refuse a place that a spreadsheet has taken for a date, or for a number with a spare zero."""
    if _DATE.fullmatch(cell):
        cause = f'it has "{cell}" as a place, so a range such as 1-11 was turned into a date'
        raise InputError(str(path), cause, _AS_TEXT)
    if isinstance(cell, NumberCell) and "." in cell:
        finder = PlaceFinder(text, next(iter(text.divisions.values()), None), str(path))
        if finder.exists(f"{cell}0"):
            cause = f"it holds {cell} as a number, which may stand for {cell}0"
            raise InputError(str(path), cause, _AS_TEXT)


def _as_name(cell: str) -> str:
    """Return a name without the signs that part the entries of a typed division."""
    return " ".join(re.sub("[:;=]", " ", cell).split())
