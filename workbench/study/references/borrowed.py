"""This module joins a study's references with those of the sets that it borrows."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain

from workbench.analysis.features.corpus import Corpus
from workbench.analysis.references.references import References
from workbench.errors import InputError, attempt
from workbench.progress import Progress, silent
from workbench.study.bundled.controls import required_sets
from workbench.study.references.own import own_references
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot


def all_references(
    snapshot: Snapshot, partition: str | None, progress: Progress = silent
) -> References:
    """Return the study's references and the borrowed ones, in one corpus.

    A borrowed text's id begins with its set's name. If any set cannot be read whole, this is
    refused: an answer that rested on the rest would differ without saying so.
    """
    own, lenders = own_references(snapshot, partition), _lenders(snapshot, progress)
    if not lenders:
        return own
    lent = {
        prefix + text: author
        for prefix, lender in lenders.items()
        for text, author in own_references(lender, "author").labels.items()
    }
    corpus = _joint_corpus(snapshot, lenders)
    lent = _true_strangers(lent, own, corpus)
    works = (len({c.work[text] for text in own.corpus.tokens}) for c in (corpus, own.corpus))
    if len(set(works)) > 1:  # a borrowed copy of a whole poem has joined the study's books of it
        corpus = _without_copies(corpus, snapshot)
    return References(corpus, (*own.texts, *lent), {**own.labels, **lent}, frozenset(lent))


def all_columns(snapshot: Snapshot) -> dict[str, dict[str, str]]:
    """Return every partition's labels, for the study's texts and the borrowed ones."""
    columns: dict[str, dict[str, str]] = {}
    for prefix, study in {"": snapshot, **_lenders(snapshot)}.items():
        for name, column in study.labels.analyst.items():
            labels = {prefix + text: label for text, label in column.items()}
            columns.setdefault(name, {}).update(labels)
    return columns


def all_selected(snapshot: Snapshot, selection: Mapping[str, Sequence[str]]) -> frozenset[str]:
    """Return the texts, the study's or borrowed, that a selection means.

    It is refused only if it makes sense neither in the study nor in any of the sets.
    """
    studies = {"": snapshot, **_lenders(snapshot)}
    chosen = {
        prefix: attempt(partial(study.select, selection)) for prefix, study in studies.items()
    }
    refusals = [outcome for outcome in chosen.values() if isinstance(outcome, InputError)]
    if len(refusals) == len(chosen):
        raise refusals[0]
    return frozenset(
        prefix + text
        for prefix, texts in chosen.items()
        if isinstance(texts, list)
        for text in texts
    )


def _lenders(snapshot: Snapshot, progress: Progress = silent) -> dict[str, Snapshot]:
    """Return each borrowed set under the prefix that its texts' ids are given."""
    return {f"{name}: ": lender for name, lender in required_sets(snapshot, progress).items()}


def _joint_corpus(snapshot: Snapshot, lenders: Mapping[str, Snapshot]) -> Corpus:
    own = snapshot.corpus
    corpora = {prefix: lender.corpus for prefix, lender in lenders.items()}
    texts = chain(own.texts(), *(corpus.texts(prefix) for prefix, corpus in corpora.items()))
    key = "with borrowed", *corpora.items()
    return snapshot.prepared.remember(key, lambda: Corpus(texts, own.exclude, (), own.archive))


def _without_copies(joint: Corpus, snapshot: Snapshot) -> Corpus:
    """Return a joint corpus without the borrowed texts of any work that the study has too."""
    own = snapshot.corpus
    works = {joint.work[text] for text in own.tokens}
    lent = (t for t in joint.texts() if t.id not in own.tokens and joint.work[t.id] not in works)
    return joint.findings(
        "without copies", lambda: Corpus(chain(own.texts(), lent), own.exclude, (), own.archive)
    )


def _true_strangers(lent: Mapping[str, str], own: References, joint: Corpus) -> dict[str, str]:
    """Leave out the borrowed works that the study has too, and anyone who may be its author."""

    def name_words(name: str) -> set[str]:
        return {fold(name), *re.findall(r"[^\W\d_]{4,}", fold(name))}

    study_names = set().union(*map(name_words, set(own.labels.values())))
    study_works = {joint.work[text] for text in own.corpus.tokens}
    labelled_works = {joint.work[text] for text in own.labels}
    study_authors = {
        author
        for text, author in lent.items()
        if joint.work[text] in labelled_works or name_words(author) & study_names
    }
    return {
        text: author
        for text, author in lent.items()
        if author not in study_authors and joint.work[text] not in study_works
    }
