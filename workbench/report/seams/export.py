"""A curve as a table or a figure for print."""

from collections.abc import Iterable, Iterator
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.analysis.seams.scanner import CONTRAST
from workbench.report.render.figures import as_bytes, page
from workbench.report.render.plain import one_line
from workbench.report.seams.chart import y_range
from workbench.report.seams.words import alarm_rate, axis_title, poles
from workbench.report.wording import family_title
from workbench.study.labels.sheets import csv_bytes
from workbench.study.seams.scans import Localization
from workbench.study.store.outputs import check_output, write_output

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CURVE_FORMATS = (".csv", ".svg", ".pdf")
_DASHES = "-", "--", ":", "-.", (0, (8, 2)), (0, (4, 1, 1, 1, 1, 1))
_INCHES = 6.7, 3.2  # the width of a journal's page
_TICK_CHARACTERS = 110  # that fit along the top


def export(seen: Localization, path: Path, pins: Iterable[int] = ()) -> None:
    check_output(path, CURVE_FORMATS)
    kind = path.suffix.lower()[1:]
    data = csv_bytes(_rows(seen)) if kind == "csv" else curve_figure(seen, kind, pins)
    write_output(path, data)


def _rows(seen: Localization) -> Iterator[list[object]]:
    scan, text = seen.scan, seen.text.text
    families = scan.curves if len(scan.curves) > 1 else {}
    yield [
        *("token", "start", "stop", "citation", "lean", *families),
        *(["nearest"] if scan.nearest else []),
        *("seams_before", "text", "axis", "positive", "negative"),
    ]
    for place, centre in enumerate(scan.centres.tolist()):
        start = place * scan.windows.step
        yield [
            *(centre, start, start + scan.windows.size, text.cite(centre)),
            *(f"{curve[place]:.6f}" for curve in (scan.lean, *families.values())),
            *scan.nearest[place : place + 1],
            sum(seam.token <= centre for seam in scan.seams),
            *(seen.text.id, axis_title(seen), *poles(seen)),
        ]


def curve_figure(seen: Localization, kind: str, pins: Iterable[int] = ()) -> bytes:
    """In black and white: lines differ by their dashes, and bands by their hatching."""
    scan, (first, second) = seen.scan, map(one_line, poles(seen))
    with page(*_INCHES) as figure:
        axes = figure.subplots()
        bands = seen.calibration.bands if seen.calibration else {}
        for (label, band), hatch in zip(bands.items(), ("///", "\\\\\\"), strict=False):
            name = f"90% of known {one_line(label)}"
            axes.axhspan(*band, facecolor="none", edgecolor="0.86", hatch=hatch, lw=0, label=name)
        axes.axhline(0, color="0.4", linewidth=0.5)
        for (name, curve), dashes in zip(scan.curves.items(), cycle(_DASHES)):
            marker = "o" if len(curve) == 1 else ""
            title = None if name == CONTRAST else family_title(name)
            axes.plot(scan.centres, curve, f"k{marker}", linestyle=dashes, lw=0.8, label=title)
        for number, seam in enumerate(scan.seams):
            name = "" if number else f"Seam ({alarm_rate(seen.false_alarms)})"
            axes.axvline(seam.token, color="black", linewidth=1.6, label=name)
        for number, token in enumerate(pins):
            axes.axvline(token, color="black", lw=0.8, ls="-.", label="" if number else "Pinned")
        axes.set(xlim=(0, len(scan.tokens)), ylim=y_range(seen), ylabel=f"← {second}     {first} →")
        axes.set_xlabel(
            f"Token at the window's centre ({axis_title(seen)}; windows of {scan.windows.size:,}, "
            f"step {scan.windows.step:,})"
        )
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.set_title(one_line(seen.text.title), loc="left", fontsize=9)
        _mark_divisions(axes, seen)
        if axes.get_legend_handles_labels()[0]:
            figure.legend(loc="outside lower center", ncols=3, fontsize=7)
        return as_bytes(figure, kind)


def _mark_divisions(axes: "Axes", seen: Localization) -> None:
    """A tick for every book or chapter along the top, named where there is room."""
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
