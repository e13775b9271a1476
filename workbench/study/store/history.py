"""This module replays the journal to find each reader's labels, the pins and what can be undone."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from workbench.study.labels.sheets import ANALYST, Columns
from workbench.study.migrate import older_edit, older_undo
from workbench.study.store.events import (
    EVENTS,
    Accepted,
    AnyEvent,
    Begun,
    Change,
    Declared,
    Fixed,
    Pin,
    Sealed,
    SettingsSeen,
    Shown,
    applied,
)
from workbench.study.store.journal import Entry, Journal
from workbench.study.store.settings import KEPT, is_keeping
from workbench.text.places import Joint


@dataclass(frozen=True)
class Trail:
    """A trail records how one reader's column of labels has changed, and what of it was tested.

    `changed`, `how` and `step` give the time, kind and journal position of the last change. `run`
    holds a hash of each version of the labels whose results were shown.
    """

    changed: datetime | None = None
    how: str = "found"
    step: int = 0
    after_results: int = 0  # changes made once results had been shown
    outside: int = 0
    run: frozenset[str] = frozenset()  # the groupings whose results were shown
    first_run: str = ""


@dataclass
class ReaderRecord:
    """This holds what the journal says about one reader."""

    step: int  # of the first entry about them
    columns: Columns | None = None  # until an entry says what the sheet holds
    imported: bool = False
    outside_before_seal: bool = False  # whether the sheet was written by other means by then
    copied: frozenset[str] = frozenset()  # partitions that came in as the analyst's then were
    trails: dict[str, Trail] = field(default_factory=dict)
    begun: Begun | None = None
    sealed: Sealed | None = None
    sealed_step: int = 0
    as_sealed: Columns = field(default_factory=dict)
    declarations: tuple[Declared, ...] = ()

    @property
    def given(self) -> frozenset[str]:
        """These are the ids of the texts in the reader's blind reading or seal.

        They include any texts that the study no longer has.
        """
        return frozenset(self.begun.texts if self.begun else ()).union(*self.as_sealed.values())


@dataclass(frozen=True)
class Commitment:
    """This holds a journal entry in which the analyst fixed some labels, and its position there."""

    fixed: Fixed
    step: int
    seen: tuple[str, ...]  # those of its texts that had been measured by then


@cache
def _adapter() -> TypeAdapter[AnyEvent]:
    return TypeAdapter(AnyEvent)


@dataclass(eq=False)
class History:
    """This is the state of a study that results from replaying its journal.

    A history is never changed once it has been handed out: `after` returns a new one. A step is an
    entry's position in the journal. The order of events is taken from steps, never from clocks.
    """

    epoch: int = 0
    steps: int = 0
    damaged: tuple[int, ...] = ()  # the numbers of the lines that are not entries
    malformed: int = 0
    shown_step: int = 0
    records: dict[str, ReaderRecord] = field(default_factory=dict)
    done: list[tuple[int, Change]] = field(default_factory=list)
    undone: list[Change] = field(default_factory=list)  # each as it would be redone
    measured: set[str] = field(default_factory=set)
    commitments: list[Commitment] = field(default_factory=list)
    corrections: list[tuple[str, str]] = field(default_factory=list)  # time and summary
    accepted: dict[str, dict[str, str]] = field(default_factory=dict)
    settings: dict[str, Mapping[str, Any] | None] = field(default_factory=dict)
    tried: list[str] = field(default_factory=list)  # the settings' hashes, as first shown
    """The first release recorded no such hashes, so its results count as one empty hash."""
    pins: dict[str, Pin] = field(default_factory=dict)
    origin: dict[str, str] = field(default_factory=dict)  # the unsplit text of each second part
    joints: dict[tuple[str, int], Joint] = field(default_factory=dict)  # by unsplit text and token
    older_splits: dict[str, tuple[str, bool]] = field(default_factory=dict)
    """This maps each second part that the first release split off to two facts.

    They are the citation of the split, and whether the text was whole before it.
    """

    def after(self, journal: Journal) -> "History":
        """Return the history brought up to date with the journal, or itself if nothing is new."""
        epoch, entries, damaged = journal.since(self.epoch, self.steps)
        if (epoch, entries, tuple(damaged)) == (self.epoch, [], self.damaged):
            return self
        start = self if epoch == self.epoch else History(epoch)
        new = History(**{name: copy(value) for name, value in vars(start).items()})
        new.records = {name: replace(r, trails=dict(r.trails)) for name, r in new.records.items()}
        new.damaged = tuple(damaged)
        for entry in entries:
            new._read(entry)
        return new

    @property
    def dropped(self) -> list[str]:
        """These name the analyses that were kept for the report, and then taken out."""
        gone = (name for name, table in self.settings.items() if table is None)
        return [name for name in gone if name.partition(" ")[0] in KEPT]

    def record(self, reader: str) -> ReaderRecord:
        """Return a reader's record, which is empty if the journal does not mention the reader."""
        return self.records.get(reader) or ReaderRecord(self.steps)

    def news_in(self, shown: Shown) -> Shown | None:
        """Return the part of a `Shown` entry that is not yet on record, or None if all of it is."""
        labelings: dict[str, dict[str, str]] = {}
        for reader, groupings in shown.labelings.items():
            for name, mark in groupings.items():
                if mark not in self.record(reader).trails.get(name, Trail()).run:
                    labelings.setdefault(reader, {})[name] = mark
        texts = tuple(text for text in shown.texts if text not in self.measured)
        news = shown.model_copy(update={"labelings": labelings, "texts": texts})
        return news if labelings or texts or shown.settings not in self.tried else None

    def _read(self, entry: Entry) -> None:
        self.steps += 1
        summary = entry.get("summary")
        try:
            if entry["event"] in EVENTS:
                event = _adapter().validate_python(entry)
                summary = None if self._only_keeps(event) else summary
                self._take(event)
            elif change := older_edit(entry, self.done):
                self._change(change, older=True)
                if change.split:
                    self.older_splits[change.split[1]] = (
                        str(entry.get("citation")),
                        not entry.get("tokens"),
                    )
        except ValidationError:
            self.malformed += 1
        if isinstance(summary, str):
            self.corrections.append((entry["time"], summary))

    def _only_keeps(self, event: AnyEvent) -> bool:
        """Return whether an event only puts analyses into the report, or takes them out."""
        if isinstance(event, SettingsSeen):
            return all(is_keeping(n, self.settings.get(n), new) for n, new in event.tables.items())
        if not isinstance(event, Change) or event.touches_sheet or not event.settings:
            return False
        return all(place and place[0] in KEPT for place, _, _ in event.settings)

    def _record(self, reader: str) -> ReaderRecord:
        return self.records.setdefault(reader, self.record(reader))

    def _take(self, event: AnyEvent) -> None:
        match event:
            case Change():
                self._change(event)
            case Shown():
                self.shown_step = self.shown_step or self.steps
                self.measured.update(event.texts)
                self.tried += [] if event.settings in self.tried else [event.settings]
                for reader, groupings in event.labelings.items():
                    trails = self._record(reader).trails
                    for name, grouping in groupings.items():
                        old = trails.get(name, Trail())
                        first = old.first_run or grouping
                        trails[name] = replace(old, run=old.run | {grouping}, first_run=first)
            case Begun():
                record = self._record(event.reader)
                record.begun, record.columns = record.begun or event, record.columns or {}
            case Sealed() if not (record := self._record(event.reader)).sealed:
                record.sealed, record.sealed_step = event, self.steps
                record.as_sealed = {p: (record.columns or {}).get(p, {}) for p in event.partitions}
            case Fixed():
                seen = tuple(text for text in event.labels if text in self.measured)
                self.commitments.append(Commitment(event, self.steps, seen))
            case Declared():
                self._record(event.reader).declarations += (event,)
            case SettingsSeen():
                self.settings |= event.tables
            case Accepted():
                self.accepted |= event.texts

    def _change(self, change: Change, older: bool = False) -> None:
        if change.touches_sheet or change.event == "labels":
            self._relabel(self._record(change.reader), change)
        self.settings |= change.tables
        if change.pinned:
            self.pins[change.pinned.id] = change.pinned
        if change.unpinned:
            self.pins.pop(change.unpinned.id, None)
        if change.split:
            self.origin[change.split[1]] = self.origin.get(change.split[0], change.split[0])
            whole = self.origin[change.split[1]]
            self.joints |= {(whole, token): joint for token, joint in change.joints.items()}
            self.older_splits.pop(change.split[1], None)
        for id in change.rules.keys() & self.accepted.keys():
            rules = f"{self.accepted[id].get('rules', '')} {change.rules[id]}"
            self.accepted[id] = self.accepted[id] | {"rules": rules}
        if change.joined:
            self.origin.pop(change.joined[1], None)
        if change.reader != ANALYST:
            return
        if change.how in ("edit", "redo"):
            self.done.append((self.steps, change))
            del self.undone[0 if change.how == "edit" else -1 :]
        elif change.how == "undo":
            if change.event == "labels" or older:
                self.done = older_undo(self.done, change)
            else:
                del self.done[-1:]
            self.undone.append(change.inverse())
        elif change.how == "skipped":
            del self.done[-1:]

    def _relabel(self, record: ReaderRecord, change: Change) -> None:
        record.imported |= change.how == "imported"
        record.outside_before_seal |= change.how == "outside" and not record.sealed
        record.columns = applied(record.columns or {}, change)
        if change.reader != ANALYST:
            ours, now = self.record(ANALYST).columns or {}, record.columns
            alike = {n for n in change.cells if now.get(n, {}).items() <= ours.get(n, {}).items()}
            record.copied = record.copied.difference(change.cells) | alike
        if change.partition_renamed:
            _carry(record, *change.partition_renamed)
        for name in change.altered:
            old = record.trails.get(name, Trail())
            record.trails[name] = replace(
                old,
                changed=change.time,
                how=change.how,
                step=self.steps,
                after_results=old.after_results + (self.shown_step > 0 and change.how != "found"),
                outside=old.outside + (change.how == "outside"),
            )

    def as_now_called(self, columns: Columns, step: int) -> Columns:
        """Return `columns` of labels with the analyst's renames since the journal position `step`.

        Renames are applied here, so they never touch another reader's sheet or the hash that seals
        it.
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
    """Move a partition's trail to its new name, so that renaming does not erase its history."""
    if (trail := record.trails.get(old)) is None:
        return
    if other := record.trails.get(new):
        trail = replace(
            max(trail, other, key=lambda candidate: candidate.step),
            run=trail.run | other.run,
            after_results=max(trail.after_results, other.after_results),
            outside=max(trail.outside, other.outside),
        )
    record.trails[new] = trail
    if old not in (record.columns or {}):
        del record.trails[old]
