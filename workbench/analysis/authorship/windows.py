"""This module ranks a passage among other windows of its own length, however short that is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import WORDS
from workbench.analysis.features.vectoriser import Vectoriser, most_frequent

_WORDS = 500
_MOST_WINDOWS = 5000  # more are sampled evenly
FEWEST_WINDOWS = 3


@dataclass(frozen=True)
class WindowRank:
    """This says how many windows of a passage's length are as unusual as it, or more so."""

    as_unusual: int
    windows: int


def window_rank(corpus: Corpus, passage: str, texts: Sequence[str]) -> WindowRank | None:
    """Rank a passage among the windows into which some texts can be cut, or None if too few.

    The windows do not overlap. The passage is one of them, and each is measured by its distance
    from their mean, on the roots of the rates of their commonest words.
    """
    vectoriser, size = Vectoriser.of(corpus, WORDS, [passage]), corpus.length[passage]
    places = [(t, at) for t in texts for at in range(0, corpus.length[t] - size + 1, size)]
    if len(places) < FEWEST_WINDOWS:
        return None
    places = [(passage, 0), *places[:: -(-len(places) // _MOST_WINDOWS)]]
    counts = corpus.count_each([corpus.tokens[text][at : at + size] for text, at in places])
    spread = vectoriser.found_in(counts).sum(axis=0)
    roots = np.sqrt(vectoriser.rates(counts, most_frequent(spread, _WORDS)))
    variance = roots.var(axis=0)
    distances = (roots - roots.mean(axis=0)) ** 2 @ (1 / (variance + variance.mean() + 1e-12))
    return WindowRank(int((distances[1:] >= distances[0] - 1e-9).sum()), len(places) - 1)
