"""This module caches tokenised texts between runs of the program.

Each entry of a study has one cache file, which is overwritten when the entry changes.
"""

import json
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

import workbench.text
from workbench.study.manifest.entries import SourceEntry, TextEntry, TextSettings
from workbench.study.store.cache import cache_folder, digest, digest_of_files, keep, recall
from workbench.study.texts import cutting
from workbench.study.texts.cutting import Cut
from workbench.study.texts.split_points import Bounds
from workbench.text.document import Level
from workbench.text.language import language
from workbench.text.text import Omission, Text

_DESCRIPTIVE = {"title", "work", "opens", "edition", "repository", "licence", "sha256"}


@cache
def _code() -> str:
    """Return a hash of the readers and language tables, so that an upgrade reads all texts anew."""
    package = Path(workbench.text.__file__).parent
    paths = sorted([*package.rglob("*.py"), *package.rglob("*.toml")])
    code = digest_of_files([*paths, Path(cutting.__file__), Path(__file__)])
    return digest(code, unicodedata.unidata_version)


def slot_path(folder: Path, entry: TextEntry) -> Path:
    """Return the path of the cache file for an entry of study.toml.

    The name depends on the path of the text's file. A borrowed folder's files are read both from
    that folder and from its drafted study, and in this way are cached only once.
    """
    return cache_folder() / f"texts/{digest(str(folder / (entry.path or '')), entry.id)}"


class Slot:
    """A slot is one entry's cache file, with a key made from its source files and reading rules."""

    def __init__(
        self,
        folder: Path,
        settings: TextSettings,
        entry: TextEntry,
        sources: Sequence[SourceEntry],
        hashes: Sequence[str],
        bounds: Bounds,
    ) -> None:
        tables = [table.model_dump_json(exclude=_DESCRIPTIVE) for table in (entry, *sources)]
        self.key = digest(
            _code(), settings.normalise, settings.unify, settings.first, hashes, tables, bounds
        )
        self._path = slot_path(folder, entry)

    def read(self) -> Cut | None:
        """Return the cached cut, or None unless it is intact and from the same bytes and rules."""
        if (data := recall(self._path, self.key)) is None:
            return None
        size = int.from_bytes(data[:8], "little")
        head, body = json.loads(bytes(data[8 : 8 + size])), data[8 + size :]
        texts = {piece: _unpacked(fields, body) for piece, fields in head["texts"].items()}
        return Cut(**head | {"texts": texts})

    def write(self, cut: Cut) -> None:
        body = bytearray()
        texts = {piece: _packed(text, body) for piece, text in cut.texts.items()}
        head = json.dumps(vars(cut) | {"texts": texts})
        head += " " * (-len(head) % 8)
        keep(self._path, self.key, len(head).to_bytes(8, "little") + head.encode() + body)


def _packed(text: Text, body: bytearray) -> dict[str, Any]:
    def put(data: bytes | memoryview) -> tuple[int, int]:
        body.extend(bytes(-len(body) % 8))  # arrays are read in place, so they must be aligned
        body.extend(data)
        return len(body) - len(data), len(body)

    return {
        "language": text.language.tag,
        "types": put(" ".join(text.types).encode()),
        "tokens": put(text.tokens.tobytes()),
        "opening": text.opening,
        "utf8": put(text.utf8),
        "levels": [
            (level.name, put(level.units.astype(np.int32).tobytes()), level.labels, level.cited)
            for level in text.levels
        ],
        "omissions": text.omissions,
        "former_opening": text.former_opening,
    }


class _Types(Sequence[str]):
    """This is a text's list of word types, which is decoded from UTF-8 only when first needed.

    A corpus that is in the cache needs only the types' numbers.
    """

    def __init__(self, utf8: memoryview) -> None:
        self._utf8 = utf8

    @cached_property
    def _words(self) -> list[str]:
        return list(self)

    @cached_property
    def _first(self) -> list[str]:
        """These are the first types in order of appearance, which suffice to check an opening."""
        return str(self._utf8[:2048], "utf-8", "ignore").split(" ")[:-1]

    def __len__(self) -> int:
        return bytes(self._utf8).count(b" ") + 1

    def __getitem__(self, place: Any) -> Any:
        early = isinstance(place, int) and 0 <= place < len(self._first)
        return (self._first if early else self._words)[place]

    def __iter__(self) -> Iterator[str]:
        return iter(str(self._utf8, "utf-8").split(" "))  # not stored, to save memory


def _unpacked(fields: dict[str, Any], body: memoryview) -> Text:
    return Text(
        language(fields["language"]),
        _Types(body[slice(*fields["types"])]),
        np.frombuffer(body[slice(*fields["tokens"])], np.int32),
        fields["opening"],
        body[slice(*fields["utf8"])],
        [
            Level(name, np.frombuffer(body[slice(*units)], np.int32).reshape(-1, 3), labels, cited)
            for name, units, labels, cited in fields["levels"]
        ],
        [Omission(*omission) for omission in fields["omissions"]],
        fields["former_opening"],
    )
