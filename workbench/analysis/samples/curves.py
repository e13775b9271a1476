"""This module measures accuracy and Simpson's index against sample size, for one held-out text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from zlib import crc32

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.authorship.candidates import Candidates
from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.methods.classifiers import Method
from workbench.analysis.samples.draws import DRAWS, SAMPLES, SIZES, Draw
from workbench.errors import InputError


@dataclass(frozen=True)
class Trial:
    """A trial names the classifier, the way of drawing samples and the feature family to use."""

    method: Method = Method.DELTA
    draw: Draw = Draw.WORDS
    family: Family = WORDS


@dataclass(frozen=True, eq=False)
class Curves:
    """Curves count how many of a text's samples went to each candidate, by word list and size."""

    text: str
    tokens: int
    label: str | None
    answerable: bool  # see `Candidates.answerable`
    trial: Trial
    candidates: tuple[str, ...]
    training: Ints  # each candidate's texts outside this work
    lengths: tuple[int, ...]
    votes: Ints  # word lists x sizes x candidates
    known_texts: tuple[str, ...]  # the candidates' texts

    @classmethod
    def of(
        cls, references: Candidates, text: str, trial: Trial, lengths: tuple[int, ...], votes: Ints
    ) -> "Curves":
        """Return the curves of a text from its `votes` (word lists x sizes x candidates).

        `lengths` gives the number of features in each word list.
        """
        tokens, label = references.corpus.length[text], references.labels.get(text)
        answerable, candidates = references.answerable(text), references.candidates
        training = references.texts_without(references.corpus.work[text])
        facts = text, tokens, label, answerable, trial, candidates, training
        return cls(*facts, lengths, votes, tuple(references.texts))

    @property
    def sizes(self) -> tuple[int, ...]:
        """These are the sample sizes, in tokens, that have been classified so far."""
        return SIZES[: self.votes.shape[1]]

    @property
    def finished(self) -> bool:
        """This is true once every sample size that fits in the text has been classified."""
        return self.sizes == sizes_within(self.tokens)

    def share(self, candidate: str) -> Floats:
        """Return the share of the samples that went to a candidate (word lists x sizes)."""
        return self.votes[:, :, self.candidates.index(candidate)] / SAMPLES

    @property
    def accuracy(self) -> Floats | None:
        """This is the share of the samples that went to the text's own label (word lists x sizes).

        It is None if the text has no label, or if its attribution cannot be tested.
        """
        return self.share(self.label) if self.label and self.answerable else None

    @property
    def simpson(self) -> Floats:
        """This is Simpson's index, the sum of the squared shares of votes (word lists x sizes)."""
        index: Floats = (self.votes.astype(np.int64) ** 2).sum(axis=2) / SAMPLES**2
        return index


def sizes_within(tokens: int) -> tuple[int, ...]:
    """Return the sample sizes that fit in a text of this many tokens."""
    return tuple(size for size in SIZES if size <= tokens)


def growing_curves(
    references: Candidates, text: str, trial: Trial, seed: int = 0
) -> Iterator[Curves]:
    """Classify samples of every size from a text, with a classifier trained on the other works.

    The curves so far are yielded after each size, so the last are the finished ones.
    """
    corpus = references.corpus
    tokens = corpus.tokens[text]
    if not (sizes := sizes_within(len(tokens))):
        cause = f"it has {len(tokens)} words, and the smallest sample has {SIZES[0]}"
        raise InputError(f'Text "{text}"', cause, "Choose a longer text.")
    fold = references.fold({corpus.work[text]}, trial.family)
    classify = fold.fit(trial.method)

    vectoriser = Vectoriser.of(corpus, trial.family, [text])
    types = vectoriser.stream.tokens[text]
    used_types = np.flatnonzero(np.bincount(types))
    # Types that give no feature differ only in what they add to the denominator, so few are kept.
    gives, adds = vectoriser.of_type[used_types][:, fold.columns], vectoriser.per_type[used_types]
    kinds = np.where(gives.sum(axis=1) > 0, np.arange(len(used_types)), -1 - adds)
    _, kept, kind = np.unique(kinds, return_index=True, return_inverse=True)
    gives, adds = gives[kept], adds[kept]
    kind_of_type = np.zeros(used_types[-1] + 1, kind.dtype)
    kind_of_type[used_types] = kind
    # Seeded by the text alone: every method sees the same samples, in whatever order texts run.
    rng = np.random.default_rng([seed, crc32(text.encode(errors="replace"))])
    draws = DRAWS[trial.draw](kind_of_type[types], len(kept), sizes, rng)

    votes = np.zeros((len(fold.lengths), len(sizes), len(references.candidates)), np.uint8)
    curves = Curves.of(references, text, trial, fold.lengths, votes)
    for place, counts in enumerate(draws):
        rates = np.divide(counts @ gives, np.maximum(counts @ adds, 1)[:, None], order="C")
        for row, answers in zip(votes, classify(rates), strict=True):
            row[place] = np.bincount(answers, minlength=votes.shape[2])
        yield replace(curves, votes=votes[:, : place + 1])
