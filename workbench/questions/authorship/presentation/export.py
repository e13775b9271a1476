"""This module writes the answers to claims as a table or a figure to publish."""

from collections.abc import Sequence

from workbench.errors import InputError
from workbench.questions.authorship.presentation.json import claim_figures
from workbench.questions.authorship.presentation.place import place_figure
from workbench.questions.authorship.result import ClaimResult
from workbench.study.labels.sheets import csv_bytes
from workbench.study.store.outputs import Output

CLAIM_FORMATS = (".csv", ".svg", ".pdf")
_MOST_DRAWN = 200


def claims_csv(results: Sequence[ClaimResult]) -> bytes:
    """Return a table with one row of figures for each claim."""
    rows = list(map(claim_figures, results))
    return csv_bytes([rows[0], *(row.values() for row in rows)])


def export_claims(results: Sequence[ClaimResult], output: Output) -> None:
    """Write some claims as CSV or as a figure, according to the output's extension."""
    if (kind := output.ending[1:]) == "csv":
        output.write(claims_csv(results))
    elif len(results) > _MOST_DRAWN:
        cause = f"a figure holds at most {_MOST_DRAWN} claims"
        raise InputError(str(output.path), cause, "Name fewer texts, or write a .csv.")
    else:
        output.write(place_figure(results, kind))
