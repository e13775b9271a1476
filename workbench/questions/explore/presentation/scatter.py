"""This module plots texts and segments as points, in characters."""

from collections.abc import Iterable, Mapping, Sequence
from string import ascii_uppercase, digits

import numpy as np
from rich.cells import cell_len

from workbench.analysis.explore.axis import Axis, Position
from workbench.questions.explore.presentation.names import text_names
from workbench.questions.explore.result import Exploration
from workbench.render.cutting import cut
from workbench.render.plain import one_line
from workbench.render.plot import Chart, Trace, Upright, glyphs

_UNLABELLED = "?"
Colours = Mapping[str, str]
"""This gives each label its colour. A chart with none is drawn in letters alone."""


def marks(labels: Iterable[str]) -> dict[str, str]:
    """Assign a letter to each label, so that a chart can be read without colour.

    A label gets one of its own letters if one is free.
    """
    chosen: dict[str, str] = {}
    for label in sorted(set(labels)):
        letters = (c for c in one_line(label).upper() + ascii_uppercase + digits if c.isalnum())
        free = (c for c in letters if cell_len(c) == 1 and c not in chosen.values())
        chosen[label] = next(free, "#")
    return chosen


def marks_legend(letters: Mapping[str, str], width: int, first: str | None = None) -> str:
    """Return a one-line legend of as many labels as fit in `width`, beginning with `first`."""
    line, order = "", sorted(letters, key=lambda label: label != first)
    for place, label in enumerate(order):
        entry, more = (
            f"{letters[label]} {cut(one_line(label), 16)}  ",
            f"+{len(order) - place} more",
        )
        if cell_len(line + entry.rstrip()) + (0 if label == order[-1] else len(more) + 2) > width:
            return line + more
        line += entry
    return line.rstrip()


def axis_marks(axis: Axis, labels: Mapping[str, str]) -> dict[str, str]:
    """Assign a letter to each label of the texts on an axis, including the held-out texts."""
    return marks(labels[text] for text in axis.texts | axis.held_out if text in labels)


def scatter(axis: Axis, labels: Mapping[str, str], colours: Colours | None = None) -> Chart:
    """Return a chart of the texts on the first two principal components.

    Each text is marked with its label's letter, which is in lower case for a held-out text.
    """
    colours, letters, traces = colours or {}, axis_marks(axis, labels), []
    for text, place in (axis.texts | axis.held_out).items():
        label = labels.get(text, "")
        letter = letters.get(label, _UNLABELLED)
        letter = letter.lower() if text in axis.held_out else letter
        traces.append(Trace([place.pc1], [place.pc2], colours.get(label, ""), letter, joined=False))
    return Chart(traces, levels=[0], uprights=[Upright(0)])


def view_marks(seen: Exploration) -> dict[str, str]:
    """Assign a letter to each label of a view's texts."""
    return marks(seen.labels[text] for text in seen.texts if text in seen.labels)


def texts_chart(seen: Exploration, named: Sequence[int], colours: Colours | None = None) -> Chart:
    """Return a scatter chart of a view's texts, each marked with its label's letter.

    The texts whose indices are in `named` get their names, in that order, wherever there is room.
    """
    points, colours, letters = seen.projection[0], colours or {}, view_marks(seen)
    labels, names = np.array([seen.labels.get(t, "") for t in seen.texts]), text_names(seen, 16)
    traces = [
        Trace(
            points[labels == label, 0],
            points[labels == label, 1],
            colours.get(label, ""),
            letter,
            joined=False,
        )
        for label, letter in {"": _UNLABELLED if letters else "●", **letters}.items()
    ]
    return Chart(traces, names=[(points[row, 0], points[row, 1], names[row]) for row in named])


def segments_chart(
    seen: Exploration, text: str | None = None, colours: Colours | None = None
) -> Chart:
    """Return a chart of segments, placed by the percentage of each Zeta side's words they have.

    The segments of each side are marked with its letter, and those of other texts with dots. The
    segments of `text` are highlighted and drawn on top.
    """
    zeta = seen.zeta
    letters = marks(zeta.sides)
    colours = {side: (colours or {}).get(side, "") for side in zeta.sides}
    traces = []
    for placed in sorted(zeta.places, key=lambda t: (t == text, seen.labels.get(t) in letters)):
        label = seen.labels.get(placed, "")
        look = (
            ("bold", "●")
            if placed == text
            else (colours.get(label, "dim"), letters.get(label, "·"))
        )
        x, y = 100 * zeta.places[placed].T
        traces.append(Trace(x, y, *look, joined=False))
    return Chart(traces)


def spread_bars(places: Mapping[str, Position], width: int) -> dict[str, str]:
    """Draw a bar for each text that shows its mean ± sd on the first principal component.

    The bars share one scale, and are in order of the means.
    """
    reach = max(abs(place.pc1) + place.spread for place in places.values()) or 1

    def cell(value: float) -> int:
        return round((value / reach + 1) / 2 * (width - 1))

    bars = {}
    for text, place in sorted(places.items(), key=lambda pair: pair[1].pc1):
        spread = range(cell(place.pc1 - place.spread), cell(place.pc1 + place.spread) + 1)
        line = ["─" if i in spread else "│" if i == cell(0) else " " for i in range(width)]
        line[cell(place.pc1)] = "●"
        bars[text] = glyphs("".join(line))
    return bars
