"""This module defines the journal's entries. An edit is an entry that `Study.edit` applies."""

import json
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime
from hashlib import sha256
from typing import Annotated, Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from workbench.study.labels.sheets import ANALYST, Columns
from workbench.study.selection import fold
from workbench.text.places import Joint

Time = Annotated[
    AwareDatetime, Field(gt=datetime(1900, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))
]
ReaderKind = Literal["person", "model"]
Cells = dict[str, dict[str, tuple[str, str]]]
"""This maps a partition and a text to the label before and after. An empty label is open."""
Patch = tuple[tuple[str | int, ...], Any, Any]
"""This is a place in study.toml, with its value before and after. None means that it is absent."""
Tables = Mapping[str, Mapping[str, Any] | None]
"""These are settings by table, as in `Manifest.deciding`. None stands for a removed table."""
Token = Annotated[int, Field(ge=0, lt=10**9)]


class Event(BaseModel):
    """This is the base class of the journal's entries."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    time: Time | None = None  # given by the journal
    summary: str = ""  # for the report's list of corrections

    def fields(self) -> dict[str, Any]:
        """Return the fields that differ from their defaults, as JSON values for the journal."""
        return self.model_dump(mode="json", exclude_defaults=True)


class Pin(BaseModel, frozen=True):
    """A pin is a place in a text that the user marked, with the settings of the view at the time.

    `text` is the id of the unsplit text, and `token` counts from that text's start, so that
    splitting a text moves no pin.
    """

    id: str
    time: str
    text: str
    token: Token
    length: Token  # of what was on screen
    citation: str
    words: list[str]
    note: str
    partition: str | None
    between: tuple[str, str] | None
    axis: str
    family: str | None
    window: Token
    step: Token
    among: tuple[str, ...] = ()
    no_references: bool = False
    hands: int | None = None
    by: str | None = None
    against: str | None = None


class Change(Event):
    """This entry records a change to a label sheet, to study.toml or to the pins.

    A change whose `event` is "edit" can be undone.
    """

    event: Literal["labels", "edit"]
    reader: str = ANALYST
    how: Literal[
        "found", "outside", "edit", "undo", "redo", "skipped", "blind", "imported", "restored"
    ]
    what: str = ""
    cells: Cells = {}
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    altered: tuple[str, ...] = ()  # the partitions that changed in more than their spelling
    label_renamed: tuple[str, str, str] | None = None  # partition, from, to
    partition_renamed: tuple[str, str] | None = None
    settings: tuple[Patch, ...] = ()
    tables: Tables = {}  # those that the patches change, as they then stand
    pinned: Pin | None = None
    unpinned: Pin | None = None
    split: tuple[str, str] | None = None  # a text, and its new second part
    joined: tuple[str, str] | None = None
    joints: dict[Token, Joint] = {}  # of the unsplit text, so that its parts stay on their words
    rules: dict[str, str] = {}  # by which texts are read from now on, and stay accepted

    @classmethod
    def edit(cls, what: str, **fields: Any) -> Self:
        """Return an edit that can be undone, which `what` describes in a few words."""
        return cls(event="edit", how="edit", what=what, **fields)

    @property
    def touches_sheet(self) -> bool:
        return bool(self.cells or self.added or self.removed)

    def inverse(self) -> Self:
        """Return the change that undoes this change."""
        cells = {p: {t: pair[::-1] for t, pair in c.items()} for p, c in self.cells.items()}
        label, partition = self.label_renamed, self.partition_renamed
        return self.model_copy(
            update={
                "cells": cells,
                "added": self.removed,
                "removed": self.added,
                "label_renamed": label and (label[0], label[2], label[1]),
                "partition_renamed": partition and partition[::-1],
                "settings": tuple((at, new, old) for at, old, new in reversed(self.settings)),
                "pinned": self.unpinned,
                "unpinned": self.pinned,
                "split": self.joined,
                "joined": self.split,
            }
        )


class Shown(Event):
    """This entry records that results were shown on a screen or in a report."""

    event: Literal["shown"]
    labelings: dict[str, dict[str, str]] = {}  # reader to partition to `grouping`
    texts: tuple[str, ...] = ()  # those measured for the first time
    settings: str = ""  # a hash of every setting that they rested on

    @classmethod
    def of(cls, texts: Iterable[str], tested: Mapping[str, Columns] | None = None) -> Self:
        """Return the entry which records that figures on the given texts were shown.

        `tested` holds the labels that the figures rest on, by reader.
        """
        labelings = {
            reader: {name: grouping(column) for name, column in columns.items() if column}
            for reader, columns in (tested or {}).items()
        }
        return cls(event="shown", labelings=labelings, texts=tuple(sorted(set(texts))))


class Begun(Event):
    """This entry records the start of a blind reading, with all that its reader is given."""

    event: Literal["reading"]
    reader: str
    kind: ReaderKind
    show: Literal["titles", "passages"]
    seed: int = Field(ge=0)
    definitions: dict[str, dict[str, str]] = Field(min_length=1)
    texts: tuple[str, ...] = Field(min_length=1)  # in the order shown


class Sealed(Event):
    """This entry records that a reader's labels were sealed, with a hash of those labels."""

    event: Literal["seal"]
    reader: str
    partitions: tuple[str, ...]
    sha256: str
    kind: ReaderKind | None = None  # of a reader who never began a reading here


class Fixed(Event):
    """This entry records a column's labels with their hash, so that any later change shows."""

    event: Literal["fix"]
    partition: str
    labels: dict[str, str]
    sha256: str


class Declared(Event):
    """This entry records a reader's statement of something that happened outside workbench."""

    event: Literal["declaration"]
    reader: str
    words: str


class SettingsSeen(Event):
    """This entry records settings as first found, or as someone changed them outside workbench."""

    event: Literal["settings"]
    tables: Tables


class Accepted(Event):
    """This entry records the texts that the user confirmed, each with its sha256 and opening."""

    event: Literal["verified"]
    texts: dict[str, dict[str, str]]


AnyEvent = Annotated[
    Change | Shown | Begun | Sealed | Fixed | Declared | Accepted | SettingsSeen,
    Field(discriminator="event"),
]
EVENTS = (
    "labels",
    "edit",
    "shown",
    "reading",
    "seal",
    "fix",
    "declaration",
    "verified",
    "settings",
)


def seal_of(columns: Columns, partitions: Collection[str]) -> str:
    """Return a hash of the labels in some partitions, whatever the order, case or separator."""
    said = sorted(
        (name, fold(text), fold(label))
        for name in partitions
        for text, label in columns.get(name, {}).items()
    )
    return sha256(json.dumps(said, separators=(",", ":")).encode()).hexdigest()


def grouping(labels: Mapping[str, str]) -> str:
    """Return a short hash of which texts share a label, whatever the labels are called."""
    classes: dict[str, int] = {}
    coded = [(text, classes.setdefault(labels[text], len(classes))) for text in sorted(labels)]
    return sha256(json.dumps(coded).encode()).hexdigest()[:12]


def difference(before: Columns, after: Columns) -> Cells:
    """Return the cells that differ between two states of a sheet, with old and new labels."""
    cells: Cells = {}
    for name in {**before, **after}:
        old, new = before.get(name, {}), after.get(name, {})
        if old != new:
            pairs = {text: (old.get(text, ""), new.get(text, "")) for text in {**old, **new}}
            cells[name] = {text: pair for text, pair in pairs.items() if pair[0] != pair[1]}
    return cells


def applied(before: Columns, change: Change) -> Columns:
    """Return a copy of a sheet's columns with a change applied."""
    columns = dict(before)
    for name in change.added:
        columns.setdefault(name, {})
    for name, cells in change.cells.items():
        column = columns[name] = dict(columns.get(name, {}))
        for text, (_, label) in cells.items():
            if label:
                column[text] = label
            else:
                column.pop(text, None)
    for name in change.removed:
        if not columns.get(name):
            columns.pop(name, None)
    return columns


def judged(change: Change, before: Columns) -> Change:
    """Return the change with `altered` set to the columns of labels that it really alters.

    `before` holds the sheet's columns before the change. Merely renaming a label or a column alters
    nothing.
    """
    after = applied(before, change)
    if change.partition_renamed:
        old, new = change.partition_renamed
        if not before.get(new) and not after.get(old):
            before = {**before, new: before.get(old, {}), old: {}}

    def gist(columns: Columns, name: str) -> object:
        column = columns.get(name, {})
        return grouping(column) if change.label_renamed else {t: fold(column[t]) for t in column}

    altered = tuple(name for name in change.cells if gist(before, name) != gist(after, name))
    return change.model_copy(update={"altered": altered})


def drift(reader: str, columns: Columns, before: Columns | None) -> Change | None:
    """Return how a reader's sheet differs from the journal's record of it, or None if they agree.

    `before` is the journal's record, and is None if the journal has no record of the sheet.
    """
    if (old := before or {}) == columns:
        return None
    change = Change(
        event="labels",
        reader=reader,
        how="found" if before is None else "outside",
        cells=difference(old, columns),
        added=tuple(name for name in columns if name not in old),
        removed=tuple(name for name in old if name not in columns),
    )
    return judged(change, old)
