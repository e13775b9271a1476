"""This module caches tokenised texts between runs of the program.

Each entry of a study has one cache file, which is overwritten when the entry changes.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import workbench.text
from workbench.analysis.arrays import Ints
from workbench.study import migrate
from workbench.study.manifest.entries import SourceEntry, TextEntry, TextSettings
from workbench.study.store import packing
from workbench.study.store.cache import cache_folder, digest, digest_of_files, keep, recall
from workbench.study.store.packing import pack, unpack
from workbench.study.texts import cutting
from workbench.study.texts.cutting import Cut
from workbench.study.texts.split_points import Bounds
from workbench.text.document import Level
from workbench.text.language import language
from workbench.text.text import Codes, Omission, Text

_DESCRIPTIVE = {"title", "work", "opens", "edition", "repository", "licence", "sha256"}


@cache
def _code() -> str:
    """Return a hash of the readers and language tables, so that an upgrade reads all texts anew."""
    package = Path(workbench.text.__file__).parent
    paths = sorted([*package.rglob("*.py"), *package.rglob("*.toml")])
    code = digest_of_files(
        [*paths, Path(__file__), *(Path(str(m.__file__)) for m in (cutting, migrate, packing))]
    )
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
        """Return the entry's cached texts, or None unless they are intact and still up to date."""
        if (data := recall(self._path, self.key)) is None:
            return None
        cached: tuple[Cut, dict[str, _StoredText]] = unpack(data, writable=False)
        cut, texts = cached
        return replace(cut, texts={piece: stored.text() for piece, stored in texts.items()})

    def write(self, cut: Cut) -> None:
        """Cache the entry's tokenised texts, in place of whatever it had."""
        texts = {piece: _StoredText.of(text) for piece, text in cut.texts.items()}
        keep(self._path, self.key, pack((replace(cut, texts={}), texts)))


class _StoredText(NamedTuple):
    """This is a `Text` in a form that can be packed, with its long strings as arrays of bytes."""

    language: str
    types: Ints
    tokens: Codes
    opening: str
    utf8: Ints
    levels: list[Level]
    omissions: list[Omission]

    @classmethod
    def of(cls, text: Text) -> "_StoredText":
        types = np.frombuffer(" ".join(text.types).encode(), np.uint8)
        utf8 = np.frombuffer(text.utf8, np.uint8)
        levels = [replace(level, units=level.units.astype(np.int32)) for level in text.levels]
        return cls(
            text.language.tag, types, text.tokens, text.opening, utf8, levels, [*text.omissions]
        )

    def text(self) -> Text:
        words = language(self.language), _Types(self.types.data), self.tokens
        return Text(*words, self.opening, self.utf8.data, self.levels, self.omissions)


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
