"""Strangers are other authors' works, against which a claim of authorship is measured."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from zlib import crc32

from workbench.analysis.references.references import References, Work

MOST_WORKS, MOST_TOKENS = 600, 8_000_000  # past these, each author gives fewer works
_TOKENS_READ = 60_000  # of one text, since a longer one is sampled
_AUTHOR_GROUPS, _WORK_GROUPS = 8, 4


class StrangerPool:
    """The pool holds the works that can serve as strangers when a claim of authorship is tested.

    A stranger is an author who is not in question, and shows how near an outsider comes. One who
    helped to fit a feature space scores lower in it than a true outsider does. So authors are held
    out when they are tried, and in groups, so that many claims can share one fit.
    """

    def __init__(self, references: References) -> None:
        self.works = _sampled(references)
        self.authors = sorted({work.author for work in self.works})
        self._without: dict[frozenset[str], list[Work]] = {}

    @cached_property
    def groups(self) -> list[frozenset[str]]:
        """These are the groups of authors who are left out of a fit together.

        A group has two or more where the pool does, so that one's work can be tried as a false
        claim for another.
        """
        authors = self.authors
        if len(authors) <= _AUTHOR_GROUPS:
            return [frozenset((author, authors[i - 1])) for i, author in enumerate(authors)]
        count = min(_AUTHOR_GROUPS, len(authors) // 2)
        return [frozenset(authors[start::count]) for start in range(count)]

    def held_out_with(self, author: str) -> frozenset[str]:
        """Return the authors who are left out of the fit when a text is claimed for `author`.

        They are the author's group or, in a small pool, the author alone. The set is empty if the
        author has no work in the pool.
        """
        group = next((group for group in self.groups if author in group), frozenset())
        return group & {author} if len(self.authors) <= _AUTHOR_GROUPS else group

    def without_authors(self, authors: frozenset[str]) -> list[Work]:
        """Return the pool without these authors' works, even those shared with other authors."""
        if authors not in self._without:
            theirs = {work.name for work in self.works if work.author in authors}
            self._without[authors] = [work for work in self.works if work.name not in theirs]
        return self._without[authors]

    def strangers_to(self, author: str, works: Collection[str]) -> list[Work]:
        """Return the pool's works that are neither by `author` nor named in `works`.

        The list is empty if there are fewer than two.
        """
        strangers = [w for w in self.works if w.author != author and w.name not in works]
        return strangers if len(strangers) > 1 else []

    def to_fit(self, author: str, strangers: Sequence[Work], questioned_work: str) -> list[Work]:
        """Return the works on which to fit the feature space, to test a claim for `author`.

        They are taken from `strangers`, the other authors' works. They exclude the authors held out
        with this one and, if `questioned_work` is in the pool and enough would remain, about a
        quarter of the works that includes it. If fewer than two are left, all the `strangers` are
        returned.
        """
        works = self.without_authors(self.held_out_with(author))
        if any(work.name == questioned_work for work in works):
            others = [w for w in works if _work_group(w.name) != _work_group(questioned_work)]
            works = others if len(others) >= 2 * _WORK_GROUPS else works
        allowed = set(strangers)
        works = [work for work in works if work in allowed]
        return works if len(works) > 1 else list(strangers)


def _work_group(name: str) -> int:
    return crc32(name.encode()) % _WORK_GROUPS


def _sampled(references: References) -> list[Work]:
    """Take each author's longest work, then each one's second longest, until there are enough."""
    seen, turns = Counter[str](), dict[Work, int]()
    for work in sorted(references.works, key=lambda work: -work.tokens):
        seen[work.author] += 1
        turns[work] = seen[work.author]
    kept, tokens = set(), 0
    for work in sorted(turns, key=turns.__getitem__)[:MOST_WORKS]:
        if tokens < MOST_TOKENS:
            kept.add(work)
            tokens += sum(min(references.corpus.length[text], _TOKENS_READ) for text in work.texts)
    return [work for work in references.works if work in kept]
