"""Distances from samples to training texts, for several word lists at once.

Columns are words by falling frequency, so each list is a prefix of the next, and a sum over
words is taken once for all of them. Every `Measure` gives lists x samples x texts.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.features.scaling import Scaling

Measure = Callable[[Floats], Floats]


def euclidean(rows: Floats, others: Floats) -> Floats:
    """From every row to every other."""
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
    return _over_lists(lambda samples, texts: samples @ texts.T, training, lengths)


def _gaps(training: Floats, lengths: Sequence[int]) -> Measure:
    from scipy.spatial.distance import cdist

    return _over_lists(lambda samples, texts: cdist(samples, texts, "cityblock"), training, lengths)


def _totals(values: Floats, lengths: Sequence[int]) -> Floats:
    return np.stack([values[:, :length].sum(axis=1) for length in lengths])


def delta(training: Floats, lengths: Sequence[int]) -> Measure:
    """Burrows's Delta: the mean of |Δz|."""
    z = Scaling.fit(training, ddof=1)
    gaps, n = _gaps(z(training), lengths), np.reshape(lengths, (-1, 1, 1))
    return lambda samples: gaps(z(samples)) / n


def eder(training: Floats, lengths: Sequence[int]) -> Measure:
    """Eder's Delta: Σ |Δzᵢ| (n − i + 2) / n, split so that only the last step depends on n."""
    z, rank = Scaling.fit(training, ddof=1), np.arange(1, training.shape[1] + 1)
    gaps, ranked_gaps = _gaps(z(training), lengths), _gaps(z(training) * rank, lengths)
    n = np.reshape(lengths, (-1, 1, 1))

    def measure(samples: Floats) -> Floats:
        scores = z(samples)
        apart: Floats = ((n + 2) * gaps(scores) - ranked_gaps(scores * rank)) / n
        return apart

    return measure


def cosine(training: Floats, lengths: Sequence[int]) -> Measure:
    """Cosine Delta: 1 − cos(z, z′)."""
    z = Scaling.fit(training, ddof=1)
    texts = z(training)
    dots, squares = products(texts, lengths), _totals(texts**2, lengths)[:, None, :]

    def measure(samples: Floats) -> Floats:
        scores = z(samples)
        norms = np.sqrt(_totals(scores**2, lengths)[:, :, None] * squares)
        return 1 - dots(scores) / np.where(norms > 0, norms, 1)

    return measure


def minmax(training: Floats, lengths: Sequence[int]) -> Measure:
    """1 − Σ min / Σ max on frequencies, by way of max = (a + b + |a − b|) / 2."""
    gaps, totals = _gaps(training, lengths), _totals(training, lengths)[:, None, :]

    def measure(samples: Floats) -> Floats:
        apart = gaps(samples)
        maxima = (_totals(samples, lengths)[:, :, None] + totals + apart) / 2
        return apart / np.where(maxima > 0, maxima, 1)

    return measure


DISTANCES = {"delta": delta, "eder": eder, "cosine": cosine, "minmax": minmax}
