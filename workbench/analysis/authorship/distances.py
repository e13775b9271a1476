"""This module measures how far a text lies from an author's works, and those from each other.

A distance is a weighted sum of squared differences, less what sampling alone would give. It is in
per cent of the variance between one segment and the next, so passages of one unchanging style lie
at about 0 whatever their length.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import ceil

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Singles
from workbench.analysis.authorship.witnesses import Pool

MOST_PASSAGES = 6  # of one text
FULL_WEIGHT = 32  # segments, from which a work counts fully in the author's mean
FEWEST_NEAREST, NEAREST_SHARE = 4, 1 / 3  # of the author's works, to compare a text with
SAME_PART = 10.0  # a work is in another part of the canon if this much further than the nearest
TURNS = 8  # works left out in turn for the text in question, at most


@dataclass(frozen=True, eq=False)
class Distances:
    """These are the distances of passages from the author's works that they are most like."""

    text: Floats  # of each passage of the text in question
    own: Mapping[str, Floats]
    """These are the same for each own text of the text's kind, against the author's other works."""
    nearest: Ints  # the places in the pool of the works that the text was compared with
    terms: Floats  # what each feature adds to the text's distance


class _Passages:
    """This holds the mean of each of a text's passages, and the sampling variance of that mean."""

    def __init__(self, roots: Singles, length: int, usual_variance: Floats) -> None:
        length = min(length, len(roots))
        count = min(MOST_PASSAGES, -(-len(roots) // length))
        starts = np.linspace(0, len(roots) - length, count).astype(int)
        windows = roots[starts[:, None] + np.arange(length)]
        self.means = windows.mean(axis=1, dtype=np.float64)
        variance = windows.var(axis=1, ddof=1) if length > 1 else usual_variance[None]
        self.noise = variance / length


def measure_distances(roots: Mapping[str, Singles], pool: Pool, length: int) -> Distances:
    """Measure the last text of a pool, and every other, in passages of `length` segments.

    `roots` holds each text's values (segments x features). An own text is compared with the
    author's works less its own. So the text in question is compared with them less one too, which
    is each work in turn: more works would flatter it.
    """
    by_work = [np.vstack([roots[text] for text in texts]) for texts in pool]
    sizes = np.array([len(rows) for rows in by_work])
    means = np.array([rows.mean(axis=0, dtype=np.float64) for rows in by_work])
    variances = np.array([rows.var(axis=0, ddof=min(1, len(rows) - 1)) for rows in by_work])
    usual = variances[sizes > 1].mean(axis=0)
    noise = np.where(sizes[:, None] > 1, variances, usual) / sizes[:, None]
    passages = {text: _Passages(rows, length, usual) for text, rows in roots.items()}
    weights = _feature_weights(passages.values(), usual)
    shares, work_noise = np.minimum(sizes, FULL_WEIGHT), noise @ weights

    def to_works(text: str) -> Floats:
        gaps = means[:-1] - passages[text].means.mean(axis=0)
        return np.asarray(gaps**2 @ weights - work_noise[:-1])

    def nearest(text: str, left_out: int | None) -> Ints:
        order = [work for work in np.argsort(to_works(text), kind="stable") if work != left_out]
        return np.array(order[: max(FEWEST_NEAREST, ceil(len(order) * NEAREST_SHARE))])

    def terms(text: str, works: Ints) -> Floats:
        mixture = shares[works] / shares[works].sum()
        gaps = passages[text].means - mixture @ means[works]
        return np.asarray((gaps**2 - passages[text].noise - mixture**2 @ noise[works]) * weights)

    def distance(text: str, left_out: int) -> Floats:
        return np.asarray(terms(text, nearest(text, left_out)).sum(axis=1))

    [text], works = pool[-1], len(pool) - 1
    turns = np.unique(np.linspace(0, works - 1, min(works, TURNS)).astype(int))
    compared, apart = nearest(text, None), to_works(text)
    part = np.union1d(compared, np.flatnonzero(apart < apart.min() + SAME_PART)).tolist()
    return Distances(
        text=np.mean([distance(text, left_out) for left_out in turns], axis=0),
        own={own: distance(own, place) for place in part for own in pool[place]},
        nearest=compared,
        terms=terms(text, compared).mean(axis=0),
    )


def _feature_weights(passages: Iterable[_Passages], usual_variance: Floats) -> Floats:
    """Weigh less the features that vary most in the pool, such as those of dialogue or of subject.

    Every passage has the same say, so none can lessen its own distance more than another can. The
    weights are scaled so that the variance between segments comes to 100.
    """
    variance = np.vstack([of_text.means for of_text in passages]).var(axis=0)
    weights = 1 / (variance + variance.mean() + 1e-12)
    return np.asarray(100 * weights / max(float(weights @ usual_variance), 1e-12))
