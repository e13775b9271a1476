"""This module draws lines of verse with their quantities above their vowels."""

from collections.abc import Sequence
from itertools import accumulate

from rich.cells import cell_len, set_cell_size

from workbench.questions.metre.question import CitedLine
from workbench.render.parts import Drawing
from workbench.render.plain import one_line
from workbench.text.metre.metres import feet_of

KEY = "- long, u short, x either, ~ elided, | a new foot, ? doubtful feet"
_UNSCANNED = "no scan"
_LONGEST = 100  # characters of a line that does not scan


def short_citation(line: CitedLine) -> str:
    """Return a citation by its numbers alone, as "1.5" for "book 1, line 5"."""
    if line.citation.startswith("token"):  # its number alone would pass for that of a line
        return line.citation
    return one_line(".".join(part.rpartition(" ")[2] for part in line.citation.split(", ")))


def margin_for(lines: Sequence[CitedLine]) -> int:
    """Return the width that holds the feet and the citation of any of these lines."""
    return max([len(_UNSCANNED), *(cell_len(short_citation(line)) for line in lines)]) + 2


def line_rows(line: CitedLine, margin: int) -> tuple[str, str]:
    """Return a row with a line's feet and quantities, and one with its citation and its words."""
    scansion, words = line.scansion, one_line(line.printed)
    if scansion.feet is None:
        feet, marks, words = _UNSCANNED, "", words[:_LONGEST] + "…" * (len(words) > _LONGEST)
    else:
        feet, marks = scansion.feet + "?" * scansion.doubtful, _marks(line)
    return f"{feet:{margin}}{marks}".rstrip(), set_cell_size(short_citation(line), margin) + words


def _marks(line: CitedLine) -> str:
    scansion, (quantities, _, vowels, lost) = line.scansion, line.scansion.syllables
    assert scansion.metre and scansion.feet
    feet = feet_of(scansion.metre, scansion.feet)
    if not vowels:
        return "|".join(feet)

    def column(offset: int) -> int:
        return cell_len(one_line(line.printed[: offset + 1])) - 1

    columns = list(map(column, vowels))
    marks = dict(zip(columns, quantities.replace(" ", ""), strict=True))
    marks |= dict.fromkeys(map(column, lost), "~")
    for first in accumulate(map(len, feet[:-1])):
        marks.setdefault(columns[first] - 1, "|")
    return "".join(marks.get(place, " ") for place in range(max(marks) + 1))


def lines_drawing(lines: Sequence[CitedLine]) -> Drawing:
    """Draw some lines under a key. If none of them scans, they are only listed."""
    margin = margin_for(lines)
    rows = [line_rows(line, margin) for line in lines]
    if any(line.scansion.feet for line in lines):
        return Drawing([row for pair in rows for row in pair], KEY)
    return Drawing([words for _, words in rows], "These lines do not scan")
