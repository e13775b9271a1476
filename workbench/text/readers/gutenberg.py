"""This module takes off Project Gutenberg's wrapper: its header, credit, notes and licence."""

import re

from workbench.text.document import PUBLISHED_BY, Document, Span

_START = re.compile(
    r"\*\*\* ?START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG[^*]{0,300}\*+", re.I
)
_SMALL_PRINT_ENDS = re.compile(r"\*END\*? ?THE SMALL PRINT.*")
_END = re.compile(
    r"\n[ \t]*(?:\*\*\* ?END OF|End of|Ende dieses) (?:(?i:the|this) )?(?:COPYRIGHTED )?"
    r"(?i:Proje[ck]t Gutenberg)"
)
_TITLE_LINE = re.compile(r"\W*(?:The )?Project Gutenberg(?:'s)? E-?(?:text|book)\b.*", re.I)
_CREDIT = re.compile(r"\s*(?:Produced by|E-?text prepared by|Transcribed from) .*(?:\n.+){0,6}")
_NOTE = re.compile(
    r"\s*(?:Note: +Project Gutenberg|This (?:Project Gutenberg )?E-?(?:text|book) was "
    r"(?:prepared|produced|created|scanned)).*(?:\n.+){0,12}",
    re.I,
)
_FIELD = re.compile(
    r"(?m)^(Title|Author|Language|Editor|Original [Pp]ublication): +(\S.*(?:\n {3,}\S.*)?)"
)
_NUMBER = re.compile(r"\[E-?(?:book|text) #(\d+)\]", re.I)
_WRAPPER = "Project Gutenberg's wrapper"
_REACH = 50_000  # characters from either end


def unwrapped(document: Document) -> Document:
    """Return a document without Gutenberg's wrapper, even if several books were joined in it."""
    text = document.text
    if "gutenberg" not in text[:3000].lower():
        end = _END.search(text, max(0, len(text) - _REACH))
        return document.without([(end.start(), len(text))] if end else [], _WRAPPER)
    end = _END.search(text)
    reach = min(_REACH, end.start() if end else _REACH)
    start = _START.search(text, 0, reach) or _SMALL_PRINT_ENDS.search(text, 0, reach)
    spans: list[Span] = []
    start, cut_from = start or _TITLE_LINE.match(text), 0
    while start:
        spans.append((cut_from, (_CREDIT.match(text, start.end()) or start).end()))
        if end and end.start() < spans[-1][1]:
            end = _END.search(text, spans[-1][1])
        start, cut_from = end and _START.search(text, end.end()), end.start() if end else 0
    spans += [(end.start(), len(text))] if end else []
    document, notes = document.without(spans, _WRAPPER), 0
    while note := _NOTE.match(document.text, notes, 3000) or (
        _CREDIT.match(document.text, notes, 3000) if notes else None
    ):
        notes = note.end()
    return document.without([(0, notes)] if notes else [], _WRAPPER, once_read=True)


def gutenberg_header(text: str) -> dict[str, str]:
    """Return what Project Gutenberg's header says of a book, its printed edition and its number."""
    head = text[:3000]
    if "gutenberg" not in head.lower():
        return {}
    fields = _FIELD.findall(head := _START.split(head)[0])
    header = {key.lower(): " ".join(value.split()) for key, value in reversed(fields)}
    printed = [header.pop(key) for key in ("editor", "original publication") if key in header]
    if printed:
        header["edition"] = ", ".join(printed)
    if number := _NUMBER.search(head):
        header[PUBLISHED_BY] = f"Project Gutenberg {number[1]}"
    return header
