"""This module drops the notes and hidden text that are marked by HTML tags in a plain file."""

import re
from collections import defaultdict

from workbench.text.document import Document, Span
from workbench.text.readers import html_marks
from workbench.text.readers.collection_rules import cut_out

_TAG = re.compile(
    r"<(/?)(a|i|b|em|span|sup|sub|small|div|p|aside|del|rt|rp|ruby|rb|script|style)"
    r"(\s+[\w-]+\s*=[^<>]{0,500})?>",
    re.I,
)
_ATTRIBUTE = re.compile(r"""([\w:-]+)\s*=\s*("[^"]*"|'[^']*'|\S+)""")


def without_marked_notes(document: Document) -> Document:
    """Return a document without the elements that would not be read in a web page.

    An element counts only if it is closed, so an editor's <del> in "<del>eat" stays.
    """
    text = document.text
    if "<" not in text:
        return document
    unclosed: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    spans: list[Span] = []
    for tag in _TAG.finditer(text):
        if not tag[1]:
            unclosed[tag[2].lower()].append(tag)
        elif starts := unclosed[name := tag[2].lower()]:
            start = starts.pop()
            if name in ("ruby", "rb"):
                spans += [start.span(), tag.span()]
            elif _is_unread(name, start, text[start.end() : min(tag.start(), start.end() + 99)]):
                spans.append((start.start(), tag.end()))
    outermost: list[Span] = []
    for span in sorted(spans):
        if not outermost or span[0] >= outermost[-1][1]:
            outermost.append(span)
    return cut_out(document, outermost, "note in HTML tags")


def _is_unread(name: str, start: re.Match[str], opening: str) -> bool:
    pairs = _ATTRIBUTE.findall(start[3] or "")
    attributes = {key.lower(): value.strip("\"'") for key, value in pairs}
    if html_marks.may_be_a_number(attributes):
        return html_marks.is_a_number(attributes, opening)
    return bool(html_marks.why_unread(name, attributes))
