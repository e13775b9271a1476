"""From a documented division, given by places in the source, to positions among a text's tokens.

The workbench itself reads the opening of each stretch, which is then looked up in its reading of
the whole text. So the truth stays on its words when a reader or a tokeniser changes.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.casebook import product
from benchmarks.casebook.library import CaseError, Text
from benchmarks.casebook.schema import Change, Stretch
from benchmarks.casebook.scoring import Span

OPENING_TOKENS = 20  # of a stretch, which must occur together only once in the text
OPENING_LINES = 40  # of the file, which are read to get those tokens


def true_division(case: Change, text: Text, scratch: Path) -> list[Span]:
    """The documented stretches, as ranges of the tokens that the workbench reads in the text."""
    stretches = case.stretches or _headed_stretches(text, case.headings or "")
    openings = [
        _opening(text, stretch, f"stretch-{number}", scratch)
        for number, stretch in enumerate(stretches[1:], 2)
    ]
    tokens = product.tokens(product.write_study(scratch / "truth", [text, *openings]))
    if unread := [each.id for each in (text, *openings) if each.id not in tokens]:
        raise CaseError(f"Nothing could be read for {', '.join(unread)}.")
    starts = [
        0,
        *(position(tokens[each.id][:OPENING_TOKENS], tokens[text.id]) for each in openings),
    ]
    if starts != sorted(set(starts)):
        raise CaseError("The stretches are not in the order of the text.")
    stops = [*starts[1:], len(tokens[text.id])]
    return list(map(Span, starts, stops, (stretch.hand for stretch in stretches)))


def position(phrase: Sequence[str], tokens: Sequence[str]) -> int:
    """The index at which a phrase begins. It must occur exactly once."""
    starts = [
        start
        for start, token in enumerate(tokens)
        if token == phrase[0] and tokens[start : start + len(phrase)] == phrase
    ]
    if len(starts) != 1:
        raise CaseError(f'"{" ".join(phrase)}" occurs {len(starts)} times in the text, not once.')
    return starts[0]


def _lines(text: Text) -> list[str]:
    encoding = text.settings.get("encoding", "utf-8-sig")
    return [line.decode(encoding) for line in text.path.read_bytes().splitlines()]


def _headed_stretches(text: Text, pattern: str) -> list[Stretch]:
    """A stretch for each line that matches. The pattern's first group is the name of its hand."""
    stretches = [
        Stretch(hand=heading[1].strip(), line=number)
        for number, line in enumerate(_lines(text), 1)
        if (heading := re.search(pattern, line))
    ]
    if len(stretches) < 2:
        raise CaseError(f"The pattern '{pattern}' matches fewer than two headings.")
    return stretches


def _opening(text: Text, stretch: Stretch, name: str, scratch: Path) -> Text:
    """A text that begins where the stretch does."""
    if stretch.words:
        (quotation := scratch / f"{name}.txt").write_text(stretch.words, "utf-8")
        return replace(text, id=name, path=quotation, settings={})
    part = (
        {"line": f"{stretch.line}-{stretch.line + OPENING_LINES}"} if stretch.line else stretch.part
    )
    return replace(text, id=name, settings={**text.settings, "part": part})
