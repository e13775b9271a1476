"""Texts on the first two components, in characters."""

from collections.abc import Mapping
from string import ascii_uppercase, digits

from rich.cells import cell_len

from workbench.analysis.explore.axis import Axis, Position
from workbench.report.render.plain import one_line
from workbench.report.render.plot import Chart, Trace, Upright, glyphs

_UNLABELLED = "?"
_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")


def marks(axis: Axis, labels: Mapping[str, str]) -> dict[str, str]:
    """A letter for each label, its own where that is free, so that colour is never needed."""
    chosen: dict[str, str] = {}
    for label in sorted({labels[text] for text in axis.texts | axis.held_out if text in labels}):
        letters = (c for c in one_line(label).upper() + ascii_uppercase + digits if c.isalnum())
        free = (c for c in letters if cell_len(c) == 1 and c not in chosen.values())
        chosen[label] = next(free, "#")
    return chosen


def scatter(axis: Axis, labels: Mapping[str, str]) -> Chart:
    """Held-out texts are in lower case."""
    letters = marks(axis, labels)
    colours = {label: _COLOURS[i % len(_COLOURS)] for i, label in enumerate(letters)}
    traces = []
    for text, place in (axis.texts | axis.held_out).items():
        label = labels.get(text, "")
        letter = letters.get(label, _UNLABELLED)
        letter = letter.lower() if text in axis.held_out else letter
        traces.append(Trace([place.pc1], [place.pc2], colours.get(label, ""), letter, joined=False))
    return Chart(traces, levels=[0], uprights=[Upright(0)])


def spread_bars(places: Mapping[str, Position], width: int) -> dict[str, str]:
    """Each text's mean ± sd on one scale, in order of the means."""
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
