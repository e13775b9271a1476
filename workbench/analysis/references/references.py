"""References are the works of known authorship that an analysis may learn from."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import sqrt

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.references.holdout import group_kfold

LARGEST_CANON = 60  # works of one author
FULL_WEIGHT = 5000  # tokens


@dataclass(frozen=True)
class Work:
    """This holds the texts of one work that have one author. They are always held out together."""

    name: str
    author: str
    texts: tuple[str, ...]
    tokens: int
    borrowed: bool

    @property
    def weight(self) -> float:
        """This is the work's weight in its author's mean. A short, noisy work weighs less."""
        return sqrt(min(1, self.tokens / FULL_WEIGHT))


def author_weights(works: Sequence[Work]) -> Floats:
    """Return weights for some works that sum to 1, and under which each author counts alike."""
    counts = Counter(work.author for work in works)
    return np.array([1 / counts[work.author] / len(counts) for work in works])


@dataclass(frozen=True, eq=False)
class References:
    """References are the texts of a corpus that may be learnt from, with any labels that they have.

    The corpus also holds the texts in question, so that all are counted over one list of words.
    Every method that takes texts away returns new references, and leaves these as they are.
    """

    corpus: Corpus
    texts: tuple[str, ...]
    labels: Mapping[str, str]
    """This maps each labelled text to its label, which in authorship is the author's name."""
    borrowed: frozenset[str] = frozenset()
    """These texts come from a borrowed set, and so serve only as strangers."""

    @classmethod
    def labelled(cls, corpus: Corpus, labels: Mapping[str, str]) -> "References":
        """Return the references that are exactly these labelled texts."""
        return cls(corpus, tuple(labels), labels)

    def only(self, texts: Iterable[str]) -> "References":
        """Return those of the references that are among these texts, in their present order."""
        wanted = set(texts)
        kept = tuple(text for text in self.texts if text in wanted)
        labels = {text: label for text, label in self.labels.items() if text in wanted}
        return replace(self, texts=kept, labels=labels, borrowed=self.borrowed & wanted)

    def in_language(self, language: str) -> "References":
        """Return the references in the language with this code."""
        return self.only(text for text in self.texts if self.corpus.language[text] == language)

    def without_works(self, works: Collection[str]) -> "References":
        """Return the references without these works, and so without whatever overlaps them."""
        return self.only(text for text in self.texts if self.corpus.work[text] not in works)

    def without_labels(self, labels: Collection[str]) -> "References":
        """Return the references without any work of which some part has one of these labels."""
        work = self.corpus.work
        return self.without_works({work[t] for t, label in self.labels.items() if label in labels})

    def for_texts(self, texts: Collection[str]) -> "References":
        """Return the references by which these texts may be judged: all but their own works."""
        return self.without_works({self.corpus.work[text] for text in texts})

    def group_kfold(self, folds: int) -> Iterator[tuple["References", list[str]]]:
        """Hold out the labelled works in at most `folds` groups, each spread over the labels.

        Yields what is left to train on, and the texts that were held out.
        """
        for held_out in group_kfold(self.labels, self.corpus.work, folds):
            yield self.for_texts(held_out), held_out

    @cached_property
    def works(self) -> list[Work]:
        """These are the labelled works that have any words, sorted by author and then by name.

        The order does not depend on the order of the files.
        """
        length, parts = self.corpus.length, dict[tuple[str, str], list[str]]()
        for text in sorted(text for text in self.labels if length[text]):
            parts.setdefault((self.labels[text], self.corpus.work[text]), []).append(text)
        return [
            Work(name, author, (*ids,), sum(length[text] for text in ids), ids[0] in self.borrowed)
            for (author, name), ids in sorted(parts.items())
        ]

    @cached_property
    def canons(self) -> dict[str, list[Work]]:
        """This maps each of the study's own authors to their works, or to the 60 longest."""
        canons: dict[str, list[Work]] = {}
        for work in self.only(set(self.texts) - self.borrowed).works:
            canons.setdefault(work.author, []).append(work)
        for works in canons.values():
            longest = set(sorted(works, key=lambda work: -work.tokens)[:LARGEST_CANON])
            works[:] = [work for work in works if work in longest]
        return canons

    def of_works(self, works: Iterable[Work]) -> "References":
        """Return the references that are these works' texts."""
        return self.only(text for work in works for text in work.texts)

    def strangers_to(
        self, texts: Collection[str], own_labels: Collection[str | None]
    ) -> dict[str, tuple[str, ...]]:
        """Return the texts of each work in these texts' language that has none of `own_labels`.

        The texts' own work is left out. So is a work whose parts differ in label, since a
        stranger must have one hand.
        """
        corpus, parts = self.corpus, dict[str, list[str]]()
        languages = {corpus.language[text] for text in texts}
        for text, label in self.for_texts(texts).labels.items():
            if corpus.language[text] in languages and label not in own_labels:
                parts.setdefault(corpus.work[text], []).append(text)
        return {
            work: tuple(ids)
            for work, ids in parts.items()
            if len({self.labels[text] for text in ids}) == 1
        }
