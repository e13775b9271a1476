"""This module lays out the report as a paper's appendix, with the answer first and details last."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from workbench.questions.glossary import terms_grid, terms_in
from workbench.questions.protocol.section import ProtocolSection
from workbench.questions.readers.pairs import ReaderPair
from workbench.questions.section import Section
from workbench.render.parts import Figure, Heading, Part
from workbench.report.methods import method_paragraphs, references
from workbench.report.record import LIMITS, corrections, negative_results
from workbench.report.sources import labels_parts, rebuilding_parts, texts_parts
from workbench.study.local_paths import without_local_paths
from workbench.study.snapshot import Snapshot

_NOTHING = "No question is set, and nothing is kept for the report."


@dataclass(frozen=True)
class Chapter:
    """A chapter is one titled part of the finished report."""

    title: str
    parts: list[Part]


def answer_parts(sections: Iterable[Section]) -> Iterator[Part]:
    """Yield each question that the study answers as a heading, and then its first few answers."""
    for section in sections:
        if answers := section.first_page():
            yield from (Heading(section.title), *answers)


def chapters(
    snapshot: Snapshot,
    protocol: ProtocolSection,
    others: Sequence[Section],
    pairs: list[ReaderPair],
    pictures: bool,
) -> list[Chapter]:
    """Return the report's chapters in order, without empty ones and without local paths."""
    # With no target, the runs are only controls, and come after the study's own questions.
    sections = [protocol, *others] if protocol.series.target else [*others, protocol]
    analyses = {section.title: list(section.parts(pictures)) for section in sections}
    answers = [*answer_parts(sections), *_take_figure(analyses.values())]
    method = method_paragraphs(snapshot, sections)
    details = [part for section in (protocol, *others) for part in section.details(pictures)]
    terms = terms_in(
        [*answers, *(part for content in analyses.values() for part in content), *method]
    )
    by_title: dict[str, Iterable[Part]] = {
        "The answer": answers or ["See below." if any(analyses.values()) else _NOTHING],
        "Limits": LIMITS,
        **analyses,
        "Method": [*method, terms_grid(terms)] if terms else method,
        "References": references(sections),
        "Negative results": negative_results(snapshot, protocol.series) or ["None."],
        "Corrections": corrections(snapshot) or ["The journal records none."],
        "Labels and their provenance": labels_parts(snapshot, pairs),
        "Details": _said_once(details),
        "Texts": texts_parts(snapshot),
        "Rebuilding this report": rebuilding_parts(snapshot, protocol.permutations),
    }
    filled = [
        Chapter(title, content) for title, parts in by_title.items() if (content := list(parts))
    ]
    return without_local_paths(filled, snapshot)


def _take_figure(analyses: Iterable[list[Part]]) -> list[Part]:
    """Remove the first figure from the analyses, and return it in a list for the first page."""
    for parts in analyses:
        for place, part in enumerate(parts):
            if isinstance(part, Figure):
                return [parts.pop(place)]
    return []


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
