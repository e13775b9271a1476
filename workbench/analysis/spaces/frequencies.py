"""The classic space of stylometry takes the commonest items, as z-scores of their rates."""

from dataclasses import dataclass, replace

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.blocks import Blocks
from workbench.analysis.features.vectoriser import Vectoriser, most_frequent
from workbench.analysis.references.references import References
from workbench.analysis.spaces.scaling import Scaling
from workbench.analysis.spaces.space import Space, Span


@dataclass(frozen=True)
class Commonest:
    """This rule chooses the most frequent items in all the references, after any culling."""

    def choose(self, references: References, vectoriser: Vectoriser) -> Ints:
        """Return the vectoriser's columns for the commonest items, the most frequent first."""
        return vectoriser.vocabulary(vectoriser.stream.blocks(references.texts))


@dataclass(frozen=True)
class ZScores:
    """This rule standardises each feature by its mean and sd over the references' whole texts."""

    def fit(self, references: References, space: Space) -> tuple[Scaling, None]:
        """Return the scaling learnt from the references' whole texts, and no whitening."""
        corpus = references.corpus
        spans = (Span(text, 0, corpus.length[text]) for text in references.texts)
        return Scaling.fit(space.measure(corpus, spans)), None


def fit_on_blocks(vectoriser: Vectoriser, blocks: Blocks) -> tuple[Space, Floats]:
    """Fit the protocol's space, in which blocks take the place of texts and tails are dropped.

    Return the space and the blocks' own z-scores (blocks x features). The counts cached in the
    blocks are reused, since the protocol fits many spaces on the same blocks.
    """
    counted = vectoriser.of_blocks(blocks)
    columns = most_frequent(counted.total, vectoriser.family.size)
    if vectoriser.family.culling:
        columns = vectoriser.vocabulary(blocks.by_text @ counted.types)
    rates = counted.rates(columns)
    if not (scaling := Scaling.fit(rates)).scale.any():
        raise vectoriser.featureless()
    return replace(Space.of_columns(vectoriser, columns), scaling=scaling), scaling(rates)
