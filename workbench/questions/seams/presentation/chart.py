"""This module lays out a text's curve as a chart for the terminal."""

from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from string import ascii_lowercase

import numpy as np

from workbench.questions.seams.presentation.hands import DOUBTFUL, letters_of
from workbench.questions.seams.presentation.words import poles
from workbench.questions.seams.result import Localization
from workbench.questions.wording import abbreviations
from workbench.render.plot import Chart, Interval, Tick, Trace, Upright, glyphs, round_ticks

SEAM, PIN = "◆", "▼"

_PENS = [
    ("", "cyan"),
    ("+", "yellow"),
    ("x", "magenta"),
    ("o", "green"),
    ("=", "blue"),
    ("#", "red"),
]
_LABEL = 13  # cells for a label's name beside the axis
_CELLS_A_RULE = 5  # closer than this, boundaries get ticks and no rules


def y_range(seen: Localization) -> Interval:
    """Return a y range that holds the curves and the calibration bands.

    The range is symmetric about zero, so that the two labels are equally far from the middle.
    """
    bands = seen.bands.values()
    values = np.concatenate([*seen.scan.curves.values(), *bands])
    reach = float(np.abs(values).max()) * 1.03 or 1.0
    return -reach, reach


def curve_chart(
    seen: Localization, width: int, view: Interval | None = None, pins: Iterable[int] = ()
) -> Chart:
    """Return the chart of a text's curves, with its seams, pins and boundaries marked.

    `view` is the range of tokens to show, which is the whole text by default.
    """
    scan = seen.scan
    start, stop = view = view or (0, scan.length)
    bottom, top = y_range(seen)
    names = [name if len(name) <= _LABEL else f"{name[: _LABEL - 1]}." for name in poles(seen)]
    boundaries = [(at, name) for at, name in seen.text.text.boundaries() if start <= at <= stop]
    ruled = boundaries if len(boundaries) * _CELLS_A_RULE <= width else []
    return Chart(
        [
            Trace(scan.centres, scan.curves[name], style, marker, joined=len(scan.centres) > 1)
            for name, (marker, style) in reversed(_pens(seen).items())
        ],
        x_range=view,
        y_range=(bottom, top),
        x_ticks=_x_ticks(boundaries, view, width),
        y_ticks=[(top, names[0]), (bottom, names[1]), (0, "0"), *round_ticks((bottom, top), 5)],
        levels=[0],
        uprights=[
            *(Upright(at) for at, _ in ruled if at),
            *(Upright(at, "╎", PIN, "bold") for at in pins),
            *(Upright(seam.token, "┃", SEAM, "bold red") for seam in scan.seams),
        ],
        bands=list(seen.bands.values()),
        ribbon=list(zip(scan.centres.tolist(), scan.nearest, strict=False)),
        ribbon_title="nearest" if scan.nearest else "",
        strips=_strips(seen),
    )


def _strips(seen: Localization) -> list[tuple[str, list[Tick]]]:
    """Return the rows under the chart that show who wrote each part, as found and by a scholar.

    Authors are shown as letters, so that they need no colour. A doubtful one is in lower case.
    """
    if not (seen.division and (seen.scan.seams or seen.scholar)):
        return []
    letters = letters_of(seen)
    found: list[Tick] = [
        (
            stretch.start,
            letters[stretch.hand]
            if stretch.probability >= DOUBTFUL
            else letters[stretch.hand].lower()[0],
        )
        for stretch in seen.division.stretches
    ]
    if not seen.scholar:
        return [("found", found)]
    theirs, _ = seen.scholar
    ticks: list[Tick] = [
        (at, letters[hand]) for at, hand in zip(theirs.starts, theirs.hands, strict=True)
    ]
    return [("found", found), (theirs.name[:_LABEL], ticks)]


def _pens(seen: Localization) -> dict[str, tuple[str, str]]:
    """Assign a marker and a colour to each curve. After the sixth, a curve gets only a letter."""
    more = ((letter, "") for letter in ascii_lowercase)
    return dict(zip(seen.scan.curves, chain(_PENS, more), strict=False))


def _x_ticks(boundaries: list[tuple[int, str]], view: Interval, width: int) -> list[Tick]:
    if len(boundaries) > 1:
        return [(at, name[:12]) for at, name in boundaries]
    return [*boundaries, *round_ticks(view, max(2, width // 12))]


def legend(seen: Localization, values: Sequence[str] = ()) -> str:
    """Return the key to the families' markers, each followed by its entry of `values`, if any.

    The key is empty if the chart has only one curve.
    """
    if len(seen.scan.curves) == 1:
        return ""
    dots = "*" if glyphs(SEAM) != SEAM else "⠒"
    short = abbreviations(seen.scan.curves)
    if len(short) <= 3:
        short = {name: "words" if name == "short_words" else name for name in short}
    pens = [f"{marker or dots} {short[name]}" for name, (marker, _) in _pens(seen).items()]
    return "  ".join(" ".join(filter(None, pair)) for pair in zip_longest(pens, values))
