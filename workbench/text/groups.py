"""This module finds the parts of a text that are scattered through it, such as a speaker's words.

Each way of grouping is a level whose units share their labels. A group is all the units of a label.
"""

import re
from collections import Counter

import numpy as np

from workbench.text.document import SPEAKER, VERSE_LINE, Document, Level, Span

FORM = "form"
_NAMES = {SPEAKER: "speaker character", FORM: "form verse prose"}
SPEECH_PREFIX = re.compile(r"[ \t_]*([^\W\d_][\w’']{0,18}(?: [^\W\d_][\w’']{1,18})?)[.:]_?(?=\s)")
_NO_SPEAKERS = frozenset("mr mrs ms dr st m mm mme yes no oh ah well nay why come".split())
_FEWEST_SPEECHES = 5  # of a speaker who is known only by a prefix
_SHORT_LINES = re.compile(r"(?:^[ \t]*\S[^\n]{8,56}\n){4,}", re.MULTILINE)
_LETTER = re.compile(r"[^\W\d_]")


def grouping_named(typed: str) -> str | None:
    """Return the grouping that a name such as "speakers" or "verse or prose" means, if any."""
    words = {word.removesuffix("s") for word in re.findall(r"[a-z]+", typed.casefold())}
    words -= {"or", "and"}
    return next((name for name, own in _NAMES.items() if words and words <= {*own.split()}), None)


def grouping_title(name: str) -> str:
    """Return the name of a level or a grouping as it is offered to the user."""
    return "form, verse or prose" if name == FORM else name


def groupings(document: Document) -> dict[str, Level]:
    """Return by name each grouping that parts a document into two groups or more."""
    levels = _speeches(document), _forms(document)
    return {level.name: level for level in levels if len(np.unique(level.units[:, 2])) > 1}


def spans_by_label(level: Level) -> dict[str, list[Span]]:
    """Return the spans of printed text that each label has, in order of first appearance."""
    groups: dict[str, list[Span]] = {}
    for (start, stop, _), label in zip(level.units.tolist(), level.unit_labels(), strict=True):
        groups.setdefault(label, []).append((start, stop))
    return groups


def marked_verses(document: Document) -> list[Span]:
    """Return the span of each line that the file marks as a verse. Plain text marks none."""
    level = _own(document, VERSE_LINE)
    return [(start, stop) for start, stop, _ in level.units.tolist()] if level else []


def verse_spans(document: Document) -> list[Span]:
    """Return the spans that the file marks as verse, or else those of four short lines in a row."""
    short_lines = (found.span() for found in _SHORT_LINES.finditer(document.text))
    return marked_verses(document) or list(short_lines)


def speech_prefixes(printed: str) -> str | None:
    """Return a pattern for the speakers' names that open a play's speeches, if a text has them."""
    lines = [line for line in map(str.strip, printed.split("\n")) if line]
    speakers = Counter(prefix[1] for prefix in map(SPEECH_PREFIX.match, lines) if prefix)
    names = sorted(
        n for n, times in speakers.items() if times >= _FEWEST_SPEECHES and _is_a_name(n)
    )
    if len(names) > 1 and 20 * sum(speakers[name] for name in names) > len(lines):
        return rf"^[ \t_]*(?:{'|'.join(names)})[.:]_?(?=\s)"
    return None


def _is_a_name(prefix: str) -> bool:
    return prefix[0].isupper() and prefix.lower() not in _NO_SPEAKERS


def _own(document: Document, name: str) -> Level | None:
    return next((level for level in document.levels if level.name == name), None)


def _speeches(document: Document) -> Level:
    """Return the speeches that the file marks, or else those that follow a speaker's name."""
    if level := _own(document, SPEAKER):
        return level
    text, prefixes = document.text, []
    if speech_prefixes(text):  # then a name that is seldom seen is a speaker's too
        named = re.finditer(f"(?m)^{SPEECH_PREFIX.pattern}", text)
        prefixes = [prefix for prefix in named if _is_a_name(prefix[1])]
    stops = [*(prefix.start() for prefix in prefixes[1:]), len(text)]
    speeches = (
        (prefix.end(), stop, prefix[1].title())
        for prefix, stop in zip(prefixes, stops, strict=False)
    )
    return Level.of(SPEAKER, speeches, cited=False)


def _forms(document: Document) -> Level:
    """Return the runs of verse, and the runs of prose between them."""
    text, end = document.text, 0
    runs: list[tuple[int, int, str]] = []
    for start, stop in [*verse_spans(document), (len(text), len(text))]:
        if _LETTER.search(text, end, start):
            runs.append((end, start, "prose"))
        if start < stop:
            start = runs.pop()[0] if runs and runs[-1][2] == "verse" else start
            runs.append((start, stop, "verse"))
        end = stop
    return Level.of(FORM, runs, cited=False)
