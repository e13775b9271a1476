"""This module finds a word or a phrase in a run of tokens, and gives its rate."""

from collections.abc import Sequence

import numpy as np

from workbench.analysis.arrays import Ints

RATE_UNIT = 10_000  # tokens
ANY_ENDING = "*"


def phrase_starts(types: Sequence[str], tokens: Ints, words: Sequence[str]) -> Ints:
    """Return the places at which the words begin, where token `i` is `types[tokens[i]]`.

    A word that ends in `ANY_ENDING` stands for every word that begins so.
    """
    places = np.arange(len(tokens) - len(words) + 1 if words else 0)
    for offset, word in enumerate(words):
        if word.endswith(ANY_ENDING):
            codes = [code for code, own in enumerate(types) if own.startswith(word[:-1])]
        else:
            codes = [types.index(word)] if word in types else []
        places = places[np.isin(tokens[places + offset], codes)]
    return places


def rate(uses: int, tokens: int) -> float:
    """Return the uses in every `RATE_UNIT` tokens."""
    return RATE_UNIT * uses / max(tokens, 1)
