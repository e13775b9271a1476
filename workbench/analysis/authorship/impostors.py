"""General Impostors (Koppel and Winter 2014; Kestemont et al. 2016)."""

from collections.abc import Sequence

import numpy as np
import scipy

from workbench.analysis.arrays import Flags, Floats, Sparse
from workbench.analysis.authorship.excerpts import excerpt_tokens
from workbench.analysis.authorship.known import KnownWorks, Work
from workbench.analysis.features.spec import Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.memo import Memo
from workbench.analysis.spaces.scaling import Scaling

ROUNDS = 100
MOST_IMPOSTORS = 30  # in a round, which otherwise has half of them


def draws(seed: int, features: int, impostors: int) -> tuple[Flags, Flags]:
    """Rounds x features, and rounds x impostors: those that each round has."""
    rng = np.random.default_rng(seed)

    def some(among: int, count: int) -> Flags:
        keys = rng.random((ROUNDS, among))
        return np.asarray(keys <= np.partition(keys, count - 1, axis=1)[:, count - 1, None])

    return some(features, -(-features // 2)), some(
        impostors, min(-(-impostors // 2), MOST_IMPOSTORS)
    )


def rounds_won(text: Floats, own: Floats, impostors: Floats, drawn: tuple[Flags, Flags]) -> float:
    """The share of rounds in which a work of the author's is the nearest, by min-max."""
    works, features = np.vstack([own, impostors]), drawn[0].astype(np.float64)
    least = features @ np.minimum(works, text).T
    most = features @ np.maximum(works, text).T
    likeness = least / np.where(most > 0, most, 1)
    rival = np.where(drawn[1], likeness[:, len(own) :], -1).max(axis=1)
    return float((likeness[:, : len(own)].max(axis=1) > rival).mean())


class Impostors:
    """One family's rates in the known works, each divided by its sd among the strangers."""

    def __init__(self, known: KnownWorks, family: Family, seed: int) -> None:
        self._known, self._family, self._seed = known, family, seed
        self._counts: dict[tuple[str, ...], Sparse] = {}
        self._fits, self._draws = Memo(48), Memo(48)

    def _counted(self, vectoriser: Vectoriser, works: Sequence[tuple[str, ...]]) -> Sparse:
        stream, excerpt = vectoriser.stream, self._known.excerpt
        for texts in works:
            if texts not in self._counts:
                tokens = np.concatenate(
                    [excerpt_tokens(stream, t, excerpt(t).spans) for t in texts]
                )
                self._counts[texts] = stream.count(tokens, len(tokens))
        return scipy.sparse.vstack([self._counts[texts] for texts in works], format="csr")

    def score(
        self, text: str, own: Sequence[Work], strangers: Sequence[Work], fitted: Sequence[Work]
    ) -> float:
        """The vocabulary and the sds are those of the `fitted` strangers."""
        works = [(text,), *(work.texts for work in (*own, *strangers))]
        counter = Vectoriser.of(self._known.corpus, self._family, [t for w in works for t in w])

        def fit() -> tuple[Floats, Floats, dict[tuple[str, ...], Floats]]:
            counts = self._counted(counter, [work.texts for work in fitted])
            if not len(columns := counter.vocabulary(counts)):
                raise counter.featureless()
            scale = Scaling.fit(counter.rates(counts, columns)).scale
            return np.asarray(columns), scale if scale.any() else np.ones(len(columns)), {}

        columns, scale, rates = self._fits(tuple(fitted), fit)
        if new := [texts for texts in works if texts not in rates]:
            found = counter.rates(self._counted(counter, new), np.asarray(columns)) * scale
            rates |= dict(zip(new, found, strict=True))
        values, shape = np.array([rates[texts] for texts in works]), (len(scale), len(strangers))
        drawn = self._draws(shape, lambda: draws(self._seed, *shape))
        return rounds_won(values[0], values[1 : 1 + len(own)], values[1 + len(own) :], drawn)
