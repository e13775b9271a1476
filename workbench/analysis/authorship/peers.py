"""An author's peers are the strangers who write the same kind of work.

Beside strangers of another kind, any work of the author's kind looks like the author's. So only
peers can show that a test tells the author from a rival.
"""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from workbench.analysis.arrays import Singles
from workbench.analysis.features.spec import WORDS
from workbench.analysis.features.vectoriser import most_frequent
from workbench.analysis.references.references import References, Work, author_weights
from workbench.analysis.spaces.excerpts import Excerpts

PEER_WORDS = 200
BUNDLE = 5000  # tokens: shorter works are measured together, since each has a narrow subject
SAME_KIND = 15.0
"""This is the greatest distance of a peer, in per cent of the variance between segments.

Most of the casebook's peers lie at 8 to 15, and most writers of another genre at over 19.
"""

Kinds = Mapping[str, Mapping[str, str]]
"""This maps each column of labels such as genre to the label of each text, case-folded."""


class _Mean(NamedTuple):
    """This holds some segments' mean roots, the variance between them, and their number."""

    roots: Singles
    variance: float
    segments: int


class Kinship:
    """This finds any author's peers, by the distance between works on the commonest words."""

    def __init__(self, references: References, works: Sequence[Work], kinds: Kinds) -> None:
        """Choose the words from `works`, which are those that may serve as strangers."""
        self._excerpts = Excerpts.of(references.corpus, WORDS, references.texts)
        usual = author_weights(works) @ self._excerpts.profiles(works)
        names = [
            self._excerpts.vectoriser.names[i] for i in most_frequent(usual, PEER_WORDS).tolist()
        ]
        self._feature_of_item, self._features = self._excerpts.feature_of_item(names), len(names)
        self._kinds, self._measured = kinds, dict[tuple[Work, ...], _Mean]()

    def _measure(self, works: Sequence[Work]) -> _Mean:
        if (key := tuple(works)) not in self._measured:
            excerpts = (self._excerpts[text] for work in works for text in work.texts)
            rows = np.vstack([e.segments(self._feature_of_item, self._features) for e in excerpts])
            variance = float(rows.var(axis=0, ddof=1).sum()) if len(rows) > 1 else np.nan
            self._measured[key] = _Mean(rows.mean(axis=0), variance, len(rows))
        return self._measured[key]

    def peers(self, known: Sequence[Work], strangers: Sequence[Work]) -> dict[str, list[Work]]:
        """Return the works of each peer of the author of `known`, the nearest peer first.

        A work whose label in a column such as genre is none of the author's is no peer's.
        """
        works: dict[str, list[Work]] = {}
        for work in self._labelled_alike(known, strangers):
            works.setdefault(work.author, []).append(work)
        bundles = [bundle for of_author in works.values() for bundle in _bundles(of_author)]
        measured = map(self._measure, [*([work] for work in known), *bundles])
        means, variances, sizes = map(np.array, zip(*measured, strict=True))
        if not bundles or np.isnan(variances).all():
            return {}
        variances[np.isnan(variances)] = np.nanmean(variances)
        noise, own = variances / sizes, len(known)
        shares = np.array([work.weight for work in known]) / sum(work.weight for work in known)
        squares = ((means[own:] - shares @ means[:own]) ** 2).sum(axis=1)
        # The mean of a few works strays from the author's own, by more than sampling explains.
        scatter = shares @ ((means[:own] - shares @ means[:own]) ** 2).sum(axis=1)
        straying = scatter * (shares @ shares) / (1 - shares @ shares) if own > 1 else 0
        excess = squares - noise[own:] - max(shares**2 @ noise[:own], straying)
        distances = 100 * excess / max(float(shares @ variances[:own]), 1e-12)
        apart: dict[str, list[float]] = {author: [] for author in works}
        for bundle, distance in zip(bundles, distances.tolist(), strict=True):
            apart[bundle[0].author].append(distance)
        usual = {author: median(of_author) for author, of_author in apart.items()}
        ranked = sorted(usual, key=usual.__getitem__)
        return {author: works[author] for author in ranked if usual[author] <= SAME_KIND}

    def _labelled_alike(self, known: Sequence[Work], strangers: Sequence[Work]) -> list[Work]:
        alike = list(strangers)
        for column in self._kinds.values():
            if own := {column[text] for work in known for text in work.texts if text in column}:
                alike = [w for w in alike if w.texts[0] not in column or column[w.texts[0]] in own]
        return alike


def _bundles(works: Sequence[Work]) -> list[list[Work]]:
    """Group one author's works, in order, so that no group is short unless all together are."""
    bundles, tokens = [list[Work]()], 0
    for work in works:
        bundles[-1].append(work)
        if (tokens := tokens + work.tokens) >= BUNDLE:
            bundles, tokens = [*bundles, []], 0
    if len(bundles) > 1:
        bundles[-2] += bundles[-1]
        del bundles[-1]
    return bundles
