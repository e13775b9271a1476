"""This command tests whether style drifts with the years, and dates or orders texts by it."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.console.common import (
    AsJson,
    StudyPath,
    console,
    note,
    opened,
    show,
    show_json,
    warn,
)

commands = typer.Typer()


@commands.command()
def date(
    folder: StudyPath,
    texts: Annotated[
        list[str] | None, typer.Argument(metavar="[TEXT]...", help="Default: those with no date.")
    ] = None,
    by: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column of dates. Default: date.")
    ] = None,
    order: Annotated[
        bool, typer.Option("--order", help="Put the works in order, and give no years.")
    ] = False,
    selection: Annotated[
        list[str] | None,
        typer.Option("--texts", metavar="PARTITION=LABEL", help="Only these texts; repeatable."),
    ] = None,
    features: Annotated[
        str | None, typer.Option(metavar="NAME", help="A family, in place of words.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help=".csv, .svg, .pdf or .png.")
    ] = None,
    drift: Annotated[
        bool, typer.Option("--drift", help="Draw how well the dated works are dated.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Say whether the style drifts, and date the undated texts. With no dates, order the works."""
    from workbench.questions.asking import asking
    from workbench.questions.dating.presentation.export import FORMATS, export_chronology
    from workbench.questions.dating.presentation.json import chronology_json
    from workbench.questions.dating.presentation.parts import chronology_parts
    from workbench.questions.dating.question import DATE
    from workbench.questions.dating.result import DatingRequest
    from workbench.questions.explore.settings import view_of
    from workbench.study.selection import typed_selection
    from workbench.study.store.outputs import Outputs

    output = Outputs(folder).file(out, FORMATS) if out else None
    kind = "order" if order else "timeline"
    view = view_of(kind=kind, partition=by, texts=typed_selection(selection), features=features)
    with asking(opened(folder)) as runner:
        result = runner.ask(DATE, DatingRequest(view, tuple(texts or ())))
    for problem in result.problems:
        warn(problem)
    if as_json:
        show_json(chronology_json(result))
    else:
        show(chronology_parts(result, console().width, runner.snapshot.spellings))
    if output:
        export_chronology(result, output, drift)
        note(f"Wrote {output.path}.")
