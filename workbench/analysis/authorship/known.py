"""The works of known authorship that a claim is weighed by."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Sparse
from workbench.analysis.authorship.excerpts import (
    LONGEST_PASSAGE,
    MOST_PASSAGES,
    SEGMENT,
    Excerpt,
    profile,
)
from workbench.analysis.features.corpus import Corpus

MOST_STRANGERS, MOST_STRANGE_TOKENS = 600, 8_000_000  # past these, each author gives fewer works
MOST_OWN = 60  # works of the claimed author
_FULL_WEIGHT = 5000  # tokens: a shorter work's profile is noisier, and counts for less
_GROUPS = 8  # of authors who are held out together, so that claims share their spaces


@dataclass(frozen=True)
class Work:
    """One author's texts in one work."""

    name: str
    author: str
    texts: tuple[str, ...]
    tokens: int
    borrowed: bool

    @property
    def weight(self) -> float:
        return float(np.sqrt(min(1, self.tokens / _FULL_WEIGHT)))


def author_weights(works: Sequence[Work]) -> Floats:
    """They sum to 1, and each author counts alike however many works there are."""
    counts = Counter(work.author for work in works)
    return np.array([1 / counts[work.author] / len(counts) for work in works])


class KnownWorks:
    """Labelled texts of one language. A borrowed one is only ever a stranger."""

    def __init__(
        self,
        corpus: Corpus,
        labels: Mapping[str, str],
        borrowed: Collection[str] = (),
        strangers: Collection[str] | None = None,
    ) -> None:
        """`strangers` are the texts that may serve as such; by default, all."""
        self.corpus, self.labels, self._borrowed = corpus, labels, borrowed
        self._strangers = labels if strangers is None else strangers
        self._excerpts: dict[str, Excerpt] = corpus.derived.setdefault("excerpts", {})
        self._profiles: dict[Work, Sparse] = {}

    def works(self, texts: Collection[str]) -> list[Work]:
        """In an order that the order of the files cannot change."""
        parts: dict[tuple[str, str], list[str]] = {}
        for text in sorted(text for text in texts if self.corpus.length[text]):
            parts.setdefault((self.labels[text], self.corpus.work[text]), []).append(text)
        return [
            Work(name, author, (*own,), sum(map(self._length, own)), own[0] in self._borrowed)
            for (author, name), own in sorted(parts.items())
        ]

    def _length(self, text: str) -> int:
        return self.corpus.length[text]

    @cached_property
    def canons(self) -> dict[str, list[Work]]:
        """Each author's own works, the longest if there are very many."""
        found: dict[str, list[Work]] = {}
        for work in self.works([text for text in self.labels if text not in self._borrowed]):
            found.setdefault(work.author, []).append(work)
        for works in found.values():
            longest = set(sorted(works, key=lambda work: -work.tokens)[:MOST_OWN])
            works[:] = [work for work in works if work in longest]
        return found

    @cached_property
    def strangers(self) -> list[Work]:
        """Every work that may be a stranger to someone."""
        works, seen = self.works([t for t in self.labels if t in self._strangers]), Counter[str]()
        turns = {}
        for work in sorted(works, key=lambda work: -work.tokens):
            seen[work.author] += 1
            turns[work] = seen[work.author]
        kept, tokens, most = set(), 0, MOST_PASSAGES * LONGEST_PASSAGE * SEGMENT
        for work in sorted(turns, key=turns.__getitem__)[:MOST_STRANGERS]:
            if tokens < MOST_STRANGE_TOKENS:
                kept.add(work)
                tokens += sum(min(self._length(text), most) for text in work.texts)
        return [work for work in works if work in kept]

    @cached_property
    def groups(self) -> list[frozenset[str]]:
        """Authors who are held out together, two at least: one is tried against another's works.

        A stranger who helped to make the space would score lower than a true outsider does.
        """
        authors = sorted({work.author for work in self.strangers})
        if len(authors) <= _GROUPS:
            return [frozenset((each, authors[i - 1])) for i, each in enumerate(authors)]
        count = min(_GROUPS, len(authors) // 2)
        return [frozenset(authors[start::count]) for start in range(count)]

    def held_with(self, author: str) -> frozenset[str]:
        """The authors that the space for a claim must do without. None if it has no such works."""
        own = next((group for group in self.groups if author in group), frozenset())
        few = len({work.author for work in self.strangers}) <= _GROUPS
        return frozenset({author} & own) if few else own

    def excerpt(self, text: str) -> Excerpt:
        if text not in self._excerpts:
            self._excerpts[text] = Excerpt(self.corpus, text)
        return self._excerpts[text]

    def profiles(self, works: Sequence[Work]) -> Sparse:
        """Works x types."""
        for work in works:
            if work not in self._profiles:
                excerpts = [self.excerpt(text) for text in work.texts]
                self._profiles[work] = profile(excerpts, self.corpus.width)
        return scipy.sparse.vstack([self._profiles[work] for work in works], format="csr")
