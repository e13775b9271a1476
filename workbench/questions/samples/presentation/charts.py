"""A text's two curves, one line a word list."""

from math import log10
from typing import Any

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.samples.curves import Curves, sizes_within
from workbench.analysis.samples.signal import read_signal
from workbench.questions.samples.presentation.curves import share_title
from workbench.render.figures import as_bytes, page
from workbench.render.plain import one_line
from workbench.render.plot import Chart, Trace, Upright

# The paper's colours, and a letter for each line where there is no colour.
LIST_STYLES = ("red", "yellow", "green", "cyan", "dodger_blue1", "magenta")
LIST_MARKS = "abcdef"
_SIZE_TICKS = (100, 1000, 10_000, 300, 3000, 200, 500, 2000, 5000)


def size_position(size: int) -> float:
    """Sizes lie on a log scale: most curves have done their rising by 2,000 words."""
    return log10(size)


def charts(curves: Curves, only: int | None = None) -> tuple[Chart, Chart]:
    """Accuracy, or else the leader's share; and Simpson's index. `only` picks one word list."""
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


def curves_figure(curves: Curves) -> bytes:
    """The left chart, for a page."""
    signal = read_signal(curves)
    shares = curves.share(signal.leader) if curves.accuracy is None else curves.accuracy
    with page(6.7, 2.4) as figure:
        axes = figure.subplots()
        for length, row, marker in zip(curves.lengths, shares, "ov^sDx", strict=False):
            look: dict[str, Any] = {"lw": 0.6, "ms": 3, "mfc": "none"}
            axes.plot(curves.sizes, 100 * row, f"k-{marker}", label=f"List of {length:,}", **look)
        axes.set(xscale="log", xlabel="Words in a sample", ylim=(-3, 103))
        axes.set_ylabel(one_line(f"{share_title(signal)}, %"))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.minorticks_off()
        axes.set_xticks([size for size in _SIZE_TICKS if size <= curves.sizes[-1]])
        figure.legend(loc="outside right center", fontsize=7)
        return as_bytes(figure, "svg")
