"""This module draws a text's place among the author's own works, and among other authors'."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np
from rich.cells import set_cell_size

from workbench.analysis.authorship.answer import Ground
from workbench.analysis.authorship.authentication import Authentication
from workbench.questions.authorship.result import ClaimResult
from workbench.render.cutting import cut
from workbench.render.figures import as_bytes, page
from workbench.render.parts import Drawing
from workbench.render.plain import one_line
from workbench.render.plot import BARS, glyphs, round_ticks

_MARGIN = 14
_FURTHEST = 10.0  # standard deviations at which a control is drawn, so that it hides nothing
_AXIS = "More alike →"
_LINE = 0.17  # inches for a row of a figure


class Beside(Enum):
    """This says with what a picture compares a text."""

    OWN_WORKS = auto()
    PEERS = auto()
    STRANGERS = auto()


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
        controls=() if claim.by_lead else [c.score for c in claim.controls],
        text=weighing.figure if weighing else claim.score,
        doubt=own.line if own and claim.ground is not Ground.OWN_WORKS else None,
    )
    return [others, author] if others.others else [author]


def place_drawings(result: ClaimResult, width: int) -> list[Drawing]:
    """Draw in characters each comparison that bears on the answer, the deciding one first."""
    return [place_drawing(result, beside, width) for beside in comparisons(result.claim)]


def place_drawing(result: ClaimResult, beside: Beside, width: int) -> Drawing:
    """Draw one comparison in characters."""
    return _drawn(_rows(result, beside), width)


def comparisons(claim: Authentication) -> list[Beside]:
    """Return the comparisons that bear on a claim's answer, the deciding one first."""
    own, test = Beside.OWN_WORKS, claim.own_works
    others = Beside.PEERS if claim.comparison.weighing else Beside.STRANGERS
    if test is None:
        return [others]
    if claim.ground is Ground.STRANGERS or claim.ground is Ground.PEERS:
        return [others, own]
    if claim.comparison.weighing is None:
        return [own]
    return [own, others] if claim.ground or test.objects else [others, own]


def _rows(result: ClaimResult, beside: Beside) -> list[_Row]:
    return _witness_rows(result.claim) if beside is Beside.OWN_WORKS else _score_rows(result)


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


def place_figure(
    results: Sequence[ClaimResult], titles: Sequence[str], beside: Beside, kind: str
) -> bytes:
    """Return an "svg", "pdf" or "png" figure of one comparison, with a band for each claim.

    `titles` names the claims' texts. The figure is in black and white.
    """
    bands = [_rows(result, beside) for result in results]
    lines = sum(len(rows) + 1 for rows in bands)
    with page(6.7, 0.95 + _LINE * lines) as figure:
        axes, line, names = figure.subplots(), 0, {}
        for result, title, rows in zip(results, titles, bands, strict=True):
            claim = result.claim
            heading = one_line(f"{cut(title, 50)}, claimed for {cut(claim.author, 30)}")
            place: dict[str, Any] = {"transform": axes.get_yaxis_transform(), "va": "center"}
            axes.text(
                0.01, line + 0.1, f"{heading}: {claim.answer}", fontsize=7.5, weight="bold", **place
            )
            for row in rows:
                _plot(axes, row, line := line + 1)
                names[line] = cut(one_line(_row_name(claim, row)), 28)
            line += 1
        axes.set_yticks(list(names), list(names.values()), fontsize=7.5)
        axes.tick_params(axis="y", length=0)
        axes.set(ylim=(lines - 0.3, -0.6), xlabel=f"{_scale(results, beside)} →")
        keys = {str(mark.get_label()): mark for mark in axes.get_lines()}
        figure.legend(keys.values(), keys, loc="outside lower center", ncols=5, fontsize=7)
        return as_bytes(figure, kind)


def _row_name(claim: Authentication, row: _Row) -> str:
    """Name a row of a figure, so that strangers of another kind are not taken for peers."""
    unlike = row.others and not claim.comparison.peers
    return "Strangers of other kinds" if unlike else row.name


def _scale(results: Sequence[ClaimResult], beside: Beside) -> str:
    if beside is Beside.OWN_WORKS:
        return "Nearness to the author, in standard deviations from a usual genuine work"
    names = {
        False: "score, in standard deviations above the strangers",
        True: "lead over the nearest peer, in standard deviations",
    }
    return "; or ".join(
        names[lead] for lead in sorted({r.claim.by_lead for r in results})
    ).capitalize()


def place_caption(results: Sequence[ClaimResult], titles: Sequence[str], beside: Beside) -> str:
    """Say what a picture of one comparison shows, for a reader who sees nothing else."""
    authors = {result.claim.author for result in results}
    author = min(authors) if len(authors) == 1 else "the claimed author"
    texts = titles[0] if len(titles) == 1 else "each text"
    near = f"How near {texts} (triangle) is to {author}, beside {author}'s own works (circles)"
    if beside is Beside.OWN_WORKS:
        return (
            f"{near}, by each witness. Further right is more alike. One genuine work in ten falls "
            "to the left of the dotted line."
        )
    if beside is Beside.PEERS:
        return (
            f"{near} and false claims among the peers, who write the same kind of work (bars). "
            "Further right is more alike."
        )
    return (
        f"{near} and strangers' works (bars). Further right is more alike. To stand above the "
        "strangers is no evidence for a claim, since any work of the author's kind would."
    )


def _plot(axes: Any, row: _Row, height: float) -> None:
    """Plot one row at a height."""
    kinds = (
        ("Other people's works", row.others, "|", "0.45", "none"),
        ("The author's own works", row.own, "o", "0.5", "none"),
        ("Known not to be genuine", row.controls, "x", "black", "none"),
        ("The text", [] if row.text is None else [row.text], "^", "black", "black"),
    )
    for name, figures, marker, grey, fill in kinds:
        if figures:
            looks = {"c": grey, "mfc": fill, "ms": 4.5 if fill == "none" else 6.5, "label": name}
            axes.plot(figures, [height] * len(figures), marker, **looks)
    if row.doubt is not None:
        axes.plot([row.doubt] * 2, [height - 0.45, height + 0.45], "k:", lw=1, label="Doubt begins")
