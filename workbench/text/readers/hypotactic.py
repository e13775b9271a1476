"""This module reads the tables of Hypotactic, which have Greek verse with its scansion.

Each row has a line of verse, its quantities word by word, its metre and its caesuras.
"""

import re
from dataclasses import replace

from workbench.text.document import Document, Level
from workbench.text.metre.lines import SCANSION, Given
from workbench.text.readers.plain import read_plain

_ROW = re.compile(r"(?m)^[^\t\n]+(\t([-ux ]*)\t([^\t\n]*).*)$")
_ROWS = 20  # that are looked at, to recognise such a table


def is_hypotactic(text: str) -> bool:
    """Return whether most of a file's first lines are rows of Hypotactic's."""
    rows = [_ROW.match(line) for line in text[:5000].splitlines() if line.strip()][:_ROWS]
    return 2 * sum(bool(row and "-" in row[2].strip()[1:] and row[3]) for row in rows) > len(rows)


def read_hypotactic(text: str) -> Document:
    """Return a table's verse, whose lines are numbered as in the file."""
    document = read_plain(text)
    rows = list(_ROW.finditer(document.text))
    # The tables call any line "lyric" that their own program could not classify.
    given = (Given("Hypotactic", "" if row[3] == "lyric" else row[3], row[2]) for row in rows)
    units = ((*row.span(), said.label) for row, said in zip(rows, given, strict=True))
    levels = [*document.levels, Level.of(SCANSION, units, cited=False)]
    return replace(document, levels=levels).rewritten([(*row.span(1), "") for row in rows])
