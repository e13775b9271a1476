"""This module applies the table in `collections.toml`, of what collections add to their texts."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unicodedata import category, normalize

from workbench.text.document import Document, Dropped, Level
from workbench.text.readers.xml import Element

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_OPENING, _CLOSE = 6000, 1000  # the characters at each end in which a collection is looked for


@dataclass(frozen=True)
class TextRules:
    """These are a collection's rules for plain files. The table says what each key means."""

    recognise: Sequence[str]
    drop: Mapping[str, str]
    signature: str = ""
    header: Mapping[str, str] = field(default_factory=dict)
    cite: Mapping[str, str] = field(default_factory=dict)
    marks_end: bool = False
    characters: str = ""


@dataclass(frozen=True)
class HtmlRules:
    """These are a collection's rules for web pages, as CSS selectors."""

    recognise: str
    only: str
    drop: str
    header: Mapping[str, str] = field(default_factory=dict)

    def furniture(self, root: "LexborNode") -> Iterator[int]:
        """Yield the `mem_id` of each node that is not the author's text."""
        yield from (node.mem_id for node in root.css(self.drop))
        inner = root.css_first(self.only)
        while inner and (outer := inner.parent):
            nodes = outer.iter(include_text=True)
            yield from (node.mem_id for node in nodes if node.mem_id != inner.mem_id)
            inner = outer

    def header_of(self, root: "LexborNode") -> dict[str, str]:
        nodes = {key: root.css_first(selector) for key, selector in self.header.items()}
        return {key: node.text() for key, node in nodes.items() if node}


@dataclass(frozen=True)
class TeiRules:
    """These are the namespace by which a collection's TEI is known, and its elements that go."""

    namespace: str
    drop: Sequence[str]


@dataclass(frozen=True)
class Collection:
    """This is one row of the table."""

    name: str
    language: str = ""
    file_name: str = ""
    epub_files: Sequence[str] = ()
    text: TextRules | None = None
    html: HtmlRules | None = None
    tei: TeiRules | None = None

    @property
    def wrapper(self) -> str:
        """This is the reason that is given for dropping its furniture from a web page."""
        return f"{self.name}'s furniture"


def _load() -> Iterator[Collection]:
    table = tomllib.loads(Path(__file__).with_name("collections.toml").read_text("utf-8"))
    kinds: dict[str, Any] = {"text": TextRules, "html": HtmlRules, "tei": TeiRules}
    for row in table["collection"]:
        yield Collection(**row | {key: kinds[key](**row[key]) for key in kinds.keys() & row})


COLLECTIONS = tuple(_load())
_SIGNATURES = tuple(c.text.signature.encode() for c in COLLECTIONS if c.text and c.text.signature)


def has_signature(head: bytes) -> bool:
    """Return whether a file opens as those of a collection do that have no ending of a text."""
    return head[:100].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(_SIGNATURES)


def fields_in_name(name: str) -> dict[str, str]:
    """Return the author, title and language in a file's name, if a collection's rule gives them."""
    base = re.split(r"[/\\]", name)[-1]
    matches = (re.match(c.file_name, base) for c in COLLECTIONS if c.file_name)
    return next((match.groupdict() for match in matches if match), {})


def tei_choices(
    root: Element, choices: Mapping[str, Sequence[str]]
) -> tuple[Mapping[str, Sequence[str]], str]:
    """Return a study's choices for a TEI file with its collection's added, and their language."""
    for collection in COLLECTIONS:
        rules = collection.tei
        if rules and next(root.iter(f"{{{rules.namespace}}}*"), None) is not None:
            kept = {name.lower() for key in ("keep", "only") for name in choices.get(key, ())}
            gone = (name for name in rules.drop if name.lower() not in kept)
            return {**choices, "drop": [*choices.get("drop", ()), *gone]}, collection.language
    return choices, ""


def without_additions(document: Document) -> tuple[Document, dict[str, str]]:
    """Return a plain file without what its collection added, and what it says of itself.

    A file of no known collection stays as it is.
    """
    text = document.text
    ends = text if len(text) < _OPENING + _CLOSE else f"{text[:_OPENING]}\n{text[-_CLOSE:]}"
    for collection in COLLECTIONS:
        if (rules := collection.text) and _is_recognised(rules, ends):
            found = {key: re.search(pattern, text, re.M) for key, pattern in rules.header.items()}
            header = {key: match[1].strip() for key, match in found.items() if match}
            header |= {"language": collection.language} if collection.language else {}
            return _cleaned(document, collection.name, rules), header
    return document, {}


def _is_recognised(rules: TextRules, ends: str) -> bool:
    if rules.signature and ends.lstrip().startswith(rules.signature):
        return True
    return any(re.search(pattern, ends, re.M) for pattern in rules.recognise)


def _cleaned(document: Document, name: str, rules: TextRules) -> Document:
    for level, pattern in reversed([*rules.cite.items()]):
        if units := [*_units(document.text, pattern, rules.marks_end)]:
            document = document.with_level(Level.of(level, units))
    if rules.characters:
        notes = re.finditer(rules.characters, document.text)
        document = document.rewritten([(*n.span(), c) for n in notes if (c := _character(n))])
    for what, pattern in rules.drop.items():
        spans = [match.span() for match in re.finditer(pattern, document.text, re.M)]
        document = cut_out(document, spans, f"{name}'s {what}")
    return document


def cut_out(document: Document, spans: Sequence[tuple[int, int]], reason: str) -> Document:
    """Return a document with some spans dropped, and nothing in their place to part a word."""
    if not spans:
        return document
    texts = ((start, document.text[start:stop]) for start, stop in spans)
    notes = [Dropped.of(at, reason, text, True) for at, text in texts if re.search(r"\w", text)]
    dropped = sorted([*document.dropped, *notes], key=lambda note: note.at)
    edges = [0, *(edge for span in spans for edge in span), len(document.text)]
    return replace(document, dropped=dropped).take([*zip(edges[::2], edges[1::2], strict=True)], "")


def _units(text: str, pattern: str, marks_end: bool) -> Iterator[tuple[int, int, str]]:
    """Yield the units that a level's marks number. Neighbours with one label are one unit."""
    marks = [(match.start(), match[1]) for match in re.finditer(pattern, text, re.M)]
    places = [at for at, _ in marks]
    edges = [0, *places] if marks_end else [*places, len(text)]
    for label, run in groupby(range(len(marks)), lambda index: marks[index][1]):
        indexes = list(run)
        if label != "0":  # OpenITI gives this to what has no page
            yield edges[indexes[0]], edges[indexes[-1] + 1], label


def _character(note: re.Match[str]) -> str:
    """Return the character that a note names by its code in Unicode or JIS X 0213, or ""."""
    if note["unicode"]:
        character = chr(int(note["unicode"], 16))
    else:
        plane, row, cell = map(int, note["jis"].split("-"))
        code = b"\x8f" * (plane == 2) + bytes([0xA0 + min(row, 95), 0xA0 + min(cell, 95)])
        character = code.decode("euc_jis_2004", "ignore")
    return normalize("NFC", character) if character and category(character[0])[0] != "C" else ""
