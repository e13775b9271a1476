"""This module sets aside the spelling of two editions, so that it cannot pass for authorship."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spelling import NEVER, SpellingGap, one_spelling

_SELDOM = 0.1  # of a work's uses of the variants, for it to be in the other spelling
_FEWEST_CROSSING = 2  # works


def follows_the_labels(corpus: Corpus, labels: Mapping[str, str], gap: SpellingGap) -> bool:
    """Return whether a difference of spelling parts the labels' works, and not only their totals.

    It does not if the label that has the variants also has a few works that lack them. Those works,
    when held out, show whether the labels can be told apart within one spelling.
    """
    texts = [text for text, label in labels.items() if label in gap.first]
    codes, counts = {word: n for n, word in enumerate(corpus.types)}, corpus.blocks(texts)
    own, other = (
        counts[:, [codes[w] for w in side]].sum(axis=1) for side in zip(*gap.variants, strict=True)
    )
    crossing = np.flatnonzero(own < _SELDOM * (own + other)).tolist()
    return len({corpus.work[texts[place]] for place in crossing}) < _FEWEST_CROSSING


def in_one_spelling(
    corpus: Corpus, labels: Mapping[str, str], gap: SpellingGap, texts: Collection[str]
) -> Corpus:
    """Return a corpus of some texts, in which the two editions of a gap are spelt alike.

    `labels` gives the texts that show each edition. Variants of a word become one word, and a word
    that one edition then still hardly has is not counted, since that edition may be unable to.
    """
    sides = (
        [t for t, label in labels.items() if label in side] for side in (gap.first, gap.second)
    )
    counts = corpus.count_each([corpus.joined(side) for side in sides])
    standing = one_spelling(corpus, counts)
    merged = np.array([np.bincount(standing, row, corpus.width) for row in counts.toarray()])
    rates = merged / merged.sum(axis=1, keepdims=True)
    one_sided = (rates.min(axis=0) <= NEVER * rates.max(axis=0)) & (merged.max(axis=0) > 1)
    left_out = (corpus.types[word] for word in np.flatnonzero(one_sided).tolist())
    types = [corpus.types[word] for word in standing.tolist()]
    editions = repr((sorted(labels.items()), gap.first, gap.second))
    respelt = (
        replace(text, types=types, origin=text.origin and text.origin + editions)
        for text in corpus.texts()
        if text.id in texts
    )
    return Corpus(respelt, {*corpus.exclude, *left_out}, (), corpus.archive, find_overlaps=False)
