"""This module makes regular expressions for debris, which is text that is not the author's.

A pattern is made either from one line or from what a text repeats.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.text.enclitics import APART
from workbench.text.groups import SPEECH_PREFIX, speech_prefixes
from workbench.text.headings import Headline, headings_in
from workbench.text.parts import matches

_NUMBER = r"(?:\d+|[IVXLC]+)"
_PIECES = re.compile(r"(\d+|\b[IVXLC]{2,}\b|(?<=\w )[IVXLC](?=\W*$))|(\s+)|(.)")
_NOTES = "Illustration|Footnote|Sidenote|Transcriber|Pg|Page"
_KINDS = {
    "Verse references": r"^[ \t]*(?:(?:\d ?)?[^\W\d]{2,12}\.? )?\d+:\d+\b",
    "Notes in brackets": rf"\[(?:{_NOTES})\b[^\[\]]{{0,2000}}\]",
}
_OFTEN = 5  # times in one text
_SHORT, _PARAGRAPH = 70, 200  # characters
_TITLE_PAGE = 0.1  # of a text, at most


class Debris(NamedTuple):
    """This is a kind of debris, with a regular expression that matches it."""

    kind: str
    pattern: str


def _literal(words: str, numbers: bool = False) -> str:
    def piece(found: re.Match[str]) -> str:
        if found[1]:
            return _NUMBER if numbers else found[1]
        if found[2]:
            return "" if found[2] == APART else r"[^\S\n]+" if numbers else r"\s+"
        return re.escape(found[3]) if found[3] in r"\.^$*+?{}[]|()" else found[3]

    return _PIECES.sub(piece, words.strip())


def like_line(line: str) -> str:
    """Return a pattern that matches a whole line, with any numbers in place of the line's own."""
    return rf"^[^\S\n]*{_literal(line, numbers=True)}[^\S\n]*$"


def starting_at(printed: str, place: int) -> str:
    """Return a pattern that matches everything before the words at an offset in the text."""
    return rf"(?s)\A.+?(?={_telling(printed, place)})"


def ending_before(printed: str, place: int) -> str:
    """Return a pattern that matches the words at an offset in the text and all that follows."""
    return rf"(?s){_telling(printed, place)}.*"


def _telling(printed: str, place: int) -> str:
    """Return a pattern for enough of the words at an offset that they occur nowhere earlier."""
    for size in (60, 200, 1000, 5000):
        words = _literal(printed[place : place + size].rpartition(" ")[0] or printed[place:][:size])
        occurrences = matches(words, printed[: place + size].replace(APART, ""), "This text")
        if len(occurrences) == 1:
            break
    return words


def debris_in(printed: str) -> Iterator[Debris]:
    """Yield a pattern for each kind of debris that a printed text seems to contain.

    The headings of its chapters are no debris, since its places are cited by them.
    """
    lines = [line for line in map(str.strip, printed.split("\n")) if line]
    headings = headings_in(printed)
    if title := _title_page(printed, headings):
        yield Debris("Title page", starting_at(printed, title))
    for kind, pattern in _KINDS.items():
        if len(re.findall(pattern, printed, re.M)) >= (_OFTEN if "^" in pattern[0] else 1):
            yield Debris(kind, pattern)
    if prefixes := speech_prefixes(printed):
        yield Debris("Speech prefixes", prefixes)
        lines = [line for line in lines if not SPEECH_PREFIX.match(line)]
    heads = (line for line in lines if len(line) < _SHORT and _may_be_a_head(line))
    cited_by = {like_line(printed[slice(*heading.line)]) for heading in headings}
    repeated = Counter(pattern for pattern in map(like_line, heads) if pattern not in cited_by)
    for pattern, times in repeated.most_common(3):
        if times >= _OFTEN:
            yield Debris("Repeated heading", pattern)


def _may_be_a_head(line: str) -> bool:
    """Return whether a line may be a running head, being in capitals or having a page number.

    A refrain is repeated too, but it has no page number and is not in capitals.
    """
    words = re.findall(r"[^\W\d_]{3,}", line)
    numbered = line[0].isdigit() or line.rstrip(".]")[-1:].isdigit()
    return bool(words) and line[0] not in "\"“'‘«" and (line.isupper() or numbered)


def _title_page(printed: str, headings: Sequence[Headline]) -> int | None:
    """Return the offset where the text proper seems to begin, or None if it has no title page.

    The text proper begins at the first heading, or else at the first long paragraph.
    """
    reach = int(len(printed) * _TITLE_PAGE)
    # A title page may name its own volume of a collected edition.
    heading = next((h for h in headings if h.level != "volume" or h.number == 1), None)
    if heading and heading.number == 1 and heading.line[0] <= reach:
        start = heading.line[0]
    else:
        paragraphs = re.finditer(
            r"(?:[^\n]*\S[^\n]*\n?)+", printed[: min(reach, 3000) + _PARAGRAPH]
        )
        start = next(
            (paragraph.start() for paragraph in paragraphs if len(paragraph[0]) > _PARAGRAPH), 0
        )
        if not any(
            e.isupper() or e.lower().startswith("by ")
            for e in map(str.strip, printed[:start].split("\n"))
        ):
            return None
    start += len(printed[start:]) - len(printed[start:].lstrip())
    return start if re.search(r"\w", printed[:start]) else None


def edge_lines(printed: str) -> set[str]:
    """Return a text's first and last lines, where a website's header and footer would be."""
    ends = printed[:1500].split("\n")[:-1][:12], printed.rstrip()[-1500:].split("\n")[1:][-12:]
    return {line.strip() for lines in ends for line in lines if len(line.split()) > 2}
