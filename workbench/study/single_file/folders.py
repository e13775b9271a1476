"""This module makes and deletes a lone file's study, and tells whether it holds any work."""

import json
import shutil
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from workbench.study.manifest.entries import TextEntry
from workbench.study.manifest.file import FORMAT, MANIFEST
from workbench.study.store.disk import saving, write_atomic
from workbench.study.store.private import close_to_others, make_private_folder
from workbench.study.store.user_data import data_folder, typed_state_file
from workbench.study.texts.cut_cache import slot_path

UNSTATED = "und"  # the ISO code for an undetermined language, which gets the general rules
_RECORD = ".file.json"  # hidden, so that it is not saved with the study: it has absolute paths
_UNASKED_EVENTS = "shown", "settings"  # merely looking at a text journals these


def lone_root() -> Path:
    return data_folder() / "lone"


@dataclass
class FileStudy:
    """This is the small study that is made for a file opened on its own.

    It records the file's hashes and paths, by which the file is recognised again.
    """

    folder: Path
    text_id: str
    copy: str  # the path in the folder of the study's own copy of the file
    versions: list[str] = field(default_factory=list)  # the SHA-256 of each that was opened
    paths: list[str] = field(default_factory=list)  # every place in which the file was opened
    superseded: bool = False  # its work was carried into another study of the same file

    def save(self) -> None:
        record = {key: value for key, value in asdict(self).items() if key != "folder"}
        self.write(_RECORD, json.dumps(record, indent=2).encode())

    def write(self, name: str, data: bytes) -> None:
        write_atomic(self.folder, self.folder / name, data)
        close_to_others(self.folder / name)

    def create(self, data: bytes, language: str, encoding: str | None = None) -> None:
        with saving(self.folder):
            make_private_folder(self.folder)
        self.save()
        self.write(self.copy, data)
        self.write(MANIFEST, self._manifest_text(language, (), encoding).encode())

    def first_manifest(
        self, language: str, controls: Sequence[str] = (), encoding: str | None = None
    ) -> dict[str, object]:
        """Return study.toml as it is before any edit."""
        head = {"format": FORMAT, "title": self.text_id, "language": language}
        head |= {"encoding": encoding} if encoding else {}
        borrowed = {"controls": list(controls)} if controls else {}
        return {**head, **borrowed, "text": [{"id": self.text_id, "path": self.copy}]}

    def _manifest_text(self, language: str, controls: Sequence[str], encoding: str | None) -> str:
        import tomlkit  # every search imports this module, and few need to write TOML

        return tomlkit.dumps(self.first_manifest(language, controls, encoding))

    def has_work(self, unasked_controls: Sequence[str] = ()) -> bool:
        """Return whether the user has added anything to this study, such as a label or a setting.

        `unasked_controls` names borrowed corpora that the user did not choose, which do not count.
        What cannot be read is taken for the user's work.
        """
        manifest, journal = self.folder / MANIFEST, self.folder / "journal.jsonl"
        try:
            files = {path for path in self.folder.rglob("[!.]*") if not path.is_dir()}
            if files - {manifest, journal, self.folder / self.copy}:
                return True
            if manifest in files:
                source = manifest.read_text("utf-8")
                stated = tomllib.loads(source)
                language, encoding = stated["language"], stated.get("encoding")
                if source != self._manifest_text(language, unasked_controls, encoding):
                    return True
            lines = journal.read_bytes().splitlines() if journal in files else []
            edited = any(json.loads(line)["event"] not in _UNASKED_EVENTS for line in lines)
            return edited or typed_state_file(self.folder).exists()
        except (OSError, ValueError, LookupError, TypeError):
            return True

    def delete(self) -> None:
        """Delete the folder, and the tokens in the cache, which hold the whole text too."""
        tokens = slot_path(self.folder.resolve(), TextEntry(id=self.text_id, path=self.copy))
        shutil.rmtree(self.folder, ignore_errors=True)
        with suppress(OSError):
            tokens.unlink()


def stored_studies() -> list[FileStudy]:
    """Return the studies in the data folder. A folder with no readable record is left alone."""
    studies = []
    for record in sorted(lone_root().glob(f"[!.]*/{_RECORD}")):
        with suppress(OSError, ValueError, TypeError):
            studies.append(FileStudy(record.parent, **json.loads(record.read_bytes())))
    return studies


def unused_folder(text_id: str, sha256: str) -> Path:
    """Name a new study's folder so that a person who looks there can tell whose it is."""
    name = f"{text_id.lstrip('.'):.40}-{sha256:.8}"
    folder, number = lone_root() / name, 1
    while folder.exists():
        folder = lone_root() / f"{name}-{(number := number + 1)}"
    return folder
