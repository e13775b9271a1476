"""This module defines what study.toml may say about sources and texts."""

import re
from math import prod
from typing import Annotated, Any, Literal, Self
from unicodedata import normalize

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from workbench.errors import InputError, suggest
from workbench.study.manifest.schema import AnyCase, Count, OneOrMore, TomlTable, Word, Words
from workbench.text.language import Language, language
from workbench.text.parts import compiled

MOST_TEXTS = 10_000

_COUNT = r"\{((?:[\d\s]|#.*\n)*+)[,}]"  # after (?x) it may hold spaces and comments


def _pattern(value: str) -> str:
    import regex

    # `regex` writes repeats out in full, and its timeout does not cover that.
    counts = (regex.sub(r"#.*|\s", "", count).lstrip("0") for count in regex.findall(_COUNT, value))
    times = prod(max(int(count[:12]), 2) for count in counts if count)
    if times * 2 ** len(regex.findall(r"\)\s*\+", value)) > 10**6:
        raise ValueError("this pattern repeats something too often. Use * or +.")
    try:
        compiled(value)
    except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
        remedy = "Write patterns in 'single quotes', with \\ before a literal ( [ or ."
        raise ValueError(f"this is not a valid pattern ({error}). {remedy}") from error
    return value


def _language(value: str) -> str:
    try:
        return language(value).code
    except InputError as error:
        raise ValueError(f'"{value}" is not a language code. {error.remedy}') from error


def _hash(value: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", digest := value.strip().lower()):
        raise ValueError("a SHA-256 has 64 hexadecimal digits. Copy it from `sha256sum FILE`.")
    return digest


def _id(value: str) -> str:
    if not (name := normalize("NFC", value).strip()) or not name.isprintable():
        raise ValueError("an id needs visible characters, on one line. Choose another.")
    return name


Pattern = Annotated[str, AfterValidator(_pattern)]
Patterns = Annotated[tuple[Pattern, ...], OneOrMore]
LanguageCode = Annotated[str, AfterValidator(_language)]
Hash = Annotated[str, AfterValidator(_hash)]
Format = Literal[
    "text",
    "tei",
    "text-fabric",
    "html",
    "markdown",
    "epub",
    "docx",
    "pdf",
    "alto",
    "page",
    "hocr",
    "djvu",
    "treebank",
    "tesserae",
    "hypotactic",
    "conllu",
    "morphgnt",
    "columns",
    "word-tag",
]


class TeiEntry(TomlTable):
    keep: Words = ()
    drop: Words = ()
    only: Words = ()
    drop_divisions: Words = ()
    only_divisions: Words = ()
    drop_speakers: Words = ()
    only_speakers: Words = ()


class Cleaning(TomlTable):
    """These keys clean a text. Those of the study, a source and a text apply, in that order."""

    drop: Patterns = ()
    replace: dict[str, str] = Field(default_factory=dict)
    tei: TeiEntry = TeiEntry()


class SourceEntry(Cleaning):
    path: str | None = None
    url: str | None = None
    sha256: Hash | None = None
    files: dict[str, Hash] = Field(default_factory=dict)
    format: Annotated[Format | None, AnyCase] = None
    encoding: str | None = None
    language: LanguageCode | None = None
    cite: dict[str, Pattern] = Field(default_factory=dict)
    edition: Word = ""
    repository: str = ""
    licence: str = ""

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if self.path and self.url:
            raise ValueError("it has both a path and a url. Delete one.")
        if re.search(r"[\x00\x08-\r]", self.path or ""):
            raise ValueError('in "double quotes" a backslash is an escape. Write the path with /.')
        if self.url and not self.url.lower().startswith(("https://", "http://")):
            raise ValueError("a url starts with https://. For a file on this computer, use path.")
        if self.url and not (self.sha256 or self.files):
            raise ValueError('a url needs the hash of its file. Add sha256 = "…".')
        if self.sha256 and self.files:
            raise ValueError("`files` holds the hash of each file. Delete sha256.")
        if any(not re.fullmatch(r"[\w@-]+\.tf", name) for name in self.files):
            raise ValueError('`files` lists Text-Fabric files. Write "orig.tf" = "its SHA-256".')
        return self


class PoolEntry(TomlTable):
    source: Word
    part: dict[str, Words] = Field(default_factory=dict)


class TextEntry(SourceEntry):
    """A text names a source, or is its own: it may carry any of a source's keys."""

    id: Annotated[Word, AfterValidator(_id)]
    title: Word = ""
    source: Word | None = None
    part: dict[str, Words] = Field(default_factory=dict)
    pool: tuple[PoolEntry, ...] = ()
    by: Annotated[str | None, AnyCase] = None
    pieces: Pattern | None = None
    piece: Words = ()
    shortest: Count = Field(default=1, ge=1)
    first: Count | None = Field(default=None, ge=1)
    tokens: tuple[Count, Count] | None = None
    work: Word | None = None
    opens: str | None = None

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if sum(map(bool, (self.source, self.path or self.url, self.pool))) > 1:
            raise ValueError("a text has one of source, path, url and pool. Delete the others.")
        if self.by and self.pieces:
            raise ValueError("`by` and `pieces` both cut it into texts. Delete one.")
        if self.pool and (self.part or self.pieces or self.by):
            raise ValueError("a pool takes no part or pieces. Give each member its own part.")
        if not (self.pieces or self.by) and (self.piece or self.shortest > 1):
            raise ValueError("`piece` and `shortest` choose among pieces. Add pieces = 'PATTERN'.")
        if self.tokens and not 0 <= self.tokens[0] < self.tokens[1]:
            raise ValueError("tokens is [start, stop], counted from 0. Make stop the larger.")
        return self


class TextSettings(Cleaning):
    """These are the top-level keys that say which texts are read, and how."""

    language: LanguageCode
    encoding: str | None = None  # of each file that states none
    normalise: bool = True
    unify: Words = ()
    exclude: Words = ()
    first: Count | None = Field(default=None, ge=1)
    source: dict[str, SourceEntry] = Field(default_factory=dict)
    text: tuple[TextEntry, ...] = ()

    @property
    def rules(self) -> Language:
        return language(self.language).choosing(self.unify)

    @field_validator("unify")
    @classmethod
    def _are_options(cls, names: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        rules = language(info.data.get("language", "und"))
        for name in (names := tuple(option.strip().lower() for option in names)):
            if name not in rules.options:
                remedy = suggest(name, rules.options, "Delete it.")
                raise ValueError(f'{rules.name} has no option "{name}". {remedy}')
        return names

    @field_validator("text", mode="before")
    @classmethod
    def _not_too_many(cls, texts: Any) -> Any:
        if isinstance(texts, dict):
            raise ValueError("each text needs double brackets. Write [[text]].")
        if isinstance(texts, list) and len(texts) > MOST_TEXTS:
            raise ValueError(f"a study holds at most {MOST_TEXTS:,} texts. Split it, or pool them.")
        return texts
