"""This module words the messages about a study that has just been started."""

from collections import Counter
from collections.abc import Iterable, Iterator

from workbench.errors import listing
from workbench.questions.wording import count
from workbench.study.importing.numbering import NumberedSeries
from workbench.study.starting import Started


def started_lines(started: Started) -> Iterator[str]:
    """Yield lines that say which labels and works were guessed for a new study, and from where."""
    yield from _label_lines(started)
    if books := started.proposal.books:
        yield f"Read as one text each, from a file for each page: {listing(books)}."
    works = started.proposal.works
    if works.joined:
        yield joined_line((series.title, len(series.ids)) for series in works.joined)
    if works.apart:
        yield f"Recorded as separate works: {listing(map(_span, works.apart))}."


def joined_line(works: Iterable[tuple[str, int]]) -> str:
    """Name the works that have several parts, given each one's title and number of parts."""
    named = (f"{title} ({count(parts, 'part')})" for title, parts in works)
    return f"Joined as one work each: {listing(named, 12)}."


def numbered_question(series: NumberedSeries) -> str:
    """Return the question of whether a numbered series is one work or several."""
    return f"Are {_span(series)} the parts of one work, or separate works?"


def unsettled_warning(unsettled: Iterable[NumberedSeries], study: str) -> str:
    """Return the warning that no verdict is given until these numbered series are settled."""
    return (
        f"These may be parts of one work, or separate works: {listing(map(_span, unsettled), 4)}."
        " There is no verdict until you say which, with"
        f" `workbench verify {study} --numbered parts` (or `works`)."
    )


def _span(series: NumberedSeries) -> str:
    if len(series.ids) == 2:
        return " and ".join(series.ids)
    return f"{series.ids[0]} to {series.ids[-1]} ({count(len(series.ids), 'text')})"


def _label_lines(started: Started) -> Iterator[str]:
    if started.kept_sheet:
        yield "The labels are those of the sheet that was there."
        return
    authors = Counter(started.proposal.labels["author"].values())
    if authors:
        names = listing((f"{name} ({n})" for name, n in sorted(authors.items())), 12)
        yield f"Authors, from {started.proposal.sources['author']}: {names}."
    others: dict[str, list[str]] = {}
    for name, source in started.proposal.sources.items():
        if name != "author":
            others.setdefault(source, []).append(name)
    for source, columns in others.items():
        yield f"From {source}: {listing(columns)}."
    if unnamed := len(started.proposal.texts) - authors.total():
        yield f"No author for {count(unnamed, 'text')}: give one in the app or labels/analyst.csv."
