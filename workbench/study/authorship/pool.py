"""The texts that claims are weighed by: the study's own labelled ones, and those it borrows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from workbench.analysis.features.corpus import Corpus
from workbench.errors import InputError, attempt
from workbench.progress import Progress
from workbench.study.bundled.controls import control_studies
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class Pool:
    corpus: Corpus
    labels: Mapping[str, str]
    borrowed: frozenset[str]
    strangers: frozenset[str]  # the texts that may serve as such
    columns: Mapping[str, Mapping[str, str]]  # every partition's labels, of all these texts


def pool_of(
    snapshot: Snapshot, names: str, strangers: Mapping[str, Sequence[str]], progress: Progress
) -> Pool:
    corpus, labels = snapshot.instrument.corpus, snapshot.undisputed(names)
    lenders = {f"{name}: ": each for name, each in control_studies(snapshot, progress).items()}
    columns = {name: dict(column) for name, column in snapshot.labels.analyst.items()}
    theirs: dict[str, str] = {}
    for prefix, lender in lenders.items():
        theirs |= {prefix + text: name for text, name in lender.undisputed("author").items()}
        for name, column in lender.labels.analyst.items():
            columns.setdefault(name, {}).update({prefix + t: v for t, v in column.items()})
    if lenders:
        corpus = _joint(snapshot, lenders)
        theirs = _unlike(theirs, labels, corpus, snapshot.instrument.corpus)
    chosen = {"": snapshot, **lenders}
    found = {prefix: attempt(partial(each.select, strangers)) for prefix, each in chosen.items()}
    refusals = [each for each in found.values() if isinstance(each, InputError)]
    if len(refusals) == len(found):
        raise refusals[0]
    allowed = (p + t for p, texts in found.items() if isinstance(texts, list) for t in texts)
    return Pool(corpus, labels | theirs, frozenset(theirs), frozenset(allowed), columns)


def _joint(snapshot: Snapshot, lenders: Mapping[str, Snapshot]) -> Corpus:
    own = snapshot.instrument.corpus
    corpora = {prefix: each.instrument.corpus for prefix, each in lenders.items()}
    texts = chain(own.texts(), *(corpus.texts(prefix) for prefix, corpus in corpora.items()))
    key = "with borrowed", *corpora.items()
    return snapshot.instrument.remember(key, lambda: Corpus(texts, own.exclude, (), own.archive))


def _unlike(
    borrowed: Mapping[str, str], labels: Mapping[str, str], joint: Corpus, own: Corpus
) -> dict[str, str]:
    """Without the study's own texts, and without anyone who may be one of its authors."""

    def words(name: str) -> set[str]:
        return {fold(name), *re.findall(r"[^\W\d_]{4,}", fold(name))}

    named = set().union(*map(words, set(labels.values())))
    works, labelled = ({joint.work[text] for text in texts} for texts in (own.tokens, labels))
    ours = {n for text, n in borrowed.items() if joint.work[text] in labelled or words(n) & named}
    return {
        t: name for t, name in borrowed.items() if name not in ours and joint.work[t] not in works
    }
