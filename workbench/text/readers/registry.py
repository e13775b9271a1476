"""The formats that can be read, and how a file's is recognised."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from workbench.text.document import Document
from workbench.text.readers.fabric import read_fabric
from workbench.text.readers.plain import decode, read_plain
from workbench.text.readers.tei import Contents, read_tei
from workbench.text.readers.xml import parse

ENDINGS = {".txt": "text", ".xml": "tei", ".tei": "tei"}
_XML = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,99}<(?:\?xml|TEI|teiCorpus|!DOCTYPE TEI)")


class Input(NamedTuple):
    files: Mapping[str, bytes]  # one under the name "", or those of a folder
    name: str
    encoding: str | None  # if it is stated
    code_page: str  # the language's, for a file that is not Unicode
    tei: Mapping[str, Sequence[str]]

    @property
    def data(self) -> bytes:
        return next(iter(self.files.values()))


class Parsed(NamedTuple):
    document: Document
    encoding: str
    contents: Contents = {}


def _text(given: Input) -> Parsed:
    text, encoding = decode(given.data, given.name, given.encoding, given.code_page)
    return Parsed(read_plain(text), encoding)


def _tei(given: Input) -> Parsed:
    root = parse(given.data, given.name, given.encoding)
    document, contents = read_tei(root, given.name, given.tei)
    return Parsed(document, given.encoding or root.getroottree().docinfo.encoding.lower(), contents)


FORMATS: dict[str, Callable[[Input], Parsed]] = {
    "text": _text,
    "tei": _tei,
    "text-fabric": lambda given: Parsed(read_fabric(given.files, given.name), "utf-8"),
}


def format_of(files: Mapping[str, bytes], ending: str) -> str:
    if "" not in files:
        return "text-fabric"
    return "tei" if _XML.match(files[""]) else ENDINGS.get(ending.lower(), "text")
