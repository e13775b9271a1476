"""This module writes the answers to claims as a table or a figure to publish."""

from collections.abc import Sequence
from statistics import mode

from workbench.errors import InputError
from workbench.questions.authorship.presentation.json import claim_figures
from workbench.questions.authorship.presentation.place import Beside, comparisons, place_figure
from workbench.questions.authorship.result import ClaimResult
from workbench.render.figures import FIGURE_FORMATS
from workbench.study.labels.sheets import csv_bytes
from workbench.study.store.outputs import Output

CLAIM_FORMATS = (".csv", *FIGURE_FORMATS)
_MOST_DRAWN = 200


def claims_csv(results: Sequence[ClaimResult]) -> bytes:
    """Return a table with one row of figures for each claim."""
    rows = list(map(claim_figures, results))
    return csv_bytes([rows[0], *(row.values() for row in rows)])


def export_claims(
    results: Sequence[ClaimResult], output: Output, own_works: bool | None = None
) -> None:
    """Write some claims as CSV or as a figure, according to the output's extension.

    A figure sets the texts beside the author's `own_works`, or else beside other authors. By
    default it has the comparison that decides most of the claims.
    """
    if (kind := output.ending[1:]) == "csv":
        output.write(claims_csv(results))
    elif len(results) > _MOST_DRAWN:
        cause = f"a figure holds at most {_MOST_DRAWN} claims"
        raise InputError(str(output.path), cause, "Name fewer texts, or write a .csv.")
    else:
        if own_works is None:
            own_works = mode(comparisons(r.claim)[0] is Beside.OWN_WORKS for r in results)
        if own_works and not any(result.claim.own_works for result in results):
            cause = "no text could be compared with its author's own works"
            raise InputError(str(output.path), cause, "Draw it beside --other-authors.")
        beside = Beside.OWN_WORKS if own_works else Beside.PEERS
        output.write(place_figure(results, [r.claim.text for r in results], beside, kind))
