"""This is the feature space in which works are dated and put in order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.analysis.arrays import Floats, Singles
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.references.references import References, Work
from workbench.analysis.spaces.authors import SteadiestInWorks
from workbench.analysis.spaces.excerpts import Excerpts
from workbench.analysis.spaces.scaling import Scaling, inverse_sd
from workbench.analysis.spaces.space import Space, SpaceOptions, Values

DATING_WORDS = replace(WORDS, size=500)


@dataclass(frozen=True)
class DampedZScores:
    """This rule divides each feature by its sd over the works, plus the median feature's sd.

    Plain z-scores would magnify a word that happens not to vary among a few works.
    """

    def fit(self, references: References, space: Space) -> tuple[Scaling, None]:
        """Return the scaling that the references' works give, and no whitening."""
        values = work_values(space, references.corpus, references.works)
        variance = values.var(axis=0)
        scale = inverse_sd(variance, guard=float(np.median(np.sqrt(variance))))
        return Scaling(values.mean(axis=0), scale), None


def fit_space(corpus: Corpus, works: Sequence[Work], family: Family) -> Space:
    """Choose the items that these works use most steadily, and scale their roots on the works."""
    labels = {text: work.author for work in works for text in work.texts}
    options = SpaceOptions(family, SteadiestInWorks(), Values.ROOT_RATES, DampedZScores())
    return Space.fit(References.labelled(corpus, labels), options)


def work_values(space: Space, corpus: Corpus, works: Sequence[Work]) -> Floats:
    """Return the mean of each work's segments (works x features), before any scaling."""
    excerpts = Excerpts.of(corpus, space.family, works[0].texts)
    columns = excerpts.vectoriser.columns_of(space.vocabulary)
    return np.asarray(excerpts.profiles(works)[:, columns].toarray())


class SegmentReader:
    """This gives the unscaled values of texts' segments, on the features of one space."""

    def __init__(self, space: Space, corpus: Corpus, texts: Sequence[str]) -> None:
        """Prepare to read texts that are in the same language as `texts`."""
        self._excerpts = Excerpts.of(corpus, space.family, texts)
        self._features = self._excerpts.feature_of_item(space.vocabulary), len(space.vocabulary)

    def __call__(self, texts: Sequence[str]) -> Singles:
        """Return the segments of these texts, end to end (segments x features)."""
        return np.vstack([self._excerpts[text].segments(*self._features) for text in texts])
