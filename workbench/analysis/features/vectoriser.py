"""The feature pipeline: count tokens, fit a vocabulary and a scale on training rows, transform."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.blocks import Blocks
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.items import Items, items_of
from workbench.analysis.features.scaling import Scaling
from workbench.analysis.features.spec import Family, Kind
from workbench.errors import InputError, listing


def most_frequent(counts: np.ndarray, size: int) -> Ints:
    """Columns of the `size` largest counts above zero; ties go to the earlier column."""
    used = np.flatnonzero(counts > 0)
    return used[np.argsort(-counts[used], kind="stable")[:size]]


class Vectoriser:
    """Turns rows of type counts into the rates of one family's items."""

    def __init__(self, family: Family, items: Items) -> None:
        self.family = family
        self.stream, self.names, self.of_type = items
        # What a token of each type adds to a rate's denominator.
        self.per_type: Ints = np.asarray(self.of_type.sum(axis=1)).ravel()
        if family.items is Kind.WORDS:
            self.per_type = np.ones_like(self.per_type)

    @staticmethod
    def of(corpus: Corpus, family: Family, texts: Iterable[str]) -> "Vectoriser":
        """For these texts, by the rules of their language."""
        rules = {corpus.language[text]: corpus.short_length[text] for text in texts}
        if len(rules) > 1:
            cause = f"they are in different languages ({listing(sorted(rules))})"
            raise InputError("These texts", cause, "Select texts of one language.")
        key = family, max(rules.values(), default=0)
        return corpus.vectorisers(key, lambda: Vectoriser(family, items_of(corpus, *key)))

    def rates(self, counts: Sparse, columns: Ints) -> Floats:
        totals = np.maximum(counts @ self.per_type, 1)
        values: Floats = (counts @ self.of_type[:, columns]).toarray() / totals[:, None]
        return values

    def fit(self, blocks: Blocks) -> tuple["Space", Floats]:
        """The space of these blocks, and their z-scores in it."""
        counts = blocks.counts(self.stream)
        columns = most_frequent(counts.sum(axis=0) @ self.of_type, self.family.size)
        rates = self.rates(counts, columns)
        if not (scaling := Scaling.fit(rates)).scale.any():
            raise self.featureless()
        return Space(self, columns, scaling), scaling(rates)

    def featureless(self) -> InputError:
        cause = f"they do not differ in any of the {self.family.name.replace('_', ' ')}"
        return InputError("These texts", cause, "Check that they are running text, and distinct.")


@dataclass(frozen=True, eq=False)
class Space:
    """A vocabulary and its scale, fitted on training blocks alone."""

    vectoriser: Vectoriser
    columns: Ints
    scaling: Scaling

    @property
    def vocabulary(self) -> list[str]:
        return [self.vectoriser.names[column] for column in self.columns]

    def z_scores(self, blocks: Blocks) -> Floats:
        vectoriser = self.vectoriser
        return self.scaling(vectoriser.rates(blocks.counts(vectoriser.stream), self.columns))
