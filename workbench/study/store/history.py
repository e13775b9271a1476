"""What the journal says of each reader's labels, kept up to date entry by entry."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache

from pydantic import TypeAdapter, ValidationError

from workbench.study.labels.sheets import ANALYST, Columns
from workbench.study.store.events import (
    EVENTS,
    Begun,
    Change,
    Declared,
    Fixed,
    LabelEvent,
    Sealed,
    Shown,
    apply,
)
from workbench.study.store.journal import Journal


@dataclass
class Trail:
    """One reader's partition."""

    changed: datetime | None = None
    how: str = "found"
    step: int = 0
    after_results: int = 0  # changes made once results had been shown
    outside: int = 0
    run: frozenset[str] = frozenset()  # the groupings whose results were shown
    first_run: str = ""


@dataclass
class ReaderRecord:
    """One reader."""

    step: int  # of the first entry about them
    columns: Columns = field(default_factory=dict)
    found: bool = False  # whether any entry has said what the sheet holds
    imported: bool = False
    trails: dict[str, Trail] = field(default_factory=dict)
    begun: Begun | None = None
    sealed: Sealed | None = None
    sealed_step: int = 0
    as_sealed: Columns = field(default_factory=dict)
    declarations: list[Declared] = field(default_factory=list)

    @property
    def given(self) -> frozenset[str]:
        """The texts of their reading or their seal, whether or not the study still has them."""
        return frozenset(self.begun.texts if self.begun else ()).union(*self.as_sealed.values())


@dataclass(frozen=True)
class Commitment:
    fixed: Fixed
    step: int
    seen: tuple[str, ...]  # those of its texts that had been measured by then


@cache
def _adapter() -> TypeAdapter[LabelEvent]:
    return TypeAdapter(LabelEvent)


class History:
    """A step is an entry's place in the journal: order is taken from that, never from clocks."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.version = 0
        """Rises with anything that bears on the labels themselves."""
        self._forget(journal.epoch)

    def _forget(self, epoch: int) -> None:
        self._epoch = epoch
        self.steps = 0
        self.malformed = 0
        self.records: dict[str, ReaderRecord] = {}
        self.done: list[tuple[int, Change]] = []
        self.undone: list[Change] = []
        self.shown_step = 0
        self.measured: set[str] = set()
        self.commitments: list[Commitment] = []

    def catch_up(self) -> None:
        epoch, entries = self._journal.since(self._epoch, self.steps)
        if epoch != self._epoch:
            self.version += 1
            self._forget(epoch)
        for entry in entries:
            self.steps += 1
            if entry["event"] in EVENTS:
                try:
                    event = _adapter().validate_python(entry)
                except ValidationError:
                    self.malformed += 1
                else:
                    self._take(event)
                self.version += entry["event"] != "shown"

    def _record(self, reader: str) -> ReaderRecord:
        return self.records.setdefault(reader, ReaderRecord(self.steps))

    def _take(self, event: LabelEvent) -> None:
        match event:
            case Change():
                self._change(event)
            case Shown():
                if not self.shown_step:
                    self.shown_step = self.steps
                self.measured.update(event.texts)
                for reader, groupings in event.labelings.items():
                    for name, grouping in groupings.items():
                        trail = self._record(reader).trails.setdefault(name, Trail())
                        trail.run |= {grouping}
                        trail.first_run = trail.first_run or grouping
            case Begun():
                record = self._record(event.reader)
                record.begun, record.found = record.begun or event, True
            case Sealed() if not (record := self._record(event.reader)).sealed:
                record.sealed, record.sealed_step = event, self.steps
                record.as_sealed = {p: dict(record.columns.get(p, {})) for p in event.partitions}
            case Fixed():
                seen = tuple(text for text in event.labels if text in self.measured)
                self.commitments.append(Commitment(event, self.steps, seen))
            case Declared():
                self._record(event.reader).declarations.append(event)

    def _change(self, change: Change) -> None:
        record = self._record(change.reader)
        record.found = True
        record.imported |= change.how == "imported"
        apply(record.columns, change)
        if change.partition_renamed:
            _carry(record, *change.partition_renamed)
        for name in change.altered:
            trail = record.trails.setdefault(name, Trail())
            trail.changed, trail.how, trail.step = change.time, change.how, self.steps
            trail.after_results += bool(self.shown_step) and change.how != "found"
            trail.outside += change.how == "outside"
        if change.reader != ANALYST:
            return
        if change.how == "edit":
            self.done.append((self.steps, change))
            self.undone.clear()
        elif change.how == "undo" and self.done:
            self.undone.append(self.done.pop()[1])
        elif change.how == "redo" and self.undone:
            self.done.append((self.steps, self.undone.pop()))

    def as_now_called(self, columns: Columns, step: int) -> Columns:
        """Labels of that step, under the names that the analyst has since given them.

        So a rename never touches another reader's sheet, nor breaks a seal.
        """
        for at, change in self.done:
            if at < step:
                continue
            if change.label_renamed and change.label_renamed[0] in columns:
                name, old, new = change.label_renamed
                column = columns[name].items()
                renamed = {t: new if v.casefold() == old.casefold() else v for t, v in column}
                columns = {**columns, name: renamed}
            if change.partition_renamed and change.partition_renamed[0] in columns:
                old, new = change.partition_renamed
                merged = {**columns[old], **columns.get(new, {})}
                columns = {name: c for name, c in columns.items() if name != old} | {new: merged}
        return columns


def _carry(record: ReaderRecord, old: str, new: str) -> None:
    """A partition's past goes with it: a new name is not a fresh start."""
    if (trail := record.trails.get(old)) is None:
        return
    if other := record.trails.get(new):
        trail = replace(
            max(trail, other, key=lambda each: each.step),
            run=trail.run | other.run,
            after_results=max(trail.after_results, other.after_results),
            outside=max(trail.outside, other.outside),
        )
    record.trails[new] = replace(trail)
    if old not in record.columns:
        del record.trails[old]
