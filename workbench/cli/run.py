"""Opening the app, and printing the control series."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.common import (
    AsJson,
    StudyPath,
    console,
    opened,
    progress_line,
    show,
    show_json,
    warn,
)
from workbench.errors import InputError

commands = typer.Typer()


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


@commands.command("open")
def open_app(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[STUDY]", help="The study's folder.")
    ] = None,
) -> None:
    """Open the app. With no study here, choose how to start one."""
    from workbench.study.manifest import MANIFEST
    from workbench.study.study import Study

    if folder is None and not Path(MANIFEST).exists() and _has_terminal():
        from workbench.tui.welcome import Welcome

        if (folder := Welcome().run()) is None:
            return
    study = Study(folder or Path.cwd())
    if not _has_terminal():
        remedy = "Use `workbench run STUDY` for the figures, or connect with `ssh -t`."
        raise InputError("The app", "it needs a terminal", remedy)
    from workbench.tui.app import Workbench

    app = Workbench(study)
    app.run()
    raise typer.Exit(app.return_code or 0)


@commands.command()
def demo(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to put it.")] = Path(
        "demo"
    ),
) -> None:
    """Create the State of the Union study and open it."""
    from workbench.study.demo import create_demo

    create_demo(folder)
    if _has_terminal():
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
    permutations: Annotated[int, typer.Option(min=99, max=100_000, help="For each null.")] = 1000,
) -> None:
    """Print the control series and the verdict."""
    from workbench.report.summary import series_warnings, summary

    study = opened(folder)
    with progress_line() as progress:
        series = study.series(permutations, progress=progress)
    if not series.runs:
        remedy = 'Add [[run]] with role = "target" and names = "author".'
        raise InputError(str(study.folder / "study.toml"), "it has no run", remedy)
    for warning in (*study.warnings(), *series_warnings(series)):
        warn(warning)
    measured = any(each.problem is None for each in series.runs)
    if measured:
        study.labels.record_shown()
    if as_json:
        from workbench.report.series_json import study_json

        show_json(study_json(study, series))
    else:
        show(summary(study, series, console().width, details))
    if len(study.shelf.usable()) < len(study.shelf.texts):
        raise typer.Exit(1)
    if not measured:
        raise typer.Exit(2)
