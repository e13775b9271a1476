"""This module lays out the report as a paper, with the answer first and the details last."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from workbench.questions.glossary import terms_grid, terms_in
from workbench.questions.protocol.section import ProtocolSection
from workbench.questions.readers.pairs import ReaderPair
from workbench.questions.section import Precedence, Section
from workbench.render.parts import Commands, Figure, Grid, Heading, Lead, Part
from workbench.report.methods import method_parts, references
from workbench.report.record import corrections, limits, negative_results, study_warnings
from workbench.report.sources import labels_parts, rebuilding_parts, texts_parts
from workbench.study.importing.files import tidy_name
from workbench.study.local_paths import without_local_paths
from workbench.study.snapshot import Snapshot

_NOTHING = "No question is set, and nothing is kept for the report."
_TALLEST_FIRST = 0.65  # of its width, for the figure on the first page
_ASKS = re.compile(r"(Is|Whose is) .*\? ")  # an answer that begins with its own question


@dataclass(frozen=True)
class Chapter:
    """A chapter is one titled part of the finished report."""

    title: str
    parts: list[Part]


def in_order(protocol: ProtocolSection, others: Sequence[Section]) -> list[Section]:
    """Return the sections that belong on the page, with the study's own question first."""
    sections = [protocol, *others] if protocol.bears_on_study else others
    return sorted(sections, key=lambda section: section.precedence)


def report_title(snapshot: Snapshot, sections: Sequence[Section]) -> str:
    """Return the study's title or, if that is only the name of a file or folder, its question."""
    title = snapshot.title
    names = tidy_name(snapshot.folder.resolve().name), *snapshot.catalogue.ids
    if title not in names and not (title.islower() and " " not in title):
        return title
    asked = (section.title for section in sections if section.first_page())
    return next(asked, f"A stylometric study of {title}")


def answer_parts(sections: Iterable[Section], figure: Sequence[Part] = ()) -> Iterator[Part]:
    """Yield each question that the study answers as a heading, and then its first few answers.

    A `figure` follows the first question's answers. A question that nobody asked, and that has no
    verdict, gets only a sentence after the others.
    """
    answered = False
    for section in sorted(sections, key=lambda section: section.precedence):
        if not (answers := section.first_page()):
            continue
        if answered and section.precedence is Precedence.UNASKED:
            yield f"A later section asks “{section.title}” The answers above do not rest on it."
            continue
        if not (isinstance(answers[0], Lead) and _ASKS.match(answers[0])):
            yield Heading(section.title)
        yield from (*answers, *(() if answered else figure))
        answered = True


def chapters(
    snapshot: Snapshot,
    protocol: ProtocolSection,
    others: Sequence[Section],
    pairs: list[ReaderPair],
    pictures: bool,
) -> list[Chapter]:
    """Return the report's chapters in order, without empty ones and without local paths."""
    sections = in_order(protocol, others)
    analyses = [Chapter(section.title, list(section.parts(pictures))) for section in sections]
    answering = (chapter for chapter, s in zip(analyses, sections, strict=True) if s.first_page())
    first = next(answering, None)
    answers = list(answer_parts(sections, _take_figure(first.parts) if first else ()))
    analyses = [chapter for chapter in analyses if chapter.parts]
    method = list(method_parts(snapshot, sections))
    details = [part for section in sections for part in section.details()]
    terms = terms_in([*answers, *(p for chapter in analyses for p in chapter.parts), *details])
    failures = negative_results(protocol.series) or ["Every test found what it looked for."]
    closing: dict[str, Iterable[Part]] = {
        "Method": method,
        "The texts and their sources": texts_parts(snapshot),
        "Warnings": study_warnings(snapshot, protocol.series if protocol in sections else None),
        "Negative results": failures if protocol in sections else (),
        "Corrections": corrections(snapshot) or ["The study's journal records none."],
        "Where the labels came from": labels_parts(snapshot, pairs),
        "Details": _said_once(details),
        "Terms": [terms_grid(terms)] if terms else (),
        "References": references(sections),
        "Rebuilding this report": rebuilding_parts(snapshot, protocol.permutations),
    }
    every = [
        Chapter("The answer", answers or ["See below." if analyses else _NOTHING]),
        Chapter("Limits", [*limits(sections)]),
        *analyses,
        *(Chapter(title, list(parts)) for title, parts in closing.items()),
    ]
    return without_local_paths(_numbered([c for c in every if c.parts]), snapshot)


def _take_figure(parts: list[Part]) -> list[Part]:
    """Remove the first figure from some parts, and return it in a list, if it fits page one."""
    figures = [(place, part) for place, part in enumerate(parts) if isinstance(part, Figure)]
    return [parts.pop(place) for place, part in figures[:1] if part.aspect <= _TALLEST_FIRST]


def _numbered(every: Sequence[Chapter]) -> list[Chapter]:
    """Give each table and figure a title such as "Table 3", and a caption.

    One that has no caption of its own takes its title, or else the heading above it.
    """
    totals = {"Table": 0, "Figure": 0}

    def numbered(chapter: Chapter) -> Iterator[Part]:
        heading = chapter.title
        for part in chapter.parts:
            heading = part.title if isinstance(part, Heading) else heading
            if isinstance(part, str | Heading | Commands):
                yield part
                continue
            totals[kind := "Table" if isinstance(part, Grid) else "Figure"] += 1
            caption = part.caption or part.title or heading
            caption += "" if caption.endswith((".", "?")) else "."
            part = _without_blanks(part) if isinstance(part, Grid) else part
            yield replace(part, title=f"{kind} {totals[kind]}", caption=caption)

    return [Chapter(chapter.title, list(numbered(chapter))) for chapter in every]


def _without_blanks(grid: Grid) -> Grid:
    """Return a table without the columns in which every cell is empty."""
    kept = [i for i in range(len(grid.headers)) if not grid.rows or any(r[i] for r in grid.rows)]
    headers, *rows = ([row[i] for i in kept] for row in (grid.headers, *grid.rows))
    words = tuple(place for place, i in enumerate(kept) if i in grid.words)
    return replace(grid, headers=headers, rows=rows, words=words)


def _said_once(parts: Iterable[Part]) -> Iterator[Part]:
    """Yield the parts without repeating a long note, since one serves for all tables of its kind.

    A note that contains a digit is always kept, because it may apply to one table only.
    """
    said = set()
    for part in parts:
        if not isinstance(part, str) or any(map(str.isdigit, part)) or len(part) < 70:
            yield part
        elif part not in said:
            said.add(part)
            yield part
