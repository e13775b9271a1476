"""A seam is a place in a text where the style changes, with the strength of that change."""

from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Floats, Ints

THRESHOLD = 2.9  # the strength that a seam needs
SHORTEST_TEXT = 3000  # tokens
SHORTEST_PIECE = 1000  # tokens between two seams
GRAIN = 50  # tokens between the places tried
TEMPER = 2.0  # neighbouring segments are not independent, so likelihoods are flattened by this
NO_DIVISIONS = np.zeros(0, int)


@dataclass(frozen=True)
class Seam:
    """This is one change of style, which probably lies between `earliest` and `latest`."""

    token: int  # the first after the change
    earliest: int
    latest: int
    before: float  # the mean score of the stretch before it
    after: float
    strength: float


@dataclass(frozen=True)
class Finding:
    """A finding holds the changes of style (seams) that were found in one text, in order."""

    seams: tuple[Seam, ...]
    best: Seam  # the strongest seam; with none, the change that came closest to being one


def located(places: Ints, fits: Floats, starts: Ints) -> tuple[int, int, int]:
    """Return the token at which a change of style lies, and the earliest and latest likely ones.

    `places` holds the candidate tokens in order, and `fits` their log-likelihoods. The results are
    the median and the ends of the middle 90%. The `starts` of the text's own divisions, such as
    chapters, are together as likely beforehand as all other places.
    """
    mass = np.exp(fits - fits.max())
    if len(near := starts[(starts >= places[0]) & (starts <= places[-1])]):
        spacing = max(starts[-1] - starts[0], GRAIN) / max(len(starts) - 1, 1)
        mass = np.append(mass, np.interp(near, places, mass) * spacing / GRAIN)
        order = np.argsort(places := np.append(places, near), kind="stable")
        places, mass = places[order], mass[order]
    mass = np.cumsum(mass)
    token, earliest, latest = places[np.searchsorted(mass, mass[-1] * np.array([0.5, 0.05, 0.95]))]
    return int(token), int(earliest), int(latest)
