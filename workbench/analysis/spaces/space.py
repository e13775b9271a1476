"""A feature space is fitted on references, and can then place any span of text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Protocol

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.references.references import References
from workbench.analysis.spaces.scaling import Scaling

SEGMENT = 250
"""This is the number of tokens over which the square root of a count or rate is taken."""


class Span(NamedTuple):
    """A span is the tokens of a text from `start` up to `stop`, counted from 0."""

    text: str
    start: int
    stop: int


class Values(StrEnum):
    """This says which number stands for an item in a stretch of text.

    A root steadies the variance of a count. It depends on the length over which it is taken, so a
    long span's roots are the mean of those of its segments.
    """

    RATES = "rates"
    ROOT_RATES = "roots of rates"
    ROOT_COUNTS = "roots of counts"  # of the count plus 1, so that a first use weighs little


class Whitening(Protocol):
    """This is a linear map that shrinks the directions in which one author or one book varies."""

    def __call__(self, rows: Floats) -> Floats:
        """Map scaled values (rows x features) to points (rows x directions)."""


class VocabularyRule(Protocol):
    """A vocabulary rule chooses which items become features."""

    def choose(self, references: References, vectoriser: Vectoriser) -> Ints:
        """Return the chosen columns among the vectoriser's items, the most important first."""


class ScaleRule(Protocol):
    """A scale rule learns how values are centred, scaled and whitened."""

    def fit(self, references: References, space: "Space") -> tuple[Scaling, Whitening | None]:
        """Learn from the references. `space` has its vocabulary and values, and no scale yet."""


@dataclass(frozen=True)
class SpaceOptions:
    """These options say how a space is fitted. The rules are in this package's other modules."""

    family: Family
    vocabulary: VocabularyRule
    values: Values = Values.RATES
    scale: ScaleRule | None = None


@dataclass(frozen=True, eq=False)
class Space:
    """A space is a vocabulary, with the scale and the whitening that some references gave it.

    It holds no corpus, and its items are spelt out. So it can be saved, and can place the texts of
    any corpus. For example, these are the z-scores of Burrows's Delta (Burrows 2002):

        options = SpaceOptions(WORDS, Commonest(), Values.RATES, ZScores())
        points = Space.fit(references, options).transform(corpus, [Span("octavia", 0, 2000)])
    """

    family: Family
    vocabulary: tuple[str, ...]
    values: Values = Values.RATES
    scaling: Scaling | None = None
    whitening: Whitening | None = None

    @classmethod
    def fit(cls, references: References, options: SpaceOptions) -> "Space":
        """Choose a vocabulary and learn a scale from the references, and from no other text."""
        vectoriser = Vectoriser.of(references.corpus, options.family, references.texts)
        if not len(columns := options.vocabulary.choose(references, vectoriser)):
            raise vectoriser.featureless()
        space = cls.of_columns(vectoriser, columns, options.values)
        if options.scale is None:
            return space
        scaling, whitening = options.scale.fit(references, space)
        return replace(space, scaling=scaling, whitening=whitening)

    @classmethod
    def of_columns(
        cls, vectoriser: Vectoriser, columns: Ints, values: Values = Values.RATES
    ) -> "Space":
        """Return the space, as yet unscaled, whose features are these items of a vectoriser."""
        return cls(vectoriser.family, tuple(vectoriser.names[i] for i in columns.tolist()), values)

    def transform(self, corpus: Corpus, spans: Iterable[Span]) -> Floats:
        """Return the point of each span (spans x directions). No span may be empty."""
        return self.standardise(self.measure(corpus, spans))

    def measure(self, corpus: Corpus, spans: Iterable[Span]) -> Floats:
        """Return the values of each span (spans x features), before any scaling."""
        spans = list(spans)
        vectoriser = Vectoriser.of(corpus, self.family, {span.text for span in spans})
        pieces = [self._pieces(vectoriser.stream.tokens[text][a:b]) for text, a, b in spans]
        counts = vectoriser.stream.count_each([piece for of_span in pieces for piece in of_span])
        sizes = np.array([len(of_span) for of_span in pieces])
        sums = np.add.reduceat(self.of_counts(vectoriser, counts), sizes.cumsum() - sizes)
        return np.asarray(sums / sizes[:, None])

    def _pieces(self, tokens: Ints) -> list[Ints]:
        """Cut a span into the equal pieces whose values are averaged."""
        count = 1 if self.values is Values.RATES else max(1, round(len(tokens) / SEGMENT))
        return np.split(tokens, np.linspace(0, len(tokens), count + 1).round().astype(int)[1:-1])

    def of_counts(self, vectoriser: Vectoriser, counts: Sparse) -> Floats:
        """Return the values (rows x features) of rows that are counted already (rows x types)."""
        item_counts = (counts @ self.features(vectoriser)).toarray()
        if self.values is Values.ROOT_COUNTS:
            return np.asarray(np.sqrt(item_counts + 1.0))
        rates = item_counts / vectoriser.denominators(counts)[:, None]
        return np.asarray(np.sqrt(rates) if self.values is Values.ROOT_RATES else rates)

    def features(self, vectoriser: Vectoriser) -> Sparse:
        """Return how many of each feature a token of each type gives (types x features).

        A feature that the vectoriser's corpus lacks has a column of zeros.
        """
        columns = vectoriser.columns_of(self.vocabulary)
        present = np.flatnonzero(columns >= 0)
        shape = len(vectoriser.names), len(columns)
        ones = np.ones(len(present), np.int32)
        return vectoriser.of_type @ scipy.sparse.csr_array(
            (ones, (columns[present], present)), shape
        )

    def standardise(self, values: Floats) -> Floats:
        """Centre, scale and whiten some values (rows x features), giving points."""
        scaled = self.scaling(values) if self.scaling else values
        return self.whitening(scaled) if self.whitening else scaled
