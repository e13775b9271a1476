"""The texts of known authorship, and what is left of them when some works are held out."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import compress
from threading import Lock

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.blocks import encode
from workbench.analysis.features.corpus import Corpus, most_frequent
from workbench.analysis.features.spec import VOCABULARY, Items, itemise
from workbench.analysis.methods.classifiers import Classifier, fit
from workbench.errors import InputError, listing

WORDS = "words"  # the paper's features, beside the protocol's three families
WORD_LISTS = (100, 200, 300, 500, 750, 1000)


def list_lengths(features: str) -> tuple[int, ...]:
    return WORD_LISTS if features == WORDS else (VOCABULARY[features],)


@dataclass(frozen=True, eq=False)
class Counted:
    """The reference texts in one kind of features."""

    items: Items
    per_type: Ints  # what a token of each type adds to the denominator
    counts: Sparse  # texts x items
    totals: Ints  # each text's denominator

    def frequencies(self, types: Sparse, columns: Ints) -> Floats:
        """Relative frequencies of some items, from rows of word-type counts."""
        totals = np.maximum(types @ self.per_type, 1)
        values: Floats = (types @ self.items.of_type[:, columns]).toarray() / totals[:, None]
        return values


@dataclass(frozen=True, eq=False)
class Fold:
    """A vocabulary and its training texts, which owe nothing to the works held out."""

    counted: Counted
    columns: Ints  # items, by falling frequency
    lengths: tuple[int, ...]  # of the lists: those too long for the vocabulary become one
    training: Floats
    classes: Ints

    def fit(self, method: str) -> Classifier:
        return fit(method, self.training, self.classes, self.lengths)


class Candidates:
    """Labelled texts of one language. Their labels are the candidates."""

    def __init__(self, corpus: Corpus, labels: Mapping[str, str]) -> None:
        self.corpus = corpus
        # Sorted, so that the order of the files cannot settle a tie.
        self.texts = sorted(text for text in labels if len(corpus.tokens[text]))
        self.labels = {text: labels[text] for text in self.texts}
        self.candidates, self.classes = encode(list(self.labels.values()))
        self.works = [corpus.work[text] for text in self.texts]
        self._works_of: dict[str, set[str]] = {name: set() for name in self.candidates}
        for label, work in zip(self.labels.values(), self.works, strict=True):
            self._works_of[label].add(work)
        self._work_of_text = np.array(self.works, dtype=str)
        self._counted: dict[str, Counted] = {}
        self._counting = Lock()

    def counted(self, features: str) -> Counted:
        with self._counting:
            if features not in self._counted:
                self._counted[features] = self._count(features)
            return self._counted[features]

    def _count(self, features: str) -> Counted:
        from scipy.sparse import vstack

        corpus = self.corpus
        if features == WORDS:
            items = itemise(corpus.types, lambda word: [word], corpus.exclude)
            per_type = np.ones(len(corpus.types), np.int64)
        else:
            items = corpus.items(features, self.texts)
            per_type = items.per_type
        whole = (corpus.tokens[text] for text in self.texts)
        types = vstack([corpus.count_types(tokens, len(tokens)) for tokens in whole], format="csr")
        return Counted(items, per_type, (types @ items.of_type).tocsc(), types @ per_type)

    def fold(self, held_out: Collection[str], features: str = WORDS) -> Fold:
        """Rank and count without these works."""
        kept = np.array([work not in held_out for work in self.works], dtype=bool)
        if len(np.unique(self.classes[kept])) < 2:
            subject = f'Work "{listing(sorted(held_out))}"'
            cause = "without it, fewer than two candidates have a text in its language"
            raise InputError(subject, cause, "Label more works, or add candidates.")
        counted, wanted = self.counted(features), list_lengths(features)
        columns = most_frequent(kept.astype(np.int64) @ counted.counts, wanted[-1])
        if not len(columns):
            cause = f"the candidates' texts have no {features.replace('_', ' ')} to count"
            raise InputError("Attribution", cause, "Check the texts and the excluded words.")
        totals = np.maximum(counted.totals[kept], 1)
        training = counted.counts[:, columns].toarray(order="C")[kept] / totals[:, None]
        lengths = tuple(sorted({min(length, len(columns)) for length in wanted}))
        return Fold(counted, columns, lengths, training, self.classes[kept])

    def texts_without(self, work: str) -> Ints:
        """How many texts each candidate has outside a work."""
        kept = self.classes[self._work_of_text != work]
        return np.bincount(kept, minlength=len(self.candidates))

    def candidates_without(self, work: str) -> tuple[str, ...]:
        return tuple(compress(self.candidates, self.texts_without(work)))

    def without(self, work: str) -> "Candidates":
        kept = {text: name for text, name in self.labels.items() if self.corpus.work[text] != work}
        return Candidates(self.corpus, kept)

    def answerable(self, text: str) -> bool:
        """Whether the text's own label is still a candidate when its work is held out."""
        return text in self.labels and len(self._works_of[self.labels[text]]) > 1
