"""Every reader's labels: as they stand on disk, edited safely, and on record."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

from workbench.analysis.protocol.series import Series
from workbench.errors import InputError, listing
from workbench.study.labels.folder import Found, read_folder, stamps
from workbench.study.labels.reader import SecondReader, second_reader, within
from workbench.study.labels.sheets import ANALYST, OPEN, Columns, Sheet, SheetLayout, tidy
from workbench.study.manifest.patches import patched
from workbench.study.selection import fold, known, one_of
from workbench.study.store.disk import locked, write_atomic
from workbench.study.store.events import (
    Change,
    Event,
    Shown,
    difference,
    grouping,
    judged,
)
from workbench.study.store.history import History, ReaderRecord
from workbench.study.store.journal import Journal


class Labels:
    """Making one writes nothing. `analyst` and `readers` are replaced, never mutated."""

    analyst: Columns
    readers: dict[str, SecondReader]

    def __init__(self, folder: Path, journal: Journal, text_ids: Sequence[str]) -> None:
        self.folder, self.journal = folder, journal
        self.ids = dict.fromkeys(text_ids)
        self.history = History(journal)
        self.revision = 0
        self.guard = RLock()
        """Held while `history` moves, and by whoever reads it from another thread."""
        self._unrecorded: InputError | None = None
        self._news = False
        self._found = Found()
        self._load()

    @property
    def problems(self) -> list[InputError]:
        return [*self._problems, *filter(None, [self._unrecorded])]

    @property
    def read_only(self) -> bool:
        return not os.access(self.folder, os.W_OK)

    @property
    def sheets(self) -> dict[str, Sheet]:
        """The files that can be read, by reader."""
        return self._found.sheets

    def blind_readers(self) -> dict[str, Columns]:
        """The readers who count for control 5."""
        readers = self.readers.items()
        return {name: r.labels for name, r in readers if r.state in ("unsealed", "sealed")}

    def sheet(self, reader: str = ANALYST) -> Sheet:
        """A reader's sheet as last read, or a blank one."""
        if error := self._found.unreadable.get(reader):
            raise error
        blank = Sheet(self.folder / "labels" / f"{reader}.csv", SheetLayout(), ())
        return self._found.sheets.get(reader, blank)

    def unrecorded(self, reader: str) -> Change | None:
        """How a readable sheet differs from the journal's account of it."""
        sheet, record = self._found.sheets.get(reader), self.history.records.get(reader)
        return _drift(reader, sheet.columns, record) if sheet else None

    def refresh(self) -> bool:
        """Take in, and journal, what was changed elsewhere. True if the labels now differ."""
        with self.guard:
            self.history.catch_up()
            if self._loaded_at != self.history.version or stamps(self.folder) != self._stamps:
                self._take_in()
                with self._if_writable() as writable:
                    if writable:
                        self._take_in()  # another terminal may have been half way through an edit
                        self._account()
            news, self._news = self._news, False
            return news

    def record_shown(
        self,
        series: Series | None = None,
        texts: Iterable[str] = (),
        tested: dict[str, Columns] | None = None,
    ) -> None:
        """Put on record that results have been seen: a series, or figures on some texts.

        `tested` is the labels behind those figures, by reader. With neither series nor texts,
        every text and every partition counts as seen.
        """
        if series is not None and not series.measured:
            return
        sheets = {ANALYST: self.analyst, **self.blind_readers()}
        seen = set(texts)
        if series is not None:
            sheets = _sheets_run(series)
            for plan in (run.plan for run in series.runs if not run.plan.borrowed):
                seen.update(plan.texts, plan.held_out)
        elif seen:
            sheets = tested or {}
        else:
            seen = set(self.ids)
        with self.guard:
            labelings: dict[str, dict[str, str]] = {}
            for reader, columns in sheets.items():
                trails = self.history.records.get(reader, ReaderRecord(0)).trails
                for name, column in columns.items():
                    mark = grouping(column)
                    if column and (name not in trails or mark not in trails[name].run):
                        labelings.setdefault(reader, {})[name] = mark
            fresh = tuple(sorted(seen - self.history.measured))
            if not labelings and not fresh:
                return
            with self._if_writable() as writable:
                if writable:
                    if stamps(self.folder) == self._stamps:
                        self._account()
                    self.record(Shown(event="shown", labelings=labelings, texts=fresh))

    def set(self, partition: str, texts: str | Iterable[str], label: str | None) -> None:
        """Give texts a label, or leave them open."""
        texts = [
            one_of(t, self.ids, "Text") for t in ([texts] if isinstance(texts, str) else texts)
        ]
        with self.editing() as columns:
            name = known(tidy(partition), columns)
            label = "" if (label := tidy(label or "")) == OPEN else label
            label = next((v for v in columns[name].values() if fold(v) == fold(label)), label)
            pairs = {text: (columns[name].get(text, ""), label) for text in texts}
            if cells := {text: pair for text, pair in pairs.items() if pair[0] != label}:
                what = f"{name} of {listing(cells, 2)}: {label or 'open'}"
                self.commit(Change.edit(what, cells={name: cells}))

    def copy(self, text: str, to: Sequence[str]) -> None:
        """Give a text's labels to others, such as its parts. They need not be declared yet."""
        with self.editing() as columns:
            after = {
                name: column | dict.fromkeys(to, column[text]) if text in column else column
                for name, column in columns.items()
            }
            if cells := difference(columns, after):
                self.commit(Change.edit(f"labels of {text} to {listing(to, 2)}", cells=cells))

    def undo(self) -> str | None:
        """Take back the last edit, and say what it was."""
        with self.editing():
            done = self.history.done
            return self._replay(done[-1][1].inverse(), "undo") if done else None

    def redo(self) -> str | None:
        with self.editing():
            undone = self.history.undone
            return self._replay(undone[-1], "redo") if undone else None

    def _replay(self, change: Change, how: str) -> str:
        columns, cells, kept = self.sheet().columns, {}, []
        for name, pairs in change.cells.items():
            now = {text: columns.get(name, {}).get(text, "") for text in pairs}
            if fits := {t: (now[t], b) for t, (a, b) in pairs.items() if fold(now[t]) == fold(a)}:
                cells[name] = fits
            kept += [text for text in pairs if text not in fits]
        summary = change.summary and f"{'Undone' if how == 'undo' else 'Redone'}: {change.summary}"
        anew = {"how": how, "cells": cells, "time": None, "summary": summary}
        self.commit(change.model_copy(update=anew))
        note = f" (but not {listing(dict.fromkeys(kept), 3)}, changed since)" if kept else ""
        return change.what + note

    @contextmanager
    def editing(self, reader: str = ANALYST) -> Iterator[Columns]:
        """Hold the study, with a reader's labels as they are on disk at this moment."""
        if self.read_only:
            remedy = "Copy the folder somewhere of your own to change it."
            raise InputError(str(self.folder), "this study is read-only", remedy)
        with self.guard, locked(self.folder):
            self._take_in()
            self._account()
            yield self.sheet(reader).columns
            self._load()

    def commit(self, change: Change, blank: str = "") -> None:
        """Within `editing`: journal a change and save it, or do neither."""
        sheet = self.sheet(change.reader)
        if sheet.path.exists() and not os.access(sheet.path, os.W_OK):
            raise InputError(str(sheet.path), "it is read-only", "Check its permissions.")
        cells = {
            name: {text: label or blank for text, (_, label) in pairs.items()}
            for name, pairs in change.cells.items()
        }
        data = sheet.edited(cells, change.added, change.removed)
        if drift := _drift(change.reader, sheet.columns, self.history.records.get(change.reader)):
            self.record(drift)  # the sheet has been deleted
        with (
            self.journal.recording(**judged(change, sheet.columns).fields()),
            patched(self.folder, change.settings),
        ):
            if stamps(self.folder).get(sheet.path) != self._stamps.get(sheet.path):
                cause = "another program saved it at the same moment, so your edit was not made"
                raise InputError(str(sheet.path), cause, "Make it again.")
            if cells or change.added or change.removed:
                write_atomic(self.folder, sheet.path, data)

    def record(self, event: Event) -> None:
        self.journal.append(**event.fields())
        self.history.catch_up()

    @contextmanager
    def _if_writable(self) -> Iterator[bool]:
        """Round what is journalled unasked: a failure is a problem to show, and stops nothing."""
        self._unrecorded = None
        entered = False
        try:
            if not self.read_only:
                with locked(self.folder):
                    entered = True
                    yield True
        except InputError as error:
            self._unrecorded = error
        if not entered:
            yield False

    def _account(self) -> None:
        self.history.catch_up()
        for reader in self._found.sheets:
            if change := self.unrecorded(reader):
                self.record(change)

    def _take_in(self) -> None:
        """Load, keeping any news for `refresh` even if the edit in hand then fails."""
        revision = self.revision
        self._load()
        self._news |= self.revision != revision

    def _load(self) -> None:
        self.history.catch_up()
        self._loaded_at, self._stamps = self.history.version, stamps(self.folder)
        records = self.history.records
        given = {name: record.given for name, record in records.items()}
        self._found = read_folder(self.folder, self._stamps, self.ids, self._found, given)
        sheets = self._found.sheets
        analyst = within(sheets[ANALYST].columns if ANALYST in sheets else {}, self.ids)
        names = {*sheets, *(name for name, r in records.items() if r.begun or r.sealed)}
        readers = {
            name: second_reader(sheets.get(name), self.history, name, analyst, self.ids)
            for name in sorted(names - {ANALYST})
        }
        problems = [*self._found.problems, *self._record_problems(readers)]
        state = analyst, readers, [str(problem) for problem in problems]
        if not self.revision or state != self._state:
            self.analyst, self.readers, self._problems = analyst, readers, problems
            self.revision += 1
        self._state: tuple[Columns, dict[str, SecondReader], list[str]] = state

    def _record_problems(self, readers: dict[str, SecondReader]) -> Iterator[InputError]:
        for name in (name for name, reader in readers.items() if reader.state == "broken"):
            cause = "its seal is broken: the labels are not those sealed, so they do not count"
            remedy = f'`workbench blind STUDY --reader "{name}" --restore` puts them back.'
            yield InputError(str(self.folder / "labels" / f"{name}.csv"), cause, remedy)
        if damaged := self.journal.damaged:
            cause = f"line {listing(map(str, damaged))} cannot be read, and is passed over"
            yield InputError(str(self.journal.path), cause, "Mend it from a backup, if you can.")


def _drift(reader: str, columns: Columns, record: ReaderRecord | None) -> Change | None:
    before = record.columns if record else {}
    if before == columns:
        return None
    change = Change(
        event="labels",
        reader=reader,
        how="outside" if record and record.found else "found",
        cells=difference(before, columns),
        added=tuple(name for name in columns if name not in before),
        removed=tuple(name for name in before if name not in columns),
    )
    return judged(change, before)


def _sheets_run(series: Series) -> dict[str, Columns]:
    """The labels that a series tested, by reader."""
    sheets: dict[str, Columns] = {}
    runs = [(ANALYST, run.plan) for run in series.runs if not (run.plan.borrowed or run.problem)]
    for reader, plan in (*runs, *((each.reader, each.run.plan) for each in series.blind)):
        for name in (plan.names, *plan.rivals) if reader == ANALYST else plan.by_analyst:
            sheets.setdefault(reader, {})[name] = dict(plan.sheet.get(name, {}))
    return sheets
