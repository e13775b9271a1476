"""Opening the app, and printing the control series."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.common import (
    AsJson,
    FileLanguage,
    Permutations,
    StudyPath,
    console,
    finish,
    has_terminal,
    measured,
    opened,
    show,
    show_json,
    study_folder,
)
from workbench.errors import InputError

commands = typer.Typer()


@commands.command("open")
def open_app(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[STUDY]", help="A study's folder, or one text.")
    ] = None,
    language: FileLanguage = None,
) -> None:
    """Open the app. With no study here, choose how to start one."""
    from workbench.study.manifest.file import MANIFEST
    from workbench.study.study import Study

    if folder is None and not Path(MANIFEST).exists() and has_terminal():
        from workbench.tui.welcome import Welcome

        if (folder := Welcome().run()) is None:
            return
    study = Study(study_folder(folder or Path.cwd(), language))
    if not has_terminal():
        remedy = "Use `workbench run STUDY` for the figures, or connect with `ssh -t`."
        raise InputError("The app", "it needs a terminal", remedy)
    from workbench.tui.app import Workbench

    app = Workbench(study)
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
    """Print the control series and the verdict."""
    from workbench.report.protocol.json import study_json
    from workbench.report.protocol.summary import summary

    snapshot, series = measured(opened(folder), permutations)
    if as_json:
        show_json(study_json(snapshot, series))
    else:
        show(summary(snapshot, series, console().width, details))
    finish(snapshot, series)
