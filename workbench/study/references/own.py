"""This module says which of a study's own texts may serve as references, in any analysis."""

from workbench.analysis.features.overlap import copies_of
from workbench.analysis.references.references import References
from workbench.errors import attempt
from workbench.study.people import possible_matches
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot


def texts_in_question(snapshot: Snapshot, partition: str | None) -> frozenset[str]:
    """Return the texts whose labels in this partition teach nothing.

    They are the disputed texts with their copies, and any imitation that is labelled with the name
    of the author whom it imitates.
    """
    column = snapshot.labels.analyst.get(partition or "", {})
    marks = snapshot.imitations.items()
    misnamed = {text for text, entry in marks if fold(column.get(text, "")) == fold(entry.of)}
    return _disputed_texts(snapshot, partition) | misnamed


def _disputed_texts(snapshot: Snapshot, partition: str | None) -> frozenset[str]:
    """Return the disputed texts and their copies, unless this partition is not about authors.

    It is the authorship that is disputed. So a label in another partition, such as a genre, still
    counts, unless it is the name of one of the authors.
    """
    corpus, ids = snapshot.corpus, set(snapshot.catalogue.ids)
    disputed = {text: entry for text, entry in snapshot.disputed.items() if text in ids}
    texts = disputed.keys() | copies_of(disputed, corpus.overlaps, corpus.length)
    if not texts or partition is None:
        return frozenset(texts)
    sheet = {fold(name): column for name, column in snapshot.labels.analyst.items()}
    usual = snapshot.targets[0].names if snapshot.targets else "author"
    of_authors = {fold(entry.names or usual) for entry in disputed.values()}
    of_authors.add(fold(snapshot.author_column or usual))
    if fold(partition) in of_authors:
        return frozenset(texts)
    authors = {label for name in of_authors for label in sheet.get(name, {}).values()}
    authors |= {entry.author for entry in disputed.values() if entry.author}
    labels = sheet.get(fold(partition), {})
    return frozenset(t for t in texts if t not in labels or possible_matches(labels[t], authors))


def own_references(snapshot: Snapshot, partition: str | None) -> References:
    """Return the study's usable texts that are not in question, as labelled in one partition."""
    corpus, in_question = snapshot.corpus, texts_in_question(snapshot, partition)
    column = snapshot.labels.analyst.get(partition or "", {})
    texts = tuple(text for text in corpus.tokens if text not in in_question)
    known = (text for text in column if text in corpus.tokens and text not in in_question)
    return References(corpus, texts, {text: column[text] for text in known})


def works_by_author(snapshot: Snapshot) -> list[int]:
    """Return the number of works by each of the study's own known authors, largest first."""
    names = attempt(snapshot.names_partition)
    works: dict[str, set[str]] = {}
    for text, author in (
        own_references(snapshot, names).labels if isinstance(names, str) else {}
    ).items():
        works.setdefault(author, set()).add(snapshot.corpus.work[text])
    return sorted(map(len, works.values()), reverse=True)
