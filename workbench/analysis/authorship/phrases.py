"""This module finds the phrases that a text shares with an author's works, and no stranger uses.

An imitator quotes, so such phrases are no proof of authorship. An author repeats phrases too, so
their number is set beside that in the author's own works.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.analysis.arrays import Flags, Ints
from workbench.analysis.authorship.witnesses import Pool
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.references.references import Work
from workbench.analysis.spaces.excerpts import sampled_tokens

Hashes = NDArray[np.uint64]

BITS = 33  # of information in a phrase, at least: three words of Latin, or four of English
_FEWEST_PHRASES = 3  # to call a text's share high
_LISTED = 40
_OWNER = np.uint64(2**12 - 1)  # a hash leaves these bits free for the number of its work or author
_FILTER = np.uint64(42)  # a hash without so many bits is its place in a table


@dataclass(frozen=True)
class Phrase:
    """This is a run of the text's tokens, with a place in the author's works that has it too."""

    start: int
    stop: int
    source: str
    source_start: int


@dataclass(frozen=True, eq=False)
class SharedPhrases:
    """This says how much of a text, and of each own work, is in phrases shared with the rest."""

    words: int  # the fewest in a phrase
    count: int
    share: float  # of the text's tokens
    own: Sequence[float]
    """These are the own works' shares, raised to allow for each having one work less to match."""
    longest: Sequence[Phrase]

    @property
    def excessive(self) -> bool:
        """This is true if the text shares more than any of the author's own works does."""
        return self.count >= _FEWEST_PHRASES and self.share > max(self.own, default=np.inf)


class PhraseFinder:
    """This indexes the strangers' phrases once, and then searches any author's works."""

    def __init__(self, corpus: Corpus, strangers: Sequence[Work]) -> None:
        self._corpus, self._strangers = corpus, strangers
        self._indexes: dict[int, Hashes] = {}

    def find(self, pool: Pool, author: str) -> tuple[SharedPhrases, dict[str, Flags]]:
        """Return the phrases of a pool's last text, and for every text a flag on each such token.

        A stranger's work that is in the pool, or is by `author`, does not count as a stranger's.
        """
        corpus, [text] = self._corpus, pool[-1]
        words = _phrase_length(corpus, pool)
        hashes = {t: _hashes(corpus.tokens[t], words) for texts in pool for t in texts}
        known = _index((hashes[t], place) for place, texts in enumerate(pool[:-1]) for t in texts)
        repeated = known[1:][(known[1:] ^ known[:-1]) - np.uint64(1) < _OWNER] & ~_OWNER
        quoted = hashes[text][_among(hashes[text], known & ~_OWNER)]
        own, quoted = (self._no_strangers(h, words, author, text) for h in (repeated, quoted))
        starts = {t: _among(hashes[t], quoted if t == text else own) for t in hashes}
        flags = {t: self._covered(t, starts[t], words) for t in hashes}
        sizes = [sum(corpus.length[t] for t in texts) for texts in pool[:-1]]
        shares = [
            sum(int(flags[t].sum()) for t in texts) / size * sum(sizes) / (sum(sizes) - size)
            for texts, size in zip(pool[:-1] if len(sizes) > 1 else (), sizes, strict=False)
        ]
        runs = np.flatnonzero(np.diff(flags[text], prepend=False, append=False)).reshape(-1, 2)
        longest = self._sources(text, runs, starts[text], hashes)
        return SharedPhrases(words, len(runs), float(flags[text].mean()), shares, longest), flags

    def _no_strangers(self, hashes: Hashes, words: int, author: str, text: str) -> Hashes:
        """Return, sorted, those of the phrases that no other author uses outside the text."""
        if words not in self._indexes:
            self._indexes[words] = _index(
                (_hashes(sampled_tokens(self._corpus, text), words), place)
                for place, work in enumerate(self._strangers)
                for text in work.texts
            )
        index, hashes, work = self._indexes[words], np.unique(hashes), self._corpus.work[text]
        counts = np.array([w.author != author and w.name != work for w in self._strangers], bool)
        first, after = index.searchsorted(hashes), index.searchsorted(hashes | _OWNER, "right")
        users = after - first
        entries = np.arange(users.sum()) + (first - users.cumsum() + users).repeat(users)
        used = np.arange(len(hashes)).repeat(users)[counts[(index[entries] & _OWNER).astype(int)]]
        return np.delete(hashes, used)

    def _covered(self, text: str, starts: Flags, words: int) -> Flags:
        """Flag the tokens, if not excluded, of each phrase that begins at a flagged token."""
        covered = np.zeros(self._corpus.length[text], bool)
        for step in range(words):
            covered[step : step + len(starts)] |= starts
        return covered & ~self._corpus.excluded[self._corpus.tokens[text]]

    def _sources(
        self, text: str, runs: Ints, starts: Flags, hashes: Mapping[str, Hashes]
    ) -> list[Phrase]:
        """For the longest runs of shared tokens, find the longest match in the author's works."""
        tokens, phrases = self._corpus.tokens, []
        longest = runs[np.argsort(runs[:, 0] - runs[:, 1], kind="stable")[:_LISTED]].tolist()
        places = [a + np.flatnonzero(starts[a:b]) for a, b in longest]
        wanted = np.unique(hashes[text][np.concatenate([np.zeros(0, int), *places])])
        first: dict[int, tuple[str, int]] = {}
        for source in (source for source in hashes if source != text):
            for at in np.flatnonzero(_among(hashes[source], wanted)).tolist():
                first.setdefault(int(hashes[source][at]), (source, at))

        def match(start: int) -> Phrase:
            source, at = first[int(hashes[text][start])]
            ours, theirs = tokens[text][start:], tokens[source][at:]
            most = min(len(ours), len(theirs), 200)
            length = int(np.append(ours[:most] != theirs[:most], True).argmax())
            return Phrase(start, start + length, source, at)

        for of_run in filter(len, places):
            phrases.append(max(map(match, of_run[:50].tolist()), key=lambda p: p.stop - p.start))
        return sorted(phrases, key=lambda phrase: (phrase.start - phrase.stop, phrase.start))


def _phrase_length(corpus: Corpus, pool: Pool) -> int:
    """Return how many words it takes for a match to be unlikely by chance, from their entropy."""
    counts = np.bincount(corpus.joined(text for texts in pool[:-1] for text in texts))
    shares = counts[counts > 0] / counts.sum()
    return int(np.clip(np.ceil(BITS / max(float(-shares @ np.log2(shares)), 1)), 3, 6))


def _hashes(tokens: Ints, words: int) -> Hashes:
    """Return a hash of the run of so many words that begins at each token where there is room."""
    numbers = tokens.astype(np.uint64)
    hashes = np.zeros(max(len(tokens) - words + 1, 0), np.uint64)
    for step in range(words):
        hashes += numbers[step : step + len(hashes)]
        hashes *= np.uint64(0x9E3779B97F4A7C15)
    return hashes & ~_OWNER


def _index(owned: Iterable[tuple[Hashes, int]]) -> Hashes:
    """Return some hashes in order, each marked with the number of its owner."""
    marked = [hashes | np.uint64(owner) for hashes, owner in owned]
    index = np.concatenate([np.zeros(0, np.uint64), *marked])
    index.sort()
    return index


def _among(hashes: Hashes, others: Hashes) -> Flags:
    """Flag the hashes that are among some sorted others. A table rules most out quickly."""
    table = np.zeros(2 ** (64 - int(_FILTER)), bool)
    table[others >> _FILTER] = True
    found: Flags = table[hashes >> _FILTER]
    doubtful = hashes[found]
    found[found] = others[np.minimum(others.searchsorted(doubtful), len(others) - 1)] == doubtful
    return found
