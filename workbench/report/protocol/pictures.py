"""The report's figures of the control series and of the first axis."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

from workbench.analysis.protocol.runs import Run
from workbench.analysis.protocol.separation import Separation
from workbench.report.protocol.series import Row, families_in
from workbench.report.render.figures import as_bytes, page
from workbench.report.render.parts import Figure
from workbench.report.render.plain import one_line
from workbench.report.wording import family_title

_MARKERS = "os^Dv<>ph"
_LONGEST = 44  # characters of a label


def _short(words: str) -> str:
    line = one_line(words)
    return line if len(line) <= _LONGEST else f"{line[: _LONGEST - 1]}…"


def series_figure(rows: list[Row]) -> Iterator[Figure]:
    tests = [(r, r.subject) for r in rows if isinstance(r.subject, Separation) and not r.check]
    if not tests:
        return
    places = range(len(tests))
    with page(6.8, 0.9 + 0.22 * len(tests)) as figure:
        axes = figure.subplots()
        lows, highs = zip(*(test.mean.central() for _, test in tests), strict=True)
        axes.hlines(places, lows, highs, "0.8", linewidth=7, label="Null of their mean (95%)")
        for family, marker in zip(families_in(row for row, _ in tests), cycle(_MARKERS)):
            own = {
                y: t.nulls[family].observed for y, (_, t) in enumerate(tests) if family in t.nulls
            }
            style: dict[str, Any] = {
                "ms": 4.5,
                "mfc": "none",
                "label": family_title(family),
                "clip_on": False,
            }
            axes.plot(list(own.values()), list(own), f"k{marker}", **style)
        names = [
            f"{row.run.plan.name} {row.title}" if row.run and row.run.neighbours else row.title
            for row, _ in tests
        ]
        axes.set_yticks(places, map(_short, names))
        axes.set(xlim=(0, 1), ylim=(len(tests) - 0.4, -0.6), xlabel="Balanced accuracy")
        figure.legend(loc="outside upper right", ncols=4)
        svg = as_bytes(figure, "svg").decode()
    yield Figure(svg, "Each partition on held-out works, beside what shuffled labels give.")


def axis_figure(run: Run) -> Figure:
    """For each tested partition, a scatter of each family."""
    partitions = (run.plan.names, *run.plan.rivals)
    found = run.axes or {}
    rows, columns = -(-len(found) // 3), min(len(found), 3)
    with page(min(6.8, 1.4 + 2.4 * columns), 2.3 * rows * len(partitions)) as figure:
        strips = figure.subfigures(len(partitions), squeeze=False)[:, 0]
        for strip, partition in zip(strips, partitions, strict=True):
            labels = run.plan.sheet.get(partition, {})
            for number, (family, axis) in enumerate(found.items(), 1):
                axes = strip.add_subplot(rows, columns, number)
                places = axis.texts | axis.held_out
                classes = sorted(
                    {labels.get(text, "") for text in places}, key=lambda c: (not c, c)
                )
                styles = cycle((m, fill) for m in _MARKERS for fill in ("black", "none"))
                handles = []
                for label, (marker, fill) in zip(classes, styles, strict=False):
                    own = [p for text, p in places.items() if labels.get(text, "") == label]
                    x, y = [p.pc1 for p in own], [p.pc2 for p in own]
                    handles += axes.plot(x, y, f"k{marker if label else 'x'}", ms=3.5, mfc=fill)
                unseen = axis.held_out.values()
                x, y = [p.pc1 for p in unseen], [p.pc2 for p in unseen]
                handles += axes.plot(x, y, "o", ms=8, mfc="none", mec="0.55")
                axes.axvline(0, color="0.8", linewidth=0.6, zorder=0)
                axes.set_title(family_title(family), fontsize=8)
                axes.set_xlabel(f"PC1 ({axis.variance[0]:.1%})")
                axes.set_ylabel(f"PC2 ({axis.variance[1]:.1%})")
            names = [_short(label) or "left open" for label in classes]
            names += ["held out"] if unseen else []
            if len(names) <= 10:  # more would cover the plots, and the table lists them
                strip.legend(handles[: len(names)], names, loc="outside lower center", ncols=5)
        svg = as_bytes(figure, "svg").decode()
    marked = ", then by ".join(partitions)
    return Figure(svg, f"Each text's mean on the label-free axes, marked by {marked}.")
