"""These rules fit a space in which authors lie apart, and one author's own works lie together."""

from dataclasses import dataclass

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints, Singles
from workbench.analysis.features.blocks import encode, group_means
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.references.references import References, author_weights
from workbench.analysis.spaces.excerpts import Excerpts
from workbench.analysis.spaces.scaling import Scaling
from workbench.analysis.spaces.space import Space


@dataclass(frozen=True)
class SteadiestInWorks:
    """This rule chooses the items of highest median over the works, which keeps out subjects."""

    def choose(self, references: References, vectoriser: Vectoriser) -> Ints:
        """Return the vectoriser's columns for the steadiest items, the steadiest first."""
        family, works = vectoriser.family, references.works
        profiles = Excerpts.of(references.corpus, family, references.texts).profiles(works)
        total = profiles.sum(axis=0)
        if family.culling:
            total *= (profiles > 0).sum(axis=0) >= vectoriser.needed(len(works))
        if not len(used := np.flatnonzero(total)):
            return used
        common = used[total[used] >= np.sort(total[used])[-2 * family.size :][0]]
        ranks = np.median(profiles[:, common].toarray(), axis=0) + 1e-3 * total[common] / len(works)
        return np.asarray(common[np.argsort(-ranks.round(12), kind="stable")[: family.size]])


@dataclass(frozen=True, eq=False)
class CholeskyWhitening:
    """This whitens rows by the lower Cholesky factor (features x features) of a covariance."""

    root: Singles

    def __call__(self, rows: Floats) -> Floats:
        return self._solved(rows, transposed=False)

    def back(self, directions: Floats) -> Floats:
        """Return the weights on unwhitened features that give products with these directions."""
        return self._solved(directions, transposed=True)

    def _solved(self, rows: Floats, transposed: bool) -> Floats:
        solved = scipy.linalg.solve_triangular(
            self.root, rows.T.astype(np.float32), int(transposed), lower=True, check_finite=False
        )
        return np.asarray(solved.T, np.float64)


@dataclass(frozen=True)
class WithinAuthorWhitening:
    """This rule shrinks the directions in which one author drifts, as from talk to narration.

    It is within-class covariance normalisation (Hatch et al. 2006), with a ridge. The covariance is
    that of blocks of the works about their author's mean.
    """

    ridge: float = 2.0
    block: int = 8  # segments
    blocks: int = 800
    most_blocks_a_work: int = 16

    def fit(self, references: References, space: Space) -> tuple[Scaling, CholeskyWhitening]:
        """Return the scaling and the whitening that the references' labelled works give."""
        works = references.works
        excerpts = Excerpts.of(references.corpus, space.family, references.texts)
        columns = excerpts.vectoriser.columns_of(space.vocabulary)
        profiles = excerpts.profiles(works)[:, columns].toarray()
        centre, authors = author_weights(works) @ profiles, encode([w.author for w in works])[1]

        feature_of_item, rows, owners = excerpts.feature_of_item(space.vocabulary), [], []
        per_work = int(np.clip(self.blocks // len(works), 1, self.most_blocks_a_work))
        for work, author in zip(works, authors, strict=True):
            per_text = max(1, per_work // len(work.texts))
            for text in work.texts[:: -(-len(work.texts) // per_work)]:
                passages = excerpts[text].separate_passages(self.block, per_text)
                rows.append(excerpts[text].values(passages, feature_of_item, len(columns)))
                owners += [author] * len(passages)
        blocks = np.vstack(rows)

        sd = np.sqrt(((blocks - centre) ** 2).mean(axis=0))
        scale = 1 / (sd + 0.1 * np.median(sd) + 1e-9)
        drift = blocks - group_means(profiles, authors)[owners]
        drift = drift[np.abs(drift).max(axis=1) > 1e-9]  # an author's only block shows no drift
        drift = (drift * scale / np.sqrt(max(len(drift), 1))).astype(np.float32)
        covariance = drift.T @ drift + self.ridge * np.eye(len(columns), dtype=np.float32)
        root = scipy.linalg.cholesky(covariance.T, lower=True, overwrite_a=True, check_finite=False)
        return Scaling(centre, scale), CholeskyWhitening(root)
