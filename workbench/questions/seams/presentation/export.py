"""This module writes a text's curve or its stretches to a file."""

from collections.abc import Iterable, Iterator
from math import isnan

from workbench.analysis.seams.division import Stretch
from workbench.questions.seams.presentation.figure import curve_figure, map_figure
from workbench.questions.seams.presentation.words import axis_title, poles
from workbench.questions.seams.result import Localization
from workbench.render.figures import FIGURE_FORMATS
from workbench.study.labels.sheets import csv_bytes
from workbench.study.store.outputs import Output

CURVE_FORMATS = (".csv", *FIGURE_FORMATS)


def export(
    seen: Localization, output: Output, pins: Iterable[int] = (), hands: bool = False
) -> None:
    """Write a text's curve as a CSV table or a figure, according to the output's extension.

    The tokens in `pins` are marked on a figure. With `hands`, the table has a row for each stretch
    by one author in place of one for each window.
    """
    kind = output.ending[1:]
    data = (
        csv_bytes(_stretch_rows(seen) if hands else _rows(seen))
        if kind == "csv"
        else curve_figure(seen, kind, pins)
    )
    output.write(data)


def export_map(seen: Localization, output: Output) -> None:
    """Write the figure of how alike a text's scenes or chapters are."""
    assert seen.units
    output.write(map_figure(seen, seen.units, output.ending[1:]))


def _rows(seen: Localization) -> Iterator[list[object]]:
    scan, text = seen.scan, seen.text.text
    families = scan.curves if len(scan.curves) > 1 else {}
    yield [
        *("token", "start", "stop", "citation", "lean", *families),
        *(["nearest"] if scan.nearest else []),
        *("seams_before", "text", "axis", "positive", "negative", "hand", "probability"),
    ]
    for place, centre in enumerate(scan.centres.tolist()):
        start = place * scan.windows.step
        yield [
            *(centre, start, start + scan.windows.size, text.cite(centre)),
            *(f"{curve[place]:.6f}" for curve in (scan.lean, *families.values())),
            *scan.nearest[place : place + 1],
            sum(seam.token <= centre for seam in scan.seams),
            *(seen.text.id, axis_title(seen), *poles(seen)),
            *(_hand(seen.division.over(centre, centre + 1)) if seen.division else ("", "")),
        ]


def _hand(stretch: Stretch) -> tuple[str, str]:
    return stretch.hand, f"{stretch.probability:.3f}"


def _stretch_rows(seen: Localization) -> Iterator[list[object]]:
    """Yield a header, and the CSV rows that say which author has each part of a text.

    There is a row for each stretch found, for each chapter or scene, and for each stretch of a
    scholar's division. The row of a chapter or scene also holds its cosine with every other.
    """
    units, cite = seen.units, seen.text.text.cite
    yield [
        "kind",
        "start",
        "stop",
        "citation",
        "hand",
        "probability",
        *(units.citations if units else ()),
    ]
    blank = [""] * len(units.citations if units else ())
    for stretch in seen.division.stretches if seen.division else ():
        yield ["stretch", stretch.start, stretch.stop, cite(stretch.start), *_hand(stretch), *blank]
    if units:
        for stretch, citation, row in zip(
            units.stretches, units.citations, units.resemblance, strict=True
        ):
            cosines = ("" if isnan(cosine) else f"{cosine:.3f}" for cosine in row)
            yield [units.level, stretch.start, stretch.stop, citation, *_hand(stretch), *cosines]
    for start, stop, hand in seen.scholar[0].stretches if seen.scholar else ():
        yield ["scholar", start, stop, cite(start), hand, "", *blank]
