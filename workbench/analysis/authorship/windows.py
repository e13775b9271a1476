"""This module ranks a passage among other windows of its own length, however short that is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analysis.features.corpus import Corpus

_MOST_WINDOWS = 5000  # more are sampled evenly
FEWEST_WINDOWS = 3


@dataclass(frozen=True)
class WindowRank:
    """This says how many windows of a passage's length are as unusual as it, or more so."""

    as_unusual: int
    windows: int


def window_rank(corpus: Corpus, passage: str, texts: Sequence[str]) -> WindowRank | None:
    """Rank a passage among the windows into which some texts can be cut, or None if too few.

    The windows do not overlap. Each, like the passage, is measured by the Hellinger distance of its
    words from those of all the others. Every word counts, as a few lines have few common ones.
    """
    size = corpus.length[passage]
    places = [(t, at) for t in texts for at in range(0, corpus.length[t] - size + 1, size)]
    if len(places) < FEWEST_WINDOWS:
        return None
    places = [(passage, 0), *places[:: -(-len(places) // _MOST_WINDOWS)]]
    counts = corpus.count_each([corpus.tokens[text][at : at + size] for text, at in places])
    elsewhere = counts.sum(axis=0)[counts.indices] - counts.data
    overlaps = np.sqrt(counts.data * elsewhere.astype(float)) * ~corpus.excluded[counts.indices]
    likeness = np.add.reduceat(overlaps, counts.indptr[:-1])
    return WindowRank(int((likeness[1:] <= likeness[0] + 1e-9).sum()), len(places) - 1)
