"""This module puts works that have no dates in an order of style, and says how firm it is.

The order is that of the works' first principal component or, if some are known to be early or
late, that of their likeness to those. Nothing here can show that the order is one of time.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Singles
from workbench.analysis.dating.space import SegmentReader, fit_space
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import Family
from workbench.analysis.references.references import Work
from workbench.progress import Progress

FEWEST_WORKS = 4
SHORTEST = 1000  # tokens, under which a text has too few stretches to resample
RESAMPLINGS = 200
CHUNKS = 16  # stretches of a work, at most, which are resampled whole
_POWER_STEPS, _CONVERGED = 100, 1e-4
_LEAST_SIGNAL = 0.1  # the share of a point's squared length that is never put down to sampling
DAMPING = 0.5  # of the median squared length, added to each so that the ends stay in order
_MOST_MARKERS = 12  # of each end


@dataclass(frozen=True)
class Place:
    """This is a place in an order, with the range that nine resamplings in ten keep it in.

    A work's rank counts from 1. A text that is only placed beside the works has the rank that it
    would take among them.
    """

    name: str
    texts: tuple[str, ...]
    position: float  # on the axis, in standard deviations of the works
    rank: int
    first: int
    last: int
    stage: int = 0  # −1 if it was given as early, and 1 if as late


@dataclass(frozen=True)
class Ordering:
    """This is the order of one author's works, with the items that mark its two ends."""

    author: str
    works: tuple[Place, ...]  # in order
    placed: tuple[Place, ...]  # the other texts, which had no say in the order
    markers: tuple[tuple[str, ...], tuple[str, ...]]  # of the beginning, and of the end

    @property
    def anchored(self) -> bool:
        """This is true if some works were given as early or late, which sets the direction."""
        return any(place.stage for place in self.works)


def stages_of_years(works: Sequence[Work], years: Mapping[Work, float]) -> dict[str, int]:
    """Call those of these works that have years early (−1) or late (1), beside their mean year."""
    dated = {work.name: years[work] for work in works if work in years}
    mean = sum(dated.values()) / max(len(dated), 1)
    return {name: int(np.sign(round(year - mean, 6))) for name, year in dated.items()}


def order_works(
    corpus: Corpus,
    works: Sequence[Work],
    stages: Mapping[str, int],
    others: Sequence[str],
    family: Family,
    seed: int,
    progress: Progress,
) -> Ordering:
    """Order one author's works, and place the texts `others` beside them.

    `stages` maps the name of a work to −1 if it is known to be early, and to 1 if it is late. No
    work or text may be shorter than `SHORTEST`.
    """
    space, size = fit_space(corpus, works, family), len(works)
    read = SegmentReader(space, corpus, works[0].texts)
    rows = [(work.name, work.texts) for work in works] + [(text, (text,)) for text in others]
    chunks = [space.standardise(_chunk_means(read(texts))) for _, texts in rows]
    noise = np.array([own.var(axis=0, ddof=1) / len(own) for own in chunks])
    signs = np.array([stages.get(work.name, 0) for work in works])

    points = _directions(np.array([own.mean(axis=0) for own in chunks]), noise, size)
    component = np.linalg.svd(points[:size], full_matrices=False)[0][:, 0]
    component *= -1 if component[0] > 0 else 1  # so that the first work is in the first half
    positions = _positions(points, signs, component)
    # Each row has its own generator, so that the texts which are placed cannot move the works.
    generators = [np.random.default_rng([seed, *name.encode()]) for name, _ in rows]
    words, drawn = np.random.default_rng(seed), []
    for done in range(RESAMPLINGS):
        progress("Resampling the works", done, RESAMPLINGS)
        columns = words.integers(points.shape[1], size=points.shape[1])
        means = [
            own[rng.integers(len(own), size=len(own))].mean(axis=0)
            for own, rng in zip(chunks, generators, strict=True)
        ]
        # A resampled mean has the noise of the resampling as well as that of the text.
        again = _directions(np.array(means)[:, columns], 2 * noise[:, columns], size)
        drawn.append(_ranks(_positions(again, signs, component), size))
    ranks = _ranks(positions, size)
    low, high = np.quantile(drawn, [0.05, 0.95], axis=0, method="nearest")
    figures = positions / max(positions[:size].std(), 1e-12), ranks
    columns_of_places = *figures, np.minimum(low, ranks), np.maximum(high, ranks), signs
    places = [
        Place(*row, *(column[i].item() for column in columns_of_places if i < len(column)))
        for i, row in enumerate(rows)
    ]
    loadings = np.argsort((positions[:size] @ points[:size]).round(12), kind="stable").tolist()
    most = min(_MOST_MARKERS, len(loadings) // 2)
    first, last = (tuple(space.vocabulary[i] for i in loadings[::way][:most]) for way in (1, -1))
    in_order = sorted(places[:size], key=lambda place: place.rank)
    return Ordering(works[0].author, tuple(in_order), tuple(places[size:]), (first, last))


def _chunk_means(segments: Singles) -> Floats:
    chunks = np.array_split(segments, min(CHUNKS, len(segments)))
    return np.array([chunk.mean(axis=0, dtype=np.float64) for chunk in chunks])


def _directions(points: Floats, noise: Floats, works: int) -> Floats:
    """Scale points to nearly one length about the mean of the first `works` of them.

    So an eccentric work cannot make an axis by itself. The variance that is due to sampling is not
    counted in a length, or short texts would be drawn to the middle.
    """
    points = points - points[:works].mean(axis=0)
    squares = (points**2).sum(axis=1)
    signal = np.maximum(squares - noise.sum(axis=1), _LEAST_SIGNAL * squares)
    points = points / np.sqrt(signal + DAMPING * np.median(signal[:works]) + 1e-12)[:, None]
    return np.asarray(points - points[:works].mean(axis=0))


def _positions(points: Floats, signs: Ints, start: Floats) -> Floats:
    """Return each point's position on the axis of the works, which are the first of the points.

    If no work has a sign, the axis is the first principal component, found by power iteration
    from the works' scores in `start`, which keeps its direction. Otherwise it runs from the early
    works to the late ones, each of which is placed without itself.
    """
    works = points[: len(signs)]
    if not signs.any():
        scores = start
        for _ in range(_POWER_STEPS):
            before, scores = scores, works @ (scores @ works)
            scores /= max(float(np.linalg.norm(scores)), 1e-12)
            if np.linalg.norm(scores - before) < _CONVERGED:
                break
        return np.asarray(points @ (scores @ works))
    positions, alone = np.zeros(len(points)), []
    for sign in np.unique(signs[signs != 0]).tolist():
        side = np.flatnonzero(signs == sign)
        likeness, counts = points @ works[side].sum(axis=0), np.full(len(points), len(side))
        likeness[side] -= (works[side] ** 2).sum(axis=1)
        counts[side] -= 1
        positions += sign * likeness / counts.clip(1)
        alone += [(side[0], sign)] if len(side) == 1 else []
    for work, sign in alone:  # nothing else shows where its side lies, so it stands at that end
        positions[work] = sign * ((sign * positions[: len(signs)]).max() + 1e-9)
    return positions


def _ranks(positions: Floats, works: int) -> Ints:
    """Rank the first `works` positions from 1, and give each other the rank that it would take."""
    order = np.argsort(positions[:works], kind="stable")
    others = np.searchsorted(positions[order], positions[works:])
    return np.concatenate([np.argsort(order), others]) + 1
