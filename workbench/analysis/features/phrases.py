"""This module finds a word or a phrase in a run of tokens, and gives its rate."""

from collections.abc import Sequence

import numpy as np

from workbench.analysis.arrays import Ints

RATE_UNIT = 10_000  # tokens


def phrase_starts(types: Sequence[str], tokens: Ints, words: Sequence[str]) -> Ints:
    """Return the places at which the words begin, where token `i` is `types[tokens[i]]`."""
    if not words or not all(word in types for word in words):
        return np.zeros(0, int)
    last = max(len(tokens) - len(words) + 1, 0)
    places = np.flatnonzero(tokens[:last] == types.index(words[0]))
    for offset, word in enumerate(words[1:], 1):
        places = places[tokens[places + offset] == types.index(word)]
    return places


def rate(uses: int, tokens: int) -> float:
    """Return the uses in every `RATE_UNIT` tokens."""
    return RATE_UNIT * uses / max(tokens, 1)
