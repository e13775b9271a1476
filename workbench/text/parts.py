"""This module takes parts of a document, by citation, by pattern or by token."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import normalize

from workbench.errors import InputError, listing
from workbench.text.document import Document, Level, Span
from workbench.text.headings import LEVELS, heading_levels, headings_in
from workbench.text.language import Language
from workbench.text.scan import spans as word_spans
from workbench.text.text import is_division, with_punctuation

if TYPE_CHECKING:
    import regex

BEFORE_PIECES = "outside the pieces"
PATIENCE = 2.0  # seconds for a pattern, and more for a long text
_RANGE = re.compile(r"(.+?) ?[-–] ?(.+)")
_NUMBER = re.compile(r"[0-9]{1,9}")


def compiled(pattern: str) -> "regex.Pattern[str]":
    """Compile a pattern from study.toml, in which `^` and `$` match at each line."""
    import regex

    return regex.compile(normalize("NFC", pattern), regex.MULTILINE)


def matches(pattern: str, text: str, name: str) -> list["regex.Match[str]"]:
    seconds = PATIENCE + len(text) / 500_000
    try:
        return [m for m in compiled(pattern).finditer(text, timeout=seconds) if m.end() > m.start()]
    except (TimeoutError, MemoryError) as error:
        cause = f"the pattern '{pattern}' takes too long"
        raise InputError(name, cause, "Simplify it: avoid a repeat inside a repeat.") from error


def drop(document: Document, pattern: str, name: str) -> Document:
    spans = sorted(match.span() for match in matches(pattern, document.text, name))
    return document.without(spans, drop_reason(pattern))


def drop_reason(pattern: str) -> str:
    return f"pattern '{pattern}'"


def headed(document: Document, patterns: Mapping[str, str], name: str) -> Document:
    """Add levels, coarsest first, whose units each begin at a match of their pattern."""
    levels: list[Level] = []
    for key, pattern in patterns.items():
        marks = [(start, label) for (start, _), label in _headings(document, pattern, name)]
        level = Level.from_marks(key.casefold(), marks, len(document.text))
        for outer in levels:  # a book's last chapter does not run on into the next book
            level = level.within(outer) if len(outer.units) < len(marks) else level
        levels.append(level)
    for level in reversed(levels):
        document = document.with_level(level)
    return document


class Piece(NamedTuple):
    label: str  # a repeat of "3" is "3-2nd", which cannot be read as a citation
    older: str  # as the first release had it: "3.2"
    spans: Sequence[Span]


def pieces(document: Document, pattern: str, name: str) -> tuple[list[Piece], str]:
    """Return the piece after each heading that a pattern matches, and the text before the first."""
    headings = _headings(document, pattern, name)
    stops = [start for (start, _), _ in headings[1:]] + [len(document.text)]
    found = [((a, stop), label) for ((_, a), label), stop in zip(headings, stops, strict=True)]
    return labelled_pieces(found), document.text[: headings[0][0][0]]


def labelled_pieces(found: Sequence[tuple[Span, str]]) -> list[Piece]:
    labels = [label for _, label in found]
    new, old = _distinct(labels, lambda n: f"-{_ordinal(n)}"), _distinct(labels, lambda n: f".{n}")
    return list(map(Piece, new, old, ([span] for span, _ in found)))


def repeats_a_label(piece: str) -> bool:
    return bool(re.search(r"-\d+(?:st|nd|rd|th)$", piece))


def _ordinal(n: int) -> str:
    return (
        f"{n}{'th' if n % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th')}"
    )


def _distinct(labels: Sequence[str], suffix: Callable[[int], str]) -> list[str]:
    seen: Counter[str] = Counter()
    found: dict[str, None] = {}
    for label in labels:
        unique = label
        while unique in found:
            seen[label] += 1
            unique = label + suffix(seen[label] + 1)
        found[unique] = None
    return list(found)


def _headings(document: Document, pattern: str, name: str) -> list[tuple[Span, str]]:
    """A heading's label is the pattern's first group, or else its place in the order."""
    found = sorted(matches(pattern, document.text, name), key=lambda match: match.start())
    if not found:
        lines = [line.strip() for line in document.text[:200_000].split("\n")]
        short = dict.fromkeys(f'"{line}"' for line in lines if 0 < len(line) < 30)
        remedy = f"Correct it. The file's short lines are: {listing(short) or 'none'}."
        raise InputError(name, f"the pattern '{pattern}' matches nothing", remedy)
    return [
        (match.span(), " ".join(((match.re.groups and match[1]) or str(place)).split()))
        for place, match in enumerate(found, 1)
    ]


def part(document: Document, wanted: Mapping[str, Sequence[str]], name: str) -> Document:
    """Return the part of a document that fits every key, as of {"book": ["3"], "line": ["1-4"]}."""
    named = {key.casefold().removesuffix("s") for key in wanted}
    if named & set(LEVELS) and not any(map(is_division, document.levels)):
        found = heading_levels(headings_in(document.text), len(document.text))
        document = replace(document, levels=[*found, *document.levels])
    order = [level.name for level in document.levels]
    by_level = {_level_name(key, order, name): values for key, values in wanted.items()}
    for key in sorted(by_level, key=lambda key: (key == "line", order.index(key))):
        level = next((level for level in document.levels if level.name == key), Level.of(key, []))
        spans: list[Span] = []
        for first, last in _runs(level, by_level[key], name):
            if level.labels:
                edges = level.units[first : last + 1, :2].tolist()
            else:
                edges = [[int(level.units[first, 0]), int(level.units[last, 1])]]
            for start, stop in edges:
                if (
                    spans
                    and start - spans[-1][1] < 9
                    and not document.text[spans[-1][1] : start].strip()
                ):
                    start = spans.pop()[0]
                spans.append((start, stop))
        document = document.take(spans)
    return document


def _runs(level: Level, wanted: Sequence[str], name: str) -> list[Span]:
    """Return the first and last unit of each run that is chosen, without visiting every unit."""
    if level.labels or not len(level.units):
        return [(unit, unit) for unit in choose(level.unit_labels(), wanted, level.name, name)]
    numbers = level.units[:, 2]
    runs: list[Span] = []
    for item in (item.strip() for value in wanted for item in value.split(",")):
        ends = span.groups() if (span := _RANGE.fullmatch(item)) else (item, item)
        for end in ends:
            if not _NUMBER.fullmatch(end) or not numbers[0] <= int(end) <= numbers[-1]:
                remedy = f"Its lines run from {numbers[0]} to {numbers[-1]}."
                raise InputError(name, f'there is no line "{end}"', remedy)
        first, last = bisect_left(numbers, int(ends[0])), bisect_right(numbers, int(ends[1])) - 1
        if first > last:
            raise InputError(name, f'line "{item}" runs backwards', "Swap its ends.")
        runs.append((first, last))
    merged: list[Span] = []
    for first, last in sorted(runs):
        if merged and first <= merged[-1][1]:
            first, last = merged[-1][0], max(last, merged.pop()[1])
        merged.append((first, last))
    return merged


def _level_name(key: str, levels: Sequence[str], name: str) -> str:
    for spelling in (key.casefold(), key.casefold().removesuffix("s")):
        if spelling in levels:
            return spelling
    remedy = f"It has: {listing(levels, 16) or 'no divisions'}."
    if levels == ["line"]:
        remedy += f" To find headings in plain text, add cite = {{ {key} = 'PATTERN' }}."
    raise InputError(name, f'the file has no "{key}"', remedy)


def choose(labels: Sequence[str], wanted: Sequence[str], level: str, name: str) -> list[int]:
    """Return the indices of the labels that "3", "8-21, 38" or "IV-IX" means. All must exist."""
    folded = [label.casefold() for label in labels]
    present = set(folded)
    chosen: set[int] = set()
    for value in (normalize("NFC", value).casefold().strip() for value in wanted):
        for item in [value] if value in present else [v.strip() for v in value.split(",")]:
            span = None if item in present else _RANGE.fullmatch(item)
            first, last = span.groups() if span else (item, item)
            if missing := [end for end in (first, last) if end not in present]:
                raise _absent(missing[0], labels, level, name)
            if not (found := _between(folded, first, last)):
                raise InputError(name, f'{level} "{item}" runs backwards', "Swap its ends.")
            chosen.update(found)
    return sorted(chosen)


def _between(labels: Sequence[str], first: str, last: str) -> list[int]:
    if first == last:
        return [place for place, label in enumerate(labels) if label == first]
    if _NUMBER.fullmatch(first) and _NUMBER.fullmatch(last):
        # By value, since editors transpose lines; "12a" goes with 12.
        low, high = int(first), int(last)
        numbers = enumerate(map(_NUMBER.match, labels))
        return [place for place, number in numbers if number and low <= int(number[0]) <= high]
    found: list[int] = []
    start = None
    for place, label in enumerate(labels):
        if label == first and start is None:
            start = place
        if label == last and start is not None and labels[place + 1 : place + 2] != [last]:
            found += range(start, place + 1)
            start = None
    return found


def _absent(label: str, labels: Sequence[str], level: str, name: str) -> InputError:
    distinct = list(dict.fromkeys(labels))
    if len(distinct) > 16:
        remedy = f"It has {len(distinct):,}: {', '.join(distinct[:6])} … {distinct[-1]}."
    else:
        remedy = f"It has: {listing(distinct, 16)}." if distinct else "This part has none."
    return InputError(name, f'there is no {level} "{label}"', remedy)


def token_range(document: Document, language: Language, start: int, stop: int) -> Document:
    """Return a document's tokens from `start` up to `stop`, or to its end if that comes first."""
    starts, stops = word_spans(document.text, language)
    if start == 0 and stop >= len(starts):
        return document
    starts, stops = starts[start:stop], stops[start:stop]
    if not len(starts):
        return Document("")
    return document.take([with_punctuation(document.text, int(starts[0]), int(stops[-1]))])
