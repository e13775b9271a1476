"""This module reads and validates study.toml."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from pydantic import (
    BaseModel,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from workbench.analysis.features.spec import PROTOCOL
from workbench.errors import InputError, attempt, suggest
from workbench.study.manifest.disputed import DisputedEntry, ImitationEntry
from workbench.study.manifest.divisions import DivisionEntry
from workbench.study.manifest.entries import TextSettings
from workbench.study.manifest.features import FeatureEntry, check_family_name
from workbench.study.manifest.runs import (
    PartitionEntry,
    ReaderEntry,
    RunEntry,
    Thresholds,
    run_names,
)
from workbench.study.manifest.schema import Count, Word, Words
from workbench.study.manifest.views import ViewEntry
from workbench.study.selection import fold, loosely
from workbench.study.store.disk import read_bytes
from workbench.study.store.encodings import guess_warning, read_text
from workbench.text.language import Language, language

MANIFEST = "study.toml"
FORMAT = 1
_LANGUAGE = re.compile(rb"""(?m)^\s*language\s*=\s*["']([\w -]+)""")
_TABLES = {
    "thresholds",
    "run",
    "features",
    "partition",
    "reader",
    "source",
    "text",
    "disputed",
    "imitation",
    "view",
    "division",
}
_NOT_DECIDING = {"format", "title", "question", "credit", "name", "id", "definitions"}
_NOT_DECIDING |= {"opens", "sha256", "licence", "repository", "metadata"}


class Manifest(TextSettings):
    format: int = FORMAT
    title: Word = ""
    question: str = ""
    credit: str = ""
    seed: Count = Field(default=0, ge=0)
    controls: Words = ()
    metadata: str = ""  # the table that `init` took labels from, so that no output replaces it
    thresholds: Thresholds = Thresholds()
    partition: dict[str, PartitionEntry] = {}
    reader: dict[str, ReaderEntry] = {}
    features: dict[str, FeatureEntry] = {}
    run: tuple[RunEntry, ...] = ()
    disputed: tuple[DisputedEntry, ...] = ()
    imitation: tuple[ImitationEntry, ...] = ()
    view: tuple[ViewEntry, ...] = ()
    division: tuple[DivisionEntry, ...] = ()

    _warning: str | None = None

    def declared(self, partition: str) -> PartitionEntry:
        entries = self.partition.items()
        return next((e for name, e in entries if fold(name) == fold(partition)), PartitionEntry())

    def reader_entry(self, reader: str) -> ReaderEntry:
        return next(
            (e for name, e in self.reader.items() if fold(name) == fold(reader)), ReaderEntry()
        )

    @property
    def warnings(self) -> list[str]:
        """These are the warnings about study.toml itself, and not about its texts."""
        return [self._warning] if self._warning else []

    @model_validator(mode="after")
    def _families_are_known(self) -> Self:
        known = {family.name: family.name for family in PROTOCOL}
        for name in self.features:
            check_family_name(name)
            if known.setdefault(loosely(name), name) != name:
                raise ValueError(f'two families are called "{name}". Rename one.')
        for name in (name for run in self.run for name in run.families):
            if loosely(name) not in known:
                remedy = f"{suggest(name, known.values())} Or define it as [features.{name}]."
                raise ValueError(f'a run names the unknown family "{name}". {remedy}')
        return self

    @field_validator("disputed", "imitation", "view", "division", mode="before")
    @classmethod
    def _in_double_brackets(cls, entries: Any, info: ValidationInfo) -> Any:
        if isinstance(entries, dict):
            raise ValueError(f"each entry needs double brackets. Write [[{info.field_name}]].")
        return entries

    @field_validator("disputed", "imitation")
    @classmethod
    def _each_once(
        cls, entries: Sequence[DisputedEntry | ImitationEntry]
    ) -> Sequence[DisputedEntry | ImitationEntry]:
        for text, times in Counter(fold(entry.text) for entry in entries).most_common(1):
            if times > 1:
                raise ValueError(f'"{text}" is named {times} times. Keep one entry for it.')
        return entries

    @cached_property
    def deciding(self) -> dict[str, dict[str, Any]]:
        """This holds every key that results rest on, by table, with the defaults written out."""

        def keys(table: BaseModel, brief: bool = False) -> dict[str, Any]:
            return table.model_dump(mode="json", exclude=_NOT_DECIDING, exclude_defaults=brief)

        top = self.model_dump(mode="json", exclude=_NOT_DECIDING | _TABLES)
        for key in ("unify", "encoding"):
            if not top[key]:  # a study stored without this key has not changed
                del top[key]
        runs = zip(run_names(self.run), self.run, strict=True)
        tables = {"": top, "thresholds": keys(self.thresholds)}
        tables |= {f'run "{name}"': keys(run) for name, run in runs}
        tables |= {f'disputed "{entry.text}"': keys(entry, True) for entry in self.disputed}
        tables |= {f'imitation "{entry.text}"': keys(entry) for entry in self.imitation}
        tables |= {f'division "{entry.text}"': keys(entry, True) for entry in self.division}
        for name, family in self.features.items():
            tables[f"features.{name}"] = table = keys(family)
            if not family.dictionary:
                del table["dictionary"]
            if family.items != "metre":
                del table["scansion"]
        tables |= {f"partition.{n}": keys(p) for n, p in self.partition.items() if p.by_analyst}
        tables |= {f"source.{name}": keys(entry, True) for name, entry in self.source.items()}
        for text in self.text:  # the entries of one file's pieces may share an id
            tables[" ".join(["text", text.id, *text.piece[:1]])] = keys(text, True)
        return tables


def load_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if folder.is_file():
        cause = "this is a file, not a study"
        raise InputError(str(folder), cause, f"Name the folder that holds {MANIFEST}.")
    if not path.is_file():
        raise InputError(
            str(folder),
            f"there is no study here (no {MANIFEST})",
            "Start one from a folder of texts with `workbench init FOLDER --language en`, "
            "or try `workbench demo`.",
        )
    source, guessed = manifest_text(folder)
    manifest = parse_manifest(source, str(path))
    manifest._warning = guessed and guess_warning(path, source, guessed)
    return manifest


def manifest_text(folder: Path) -> tuple[str, str | None]:
    """Return the text of study.toml, and the encoding if that had to be guessed.

    The language that the file names says which code page it is likely to be in.
    """
    stated = _LANGUAGE.search(read_bytes(path := folder / MANIFEST))
    rules = attempt(lambda: language(stated[1].decode() if stated else "en"))
    return read_text(path, Language.code_page if isinstance(rules, InputError) else rules.code_page)


def parse_manifest(source: str, name: str) -> Manifest:
    try:
        data = tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        remedy = _toml_remedy(source, str(error))
        raise InputError(name, f"this is not valid TOML: {error}", remedy) from error
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        cause = f"it is in format {version}, and this workbench reads up to {FORMAT}"
        raise InputError(name, cause, "Upgrade workbench.")
    try:
        return Manifest.model_validate(data)
    except ValidationError as error:
        raise explain(error, name) from error


def _toml_remedy(source: str, error: str) -> str:
    """The parser gives a place; the usual causes cannot be seen there, or look right."""
    number = re.search(r"at line (\d+)", error)
    line = source.split("\n")[int(number[1]) - 1 if number else -1]
    if "\r" in line.rstrip():
        return "Save it with Unix (LF) or Windows (CRLF) line ends."
    if re.search(r"[^\S \t\r]", line):
        return "That line has a no-break space or the like: type its spaces again."
    if "\\" in line:
        return "Write a path with / and a pattern in 'single quotes'."
    return 'Mend that line; words need "straight quotes".'


def explain(error: ValidationError, name: str) -> InputError:
    fault = error.errors()[0]
    place = " ".join(str(s + 1) if isinstance(s, int) else s for s in fault["loc"])
    subject = f"{name}, {place}" if place else name
    if fault["type"] == "value_error":
        # Our own validators write "cause. Remedy."
        cause, _, remedy = str(fault["ctx"]["error"]).partition(". ")
        return InputError(subject, cause, remedy or "Correct it.")
    if fault["type"] == "missing":
        return InputError(subject, "this key is missing", "Add it.")
    return InputError(subject, f"{fault['input']!r:.60} does not fit here", f"{fault['msg']}.")
