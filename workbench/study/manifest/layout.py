"""This module keeps a TOML file's tables in order, each under its comments, through an edit.

tomlkit gathers the members of an array of tables together, and takes the comment above a table
for the end of the one before. Left to itself, it would put comments above the wrong texts.
"""

import re
import tomllib
from uuid import uuid4

_OPENS_BRACKET = re.compile(r"^[ \t]*\[", re.MULTILINE)
_LONG_QUOTE = re.compile("'{3}|\"{3}")


class TomlLayout:
    def __init__(self, source: str) -> None:
        self._end = "\r\n" if "\r\n" in source else "\n"
        self._tag = f" #{uuid4().hex}-"
        self._above: dict[int, str] = {}
        tables = _tables(source.replace("\r\n", "\n").removesuffix("\n") + "\n")
        for place, table in enumerate(tables):
            lines = table.split("\n")[:-1]
            stop = len(lines)
            while stop and _says_nothing(lines, stop - 1):
                stop -= 1
            if place:
                lines[0] += f"{self._tag}{place}"
            tables[place] = "".join(f"{line}\n" for line in lines[:stop])
            self._above[place + 1] = "".join(f"{line}\n" for line in lines[stop:])
        self.marked = "".join(tables)
        """The file for tomlkit to edit: each header numbered, and nothing between the tables."""

    def restored(self, edited: str) -> str:
        """Return an edited file with its tables and comments back in their former order.

        A new table follows the one that it was put after. A deleted one leaves its comments.
        """
        mark = re.compile(f"{self._tag}([0-9]+)")
        top, *tables = _tables(edited)
        above, placed, place = dict(self._above), [], 0
        for table in tables:
            if found := mark.search(table):
                place = int(found[1])
            before = above.pop(place, "") if found else "\n"
            placed.append((place, before + mark.sub("", table).rstrip("\n") + "\n"))
        top = mark.sub("", top).rstrip("\n") + "\n"
        left = [(place, lines) for place, lines in above.items() if lines.strip()]
        ordered = top + "".join(text for _, text in sorted(placed + left, key=lambda p: p[0]))
        return ordered.lstrip("\n").replace("\n", self._end)


def _tables(source: str) -> list[str]:
    """Split a file into its top-level keys, and then each table from its header on."""
    tables, start = [], 0
    for found in _OPENS_BRACKET.finditer(source):
        if _is_toml(table := source[start : found.start()]):  # not inside a long value
            tables.append(table)
            start = found.start()
    return [*tables, source[start:]]


def _says_nothing(lines: list[str], place: int) -> bool:
    """Return whether a line is blank or a comment, and no long string's last line."""
    if lines[place].lstrip()[:1] not in ("", "#"):
        return False
    return not _LONG_QUOTE.search(lines[place]) or _is_toml("\n".join(lines[:place]))


def _is_toml(source: str) -> bool:
    try:
        tomllib.loads(source)
    except tomllib.TOMLDecodeError:
        return False
    return True
