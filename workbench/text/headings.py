"""This module finds ordinary headings of books, chapters, acts and scenes without a pattern."""

import re
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from workbench.text.document import Level, Span
from workbench.text.numerals import value_of

# Coarsest first.
_WORDS = {
    "volume": "volume vol tome band tomus",
    "part": "part partie teil theil parte pars",
    "book": "book livre buch liber libro",
    "act": "act acte akt aufzug actus atto acto",
    "chapter": "chapter chap chapitre kapitel capitel caput capitolo capítulo hoofdstuk глава",
    "canto": "canto chant gesang",
    "letter": "letter lettre brief epistula epistola",
    "scene": "scene scène szene auftritt scena scaena scœna scæna escena",
}
LEVELS = tuple(_WORDS)
_LEVEL_OF = {word: level for level, words in _WORDS.items() for word in words.split()}
_KEYWORD = "|".join(_LEVEL_OF)
_NUMBERED = re.compile(
    rf"(?i:(?:the +)?(?:(?P<word>{_KEYWORD})\.? +(?:the +)?(?P<number>\w+(?:-(?![-\d])\w+)?)"
    rf"|(?P<ordinal>\w+)\.? +(?P<noun>{_KEYWORD})\b))"
)
_CHINESE = re.compile(r"第(\w{1,6}?)([回章卷])(?!\w)")
_BARE = re.compile(r"([IVXLC]{1,8}|\d{1,3})(?:\.?$|\.(?:-+|—| +)(?=\W?[A-Z]))")
_LINE = re.compile(r"(?m)^[^\S\n]*[#*_\[]* ?(\S[^\n]{0,99})$")
_FILLERS = " \t.,:;-–—*_]"
_ENTRY = 200  # characters; a heading with less under it may be a line of the contents
_FEWEST_ENTRIES = 5


class Headline(NamedTuple):
    """This is a heading found in a text, with its level, its number and the span of its line."""

    level: str
    number: int
    line: Span


def headings_in(text: str) -> list[Headline]:
    """Return a text's headings in order, leaving out the lines of a table of contents."""
    named: dict[str, list[Headline]] = {}
    bare = []
    for line in _LINE.finditer(text):
        words = line[1].rstrip()
        set_off = text.endswith("\n\n", 0, line.start()) or line.start() < 2
        for level, number in _named(words, set_off):
            named.setdefault(level, []).append(Headline(level, number, line.span()))
        if set_off and (match := _BARE.match(words)) and (value := value_of(match[1])):
            bare.append(Headline("chapter", value, line.span()))
    kept = {level: _without_contents(headings, len(text)) for level, headings in named.items()}
    kept = {level: headings for level, headings in kept.items() if len(headings) > 1}
    if not kept.keys() & {"chapter", "act", "scene", "letter", "canto"}:
        kept["chapter"] = _in_sequence(_without_contents(bare, len(text)))
    return sorted(
        (heading for headings in kept.values() for heading in headings),
        key=lambda heading: heading.line,
    )


def is_heading(line: str) -> bool:
    """Return whether a line is only a numbered heading, such as "CHAPTER XII." or "Act 2"."""
    match = _NUMBERED.fullmatch(line.strip(_FILLERS))
    return bool(match and value_of(match["number"] or match["ordinal"]))


def heading_levels(headings: Sequence[Headline], end: int) -> list[Level]:
    """Return a citation level for each kind of heading that is present, coarsest first."""
    levels: list[Level] = []
    for name in LEVELS:
        if marks := [(head.line[0], str(head.number)) for head in headings if head.level == name]:
            level = Level.from_marks(name, marks, end)
            for outer in levels:
                level = level.within(outer)
            levels.append(level)
    return levels


def _named(line: str, set_off: bool) -> Iterator[tuple[str, int]]:
    """Yield the level and number of each heading in a line. "ACT II. SCENE 1" gives two."""
    if (match := _CHINESE.match(line)) and (number := value_of(match[1])):
        yield "book" if match[2] == "卷" else "chapter", number
    while not line[:1].islower() and (match := _NUMBERED.match(line)):
        number, rest = value_of(match["number"] or match["ordinal"]), line[match.end() :]
        line = rest.lstrip(_FILLERS)
        # A sentence may begin with "Chapter 3 of", and a wrapped line with anything.
        titled = not line[:1].islower() and (set_off or (match["word"] or match["noun"]).isupper())
        level = _LEVEL_OF.get((match["word"] or match["noun"]).lower())
        if not (number and level) or (line and not titled and not _NUMBERED.match(line)):
            return
        yield level, number


def _without_contents(found: Sequence[Headline], end: int) -> list[Headline]:
    """Return the headings without those that seem to be entries in a table of contents."""
    starts = [*(heading.line[0] for heading in found[1:]), end]
    sizes = [start - heading.line[0] for heading, start in zip(found, starts, strict=False)]
    if len(found) >= _FEWEST_ENTRIES and median(sizes) < _ENTRY and 10 * sizes[-1] > 9 * end:
        return []  # the contents alone, of a text whose own headings are gone or were not found
    longest: dict[int, int] = {}  # under each number, further on
    again, slight = [False] * len(found), [False] * (len(found) + 1)
    for i in reversed(range(len(found))):
        later = longest.get(found[i].number, 0)
        again[i], slight[i] = later > 0, sizes[i] < _ENTRY and later > 5 * sizes[i]
        longest[found[i].number] = max(later, sizes[i])
    numbers = [*(heading.number for heading in found), 0]

    def listed(i: int) -> bool:
        if slight[i]:
            return i == 0 or slight[i - 1] or slight[i + 1] or numbers[i + 1] == numbers[i]
        # The last entry has the preface under it.
        return again[i] and slight[i - 1] and numbers[i - 1] + 1 == numbers[i] >= numbers[i + 1]

    return [heading for i, heading in enumerate(found) if not listed(i)]


def _in_sequence(found: Sequence[Headline]) -> list[Headline]:
    """Return the bare numbers that count upwards, since only such numbers can be headings."""
    kept: list[Headline] = []
    for heading, after in zip(found, [*found[1:], None], strict=False):
        last = kept[-1].number if kept else 0
        if heading.number - last in (1, 2) or (heading.number == 1 and after and after.number == 2):
            kept.append(heading)
    return kept if len(kept) > 2 and 2 * len(kept) > len(found) else []
