"""This module reads plain text."""

import re
from dataclasses import replace
from html import unescape
from html.entities import html5
from io import IncrementalNewlineDecoder
from unicodedata import normalize

import numpy as np

from workbench.text.document import Document, Dropped, Level
from workbench.text.scan import STRETCH, code_points

_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")  # its letter would join the next word
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_INLINE = "a b i u s em strong span sup sub small big font cite sc"
_BLOCK = "p br hr div pre center blockquote h1 h2 h3 h4 h5 h6 ul ol li table tr td img body html"
_TAG = re.compile(
    rf"<(/?)({'|'.join((_INLINE + ' ' + _BLOCK).split())})(\s+[\w-]+\s*=[^<>]{{0,500}}|\s*/)?>",
    re.I,
)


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
