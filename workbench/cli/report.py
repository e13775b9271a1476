"""This module holds the command that writes the report."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from workbench.console.bar import progress_line
from workbench.console.common import Permutations, StudyPath, opened
from workbench.questions.protocol.command import finish, measured
from workbench.render.plain import plain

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
    from workbench.report.files import REPORT_FORMATS, TABLE_NAMES, Report
    from workbench.study.store.outputs import Outputs

    outputs = Outputs(folder)
    page = outputs.file(out, REPORT_FORMATS)
    tables_folder = outputs.folder(tables, TABLE_NAMES) if tables else None
    study = opened(folder)
    kept = study.snapshot.has_more_to_report
    snapshot, series = measured(study, permutations, needs_run=not kept)
    with progress_line() as progress:
        whole = Report.of(study, snapshot, permutations, progress)
        whole.write(study, page, progress)
        if tables_folder:
            written = whole.with_readers(study, progress).write_tables(tables_folder)
    print(plain(f"Wrote {out}."), file=sys.stderr)
    if tables:
        print(plain(f"Wrote {written} tables in {tables}."), file=sys.stderr)
    finish(snapshot, series)
