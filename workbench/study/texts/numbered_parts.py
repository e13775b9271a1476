"""Texts that count as separate works only because nobody has said whether they are.

Chapters of one book share its subject and its characters. If each is held out as a work while the
others are trained on, a test finds the book and takes it for the author.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from workbench.study.importing.numbering import Numbering, numbered_series
from workbench.study.importing.numbering_words import CHAPTER_WORDS
from workbench.study.texts.catalogue import Catalogue
from workbench.study.texts.loading import StudyText


def undeclared_parts(
    catalogue: Catalogue, declared: Mapping[str, str], authors: Mapping[str, str] | None = None
) -> list[tuple[str, ...]]:
    """Give the groups of text ids that may be parts of one work, and are not yet settled.

    A text is settled by `work` in study.toml, or by the label sheet's `work` column, which is
    `declared`. One name for a group joins it, and a name for each text keeps it apart. `authors`
    is the sheet's `author` column. Without it, the first word of a name is taken for the author's.
    """
    entries: defaultdict[str, list[StudyText]] = defaultdict(list)
    for text in catalogue.texts.values():
        entries[text.entry.id].append(text)
    groups = []
    for group in _possible_works(entries, authors or {}):
        works = {declared.get(text.id) or text.own_work for text in group}
        if len(works) > 1 and not all(text.entry.work or declared.get(text.id) for text in group):
            groups.append(tuple(text.id for text in group))
    return groups


def _possible_works(
    entries: Mapping[str, Sequence[StudyText]], authors: Mapping[str, str]
) -> Iterator[list[StudyText]]:
    first_texts = {id: texts[0] for id, texts in entries.items()}
    labels = {id: authors[text.id] for id, text in first_texts.items() if text.id in authors}
    cut = {id for id, text in first_texts.items() if _is_cut_from_a_file(text)}
    paths = {id: text.sources[0].path or id for id, text in first_texts.items() if id not in cut}
    seen: set[str] = set()
    # Whoever cuts a file in study.toml chooses its units, so a bare number raises no doubt there.
    for names, kinds in (
        (paths, (Numbering.PARTS, Numbering.UNCLEAR)),
        ({id: id for id in paths}, (Numbering.PARTS, Numbering.UNCLEAR)),
        ({id: id for id in entries if id in cut}, (Numbering.PARTS,)),
    ):
        unseen = {id: name for id, name in names.items() if id not in seen}
        for series in numbered_series(unseen, labels):
            if series.kind is not Numbering.UNTITLED:
                seen.update(series.ids)
            if series.kind in kinds:
                yield [text for id in series.ids for text in entries[id]]
    chapters: defaultdict[str, list[StudyText]] = defaultdict(list)
    for id, text in first_texts.items():
        if id not in seen and _is_cut_at_chapters(text):
            chapters[text.file] += entries[id]
    yield from chapters.values()


def _is_cut_from_a_file(text: StudyText) -> bool:
    return bool(text.entry.part or text.entry.pieces or text.entry.pool)


def _is_cut_at_chapters(text: StudyText) -> bool:
    words = [*text.entry.part, *re.findall(r"[^\W\d_]{3,}", text.entry.pieces or "")]
    return any(word.lower() in CHAPTER_WORDS for word in words)
