"""This module draws print figures of a text's curve and hands, and of its units' resemblance."""

from collections.abc import Iterable
from itertools import cycle
from typing import TYPE_CHECKING

from workbench.analysis.seams.axes import AxisKind
from workbench.questions.seams.presentation.chart import y_range
from workbench.questions.seams.presentation.hands import (
    letters_of,
    short_citations,
)
from workbench.questions.seams.presentation.words import alarm_rate, poles, usual_rate
from workbench.questions.seams.result import Localization
from workbench.questions.seams.units import Units
from workbench.questions.wording import family_title
from workbench.render.cutting import cut
from workbench.render.figures import as_bytes, page
from workbench.render.plain import one_line

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_DASHES = "-", "--", ":", "-.", (0, (8, 2)), (0, (4, 1, 1, 1, 1, 1))
_FILLS = [(grey, hatch) for hatch in ("", "////", "....", "xxxx") for grey in ("1", "0.45", "0.8")]
_INCHES = 6.7, 2.9  # the width of a journal's page
_TICK_CHARACTERS = 110  # how many characters fit along the top
_MOST_NAMED = 40  # scenes or chapters, on each side of a map


def curve_figure(
    seen: Localization, kind: str, pins: Iterable[int] = (), titled: bool = True
) -> bytes:
    """Return a text's curve as an "svg", "pdf" or "png" file, under its title if `titled`.

    The figure is in black and white: lines differ by their dashes, and bands by their hatching.
    """
    scan, (first, second) = seen.scan, map(one_line, poles(seen))
    ribbons = _ribbons(seen)
    heights = [_INCHES[1], *([0.3 * len(ribbons)] if ribbons else [])]
    with page(_INCHES[0], sum(heights)) as figure:
        axes, *below = figure.subplots(len(heights), squeeze=False, height_ratios=heights)[:, 0]
        if ribbons:
            _draw_ribbons(below[0], seen, ribbons)
        bands = seen.bands
        for (label, band), hatch in zip(bands.items(), ("///", "\\\\\\"), strict=False):
            name = f"90% of known {one_line(label)}"
            axes.axhspan(*band, facecolor="none", edgecolor="0.8", hatch=hatch, lw=0, label=name)
        axes.axhline(0, color="0.4", linewidth=0.5)
        for (name, curve), dashes in zip(scan.curves.items(), cycle(_DASHES)):
            marker = "o" if len(curve) == 1 else ""
            title = None if name == AxisKind.CONTRAST else family_title(name)
            axes.plot(scan.centres, curve, f"k{marker}", linestyle=dashes, lw=0.8, label=title)
        for number, seam in enumerate(scan.seams):
            rate = usual_rate(seen) if seen.unreferenced else alarm_rate(seen.false_alarms)
            width = 1.6 if len(scan.seams) < 5 else 0.6
            axes.axvline(
                seam.token, color="black", lw=width, label="" if number else f"Seam ({rate})"
            )
        for number, token in enumerate(pins):
            axes.axvline(token, color="black", lw=0.8, ls="-.", label="" if number else "Pinned")
        axes.set(xlim=(0, scan.length), ylim=y_range(seen), ylabel=f"← {second}  |  {first} →")
        axes.set_xlabel(
            f"Words from the start (windows of {scan.windows.size:,}, every {scan.windows.step:,})"
        )
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.set_title(one_line(seen.text.title) if titled else "", loc="left", fontsize=9)
        _mark_divisions(axes, seen)
        if any(panel.get_legend_handles_labels()[0] for panel in (axes, *below)):
            figure.legend(loc="outside lower center", ncols=3, fontsize=7)
        return as_bytes(figure, kind)


def _ribbons(seen: Localization) -> dict[str, list[tuple[int, int, str]]]:
    if not (seen.division and (seen.scan.seams or seen.scholar or seen.units)):
        return {}
    rows = {
        "Found": [
            (stretch.start, stretch.stop, stretch.hand) for stretch in seen.division.stretches
        ]
    }
    return rows | ({f"{seen.scholar[0].name} ": seen.scholar[0].stretches} if seen.scholar else {})


def _draw_ribbons(
    axes: "Axes", seen: Localization, ribbons: dict[str, list[tuple[int, int, str]]]
) -> None:
    letters = letters_of(seen)
    fills = dict(zip(dict.fromkeys(letters.values()), cycle(_FILLS)))
    names = {x: " / ".join(one_line(h) for h in letters if letters[h] == x) for x in fills}
    for row, stretches in enumerate(ribbons.values()):
        for start, stop, hand in stretches:
            (grey, hatch), name = fills[letters[hand]], names.pop(letters[hand], "")
            axes.barh(
                -row, stop - start, left=start, fc=grey, ec="black", lw=0.4, hatch=hatch, label=name
            )
    axes.set(xlim=(0, seen.scan.length), xticks=[], frame_on=False)
    axes.set_yticks([-row for row in range(len(ribbons))], map(one_line, ribbons), fontsize=7)


def map_figure(seen: Localization, units: Units, kind: str) -> bytes:
    """Return an "svg", "pdf" or "png" file of how alike every two scenes or chapters are."""
    places = range(0, len(units.stretches), len(units.stretches) // _MOST_NAMED + 1)
    names = [one_line(short_citations(units)[i][:12]) for i in places]
    hands = [cut(one_line(units.stretches[i].hand), 16) for i in places]
    with page(_INCHES[0], min(1.2 + 0.11 * len(places), 5.4)) as figure:
        axes = figure.subplots()
        # A unit that is too short to compare must not look like one that is unlike the rest.
        axes.patch.set(hatch="xxxx", edgecolor="0.85")
        image = axes.imshow(units.resemblance, cmap="Greys", interpolation="none")
        figure.colorbar(
            image, axes.inset_axes((1.04, 0.15, 0.035, 0.7)), label="Resemblance (cosine)"
        )
        axes.set_xticks(places, names, fontsize=6.5, rotation=90)
        axes.set_yticks(places, map("{}  {}".format, hands, names), fontsize=6.5)
        axes.set_xlabel(f"{one_line(units.level).capitalize()} (hatched: not compared)")
        return as_bytes(figure, kind)


def _mark_divisions(axes: "Axes", seen: Localization) -> None:
    """Draw a tick along the top for every book or chapter, and name it where there is room."""
    text = seen.text.text
    if not (boundaries := text.boundaries()):
        return
    named: dict[int, str] = {}
    free_from = 0.0
    for token, label in boundaries:
        half = (len(label[:12]) + 2) / 2 / _TICK_CHARACTERS * len(text)
        if token - half >= free_from or not named:
            named[token], free_from = one_line(label[:12]), token + half
    top = axes.secondary_xaxis("top")
    top.set_xticks(list(named), list(named.values()), fontsize=7)
    top.set_xticks([token for token, _ in boundaries], minor=True)
