"""The feature pipeline: count tokens, fit a vocabulary and a scale on training rows, transform."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.blocks import Blocks, grouping
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.items import Items, items_of
from workbench.analysis.features.scaling import Scaling
from workbench.analysis.features.spec import Family
from workbench.errors import InputError, listing

_NO_LAYER = (
    "there is no {layer} layer in {texts}",
    'Use TEI files whose <w> elements have it, or set layer = "form".',
)
_LACKING = {
    "proper names": (
        "capitals do not tell the proper names of {texts} from other words",
        "Delete proper_names = false, and list the names in `exclude`.",
    ),
    "punctuation": ("there is no punctuation in {texts}", "Use punctuated editions."),
}


def most_frequent(counts: np.ndarray, size: int) -> Ints:
    """Columns of the `size` largest counts above zero; ties go to the earlier column."""
    used = np.flatnonzero(counts > 0)
    return used[np.argsort(-counts[used], kind="stable")[:size]]


class Vectoriser:
    """Turns rows of type counts into the rates of one family's items."""

    def __init__(self, family: Family, items: Items) -> None:
        self.family = family
        self.stream, self.names, self.of_type, _ = items

    @cached_property
    def per_type(self) -> Ints:
        """What a token of each type adds to a rate's denominator."""
        if self.family.per_token:
            return np.ones(self.stream.width, np.int32)
        return np.asarray(self.of_type.sum(axis=1)).ravel()

    @staticmethod
    def of(corpus: Corpus, family: Family, texts: Collection[str]) -> "Vectoriser":
        """For these texts, by the rules of their language."""
        rules = {corpus.language[text]: corpus.short_length[text] for text in texts}
        if len(rules) > 1:
            cause = f"they are in different languages ({listing(sorted(rules))})"
            raise InputError("These texts", cause, "Select texts of one language.")
        if family.problem:
            raise family.problem
        key = family.counted, max(rules.values(), default=0)
        items = corpus.items(key, lambda: items_of(corpus, *key))
        if lacking := [text for text in texts if text in items.lacking]:
            layer = items.lacking[lacking[0]]
            cause, remedy = _LACKING.get(layer, _NO_LAYER)
            raise family.refusal(cause.format(texts=listing(lacking, 4), layer=layer), remedy)
        return Vectoriser(family, items)

    def needed(self, texts: Ints | int) -> Ints:
        """In how many of so many training texts an item must be found."""
        return np.ceil(np.multiply(texts, self.family.culling) / 100 - 1e-9).astype(np.int64)

    def found_in(self, by_text: Sparse) -> Sparse:
        """Texts x items, with 1 where the text has the item."""
        return (by_text @ self.of_type > 0).astype(np.int32)

    def vocabulary(self, by_text: Sparse) -> Ints:
        """The commonest items that culling leaves, from the type counts of training texts."""
        total = by_text.sum(axis=0) @ self.of_type
        if self.family.culling:
            total *= self.found_in(by_text).sum(axis=0) >= self.needed(by_text.shape[0])
        return most_frequent(total, self.family.size)

    def rates(self, counts: Sparse, columns: Ints) -> Floats:
        totals = np.maximum(counts @ self.per_type, 1)
        values: Floats = (counts @ self.of_type[:, columns]).toarray() / totals[:, None]
        return values

    def fit(self, blocks: Blocks) -> tuple["Space", Floats]:
        """The space of these blocks, and their z-scores in it."""
        counts = blocks.counts(self.stream)
        columns = self.vocabulary(grouping(blocks.text_of_block) @ counts)
        rates = self.rates(counts, columns)
        if not (scaling := Scaling.fit(rates)).scale.any():
            raise self.featureless()
        return Space(self, columns, scaling), scaling(rates)

    def featureless(self) -> InputError:
        family = self.family
        if family.culling:
            cause = f"culling at {family.culling:g}% leaves nothing that varies among these texts"
            return family.refusal(cause, "Lower `culling`, or count commoner items.")
        if family.listed is not None:
            cause = "these texts do not differ in any word of its list"
            return family.refusal(cause, "Check the list's language and spelling.")
        remedy = "Check that they are running text, and distinct."
        return family.refusal("these texts do not differ in any of its items", remedy)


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
