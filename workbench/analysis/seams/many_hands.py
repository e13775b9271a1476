"""This module tests whether nearly every chapter of a text is in a hand of its own.

A split in two misses that, since each half is then as mixed as the whole.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.seams.segments import segment_noise
from workbench.analysis.seams.styles import Styles
from workbench.analysis.spaces.space import SEGMENT

FEWEST_CHAPTERS = 6
_SHORTEST = 14  # segments: shorter chapters are taken together
_MOST_CHAPTERS = 120
_LARGEST_SHARE = 1 / 3  # of the text, in one chapter


class Chapters(NamedTuple):
    """This holds a text's chapters, as bounds in segments, and how far apart every two lie."""

    edges: Ints
    apart: Floats  # chapters x chapters: a weighted mean of |t| over the telling words

    @property
    def neighbours_apart(self) -> float:
        """This is the median distance from a chapter to the next."""
        return float(np.median(np.diagonal(self.apart, 1)))

    def path(self, limit: float, most_hands: int) -> Ints:
        """Give each segment a hand, joining the chapters that lie no further apart than `limit`."""
        cluster = scipy.cluster.hierarchy
        tree = cluster.linkage(scipy.spatial.distance.squareform(self.apart), "average")
        hands = cluster.fcluster(tree, limit, "distance")
        if hands.max() > most_hands:
            hands = cluster.fcluster(tree, most_hands, "maxclust")
        return np.asarray(hands - 1).repeat(np.diff(self.edges))


def chapters_of(styles: Styles, starts: Ints) -> Chapters | None:
    """Compare a text's chapters, whose first tokens are `starts`, or return None if it has few."""
    count, edges = len(styles.values), [0]
    shortest = max(_SHORTEST, count // _MOST_CHAPTERS)
    for start in np.rint(starts / SEGMENT).astype(int).tolist():
        if min(start - edges[-1], count - start) >= shortest:
            edges.append(start)
    sizes = np.diff(edges := [*edges, count])
    habits = styles.habits
    if not habits or len(sizes) < FEWEST_CHAPTERS or sizes.max() > _LARGEST_SHARE * count:
        return None
    means = np.array([styles.values[start:stop].mean(axis=0) for start, stop in pairwise(edges)])
    noise = segment_noise(styles.values)
    noise, between_works = (noise + noise.mean()) / 2, habits.within.mean()

    def row(place: int) -> Floats:
        variance = np.outer(1 / sizes + 1 / sizes[place], noise) + between_works
        return np.asarray(np.abs(means - means[place]) / np.sqrt(variance) @ habits.weights)

    apart = np.array([row(place) for place in range(len(sizes))]) / len(habits.weights)
    return Chapters(np.array(edges), (apart + apart.T) / 2)
