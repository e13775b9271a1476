"""This module finds texts that count as separate works only because nobody has said otherwise.

Chapters of one book share its subject and its characters. If each is held out as a work while the
others are trained on, a test finds the book and takes it for the author.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from workbench.study.importing.numbering import NumberedSeries, Numbering
from workbench.study.importing.numbering_words import CHAPTER_WORDS
from workbench.study.importing.works import possible_works
from workbench.study.texts.catalogue import Catalogue
from workbench.study.texts.loading import StudyText


def undeclared_parts(
    catalogue: Catalogue, declared: Mapping[str, str], authors: Mapping[str, str] | None = None
) -> list[tuple[str, ...]]:
    """Return the groups of text ids that may be parts of one work, and are not yet settled.

    A text is settled by `work` in study.toml, or by the label sheet's `work` column, which is
    `declared`. One name for a group joins it, and a name for each text keeps it apart. `authors`
    is the sheet's `author` column. Without it, the first word of a name is taken for the author's.
    """
    return [series.ids for series in undeclared_series(catalogue, declared, authors or {})]


def undeclared_series(
    catalogue: Catalogue, declared: Mapping[str, str], authors: Mapping[str, str]
) -> list[NumberedSeries]:
    """Return the groups that `undeclared_parts` finds, each with the title that its texts share."""
    texts = catalogue.texts

    def is_settled(id: str) -> bool:
        return bool(texts[id].entry.work or declared.get(id))

    if all(map(is_settled, texts)):
        return []
    return [
        series
        for series in _series_of_texts(catalogue, authors)
        if len({declared.get(id) or texts[id].own_work for id in series.ids}) > 1
        and not all(map(is_settled, series.ids))
    ]


def _series_of_texts(catalogue: Catalogue, authors: Mapping[str, str]) -> Iterator[NumberedSeries]:
    """Yield each series of texts that may be one work.

    An entry of study.toml may give several texts, which then all belong to the entry's series.
    """
    entries: defaultdict[str, list[StudyText]] = defaultdict(list)
    for text in catalogue.texts.values():
        entries[text.entry.id].append(text)
    first_texts = {id: texts[0] for id, texts in entries.items()}
    labels = {id: authors[text.id] for id, text in first_texts.items() if text.id in authors}

    def text_ids(entry_ids: Sequence[str]) -> tuple[str, ...]:
        return tuple(text.id for id in entry_ids for text in entries[id])

    seen: set[str] = set()
    for series in possible_works(first_texts, labels):
        seen.update(series.ids)
        yield replace(series, ids=text_ids(series.ids))
    chapters: defaultdict[str, list[str]] = defaultdict(list)
    for id, text in first_texts.items():
        if id not in seen and _is_cut_at_chapters(text):
            chapters[text.file].append(id)
    for ids in chapters.values():
        yield NumberedSeries(ids[0], text_ids(ids), Numbering.UNCLEAR)


def _is_cut_at_chapters(text: StudyText) -> bool:
    words = [*text.entry.part, *re.findall(r"[^\W\d_]{3,}", text.entry.pieces or "")]
    return any(word.lower() in CHAPTER_WORDS for word in words)
