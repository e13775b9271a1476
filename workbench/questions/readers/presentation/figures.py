"""This module shows the test results beside the labels, and how an edit changed them."""

from dataclasses import replace
from functools import lru_cache

from workbench.analysis.protocol.series import Series
from workbench.questions.protocol.presentation.series import Row, series_lines, series_rows
from workbench.questions.protocol.presentation.verdict import in_brief

_rows = lru_cache(2)(series_rows)  # each edit draws the old and the new several times


def _values(row: Row) -> tuple[object, ...]:
    return row.mark, row.works, row.figures, row.p, row.note


def live_lines(
    series: Series, before: Series | None, partition: str, width: int, height: int
) -> list[str]:
    """Return a table of the study's main results, and of any others that an edit changed.

    `before` holds the results before the edit. A row that differs from it has its former figures
    beneath it, and the verdict comes last. If `height` is too small for every row, the rows of the
    column `partition` are kept first, then the other main rows, with changed rows preferred to
    unchanged ones.
    """
    former = {row.key: row for row in _rows(before)} if before else {}
    target, groups = series.target, []
    for row in _rows(series):
        old = former.get(row.key)
        moved = old is not None and _values(old) != _values(row)
        ours = row.run is target or row.number == "5"
        chief = row.number in ("4", "5") or (target and row.title in target.plan.rivals)
        in_hand = row.title == partition or (
            row.number == "4" and target and target.plan.names == partition
        )
        if ours or moved or target is None:
            rank = (
                not (ours and in_hand),
                not (ours and chief) and (ours or row.depth > 0),
                not moved,
            )
            was = (
                [replace(old, title="was", plain="", number="", depth=row.depth + 2)]
                if old and moved
                else []
            )
            groups.append((rank, [row, *was]))
    room, kept = height - 2, set()
    for place in sorted(range(len(groups)), key=lambda i: groups[i][0]):
        if (room := room - len(groups[place][1])) < -1:
            break
        if room == -1:
            groups[place][1].pop()
        kept.add(place)
    rows = [row for place in sorted(kept) for row in groups[place][1]]
    if not series.runs:
        return ["There are no figures, since no question is set."]
    return [*series_lines(rows, width), verdict_change(series, before)]


def verdict_change(series: Series, before: Series | None) -> str:
    """Return a line that gives the verdict in brief and compares it with that of `before`."""
    now = in_brief(series)
    if before is None:
        return f"Verdict: {now}"
    was = in_brief(before)
    return f"Verdict: {now}, as before" if was == now else f"Verdict now: {now}. Before: {was}"
