"""This module writes a timeline or an order as a table or as a figure."""

from collections.abc import Iterable, Mapping

from workbench.questions.dating.presentation.figure import chronology_figure
from workbench.questions.dating.presentation.json import chronology_json
from workbench.questions.dating.result import Chronology
from workbench.render.figures import FIGURE_FORMATS
from workbench.study.labels.sheets import csv_bytes
from workbench.study.store.outputs import Output

FORMATS = (".csv", *FIGURE_FORMATS)
_DATES = "text author date year earliest latest outcome may_be_earlier may_be_later".split()
_ORDER = "work author rank first last position given in_order".split()


def chronology_csv(result: Chronology) -> bytes:
    """Return a table with a row for each text and dated work, or for each place in an order."""
    data = chronology_json(result)
    if result.orderings:
        places = [{**place, "in_order": True} for place in data["order"]]
        return _table(_ORDER, [*places, *({**p, "in_order": False} for p in data["placed"])])
    held_out = [
        {**work, "text": work["work"], "outcome": f"held out ({drift['scope']})"}
        for drift in data["drift"]
        for work in drift["works"]
    ]
    return _table(_DATES, [*data["texts"], *held_out])


def _table(columns: list[str], records: Iterable[Mapping[str, object]]) -> bytes:
    rows = (["" if row.get(key) is None else row[key] for key in columns] for row in records)
    return csv_bytes([columns, *rows])


def export_chronology(result: Chronology, output: Output, drift: bool = False) -> None:
    """Write a result as CSV or as a figure, according to the output's extension.

    With `drift`, a figure shows how well the dated works are dated, and not the texts' dates.
    """
    is_table = output.ending == ".csv"
    output.write(
        chronology_csv(result) if is_table else chronology_figure(result, output.ending[1:], drift)
    )
