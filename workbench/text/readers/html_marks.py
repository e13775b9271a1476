"""This module tells from an HTML element's name and attributes whether it is the author's text."""

import re
from collections.abc import Mapping

Attributes = Mapping[str, str | None]

_UNREAD = frozenset(
    "script style title nav noscript noembed noframes template iframe audio video canvas svg math "
    "rt rp rtc select datalist textarea button del epub:case".split()
)
_FRAMES = "html", "body", "main", "article"  # their classes describe the page, as in "footnotes"
_NOTE_CLASS = re.compile(
    r"(?:mso|sd|end)?(?:foot|end|rear)-?notes?(?:[-_]*(?:\d+|mark|marker|ref|reference|anc|anchor"
    r"|call|link|back|backref|backlink|return|sym|num|number|label|text|body|content|def|definition"
    r"|item|list|block|area|section|container|wrapper|title|heading))?"
    r"|noteref|fnanchor|fnref"
)
_NUMBER_CLASS = re.compile(r"(?:ws-)?(?:page|line)[-_]?(?:num|number|no)|x-ebookmaker-pageno")
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:(?:pg?|page|s|seite|f|fol)\W*)?(?:\d+[a-z]?|[ivxlc]+)?\W*")
_LONGEST_NUMBER = 40  # characters, as in "[Vol. II, page 123]"
# These are terms of EPUB's Structural Semantics Vocabulary. ARIA's roles put "doc-" before them.
_NOT_THE_WORK = frozenset(
    "footnote footnotes endnote endnotes rearnote rearnotes noteref backlink annotation annoref "
    "toc toc-brief landmarks page-list pagelist pageheader pagefooter loi lot loa lov index "
    "bibliography glossary cover titlepage halftitlepage seriespage copyright-page imprint "
    "imprimatur colophon contributors other-credits credits errata revision-history".split()
)
_HIDING = re.compile(r"(?i)(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)")


def semantics(attributes: Attributes) -> list[str]:
    """Return the terms by which `epub:type` and `role` say what an element is."""
    roles = (attributes.get("role") or "").lower().split()
    types = (attributes.get("epub:type") or "").lower().split()
    return [*types, *(role[4:] for role in roles if role.startswith("doc-"))]


def why_unread(name: str, attributes: Attributes) -> str:
    """Return the reason why an element is not text, or "" if it may be."""
    if name in _UNREAD or (name == "dialog" and "open" not in attributes):
        return f"<{name}>"
    if not attributes:
        return ""
    if term := next((term for term in semantics(attributes) if term in _NOT_THE_WORK), ""):
        return f"<{name}> {term}"
    if name in _FRAMES[:2]:
        return ""  # a script shows a hidden page when it has loaded
    is_hidden = attributes.get("hidden", "until-found") != "until-found"
    if is_hidden or _HIDING.search(attributes.get("style") or ""):
        return "hidden text"
    if attributes.get("role") == "navigation":
        return "<nav>"
    notes = () if name in _FRAMES else filter(_NOTE_CLASS.fullmatch, _classes(attributes))
    return next((f"<{name}> {note}" for note in notes), "")


def may_be_a_number(attributes: Attributes) -> bool:
    """Return whether an element is marked as a page break, or as the number of a page or line."""
    return _is_marked_as_number(attributes) or "pagebreak" in _classes(attributes)


def is_a_number(attributes: Attributes, text: str) -> bool:
    """Return whether such an element holds only a number, and not the text that follows it."""
    if len(text := text.strip()) > _LONGEST_NUMBER:
        return False
    return _is_marked_as_number(attributes) or bool(_PAGE_NUMBER.fullmatch(text))


def _is_marked_as_number(attributes: Attributes) -> bool:
    classes = _classes(attributes)
    return "pagebreak" in semantics(attributes) or any(map(_NUMBER_CLASS.fullmatch, classes))


def _classes(attributes: Attributes) -> list[str]:
    return (attributes.get("class") or "").lower().split()
