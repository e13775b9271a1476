"""A pull is what one word or other item adds to the score of a stretch of text."""

from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.seams.axes import LinearAxis

_MOST_ABSENT = 2000  # words that the text never has, and that can pull only by their absence


@dataclass(frozen=True)
class Pull:
    """This is one item's share of a stretch's score. Positive is towards the first label."""

    name: str
    pull: float
    times: int
    expected: float  # the expected count: an item pulls by its absence too
    family: Family  # `WORDS` for a plain word


@dataclass(frozen=True, eq=False)
class PullTable:
    """This holds an axis's weights and one text's items, so that any stretch can be explained."""

    family: Family
    names: list[str]
    weights: Floats
    usual: Floats  # each item's count in one token, in a text that scores 0
    items: Ints  # those that the text's tokens give, end to end
    offsets: Ints  # where each token's items start, and then their total number

    @classmethod
    def of(cls, axis: LinearAxis, tokens: Ints) -> "PullTable":
        """Tabulate a text's items. An axis on word forms is explained by whole words."""
        if isinstance(corpus := axis.stream, Corpus):
            present = np.bincount(tokens, minlength=corpus.width) > 0
            reach = np.abs(axis.weights) * axis.usual * ~present
            strong = reach >= np.sort(reach)[-_MOST_ABSENT:][0]
            kept = (axis.weights != 0) & (present | strong)
            words, counted = np.flatnonzero(kept), kept[tokens]
            items = (np.cumsum(kept, dtype=np.int32) - 1)[tokens[counted]]
            offsets = np.append(0, np.cumsum(counted)).astype(np.int32)
            names = [corpus.types[word] for word in words.tolist()]
            return cls(WORDS, names, axis.weights[words], axis.usual[words], items, offsets)
        assert axis.items
        vectoriser, columns, weights = axis.items
        gives = vectoriser.of_type[:, columns]
        rows = gives[tokens]
        offsets = np.append(0, np.cumsum(rows.sum(axis=1))).astype(np.int32)
        names, items = [vectoriser.names[i] for i in columns], rows.indices.repeat(rows.data)
        return cls(vectoriser.family, names, weights, axis.usual @ gives, items, offsets)

    def _counts(self, span: range) -> Ints:
        items = self.items[self.offsets[span.start] : self.offsets[span.stop]]
        return np.bincount(items, minlength=len(self.names))

    def pulls(self, span: range, most: int, against: range | None = None) -> list[Pull]:
        """Return the items that add most to a span's score, and then those that take most from it.

        There are up to `most` of each. An item's count in the span of tokens is compared with its
        usual rate, or with its rate in the span `against`.
        """
        usual = self.usual if against is None else self._counts(against) / len(against)
        counts, expected = self._counts(span), usual * len(span)
        pulls = (counts - expected) * self.weights / len(span)
        return [
            Pull(self.names[i], float(pulls[i]), int(counts[i]), float(expected[i]), self.family)
            for i in strongest(pulls, most)
        ]

    def places(self, name: str, span: range) -> list[int]:
        """Return the offsets within a span of the tokens that give the item with this name."""
        offsets = self.offsets[span.start : span.stop + 1]
        entries = np.flatnonzero(self.items[offsets[0] : offsets[-1]] == self.names.index(name))
        return list(np.unique(np.searchsorted(offsets, entries + offsets[0], "right") - 1).tolist())


def strongest(pulls: Floats, most: int) -> list[int]:
    """Return the indices of the `most` largest positive values, then the `most` most negative."""
    moving = np.flatnonzero(pulls)
    order = moving[np.argsort(-np.abs(pulls[moving]), kind="stable")]
    return [*order[pulls[order] > 0][:most].tolist(), *order[pulls[order] < 0][:most].tolist()]
