"""These commands open the app, create the demo and print the control series."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.console.bar import progress_line
from workbench.console.common import (
    AsJson,
    FileEncoding,
    FileLanguage,
    Permutations,
    StudyPath,
    console,
    has_terminal,
    note,
    opened,
    show,
    show_json,
    study_folder,
)
from workbench.errors import InputError
from workbench.questions.protocol.command import finish, measured

commands = typer.Typer()


@commands.command("open")
def open_app(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="[STUDY]", help="A study, a folder of texts or a text."),
    ] = None,
    language: FileLanguage = None,
    encoding: FileEncoding = None,
) -> None:
    """Open the app. With no study here, choose how to start one."""
    from workbench.study.bundled.studies import NAMES
    from workbench.study.manifest.file import MANIFEST
    from workbench.study.study import Study

    here = folder or Path()
    is_bundled = not here.exists() and str(here) in ("demo", *NAMES)
    is_new = is_bundled or (here.is_dir() and not (here / MANIFEST).exists())
    if is_new and has_terminal() and not encoding:
        from workbench.tui.welcome import Welcome

        if (folder := Welcome(folder, language).run()) is None:
            return
        language = None
    notes: list[str] = []
    tell = notes.append if has_terminal() else note
    study = Study(study_folder(folder or Path.cwd(), language, tell, has_terminal(), encoding))
    if not has_terminal():
        remedy = "Use `workbench run STUDY` for the figures, or connect with `ssh -t`."
        raise InputError("The app", "it needs a terminal", remedy)
    from workbench.tui.app import Workbench

    app = Workbench(study, notes)
    app.run()
    if app.afterwards:
        app.afterwards()
    if app.saved_as:
        open_app(app.saved_as)
    raise typer.Exit(app.return_code or 0)


@commands.command()
def demo(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to put it.")] = Path(
        "demo"
    ),
) -> None:
    """Create the State of the Union study and open it."""
    from workbench.study.bundled.demo import create_demo

    create_demo(folder)
    if has_terminal():
        open_app(folder)
    else:
        run(folder)


@commands.command()
def run(
    folder: StudyPath,
    as_json: AsJson = False,
    details: Annotated[
        bool, typer.Option("--details", help="Add every row's confusion matrix and the axes.")
    ] = False,
    permutations: Permutations = 1000,
) -> None:
    """Print the verdict and the control series. With no target, the answers that are kept."""
    from workbench.questions.protocol.presentation.json import study_json
    from workbench.questions.protocol.presentation.summary import summary

    study = opened(folder)
    kept = study.snapshot.has_more_to_report
    snapshot, series = measured(study, permutations, needs_run=not kept)
    if as_json:
        show_json(study_json(snapshot, series))
    if kept and not (as_json or series.target):
        from workbench.report.document import answer_parts
        from workbench.report.files import Report

        with progress_line() as progress:
            whole = Report.of(study, snapshot, permutations, progress)
        show(
            [
                *answer_parts(whole.sections),
                "`workbench report` gives the figures.",
                "",
            ]
        )
    if series.runs and not as_json:
        show(summary(snapshot, series, console().width, details))
    finish(snapshot, series)
