"""This module defines `Study`, which publishes snapshots of a study's folder.

Every edit to the folder is written by that class, and by nothing else.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import TypeVar, TypeVarTuple

from workbench.errors import InputError
from workbench.progress import Progress, silent
from workbench.study.labels.folder import stamps
from workbench.study.labels.sheets import ANALYST, OPEN
from workbench.study.manifest.file import MANIFEST, load_manifest
from workbench.study.manifest.patches import Draft
from workbench.study.snapshot import Snapshot
from workbench.study.store.commit import commit, drafts_in, recover
from workbench.study.store.disk import locked, stamp, typed_path
from workbench.study.store.events import Change, Event, Shown, drift, judged
from workbench.study.store.journal import Journal
from workbench.study.store.settings import changed_tables, unrecorded
from workbench.study.texts.catalogue import Catalogue
from workbench.study.texts.split_points import bounds_of

E = TypeVar("E", bound=Event | None)
Arguments = TypeVarTuple("Arguments")


class Study:
    """This is an open study, which holds the latest snapshot of its folder and applies edits.

    Constructing a study reads only study.toml. `load` reads the texts and labels.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        path = typed_path(folder)
        self.folder = path.parent if path.name == MANIFEST else path
        self.journal = Journal(self.folder)
        # The stamps of study.toml as last looked at, and as it is in the snapshot.
        self._seen = self._taken = stamp(self.folder / MANIFEST)
        self._journalled: object = None
        self._latest = manifest = load_manifest(self.folder)  # even if its texts are not yet read
        self.snapshot = Snapshot(self.folder, manifest, Catalogue(manifest))
        self.loaded = False
        self._publishing = RLock()

    def load(self, progress: Progress = silent, afresh: bool = False) -> "Study":
        """Bring the snapshot up to date, or leave it as it was after an error or a cancellation.

        The texts are read again only if the settings for reading them have changed in study.toml,
        or if `afresh` is true.
        """
        with self._publishing:
            if drafts_in(self.folder):
                self._recover()
            old, taken = self.snapshot, self._taken
        self._seen = now = stamp(self.folder / MANIFEST)
        manifest = load_manifest(self.folder) if afresh or now != taken else old.manifest
        catalogue = old.catalogue
        if afresh or not self.loaded or not catalogue.reads_as(manifest):
            split = any(entry.tokens for entry in manifest.text)
            history = old.history.after(self.journal) if split else old.history
            catalogue = Catalogue.read(
                self.folder, manifest, progress, bounds_of(manifest, history)
            )
        with self._publishing:
            progress("Reading the labels", 0, 0)  # a load that was given up publishes nothing
            self.snapshot = self.snapshot.updated(self.journal, manifest, catalogue)
            self._latest, self._seen, self._taken = manifest, now, now
            self.loaded = True
        return self

    def _recover(self) -> None:
        try:
            with locked(self.folder):
                recover(self.journal)
        except InputError as error:  # a read-only copy still opens
            cause = f"an edit was cut short, and may be half made ({error.cause})"
            failure = InputError(str(self.folder), cause, error.remedy)
            self.snapshot = replace(self.snapshot, unrecorded=failure)

    def manifest_changed(self) -> bool:
        """Return whether study.toml has changed since it was last looked at."""
        return stamp(self.folder / MANIFEST) != self._seen

    def changed_elsewhere(self) -> bool:
        """Return whether `refresh` might find a change. This check is quick and takes no lock."""
        if stamp(self.journal.path) != self._journalled or self.snapshot.families.files_changed():
            return True
        return stamps(self.folder) != self.snapshot.labels.stamps

    def refresh(self) -> Snapshot:
        """Take in changes made elsewhere, journal any made by hand, and return the snapshot."""
        with self._publishing:
            before = self.snapshot
            self._update()
            return (
                self.snapshot if before.agrees_with(self.snapshot) else self._note(lambda _: None)
            )

    def edit(self, make: Callable[[Snapshot, *Arguments], E], *arguments: *Arguments) -> E:
        """Call `make` on an up-to-date snapshot, then save and journal the event that it returns.

        The event is either both saved and journalled, or neither. It is returned to the caller.
        """
        if self.snapshot.read_only:
            remedy = "Copy the folder somewhere of your own to change it."
            raise InputError(str(self.folder), "this study is read-only", remedy)
        with self._publishing, locked(self.folder):
            recover(self.journal)
            self._update()
            for reader in sorted(
                self.snapshot.labels.found.sheets, key=lambda name: name != ANALYST
            ):
                self._record(self.snapshot.labels.unrecorded(reader, self.snapshot.history))
            history, now = (
                self.snapshot.history,
                {**self._latest.deciding, **self.snapshot.contents()},
            )
            self._record(unrecorded(history.settings, now, history.shown_step > 0))
            self._record(event := make(self.snapshot, *arguments))
            return event

    def record_shown(self, snapshot: Snapshot, shown: Shown | None) -> Snapshot:
        """Journal that a snapshot's results were seen, and return it with the updated history."""
        if shown is None:
            return snapshot
        # This also journals what was changed by hand, even if it was changed back to the known.
        now = self._note(lambda now: now.history.news_in(snapshot.stamped(shown)))
        return replace(snapshot, history=now.history, unrecorded=now.unrecorded)

    def _note(self, make: Callable[[Snapshot], Event | None]) -> Snapshot:
        """Journal an event that the user did not ask for, and return the new snapshot.

        A failure stops nothing. It is kept in the snapshot's `unrecorded`, to be shown to the user.
        """
        with self._publishing:
            failure = None
            try:
                if not self.snapshot.read_only:
                    self.edit(make)
            except InputError as error:
                failure = error
            self.snapshot = replace(self.snapshot, unrecorded=failure)
            return self.snapshot

    def _update(self) -> None:
        """Bring the snapshot up to date as `load` does, but without reading any texts."""
        old, now = self.snapshot, stamp(self.folder / MANIFEST)
        manifest, self._journalled = old.manifest, stamp(self.journal.path)
        if now != self._taken:
            with suppress(InputError):  # `load` says what is wrong with it
                self._latest = load_manifest(self.folder)
                if old.catalogue.reads_as(self._latest):
                    manifest, self._seen, self._taken = self._latest, now, now
        self.snapshot = old.updated(self.journal, manifest, old.catalogue)

    def _record(self, event: Event | None) -> None:
        """Save an event with the files that it changes, and then update the snapshot."""
        if event is None:
            return
        files: dict[Path, bytes] = {}
        if isinstance(event, Change) and event.how not in ("found", "outside"):
            if event.settings:
                source, after = (draft := Draft(self.folder)).saved(event.settings)
                files[self.folder / MANIFEST] = source
                tables = changed_tables(draft.manifest.deciding, after.deciding)
                event = event.model_copy(update={"tables": tables})
            if event.touches_sheet:
                files |= self._sheet_after(event)
                event = judged(event, self.snapshot.sheet(event.reader).columns)
        commit(self.journal, event.fields(), files)
        self._update()

    def _sheet_after(self, change: Change) -> dict[Path, bytes]:
        """Return the path of a reader's sheet, mapped to the sheet's contents after a change."""
        snapshot, sheet = self.snapshot, self.snapshot.sheet(change.reader)
        if sheet.path.exists() and not os.access(sheet.path, os.W_OK):
            raise InputError(str(sheet.path), "it is read-only", "Check its permissions.")
        blank = OPEN if change.how in ("blind", "imported") else ""
        cells = {
            name: {text: label or blank for text, (_, label) in pairs.items()}
            for name, pairs in change.cells.items()
        }
        data = sheet.edited(cells, change.added, change.removed)
        if stamp(sheet.path) != snapshot.labels.stamps.get(sheet.path, ()):
            cause = "another program saved it at the same moment, so your edit was not made"
            raise InputError(str(sheet.path), cause, "Make it again.")
        recorded = snapshot.history.record(change.reader).columns
        self._record(drift(change.reader, sheet.columns, recorded))  # if the sheet was deleted
        return {sheet.path: data}
