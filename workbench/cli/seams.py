"""Looking for seams: in one text, or in every text."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.common import (
    AsJson,
    FamilyName,
    StudyPath,
    console,
    opened,
    progress_line,
    record_shown,
    show,
    show_json,
    warn,
)
from workbench.report.render.plain import plain

commands = typer.Typer()

Between = Annotated[
    tuple[str, str] | None,
    typer.Option(
        metavar="A B", help="Two labels; positive leans to A. By default the two closest."
    ),
]
Partition = Annotated[
    str | None, typer.Option(metavar="NAME", help="The labels' column. By default the run's names.")
]


@commands.command()
def localize(
    folder: StudyPath,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="A text's id, or a work's name.")],
    between: Between = None,
    partition: Partition = None,
    axis: Annotated[
        str | None, typer.Option(metavar="NAME", help="contrast (the default), lean or pc1.")
    ] = None,
    family: FamilyName = None,
    window: Annotated[int, typer.Option(metavar="N", help="Tokens in a window.")] = 1000,
    step: Annotated[int, typer.Option(metavar="N", help="Tokens between windows.")] = 250,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the curve: .csv, .svg or .pdf.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Draw a text's curve, and say where its seams are."""
    from workbench.report.samples.curves import short_sample_note
    from workbench.report.seams.export import CURVE_FORMATS, export
    from workbench.report.seams.findings import localization_json, localization_parts
    from workbench.study.seams import scans as seams
    from workbench.study.seams.pins import pins_within
    from workbench.study.seams.scanned import Unverified
    from workbench.study.store.outputs import check_output

    if out:
        check_output(out, CURVE_FORMATS)
    study = opened(folder)
    query = seams.Query(text, between, partition, axis, family, window, step)
    try:
        with progress_line() as progress:
            seen = seams.localize(study.snapshot, query, progress).calibrated(progress)
    except Unverified as error:
        raise typer.Exit(1) from error  # opening the study has said why
    record_shown(study, seen.text.ids)
    if note := short_sample_note(study.snapshot, list(seen.training.reference.compared), window):
        warn(note)
    if as_json:
        show_json(localization_json(seen))
    else:
        show(localization_parts(seen, console().width))
    if out:
        export(seen, out, pins_within(study.snapshot, seen.text))
        print(plain(f"Wrote {out}."), file=sys.stderr)


@commands.command()
def survey(
    folder: StudyPath,
    between: Between = None,
    partition: Partition = None,
    family: FamilyName = None,
    as_json: AsJson = False,
) -> None:
    """Rank every text by its strongest seam."""
    from workbench.report.seams.findings import survey_grid, survey_json, survey_notes
    from workbench.study.seams import scans as seams

    study = opened(folder)
    with progress_line() as progress:
        found = seams.survey(study.snapshot, between, partition, family, progress)
    record_shown(study, [id for row in found.texts for id in row.text.ids])
    if as_json:
        show_json(survey_json(found))
    else:
        show([survey_grid(found), *survey_notes(found)])
