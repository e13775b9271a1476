"""This module lists the formats that can be read, with the reader of each."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from workbench.errors import InputError
from workbench.text.decoding import decode
from workbench.text.document import Document
from workbench.text.language import Language
from workbench.text.readers import ocr, tagged
from workbench.text.readers.collection_rules import fields_in_name, tei_choices, without_additions
from workbench.text.readers.docx import read_docx
from workbench.text.readers.epub import read_epub
from workbench.text.readers.fabric import fabric_header, read_fabric
from workbench.text.readers.gutenberg import gutenberg_header
from workbench.text.readers.html import parse_html, read_html
from workbench.text.readers.hypotactic import is_hypotactic, read_hypotactic
from workbench.text.readers.markdown import read_markdown
from workbench.text.readers.pdf import read_pdf
from workbench.text.readers.pedecerto import is_pedecerto, read_pedecerto
from workbench.text.readers.plain import read_plain, without_markup
from workbench.text.readers.recognition import format_of as format_of
from workbench.text.readers.recognition import ocr_format
from workbench.text.readers.scans import read_scan
from workbench.text.readers.stray_markup import without_marked_notes
from workbench.text.readers.tei import Contents, read_tei
from workbench.text.readers.tei_header import is_tei, tei_header
from workbench.text.readers.tei_languages import stated_language
from workbench.text.readers.treebank import read_treebank
from workbench.text.readers.verses import with_references
from workbench.text.readers.xml import Element, parse

_XML_OCR = {"alto": ocr.read_alto, "page": ocr.read_page_xml, "djvu": ocr.read_djvu}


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
    header: Mapping[str, str] = {}  # what the file says of itself: author, language and the like
    wrapped: bool = False  # it may have Project Gutenberg's header and licence


def _text(given: Input) -> Parsed:
    text, encoding = given.decoded()
    if not given.format and is_hypotactic(text):
        return FORMATS["hypotactic"](given)
    if not given.format and (tagging := tagged.tagging_of(text)):
        return FORMATS[tagging](given)
    document, header = without_additions(read_plain(text))
    document = with_references(without_markup(without_marked_notes(document)))
    return _page(document, header | fields_in_name(given.name), encoding)


def _tesserae(given: Input) -> Parsed:
    text, encoding = given.decoded()
    return Parsed(with_references(read_plain(text), tesserae=True), encoding)


def _tagged(read: Callable[[str, str], Document], given: Input) -> Parsed:
    text, encoding = given.decoded()
    return Parsed(read(text, given.name), encoding)


def _marked_up(read: Callable[[str, str], tuple[Document, dict[str, str]]], given: Input) -> Parsed:
    text, encoding = given.decoded(is_html=True)
    return _page(*read(text, given.name), encoding)


def _page(document: Document, header: Mapping[str, str], encoding: str = "utf-8") -> Parsed:
    return Parsed(document, encoding, {}, {**header, **gutenberg_header(document.text)}, True)


def _tei(given: Input) -> Parsed:
    root = parse(given.data, given.name, given.encoding)
    if not given.format and is_pedecerto(root):
        return _of_words(read_pedecerto, root, given)
    if not (given.format or is_tei(root)):
        cause = f"this is not TEI, nor other XML that is read: its root is <{_name_of(root):.40}>"
        remedy = 'Convert it to TEI or plain text. To read its <body> as TEI, set format = "tei".'
        raise InputError(given.name, cause, remedy)
    choices, declared = tei_choices(root, given.tei)
    document, contents = read_tei(root, given.name, choices, given.language.code)
    declared = declared or stated_language(root)
    header = tei_header(root) | ({"language": declared} if declared else {})
    return Parsed(document, _encoding_of(root, given), contents, header)


def _name_of(root: Element) -> str:
    return str(root.tag).rpartition("}")[2]


def _encoding_of(root: Element, given: Input) -> str:
    return given.encoding or root.getroottree().docinfo.encoding.lower()


def _of_words(
    read: Callable[[Element], tuple[Document, dict[str, str]]], root: Element, given: Input
) -> Parsed:
    document, header = read(root)
    return Parsed(document, _encoding_of(root, given), {}, header)


def _treebank(given: Input) -> Parsed:
    return _of_words(read_treebank, parse(given.data, given.name, given.encoding), given)


def _ocr(format: str, given: Input) -> Parsed:
    def read(data: bytes, name: str) -> ocr.Scan:
        if not (kind := ocr_format(data) or (format if "" in given.files else "")):
            raise InputError(name, "it is damaged, or is no page of OCR", "Get a whole copy of it.")
        if kind != "hocr":
            return _XML_OCR[kind](parse(data, name, given.encoding))
        markup = decode(data, name, given.encoding, given.language.code_page, True)[0]
        return ocr.read_hocr(parse_html(markup, name), ocr.is_cut_short(markup))

    document, header = read_scan(given.files, given.name, read)
    return Parsed(document, given.encoding or "utf-8", {}, header)


def _fabric(given: Input) -> Parsed:
    document = read_fabric(given.files, given.name)
    return Parsed(document, "utf-8", {}, fabric_header(given.files, given.name))


FORMATS: dict[str, Callable[[Input], Parsed]] = {
    "text": _text,
    "tei": _tei,
    "text-fabric": _fabric,
    "html": partial(_marked_up, read_html),
    "markdown": partial(_marked_up, read_markdown),
    "epub": lambda given: _page(*read_epub(given.data, given.name, given.language.code_page)),
    "docx": lambda given: _page(*read_docx(given.data, given.name)),
    "pdf": lambda given: _page(*read_pdf(given.data, given.name)),
    "alto": partial(_ocr, "alto"),
    "page": partial(_ocr, "page"),
    "hocr": partial(_ocr, "hocr"),
    "djvu": partial(_ocr, "djvu"),
    "treebank": _treebank,
    "tesserae": _tesserae,
    "hypotactic": partial(_tagged, lambda text, _: read_hypotactic(text)),
    "conllu": partial(_tagged, tagged.read_conllu),
    "morphgnt": partial(_tagged, tagged.read_morphgnt),
    "columns": partial(_tagged, tagged.read_columns),
    "word-tag": partial(_tagged, tagged.read_word_tags),
}
