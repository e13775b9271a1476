"""This module lays out the report as a paper's appendix, with the answer first and details last."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from workbench.analysis.protocol.series import Series
from workbench.errors import InputError
from workbench.report.answers import (
    Question,
    case_answer,
    division_answer,
    style_question,
    view_answer,
)
from workbench.report.authorship.disputed import disputed_details, disputed_parts
from workbench.report.explore.views import kept_parts
from workbench.report.glossary import terms_grid, terms_in
from workbench.report.local_paths import without_local_paths
from workbench.report.methods import method_paragraphs, references
from workbench.report.protocol.appendix import style_details, style_parts
from workbench.report.protocol.verdict import state
from workbench.report.record import LIMITS, corrections, negative_results
from workbench.report.render.parts import Figure, Heading, Lead, Part
from workbench.report.seams.pinned import divisions_parts, pinned_parts
from workbench.report.sources import labels_parts, rebuilding_parts, texts_parts
from workbench.study.authorship.disputed import Case
from workbench.study.explore.views import Exploration
from workbench.study.labels.pairs import ReaderPair
from workbench.study.seams.scans import Localization
from workbench.study.snapshot import Snapshot

_NOTHING = "No question is set, and nothing is kept for the report."
_MOST_ANSWERS = 3  # to one question, on the first page


@dataclass(frozen=True)
class Section:
    title: str
    parts: list[Part]


@dataclass(frozen=True)
class Kept:
    """This holds the results that study.toml keeps for the report, beside its runs."""

    cases: Sequence[Case] = ()
    views: Sequence[Exploration | InputError] = ()
    divisions: Sequence[Localization | InputError] = ()


def answer_parts(snapshot: Snapshot, series: Series, kept: Kept) -> Iterator[Part]:
    """Yield each question that the study answers as a heading, and then its first few answers."""
    if statement := state(series):
        yield Heading(style_question(snapshot))
        yield from (Lead(statement.sentence), *statement.wants())
    answers = {
        Question.PARTS: [division_answer(d) for d in kept.divisions if isinstance(d, Localization)],
        Question.WHOSE: [case_answer(snapshot, case) for case in kept.cases],
        Question.LIKE: [view_answer(v) for v in kept.views if isinstance(v, Exploration)],
    }
    for question, said in answers.items():
        if said := list(dict.fromkeys(filter(None, said))):
            yield Heading(question)
            yield from map(Lead, said[:_MOST_ANSWERS])
            if more := len(said[_MOST_ANSWERS:]):
                yield f"The report has {more:,} more."


def sections(
    snapshot: Snapshot,
    series: Series,
    permutations: int,
    pairs: list[ReaderPair],
    kept: Kept,
    pictures: bool,
) -> list[Section]:
    """Return the report's sections in order, without empty sections and without local paths."""
    seams = [*divisions_parts(kept.divisions, pictures), *pinned_parts(snapshot, pictures)]
    style = list(style_parts(snapshot, series, pictures))
    analyses: dict[str, list[Part]] = {
        style_question(snapshot): style if series.target else [],
        Question.PARTS: seams,
        Question.WHOSE: list(disputed_parts(kept.cases, pictures)),
        Question.LIKE: list(kept_parts(kept.views, pictures)),
        "Controls": [] if series.target else style,
    }
    answers = [*answer_parts(snapshot, series, kept), *_take_figure(analyses.values())]
    method = list(method_paragraphs(snapshot, series, permutations, bool(seams)))
    details = *style_details(series, pictures), *disputed_details(snapshot, kept.cases)
    terms = terms_in(
        [*answers, *(part for content in analyses.values() for part in content), *method]
    )
    by_title: dict[str, Iterable[Part]] = {
        "The answer": answers or ["See below." if any(analyses.values()) else _NOTHING],
        "Limits": LIMITS,
        **analyses,
        "Method": [*method, terms_grid(terms)] if terms else method,
        "References": references(method),
        "Negative results": negative_results(snapshot, series) or ["None."],
        "Corrections": corrections(snapshot) or ["The journal records none."],
        "Labels and their provenance": labels_parts(snapshot, pairs),
        "Details": _said_once(details),
        "Texts": texts_parts(snapshot),
        "Rebuilding this report": rebuilding_parts(snapshot, permutations),
    }
    filled = [
        Section(title, content) for title, parts in by_title.items() if (content := list(parts))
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
