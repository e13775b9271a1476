"""The journal's entries. An edit is one of these values, which `Study.edit` applies."""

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
"""Partition to text to its label before and after. An empty label is open."""
Patch = tuple[tuple[str | int, ...], Any, Any]
"""A place in study.toml, with its value before and after. None is absent."""
Tables = Mapping[str, Mapping[str, Any] | None]
"""Settings by table, as `Manifest.deciding` has them. None is a table that is gone."""
Token = Annotated[int, Field(ge=0, lt=10**9)]


class Event(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    time: Time | None = None  # given by the journal
    summary: str = ""  # for the report's list of corrections

    def fields(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Pin(BaseModel, frozen=True):
    """`text` is the unsplit text, and tokens count from its start, so that splits move no pin."""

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
    """What changed in a sheet, in study.toml and among the pins. An "edit" can be undone."""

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
        return cls(event="edit", how="edit", what=what, **fields)

    @property
    def touches_sheet(self) -> bool:
        return bool(self.cells or self.added or self.removed)

    def inverse(self) -> Self:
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
    """Results reached a screen or a report."""

    event: Literal["shown"]
    labelings: dict[str, dict[str, str]] = {}  # reader to partition to `grouping`
    texts: tuple[str, ...] = ()  # those measured for the first time
    settings: str = ""  # a hash of every setting that they rested on

    @classmethod
    def of(cls, texts: Iterable[str], tested: Mapping[str, Columns] | None = None) -> Self:
        """Figures on some texts. `tested` is the labels behind them, by reader."""
        labelings = {
            reader: {name: grouping(column) for name, column in columns.items() if column}
            for reader, columns in (tested or {}).items()
        }
        return cls(event="shown", labelings=labelings, texts=tuple(sorted(set(texts))))


class Begun(Event):
    """A blind reading, with all that its reader is given."""

    event: Literal["reading"]
    reader: str
    kind: ReaderKind
    show: Literal["titles", "passages"]
    seed: int = Field(ge=0)
    definitions: dict[str, dict[str, str]] = Field(min_length=1)
    texts: tuple[str, ...] = Field(min_length=1)  # in the order shown


class Sealed(Event):
    event: Literal["seal"]
    reader: str
    partitions: tuple[str, ...]
    sha256: str
    kind: ReaderKind | None = None  # of a reader who never began a reading here


class Fixed(Event):
    """The analyst's commitment to some labels, as they then stood."""

    event: Literal["fix"]
    partition: str
    labels: dict[str, str]
    sha256: str


class Declared(Event):
    event: Literal["declaration"]
    reader: str
    words: str


class SettingsSeen(Event):
    """Settings as they were found, or as someone changed them outside workbench."""

    event: Literal["settings"]
    tables: Tables


class Accepted(Event):
    """Texts that the user found to be the right ones, each with its sha256 and opening."""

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
    """A hash of what the labels say, whatever the file's order, case or separator."""
    said = sorted(
        (name, fold(text), fold(label))
        for name in partitions
        for text, label in columns.get(name, {}).items()
    )
    return sha256(json.dumps(said, separators=(",", ":")).encode()).hexdigest()


def grouping(labels: Mapping[str, str]) -> str:
    """A short hash of which texts go together, whatever the labels are called."""
    classes: dict[str, int] = {}
    coded = [(text, classes.setdefault(labels[text], len(classes))) for text in sorted(labels)]
    return sha256(json.dumps(coded).encode()).hexdigest()[:12]


def difference(before: Columns, after: Columns) -> Cells:
    cells: Cells = {}
    for name in {**before, **after}:
        old, new = before.get(name, {}), after.get(name, {})
        if old != new:
            pairs = {text: (old.get(text, ""), new.get(text, "")) for text in {**old, **new}}
            cells[name] = {text: pair for text, pair in pairs.items() if pair[0] != pair[1]}
    return cells


def applied(before: Columns, change: Change) -> Columns:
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
    """The change, with the partitions that it alters. A mere renaming alters none."""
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
    """How a sheet differs from the journal's account of it, which is None if there is none."""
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
