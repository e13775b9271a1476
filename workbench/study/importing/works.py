"""This module judges which texts are parts of one work, from their names, titles and words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Literal

from workbench.study.importing import continuity
from workbench.study.importing.files import stem_of, tidy_name
from workbench.study.importing.numbering import NumberedSeries, Numbering, numbered_series
from workbench.study.texts.loading import StudyText

SeriesAnswer = Literal["parts", "works"]
"""This is the user's answer about a series whose names do not tell what its members are."""

_OTHERS = 64  # At most this many texts stand for the study when a series is compared with it.


@dataclass(frozen=True)
class Works:
    """This records which numbered files of a new study are joined, kept apart or unsettled."""

    names: dict[str, str] = field(default_factory=dict)  # the `work` of each file that gets one
    joined: list[NumberedSeries] = field(default_factory=list)
    apart: list[NumberedSeries] = field(default_factory=list)
    unsettled: list[NumberedSeries] = field(default_factory=list)


def possible_works(
    texts: Mapping[str, StudyText], authors: Mapping[str, str]
) -> Iterator[NumberedSeries]:
    """Yield each series of numbered texts that is, or may be, the parts of one work.

    `texts` has one text for each entry of study.toml, under the entry's id. No text is in two
    series.
    """
    whole = {id: text for id, text in texts.items() if not is_cut_from_a_file(text)}
    paths = {id: text.sources[0].path or id for id, text in whole.items()}
    titles = {
        id: tidy_name(f"{authors.get(id, '')} {text.entry.title or text.header.get('title', '')}")
        for id, text in whole.items()
    }
    seen: set[str] = set()
    sample = list(texts)[:: len(texts) // _OTHERS + 1]
    # A bare number raises no doubt in a title, or where study.toml itself cuts up a file.
    for names, bare_numbers_count in (
        (paths, True),
        ({id: id for id in whole if not _is_named_for(id, paths[id])}, True),
        ({id: id for id in texts if id not in whole}, False),
        (titles, False),
    ):
        unseen = {id: name for id, name in names.items() if id not in seen}
        for named in numbered_series(unseen, authors):
            series = _with_evidence(named, texts, sample) if bare_numbers_count else named
            if series.kind is not Numbering.UNTITLED and (bare_numbers_count or _is_parts(series)):
                seen.update(series.ids)
            if _is_parts(series) or (bare_numbers_count and series.kind is Numbering.UNCLEAR):
                yield series


def is_cut_from_a_file(text: StudyText) -> bool:
    """Return whether a text's entry selects, splits or pools the contents of its file."""
    return bool(text.entry.part or text.entry.pieces or text.entry.pool)


def decide_works(
    texts: Mapping[str, StudyText],
    authors: Mapping[str, str],
    declared: Mapping[str, str],
    answers: Mapping[str, SeriesAnswer],
) -> Works:
    """Decide which series of numbered files are one work, which are several, and which are unclear.

    `declared` maps texts to the works that the user's own table gives them, and their series are
    left alone. `answers` settles the unclear series, each under the id of its first text.
    """
    works, taken = Works(), {name.casefold() for name in (*texts, *declared.values())}
    for series in possible_works(texts, {id: authors.get(id, "") for id in texts}):
        if any(id in declared for id in series.ids):
            continue
        answer = "parts" if _is_parts(series) else answers.get(series.ids[0])
        if answer == "parts":
            name = unused_name(series.title, taken)
            works.joined.append(replace(series, title=name))
            works.names.update(dict.fromkeys(series.ids, name))
        elif answer == "works":
            works.apart.append(series)
            works.names.update({id: id for id in series.ids})
        else:
            works.unsettled.append(series)
    return works


def unused_name(title: str, taken: set[str]) -> str:
    """Return a unique name for a work, and add it to `taken`, the set of case-folded names."""
    name, number = title, 1
    while name.casefold() in taken:
        number += 1
        name = f"{title} ({number})"
    taken.add(name.casefold())
    return name


def _is_named_for(id: str, path: str) -> bool:
    """Return whether an id only repeats its file's name, as the ids that `init` gives do."""
    return id.endswith(stem_of(PurePosixPath(path).name))


def _is_parts(series: NumberedSeries) -> bool:
    return series.kind is Numbering.PARTS


def _with_evidence(
    series: NumberedSeries, texts: Mapping[str, StudyText], sample: Sequence[str]
) -> NumberedSeries:
    """Reclassify a series whose names leave a doubt, using chapter headings and proper names."""
    if _is_parts(series):
        return series
    members = [texts[id].text for id in series.ids]
    if continuity.open_with_chapter_headings(members):
        return replace(series, kind=Numbering.PARTS)
    if series.kind is Numbering.UNTITLED or series.in_a_titled_folder:
        ids = set(series.ids)
        others = [texts[id].text for id in sample if id not in ids]
        if continuity.share_a_character(members, others):
            kind = Numbering.PARTS if series.in_a_titled_folder else Numbering.UNCLEAR
            return replace(series, kind=kind)
    return series
