"""The append-only record of what was done to a study, and when."""

import json
import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from workbench.study.disk import inside, locked, saving

Entry = dict[str, Any]


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / "journal.jsonl"

    def entries(self, *events: str) -> list[Entry]:
        """The entries of these kinds (or of all), oldest first, as they stand on disk."""
        lines = self.path.read_bytes().splitlines() if self.path.exists() else []
        entries = [json.loads(line) for line in lines if line.strip()]
        return [entry for entry in entries if not events or entry["event"] in events]

    def append(self, event: str, **fields: Any) -> Entry:
        entry = {"time": datetime.now(UTC).isoformat(timespec="seconds"), "event": event, **fields}
        path = inside(self.folder, self.path)
        with locked(self.folder), saving(path), path.open("ab") as file:
            file.write(json.dumps(entry, ensure_ascii=False).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())
        return entry
