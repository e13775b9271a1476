"""A word profile shows how near some texts are to a set known only by its commonest words."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from workbench.analysis.arrays import Ints

Profile = Mapping[str, float]
"""A profile gives each word's frequency per million tokens."""


def profile_of(texts: Sequence[tuple[Sequence[str], Ints]]) -> Counter[str]:
    """Return the mean frequency per million of each word, weighting all the texts equally.

    Each text is a pair of its word types and its tokens, which are indices into those types.
    """
    total: dict[str, float] = {}
    for types, tokens in texts:
        rates = np.bincount(tokens) / len(tokens)
        for code in np.flatnonzero(rates).tolist():
            total[types[code]] = total.get(types[code], 0) + rates[code]
    return Counter({word: round(1e6 * rate / len(texts)) for word, rate in total.items()})


def by_nearness(own: Profile, others: Mapping[str, Profile]) -> list[str]:
    """Return the names of `others`, nearest to `own` first, by Hellinger's distance.

    All the other profiles must list the same words.
    """

    def distance(name: str) -> float:
        return float(sum((own.get(w, 0) ** 0.5 - r**0.5) ** 2 for w, r in others[name].items()))

    return sorted(others, key=distance)
