"""This module words a concordance: its answer, its table of rates, its lines and its JSON."""

from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from rich.cells import cell_len
from rich.text import Text as Marked

from workbench.analysis.features.phrases import ANY_ENDING, RATE_UNIT
from workbench.questions.concordance.question import Concordance, Uses
from workbench.questions.wording import count
from workbench.render.parts import Grid, Lead, Part
from workbench.render.plain import one_line
from workbench.study.snapshot import Snapshot
from workbench.text.text import Text

_CONTEXT = 16  # tokens on each side


class Line(NamedTuple):
    """This is one use of a phrase as it is printed, with the words on each side of it."""

    before: str
    phrase: str
    after: str


def line_at(text: Text, token: int, length: int = 1) -> Line:
    """Return the line for a phrase of `length` tokens that begins at `token`."""
    first = max(0, token - _CONTEXT)
    printed, spans = text.passage(first, token + length + _CONTEXT)
    a, b = spans[token - first][0], spans[min(token - first + length, len(spans)) - 1][1]
    before, after = one_line(f"{printed[:a]}|")[:-1], one_line(f"|{printed[b:]}")[1:]
    return Line(before, one_line(printed[a:b]), after)


def keyword_line(line: Line, side: int) -> Marked:
    """Return a line with its phrase marked, after `side` cells of what precedes it."""
    before = line.before[-side:]
    while cell_len(before) > side:
        before = before[1:]
    margin = " " * (side - cell_len(before))
    return Marked.assemble(margin, before, (line.phrase, "bold underline"), line.after)


def answer(found: Concordance) -> str:
    """Say how often the phrase occurs, and in how many of the works."""
    using, accents = [uses for uses in found.works if uses.count], ""
    if found.by_accent:
        accents = " Accents count; type it without them for every spelling."
    if not using:
        return f'"{found.phrase}" is in no text.{accents}'
    times, works = count(sum(uses.count for uses in using), "time"), len(found.works)
    where = f", in {len(using):,} of {works:,} works" if works > 1 else ""
    return f'"{found.phrase}" occurs {times}{where}.{accents}'


def notes(found: Concordance) -> Iterator[str]:
    """Yield each author's rate, and say that other forms of a word are not counted."""
    if rates := [f"{author} {rate:,.1f}" for author, rate in found.authors.items()]:
        yield f"In {RATE_UNIT:,} words of each author's undisputed texts: {', '.join(rates)}."
    if ANY_ENDING not in found.phrase:
        yield f"Only this form is counted. A word that ends in {ANY_ENDING} takes any ending."


def work_title(uses: Uses, snapshot: Snapshot) -> str:
    """Return the title of a work's one text, or else the work's name."""
    return uses.work if uses.texts[1:] else snapshot.title_of(uses.texts[0])


def rates_grid(found: Concordance, snapshot: Snapshot) -> Grid:
    """Tabulate each work's author, its uses of the phrase, and their rate."""
    authors = snapshot.labels.analyst.get(snapshot.author_column or "", {})
    rows = [
        [
            work_title(uses, snapshot),
            ", ".join(dict.fromkeys(authors[text] for text in uses.texts if text in authors)),
            f"{uses.count:,}",
            f"{uses.tokens:,}",
            f"{uses.rate:,.1f}",
        ]
        for uses in found.works
    ]
    return Grid(["Work", "Author", "Uses", "Words", f"In {RATE_UNIT:,}"], rows, words=(0, 1))


def concordance_parts(found: Concordance, snapshot: Snapshot, lines: int) -> Iterator[Part]:
    """Yield the answer, the rates, and up to `lines` lines from each work."""
    yield Lead(answer(found))
    yield from notes(found)
    yield rates_grid(found, snapshot)
    for uses in (uses for uses in found.works if uses.count and lines):
        rows = []
        for id, token in uses.places[:: -(-len(uses.places) // lines)]:
            text = snapshot.catalogue.texts[id].text
            before, phrase, after = line_at(text, token, found.length)
            rows.append([text.cite(token), f"…{before[-25:]}[{phrase}]{after[:25]}…"])
        title = f"{work_title(uses, snapshot)}: {len(rows):,} of {uses.count:,}"
        yield Grid(["Where", "Line"], rows, title, words=(0, 1))


class UsesJson(TypedDict):
    """This is one work's uses of the phrase. `rate` is in 10,000 tokens."""

    work: str
    tokens: int
    count: int
    rate: float


class ConcordanceJson(TypedDict):
    """This is what `concordance --json` prints."""

    phrase: str
    by_accent: bool
    works: list[UsesJson]
    authors: dict[str, float]


def concordance_json(found: Concordance) -> ConcordanceJson:
    """Return each work's count and rate as JSON data."""
    works = [
        UsesJson(work=uses.work, tokens=uses.tokens, count=uses.count, rate=round(uses.rate, 6))
        for uses in found.works
    ]
    authors = {author: round(rate, 6) for author, rate in found.authors.items()}
    return {
        "phrase": found.phrase,
        "by_accent": found.by_accent,
        "works": works,
        "authors": authors,
    }
