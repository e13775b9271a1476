"""Writing the report."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.bar import progress_line
from workbench.cli.common import Permutations, StudyPath, finish, measured, opened
from workbench.report.render.plain import plain

commands = typer.Typer()


@commands.command()
def report(
    folder: StudyPath,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Ends in .html, .md or .json.")],
    tables: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also write every table there, as CSV.")
    ] = None,
    permutations: Permutations = 10_000,
) -> None:
    """Write a report that others can rebuild."""
    from workbench.report.files import REPORT_FORMATS, Report
    from workbench.study.store.outputs import check_output, check_output_folder

    check_output(out, REPORT_FORMATS)
    if tables:
        check_output_folder(tables)
    study = opened(folder)
    kept = study.snapshot.has_more_to_report
    snapshot, series = measured(study, permutations, needs_run=not kept)
    with progress_line() as progress:
        whole = Report.of(study, snapshot, series, permutations, progress)
        whole.write(study, out, progress)
        written = whole.with_readers(study, progress).write_tables(tables) if tables else 0
    print(plain(f"Wrote {out}."), file=sys.stderr)
    if tables:
        print(plain(f"Wrote {written} tables in {tables}."), file=sys.stderr)
    finish(snapshot, series)
