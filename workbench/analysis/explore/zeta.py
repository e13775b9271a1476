"""Craig's Zeta finds the words that two groups prefer, and tests them on held-out works."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import starmap

import numpy as np
import scipy

from workbench.analysis.arrays import Flags, Floats, Ints, Sparse
from workbench.analysis.features.blocks import encode, group_means
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import Family
from workbench.analysis.features.vectoriser import Vectoriser, most_frequent
from workbench.analysis.references.holdout import group_kfold
from workbench.errors import InputError
from workbench.progress import Progress, silent

SEGMENT, SHORTEST_SEGMENT = 2000, 100
MARKERS = 200  # the words that stand for each side
FOLDS = 20


@dataclass(frozen=True)
class Marker:
    """This is a word that one of the two sides prefers."""

    word: str
    column: int  # among the family's items
    shares: tuple[float, float]  # of each side's segments that have it

    @property
    def zeta(self) -> float:
        """This is the share of the first side's segments that have the word, less the second's."""
        return self.shares[0] - self.shares[1]


@dataclass(frozen=True)
class HeldOutZeta:
    """This is Zeta's accuracy when each work is placed by markers that were chosen without it."""

    accuracy: float  # segments on their own side; each work, and then each side, counts alike
    right: int  # works with most of their segments there
    works: int


@dataclass(frozen=True, eq=False)
class Zeta:
    """This is the result of Craig's Zeta between two labels, which are called its sides.

    It holds the words that each side prefers, and the share of those words that each segment of
    each text contains.
    """

    sides: tuple[str, str]
    segment: int
    family: Family
    markers: Sequence[Marker]  # by falling Zeta
    segments: tuple[int, int]
    places: Mapping[str, Floats]  # segments x 2: the share of each side's words that it has
    leans: Mapping[str, float]  # the share of a text's segments that lie on the first side
    held_out: HeldOutZeta | None  # if None, the two sides' texts are placed by their own words
    short: Sequence[str]  # texts that fill no segment


class _Fit:
    def __init__(self, found: Sparse, sides: tuple[Flags, Flags]) -> None:
        """Choose the words that each of two groups of segments prefers, by their Zeta scores.

        `found` (segments x items) is 1 where an item occurs in a segment. `sides` holds a mask over
        the segments for each group.
        """
        self.shares = [side.astype(np.int32) @ found / side.sum() for side in sides]
        zeta = (self.shares[0] - self.shares[1]).round(12)
        self.markers = most_frequent(zeta, MARKERS), most_frequent(-zeta, MARKERS)
        self._weights = np.zeros((found.shape[1], 2))
        for side, own in enumerate(self.markers):
            self._weights[own, side] = 1 / max(len(own), 1)

    def place(self, found: Sparse) -> Floats:
        return np.asarray(found @ self._weights)


def _leans(places: Floats, first: Flags, second: Flags) -> Floats:
    """Return 1 for each segment on the first side, 0 on the second and 0.5 on the boundary.

    `places` (segments x 2) holds the share of each side's preferred words that a segment has, and a
    segment is judged by the difference of the two. The boundary is halfway between the means of the
    segments flagged `first` and those flagged `second`.
    """
    along = places[:, 0] - places[:, 1]
    middle = (along[first].mean() + along[second].mean()) / 2
    return np.asarray((np.sign((along - middle).round(12)) + 1) / 2)


def zeta_between(
    corpus: Corpus,
    texts: Sequence[str],
    labels: Mapping[str, str],
    sides: tuple[str, str],
    family: Family,
    segment: int = SEGMENT,
    progress: Progress = silent,
) -> Zeta:
    """Find the words that each of two labels prefers, by Craig's Zeta, and score all the texts.

    `sides` names the two labels. Texts are cut into segments of `segment` tokens, and a segment is
    scored by the share of each side's words that it contains. The two sides' own works are scored
    by words chosen without them, unless holding out a fold would leave a side empty.
    """
    if segment < SHORTEST_SEGMENT:
        cause = f"one of {segment:,} words is too short"
        raise InputError("Segment", cause, f"Use {SHORTEST_SEGMENT} or more.")
    long = [text for text in texts if corpus.length[text] >= segment]
    for side in sides:
        if side not in map(labels.get, long):
            longest = max((corpus.length[t] for t in texts if labels.get(t) == side), default=0)
            cause = f"its longest text has {longest:,} words, and a segment is {segment:,}"
            raise InputError(f'Label "{side}"', cause, "Use a shorter segment.")
    counter = Vectoriser.of(corpus, family, long)

    def present(done: int, text: str) -> Sparse:
        progress("Counting the segments", done, len(long))
        return counter.found_in(counter.stream.count(counter.stream.tokens[text], segment))

    found: Sparse = corpus.findings(
        ("segments", *long, family.counted, segment),
        lambda: scipy.sparse.vstack(list(starmap(present, enumerate(long))), "csr"),
    )
    text_of: Ints = np.arange(len(long)).repeat([corpus.length[t] // segment for t in long])
    first, second = (np.array([labels.get(t) == side for t in long])[text_of] for side in sides)
    whole = _Fit(found, (first, second))
    if not any(map(len, whole.markers)):
        raise counter.featureless()
    places = whole.place(found)
    ours = {text: labels[text] for text in long if labels.get(text) in sides}
    folds = [np.isin(long, fold)[text_of] for fold in group_kfold(ours, corpus.work, FOLDS)]
    testable = all((side & ~fold).any() for side in (first, second) for fold in folds)
    for done, fold in enumerate(folds if testable else ()):
        progress("Holding out each work", done, len(folds))
        refit = _Fit(found, (first & ~fold, second & ~fold))
        places[fold] = refit.place(found[fold])
    # The line is drawn between held-out places: a small side's own words flatter it the most.
    leans, held_out = _leans(places, first, second), None
    if testable:
        for fold in folds:
            leans[fold] = _leans(places, first & ~fold, second & ~fold)[fold]
        works = np.array([corpus.work[text] for text in long])[text_of]
        rights = [
            group_means(right[side, None], encode(works[side].tolist())[1])
            for side, right in ((first, leans), (second, 1 - leans))
        ]
        accuracy = float(np.mean([share.mean() for share in rights]))
        held_out = HeldOutZeta(
            accuracy, int((np.vstack(rights) > 0.5).sum()), sum(map(len, rights))
        )
    return Zeta(
        sides=sides,
        segment=segment,
        family=family,
        markers=[
            Marker(counter.names[i], int(i), (float(whole.shares[0][i]), float(whole.shares[1][i])))
            for i in (*whole.markers[0], *whole.markers[1][::-1])
        ],
        segments=(int(first.sum()), int(second.sum())),
        places={text: places[text_of == i] for i, text in enumerate(long)},
        leans={text: float(leans[text_of == i].mean()) for i, text in enumerate(long)},
        held_out=held_out,
        short=[text for text in texts if corpus.length[text] < segment],
    )


def marker_places(corpus: Corpus, zeta: Zeta, marker: Marker) -> dict[str, Ints]:
    """Return the token positions of a marker in each text that has it."""
    counter = Vectoriser.of(corpus, zeta.family, zeta.places)
    gives = counter.of_type[:, [marker.column]].toarray().ravel() > 0
    found = {text: np.flatnonzero(gives[counter.stream.tokens[text]]) for text in zeta.places}
    return {text: places for text, places in found.items() if len(places)}
