"""These helpers run the control series for the commands `run` and `report`."""

from typing import TYPE_CHECKING

import typer

from workbench.console.common import warn
from workbench.errors import InputError

if TYPE_CHECKING:
    from workbench.analysis.protocol.series import Series
    from workbench.study.snapshot import Snapshot
    from workbench.study.study import Study


def measured(
    study: "Study", permutations: int, needs_run: bool = True
) -> tuple["Snapshot", "Series"]:
    """Run a study's controls and tests, print the warnings, and record that results were shown.

    Return the snapshot and the series. With `needs_run`, a study that has no run is an error.
    """
    from workbench.questions.asking import asking
    from workbench.questions.protocol.presentation.summary import series_warnings
    from workbench.questions.protocol.question import SERIES, SeriesRequest

    with asking(study) as runner:
        series = runner.ask(SERIES, SeriesRequest(permutations))
        runner.progress("Comparing the texts", 0, 0)
        warnings = *study.snapshot.warnings(), *series_warnings(series)
    if needs_run and not series.runs:
        remedy = 'Add [[run]] with role = "target" and names = "author".'
        raise InputError(str(study.folder / "study.toml"), "it has no run", remedy)
    for warning in warnings:
        if warning not in study.snapshot.file_warnings:  # those were told on opening
            warn(warning)
    return runner.snapshot, series


def finish(snapshot: "Snapshot", series: "Series") -> None:
    """Exit with 1 if a text failed verification, or with 2 if no run could be measured."""
    if len(snapshot.catalogue.usable()) < len(snapshot.catalogue.texts):
        raise typer.Exit(1)
    if series.runs and not series.measured:
        raise typer.Exit(2)
