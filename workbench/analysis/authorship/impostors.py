"""This module computes General Impostors (Koppel and Winter 2014; Kestemont et al. 2016)."""

from collections.abc import Sequence

import numpy as np
import scipy

from workbench.analysis.arrays import Flags, Floats, Sparse
from workbench.analysis.authorship.claims import Claim
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.memo import Memo
from workbench.analysis.spaces.excerpts import sampled_tokens
from workbench.analysis.spaces.scaling import Scaling

ROUNDS = 100
MOST_IMPOSTORS = 30  # in a round, which otherwise has half of them


def draws(seed: int, features: int, impostors: int) -> tuple[Flags, Flags]:
    """Flag the features (rounds x features) and impostors (rounds x impostors) of each round."""
    rng = np.random.default_rng(seed)

    def some(among: int, count: int) -> Flags:
        keys = rng.random((ROUNDS, among))
        return np.asarray(keys <= np.partition(keys, count - 1, axis=1)[:, count - 1, None])

    return some(features, -(-features // 2)), some(
        impostors, min(-(-impostors // 2), MOST_IMPOSTORS)
    )


def rounds_won(text: Floats, own: Floats, impostors: Floats, drawn: tuple[Flags, Flags]) -> float:
    """Return the share of rounds in which one of the author's works is the nearest, by min-max."""
    works, features = np.vstack([own, impostors]), drawn[0].astype(np.float64)
    least = features @ np.minimum(works, text).T
    most = features @ np.maximum(works, text).T
    likeness = least / np.where(most > 0, most, 1)
    rival = np.where(drawn[1], likeness[:, len(own) :], -1).max(axis=1)
    return float((likeness[:, : len(own)].max(axis=1) > rival).mean())


class Impostors:
    """This scores claims on one family's rates, each divided by its sd among the strangers."""

    def __init__(self, corpus: Corpus, family: Family, seed: int) -> None:
        self._corpus, self._family, self._seed = corpus, family, seed
        self._counts: dict[tuple[str, ...], Sparse] = {}
        self._fits, self._draws = Memo(48), Memo(48)

    def _counted(self, vectoriser: Vectoriser, works: Sequence[tuple[str, ...]]) -> Sparse:
        stream = vectoriser.stream
        for texts in works:
            if texts not in self._counts:
                tokens = np.concatenate([sampled_tokens(stream, text) for text in texts])
                self._counts[texts] = stream.count(tokens, len(tokens))
        return scipy.sparse.vstack([self._counts[texts] for texts in works], format="csr")

    def score(self, claim: Claim) -> float:
        """Return the share of rounds that the author wins against a claim's strangers.

        The vocabulary and the sds come from those strangers on whom the claim's space was fitted.
        """
        own, strangers, fitted = claim.known, claim.strangers, claim.points.fitted_on
        works = [(claim.text,), *(work.texts for work in (*own, *strangers))]
        counter = Vectoriser.of(self._corpus, self._family, [t for w in works for t in w])

        def fit() -> tuple[Floats, Floats, dict[tuple[str, ...], Floats]]:
            counts = self._counted(counter, [work.texts for work in fitted])
            if not len(columns := counter.vocabulary(counts)):
                raise counter.featureless()
            scale = Scaling.fit(counter.rates(counts, columns)).scale
            return np.asarray(columns), scale if scale.any() else np.ones(len(columns)), {}

        columns, scale, rates = self._fits(tuple(fitted), fit)
        if new := [texts for texts in works if texts not in rates]:
            scaled = counter.rates(self._counted(counter, new), np.asarray(columns)) * scale
            rates |= dict(zip(new, scaled, strict=True))
        values, shape = np.array([rates[texts] for texts in works]), (len(scale), len(strangers))
        drawn = self._draws(shape, lambda: draws(self._seed, *shape))
        return rounds_won(values[0], values[1 : 1 + len(own)], values[1 + len(own) :], drawn)
