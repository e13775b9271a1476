"""This module places a text's segments in a space of common words, using no work by its authors.

A value is the root of a word's count, in units of its noise. Directions along which any one book
wanders, such as from dialogue to narration, are shrunk.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.corpus import Corpus, Stream
from workbench.analysis.seams.paths import SEGMENT
from workbench.errors import InputError

WORDS, _STRANGERS_WORDS = 500, 1000
_FEWEST_WORDS = 20
PARTS = 8  # of a text: a word's median count over them keeps out the names of one episode
_MOST_TOKENS, _MOST_WORKS = 40_000, 40  # that are used of the strangers
_BLOCK = 8  # segments
SHORTEST_STRANGER = 2 * _BLOCK * SEGMENT
FEWEST_STRANGERS, FEWEST_STRANGE_TOKENS = 6, 100_000  # thinner ones do worse than none
_RIDGE = 2.0
_EDGE = 0.8  # of the largest variance that noise alone would give a direction


@dataclass(frozen=True, eq=False)
class Styles:
    """This holds a text's segments as points, and says how each common word moves a point."""

    words: Ints  # types of the corpus
    values: Floats  # segments x directions, about the text's mean
    weights: Floats  # how much each direction varies between books; their mean is 1
    slopes: Floats  # words x directions: what one more use of a word adds


@dataclass(frozen=True, eq=False)
class Strangers:
    """This holds what other people's works show of a language: common words, and how a book drifts.

    The words are spelt out, so that nothing here depends on the text that is to be divided.
    """

    words: tuple[str, ...]
    noise: Floats  # each word's variance from one segment to the next
    whitening: Floats
    weights: Floats

    @classmethod
    def of(cls, corpus: Corpus, works: Sequence[Ints]) -> "Strangers":
        """Learn from works of this corpus, each of `SHORTEST_STRANGER` tokens or more."""
        kept = np.unique(np.linspace(0, len(works) - 1, _MOST_WORKS).round().astype(int))
        works = [_middle(works[i]) for i in kept]
        words = steadiest(corpus, works, _STRANGERS_WORDS)
        roots = [_roots(corpus, work, words) for work in works]
        noise = np.mean([_noise(rows) for rows in roots], axis=0) + 1e-6
        centres = np.array([rows.mean(axis=0) for rows in roots])
        blocks = [
            rows[: len(rows) // _BLOCK * _BLOCK].reshape(-1, _BLOCK, len(words)) for rows in roots
        ]
        drift = np.vstack([b.mean(axis=1) - c for b, c in zip(blocks, centres, strict=True)])
        covariance = drift.T @ drift * _BLOCK / len(drift) / np.sqrt(np.outer(noise, noise))
        covariance += np.diag(_RIDGE * covariance.diagonal() + 1e-3)
        variances, directions = np.linalg.eigh(covariance / (1 + _RIDGE))
        whitening = directions / np.sqrt(variances) @ directions.T
        spread = (centres / np.sqrt(noise) @ whitening).std(axis=0) + 1e-9
        return cls(
            tuple(corpus.types[word] for word in words), noise, whitening, spread / spread.mean()
        )


@dataclass(frozen=True, eq=False)
class StrangerWorks:
    """This holds other people's works by name, as tokens of a corpus that has all their words."""

    corpus: Corpus
    tokens: Mapping[str, Ints]

    @cached_property
    def fingerprint(self) -> tuple[object, ...]:
        """This is a cache key for whatever is computed from these works.

        It includes checksums of the tokens, since labels can cut a work without changing its name.
        """
        checksums = ((work, crc32(tokens.tobytes())) for work, tokens in self.tokens.items())
        return self.corpus.fingerprint, *checksums


def enough(works: Collection[Ints]) -> bool:
    """Return whether these strangers' works are enough, in number and in tokens, to learn from."""
    tokens = sum(min(len(work), _MOST_TOKENS) for work in works)
    return len(works) >= FEWEST_STRANGERS and tokens >= FEWEST_STRANGE_TOKENS


def styles(corpus: Corpus, tokens: Ints, strangers: Strangers | None = None) -> Styles:
    """Return a text's segments as whitened points (segments x directions).

    The words and the whitening come from the strangers if they are given, or else from the text.
    """
    if strangers:
        words = corpus.codes_of(strangers.words)
    else:
        words = steadiest(corpus, np.array_split(tokens, PARTS))
    roots = _roots(corpus, tokens, words)
    if np.count_nonzero(noise := _noise(roots)) < _FEWEST_WORDS:
        cause = f"under {_FEWEST_WORDS} common words vary along it, so it cannot be divided"
        raise InputError(
            "This text", cause, "Check that it is running text in the stated language."
        )
    if strangers:
        scale = 1 / np.sqrt((noise + strangers.noise) / 2)
        whitening, weights = strangers.whitening, strangers.weights
    else:
        scale = 1 / np.sqrt(noise + 0.1 * np.median(noise) + 1e-9)
        whitening, weights = _own_whitening(np.diff(roots, axis=0) * scale), np.ones(len(words))
    mean, whitening = roots.mean(axis=0), scale[:, None] * whitening
    slopes, in_corpus = whitening / (2 * mean[:, None]), words < corpus.width
    return Styles(words[in_corpus], (roots - mean) @ whitening, weights, slopes[in_corpus])


def steadiest(corpus: Corpus, parts: Sequence[Ints], most: int = WORDS) -> Ints:
    """Return the types of the `most` words with the highest median rate over the parts."""
    types, codes = np.unique(np.concatenate(parts), return_inverse=True)
    coded_parts = np.split(codes, np.cumsum([len(part) for part in parts[:-1]]))
    rates = np.array(
        [np.bincount(coded, minlength=len(types)) / len(coded) for coded in coded_parts]
    )
    ranks = np.median(rates, axis=0) + 1e-3 * rates.mean(axis=0)
    kept = np.flatnonzero(~corpus.excluded[types])
    floor = np.sort(ranks[kept])[-most:][:1]
    # Ties go by the alphabet, so that the other texts of a study cannot decide them.
    order = sorted(kept[ranks[kept] >= floor], key=lambda i: (-ranks[i], corpus.types[types[i]]))
    return np.asarray(types[np.array(order[:most], int)])


def _middle(tokens: Ints) -> Ints:
    return tokens[max(len(tokens) - _MOST_TOKENS, 0) // 2 :][:_MOST_TOKENS]


def _roots(corpus: Corpus, tokens: Ints, words: Ints) -> Floats:
    """Return the square root of 1 plus each word's count in each segment (segments x words).

    The added 1 keeps a rare word's first use from weighing too much.
    """
    counts = Stream({}, corpus.width + 1).count(tokens, SEGMENT)
    return np.asarray(np.sqrt(counts[:, words].toarray() + 1.0))


def _noise(roots: Floats) -> Floats:
    noise: Floats = (np.diff(roots, axis=0) ** 2).mean(axis=0) / 2
    return noise


def _own_whitening(steps: Floats) -> Floats:
    """Return a whitening matrix (words x words) learnt from the steps between a text's segments.

    It shrinks each direction in which neighbouring segments differ more than chance allows.
    """
    count, words = steps.shape
    few = count < words  # then the smaller matrix has the same variances
    variances, vectors = np.linalg.eigh((steps @ steps.T if few else steps.T @ steps) / (2 * count))
    excess = variances - _EDGE * (1 + np.sqrt(words / count)) ** 2
    vectors, variances, excess = vectors[:, excess > 0], variances[excess > 0], excess[excess > 0]
    directions = steps.T @ vectors / np.sqrt(2 * count * variances) if few else vectors
    whitening: Floats = np.eye(words) + directions * (1 / np.sqrt(1 + excess) - 1) @ directions.T
    return whitening
