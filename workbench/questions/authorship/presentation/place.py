"""This module draws a text's score among those of the strangers and the author's own works."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from rich.cells import set_cell_size

from workbench.questions.authorship.result import ClaimResult
from workbench.render.figures import as_bytes, page
from workbench.render.parts import Drawing
from workbench.render.plain import one_line
from workbench.render.plot import BARS, glyphs, round_ticks

_MARGIN = 14


def place_drawing(result: ClaimResult, width: int) -> Drawing:
    """Draw a claim's scores in characters, as rows above a common axis."""
    claim, strangers = result.claim, result.strangers.scores
    own = list(claim.own.scores.values()) if claim.own else []
    every, columns = [*strangers, *own, claim.score, 0], max(width - _MARGIN - 1, 20)
    room = (max(every) - min(every)) / 30 or 1
    low, high = min(every) - room, max(every) + room

    def column(score: float) -> int:
        return round((score - low) / (high - low) * (columns - 1))

    def counts(scores: Sequence[float]) -> list[int]:
        return list(np.bincount(np.array([*map(column, scores)], int), minlength=columns).tolist())

    def line(name: str, cells: Sequence[str]) -> str:
        name = name if len(name := one_line(name)) < _MARGIN else f"{name[: _MARGIN - 2]}…"
        return f"{set_cell_size(name, _MARGIN)}{glyphs(''.join(cells))}".rstrip()

    tallest = max(*counts(strangers), 3)
    bars = [BARS[-(-n * (len(BARS) - 1) // tallest)] for n in counts(strangers)]
    dots = [" ●"[min(n, 1)] for n in counts(own)]
    mark, axis = [" "] * columns, ["─"] * columns
    if claim.own and low < claim.own.line < high:
        at = column(claim.own.line)
        mark[at], dots[at] = "┊", dots[at].strip() or "┊"
        if at > 6 and not at - 7 <= column(claim.score) <= at:
            mark[at - 6 : at] = "doubt "
        elif column(claim.score) <= at < columns - 8:
            mark[at + 1 : at + 8] = "< doubt"
    mark[column(claim.score)] = "▲"
    for score, label in round_ticks((low, high), columns // 8):
        if (at := column(score) - len(label) // 2) >= 0 and at + len(label) < columns:
            axis[at : at + len(label)] = label
    rows = [("Strangers", bars)] if strangers else []
    rows += [(claim.author, dots)] if own else []
    return Drawing([line(*row) for row in (*rows, ("This text", mark), ("More alike →", axis))])


def place_figure(results: Sequence[ClaimResult], kind: str) -> bytes:
    """Return an "svg" or "pdf" figure with a row for each claim, in black and white."""
    claims = [result.claim for result in results]
    with page(6.7, 1.2 + 0.32 * len(claims)) as figure:
        axes = figure.subplots()
        for row, claim in enumerate(claims):
            own = claim.own
            kinds = (
                ("Strangers' works", list(results[row].strangers.scores), "|", "0.55"),
                ("The author's own", list(own.scores.values()) if own else [], "o", "black"),
            )
            for name, scores, marker, grey in kinds:
                look: dict[str, Any] = {
                    "color": grey,
                    "mfc": "none",
                    "ms": 6,
                    "label": "" if row else name,
                }
                axes.plot(scores, [row] * len(scores), marker, **look)
            if own and own.line > min(0, claim.score):
                name = "" if row else "Doubt begins"
                axes.plot([own.line] * 2, [row - 0.4, row + 0.4], "k:", lw=0.9, label=name)
            axes.plot(claim.score, row + 0.22, "k^", ms=7, label="" if row else "The text")
        names = [one_line(f"{c.text[:30]}, for {c.author[:20]}: {c.answer}") for c in claims]
        axes.set_yticks(range(len(claims)), names)
        axes.set(ylim=(len(claims) - 0.4, -0.6), xlabel="Score: nearness to the claimed author →")
        figure.legend(loc="outside lower center", ncols=4, fontsize=7)
        return as_bytes(figure, kind)
