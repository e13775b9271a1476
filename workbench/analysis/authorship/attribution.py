"""This module classifies a text under every setting, and tests each setting on known works."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.authorship.candidates import Candidates, list_lengths
from workbench.analysis.features.blocks import encode, group_means
from workbench.analysis.features.corpus import Stream
from workbench.analysis.features.spec import PROTOCOL, WORDS, Family
from workbench.analysis.features.spelling import SpellingGap, spelling_gaps
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.methods.classifiers import METHODS
from workbench.analysis.parallel import in_parallel
from workbench.analysis.prepared_corpus import sifted
from workbench.analysis.references.holdout import group_kfold
from workbench.analysis.samples.draws import SIZES
from workbench.errors import InputError, attempt
from workbench.progress import Progress, silent

PASSAGES = 10  # the most that one text gives to the record
ONE_BY_ONE = 120  # more works than this are held out in GROUPS
GROUPS = 10
MOST_TESTED = 300  # works in a record
_NO_ANSWER = -1
_BATCH = 200  # samples at a time, which bounds memory


@dataclass(frozen=True, eq=False)
class TrackRecord:
    """A record says how often each setting is right on undisputed works cut to one length."""

    accuracy: Floats  # rows x METHODS, each candidate counting alike; NaN where it cannot be fitted
    works: int
    candidates: tuple[str, ...]  # those who could be tested
    shorter: int  # works with no text of that length, which were taken whole
    sampled: bool  # only some of the candidates took part, since there were very many works

    @property
    def baseline(self) -> float:
        """This is the accuracy of always naming the same one of the tested candidates."""
        return 1 / len(self.candidates)


@dataclass(frozen=True, eq=False)
class Attribution:
    """This holds the candidate nearest to a text under each list of features and each method."""

    text: str
    tokens: int
    label: str | None
    candidates: tuple[str, ...]  # those with a text outside this work
    lists: tuple[tuple[Family, int], ...]  # each row's, cut to what the vocabulary has
    answers: tuple[tuple[str | None, ...], ...]  # rows x METHODS
    spelling: Sequence[SpellingGap] = ()  # between the candidates
    left_out: tuple[InputError, ...] = ()  # why each family with no answer has none

    @property
    def tally(self) -> list[tuple[str, int]]:
        """This counts the settings that each candidate won, most first. Equal lists count once."""
        cells = (answer for row in self.rows for answer in self.answers[row] if answer)
        return Counter(cells).most_common()

    @property
    def rows(self) -> list[int]:
        """These are the indices of the rows whose list is not empty and is no earlier row's."""
        return [
            row for row, kind in enumerate(self.lists) if kind[1] and kind not in self.lists[:row]
        ]


def _answers(
    references: Candidates,
    held_out: Collection[str],
    families: Sequence[Family],
    samples: Callable[[Stream], Sparse],
    check: Callable[[], object],
) -> tuple[Ints, tuple[tuple[Family, int], ...]]:
    """Return the class of each sample (rows x METHODS x samples), and each row's list."""
    counts_in = cache(samples)
    found: list[Ints] = []
    lists: list[tuple[Family, int]] = []
    for family in (WORDS, *families):
        fold = attempt(partial(references.fold, held_out, family))
        if isinstance(fold, InputError):
            if family == WORDS:
                raise fold
            lists.append((family, 0))
            found.append(np.full_like(found[0][:1], _NO_ANSWER))
            continue
        counts = counts_in(fold.vectoriser.stream)
        cut = [min(length, fold.lengths[-1]) for length in list_lengths(family)]
        lists += [(family, length) for length in cut]
        answers = np.full((len(fold.lengths), len(METHODS), counts.shape[0]), _NO_ANSWER, np.int32)
        classifiers = {}
        for column, method in enumerate(METHODS):
            check()
            with suppress(InputError):  # the other methods still have an answer
                classifiers[column] = fold.fit(method)
        for start in range(0, counts.shape[0], _BATCH):
            batch = slice(start, start + _BATCH)
            values = fold.vectoriser.rates(counts[batch], fold.columns)
            for column, classify in classifiers.items():
                check()
                answers[:, column, batch] = classify(values)
        found.append(answers[[fold.lengths.index(length) for length in cut]])
    return np.concatenate(found), tuple(lists)


def attribute(
    references: Candidates,
    text: str,
    families: Sequence[Family] = PROTOCOL,
    progress: Progress = silent,
) -> Attribution:
    """Classify a whole text against the other works, on Eder's word lists and these families."""
    tokens, work = references.corpus.length[text], references.corpus.work[text]
    if tokens < SIZES[0]:
        cause = f"it has {tokens} words, and attribution needs {SIZES[0]} at the very least"
        raise InputError(f'Text "{text}"', cause, "Choose a longer text.")
    check = partial(progress, "Attributing", 0, 0)
    answers, lists = _answers(references, {work}, families, lambda s: s.blocks([text]), check)

    def usable(family: Family) -> None:
        Vectoriser.of(references.corpus, family, [text])
        references.fold({work}, family)

    kept, left_out = sifted((WORDS, *families), usable)
    lists = tuple((family, length if family in kept else 0) for family, length in lists)
    names = tuple(
        tuple(None if answer == _NO_ANSWER else references.candidates[answer] for answer in row)
        for row in answers[:, :, 0]
    )
    candidates = references.candidates_without(work)
    gaps = spelling_gaps(references.corpus, references.without(work).labels)
    return Attribution(
        text, tokens, references.labels.get(text), candidates, lists, names, gaps, left_out
    )


def _cut(stream: Stream, text: str, length: int) -> Sparse:
    """Count passages spread evenly over a text without overlap, or else the whole of it."""
    tokens = stream.tokens[text]
    length = min(length, len(tokens))
    step = len(tokens) // min(PASSAGES, len(tokens) // length)
    return stream.count(tokens, length, step)[:PASSAGES]


def _sample(references: Candidates) -> Candidates:
    """Keep an even spread of the candidates, who together have about `MOST_TESTED` works."""
    step = -(-len(set(references.works)) // MOST_TESTED)
    if step == 1 or len(kept := set(references.testable[::step])) < GROUPS:
        return references
    texts = (text for text, label in references.labels.items() if label in kept)
    return Candidates(references.references.only(texts))


def track_records(
    references: Candidates,
    lengths: Collection[int],
    families: Sequence[Family] = PROTOCOL,
    progress: Progress = silent,
) -> dict[int, TrackRecord]:
    """Return the settings' record at each length, or nothing if no work can be tested.

    Among very many works, only a sample of the candidates is tested, among themselves.
    """
    all_candidates, references = len(references.candidates), _sample(references)
    corpus, labels = references.corpus, references.labels
    texts = [
        text
        for text in references.texts
        if references.answerable(text) and len(references.candidates_without(corpus.work[text])) > 1
    ]
    if not texts:
        return {}

    def test(group: list[str], check: Callable[[], object]) -> dict[tuple[str, int], Floats]:
        cuts = [(text, n) for text in group for n in lengths]
        rows = cache(lambda stream: [_cut(stream, *cut) for cut in cuts])
        held_out = {corpus.work[text] for text in group}
        answers, _ = _answers(
            references,
            held_out,
            families,
            lambda stream: scipy.sparse.vstack(rows(stream), "csr"),
            check,
        )
        ends = np.cumsum([own.shape[0] for own in rows(corpus)])
        return {
            (text, n): np.where(
                own[:, :, 0] == _NO_ANSWER,
                np.nan,
                (own == references.candidates.index(labels[text])).mean(axis=2),
            ).ravel()
            for (text, n), own in zip(cuts, np.split(answers, ends[:-1], axis=2), strict=True)
        }

    right: dict[tuple[str, int], Floats] = {}
    works = {corpus.work[text] for text in texts}
    folds = len(works) if len(works) <= ONE_BY_ONE else GROUPS
    groups = group_kfold({text: labels[text] for text in texts}, corpus.work, folds)
    for tested in in_parallel("Testing known works", test, groups, progress):
        right |= tested

    # Texts are averaged within a work, then works within a candidate, then candidates.
    units = {(labels[text], corpus.work[text]): None for text in texts}
    place = {unit: i for i, unit in enumerate(units)}
    unit_of = np.array([place[labels[text], corpus.work[text]] for text in texts])
    candidates, candidate_of = encode([label for label, _ in units])

    sampled = len(references.candidates) < all_candidates

    def record(length: int) -> TrackRecord:
        by_work = group_means(np.array([right[text, length] for text in texts]), unit_of)
        accuracy = group_means(by_work, candidate_of).mean(axis=0).reshape(-1, len(METHODS))
        long = {corpus.work[text] for text in texts if corpus.length[text] >= length}
        return TrackRecord(accuracy, len(works), candidates, len(works - long), sampled)

    return {length: record(length) for length in lengths}
