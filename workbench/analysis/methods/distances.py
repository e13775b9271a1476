"""These measures give distances from samples to training texts, for several word lists at once.

Columns are words by falling frequency, so each list is a prefix of the next, and a sum over
words is taken once for all of them. Every `Measure` gives lists x samples x texts.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from threading import Lock

import numpy as np
import scipy

from workbench.analysis.arrays import Floats
from workbench.analysis.spaces.scaling import Scaling

Measure = Callable[[Floats], Floats]
_STRIDE, _KEPT_BYTES = 100, 100_000_000
_TINY = 1e-300


def euclidean(rows: Floats, others: Floats) -> Floats:
    """Return the Euclidean distance from each of `rows` to each of `others` (rows x others)."""
    squared = (rows**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * rows @ others.T
    gaps: Floats = np.sqrt(np.maximum(squared, 0.0))
    return gaps


def _over_lists(
    term: Callable[[Floats, Floats], Floats], training: Floats, lengths: Sequence[int]
) -> Measure:
    spans = [slice(*ends) for ends in pairwise([0, *lengths])]
    pieces = [np.ascontiguousarray(training[:, span]) for span in spans]

    def sums(samples: Floats) -> Floats:
        terms = [term(samples[:, span], piece) for span, piece in zip(spans, pieces, strict=True)]
        for shorter, longer in pairwise(terms):
            longer += shorter
        return np.stack(terms)

    return sums


def products(training: Floats, lengths: Sequence[int]) -> Measure:
    """Return a function that gives the dot products of samples with the training texts.

    `training` is texts x words. The products are taken over the first n words for each n in
    `lengths`, so the function returns lengths x samples x texts.
    """
    return _over_lists(lambda samples, texts: samples @ texts.T, training, lengths)


def _gaps(training: Floats, lengths: Sequence[int]) -> Measure:
    return _over_lists(
        lambda samples, texts: scipy.spatial.distance.cdist(samples, texts, "cityblock"),
        training,
        lengths,
    )


def _totals(values: Floats, lengths: Sequence[int]) -> Floats:
    return np.stack([values[:, :length].sum(axis=1) for length in lengths])


def delta(training: Floats, lengths: Sequence[int]) -> Measure:
    """Return a function that gives Burrows's Delta, the mean of |Δz|, from samples to texts.

    `training` holds the texts' frequencies (texts x words). Delta is taken over the first n words
    for each n in `lengths`, so the function returns lengths x samples x texts.
    """
    z = Scaling.fit(training, ddof=1)
    gaps, n = _gaps(z(training), lengths), np.reshape(lengths, (-1, 1, 1))
    return lambda samples: gaps(z(samples)) / n


def eder(training: Floats, lengths: Sequence[int]) -> Measure:
    """Return a function that gives Eder's Delta, Σ |Δzᵢ| (n − i + 2) / n, from samples to texts.

    `training` is texts x words, i is a word's rank, and n is each of the list `lengths` in turn.
    The sum is split in two, so that only the last step depends on n.
    """
    z, rank = Scaling.fit(training, ddof=1), np.arange(1, training.shape[1] + 1)
    gaps, ranked_gaps = _gaps(z(training), lengths), _gaps(z(training) * rank, lengths)
    n = np.reshape(lengths, (-1, 1, 1))

    def measure(samples: Floats) -> Floats:
        scores = z(samples)
        apart: Floats = ((n + 2) * gaps(scores) - ranked_gaps(scores * rank)) / n
        return apart

    return measure


def cosine(training: Floats, lengths: Sequence[int]) -> Measure:
    """Return a function that gives Cosine Delta, 1 − cos(z, z′), from samples to texts.

    `training` holds the texts' frequencies (texts x words). The distance is taken over the first n
    words for each n in `lengths`, so the function returns lengths x samples x texts.
    """
    z = Scaling.fit(training, ddof=1)
    texts = z(training)
    dots, squares = products(texts, lengths), _totals(texts**2, lengths)[:, None, :]

    def measure(samples: Floats) -> Floats:
        scores = z(samples)
        norms = np.sqrt(_totals(scores**2, lengths)[:, :, None] * squares)
        return 1 - dots(scores) / np.where(norms > 0, norms, 1)

    return measure


def minmax(training: Floats, lengths: Sequence[int]) -> Measure:
    """Return a function that gives the min-max distance, 1 − Σ min / Σ max, from samples to texts.

    `training` holds the texts' frequencies (texts x words), of which the first n are used for each
    n in `lengths`. The distance is computed from Manhattan distances, by way of max = (a + b + |a −
    b|) / 2.
    """
    gaps, totals = _gaps(training, lengths), _totals(training, lengths)[:, None, :]

    def measure(samples: Floats) -> Floats:
        apart = gaps(samples)
        maxima = (_totals(samples, lengths)[:, :, None] + totals + apart) / 2
        return apart / np.where(maxima > 0, maxima, 1)

    return measure


DISTANCES = {"delta": delta, "eder": eder, "cosine": cosine, "minmax": minmax}


class Pairwise:
    """This gives one of the `DISTANCES` between a table's own rows, for a word list of any length.

    Results are in SciPy's condensed form. Running sums are kept at every hundredth word, so that a
    longer list costs only its new words.
    """

    def __init__(self, method: str, rates: Floats) -> None:
        self._method = method
        self._values = rates if method == "minmax" else Scaling.fit(rates, ddof=1)(rates)
        self._kept: dict[int, Floats] = {}
        self._lock = Lock()

    def _terms(self, start: int, stop: int) -> Floats:
        values = np.ascontiguousarray(self._values[:, start:stop])
        terms = [
            scipy.spatial.distance.pdist(
                values, "sqeuclidean" if self._method == "cosine" else "cityblock"
            )
        ]
        if self._method == "eder":
            terms.append(
                scipy.spatial.distance.pdist(values * np.arange(start + 1, stop + 1), "cityblock")
            )
        return np.stack(terms)

    def _sums(self, length: int) -> Floats:
        """Return the sums of the distance's terms over the first `length` words (terms x pairs).

        They are always added in the same order, so that no figure depends on earlier calls.
        """
        with self._lock:
            start = max((shorter for shorter in self._kept if shorter <= length), default=0)
            sums = self._kept.get(start)
            while start < length:
                terms = self._terms(start, start := min(start + _STRIDE, length))
                sums = terms if sums is None else sums + terms
                if start % _STRIDE == 0:
                    self._kept[start] = sums
                    if len(self._kept) > max(2, _KEPT_BYTES // sums.nbytes):
                        del self._kept[next(iter(self._kept))]
        assert sums is not None
        return sums

    def __call__(self, length: int) -> Floats:
        sums, values = self._sums(length), self._values[:, :length]
        if self._method == "delta":
            return np.asarray(sums[0] / length)
        if self._method == "eder":
            return np.asarray(((length + 2) * sums[0] - sums[1]) / length)
        first, second = np.triu_indices(len(values), 1)
        if self._method == "minmax":
            totals = values.sum(axis=1)
            return np.asarray(
                2 * sums[0] / np.maximum(totals[first] + totals[second] + sums[0], _TINY)
            )
        norms = np.linalg.norm(values, axis=1)
        apart = np.maximum(sums[0] - (norms[first] - norms[second]) ** 2, 0)
        both = 2 * norms[first] * norms[second]
        return np.where(both > 0, apart / np.maximum(both, _TINY), 1.0)
