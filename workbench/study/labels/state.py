"""This module holds every reader's labels, as they stood on disk at one moment."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from workbench.errors import InputError, listing
from workbench.study.labels.folder import Found, Stamps, read_folder, stamps
from workbench.study.labels.placeholders import without_placeholders
from workbench.study.labels.sheets import ANALYST, Columns, Sheet
from workbench.study.manifest.file import Manifest
from workbench.study.migrate import as_first_read
from workbench.study.selection import fold
from workbench.study.store.events import Change, Sealed, drift, grouping, seal_of
from workbench.study.store.history import History, ReaderRecord, Trail
from workbench.text.language import language


@dataclass(frozen=True)
class SecondReader:
    labels: Columns  # named and spelt as the analyst now has them
    state: Literal["unsealed", "reading", "sealed", "broken", "copy"]


def _within(columns: Columns, ids: Collection[str]) -> Columns:
    """Return the labels of the study's own texts only, in the study's order."""
    return {name: {t: column[t] for t in ids if t in column} for name, column in columns.items()}


def _real(sheet: Sheet | None, manifest: Manifest, warnings: list[str]) -> Columns:
    """Return a sheet's labels without its placeholders, and add those to the warnings."""
    columns = {}
    for name, column in sheet.columns.items() if sheet else ():
        columns[name], notes = without_placeholders(column, manifest.declared(name).definitions)
        warnings += [f'{sheet.path}, under "{name}": {note}' for note in notes if sheet]
    return columns


def _second_reader(
    sheet: Sheet | None,
    labels: Columns,
    history: History,
    name: str,
    analyst: Columns,
    ids: Collection[str],
) -> SecondReader:
    record = history.record(name)
    if record.sealed:  # a column added later was not read blind
        labels = {partition: labels.get(partition, {}) for partition in record.sealed.partitions}
    labels = _within(history.as_now_called(labels, record.step), ids)
    for partition, column in labels.items():
        spelling = {fold(label): label for label in set(analyst.get(partition, {}).values())}
        labels[partition] = {t: spelling.get(fold(label), label) for t, label in column.items()}
    if record.sealed:
        return SecondReader(
            labels, "sealed" if sheet and _as_sealed(sheet, record.sealed) else "broken"
        )
    return SecondReader(labels, "reading" if record.begun else "unsealed")


def _as_sealed(sheet: Sheet, sealed: Sealed) -> bool:
    if seal_of(sheet.columns, sealed.partitions) == sealed.sha256:
        return True
    if not (guessed := sheet.layout.guessed):
        return False
    rows = as_first_read(sheet.layout.rows, guessed)
    then = Sheet(sheet.path, replace(sheet.layout, rows=rows), ())
    return seal_of(then.columns, sealed.partitions) == sealed.sha256


def _may_be_a_copy(
    reader: SecondReader,
    record: ReaderRecord,
    analyst: Columns,
    history: History,
    manifest: Manifest,
) -> bool:
    """Return whether a second reader's labels may only be a copy of the analyst's.

    That is so if they were made outside workbench and, in every column that is the analyst's
    judgement, match the analyst's labels as they are or once were.
    """
    if record.begun and not record.outside_before_seal:
        return False
    read = {name: own for name, own in reader.labels.items() if own and name in analyst}
    judged = {name: own for name, own in read.items() if manifest.declared(name).by_analyst}
    trails = history.record(ANALYST).trails
    return bool(judged) and all(
        own.items() <= analyst[name].items()
        or name in record.copied
        or grouping(own) in trails.get(name, Trail()).run
        for name, own in judged.items()
    )


@dataclass(frozen=True)
class Labels:
    """This holds all readers' labels. Two are equal if they give the same results and warnings."""

    analyst: Columns = field(default_factory=dict)
    readers: dict[str, SecondReader] = field(default_factory=dict)
    problems: tuple[InputError, ...] = ()
    warnings: tuple[str, ...] = ()
    found: Found = field(default_factory=Found, compare=False)
    stamps: Stamps = field(default_factory=dict, compare=False)

    @classmethod
    def read(
        cls, folder: Path, ids: Collection[str], history: History, last: Found, manifest: Manifest
    ) -> "Labels":
        """Read every reader's labels for the texts `ids` from a study's labels folder.

        `last` holds the sheets as they were last read, and one that is unchanged is not parsed
        again.
        """
        records, now = history.records, stamps(folder)
        given = {name: record.given for name, record in records.items()}
        found = read_folder(folder, now, ids, last, given, language(manifest.language).code_page)
        sheets, warnings, readers = found.sheets, list(found.warnings), {}
        analyst = _within(_real(sheets.get(ANALYST), manifest, warnings), ids)
        names = {*sheets, *(name for name, r in records.items() if r.begun or r.sealed)}
        for name in sorted(names - {ANALYST}):
            sheet, record = sheets.get(name), history.record(name)
            said = _real(sheet, manifest, warnings)
            reader = readers[name] = _second_reader(sheet, said, history, name, analyst, ids)
            vouched = record.declarations or manifest.reader_entry(name).declared
            counts = reader.state in ("unsealed", "sealed")
            if (
                counts
                and not vouched
                and _may_be_a_copy(reader, record, analyst, history, manifest)
            ):
                readers[name] = replace(reader, state="copy")
        problems = (*found.problems, *_record_problems(folder, readers, history))
        return cls(analyst, readers, problems, tuple(warnings), found, now)

    def blind_readers(self) -> dict[str, Columns]:
        """Return, by name, the labels of the second readers who count as a check on the analyst.

        Unfinished readings, copies, and labels that changed after sealing do not count.
        """
        readers = self.readers.items()
        return {name: r.labels for name, r in readers if r.state in ("unsealed", "sealed")}

    def unrecorded(self, reader: str, history: History) -> Change | None:
        """Return how a reader's sheet differs from the journal's account of it, if it does."""
        sheet = self.found.sheets.get(reader)
        return drift(reader, sheet.columns, history.record(reader).columns) if sheet else None


def _record_problems(
    folder: Path, readers: dict[str, SecondReader], history: History
) -> Iterator[InputError]:
    for name in (name for name, reader in readers.items() if reader.state == "broken"):
        cause = "its seal is broken: the labels are not those sealed, so they do not count"
        remedy = f'`workbench blind STUDY --reader "{name}" --restore` puts them back.'
        yield InputError(str(folder / "labels" / f"{name}.csv"), cause, remedy)
    for name in (name for name, reader in readers.items() if reader.state == "copy"):
        cause = (
            "it has exactly your own labels, and workbench did not see it read blind, so it cannot "
            "be told from a copy and does not count as a second reader"
        )
        remedy = (
            "Have the texts read with `workbench blind`. If this reader did work alone, put that "
            f'on record: `workbench labels STUDY --reader "{name}" --declare "…"`.'
        )
        yield InputError(str(folder / "labels" / f"{name}.csv"), cause, remedy)
    if history.damaged:
        cause = f"line {listing(map(str, history.damaged))} cannot be read, and is passed over"
        yield InputError(str(folder / "journal.jsonl"), cause, "Mend it from a backup, if you can.")
