"""This module finds the habits in which a text departs most from an author's own works."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

import numpy as np

from workbench.analysis.authorship.distances import Distances
from workbench.analysis.authorship.testimony import hear
from workbench.analysis.authorship.witnesses import Counts, Pool, Witness
from workbench.analysis.features.corpus import Corpus

_LISTED = 20  # for each witness
_MOST_PLACES = 400


@dataclass(frozen=True)
class Departure:
    """This is a word, a pair or a rhythm that the text has much more or less than the author."""

    witness: str
    feature: str
    rate: float  # in 1,000 words of the text, or for metre in 100 lines
    own: tuple[float, float]  # the lowest and the highest rate among the works most like the text
    places: tuple[int, ...]  # the tokens of the text at which it begins
    width: int  # in tokens


def departures(
    witness: Witness, corpus: Corpus, pool: Pool, length: int, words: Collection[str]
) -> Iterator[Departure]:
    """Yield the features that add most to a text's distance, and lie outside the author's range.

    Only features that are made of `words` and of endings are given, which keeps out the subject.
    """

    def of_style(feature: str) -> bool:
        return all(part in words or part[0] == "-" for part in feature.split())

    return departures_in(witness, *hear(witness, corpus, pool, length, {}), pool, of_style)


def departures_in(
    witness: Witness,
    counts: Counts,
    distances: Distances,
    pool: Pool,
    wanted: Callable[[str], bool] = bool,
) -> Iterator[Departure]:
    """Yield the departures in what a witness has counted, among the features that are wanted."""
    rates = [
        witness.per
        * np.square(np.vstack([counts.roots[text] for text in pool[place]])).mean(axis=0)
        for place in (-1, *distances.nearest.tolist())
    ]
    text, lowest, highest = rates[0], np.min(rates[1:], axis=0), np.max(rates[1:], axis=0)
    shown = [
        feature
        for feature in np.argsort(-distances.terms, kind="stable").tolist()
        if distances.terms[feature] > 0
        and not lowest[feature] <= text[feature] <= highest[feature]
        and wanted(counts.names[feature])
    ]
    for feature in shown[:_LISTED]:
        places = counts.places(feature)[:_MOST_PLACES].tolist()
        own = float(lowest[feature]), float(highest[feature])
        name = counts.names[feature]
        yield Departure(witness.name, name, float(text[feature]), own, (*places,), witness.width)
