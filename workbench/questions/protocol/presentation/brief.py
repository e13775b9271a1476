"""This module shows the control series in brief: the target first, each test against chance."""

from dataclasses import replace

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from workbench.analysis.protocol.comparison import Comparison
from workbench.analysis.protocol.series import CONTROLS, Series
from workbench.errors import InputError
from workbench.questions.protocol.presentation.series import Row, cut_headings, series_rows
from workbench.questions.wording import MEAN, joined, percent
from workbench.render.plain import one_line
from workbench.render.plot import glyphs

MARK_STYLES = {"✓": "green", "✗": "bold red", "!": "bold yellow"}
FOLDED = "folded controls"
_FIGURES = 12  # cells for the share and its p
_LONGEST_SCALE = 61


def brief_rows(series: Series, folded: bool = True) -> list[Row]:
    """Return the rows of the short table of results, with the study's own question first.

    Reruns and comparisons are left out. While that question awaits its verdict so are the controls,
    so that those still being measured are not called missing. With `folded`, the controls that
    passed share one row.
    """
    rows = [r for r in series_rows(series) if not (r.check or isinstance(r.subject, Comparison))]
    if (target := series.target) and target.contest and target.contest.names_hold:
        # Power matters only when the test has found nothing.
        rows = [row for row in rows if row.subject is not target.power]
    own = [row for row in rows if row.run and row.run.plan.role not in CONTROLS]
    if series.target and not series.verdict:
        return own
    controls = [row for row in rows if row not in own]
    passed = [row for row in controls if row.mark == "✓"]
    if not (folded and passed and own):
        return [*own, *controls]
    numbers = list(dict.fromkeys(row.number for row in passed))
    title = f"Control{'s' if numbers[1:] else ''} {joined(numbers)}"
    if any(row.number in numbers for row in controls if row not in passed):
        title = "The other controls"
    note = "passed: known authors are found"
    fold = Row(FOLDED, InputError(title, note, ""), mark="✓", note=note, plain=title)
    hidden = {row.run for row in passed}
    return [*own, *(row for row in controls if row.run not in hidden), fold]


def _heading(row: Row) -> str:
    if row.run and row.run.plan.role not in CONTROLS and row.number != "5":
        row = replace(row, number="")
        return f"{row.mark} {'  ' * (row.depth > 1)}{one_line(row.said)}"
    return (
        f"{row.mark} {f'{row.number} ' if row.number else ' ' * 2 * row.depth}{one_line(row.said)}"
    )


def _scale(found: float, low: float, high: float, width: int) -> Text:
    def place(value: float) -> int:
        return round(min(max(value, 0), 1) * (width - 1))

    cells = ["·"] * width
    cells[place(low) : place(high) + 1] = "░" * (place(high) + 1 - place(low))
    cells[place(found)] = "●"
    line = Text(glyphs("".join(cells)))
    line.highlight_regex(r"[·.]+", "dim")
    line.stylize("bold", place(found), place(found) + 1)
    return line


def brief_lines(rows: list[Row], width: int) -> list[Text]:
    """Return a header, then a line for each row that draws its result against chance."""
    headings = list(map(_heading, rows))
    room = max(min(max(map(cell_len, headings), default=0), (width - _FIGURES) // 2), 20)
    size = max(min(width - room - _FIGURES - 1, _LONGEST_SCALE), 10)
    key = next(k for k in ("░ chance  ● found", "░ chance", "") if len(k) + 8 <= size)
    key = glyphs(key).center(size - 6)
    lines = [Text(f"{set_cell_size('  Told apart by', room)} 0%{key}100% Right     p")]
    for row, heading in zip(rows, cut_headings(headings, room), strict=True):
        line = Text(f"{set_cell_size(heading, room)} ")
        line.stylize(MARK_STYLES.get(row.mark, ""), 0, 1)
        if row.drawn:
            line += _scale(*row.drawn, size) + f"{percent(row.drawn[0]):>6}{row.p:>6}"
        else:
            line += one_line(row.note or "{} (matches: {})".format(*row.figures[MEAN]))
        lines.append(line)
    return lines
