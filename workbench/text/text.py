"""This module defines a tokenised text, whose every token can be cited and read as printed."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.text.citations import (
    MOSTLY,
    OF_PRINT,
    CitationIndex,
    cited_label,
    coverage,
    without_needless,
)
from workbench.text.document import Document, Dropped, Level, Span
from workbench.text.groups import groupings, spans_by_label
from workbench.text.headings import heading_levels, headings_in
from workbench.text.language import Language
from workbench.text.scan import Offsets, WordScan, scans
from workbench.text.scan import spans as word_spans
from workbench.text.spelling import speller

Codes = NDArray[np.int32]
Numbered = tuple[Sequence[str], Codes]
"""This is a list of values, such as words, and each token's index into it."""

OPENING_WORDS = 10
_SAMPLES = 4
_OPENING = 400  # characters at most
_LEADING = re.compile(r"(?<!\S)[^\w\s]{1,3}\Z")
_TRAILING = re.compile(r"[^\w\s]{0,4}")


class Passage(NamedTuple):
    """A passage is some printed text, in which `text[slice(*spans[i])]` is its token `i`."""

    text: str
    spans: list[Span]


class Omission(NamedTuple):
    """An omission sums up everything that was dropped from a text for one reason."""

    reason: str
    times: int
    words: int
    samples: Sequence[str]


@dataclass(frozen=True, eq=False)
class Text:
    """This is a text as it is printed and as tokens. Token `i` is the word `types[tokens[i]]`."""

    language: Language
    types: Sequence[str]
    tokens: Codes
    opening: str
    utf8: bytes | memoryview
    levels: Sequence[Level]
    omissions: Sequence[Omission]

    @classmethod
    def of(
        cls,
        document: Document,
        language: Language,
        replace: Mapping[str, str] | None = None,
        normalise: bool = True,
    ) -> "Text":
        printed = document.text
        forms, opening, foreign = _Forms(), "", []
        reason = foreign_reason(language)
        for shift, scan in scans(printed, language):
            forms.add(scan)
            opening = opening or _opening(printed, scan.starts + shift, scan.stops + shift)
            foreign += [
                Dropped(0, reason, 1, printed[shift + a : shift + b]) for a, b in scan.foreign
            ]
        spelling = speller(language, replace or {})
        words = spelling.normal if normalise else spelling.plain
        types, tokens = respelt(forms.index, forms.codes(), words.__getitem__)
        return cls(
            language,
            types,
            tokens,
            opening,
            printed.encode(errors="replace"),
            document.levels,
            _omissions([*document.dropped, *foreign]),
        )

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def printed(self) -> str:
        return str(self.utf8, "utf-8")

    @property
    def document(self) -> Document:
        """This is the printed text with its levels."""
        return Document(self.printed, self.levels)

    @cached_property
    def spans(self) -> tuple[Offsets, Offsets]:
        """These are the offsets at which each token is printed, found when first wanted."""
        return word_spans(self.printed, self.language)

    def forms(self) -> Numbered:
        """Return the different words as they are printed, and each token's index into them."""
        forms = _Forms()
        for _, scan in scans(str(self.utf8, "utf-8"), self.language):
            forms.add(scan)
        return list(forms.index), forms.codes()

    def words(self, start: int = 0, stop: int | None = None) -> list[str]:
        return list(map(self.types.__getitem__, self.tokens[start:stop].tolist()))

    def unnormalised(self) -> tuple[Sequence[str], Codes]:
        """Return the types and the tokens with the editor's choices left in, at the same places."""
        return respelt(*self.forms(), speller(self.language, {}).plain.__getitem__)

    def changes(self) -> list[tuple[str, str, int]]:
        """List each printed form that normalisation changed, its word and its count, most first."""
        spelling = speller(self.language, {})
        changed: Counter[tuple[str, str]] = Counter()
        for form, word, times in tallied(self.forms(), (self.types, self.tokens)):
            if spelling.plain[form] != word:
                changed[spelling.key(form), word] += times
        return [(form, word, times) for (form, word), times in changed.most_common()]

    def passage(self, start: int, stop: int) -> Passage:
        """Return the tokens from `start` up to `stop` as printed, cutting the range to the text."""
        start, stop = max(start, 0), min(stop, len(self))
        if start >= stop:
            return Passage("", [])
        starts, stops = (offsets[start:stop] for offsets in self.spans)
        first, last = with_punctuation(self.printed, int(starts[0]), int(stops[-1]))
        places = zip((starts - first).tolist(), (stops - first).tolist(), strict=True)
        return Passage(self.printed[first:last], list(places))

    def cite(self, token: int, down_to: str | None = None) -> str:
        """Say where a token stands, as exactly as the source allows, such as "book 3, line 12"."""
        names = [level.name for level in self._cited]
        levels = self._cited[: names.index(down_to) + 1] if down_to else self._cited
        levels = [level for level in levels if level in self._in_use or level.name == down_to]
        token = min(max(token, 0), len(self) - 1)
        offset = int(self.spans[0][token])
        units = ((level, level.unit_at(offset)) for level in levels)
        places = [
            f"{cited.name} {cited_label(cited, unit)}" for cited, unit in units if unit is not None
        ]
        return ", ".join(places) or f"token {token:,}"

    def find(self, citation: str) -> int | None:
        """Return the first token of a place such as "ch. 2", "3.2" or "token 500", or else None."""
        wanted = " ".join(citation.casefold().split())
        if number := re.fullmatch(r"token ?(\d[\d,]{0,12})", wanted):
            token = int(number[1].replace(",", ""))
            return token if token < len(self) else None
        spans = (self.tokens_between(u.start, u.stop) for u in self.citations.search(wanted))
        return next((start for start, stop in spans if start < stop), None)

    def tokens_between(self, start: int, stop: int) -> Span:
        """Return the first token in a span of the printed text, and the token after its last."""
        first, after = np.searchsorted(self.spans[0], [start, stop]).tolist()
        return first, after

    @cached_property
    def citations(self) -> CitationIndex:
        return CitationIndex(self._cited, len(self.printed))

    def boundaries(self) -> list[tuple[int, str]]:
        """Return the first token and the label of each main division, such as a book."""
        for level in self._in_use:
            covered = coverage(level, 0, len(self.printed))
            if len(level.units) > 1 and level.name != "line" and covered > MOSTLY:
                first, after = np.searchsorted(self.spans[0], level.units[:, :2]).T
                filled = np.flatnonzero(first < after).tolist()
                return [(int(first[unit]), level.label(unit)) for unit in filled]
        return []

    @cached_property
    def divisions(self) -> dict[str, Level]:
        return {level.name: level for level in self._cited if is_division(level)}

    def unit_counts(self) -> dict[str, int]:
        """Return the levels and groupings by which this can be taken, with their units' number."""
        groups = groupings(self.document).items()
        counts = {name: len(level.units) for name, level in self.divisions.items()}
        return counts | {name: len(spans_by_label(level)) for name, level in groups}

    def division_spans(self, name: str) -> Offsets:
        """Return, for each unit of a level that has tokens, its first token and its end."""
        spans = np.searchsorted(self.spans[0], self.divisions[name].units[:, :2])
        return np.asarray(spans[spans[:, 0] < spans[:, 1]])

    @cached_property
    def _in_use(self) -> list[Level]:
        """These are the levels that a scholar would name in citing a place."""
        return without_needless(self._cited)

    @cached_property
    def _cited(self) -> list[Level]:
        """These are the levels by which places are cited, the coarsest first and lines last."""
        own = list(self.levels)
        if not any(level.cited and not level.name.endswith(OF_PRINT) for level in own):
            own = [*heading_levels(headings_in(self.printed), len(self.printed)), *own]
        levels = (level for level in own if level.cited and len(level.units))
        # With the one play of a file counted, 1.2 would mean its second act.
        levels = (level for level in levels if (level.name, len(level.units)) != ("play", 1))
        return sorted(levels, key=lambda level: level.name == "line")


def is_division(level: Level) -> bool:
    """Return whether a level cuts a text into several parts. A line or a page is no such part."""
    return level.cited and not level.name.endswith(OF_PRINT) and len(level.units) > 1


def foreign_reason(language: Language) -> str:
    return f"not in {language.script} letters" if language.own_script_only else "stray accent"


def with_punctuation(printed: str, start: int, stop: int) -> Span:
    """Widen a stretch of words to take in the quotation marks and stops at its ends."""
    before = _LEADING.search(printed, max(start - 3, 0), start)
    after = _TRAILING.match(printed, stop)
    return before.start() if before else start, after.end() if after else stop


class _Forms:
    """This numbers a text's printed forms, so that each is normalised only once."""

    def __init__(self) -> None:
        self.index: defaultdict[str, int] = defaultdict(count().__next__)
        self._codes: list[Codes] = []

    def add(self, scan: WordScan) -> None:
        self._codes.append(_numbered(scan.forms(), self.index))

    def codes(self) -> Codes:
        return np.concatenate(self._codes)


def respelt(
    words: Iterable[str], codes: Codes, spell: Callable[[str], str]
) -> tuple[list[str], Codes]:
    """Spell each word anew, and return the different results and each token's index into them.

    `codes` holds each token's index into `words`.
    """
    types: defaultdict[str, int] = defaultdict(count().__next__)
    of_word = _numbered(list(map(spell, words)), types)
    return list(types), of_word.take(codes)


def tallied(written: Numbered, counted: Numbered) -> Iterator[tuple[str, str, int]]:
    """Yield each written word that occurs, the word that it is counted as, and its count."""
    (forms, codes), (types, tokens) = written, counted
    width = len(types)
    pairs, counts = np.unique(codes.astype(np.int64) * width + tokens, return_counts=True)
    for pair, times in zip(pairs.tolist(), counts.tolist(), strict=True):
        yield forms[pair // width], types[pair % width], times


def _numbered(words: list[str], index: defaultdict[str, int]) -> Codes:
    return np.fromiter(map(index.__getitem__, words), np.int32, len(words))


def _opening(printed: str, all_starts: Offsets, all_stops: Offsets) -> str:
    """Return a text's first ten words as a reader counts them, for whom "don't" is one."""
    starts, stops = (offsets[: 4 * OPENING_WORDS].tolist() for offsets in (all_starts, all_stops))
    if not starts:
        return ""
    words, last = 1, stops[0]
    for start, stop in zip(starts[1:], stops[1:], strict=True):
        words += printed[last:start] not in ("'", "’", "-")
        if words > OPENING_WORDS:
            break
        last = stop
    return " ".join(printed[slice(*with_punctuation(printed, starts[0], last))].split())[:_OPENING]


def _omissions(dropped: Sequence[Dropped]) -> list[Omission]:
    by_reason: dict[str, list[Dropped]] = {}
    for item in dropped:
        by_reason.setdefault(item.reason, []).append(item)
    return [
        Omission(
            reason,
            len(items),
            sum(item.words for item in items),
            list(dict.fromkeys(item.sample for item in items if item.sample))[:_SAMPLES],
        )
        for reason, items in by_reason.items()
    ]
