"""This module draws samples of a text, as counts of its types (samples x `width`).

A text's tokens are given as type numbers below `width`.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import pairwise

import numpy as np

from workbench.analysis.arrays import Ints

SIZES = (*range(100, 1000, 100), *range(1000, 10_001, 500))
SAMPLES = 100


class Draw(StrEnum):
    """This says whether a sample is made of words drawn at random, or is a running passage."""

    WORDS = "words"
    PASSAGES = "passages"


def _count_rows(rows: Ints, width: int) -> Ints:
    places = rows + np.arange(len(rows))[:, None] * width
    return np.bincount(places.ravel(), minlength=len(rows) * width).reshape(len(rows), width)


# `rng`'s type is quoted so that a command that draws nothing does not load numpy.random.
def random_words(
    tokens: Ints, width: int, sizes: Sequence[int], rng: "np.random.Generator"
) -> Iterator[Ints]:
    """Yield, for each size, the counts (samples x `width`) of words drawn without replacement.

    A sample grows from each size to the next, which saves nine draws in ten. The samples of one
    size are independent, as in Eder (2017).
    """
    drawn = np.stack([rng.choice(tokens, sizes[-1], replace=False) for _ in range(SAMPLES)])
    counts: Ints = np.zeros((SAMPLES, width), np.intp)
    for start, stop in pairwise([0, *sizes]):
        counts = counts + _count_rows(drawn[:, start:stop], width)
        yield counts


def passages(
    tokens: Ints, width: int, sizes: Sequence[int], rng: "np.random.Generator"
) -> Iterator[Ints]:
    """Yield, for each size, the counts (samples x `width`) of contiguous passages.

    A passage may start anywhere that it fits, so passages may overlap.
    """
    for size in sizes:
        windows = np.lib.stride_tricks.sliding_window_view(tokens, size)
        yield _count_rows(windows[rng.integers(len(windows), size=SAMPLES)], width)


DRAWS = {Draw.WORDS: random_words, Draw.PASSAGES: passages}
