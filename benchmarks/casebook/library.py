"""The texts that cases are made of: named shelves of files in the mirror."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any


class CaseError(Exception):
    """A case could not be run, because of its data or because the product refused it."""


@dataclass(frozen=True)
class Text:
    """One text. `settings` are further keys of its entry in study.toml, such as `part`."""

    id: str
    path: Path
    language: str
    author: str | None
    settings: Mapping[str, Any]


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise CaseError(f"{path}: {error}") from error


class Library:
    """The sources and shelves of a casebook's folder, and the mirror that holds their files."""

    def __init__(self, folder: Path, mirror: Path) -> None:
        self._mirror = mirror.resolve()
        self._sources: dict[str, str] = read_toml(folder / "sources.toml")
        self.shelves: dict[str, dict[str, Any]] = {}
        for path in sorted(folder.glob("shelves/*.toml")):
            shelves = read_toml(path)
            if repeated := sorted(shelves.keys() & self.shelves.keys()):
                raise CaseError(f"{path}: another file already has a shelf called {repeated[0]}.")
            self.shelves |= shelves

    def shelved(self, names: Iterable[str]) -> list[Text]:
        """The texts of these shelves. A shelf's own keys are defaults for each of its entries."""
        texts: list[Text] = []
        for name in names:
            if name not in self.shelves:
                raise CaseError(f"No shelf is called {name}.")
            defaults = dict(self.shelves[name])
            for entry in defaults.pop("texts"):
                texts += self.texts(defaults | entry)
        return texts

    def texts(self, entry: Mapping[str, Any]) -> Iterator[Text]:
        """An entry gives a text for each file that it matches, or for each of a file's `books`."""
        settings = dict(entry)
        paths = self._files(
            settings.pop("source"), settings.pop("path"), settings.pop("without", [])
        )
        language, author = settings.pop("language"), settings.pop("author", None)
        given_id, books = settings.pop("id", None), settings.pop("books", None)
        for path in paths:
            name = given_id or re.sub(r"\W+", "-", path.stem)
            if books is None:
                yield Text(name, path, language, author, settings)
                continue
            for book in range(books[0], books[1] + 1):
                part = {"part": {"book": book}}
                yield Text(f"{name}-{book}", path, language, author, settings | part)

    def _files(self, source: str, patterns: str | list[str], without: list[str]) -> list[Path]:
        if source not in self._sources:
            raise CaseError(f"sources.toml has no source called {source}.")
        folder, paths = self._mirror / self._sources[source], []
        for pattern in [patterns] if isinstance(patterns, str) else patterns:
            if not (matches := sorted(folder.glob(pattern))):
                raise CaseError(f"The mirror has no file {folder / pattern}.")
            paths += matches
        return [path for path in paths if not any(map(path.match, without))]
