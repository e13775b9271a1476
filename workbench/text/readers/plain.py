"""The reader of plain text."""

import codecs
import re
from unicodedata import normalize

import numpy as np

from workbench.errors import InputError
from workbench.text.document import Document, Level
from workbench.text.scan import STRETCH, code_points

_OTHER_FORMATS = {
    b"%PDF": "a PDF file",
    b"PK\x03\x04": "a Word, OpenDocument, EPUB or zip file",
    b"\xd0\xcf\x11\xe0": "a Word file",
    b"{\\rtf": "an RTF file",
    b"<!doctype html": "a web page",
    b"<html": "a web page",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")  # its letter would join the next word
_NOT_FOR_FILES = ("punycode", "idna")  # for host names, and slow beyond bounds on a book
_SAVE_AS_TEXT = "Save its text as a plain .txt file in UTF-8, and use that."
_START = re.compile(r"\*\*\* ?START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*+", re.I)
_OLD_START = re.compile(r"\*END\*? ?THE SMALL PRINT.*")
_END = re.compile(r"\n(?:\*\*\* ?END OF|End of) (?:(?i:the|this) )?(?i:Project Gutenberg)")
_CREDIT = re.compile(r"\s*(?:Produced by|E-?text prepared by|Transcribed from) .*(?:\n.+){0,6}")
_WRAPPER = "Project Gutenberg's wrapper"


def refuse_other_formats(data: bytes, name: str) -> None:
    for signature, kind in _OTHER_FORMATS.items():
        if data[:20].lower().startswith(signature.lower()):
            raise InputError(name, f"this is {kind}, not text", _SAVE_AS_TEXT)


def decode(data: bytes, name: str, stated: str | None, code_page: str) -> tuple[str, str]:
    """A file's text, and the encoding that was used."""
    refuse_other_formats(data, name)
    if stated:
        text, encoding, undecodable = _decode_as(data, name, stated), stated, False
    else:
        from bs4 import UnicodeDammit

        guess = UnicodeDammit(data, user_encodings=["utf-8", code_page])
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
    """Lines are numbered as in the file, wrapper and all."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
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


def unwrapped(document: Document) -> Document:
    """Without Project Gutenberg's header, credit and licence."""
    text = document.text
    spans = []
    start = 0
    if "gutenberg" in text[:3000].lower() and (
        found := _START.search(text, 0, 50_000) or _OLD_START.search(text, 0, 50_000)
    ):
        start = (_CREDIT.match(text, found.end()) or found).end()
        spans.append((0, start))
    if found := _END.search(text, max(start, len(text) - 50_000)):
        spans.append((found.start(), len(text)))
    return document.without(spans, _WRAPPER)
