"""This module gives each scene, chapter or speaker of a divided text a hand, on its own words."""

from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import WORDS
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.seams.comparison import resemblance
from workbench.analysis.seams.division import UNSURE, FittedDivision, Stretch
from workbench.analysis.seams.naming import Namer
from workbench.analysis.seams.styles import styles
from workbench.analysis.seams.supposed_hands import own_hand
from workbench.errors import InputError, listing
from workbench.questions.seams.scanned import ScannedText
from workbench.study.selection import fold
from workbench.text.groups import grouping_named, groupings, spans_by_label

MOST_UNITS = 1000


@dataclass(frozen=True, eq=False)
class Units:
    """These are a text's books, scenes or speakers, each with the author that it is given to.

    `resemblance` holds the cosine similarity in style between every two of them.
    """

    level: str
    stretches: list[Stretch]  # from a unit's first token to its last
    sizes: list[int]  # in tokens
    citations: list[str]
    resemblance: Floats  # NaN on the diagonal, and for one too short to compare
    scattered: bool = False  # a unit's tokens lie among the others', as a speaker's do


def level_of(text: ScannedText, name: str) -> str:
    """Return the text's level, such as "scene", that a typed name means, or raise InputError."""
    levels = text.text.unit_counts()
    meant = (level for level in levels if fold(level) in (fold(name), fold(name).removesuffix("s")))
    if (level := next(meant, grouping_named(name))) is None or level not in levels:
        remedy = "Give it headings with `cite` in study.toml, or leave --by out."
        remedy = f"It has: {listing(levels)}." if levels else remedy
        raise InputError(text.id, f'it is not divided by "{name}"', remedy)
    if levels[level] > MOST_UNITS:
        cause = f"it has {levels[level]:,} of the level {level}, and {MOST_UNITS:,} can be listed"
        raise InputError(text.id, cause, f"Choose a larger one of: {listing(levels)}.")
    return level


def units_of(
    corpus: Corpus, text: ScannedText, division: FittedDivision, namer: Namer | None, level: str
) -> Units:
    """Judge each unit of a level such as "scene" by its own words, and compare their styles.

    `namer` is given if the hands have known works.
    """
    if level not in text.text.divisions:
        return _groups(corpus, text, division, namer, level)
    spans, points = text.text.division_spans(level), division.evidence
    if not division.own_axis:
        points = _points(corpus, text, corpus.joined(text.ids))
    judged = [
        namer.scene(np.arange(start, stop)) if namer else own_hand(division, start, stop)
        for start, stop in spans.tolist()
    ]
    citations = [text.text.cite(start, level) for start, _ in spans.tolist()]
    sizes = np.diff(spans).ravel().tolist()
    return Units(level, judged, sizes, citations, resemblance(points, spans))


def _groups(
    corpus: Corpus, text: ScannedText, division: FittedDivision, namer: Namer | None, level: str
) -> Units:
    """Judge each speaker's words together, or all the verse and all the prose, the largest first.

    With no known works, the hands were learnt from these same words, so that each is unsure.
    """
    printed, places = text.text, dict[str, Ints]()
    for label, spans in spans_by_label(groupings(printed.document)[level]).items():
        own = np.concatenate([np.arange(*printed.tokens_between(*span)) for span in spans])
        places |= {label: own} if len(own) else {}
    places = dict(sorted(places.items(), key=lambda group: -len(group[1])))
    even = 1 / len(division.hands)
    judged = [
        namer.scene(own) if namer else Stretch(int(own[0]), int(own[-1]) + 1, UNSURE, even)
        for own in places.values()
    ]
    sizes = [len(own) for own in places.values()]
    edges, tokens = np.cumsum([0, *sizes]), corpus.joined(text.ids)
    gathered = np.concatenate([*places.values()])
    ordered = tokens[np.concatenate([gathered, np.setdiff1d(np.arange(len(tokens)), gathered)])]
    cosines = resemblance(_points(corpus, text, ordered), np.column_stack([edges[:-1], edges[1:]]))
    return Units(level, judged, sizes, [*places], cosines, scattered=True)


def _points(corpus: Corpus, text: ScannedText, tokens: Ints) -> Floats:
    return styles(Vectoriser.of(corpus, WORDS, text.ids), tokens).values
