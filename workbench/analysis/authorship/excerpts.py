"""Texts as segments of about 250 tokens, each with the roots of its words' rates.

A passage of any length is the mean of its segments. The root of a whole passage's rates would
depend on its length, and make all short texts look alike.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.corpus import Corpus, Stream

SEGMENT = 250
LONGEST_PASSAGE = 40  # segments
MOST_PASSAGES = 6  # a longer text is sampled: this many of the longest passages, evenly spread


def segment_spans(length: int, whole: bool = False) -> Ints:
    """Segments x (start, stop), of a text's excerpt or of the `whole` of it."""
    count = max(1, round(length / SEGMENT))
    edges = np.linspace(0, length, count + 1).round().astype(np.int64)
    kept: Ints = np.arange(count)
    if count > MOST_PASSAGES * LONGEST_PASSAGE and not whole:
        starts = np.linspace(0, count - LONGEST_PASSAGE, MOST_PASSAGES).astype(int)
        kept = (starts[:, None] + np.arange(LONGEST_PASSAGE)).ravel()
    return np.column_stack([edges[kept], edges[kept + 1]])


def excerpt_tokens(stream: Stream, text: str, spans: Ints) -> Ints:
    tokens = stream.tokens[text]
    if (spans[:, 1] - spans[:, 0]).sum() == len(tokens):
        return tokens
    return np.concatenate([tokens[start:stop] for start, stop in spans.tolist()])


class Excerpt:
    def __init__(self, corpus: Corpus, text: str, whole: bool = False) -> None:
        self.spans = segment_spans(corpus.length[text], whole)
        sizes = self.spans[:, 1] - self.spans[:, 0]
        segment = np.repeat(np.arange(len(sizes)), sizes)
        pairs = segment * corpus.width + excerpt_tokens(corpus, text, self.spans)
        pairs, counts = np.unique(pairs, return_counts=True)
        segment, types = np.divmod(pairs, corpus.width)
        self.types = types.astype(np.int32)
        self.roots = np.sqrt(counts / sizes[segment]).astype(np.float32)
        self._edges = np.searchsorted(segment, np.arange(len(sizes) + 1))

    def __len__(self) -> int:
        return len(self.spans)

    def apart(self, length: int, most: int = MOST_PASSAGES) -> list[range]:
        """Passages of this many segments that do not overlap, or else the whole."""
        count = max(1, min(most, len(self) // length))
        starts = np.arange(count) * (len(self) // count)
        return [range(start, min(start + length, len(self))) for start in starts.tolist()]

    def covering(self, length: int) -> list[range]:
        """The fewest passages of this many segments that leave nothing out."""
        starts = np.linspace(0, max(len(self) - length, 0), -(-len(self) // length)).astype(int)
        return [range(start, min(start + length, len(self))) for start in starts.tolist()]

    def means(self, passages: Iterable[range], place: Ints, words: int) -> list[Floats]:
        """`place` is each type's column, or `words` for one that is not counted."""
        found = []
        for passage in passages:
            own = slice(self._edges[passage.start], self._edges[passage.stop])
            sums = np.bincount(place[self.types[own]], self.roots[own], words + 1)
            found.append(sums[:words] / len(passage))
        return found


def profile(excerpts: Sequence[Excerpt], width: int) -> Sparse:
    """One row: the mean of all these texts' segments, over all the types."""
    types, place = np.unique(np.concatenate([each.types for each in excerpts]), return_inverse=True)
    sums = np.bincount(place, np.concatenate([each.roots for each in excerpts]))
    edges = np.array([0, len(types)], np.int32)
    return scipy.sparse.csr_array((sums / sum(map(len, excerpts)), types, edges), (1, width))
