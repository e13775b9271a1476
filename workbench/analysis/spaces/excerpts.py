"""An excerpt holds a text as segments of about 250 tokens, each with the roots of its rates.

A passage of any length is the mean of its segments. The root of a whole passage's rates would
depend on its length, and make all short texts look alike. Excerpts are counted once, so that many
spaces can measure the same passages quickly.
"""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
import scipy

from workbench.analysis.arrays import Flags, Floats, Ints, Singles, Sparse
from workbench.analysis.features.corpus import Corpus, Stream
from workbench.analysis.features.spec import Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.references.references import Work
from workbench.analysis.spaces.space import SEGMENT

LONGEST_PASSAGE = 40  # segments
MOST_PASSAGES = 6  # a longer text is sampled: this many of the longest passages, evenly spread


def segment_count(length: int) -> int:
    """Return the number of segments into which a text of so many tokens is cut."""
    return max(1, round(length / SEGMENT))


def segment_spans(length: int, whole: bool = False) -> Ints:
    """Return the start and stop of each segment (segments x 2) of a text of this length.

    A text of over 60,000 tokens is sampled, unless `whole` is true.
    """
    count = segment_count(length)
    edges = np.linspace(0, length, count + 1).round().astype(np.int64)
    kept: Ints = np.arange(count)
    if count > MOST_PASSAGES * LONGEST_PASSAGE and not whole:
        starts = np.linspace(0, count - LONGEST_PASSAGE, MOST_PASSAGES).astype(int)
        kept = (starts[:, None] + np.arange(LONGEST_PASSAGE)).ravel()
    return np.column_stack([edges[kept], edges[kept + 1]])


def sampled_tokens(stream: Stream, text: str) -> Ints:
    """Return the tokens of a text that its excerpt covers, which is all of any but a long one."""
    tokens = stream.tokens[text]
    spans = segment_spans(len(tokens))
    if (spans[:, 1] - spans[:, 0]).sum() == len(tokens):
        return tokens
    return np.concatenate([tokens[start:stop] for start, stop in spans.tolist()])


class Excerpt:
    """This holds the square roots of one feature family's rates in each segment of one text.

    A segment has about 250 tokens. A very long text is sampled, unless `whole` is true.
    """

    def __init__(
        self, vectoriser: Vectoriser, text: str, whole: bool = False, without: Flags | None = None
    ) -> None:
        """Count a text, or a sample of a long one unless `whole` is true.

        `without` flags tokens to leave out, and `spans` then counts only the tokens that are left.
        """
        tokens = vectoriser.stream.tokens[text]
        tokens = tokens if without is None else tokens[~without]
        self.spans = segment_spans(len(tokens), whole)
        counts = vectoriser.stream.count_each([tokens[a:b] for a, b in self.spans.tolist()])
        items = counts @ vectoriser.of_type
        self.items, self._edges = items.indices.astype(np.int32), items.indptr
        totals = vectoriser.denominators(counts).repeat(np.diff(self._edges))
        self.roots = np.sqrt(items.data / totals).astype(np.float32)

    def __len__(self) -> int:
        return len(self.spans)

    def separate_passages(self, length: int, most: int = MOST_PASSAGES) -> list[range]:
        """Return passages of `length` segments that do not overlap, or else the whole excerpt."""
        count = max(1, min(most, len(self) // length))
        starts = np.arange(count) * (len(self) // count)
        return [range(start, min(start + length, len(self))) for start in starts.tolist()]

    def covering_passages(self, length: int) -> list[range]:
        """Return the fewest passages of `length` segments that leave no segment out."""
        starts = np.linspace(0, max(len(self) - length, 0), -(-len(self) // length)).astype(int)
        return [range(start, min(start + length, len(self))) for start in starts.tolist()]

    def values(self, passages: Iterable[range], feature_of_item: Ints, features: int) -> Floats:
        """Return the square roots of the features' rates, averaged over each passage's segments.

        A passage is a range of segments, and the result is passages x `features`. `feature_of_item`
        gives each item's column, or `features` for an item that is no feature.
        """
        rows = []
        for passage in passages:
            entries = slice(self._edges[passage.start], self._edges[passage.stop])
            columns = feature_of_item[self.items[entries]]
            sums = np.bincount(columns, self.roots[entries], features + 1)
            rows.append(sums[:features] / len(passage))
        return np.array(rows)

    def segments(self, feature_of_item: Ints, features: int) -> Singles:
        """Return each segment's roots (segments x features), with the arguments of `values`."""
        roots = np.zeros((len(self), features + 1), np.float32)
        rows = np.arange(len(self)).repeat(np.diff(self._edges))
        roots[rows, feature_of_item[self.items]] = self.roots
        return roots[:, :features]


class Excerpts:
    """This caches the excerpts of a corpus's texts in one family, and the profiles of its works."""

    def __init__(self, vectoriser: Vectoriser) -> None:
        self.vectoriser = vectoriser
        self._excerpts: dict[str, Excerpt] = {}
        self._profiles: dict[tuple[str, ...], Sparse] = {}

    @classmethod
    def of(cls, corpus: Corpus, family: Family, texts: Collection[str]) -> "Excerpts":
        """Return the cache for these texts' language, or raise InputError if they lack items."""
        vectoriser = Vectoriser.of(corpus, family, texts)
        key = "excerpts", family.counted, corpus.short_length[next(iter(texts))]
        return corpus.findings(key, lambda: cls(vectoriser))

    def __getitem__(self, text: str) -> Excerpt:
        if text not in self._excerpts:
            self._excerpts[text] = Excerpt(self.vectoriser, text)
        return self._excerpts[text]

    def profiles(self, works: Sequence[Work]) -> Sparse:
        """Return the mean of each work's segments, over all the family's items (works x items)."""
        for work in works:
            if work.texts not in self._profiles:
                self._profiles[work.texts] = self._profile([self[text] for text in work.texts])
        return scipy.sparse.vstack([self._profiles[work.texts] for work in works], format="csr")

    def _profile(self, excerpts: Sequence[Excerpt]) -> Sparse:
        items, place = np.unique(np.concatenate([e.items for e in excerpts]), return_inverse=True)
        sums = np.bincount(place, np.concatenate([excerpt.roots for excerpt in excerpts]))
        row = sums / sum(map(len, excerpts)), items, np.array([0, len(items)], np.int32)
        return scipy.sparse.csr_array(row, (1, len(self.vectoriser.names)))

    def feature_of_item(self, vocabulary: Sequence[str]) -> Ints:
        """Return each item's place in a vocabulary, or the vocabulary's length if it has none."""
        places = np.full(len(self.vectoriser.names), len(vocabulary), np.int16)
        columns = self.vectoriser.columns_of(vocabulary)
        places[columns[columns >= 0]] = np.flatnonzero(columns >= 0)
        return places
