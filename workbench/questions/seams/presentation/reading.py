"""This module helps a user read a scanned text, with marked passages and search."""

import re
from collections.abc import Mapping
from statistics import median_high

from rich.text import Text as Marked

from workbench.analysis.features.phrases import phrase_starts
from workbench.analysis.seams.pulls import Pull
from workbench.errors import InputError
from workbench.questions.seams.result import Localization
from workbench.render.plain import plain
from workbench.text.text import Text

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


def find_place(text: Text, typed: str, words: list[str], cursor: int) -> int:
    """Return the position of the token that the user asked for, or raise InputError.

    `typed` is tried as a citation and then as a token number. Failing both, the result is the next
    occurrence of `words` after the cursor, wrapping round to the first.
    """
    for citation in (typed, f"token {typed}"):
        if (token := text.find(citation)) is not None:
            return token
    if places := phrase_starts(text.types, text.tokens, words).tolist():
        return int(next((token for token in places if token > cursor), places[0]))
    example = f'"{text.cite(cursor)}", a token below {len(text):,}'
    cause = "this text has no such place and no such words"
    raise InputError(f'"{typed}"', cause, f"Type a place such as {example}, or a few words.")
