"""This module keeps the journal, the append-only record of what was done to a study and when."""

import json
import os
from datetime import UTC, datetime
from pathlib import Path
from threading import RLock
from typing import Any

from workbench.study.store.disk import inside, locked, saving

Entry = dict[str, Any]
_TAIL = 256  # bytes that must still stand where reading stopped, for it to go on from there


class Journal:
    """This class reads and appends to a study's journal.jsonl, which has one entry on each line.

    Each read takes in only what has been added since the last. A damaged line is skipped, and its
    number is recorded.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / "journal.jsonl"
        self.epoch = 0
        """The epoch rises whenever the file proves to be rewritten and is read from the top."""
        self._lock = RLock()
        self._forget()

    def _forget(self) -> None:
        self._entries: list[Entry] = []
        self._damaged: list[int] = []
        self._lines = self._offset = 0
        self._tail = b""
        self._stamp: tuple[int, int, int] | None = None
        self._unended = False

    def entries(self, *events: str) -> list[Entry]:
        """Return the entries now on disk of the given kinds, or of all kinds, oldest first."""
        with self._lock:
            self._catch_up()
            return [entry for entry in self._entries if not events or entry["event"] in events]

    def since(self, epoch: int, count: int) -> tuple[int, list[Entry], list[int]]:
        """Return the current epoch, the new entries and the numbers of the damaged lines.

        The new entries are those after the first `count`, or all entries if the epoch has changed.
        """
        with self._lock:
            self._catch_up()
            fresh = self._entries[count if epoch == self.epoch else 0 :]
            return self.epoch, fresh, list(self._damaged)

    def append(self, event: str, **fields: Any) -> int:
        """Add an entry, and return the size that the file had before, which `retract` takes."""
        entry = {"time": datetime.now(UTC).isoformat(timespec="seconds"), "event": event, **fields}
        line = json.dumps(entry, ensure_ascii=False).encode(errors="replace") + b"\n"
        path = inside(self.folder, self.path)
        with locked(self.folder), saving(path), path.open("a+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            if file.read(1) not in (b"", b"\n"):
                line = b"\n" + line  # a torn line must not take this one with it
            try:
                while line:
                    line = line[file.write(line) :]
                os.fsync(file.fileno())
            except Exception:
                file.truncate(size)
                raise
        return size

    def retract(self, size: int) -> None:
        """Remove the entry of a failed edit, by truncating the journal to its former size.

        The caller must have held the study's lock ever since the entry was appended.
        """
        with saving(self.path), self.path.open("r+b", buffering=0) as file:
            file.truncate(size)
            os.fsync(file.fileno())

    def _catch_up(self) -> None:
        try:
            stat = self.path.stat()
            stamp = stat.st_ino, stat.st_size, stat.st_mtime_ns
            if stamp != self._stamp:
                self._read(stamp)
        except FileNotFoundError:
            self._restart()
        except OSError:
            self._restart()
            self._damaged = [1]

    def _restart(self) -> None:
        self.epoch += bool(self._entries)
        self._forget()

    def _read(self, stamp: tuple[int, int, int]) -> None:
        if not self.path.is_file():
            raise IsADirectoryError
        with self.path.open("rb") as file:
            file.seek(self._offset - len(self._tail))
            grown = self._stamp and stamp[0] == self._stamp[0] and stamp[1] > self._stamp[1]
            if not grown or self._unended or file.read(len(self._tail)) != self._tail:
                self._restart()
                file.seek(0)
            data = file.read()
        for line in data.splitlines():
            self._lines += 1
            if entry := _entry(line):
                self._entries.append(entry)
            elif line.strip():
                self._damaged.append(self._lines)
        self._offset += len(data)
        self._tail = (self._tail + data)[-_TAIL:]
        self._unended = self._tail[-1:] not in (b"", b"\n")
        self._stamp = stamp


def _entry(line: bytes) -> Entry | None:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return None
    whole = isinstance(entry, dict) and all(type(entry.get(k)) is str for k in ("time", "event"))
    return entry if whole else None
