"""These are the procedures of Sharks (2026), for one feature family on plain token lists.

They run on the same fast core as the rest of the analysis.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.blocks import Layout, encode
from workbench.analysis.features.corpus import Corpus, Stream, TokenText
from workbench.analysis.features.fold_vocabularies import fold_features
from workbench.analysis.features.items import itemise
from workbench.analysis.features.spec import Family, Kind
from workbench.analysis.features.vectoriser import ItemCounts, Vectoriser, most_frequent
from workbench.analysis.methods.classifiers import centroid_distances
from workbench.analysis.methods.folds import Folds
from workbench.analysis.methods.nulls import TIE
from workbench.analysis.protocol.comparison import Difference, draw_works, interval
from workbench.analysis.protocol.removal import matched
from workbench.analysis.spaces.scaling import Scaling
from workbench.errors import InputError, listing

Tokens = Sequence[str]
Feature = Callable[[Any], Sequence[str]]
PaperFamily = tuple[Feature, int, bool]  # with its vocabulary's size, and whether it is by word


class TokenLists:
    """This counts, in windows of token lists, the items that a family's feature function gives.

    `family` holds that function, the size of the vocabulary, and whether the family is by word. If
    it is, a word's items do not depend on its neighbours, so the function is called once for each
    type. Otherwise it is called on every window. A window has `size` tokens, and `steps` gives each
    text's distance between windows, which is `size` by default.
    """

    def __init__(
        self, texts: Sequence[Tokens], family: PaperFamily, size: int, steps: Sequence[int] = ()
    ) -> None:
        feature, vocabulary, by_word = family
        spans = list(zip(texts, steps or [size] * len(texts), strict=True))
        if by_word:
            corpus = Corpus(TokenText.from_words(str(i), words) for i, words in enumerate(texts))
            whole = list(corpus.tokens.values())
            self.windows = [corpus.count(whole[i], size, step) for i, (_, step) in enumerate(spans)]
            items = itemise(corpus, (feature([word]) for word in corpus.types))
            self._whole = [np.bincount(own, minlength=corpus.width) for own in whole]
        else:
            starts = [range(0, len(words) - size + 1, step) for words, step in spans]
            cut = (own[i : i + size] for own, at in zip(texts, starts, strict=True) for i in at)
            _, names, counts, *_ = itemise(Stream({}, 0), map(feature, [*texts, *cut]))
            edges = accumulate(map(len, starts), initial=len(texts))
            self.windows = [counts[start:stop] for start, stop in pairwise(edges)]
            items = itemise(Stream({}, len(names)), ([name] for name in names))
            self._whole = list(counts[: len(texts)].toarray())
        # As with trigrams, a rate is a share of the items.
        self.vectoriser = Vectoriser(Family("features", Kind.TRIGRAMS, vocabulary), items)
        self.size = size

    def commonest(self, texts: Sequence[int]) -> Ints:
        """Return the columns of these texts' commonest items, counting their tails too."""
        totals = np.sum([self._whole[text] for text in texts], axis=0) @ self.vectoriser.of_type
        return most_frequent(totals, self.vectoriser.family.size)

    def rates(self, text: int, columns: Ints, thin: bool = False) -> Floats:
        """Return the rates of some items in a text's windows (windows x columns).

        Unless `thin` is true, a window with less than one item for every twenty tokens is dropped.
        """
        counts = self.windows[text]
        kept = thin | (counts @ self.vectoriser.per_type >= self.size // 20)
        rates: Floats = self.vectoriser.rates(counts, columns)[kept]
        return rates

    def profile(self, texts: Sequence[int], columns: Ints) -> tuple[Floats, Ints]:
        """Return the rates in these texts' blocks (blocks x columns), and each block's text."""
        parts = [self.rates(text, columns) for text in texts]
        return np.vstack(parts), np.repeat(texts, [len(part) for part in parts])


def scaling_of(values: Floats) -> Scaling:
    """Fit the paper's z-scoring to rates (blocks x features). Raise InputError if empty."""
    if not len(values):
        raise InputError("These texts", "none fills a block", "Use a smaller size.")
    return Scaling.fit(values, guard=1e-9)  # the paper's guard, kept to reproduce its figures


def leans(
    counted: TokenLists, labels: Mapping[int, Any], scored: Sequence[int], thin: bool = False
) -> list[Floats]:
    """Return, for each scored text, how much nearer its windows are to the first label's centroid.

    `labels` maps the indices of the training texts in `counted` to two labels, which are taken in
    sorted order, and `scored` holds indices too. A window's value is its distance to the second
    centroid less its distance to the first. With `thin`, the scored windows that have very few
    items are kept.
    """
    columns = counted.commonest(list(labels))
    values, text_of_block = counted.profile(list(labels), columns)
    z = scaling_of(values)
    classes, codes = encode([labels[text] for text in text_of_block])
    if len(classes) != 2:
        cause = f"the training texts that fill a block have {len(classes)} labels"
        raise InputError("Projection", cause, "Train on exactly two.")
    measure = centroid_distances(z(values), codes)
    gaps = (measure(z(counted.rates(text, columns, thin))) for text in scored)
    return [gap[:, 1] - gap[:, 0] for gap in gaps]


class HeldOutTexts:
    """This builds leave-one-text-out folds of the texts that fill a block."""

    def __init__(self, corpus: Mapping[Any, Tokens], family: PaperFamily, size: int) -> None:
        self.names = [name for name, words in corpus.items() if len(words) >= size]
        self._counted = TokenLists([corpus[name] for name in self.names], family, size)

    def labeling(self, group_of: Callable[[Any], Any]) -> tuple[tuple[Any, ...], Ints]:
        """Return the classes and each text's class number. Every class must have two texts."""
        classes, codes = encode([group_of(name) for name in self.names])
        _require_pairs(classes, codes)
        return classes, codes

    def folds(self, sealed: bool, texts: Sequence[int] | None = None) -> Folds:
        """Return the folds of some texts, or of all the texts by default.

        If `sealed` is true, each fold's vocabulary is chosen without its held-out text.
        """
        counted, texts = self._counted, texts or range(len(self.names))
        ids, rows = tuple(f"{text:09}" for text in texts), [counted.windows[t] for t in texts]
        layout = Layout(ids, ids, np.array([own.shape[0] for own in rows]))
        items = ItemCounts(scipy.sparse.vstack(rows, "csr"), counted.vectoriser)
        return Folds(layout, fold_features(layout, items, sealed))

    def without(self, gone: Collection[int], group_of: Callable[[Any], Any]) -> float:
        """Return the leave-one-text-out balanced accuracy after removing some texts.

        `gone` holds their indices in `names`, and `group_of` gives the label for a text's name. The
        vocabulary is chosen once from all the remaining texts, and not afresh in each fold.
        """
        classes, codes = self.labeling(group_of)
        left = [text for text in range(len(codes)) if text not in gone]
        _require_pairs(classes, codes[left])
        return float(self.folds(False, left).balanced(codes[left, None], len(classes))[0])

    def matched_removals(
        self, gone: Collection[int], group_of: Callable[[Any], Any], count: int, seed: int
    ) -> Floats:
        """Return the balanced accuracy after each of up to `count` other removals of texts.

        Each takes as many texts from each class as `gone` does, which holds indices into `names`.
        `group_of` gives the label for a text's name.
        """
        labels = {str(text): str(code) for text, code in enumerate(self.labeling(group_of)[1])}
        ways = matched(labels, [str(text) for text in gone], count, seed)
        if not ways:
            cause = "there is no other removal of the same shape"
            raise InputError("Matched removal", cause, "Remove some texts that fill a block.")
        return np.array([self.without(set(map(int, way)), group_of) for way in ways])


def shuffled(folds: Folds, codes: Ints, count: int, seed: int) -> Floats:
    """Return the balanced accuracy under each of `count` permutations of the texts' labels."""
    labelings = np.random.default_rng(seed).permuted(np.tile(codes, (count, 1)), axis=1)
    return folds.balanced(labelings.T, int(codes.max()) + 1)


def bootstrapped(folds: Folds, first: Ints, second: Ints, seed: int) -> tuple[Difference, float]:
    """Return the second labeling's lead in accuracy and its one-sided p, by paired bootstrap.

    `first` and `second` give each text's class number under the two labelings.
    """
    copies = draw_works(("a", "b"), np.arange(len(first)), [first, second], seed)
    a, b = (
        folds.balanced(np.broadcast_to(codes[:, None], copies.shape), codes.max() + 1, copies)
        for codes in (first, second)
    )
    return interval(b - a), float((1 + ((b - a)[1:] <= TIE).sum()) / len(a))


def _require_pairs(classes: Sequence[Any], codes: Ints) -> None:
    sizes = Counter(codes.tolist())
    lone = [str(label) for code, label in enumerate(classes) if sizes[code] < 2]
    if lone or len(classes) < 2:
        cause = f"too few texts that fill a block are labelled {listing(lone) or 'otherwise'}"
        raise InputError("The labels", cause, "Give two labels to two texts each.")
