"""This module draws a text's place among the author's own works, and among other authors'."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from rich.cells import set_cell_size

from workbench.analysis.authorship.answer import Ground
from workbench.analysis.authorship.authentication import Authentication
from workbench.questions.authorship.result import ClaimResult
from workbench.render.figures import as_bytes, page
from workbench.render.parts import Drawing
from workbench.render.plain import one_line
from workbench.render.plot import BARS, glyphs, round_ticks

_MARGIN = 14
_FURTHEST = 10.0  # standard deviations at which a control is drawn, so that it hides nothing
_AXIS = "More alike →"


@dataclass(frozen=True)
class _Row:
    """This is one row of a picture. Every figure in it is larger where a text is more alike."""

    name: str
    own: Sequence[float] = ()
    others: Sequence[float] = ()  # the works of strangers or of peers
    controls: Sequence[float] = ()
    text: float | None = None
    doubt: float | None = None

    @property
    def figures(self) -> list[float]:
        marks = (mark for mark in (self.text, self.doubt) if mark is not None)
        return [*self.own, *self.others, *self.controls, *marks]


def _witness_rows(claim: Authentication) -> list[_Row]:
    """Return a row for each witness, in standard deviations from the author's usual distance."""
    tests = [control.own_works for control in claim.controls if control.own_works]
    rows = [
        _Row(
            testimony.witness.capitalize(),
            own=[-testimony.deviation(distance) for distance in testimony.own.values()],
            controls=[-min(test.testimonies[place].deviation(), _FURTHEST) for test in tests],
            text=-testimony.deviation(),
            doubt=-testimony.bar(),
        )
        for place, testimony in enumerate(claim.own_works.testimonies if claim.own_works else ())
    ]
    if claim.metre:
        metre = claim.metre.testimony
        own = [-metre.deviation(distance) for distance in metre.own.values()]
        rows.append(_Row("Metre", own, text=-metre.deviation(), doubt=-metre.bar()))
    return rows


def _score_rows(result: ClaimResult) -> list[_Row]:
    """Return the figures of the peers' works, or else the strangers', and then the author's."""
    claim, weighing = result.claim, result.claim.comparison.weighing
    own = weighing.own if weighing else claim.comparison.own
    others = _Row("Strangers", others=result.strangers.scores)
    if weighing:
        peers = claim.comparison.peers
        others = _Row("Peers" if peers[1:] else peers[0], others=weighing.rivals)
    author = _Row(
        claim.author,
        own=list(own.scores.values()) if own else (),
        controls=() if weighing and weighing.by_lead else [c.score for c in claim.controls],
        text=weighing.figure if weighing else claim.score,
        doubt=own.line if own and claim.ground is not Ground.OWN_WORKS else None,
    )
    return [others, author] if others.others else [author]


def place_drawings(result: ClaimResult, width: int) -> list[Drawing]:
    """Draw in characters each comparison that bears on the answer, the deciding one first."""
    claim, test = result.claim, result.claim.own_works
    scores = _drawn(_score_rows(result), width)
    if test is None:
        return [scores]
    witnesses = _drawn(_witness_rows(claim), width)
    if claim.ground is Ground.STRANGERS or claim.ground is Ground.PEERS:
        return [scores, witnesses]
    if claim.comparison.weighing is None:
        return [witnesses]
    return [witnesses, scores] if claim.ground or test.objects else [scores, witnesses]


def _drawn(rows: Sequence[_Row], width: int) -> Drawing:
    """Draw some rows above a common axis and a key."""
    every = [0, *(figure for row in rows for figure in row.figures)]
    columns, room = max(width - _MARGIN - 1, 20), (max(every) - min(every)) / 30 or 1
    low, high = min(every) - room, max(every) + room

    def column(figure: float) -> int:
        return round((figure - low) / (high - low) * (columns - 1))

    def line(name: str, cells: Sequence[str]) -> str:
        name = name if len(name := one_line(name)) < _MARGIN else f"{name[: _MARGIN - 2]}…"
        return f"{set_cell_size(name, _MARGIN)}{glyphs(''.join(cells))}".rstrip()

    def marks(row: _Row) -> list[str]:
        counts = np.bincount(np.array([*map(column, row.others)], int), minlength=columns).tolist()
        cells = [BARS[-(-n * (len(BARS) - 1) // max(*counts, 3))] for n in counts]
        kinds = ("┊", [row.doubt]), ("●", row.own), ("×", row.controls), ("▲", [row.text])
        for mark, figures in kinds:
            for figure in figures:
                if figure is not None:
                    cells[column(figure)] = mark
        return cells

    axis = ["─"] * columns
    for figure, label in round_ticks((low, high), columns // 8):
        if (at := column(figure) - len(label) // 2) >= 0 and at + len(label) < columns:
            axis[at : at + len(label)] = label
    key = {
        "▲ this text": True,
        "● own works": any(row.own for row in rows),
        "× not genuine": any(row.controls for row in rows),
        "┊ doubt begins": any(row.doubt is not None for row in rows),
    }
    keys = "  ".join(entry for entry, shown in key.items() if shown)[:columns]
    return Drawing(
        [*(line(row.name, marks(row)) for row in rows), line(_AXIS, axis), line("", keys)]
    )


def place_figure(results: Sequence[ClaimResult], kind: str) -> bytes:
    """Return an "svg" or "pdf" figure with a band for each claim, in black and white.

    The left panel has a line for each witness, and the right panel has the scores.
    """
    claims = [result.claim for result in results]
    with page(6.7, 1.5 + 0.45 * len(claims)) as figure:
        left, right = figure.subplots(1, 2, sharey=True)
        for place, result in enumerate(results):
            rows = _witness_rows(result.claim)
            for number, row in enumerate(rows):
                _plot(left, row, place + 0.8 * ((number + 0.5) / len(rows) - 0.5), 0.4 / len(rows))
            for row in _score_rows(result):
                _plot(right, row, place, 0.3)
        names = [one_line(f"{c.text[:30]}, for {c.author[:20]}:") + f" {c.answer}" for c in claims]
        left.set_yticks(range(len(claims)), names)
        verse = any(claim.metre for claim in claims)
        order = "Words, then grammar, then any metre" if verse else "Words above, grammar below"
        left.set(ylim=(len(claims) - 0.4, -0.6), xlabel=f"{order} →")
        left.set_title("Beside the author's own works", fontsize=8)
        right.set(xlabel="Score, or lead over a peer →")
        right.set_title("Beside other authors", fontsize=8)
        keys = {line.get_label(): line for axes in (left, right) for line in axes.get_lines()}
        figure.legend(keys.values(), keys, loc="outside lower center", ncols=5, fontsize=7)
        return as_bytes(figure, kind)


def _plot(axes: Any, row: _Row, height: float, reach: float) -> None:
    """Plot one row at a height, with any line of doubt reaching so far above and below it."""
    kinds = (
        ("Others' works", row.others, "|", "0.55", "none"),
        ("The author's own", row.own, "o", "black", "none"),
        ("Not genuine", row.controls, "x", "black", "none"),
        ("The text", [] if row.text is None else [row.text], "^", "black", "black"),
    )
    for name, figures, marker, grey, fill in kinds:
        if figures:
            axes.plot(figures, [height] * len(figures), marker, c=grey, mfc=fill, ms=5, label=name)
    if row.doubt is not None:
        ends = [height - reach, height + reach]
        axes.plot([row.doubt] * 2, ends, "k:", lw=0.9, label="Doubt begins")
