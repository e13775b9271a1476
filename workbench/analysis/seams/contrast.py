"""The contrast axis measures what separates labels, discounting the drift inside each label."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.blocks import encode, grouping
from workbench.analysis.features.corpus import Corpus, Stream
from workbench.analysis.features.spec import ENDINGS, TRIGRAMS, Family
from workbench.analysis.features.vectoriser import Vectoriser, most_frequent
from workbench.analysis.prepared_corpus import Labeling
from workbench.analysis.seams.axes import ItemWeights, LinearAxis
from workbench.analysis.spaces.scaling import inverse_sd
from workbench.errors import InputError, listing

WORDS = 2000
RIDGE = 2.0
BLOCK = 1000
MOST_BLOCKS = 800  # for the covariance; the centroids use every token


class Contrasts(NamedTuple):
    """This gives, for any two of its labels, the scale of style that best tells them apart.

    `between(first, second)` returns that axis, on which the first label is positive.
    """

    labels: tuple[str, ...]
    stream: Stream
    between: Callable[[str, str], LinearAxis]

    def renamed(self, labels: tuple[str, ...]) -> "Contrasts":
        """Return the same axes under new labels, which are given in the order of the old ones."""
        old = dict(zip(labels, self.labels, strict=True))
        return Contrasts(labels, self.stream, lambda a, b: self.between(old[a], old[b]))


@dataclass(frozen=True, eq=False)
class Discriminant:
    """A discriminant gives each label a score that is linear in the rates of features.

    The label with the highest score is the nearest.
    """

    labels: tuple[str, ...]
    features: Sparse  # types x features
    weights: Floats  # features x labels
    offsets: Floats
    rates: Sparse  # labels x types
    stream: Stream
    vectoriser: Vectoriser | None  # if the features are one family's
    columns: Ints  # which of its items they are

    @property
    def contrasts(self) -> Contrasts:
        return Contrasts(self.labels, self.stream, self.contrast)

    def totals(self, counts: Sparse) -> Floats:
        """Return the weighted totals (stretches x labels) of some counts (stretches x types).

        A stretch's scores are its totals divided by its length, plus `offsets`.
        """
        totals: Floats = counts @ self.features @ self.weights
        return totals

    def contrast(self, first: str, second: str) -> LinearAxis:
        """Return the axis that scores +1 at the first label's centroid, and −1 at the second's."""
        a, b = self.labels.index(first), self.labels.index(second)
        first_rates, second_rates = self.rates[[a, b]].toarray()
        weights = self.features @ (self.weights[:, a] - self.weights[:, b])
        if (gap := weights @ (first_rates - second_rates)) < 1e-12:
            cause = "their texts do not differ in any common word"
            remedy = "Check that the texts are distinct, or choose other labels."
            raise InputError(f"{first} and {second}", cause, remedy)
        item_weights = (self.weights[:, a] - self.weights[:, b]) * 2 / gap
        items = (
            ItemWeights(self.vectoriser, self.columns, item_weights) if self.vectoriser else None
        )
        return LinearAxis(self.stream, weights * 2 / gap, (first_rates + second_rates) / 2, items)


def discriminate(corpus: Corpus, training: Labeling, family: Family | None = None) -> Discriminant:
    """Fit a ridge linear discriminant, w = (S + ridge I)⁻¹ (centroid − mean), in z-scores.

    `training` maps the texts to their labels. S is the covariance of blocks about their label's
    centroid, so each label needs at least `BLOCK` tokens. With no `family`, the features are the
    commonest words, trigrams and endings, on which the threshold for a change of style was set.
    """
    texts = list(training)
    labels, codes = encode(list(training.values()))
    vectoriser = Vectoriser.of(corpus, family, texts) if family else None
    stream = vectoriser.stream if vectoriser else corpus
    by_text = stream.blocks(texts)
    by_label = grouping(codes) @ by_text
    rates = (scipy.sparse.diags_array(1 / by_label.sum(axis=1)) @ by_label).tocsr()
    columns = vectoriser.vocabulary(by_text) if vectoriser else np.zeros(0, int)
    features = vectoriser.of_type[:, columns] if vectoriser else _features(corpus, texts, by_text)
    if vectoriser and not features.nnz:
        raise vectoriser.featureless()
    if not features.nnz:
        cause = "no word occurs in more than one of their works"
        remedy = "Check that they are running text in one language, and label more works."
        raise InputError(f"The texts labelled {listing(labels)}", cause, remedy)
    centroids = (rates @ features).toarray()

    blocks, block_codes = _sample(stream, texts, codes)
    values = (blocks @ features).toarray().astype(np.float32) / np.float32(BLOCK)
    scale = inverse_sd(values.var(axis=0, dtype=np.float64), noise=1e-12)
    drift = (values - centroids.astype(np.float32)[block_codes]) * scale.astype(np.float32)
    mean = centroids.mean(axis=0)
    targets = ((centroids - mean) * scale).T
    # With fewer blocks than features, Woodbury's identity gives the smaller system.
    gram = (drift @ drift.T).astype(np.float64) + RIDGE * len(drift) * np.eye(len(drift))
    solved = np.linalg.solve(gram, drift @ targets.astype(np.float32))
    weights = targets - drift.T @ solved.astype(np.float32)
    offsets = -(weights * (targets / 2 + (mean * scale)[:, None])).sum(axis=0)
    return Discriminant(
        labels, features, weights * scale[:, None], offsets, rates, stream, vectoriser, columns
    )


def _features(corpus: Corpus, texts: list[str], by_text: Sparse) -> Sparse:
    """Return the default features (types x features): the commonest words, trigrams and endings.

    Only words that more than one work uses are counted.
    """
    by_work = grouping(encode([corpus.work[text] for text in texts])[1]) @ by_text
    # A character's name is common in one work only, so each word's best work is not counted.
    spread = by_work.sum(axis=0) - by_work.max(axis=0).toarray().ravel()
    trigrams, endings = (Vectoriser.of(corpus, family, texts) for family in (TRIGRAMS, ENDINGS))
    spread[trigrams.per_type == 0] = 0  # excluded words
    shared = np.flatnonzero(spread)
    floor = np.sort(spread[shared])[-WORDS:][:1]
    common = shared[spread[shared] >= floor].tolist()
    words = sorted(common, key=lambda word: (-spread[word], corpus.types[word]))[:WORDS]
    places = np.array(words, np.int32), np.arange(len(words), dtype=np.int32)
    parts = [
        scipy.sparse.csr_array((np.ones(len(words), np.int32), places), (len(spread), len(words)))
    ]
    kept = scipy.sparse.diags_array((spread > 0).astype(np.int32), dtype=np.int32)
    for items in (trigrams, endings):
        columns = most_frequent(spread @ items.of_type, items.family.size)
        parts.append(kept @ items.of_type[:, columns])
    return scipy.sparse.hstack(parts, format="csr")


def _sample(stream: Stream, texts: list[str], codes: Ints) -> tuple[Sparse, Ints]:
    """Return the counts (blocks x types) of a sample of blocks, and the label code of each block.

    The blocks are spread evenly over each label's texts laid end to end, so that texts shorter than
    a block, such as letters, count too.
    """
    members = [np.flatnonzero(codes == code) for code in range(codes.max() + 1)]
    share = max(2, MOST_BLOCKS // len(members))
    samples = []
    for indices in members:
        tokens = stream.joined(texts[i] for i in indices)
        blocks = tokens[: len(tokens) // BLOCK * BLOCK].reshape(-1, BLOCK)
        samples.append(blocks[np.linspace(0, len(blocks) - 1, min(share, len(blocks)), dtype=int)])
    block_codes = np.repeat(np.arange(len(samples)), [len(sample) for sample in samples])
    return stream.count(np.concatenate(samples).ravel(), BLOCK), block_codes
