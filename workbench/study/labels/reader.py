"""A second reader's labels, and how they stand."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from workbench.study.labels.sheets import Columns, Sheet
from workbench.study.selection import fold
from workbench.study.store.events import seal_of
from workbench.study.store.history import History


@dataclass(frozen=True)
class SecondReader:
    labels: Columns  # named and spelt as the analyst now has them
    state: Literal["unsealed", "reading", "sealed", "broken"]


def within(columns: Columns, ids: Collection[str]) -> Columns:
    """Only the study's texts, in the study's order."""
    return {name: {t: column[t] for t in ids if t in column} for name, column in columns.items()}


def second_reader(
    sheet: Sheet | None, history: History, name: str, analyst: Columns, ids: Collection[str]
) -> SecondReader:
    record = history.records.get(name)
    said = labels = sheet.columns if sheet else {}
    if record:
        if record.sealed:  # a column added later was not read blind
            labels = {partition: said.get(partition, {}) for partition in record.sealed.partitions}
        labels = history.as_now_called(labels, record.step)
    labels = within(labels, ids)
    for partition, column in labels.items():
        spelling = {fold(label): label for label in set(analyst.get(partition, {}).values())}
        labels[partition] = {t: spelling.get(fold(label), label) for t, label in column.items()}
    if record and record.sealed:
        whole = sheet and seal_of(said, record.sealed.partitions) == record.sealed.sha256
        return SecondReader(labels, "sealed" if whole else "broken")
    return SecondReader(labels, "reading" if record and record.begun else "unsealed")
