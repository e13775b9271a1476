"""This module resolves which of a study's labels are the candidates for a classifier."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.analysis.authorship.candidates import Candidates
from workbench.analysis.memo import Memo
from workbench.analysis.prepared_corpus import frozen
from workbench.analysis.references.references import References
from workbench.errors import InputError, listing
from workbench.study.references.own import own_references
from workbench.study.selection import one_of
from workbench.study.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class CandidateSet:
    """This holds the candidates that were chosen from one partition, with their known texts."""

    names: str  # the partition
    among: tuple[str, ...]  # the labels that were asked for, or none for all
    sheet: Mapping[str, str]  # every undisputed text's label, whether or not it is a candidate
    references: References  # the candidates' texts
    _counted: dict[str, Candidates] = field(default_factory=dict)

    @property
    def texts(self) -> list[str]:
        """These are the candidates' texts and the unlabelled ones, in the study's order."""
        labels = self.references.labels
        return [t for t in self.references.corpus.tokens if t in labels or t not in self.sheet]

    @property
    def unlabelled(self) -> list[str]:
        """These texts have no label in the partition, or are disputed."""
        return [text for text in self.references.corpus.tokens if text not in self.sheet]

    def for_text(self, text: str) -> Candidates:
        """Return the candidates' texts that are in this text's language, ready to be counted."""
        if (language := self.references.corpus.language[text]) not in self._counted:
            self._counted.setdefault(language, Candidates(self.references.in_language(language)))
        return self._counted[language]


def candidate_set(
    snapshot: Snapshot, names: str | None = None, among: Sequence[str] = ()
) -> CandidateSet:
    """Return the candidate authors, which are the labels in the column `names`, with their texts.

    The column is by default the one that the study tests, and `among` limits it to some labels. The
    same object is returned while the texts and these labels stand, so its counts are shared.
    """
    known = own_references(snapshot, names := snapshot.names_partition(names))
    labels = sorted(set(known.labels.values()))
    chosen = tuple(sorted({one_of(name, labels, "Candidate") for name in among}))
    if len(chosen or labels) < 2:
        cause = f"attribution needs two candidates, and has {listing(chosen or labels) or 'none'}"
        remedy = "Name another." if chosen else "Label texts by at least two."
        raise InputError(f'Column "{names}"', cause, remedy)
    texts = [text for text, label in known.labels.items() if not chosen or label in chosen]
    recent = snapshot.prepared.remember("candidate sets", lambda: Memo(3))
    key = names, frozen(known.labels), chosen
    return recent(key, lambda: CandidateSet(names, chosen, known.labels, known.only(texts)))
