"""This module reads text whose every line opens with its reference, as Tesserae's and Bibles do."""

import re
from dataclasses import replace

from workbench.text.document import Document, Level

_TESSERAE = re.compile(r"(?m)^<[^<>=\n]{1,80} (?:[\w.-]{1,30}|(?=[^\s>]*\d)[^\s<>=]{1,40})>(?=\s)")
_ANY_REFERENCE = re.compile(
    r"(?m)^[^\S\n]*<[^\s<>][^<>\n]{0,120}>"
)  # in a file known as Tesserae's
_LEVELS = (
    ("line",),
    ("book", "line"),
    ("book", "chapter", "section"),
    ("book", "chapter", "section", "subsection"),
)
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
        references = (_ANY_REFERENCE if tesserae else _TESSERAE).finditer(text)
        found = [match for match in references if not _is_supplement(match[0])]
        names, places = _places([match[0].strip()[1:-1].split()[-1] for match in found])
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


def _is_supplement(bracketed: str) -> bool:
    """Return whether the brackets that open a line hold an editor's word, and no reference."""
    return not re.search(r"[\d.]", bracketed)


def _places(references: list[str]) -> tuple[tuple[str, ...], list[list[str]]]:
    """Return the levels of references such as "8.1.1", and each one's label at every level.

    A reference with more parts than the rest keeps its book, and has the others in its last label.
    """
    depths = [reference.count(".") + 1 for reference in references]
    mostly_deep = 2 * sum(depth > 3 for depth in depths) >= len(depths)
    depth = min(max(depths, default=1), 4 if mostly_deep else 3)
    places = [reference.split(".", depth - 1) for reference in references]
    if depth == 4:
        return _LEVELS[3], [[*place, "", "", ""][:4] for place in places]
    return _LEVELS[depth - 1], [[*[""] * depth, *place][-depth:] for place in places]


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
