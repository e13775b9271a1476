"""This module locates the files of a text's sources and loads their bytes."""

import hashlib
import stat
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import urlsplit

from workbench.errors import InputError, suggest
from workbench.study.importing.page_files import page_files
from workbench.study.manifest.entries import (
    Cleaning,
    SourceEntry,
    TeiEntry,
    TextEntry,
    TextSettings,
)
from workbench.study.store.cache import cache_folder
from workbench.text.readers import registry
from workbench.text.readers.archives import LARGEST_FILE

_LARGEST_FOLDER = 4 * LARGEST_FILE  # OCR takes some hundred bytes for each word
_LINE_ENDS = "\n", "\r\n", "\r"
_FETCH = "Run `workbench fetch STUDY`, or fetch it in the app."
_OWN_KEYS = tuple(SourceEntry.model_fields.keys() - Cleaning.model_fields.keys())


class File(NamedTuple):
    """This is one file of a source, with its local path and any URL and pinned SHA-256."""

    path: Path
    url: str | None
    pinned: str | None


@dataclass(frozen=True)
class Loaded:
    """This holds a source's bytes by file name, their hash, and whether a pinned hash differs."""

    data: Mapping[str, bytes]
    sha256: str
    unlike_pin: bool

    @cached_property
    def neutral(self) -> str:
        """This is the hash that the files would have if every line ended in LF."""
        has_returns = any(b"\r" in content for content in self.data.values())
        return _joint_with(self.data, "\n") if has_returns else self.sha256


def members(settings: TextSettings, text: TextEntry) -> list[SourceEntry]:
    """Return the sources of a text, each merged with the study's keys and the text's keys."""
    if text.path or text.url:
        return [_merged(settings, _blank(), text)]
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


@cache
def _blank() -> SourceEntry:
    return SourceEntry()


def _merged(settings: TextSettings, source: SourceEntry, text: TextEntry) -> SourceEntry:
    layers = settings, source, text
    keys = {key: getattr(text, key) or getattr(source, key) for key in _OWN_KEYS}
    keys["language"] = keys["language"] or settings.language
    keys["encoding"] = keys["encoding"] or settings.encoding
    keys["cite"] = source.cite | text.cite
    keys["drop"] = tuple(dict.fromkeys(pattern for layer in layers for pattern in layer.drop))
    keys["replace"] = settings.replace | source.replace | text.replace
    if settings.tei.model_fields_set or text.tei.model_fields_set:
        tei = {
            key: tuple(name for layer in layers for name in getattr(layer.tei, key))
            for key in TeiEntry.model_fields
        }
        keys["tei"] = source.tei.model_copy(update=tei)
    return source.model_copy(update=keys)


def name_of(source: SourceEntry) -> str:
    return source.path or source.url or ""


def format_of(source: SourceEntry, data: Mapping[str, bytes]) -> str:
    """Return the format that a source states, or else the one detected from its data and ending."""
    ending = Path(source.path or urlsplit(source.url or "").path).suffix
    return source.format or registry.format_of(data, ending)


def files(folder: Path, source: SourceEntry) -> dict[str, File]:
    """Return a source's one file under the name "", or the files of its folder by name."""
    if source.url:
        base, fetched = source.url.rstrip("/"), cache_folder() / "sources"
        urls = {name: (f"{base}/{name}", digest) for name, digest in source.files.items()}
        urls = urls or {"": (source.url, source.sha256 or "")}
        return {name: File(fetched / digest, url, digest) for name, (url, digest) in urls.items()}
    path = _on_disk(folder, source.path or "")
    if source.files:
        return {name: File(path / name, None, digest) for name, digest in source.files.items()}
    if path.suffix == ".tf" or (path.is_dir() and (path / "otype.tf").is_file()):
        parent = path if path.is_dir() else path.parent
        if features := sorted(parent.glob("*.tf")):
            return {file.name: File(file, None, None) for file in features}
    if pages := page_files(path):
        return {name: File(page, None, None) for name, page in pages.items()}
    return {"": File(path, None, source.sha256)}


def _on_disk(folder: Path, written: str) -> Path:
    """Return the path on disk of a file that study.toml names.

    A study from another system may write accents and folder separators differently, so the other
    spellings are tried too.
    """
    slashed = written.replace("\\", "/")
    spellings = written, slashed, normalize("NFC", slashed), normalize("NFD", slashed)
    if len({*spellings}) == 1:
        return folder / written
    return next((folder / s for s in spellings if (folder / s).exists()), folder / written)


def load(folder: Path, source: SourceEntry) -> Loaded:
    """Read a source's files and compare them with their pinned hashes."""
    name = name_of(source)
    try:
        by_name = files(folder, source)
        if len(by_name) > 1:
            _refuse_too_much(by_name.values(), name)
        data = {
            key: _read(file, f"{name}/{key}" if key else name, key) for key, file in by_name.items()
        }
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        cause = f"it cannot be read ({getattr(error, 'strerror', None) or error})"
        raise InputError(name, cause, "Check the path and its permissions.") from error
    digests = {key: _hash(content) for key, content in data.items()}
    whole = joint_hash(list(digests.values()))
    unlike = any(
        file.pinned not in (None, digests[key]) and as_pinned(data[key], file.pinned or "") is None
        for key, file in by_name.items()
    )
    if unlike and source.url:
        raise InputError(name, "its copy in the cache is damaged", _FETCH)
    if source.sha256 not in (None, whole):
        unlike |= source.sha256 not in (_joint_with(data, end) for end in _LINE_ENDS)
    return Loaded(data, whole, unlike)


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _with_line_ends(data: bytes, end: str) -> bytes:
    width = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(data[:2], "ascii")
    crlf, cr, lf, wanted = (ending.encode(width) for ending in ("\r\n", "\r", "\n", end))
    with_lf = data.replace(crlf, lf).replace(cr, lf)
    return with_lf if wanted == lf else with_lf.replace(lf, wanted)


def _joint_with(data: Mapping[str, bytes], end: str) -> str:
    return joint_hash([_hash(_with_line_ends(content, end)) for content in data.values()])


def as_pinned(data: bytes, pinned: str) -> bytes | None:
    """Return a file's bytes with the line ends that they had when their hash was pinned.

    Return None if more than the line ends has changed.
    """
    forms = chain([data], (_with_line_ends(data, end) for end in _LINE_ENDS))
    return next((form for form in forms if _hash(form) == pinned), None)


def hashes_by_line_end(folder: Path, sources: Sequence[SourceEntry]) -> list[str]:
    """Read a text's files again, and return the hash they would have with each kind of line end."""
    try:
        loaded = [load(folder, source) for source in sources]
    except InputError:
        return []
    return [
        joint_hash([_joint_with(content.data, end) for content in loaded]) for end in _LINE_ENDS
    ]


def joint_hash(digests: list[str]) -> str:
    """Return the one hash if all the given hashes are the same, or else a hash of them all."""
    if len(set(digests)) == 1:
        return digests[0]
    return hashlib.sha256(" ".join(digests).encode()).hexdigest()


def _refuse_too_much(files: Iterable[File], name: str) -> None:
    if sum(file.path.stat().st_size for file in files if file.path.exists()) > _LARGEST_FOLDER:
        cause = f"its files are over {_LARGEST_FOLDER // 2**20:,} MB, the most for one text"
        raise InputError(name, cause, "Divide them among several folders.")


def _read(file: File, name: str, key: str) -> bytes:
    if not file.path.exists():
        if file.url:
            raise InputError(name, "it has not been fetched", _FETCH)
        raise InputError(name, "there is no such file", "Put it there, or correct its path.")
    status = file.path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise InputError(name, "this is not a file", "Give the path of one text's file.")
    if status.st_size > LARGEST_FILE:
        raise too_large(name)
    if not status.st_size and (not key or key.endswith(".tf")):  # an empty page is only damaged
        remedy = _FETCH if file.url else "Put the text in it, or leave it out."
        raise InputError(name, "the file is empty", remedy)
    return file.path.read_bytes()


def too_large(name: str) -> InputError:
    cause = f"it is over {LARGEST_FILE // 2**20} MB, the most that one file may be"
    return InputError(name, cause, "Split it into smaller files.")
