"""This module lays out a text's two sample-size curves, with one line for each word list."""

from math import log10

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.samples.curves import Curves, sizes_within
from workbench.analysis.samples.signal import read_signal
from workbench.render.plot import Chart, Trace, Upright

# The paper's colours, and a letter for each line where there is no colour.
LIST_STYLES = ("red", "yellow", "green", "cyan", "dodger_blue1", "magenta")
LIST_MARKS = "abcdef"
_SIZE_TICKS = (100, 1000, 10_000, 300, 3000, 200, 500, 2000, 5000)


def size_position(size: int) -> float:
    """Return a sample size's position on the charts' x axis, which is logarithmic."""
    return log10(size)


def charts(curves: Curves, only: int | None = None) -> tuple[Chart, Chart]:
    """Return the charts of a text's accuracy and of Simpson's index, against sample size.

    If the text's label cannot be checked, the first shows the share of samples that went to the
    leading candidate. `only` is the index of the one word list to draw, if not all.
    """
    signal, accuracy = read_signal(curves), curves.accuracy
    shares = curves.share(signal.leader) if accuracy is None else accuracy
    x = np.log10(curves.sizes)
    every_size = sizes_within(curves.tokens)  # fixed, so the frame holds still as the lines grow
    span = size_position(every_size[0]), size_position(every_size[-1])
    settles = signal.settles if curves.finished else None
    lists = [i for i in range(len(curves.lengths)) if only in (None, i)]

    def chart(values: Floats, labels: tuple[str, str, str]) -> Chart:
        lines = [Trace(x, values[i], LIST_STYLES[i]) for i in lists]
        # Each letter stands at its own sizes, so that lines which coincide still show theirs.
        marked = {i: slice(i, None, len(LIST_MARKS) + 1) for i in lists}
        marks = [
            Trace(x[at], values[i, at], f"bold {LIST_STYLES[i]}", LIST_MARKS[i], joined=False)
            for i, at in marked.items()
        ]
        return Chart(
            [*lines, *marks],
            span,
            (0, 1),
            [(size_position(size), f"{size:,}") for size in _SIZE_TICKS],
            list(zip((0, 0.5, 1), labels, strict=True)),
            uprights=[Upright(size_position(settles), foot="◆")] if settles else [],
        )

    return chart(shares, ("0", "50", "100")), chart(curves.simpson, ("0", ".5", "1"))
