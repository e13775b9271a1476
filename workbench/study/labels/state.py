"""Every reader's labels, as they stood on disk at one moment."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from workbench.errors import InputError, listing
from workbench.study.labels.folder import Found, Stamps, read_folder, stamps
from workbench.study.labels.sheets import ANALYST, Columns, Sheet
from workbench.study.selection import fold
from workbench.study.store.events import Change, drift, seal_of
from workbench.study.store.history import History


@dataclass(frozen=True)
class SecondReader:
    labels: Columns  # named and spelt as the analyst now has them
    state: Literal["unsealed", "reading", "sealed", "broken"]


def _within(columns: Columns, ids: Collection[str]) -> Columns:
    """Only the study's texts, in the study's order."""
    return {name: {t: column[t] for t in ids if t in column} for name, column in columns.items()}


def _second_reader(
    sheet: Sheet | None, history: History, name: str, analyst: Columns, ids: Collection[str]
) -> SecondReader:
    record = history.records.get(name)
    said = labels = sheet.columns if sheet else {}
    if record:
        if record.sealed:  # a column added later was not read blind
            labels = {partition: said.get(partition, {}) for partition in record.sealed.partitions}
        labels = history.as_now_called(labels, record.step)
    labels = _within(labels, ids)
    for partition, column in labels.items():
        spelling = {fold(label): label for label in set(analyst.get(partition, {}).values())}
        labels[partition] = {t: spelling.get(fold(label), label) for t, label in column.items()}
    if record and record.sealed:
        whole = sheet and seal_of(said, record.sealed.partitions) == record.sealed.sha256
        return SecondReader(labels, "sealed" if whole else "broken")
    return SecondReader(labels, "reading" if record and record.begun else "unsealed")


@dataclass(frozen=True)
class Labels:
    """Two are equal if they would give the same results and the same warnings."""

    analyst: Columns = field(default_factory=dict)
    readers: dict[str, SecondReader] = field(default_factory=dict)
    problems: tuple[InputError, ...] = ()
    found: Found = field(default_factory=Found, compare=False)
    stamps: Stamps = field(default_factory=dict, compare=False)

    @classmethod
    def read(cls, folder: Path, ids: Collection[str], history: History, last: Found) -> "Labels":
        """A sheet that is still as in `last` is not interpreted again."""
        records, now = history.records, stamps(folder)
        found = read_folder(folder, now, ids, last, {n: r.given for n, r in records.items()})
        sheets = found.sheets
        analyst = _within(sheets[ANALYST].columns if ANALYST in sheets else {}, ids)
        names = {*sheets, *(name for name, r in records.items() if r.begun or r.sealed)}
        readers = {
            name: _second_reader(sheets.get(name), history, name, analyst, ids)
            for name in sorted(names - {ANALYST})
        }
        problems = (*found.problems, *_record_problems(folder, readers, history))
        return cls(analyst, readers, problems, found, now)

    def blind_readers(self) -> dict[str, Columns]:
        """The readers who count for control 5."""
        readers = self.readers.items()
        return {name: r.labels for name, r in readers if r.state in ("unsealed", "sealed")}

    def unrecorded(self, reader: str, history: History) -> Change | None:
        """How a readable sheet differs from the journal's account of it."""
        sheet = self.found.sheets.get(reader)
        return drift(reader, sheet.columns, history.record(reader).columns) if sheet else None


def _record_problems(
    folder: Path, readers: dict[str, SecondReader], history: History
) -> Iterator[InputError]:
    for name in (name for name, reader in readers.items() if reader.state == "broken"):
        cause = "its seal is broken: the labels are not those sealed, so they do not count"
        remedy = f'`workbench blind STUDY --reader "{name}" --restore` puts them back.'
        yield InputError(str(folder / "labels" / f"{name}.csv"), cause, remedy)
    if history.damaged:
        cause = f"line {listing(map(str, history.damaged))} cannot be read, and is passed over"
        yield InputError(str(folder / "journal.jsonl"), cause, "Mend it from a backup, if you can.")
