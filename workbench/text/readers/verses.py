"""This module reads text whose every line opens with its reference, as Tesserae's and Bibles do."""

import re
from dataclasses import replace

from workbench.text.document import Document, Level

_TESSERAE = re.compile(r"(?m)^<[^<>=\n]{1,80} [\w.-]{1,30}>(?=\s)")
_VERSE = re.compile(r"(?m)^((?:\d ?)?[^\W\d]{2,20})\.? (\d{1,3}):(\d{1,3})\b")
_LINES = 40  # that are looked at, to recognise such a file
_TITLE = 200  # characters


def _opens_most_lines(reference: re.Pattern[str], text: str, least: int) -> bool:
    lines = [line for line in text[:20_000].split("\n") if line.strip()][:_LINES]
    return sum(bool(reference.match(line)) for line in lines) >= max(least, 0.6 * len(lines))


def with_references(document: Document, tesserae: bool = False) -> Document:
    """The references become citations, and are no longer text."""
    text = document.text
    if tesserae or _opens_most_lines(_TESSERAE, text, 2):
        found = list(_TESSERAE.finditer(text))
        places = [match[0].strip("<>").split()[-1].split(".") for match in found]
        depth = min(max(map(len, places), default=1), 3)
        names = [("line",), ("book", "line"), ("book", "chapter", "section")][depth - 1]
        places = [[*[""] * depth, *place][-depth:] for place in places]
    elif _opens_most_lines(_VERSE, text, 2):
        found = list(_VERSE.finditer(text))
        names, places = ("book", "chapter", "verse"), [list(match.groups()) for match in found]
    else:
        return document
    levels = nested_levels(names, [match.start() for match in found], places, len(text))
    own = [level for level in document.levels if level.name not in names]
    spans = [match.span() for match in found]
    if found and found[0].start() < _TITLE:
        spans[0] = 0, spans[0][1]
    return replace(document, levels=[*levels, *own]).without(spans, "title and references", True)


def nested_levels(
    names: tuple[str, ...], starts: list[int], places: list[list[str]], end: int
) -> list[Level]:
    """Return the levels that the lines' references give, but no outer one with a single unit."""
    levels = []
    for depth, name in enumerate(names, 1):
        marks = [
            (start, place[depth - 1])
            for start, place, before in zip(starts, places, [[], *places], strict=False)
            if place[:depth] != before[:depth]
        ]
        if len(marks) > 1 or (marks and depth > 1):
            levels.append(Level.from_marks(name, marks, end))
    return levels
