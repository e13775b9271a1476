"""This module tells the words of style from those of subject, so that evidence shows only style."""

from collections.abc import Iterable, Sequence

import numpy as np

from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import WORDS
from workbench.analysis.features.vectoriser import most_frequent
from workbench.analysis.references.references import Work, author_weights
from workbench.analysis.spaces.excerpts import Excerpts

_COMMON, _STEADY = 300, 170  # words
_SEARCHED = 4  # texts, for proper names


def style_words(corpus: Corpus, works: Sequence[Work], texts: Sequence[str]) -> frozenset[str]:
    """Return the common words that some works use most evenly, whatever their subjects.

    A word that is a proper name in one of the first few of `texts` is never among them.
    """
    excerpts = Excerpts.of(corpus, WORDS, texts)
    profiles, weights = excerpts.profiles(works), author_weights(works)
    columns = most_frequent(weights @ profiles, _COMMON)
    roots = profiles[:, columns].toarray()
    unevenness = np.sqrt(weights @ (roots / (weights @ roots) - 1) ** 2)
    steady = columns[np.argsort(unevenness, kind="stable")[:_STEADY]]
    words = {excerpts.vectoriser.names[column] for column in steady.tolist()}
    return frozenset(words - _proper_names(corpus, texts[:_SEARCHED]))


def _proper_names(corpus: Corpus, texts: Iterable[str]) -> set[str]:
    names: set[str] = set()
    for text in texts:
        if layer := corpus.layer[text]("proper names"):
            marked = np.unique(corpus.tokens[text][layer[1] > 0])
            names.update(corpus.types[word] for word in marked.tolist())
    return names
