"""These commands start from a bundled study, and fetch the texts that a study needs."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.sets import announce_downloads, tell_of_sets
from workbench.console.bar import progress_line
from workbench.console.common import StudyPath, console, warn
from workbench.render.plain import plain

commands = typer.Typer()


@commands.command()
def new(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="A bundled study.")] = None,
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Where to put it. Default: NAME.")
    ] = None,
) -> None:
    """Copy a bundled study and fetch its texts. With no arguments, list them."""
    from workbench.study.bundled.studies import borrowed_by
    from workbench.study.starting import create_study
    from workbench.study.store.disk import shell_line, typed_path

    if name is None:
        _list_studies()
        return
    folder = typed_path(folder or name)
    announce_downloads(borrowed_by(name))
    with progress_line() as progress:
        create_study(name, folder, progress)
    place = plain(shell_line(folder))
    print(f"The study is in {place}, and its texts are fetched.")
    print(f"Open it with `workbench {place}`, or print its figures with `workbench run {place}`.")


def _list_studies() -> None:
    from rich.table import Table

    from workbench.study.bundled.studies import bundled

    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    for name, (title, question) in bundled().items():
        table.add_row(name, f"{title}. {question}")
    console().print(table)
    print("\nStart one with `workbench new NAME DIR`.")


@commands.command()
def fetch(
    folder: StudyPath,
    controls: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SET",
            help="Borrow a ready-made set, or a folder. Or mark texts of the study: author=Cicero.",
        ),
    ] = None,
) -> None:
    """Fetch the study's missing texts, and those of the controls it borrows."""
    from workbench.study.bundled.controls import borrow, fetch_controls, fetch_study, set_name
    from workbench.study.bundled.design import mark_controls
    from workbench.study.bundled.sets import unsuited
    from workbench.study.selection import typed_selection
    from workbench.study.study import Study

    study = Study(folder)
    marks = [control for control in controls or () if "=" in control and not Path(control).is_dir()]
    sets = [set_name(control, study.folder) for control in controls or () if control not in marks]
    borrowed = [*study.snapshot.manifest.controls, *sets]
    for warning in unsuited(sets, study.snapshot.manifest.language):
        warn(warning)
    announce_downloads(borrowed)
    with progress_line() as progress:
        fetch_controls(sets, progress, study.folder)
        fetch_study(study.folder, progress)
        if sets:
            study.load(progress).edit(borrow, borrowed)
        marked = marks and study.load(progress).edit(mark_controls, typed_selection(marks))
    if sets:
        tell_of_sets(study)
    print(marked.summary if marked else "Everything is fetched.")
