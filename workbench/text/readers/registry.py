"""This module lists the formats that can be read, and recognises which one a file is in."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from workbench.text.document import Document
from workbench.text.language import Language
from workbench.text.readers import pedecerto, tagged
from workbench.text.readers.archives import read_docx, read_epub
from workbench.text.readers.fabric import fabric_header, read_fabric
from workbench.text.readers.gutenberg import gutenberg_header
from workbench.text.readers.html import read_html, read_markdown
from workbench.text.readers.hypotactic import is_hypotactic, read_hypotactic
from workbench.text.readers.pdf import read_pdf
from workbench.text.readers.plain import decode, read_plain, without_markup
from workbench.text.readers.tei import Contents, read_tei
from workbench.text.readers.tei_header import tei_header
from workbench.text.readers.verses import with_references
from workbench.text.readers.xml import parse

ENDINGS = {
    **{".txt": "text", ".xml": "tei", ".tei": "tei", ".tess": "tesserae", ".beta": "text"},
    **{".html": "html", ".htm": "html", ".xhtml": "html", ".md": "markdown"},
    **{".markdown": "markdown", ".epub": "epub", ".docx": "docx", ".pdf": "pdf"},
    **{".conllu": "conllu", ".conllup": "conllu"},
}
# What a file begins with counts for more than its name.
_BEGINNINGS = {
    "pdf": rb"%PDF-",
    "epub": rb"(?s)PK\x03\x04.{26}mimetype.{0,40}application/epub",
    "html": rb"(?is)(?:\xef\xbb\xbf)?\s{0,99}(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)",
    "pedecerto": pedecerto.BEGINNING,
    "tei": rb"(?:\xef\xbb\xbf)?\s{0,99}<(?:\?xml|TEI|teiCorpus|!DOCTYPE TEI)",
}


class Input(NamedTuple):
    files: Mapping[str, bytes]  # one under the name "", or those of a folder
    name: str
    encoding: str | None  # if it is stated
    language: Language
    tei: Mapping[str, Sequence[str]]
    format: str | None = None  # if it is stated

    @property
    def data(self) -> bytes:
        return next(iter(self.files.values()))

    def decoded(self, is_html: bool = False) -> tuple[str, str]:
        return decode(self.data, self.name, self.encoding, self.language.code_page, is_html)


class Parsed(NamedTuple):
    document: Document
    encoding: str
    contents: Contents = {}
    header: Mapping[str, str] = {}  # what the file says of itself: author, title and the like
    wrapped: bool = False  # it may have Project Gutenberg's header and licence


def _text(given: Input) -> Parsed:
    text, encoding = given.decoded()
    if not given.format and is_hypotactic(text):
        return FORMATS["hypotactic"](given)
    if not given.format and (tagging := tagged.tagging_of(text)):
        return FORMATS[tagging](given)
    document = with_references(without_markup(read_plain(text)))
    return Parsed(document, encoding, {}, gutenberg_header(document.text), True)


def _tesserae(given: Input) -> Parsed:
    text, encoding = given.decoded()
    return Parsed(with_references(read_plain(text), tesserae=True), encoding)


def _tagged(read: Callable[[str, str], Document], given: Input) -> Parsed:
    text, encoding = given.decoded()
    return Parsed(read(text, given.name), encoding)


def _marked_up(read: Callable[[str], tuple[Document, dict[str, str]]], given: Input) -> Parsed:
    text, encoding = given.decoded(is_html=True)
    return _page(*read(text), encoding)


def _page(document: Document, header: Mapping[str, str], encoding: str = "utf-8") -> Parsed:
    return Parsed(document, encoding, {}, {**header, **gutenberg_header(document.text)}, True)


def _tei(given: Input) -> Parsed:
    root = parse(given.data, given.name, given.encoding)
    document, contents = read_tei(root, given.name, given.tei, given.language.code)
    encoding = given.encoding or root.getroottree().docinfo.encoding.lower()
    return Parsed(document, encoding, contents, tei_header(root))


def _pedecerto(given: Input) -> Parsed:
    root = parse(given.data, given.name, given.encoding)
    document, header = pedecerto.read_pedecerto(root, given.name)
    encoding = given.encoding or root.getroottree().docinfo.encoding.lower()
    return Parsed(document, encoding, {}, header)


def _fabric(given: Input) -> Parsed:
    document = read_fabric(given.files, given.name)
    return Parsed(document, "utf-8", {}, fabric_header(given.files, given.name))


FORMATS: dict[str, Callable[[Input], Parsed]] = {
    "text": _text,
    "tei": _tei,
    "text-fabric": _fabric,
    "html": partial(_marked_up, read_html),
    "markdown": partial(_marked_up, read_markdown),
    "epub": lambda given: _page(*read_epub(given.data, given.name)),
    "docx": lambda given: _page(read_docx(given.data, given.name), {}),
    "pdf": lambda given: _page(read_pdf(given.data, given.name), {}),
    "tesserae": _tesserae,
    "pedecerto": _pedecerto,
    "hypotactic": partial(_tagged, lambda text, _: read_hypotactic(text)),
    "conllu": partial(_tagged, tagged.read_conllu),
    "morphgnt": partial(_tagged, tagged.read_morphgnt),
    "columns": partial(_tagged, tagged.read_columns),
    "word-tag": partial(_tagged, tagged.read_word_tags),
}


def format_of(files: Mapping[str, bytes], ending: str) -> str:
    if "" not in files:
        return "text-fabric"
    named = ENDINGS.get(ending.lower(), "text")
    found = (name for name, pattern in _BEGINNINGS.items() if re.match(pattern, files[""]))
    return "html" if named == "html" else next(found, named)
