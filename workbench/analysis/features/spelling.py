"""This module finds spellings that line up with labels, since an edition can outweigh an author.

The sign is a common word that one label's texts never use, though they use a near-spelling of it
about as often as the other label's use the two together.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import permutations, product
from unicodedata import combining, normalize

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.blocks import encode, grouping
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.vectoriser import most_frequent

FEWEST_VARIANTS = 6
LEAST_SHARE = 0.005  # of a label's tokens: a few rare words, such as colour and color, move nothing
_COMMON = 1000  # words of each label that are looked at
NEVER, _USUAL = 0.02, 0.25  # a spelling's share of the two
_EVIDENCE = 10  # uses that the side which never has it would be expected to have
_ALIKE = np.log(3)  # the two together must be about as common on both sides
# What printers and editors vary, in the languages of Europe.
VARIED = {"ph": "f", "th": "t", "ck": "c", "qu": "c", "ae": "e", "oe": "e", "ou": "o", "oi": "ai"}
LETTERS = str.maketrans("vjykzξτß", "uiicsσσs")


@dataclass(frozen=True)
class SpellingGap:
    """This holds two groups of labels whose texts spell common words differently."""

    first: tuple[str, ...]  # labels
    second: tuple[str, ...]
    variants: tuple[tuple[str, str], ...]
    """Each pair is a word as the first and second groups spell it. The commonest come first."""


@lru_cache(maxsize=1 << 16)  # each claim asks about much the same words
def _skeleton(word: str) -> str:
    """Return a word without the accents, doubled letters and other details that editions vary."""
    bare = "".join(c for c in normalize("NFD", word) if not combining(c)).translate(LETTERS)
    bare = re.sub("|".join(VARIED), lambda found: VARIED[found[0]], bare)
    return re.sub(r"(?<=..)e(?=s?$)", "", re.sub(r"(.)\1+", r"\1", bare))


def _likeness(word: str, other: str) -> float:
    return SequenceMatcher(None, word, other).ratio()


def spelling_gaps(corpus: Corpus, labels: Mapping[str, str]) -> list[SpellingGap]:
    """Find the two labels whose texts differ most in how they spell common words.

    Return that difference as a list of one, or an empty list if no two labels differ enough. It
    also names the other labels that side with each of the two.
    """
    key = "spelling", frozenset(labels.items())
    if len({*labels.values()}) < 2:
        return []
    return corpus.findings(key, lambda: corpus.kept(key, lambda: _gaps(corpus, labels)))


def _gaps(corpus: Corpus, labels: Mapping[str, str]) -> list[SpellingGap]:
    names, codes = encode(list(labels.values()))
    return gaps_between(corpus, names, (grouping(codes) @ corpus.blocks(labels)).tocsr())


def one_spelling(corpus: Corpus, counts: Sparse, preferred: Collection[str] = ()) -> Ints:
    """Return for each word type the type that stands for all its spellings in two editions.

    `counts` has a row for each edition (2 x types). A word that only one of them has is joined with
    the other's most similar word, among those that differ only as printers do. The group is then
    spelt as any `preferred` word in it, or else as its commonest.
    """
    by_edition, types = counts.toarray(), corpus.types
    totals, alike = by_edition.sum(axis=0), defaultdict(list)
    for word in np.flatnonzero(totals * ~corpus.excluded).tolist():
        alike[_skeleton(types[word])].append(word)
    rates = by_edition / by_edition.sum(axis=1, keepdims=True)
    standing = np.arange(len(types), dtype=np.int32)
    for group in (group for group in alike.values() if len(group) > 1):
        for word, side in product(group, (0, 1)):
            others = [other for other in group if other != word and by_edition[1 - side, other]]
            if others and rates[1 - side, word] <= NEVER * rates[side, word]:
                twin = _counterpart(types, word, others, rates[side], rates[1 - side])
                joined = [w for w in group if standing[w] in (standing[word], standing[twin])]
                standing[joined] = max(joined, key=lambda w: (types[w] in preferred, totals[w]))
    return standing


def _counterpart(
    types: Sequence[str], word: int, others: Sequence[int], here: Floats, there: Floats
) -> int:
    """Return the word that the other edition most likely has for one that it lacks.

    `here` and `there` hold the editions' rates. It is the word that would best fill the gap in the
    other's rate, and is spelt most like it.
    """

    def misfit(other: int) -> float:
        gap = abs(np.log((here[word] + here[other]) / there[other]))
        return float(gap - 4 * _likeness(types[word], types[other]))

    return min(others, key=misfit)


def gaps_between(corpus: Corpus, names: Sequence[str], by_label: Sparse) -> list[SpellingGap]:
    """Return what `spelling_gaps` does, from the counts of each named label (labels x types)."""
    common = {
        word
        for row in (by_label[[place]] for place in range(len(names)))
        for word in row.indices[most_frequent(row.data, _COMMON)].tolist()
    }
    alike = defaultdict(list)
    for word in sorted(common):
        if not corpus.excluded[word]:
            alike[_skeleton(corpus.types[word])].append(word)
    pairs = np.array([pair for group in alike.values() for pair in permutations(group, 2)])
    if not len(pairs):
        return []
    likeness = np.array([_likeness(corpus.types[x], corpus.types[y]) for x, y in pairs])
    counts, other = (by_label[:, pairs[:, side]].toarray() for side in (0, 1))
    both = counts + other
    sizes = by_label.sum(axis=1)
    rates = both / sizes[:, None]
    uses, never = counts >= np.maximum(_USUAL * both, _EVIDENCE), counts <= NEVER * both

    def telling(a: int, b: int) -> Ints:
        """Return the indices of the rows of `pairs` that show a difference in spelling.

        Each row holds two spellings of what may be one word. Texts with label number `a` use the
        first, and texts with label number `b` hardly ever do. Only the best match for each first
        spelling is kept, and the commonest come first.
        """
        expected = both[b] * counts[a] / np.maximum(both[a], 1)
        misfit = np.abs(np.log((rates[a] + 1e-9) / (rates[b] + 1e-9)))
        found = np.flatnonzero(uses[a] & never[b] & (expected >= _EVIDENCE) & (misfit < _ALIKE))
        found = found[np.lexsort((misfit[found], -likeness[found]))]
        found = found[np.unique(pairs[found, 0], return_index=True)[1]]
        return found[np.argsort(-counts[a, found], kind="stable")]

    shares = np.zeros((len(names), len(names)))
    enough = uses.astype(np.float32) @ never.T.astype(np.float32) >= FEWEST_VARIANTS
    for a, b in np.argwhere(enough).tolist():
        if len(found := telling(a, b)) >= FEWEST_VARIANTS:
            shares[a, b] = counts[a, found].sum() / sizes[a]
    a, b = map(int, np.unravel_index(shares.argmax(), shares.shape))
    if not (wide := shares >= LEAST_SHARE).any():
        return []
    first, second = (
        tuple(names[int(i)] for i in np.flatnonzero(side)) for side in (wide[:, b], wide[a])
    )
    variants = ((corpus.types[used], corpus.types[other]) for used, other in pairs[telling(a, b)])
    return [SpellingGap(first, second, tuple(variants))]
