"""This module sums over rolling windows without counting any token twice."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.corpus import SMALLEST_BLOCK
from workbench.errors import InputError

MOST_WINDOWS = 20_000


@dataclass(frozen=True)
class Windows:
    """These are rolling windows of `size` tokens that start every `step` tokens."""

    size: int = 1000
    step: int = 250

    def check(self, text: str, length: int) -> None:
        """Raise InputError, with values that would work, if the windows do not suit this length."""
        if self.size < SMALLEST_BLOCK:
            cause = f"a window of {self.size:,} tokens is noise"
            raise InputError("Window", cause, f"Use {SMALLEST_BLOCK} or more.")
        if length < self.size:
            remedy = f"Use a window of {SMALLEST_BLOCK} to {length:,} tokens."
            if length < SMALLEST_BLOCK:
                remedy = f"No window is under {SMALLEST_BLOCK}: pool it with others, or choose one."
            cause = f"its {length:,} tokens do not fill a window of {self.size:,}"
            raise InputError(text, cause, remedy)
        least = ceil((length - self.size + 1) / MOST_WINDOWS)
        if not least <= self.step <= self.size:
            cause = f"a step of {self.step:,} would " + (
                "skip text" if self.step > self.size else f"make over {MOST_WINDOWS:,} windows"
            )
            raise InputError("Step", cause, f"Use {least:,} to {self.size:,} with this window.")

    def starts(self, length: int) -> Ints:
        return np.arange(0, length - self.size + 1, self.step)

    def centres(self, length: int) -> Ints:
        return self.starts(length) + self.size // 2

    def means(self, scores: Floats) -> Floats:
        """Return each window's mean score, given one score for each token."""
        running, starts = np.concatenate([[0], np.cumsum(scores)]), self.starts(len(scores))
        means: Floats = (running[starts + self.size] - running[starts]) / self.size
        return means

    def sums(self, tokens: Ints, types: int, measure: Callable[[Sparse], Floats]) -> Floats:
        """Return each window's total of a measure that is linear in word-type counts.

        `tokens` holds a text as type numbers, all below `types`. `measure` turns type counts
        (pieces x types) into a value or row for each piece of text.
        """
        starts = self.starts(len(tokens))
        edges = np.union1d(starts, starts + self.size).astype(np.int32)
        covered = tokens[: edges[-1]]
        counts = scipy.sparse.csr_array(
            (np.ones(len(covered), np.int32), covered, edges), (len(edges) - 1, types)
        )
        parts = measure(counts)
        running = np.concatenate([np.zeros_like(parts[:1]), parts]).cumsum(axis=0)
        first, last = np.searchsorted(edges, [starts, starts + self.size])
        sums: Floats = running[last] - running[first]
        return sums
