"""Where a source's files are, and their bytes."""

import hashlib
import stat
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import urlsplit

from workbench.errors import InputError, suggest
from workbench.study.manifest.entries import (
    Cleaning,
    SourceEntry,
    TeiEntry,
    TextEntry,
    TextSettings,
)
from workbench.study.store.cache import cache_folder
from workbench.text.readers import registry

LARGEST_FILE = 256 * 2**20
_FETCH = "Run `workbench fetch STUDY`, or press f in the Corpus pane."
_OWN_KEYS = tuple(SourceEntry.model_fields.keys() - Cleaning.model_fields.keys())


class File(NamedTuple):
    path: Path
    url: str | None
    pinned: str | None


@dataclass(frozen=True)
class Loaded:
    """A source's bytes by file name, and their hash."""

    data: Mapping[str, bytes]
    sha256: str
    unlike_pin: bool


def members(settings: TextSettings, text: TextEntry) -> list[SourceEntry]:
    """The sources of a text, each with the study's and the text's keys worked in."""
    if text.path or text.url:
        return [_merged(settings, SourceEntry(), text)]
    sources = []
    for name in [member.source for member in text.pool] or [text.source or text.id]:
        if name not in settings.source:
            if not (text.source or text.pool):
                raise InputError(text.id, "it names no file", 'Add path = "…" or source = "…".')
            raise InputError(
                text.id, f"there is no [source.{name}]", suggest(name, settings.source)
            )
        if not (settings.source[name].path or settings.source[name].url):
            raise InputError(text.id, f"[source.{name}] names no file", 'Add path = "…" to it.')
        sources.append(_merged(settings, settings.source[name], text))
    return sources


def _merged(settings: TextSettings, source: SourceEntry, text: TextEntry) -> SourceEntry:
    layers = settings, source, text
    keys = {key: getattr(text, key) or getattr(source, key) for key in _OWN_KEYS}
    keys["language"] = keys["language"] or settings.language
    keys["cite"] = source.cite | text.cite
    tei = {
        key: tuple(name for layer in layers for name in getattr(layer.tei, key))
        for key in TeiEntry.model_fields
    }
    keys["drop"] = tuple(dict.fromkeys(pattern for layer in layers for pattern in layer.drop))
    keys["replace"] = settings.replace | source.replace | text.replace
    keys["tei"] = source.tei.model_copy(update=tei)
    return source.model_copy(update=keys)


def name_of(source: SourceEntry) -> str:
    return source.path or source.url or ""


def format_of(source: SourceEntry, data: Mapping[str, bytes]) -> str:
    ending = Path(source.path or urlsplit(source.url or "").path).suffix
    return source.format or registry.format_of(data, ending)


def files(folder: Path, source: SourceEntry) -> dict[str, File]:
    """One file under the name "", or those of a Text-Fabric folder by name."""
    if source.url:
        base, fetched = source.url.rstrip("/"), cache_folder() / "sources"
        urls = {name: (f"{base}/{name}", digest) for name, digest in source.files.items()}
        urls = urls or {"": (source.url, source.sha256 or "")}
        return {name: File(fetched / digest, url, digest) for name, (url, digest) in urls.items()}
    path = _on_disk(folder, source.path or "")
    if source.files:
        return {name: File(path / name, None, digest) for name, digest in source.files.items()}
    if path.suffix == ".tf" or (path / "otype.tf").is_file():
        parent = path if path.is_dir() else path.parent
        if found := sorted(parent.glob("*.tf")):
            return {file.name: File(file, None, None) for file in found}
    return {"": File(path, None, source.sha256)}


def _on_disk(folder: Path, written: str) -> Path:
    """A study that came from another system may spell accents and folders its own way."""
    slashed = written.replace("\\", "/")
    spellings = written, slashed, normalize("NFC", slashed), normalize("NFD", slashed)
    return next((folder / s for s in spellings if (folder / s).exists()), folder / written)


def load(folder: Path, source: SourceEntry) -> Loaded:
    name = name_of(source)
    try:
        found = files(folder, source)
        data = {key: _read(file, f"{name}/{key}" if key else name) for key, file in found.items()}
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        cause = f"it cannot be read ({getattr(error, 'strerror', None) or error})"
        raise InputError(name, cause, "Check the path and its permissions.") from error
    digests = {key: hashlib.sha256(content).hexdigest() for key, content in data.items()}
    whole = joint_hash(list(digests.values()))
    unlike = any(file.pinned not in (None, digests[key]) for key, file in found.items())
    if unlike and source.url:
        raise InputError(name, "its copy in the cache is damaged", _FETCH)
    return Loaded(data, whole, unlike or source.sha256 not in (None, whole))


def joint_hash(digests: list[str]) -> str:
    """One file's own hash, or a hash of the hashes of several."""
    if len(set(digests)) == 1:
        return digests[0]
    return hashlib.sha256(" ".join(digests).encode()).hexdigest()


def _read(file: File, name: str) -> bytes:
    if not file.path.exists():
        if file.url:
            raise InputError(name, "it has not been fetched", _FETCH)
        raise InputError(name, "there is no such file", "Put it there, or correct its path.")
    status = file.path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise InputError(name, "this is not a file", "Give the path of one text's file.")
    if status.st_size > LARGEST_FILE:
        raise too_large(name)
    if not status.st_size:
        remedy = _FETCH if file.url else "Put the text in it, or leave it out."
        raise InputError(name, "the file is empty", remedy)
    return file.path.read_bytes()


def too_large(name: str) -> InputError:
    cause = f"it is over {LARGEST_FILE // 2**20} MB, the most that one file may be"
    return InputError(name, cause, "Split it into smaller files.")
