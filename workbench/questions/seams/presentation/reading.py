"""This module helps a user read a scanned text, with marked passages, concordances and search."""

import re
from collections.abc import Mapping
from statistics import median_high

import numpy as np
from rich.text import Text as Marked

from workbench.analysis.seams.pulls import Pull
from workbench.errors import InputError
from workbench.questions.seams.result import Localization
from workbench.render.plain import one_line, plain
from workbench.text.text import Text

MOST_LINES = 500
_CONTEXT = 16  # tokens on each side, cut to the screen afterwards
_MARGINS = range(60, 101)


def marked_passage(
    seen: Localization, start: int, stop: int, styles: Mapping[Pull, str]
) -> tuple[Marked, list[tuple[int, int]]]:
    """Return the printed passage from token `start` to `stop`, and each token's character span.

    `styles` maps words or other items that move the text's score to display styles, such as a
    colour. Each token that contains such an item is shown in its style.
    """
    printed, spans = seen.text.text.passage(start, stop)
    # Each character stays one character, so that the spans still fit.
    blanks = {ord(c): " " for c in set(printed) if c == "\t" or not plain(c)}
    marked = Marked(_reflowed(printed).translate(blanks))
    for pull, style in styles.items():
        for place in seen.scan.places(pull, start, stop):
            marked.stylize(style, *spans[place])
    return marked, spans


def _reflowed(printed: str) -> str:
    """Join the lines of prose that was hard-wrapped at a margin, and leave other text unchanged.

    The median line length tells them apart: verse is shorter, and unwrapped paragraphs are longer.
    """
    lengths = [len(line) for line in printed.split("\n") if line.strip()]
    if lengths and median_high(lengths) in _MARGINS:
        return re.sub(r"(?<=\S)\n(?=\S)", " ", printed)
    return printed


def concordance(text: Text, places: list[int], near: int) -> dict[int, tuple[str, str, str]]:
    """Return concordance lines for the `MOST_LINES` places that are closest to the token `near`.

    The result maps a token's position to its left context, its word and its right context.
    """
    lines = {}
    for token in sorted(places, key=lambda token: abs(token - near))[:MOST_LINES]:
        first = max(0, token - _CONTEXT)
        printed, spans = text.passage(first, token + _CONTEXT)
        a, b = spans[token - first]
        before, after = one_line(f"{printed[:a]}|")[:-1], one_line(f"|{printed[b:]}")[1:]
        lines[token] = before, one_line(printed[a:b]), after
    return dict(sorted(lines.items()))


def keyword_line(line: tuple[str, str, str], side: int) -> Marked:
    """Format a concordance line with `side` characters of context on each side of the keyword."""
    before, word, after = line
    return Marked.assemble(before[-side:].rjust(side), (word, "bold underline"), after[:side])


def find_place(text: Text, typed: str, words: list[str], cursor: int) -> int:
    """Return the position of the token that the user asked for, or raise InputError.

    `typed` is tried as a citation and then as a token number. Failing both, the result is the next
    occurrence of `words` after the cursor, wrapping round to the first.
    """
    for citation in (typed, f"token {typed}"):
        if (token := text.find(citation)) is not None:
            return token
    if places := occurrences(text, words):
        return next((token for token in places if token > cursor), places[0])
    example = f'"{text.cite(cursor)}", a token below {len(text):,}'
    cause = "this text has no such place and no such words"
    raise InputError(f'"{typed}"', cause, f"Type a place such as {example}, or a few words.")


def occurrences(text: Text, words: list[str]) -> list[int]:
    """Return the token positions at which a sequence of words begins in the text."""
    if not words or not all(word in text.types for word in words):
        return []
    places = np.arange(len(text) - len(words) + 1)
    for offset, word in enumerate(words):
        places = places[text.tokens[places + offset] == text.types.index(word)]
    return [int(place) for place in places]
