"""These commands look for seams, in one text or in every text."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workbench.console.bar import progress_line
from workbench.console.common import (
    AsJson,
    FamilyName,
    FileEncoding,
    FileLanguage,
    StudyPath,
    console,
    opened,
    show,
    show_json,
    study_folder,
    warn,
)
from workbench.errors import InputError, listing
from workbench.render.plain import plain
from workbench.study.store.disk import shell_line

if TYPE_CHECKING:
    from workbench.study.snapshot import Snapshot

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
    folder: Annotated[Path, typer.Argument(metavar="STUDY", help="A study's folder, or one file.")],
    text: Annotated[
        str | None, typer.Argument(metavar="[TEXT]", help="A text's id, or a work's name.")
    ] = None,
    between: Between = None,
    among: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A known hand, or NAME=TEXT:FROM-TO. Repeatable."),
    ] = None,
    no_references: Annotated[
        bool, typer.Option("--no-references", help="Use no work as a reference.")
    ] = False,
    hands: Annotated[
        int | None, typer.Option(metavar="N", help="How many hands. By default estimated.")
    ] = None,
    by: Annotated[
        str | None,
        typer.Option(metavar="LEVEL", help="Give each scene, chapter or speaker a hand."),
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="DIVISION", help="A scholar's: a table, or typed out.")
    ] = None,
    language: FileLanguage = None,
    encoding: FileEncoding = None,
    partition: Partition = None,
    axis: Annotated[
        str | None, typer.Option(metavar="NAME", help="contrast (the default), lean or pc1.")
    ] = None,
    family: FamilyName = None,
    window: Annotated[int, typer.Option(metavar="N", help="Tokens in a window.")] = 1000,
    step: Annotated[int, typer.Option(metavar="N", help="Tokens between windows.")] = 250,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also write the curve: .csv, .svg, .pdf or .png."),
    ] = None,
    stretches: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the stretches: .csv.")
    ] = None,
    likeness: Annotated[
        Path | None,
        typer.Option("--map", metavar="FILE", help="With --by, also draw which resembles which."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say who wrote which part of a text, and draw its curve."""
    from workbench.questions.asking import asking
    from workbench.questions.seams import question
    from workbench.questions.seams.pins import pins_within
    from workbench.questions.seams.presentation.export import CURVE_FORMATS, export, export_map
    from workbench.questions.seams.presentation.findings import localization_parts
    from workbench.questions.seams.presentation.json import localization_json
    from workbench.questions.seams.request import LocalizeRequest
    from workbench.questions.seams.scanned import Unverified, named_subject
    from workbench.questions.seams.scholars import scholars_division
    from workbench.questions.seams.scholars_tables import division_file, written_out
    from workbench.render.figures import FIGURE_FORMATS
    from workbench.study.single_file.opening import is_lone_file
    from workbench.study.store.outputs import Outputs

    home = study_folder(folder, language, encoding=encoding)
    outputs = Outputs(home, filter(None, (folder, division_file(against) if against else None)))
    curve_file = outputs.file(out, CURVE_FORMATS) if out else None
    stretches_file = outputs.file(stretches, (".csv",)) if stretches else None
    map_file = outputs.file(likeness, FIGURE_FORMATS) if likeness else None
    if map_file and not by:
        raise InputError("--map", "it compares scenes or chapters", "Say which, as in --by scene.")
    study = opened(home, quiet=(lone := is_lone_file(folder)))
    text = text or _only_text(study.snapshot)
    if lone:
        for warning in study.snapshot.warnings():
            warn(warning)
    query = LocalizeRequest(
        text,
        between,
        partition,
        axis,
        family,
        window,
        step,
        (*(among or ()),),
        no_references,
        hands,
        by,
    )
    try:
        if against:
            scanned = named_subject(study.snapshot.catalogue, text)
            query = replace(query, against=(typed := written_out(against, scanned)))
            scholars_division(typed, scanned.text, ())  # a wrong place is told before the search
        with asking(study) as runner:
            seen = question.localize(runner, query)
    except Unverified as error:
        raise typer.Exit(1) from error  # opening the study has said why
    if as_json:
        show_json(localization_json(seen))
    else:
        show(localization_parts(seen, console().width))
    for output in filter(None, (curve_file, stretches_file, map_file)):
        with progress_line("Drawing"):
            if output is map_file:
                export_map(seen, output)
            else:
                pins = pins_within(study.snapshot, seen.text)
                export(seen, output, pins, hands=output is stretches_file)
        print(plain(f"Wrote {output.path}."), file=sys.stderr)
    if lone and not as_json:
        hint = f"To read the passages, or save this as a study: workbench {shell_line(folder)}"
        hint += f" --language {language}" if language else ""
        print(plain(hint + (f" --encoding {encoding}" if encoding else "")), file=sys.stderr)


def _only_text(snapshot: "Snapshot") -> str:
    if len(ids := snapshot.catalogue.ids) != 1:
        raise InputError("TEXT", "it is missing", f"Name one after the study: {listing(ids)}.")
    return ids[0]


@commands.command()
def survey(
    folder: StudyPath,
    between: Between = None,
    partition: Partition = None,
    family: FamilyName = None,
    as_json: AsJson = False,
) -> None:
    """Rank every text by its strongest seam."""
    from workbench.questions.asking import asking
    from workbench.questions.seams.presentation.findings import survey_grid, survey_notes
    from workbench.questions.seams.presentation.json import survey_json
    from workbench.questions.seams.surveys import SURVEY, SurveyRequest

    with asking(opened(folder)) as runner:
        ranking = runner.ask(SURVEY, SurveyRequest(between, partition, family))
    if as_json:
        show_json(survey_json(ranking))
    else:
        show([survey_grid(ranking), *survey_notes(ranking)])
