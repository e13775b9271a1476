"""This module gives classifiers their training texts, with some works held out."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from threading import Lock

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.blocks import encode
from workbench.analysis.features.fold_vocabularies import Tally
from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.methods.classifiers import Classifier, Method, fit
from workbench.analysis.references.references import References
from workbench.errors import InputError, listing

WORD_LISTS = (100, 200, 300, 500, 750, 1000)


def list_lengths(family: Family) -> tuple[int, ...]:
    """Return the lengths of list to try: Eder's six for plain words, or else the family's size."""
    return WORD_LISTS if family == WORDS else (family.size,)


@dataclass(frozen=True, eq=False)
class Fold:
    """A fold is a vocabulary and its training rates, which owe nothing to the works held out."""

    vectoriser: Vectoriser
    columns: Ints  # items, by falling frequency
    lengths: tuple[int, ...]  # of the lists: those too long for the vocabulary become one
    training: Floats
    classes: Ints

    def fit(self, method: Method) -> Classifier:
        """Train the named classifier on this fold, for each of its lengths of list."""
        return fit(method, self.training, self.classes, self.lengths)


class Candidates:
    """This counts references of one language for classifiers. Their labels are the candidates."""

    def __init__(self, references: References) -> None:
        corpus, labels = references.corpus, references.labels
        self.references, self.corpus = references, corpus
        # Sorted, so that the order of the files cannot settle a tie.
        self.texts = sorted(text for text in labels if corpus.length[text])
        self.labels = {text: labels[text] for text in self.texts}
        self.candidates, self.classes = encode(list(self.labels.values()))
        self.works = [corpus.work[text] for text in self.texts]
        self._works_of: dict[str, set[str]] = {name: set() for name in self.candidates}
        for label, work in zip(self.labels.values(), self.works, strict=True):
            self._works_of[label].add(work)
        self._work_of_text = np.array(self.works, dtype=str)
        self._tallies: dict[Family, Tally] = {}
        self._counting = Lock()

    def tally(self, family: Family) -> Tally:
        """Return the counts of a family's items in every text, which all the folds share."""
        with self._counting:  # folds run side by side, and would each count everything
            if family not in self._tallies:
                vectoriser = Vectoriser.of(self.corpus, family, self.texts)
                self._tallies[family] = Tally(vectoriser.stream.blocks(self.texts), vectoriser)
            return self._tallies[family]

    def fold(self, held_out: Collection[str], family: Family = WORDS) -> Fold:
        """Choose a vocabulary and measure the training texts, without the works held out."""
        kept = np.flatnonzero([work not in held_out for work in self.works])
        if len(np.unique(self.classes[kept])) < 2:
            subject = f'Work "{listing(sorted(held_out))}"'
            cause = "without it, fewer than two candidates have a text in its language"
            raise InputError(subject, cause, "Label more works, or add candidates.")
        tally = self.tally(family)
        if not len(columns := tally.vocabulary(kept)):
            raise tally.vectoriser.featureless()
        lengths = tuple(sorted({min(length, len(columns)) for length in list_lengths(family)}))
        training = tally.rates(columns, kept)
        return Fold(tally.vectoriser, columns, lengths, training, self.classes[kept])

    def texts_without(self, work: str) -> Ints:
        """Return how many texts each candidate has outside a work."""
        kept = self.classes[self._work_of_text != work]
        return np.bincount(kept, minlength=len(self.candidates))

    def candidates_without(self, work: str) -> tuple[str, ...]:
        """Return the candidates who have a text outside a work."""
        return tuple(compress(self.candidates, self.texts_without(work)))

    def without(self, work: str) -> "Candidates":
        """Return the candidates as they would be if a work were not among the references."""
        return Candidates(self.references.without_works({work}))

    @cached_property
    def testable(self) -> list[str]:
        """These candidates have a work left when another of theirs is held out."""
        return [name for name, works in self._works_of.items() if len(works) > 1]

    def answerable(self, text: str) -> bool:
        """Return whether being right about this text would show anything.

        Its label must still be a candidate without its work. And a second candidate must be
        testable too, or always naming the first would be perfect.
        """
        return len(self.testable) > 1 and self.labels.get(text) in self.testable
