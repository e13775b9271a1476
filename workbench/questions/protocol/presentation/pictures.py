"""This module draws the report's figures of the control series and of the first axis."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

import numpy as np

from workbench.analysis.protocol.runs import Run
from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import CONTROLS
from workbench.questions.explore.presentation.axis import alignments
from workbench.questions.explore.presentation.figures import named_scatter
from workbench.questions.explore.presentation.names import short_titles
from workbench.questions.protocol.presentation.series import Row, cut_headings, families_in
from workbench.questions.wording import family_title
from workbench.render.figures import as_bytes, page
from workbench.render.parts import Figure
from workbench.render.plain import one_line
from workbench.study.snapshot import Snapshot

_MARKERS = "os^Dv<>ph"
_LONGEST = 44  # characters of a label
_MOST_NAMED = 150


def _name(row: Row) -> str:
    name = one_line(row.said)
    if row.run and row.run.plan.role in CONTROLS:
        return f"Control: {name}"
    return name


def series_figure(rows: list[Row]) -> Iterator[Figure]:
    """Yield a figure of each separation test's accuracy against its null, if there is a test."""
    tests = [(r, r.subject) for r in rows if isinstance(r.subject, Separation) and not r.check]
    # Control 1 rests on its neighbours, so its accuracy would say nothing of whether it passed.
    tests = [(row, test) for row, test in tests if not (row.run and row.run.neighbours)]
    tests.sort(key=lambda pair: bool(pair[0].run and pair[0].run.plan.role in CONTROLS))
    if not tests:
        return
    places = range(len(tests))
    with page(6.8, 0.9 + 0.22 * len(tests)) as figure:
        axes = figure.subplots()
        lows, highs = zip(*(test.mean.central() for _, test in tests), strict=True)
        axes.hlines(places, lows, highs, "0.8", linewidth=7, label="Shuffled labels (95%)")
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
        axes.set_yticks(places, cut_headings([_name(row) for row, _ in tests], _LONGEST))
        axes.set(
            xlim=(0, 1),
            ylim=(len(tests) - 0.4, -0.6),
            xlabel="Share placed rightly (balanced accuracy)",
        )
        figure.legend(loc="outside upper right", ncols=4)
        svg = as_bytes(figure, "svg").decode()
    yield Figure(
        svg,
        caption="How often a block of an unseen work gets its right label, in each test and by "
        "each kind of feature. The grey bar holds 95% of what shuffled labels give, so a mark to "
        "the right of it is more than chance.",
    )


def axis_figure(snapshot: Snapshot, run: Run) -> Iterator[Figure]:
    """Yield a scatter plot of a run's texts on the first family's two principal components.

    The texts are marked by the partition that explains the largest share of the first axis. Nothing
    is yielded if the run has no axis or no alignment with it.
    """
    if not (run.axes and (aligned := alignments(run))):
        return
    family, axis = next(iter(run.axes.items()))
    partition = max(aligned, key=lambda name: aligned[name].share.observed)
    places, labels = axis.texts | axis.held_out, run.plan.column(partition)
    named = list(places) if len(places) <= _MOST_NAMED else []
    titles = zip(named, short_titles(named, map(snapshot.title_of, named), 44), strict=True)
    with page(6.8, 4.4 if len(named) < 40 else 7.5) as figure:
        axes = figure.subplots()
        axes.set_xlabel(f"First axis ({axis.variance[0]:.1%} of the variance)")
        axes.set_ylabel(f"Second axis ({axis.variance[1]:.1%})")
        named_scatter(
            axes,
            np.array([(place.pc1, place.pc2) for place in places.values()]),
            [labels.get(text, "") for text in places],
            [f"{title}*" if text in axis.held_out else title for text, title in titles],
        )
        svg = as_bytes(figure, "svg").decode()
    caption = (
        f"Each text, placed by its {family_title(family).lower()} on the two axes along which the "
        f"texts differ most. The axes were found without labels, and the marks show {partition}."
    )
    yield Figure(svg, caption=caption + " A starred text was held out." * bool(axis.held_out))
