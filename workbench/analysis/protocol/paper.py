"""The paper's procedures, one family at a time on bare token lists, over the fast core."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.blocks import Blocks, distances, encode, frequencies, group_means
from workbench.analysis.features.corpus import Corpus, TokenText, most_frequent
from workbench.analysis.features.spec import Items, itemise
from workbench.analysis.features.vocabulary import features_of
from workbench.analysis.methods.folds import Folds
from workbench.analysis.methods.nulls import TIE
from workbench.analysis.protocol.comparison import Difference, draw_works, interval
from workbench.analysis.protocol.removal import matched
from workbench.errors import InputError, listing

Tokens = Sequence[str]
Feature = Callable[[Any], Sequence[str]]


@dataclass(frozen=True)
class PaperFamily:
    feature: Feature
    vocabulary: int
    by_word: bool  # a word's items do not depend on its neighbours, so types can stand for tokens


class TokenLists:
    """Token lists as counts in windows, over one family's items."""

    def __init__(
        self, texts: Sequence[Tokens], family: PaperFamily, size: int, steps: Sequence[int] = ()
    ) -> None:
        self.family, self.size = family, size
        steps = steps or [size] * len(texts)
        if family.by_word:
            corpus = Corpus(TokenText.from_words(str(i), words) for i, words in enumerate(texts))
            self.items: Items = itemise(corpus.types, lambda word: family.feature([word]))
            tokens = list(corpus.tokens.values())
            self.windows: list[Sparse] = [
                corpus.count_types(own, size, step) for own, step in zip(tokens, steps, strict=True)
            ]
            self._whole = [np.bincount(own, minlength=len(corpus.types)) for own in tokens]
        else:
            self._count_items(texts, steps)

    def _count_items(self, texts: Sequence[Tokens], steps: Sequence[int]) -> None:
        """A user's own feature may look across words, so it is given every window itself."""
        from scipy.sparse import csr_array

        index: dict[str, int] = {}

        def numbered(words: Tokens) -> Ints:
            items = self.family.feature(words)
            return np.array([index.setdefault(item, len(index)) for item in items], np.int32)

        whole = [numbered(words) for words in texts]
        windows = [
            [numbered(words[i : i + self.size]) for i in range(0, len(words) - self.size + 1, step)]
            for words, step in zip(texts, steps, strict=True)
        ]
        self.items = itemise(index, lambda item: [item])
        self._whole = [np.bincount(own, minlength=len(index)) for own in whole]
        self.windows = []
        for rows in windows:
            flat, edges = np.concatenate([[], *rows]), np.cumsum([0, *map(len, rows)])
            cells = np.ones(len(flat), np.int32), flat.astype(np.int32), edges
            self.windows.append(csr_array(cells, (len(rows), len(index))))

    def commonest(self, texts: Sequence[int]) -> Ints:
        """The vocabulary of these texts, their tails included."""
        totals = np.sum([self._whole[text] for text in texts], axis=0) @ self.items.of_type
        return most_frequent(totals, self.family.vocabulary)

    def rates(self, text: int, columns: Ints, thin: bool = False) -> Floats:
        """Unless `thin` ones are wanted, a block needs an item for every twenty tokens."""
        counts = self.windows[text]
        kept = thin | (counts @ self.items.per_type >= self.size // 20)
        rates: Floats = frequencies(counts, self.items, columns)[kept]
        return rates

    def profile(self, texts: Sequence[int], columns: Ints) -> tuple[Floats, Ints]:
        """The blocks of these texts, and the text of each."""
        parts = [self.rates(text, columns) for text in texts]
        return np.vstack(parts), np.repeat(texts, [len(part) for part in parts])


def standardise(values: Floats) -> tuple[Floats, Floats, Floats]:
    """z-scores, means and sds. The sd of a constant is infinite, which gives it no weight."""
    if not len(values):
        raise InputError("These texts", "none fills a block", "Use a smaller size.")
    mean, sd = values.mean(axis=0), values.std(axis=0)
    sd = np.where(sd > 1e-12, sd + 1e-9, np.inf)  # the paper's own guard, kept for its digits
    return (values - mean) / sd, mean, sd


def leans(
    counted: TokenLists, labels: Mapping[int, Any], scored: Sequence[int], thin: bool = False
) -> list[Floats]:
    """How much nearer each window of the scored texts is to the first label than the second."""
    columns = counted.commonest(list(labels))
    values, text_of_block = counted.profile(list(labels), columns)
    z, mean, sd = standardise(values)
    classes, codes = encode([labels[text] for text in text_of_block])
    if len(classes) != 2:
        cause = f"the training texts that fill a block have {len(classes)} labels"
        raise InputError("Projection", cause, "Train on exactly two.")
    centroids = group_means(z, codes)
    gaps = (distances((counted.rates(t, columns, thin) - mean) / sd, centroids) for t in scored)
    return [gap[:, 1] - gap[:, 0] for gap in gaps]


class HeldOutTexts:
    """Leave-one-text-out folds of the texts that fill a block."""

    def __init__(self, corpus: Mapping[Any, Tokens], family: PaperFamily, size: int) -> None:
        self.names = [name for name, words in corpus.items() if len(words) >= size]
        self._counted = TokenLists([corpus[name] for name in self.names], family, size)

    def labeling(self, group_of: Callable[[Any], Any]) -> tuple[tuple[Any, ...], Ints]:
        classes, codes = encode([group_of(name) for name in self.names])
        _require_pairs(classes, codes)
        return classes, codes

    def folds(self, sealed: bool, texts: Sequence[int] | None = None) -> Folds:
        counted, texts = self._counted, texts or range(len(self.names))
        ids = [f"{text:09}" for text in texts]
        blocks = Blocks.stack(ids, ids, [counted.windows[text] for text in texts])
        return Folds(blocks, features_of(blocks, counted.items, counted.family.vocabulary, sealed))

    def without(self, gone: Collection[int], group_of: Callable[[Any], Any]) -> float:
        classes, codes = self.labeling(group_of)
        left = [text for text in range(len(codes)) if text not in gone]
        _require_pairs(classes, codes[left])
        return float(self.folds(False, left).balanced(codes[left, None], len(classes))[0])

    def matched_removals(
        self, gone: Collection[int], group_of: Callable[[Any], Any], count: int, seed: int
    ) -> Floats:
        labels = {str(text): str(code) for text, code in enumerate(self.labeling(group_of)[1])}
        ways = matched(labels, [str(text) for text in gone], count, seed)
        if not ways:
            cause = "there is no other removal of the same shape"
            raise InputError("Matched removal", cause, "Remove some texts that fill a block.")
        return np.array([self.without(set(map(int, way)), group_of) for way in ways])


def shuffled(folds: Folds, codes: Ints, count: int, seed: int) -> Floats:
    """Balanced accuracy under permutations of the texts' labels."""
    labelings = np.random.default_rng(seed).permuted(np.tile(codes, (count, 1)), axis=1)
    return folds.balanced(labelings.T, int(codes.max()) + 1)


def bootstrapped(folds: Folds, first: Ints, second: Ints, seed: int) -> tuple[Difference, float]:
    """The second's lead over the first, and a one-sided p for it, by the paired bootstrap."""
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
