"""This module finds the tokens that a range of citations means, such as "16.9-16.20"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from workbench.errors import InputError
from workbench.text.citations import Cited
from workbench.text.document import Span
from workbench.text.scan import Offsets
from workbench.text.text import Codes, Text, with_punctuation

_DASH = re.compile(r"\s*[-–—]+\s*")
_TOKENS = re.compile(r"tokens? ?(\d[\d,]{0,12})\s*[-–—]+\s*(?:token ?)?(\d[\d,]{0,12})")
_LINES = re.compile(r"(\d{1,7})\s*[-–—]+\s*(\d{1,7})")
_MOST_READINGS = 200  # of one citation
_NEAR = 100  # tokens, or lines


@dataclass(frozen=True, eq=False)
class TextPart(Text):
    """This is some of a text's tokens, which are still cited as they are in the whole."""

    whole: Text
    start: int

    @classmethod
    def cut(cls, whole: Text, start: int, stop: int) -> "TextPart":
        """Return the tokens of a text from `start` up to `stop`."""
        end = with_punctuation(whole.printed, 0, int(whole.spans[1][stop - 1]))[1]
        opening = " ".join(whole.passage(start, min(start + 10, stop)).text.split())
        tokens, utf8 = whole.tokens[start:stop], whole.printed[:end].encode(errors="replace")
        return cls(
            whole.language, whole.types, tokens, opening, utf8, whole.levels, (), whole, start
        )

    @cached_property
    def spans(self) -> tuple[Offsets, Offsets]:
        """These are the offsets at which each token is printed."""
        starts, stops = self.whole.spans
        return starts[self._tokens], stops[self._tokens]

    @property
    def _tokens(self) -> slice:
        return slice(self.start, self.start + len(self))

    def forms(self) -> tuple[Sequence[str], Codes]:
        """Return the whole's words as they are printed, and each token's index into them."""
        forms, codes = self.whole.forms()
        return forms, codes[self._tokens]

    def cite(self, token: int, down_to: str | None = None) -> str:
        """Say where one of the part's tokens stands in the whole."""
        return self.whole.cite(self.start + min(max(token, 0), len(self) - 1), down_to)


def find_range(text: Text, typed: str, subject: str) -> Span:
    """Return the first token of a range of citations, and the token after its last.

    The range may be "16.9-16.20", "16.9-20", "1532-end", "tokens 500-899" or a single citation.
    An error names `subject`.
    """
    wanted = _in_full(" ".join(typed.casefold().split()))
    if numbers := _TOKENS.fullmatch(wanted):
        first, last = (int(number.replace(",", "")) for number in numbers.groups())
        if first <= last < len(text):
            return first, last + 1
        cause = f"the text's tokens run from 0 to {len(text) - 1:,}"
        raise InputError(subject, cause, "Give the first and the last, in that order.")
    lines = _LINES.fullmatch(wanted)
    halves = [(wanted[: dash.start()], wanted[dash.end() :]) for dash in _DASH.finditer(wanted)]
    for first_citation, last_citation in (*halves, (wanted, wanted)):
        if spans := _readings(text, first_citation, last_citation):
            return _only(text, spans, subject)
    if lines and (spans := _lines(text, *map(int, lines.groups()))):
        return _only(text, spans, subject)
    raise _not_found(text, halves[0] if halves else (wanted,), subject)


def _in_full(wanted: str) -> str:
    """Write out the ranges "1578ff." and "1532-99"."""
    if (lines := _LINES.fullmatch(wanted)) and int(lines[2]) < int(lines[1]):
        return f"{lines[1]}-{lines[1][: -len(lines[2])]}{lines[2]}"
    return re.sub(r"(?<=\d) ?(?:ff|sqq)\.?$", "-end", wanted)


def range_of(text: Text, start: int, stop: int) -> str:
    """Return a range that `find_range` reads as exactly these tokens, by citations if it can."""
    exact = (c for c, span in _short_ranges(text, start, stop - 1) if span == (start, stop))
    return next(exact, f"tokens {start}-{stop - 1}")


def example_range(text: Text) -> str:
    """Return a range of this text's citations, to show how one is typed."""
    first, last = len(text) // 2, len(text) * 3 // 4
    near = (c for c, span in _short_ranges(text, first, last) if 0 <= first - span[0] < _NEAR)
    return next(near, f"tokens {first}-{last}")


def _short_ranges(text: Text, first: int, last: int) -> Iterator[tuple[str, Span]]:
    """Yield ways to cite two tokens by numbers alone, as in 16.9-16.20, with the span each means.

    They give the divisions without the line, then the line alone, and then both.
    """
    places = [[part.rpartition(" ")[2] for part in text.cite(t).split(", ")] for t in (first, last)]
    for levels in slice(-1), slice(-1, None), slice(None):
        ends = [".".join(place[levels]) for place in places]
        if all(ends) and len(spans := _readings(text, ends[0].casefold(), ends[1].casefold())) == 1:
            yield "-".join(ends), spans[0]


def _places(text: Text, citation: str) -> list[Cited]:
    """Return the units that a citation may mean. A scholar's strict reading is tried first."""
    for strict in (True, False):
        units = islice(text.citations.search(citation, strict), _MOST_READINGS)
        spans = ((unit, text.tokens_between(unit.start, unit.stop)) for unit in units)
        if with_words := [unit for unit, (start, stop) in spans if start < stop]:
            return with_words
    return []


def _readings(text: Text, first: str, last: str) -> list[Span]:
    """Return the spans of tokens from one citation to another, at the coarsest level that fits."""
    starts = _places(text, first)
    if last == "end":
        pairs = [(a.start, len(text.printed)) for a in starts if a.level is starts[0].level]
    else:
        # In 16.9-20, the last citation leaves out what it shares with the first.
        shared = first.split(".")[: -len(last.split("."))]
        stops = _places(text, ".".join([*shared, last])) or _places(text, last)
        ordered = [(a, b) for a in starts for b in stops if a.start <= b.start]
        alike = [(a, b) for a, b in ordered if a.level is b.level]
        if not alike and first.count(".") < last.count("."):  # as in 15-16.8
            alike = ordered
        pairs = [(a.start, b.stop) for a, b in alike if a.level is alike[0][0].level]
    spans = (text.tokens_between(*pair) for pair in pairs)
    return list(dict.fromkeys(span for span in spans if span[0] < span[1]))


def _lines(text: Text, first: int, last: int) -> list[Span]:
    """Return the spans of a range of verses whose first or last few are lost or were left out."""

    def present(numbers: range) -> str | None:
        cited = (f"line {number}" for number in numbers[:_NEAR])
        return next((line for line in cited if _places(text, line)), None)

    ends = present(range(first, last + 1)), present(range(last, first - 1, -1))
    return _readings(text, ends[0], ends[1]) if ends[0] and ends[1] else []


def _only(text: Text, spans: list[Span], subject: str) -> Span:
    """Return the one span that a range means, or refuse a range that stands in several parts."""
    starts = sorted({start for start, _ in spans})
    places = list(dict.fromkeys(text.cite(start) for start in starts))
    if len(places) > 1:
        cause = f"it could begin at {places[0]} or at {places[1]}"
        raise InputError(subject, cause, f'Cite it in full, as in "{example_range(text)}".')
    return starts[0], max(stop for _, stop in spans)


def _not_found(text: Text, citations: tuple[str, ...], subject: str) -> InputError:
    missing = [citation for citation in citations if not _places(text, citation)]
    cause = (
        f'the text has no "{missing[0]}", or it was left out'
        if missing
        else "its two ends make no range"
    )
    extent = f"The text runs from {text.cite(0)} to {text.cite(len(text) - 1)}"
    return InputError(subject, cause, f'{extent}. Give a range such as "{example_range(text)}".')
