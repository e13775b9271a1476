"""This module reads plain text."""

import codecs
import re
from dataclasses import replace
from html import unescape
from html.entities import html5
from io import IncrementalNewlineDecoder
from unicodedata import normalize

import numpy as np

from workbench.errors import InputError
from workbench.text.document import Document, Dropped, Level
from workbench.text.scan import STRETCH, code_points

_OTHER_FORMATS = {
    b"%PDF": "a PDF file",
    b"PK\x03\x04": "a zip archive or an OpenDocument file",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Word file",
    b"{\\rtf": "an RTF file",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")  # its letter would join the next word
_NOT_FOR_FILES = ("punycode", "idna")  # for host names, and slow beyond bounds on a book
_SAVE_AS_TEXT = "Save its text as a plain .txt file in UTF-8, and use that."
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_INLINE = "a b i u s em strong span sup sub small big font cite sc"
_BLOCK = "p br hr div pre center blockquote h1 h2 h3 h4 h5 h6 ul ol li table tr td img body html"
_TAG = re.compile(
    rf"<(/?)({'|'.join((_INLINE + ' ' + _BLOCK).split())})(\s+[\w-]+\s*=[^<>]{{0,500}}|\s*/)?>",
    re.I,
)


def refuse_other_formats(data: bytes, name: str) -> None:
    for signature, kind in _OTHER_FORMATS.items():
        if data[:20].lower().startswith(signature.lower()):
            raise InputError(name, f"this is {kind}, not text", _SAVE_AS_TEXT)


def decode(
    data: bytes, name: str, stated: str | None, code_page: str, is_html: bool = False
) -> tuple[str, str]:
    """Return a file's text, and the encoding in which it was read."""
    refuse_other_formats(data, name)
    if stated:
        text, encoding, undecodable = _decode_as(data, name, stated), stated, False
    else:
        from bs4 import UnicodeDammit

        # A web page's own declaration is tried next, where a plain file has its language's.
        likely = ["utf-8"] if is_html else ["utf-8", code_page]
        guess = UnicodeDammit(data, user_encodings=likely, is_html=is_html)
        text, encoding = guess.unicode_markup or "", guess.original_encoding or "utf-8"
        undecodable = guess.contains_replacement_characters
    start = text[:4096]
    if undecodable or len(_CONTROL.findall(start)) > len(start) // 50:
        cause = "this is binary data, or text in some other encoding"
        raise InputError(name, cause, f'{_SAVE_AS_TEXT} If it is text, state its encoding = "…".')
    return text.removeprefix("\ufeff"), encoding


def _decode_as(data: bytes, name: str, encoding: str) -> str:
    try:
        if codecs.lookup(encoding).name in _NOT_FOR_FILES:
            raise LookupError(encoding)
        return data.decode(encoding)
    except LookupError as error:
        remedy = 'Use a name such as "utf-8", "utf-16" or "windows-1252".'
        raise InputError(name, f'"{encoding}" is not a known encoding', remedy) from error
    except ValueError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = f"line {line:,} has bytes that are not {encoding}"
        remedy = "Correct `encoding` in study.toml, or delete it to have the encoding detected."
        raise InputError(name, cause, remedy) from error


def read_plain(text: str) -> Document:
    """Read a plain file. Its lines are numbered as in the file, counting any wrapper."""
    if "\r" in text:
        text = IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    text = normalize("NFC", text)
    ends = (
        np.flatnonzero(code_points(text[at : at + STRETCH]) == ord("\n")) + at + 1
        for at in range(0, len(text), STRETCH)
    )
    starts = np.concatenate([[0], *ends])
    stops = np.append(starts[1:], len(text))
    lines = np.column_stack([starts, stops, np.arange(1, len(starts) + 1)])
    return Document(text, [Level("line", lines[starts < stops])])


def without_markup(document: Document) -> Document:
    """Return a document without the HTML tags that a copy from the web leaves behind.

    An editor's supplement, such as <a> or d<i>e, has no closing tag, and stays.
    """
    found = list(_TAG.finditer(document.text)) if "<" in document.text else []
    names = {"br", "hr"} | {tag[2].lower() for tag in found if tag[1] or tag[3]}
    if tags := [tag for tag in found if tag[2].lower() in names]:
        notes = [Dropped.of(tag.start(), "HTML tag", tag[0], once_read=True) for tag in tags]
        edits = [(*tag.span(), "" if tag[2].lower() in _INLINE.split() else " ") for tag in tags]
        notes = sorted([*document.dropped, *notes], key=lambda note: note.at)
        document = replace(document, dropped=notes).rewritten(edits)
    entities = _ENTITY.finditer(document.text)
    known = (entity for entity in entities if entity[0][1] == "#" or entity[0][1:] in html5)
    return document.rewritten([(*entity.span(), unescape(entity[0])) for entity in known])
