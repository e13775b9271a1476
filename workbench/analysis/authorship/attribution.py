"""A disputed text under every setting, and each setting's record on texts of known authorship."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.authorship.candidates import WORDS, Candidates, list_lengths
from workbench.analysis.features.blocks import encode, group_means
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import FAMILIES
from workbench.analysis.methods.classifiers import METHODS
from workbench.analysis.parallel import in_parallel
from workbench.analysis.samples.draws import SIZES
from workbench.errors import InputError
from workbench.progress import Progress, silent

ROWS = tuple((f, length) for f in (WORDS, *FAMILIES) for length in list_lengths(f))
PASSAGES = 10  # the most that one text gives to the record
ONE_BY_ONE = 120  # more works than this are held out in GROUPS
GROUPS = 10
_NO_ANSWER = -1
_BATCH = 200  # samples at a time, which bounds memory


@dataclass(frozen=True, eq=False)
class TrackRecord:
    """How often each setting is right on undisputed works cut to one length."""

    accuracy: Floats  # ROWS x METHODS, each candidate counting alike; NaN where it cannot be fitted
    works: int
    candidates: tuple[str, ...]  # those who could be tested
    shorter: int  # works with no text of that length, which were taken whole


@dataclass(frozen=True, eq=False)
class Attribution:
    text: str
    tokens: int
    label: str | None
    candidates: tuple[str, ...]  # those with a text outside this work
    lengths: tuple[int, ...]  # of each of ROWS, as far as the vocabulary goes
    answers: tuple[tuple[str | None, ...], ...]  # ROWS x METHODS

    @property
    def tally(self) -> list[tuple[str, int]]:
        """Cells won by each candidate, most first. A list cut to the one before it counts once."""
        cells = (answer for row in self.rows for answer in self.answers[row] if answer)
        return Counter(cells).most_common()

    @property
    def rows(self) -> list[int]:
        """The places in ROWS that differ."""
        kinds = [(features, n) for (features, _), n in zip(ROWS, self.lengths, strict=True)]
        return [place for place, kind in enumerate(kinds) if kind not in kinds[:place]]


def _answers(
    references: Candidates, held_out: Collection[str], types: Sparse, check: Callable[[], object]
) -> tuple[Ints, tuple[int, ...]]:
    """The class of each row of word-type counts (ROWS x METHODS x rows), and the lists' lengths."""
    answers = np.full((len(ROWS), len(METHODS), types.shape[0]), _NO_ANSWER, np.int32)
    lengths: list[int] = []
    for features in (WORDS, *FAMILIES):
        fold = references.fold(held_out, features)
        cut = [min(length, fold.lengths[-1]) for length in list_lengths(features)]
        rows = slice(len(lengths), len(lengths) + len(cut))
        lists = [fold.lengths.index(length) for length in cut]
        lengths += cut
        classifiers = {}
        for column, method in enumerate(METHODS):
            check()
            with suppress(InputError):  # the other methods still have an answer
                classifiers[column] = fold.fit(method)
        for start in range(0, types.shape[0], _BATCH):
            batch = slice(start, start + _BATCH)
            values = fold.counted.frequencies(types[batch], fold.columns)
            for column, classify in classifiers.items():
                check()
                answers[rows, column, batch] = classify(values)[lists]
    return answers, tuple(lengths)


def attribute(references: Candidates, text: str, progress: Progress = silent) -> Attribution:
    """The whole text against the other works."""
    corpus = references.corpus
    tokens, work = corpus.tokens[text], corpus.work[text]
    if len(tokens) < SIZES[0]:
        cause = f"it has {len(tokens)} words, and attribution needs {SIZES[0]} at the very least"
        raise InputError(f'Text "{text}"', cause, "Choose a longer text.")
    types = corpus.count_types(tokens, len(tokens))
    answers, lengths = _answers(references, {work}, types, lambda: progress("Attributing", 0, 0))
    names = tuple(
        tuple(None if answer == _NO_ANSWER else references.candidates[answer] for answer in row)
        for row in answers[:, :, 0]
    )
    candidates = references.candidates_without(work)
    return Attribution(text, len(tokens), references.labels.get(text), candidates, lengths, names)


def _cut(corpus: Corpus, text: str, length: int) -> Sparse:
    """Passages spread evenly over the text without overlap, or else the whole of it."""
    tokens = corpus.tokens[text]
    length = min(length, len(tokens))
    step = len(tokens) // min(PASSAGES, len(tokens) // length)
    return corpus.count_types(tokens, length, step)[:PASSAGES]


def _groups(references: Candidates, texts: Sequence[str]) -> list[list[str]]:
    """What is held out together. Dealing works in label order keeps an author's works apart."""
    work, labels = references.corpus.work, references.labels
    works = list(dict.fromkeys(work[text] for text in sorted(texts, key=labels.__getitem__)))
    hands = len(works) if len(works) <= ONE_BY_ONE else GROUPS
    hand = {name: place % hands for place, name in enumerate(works)}
    return [[text for text in texts if hand[work[text]] == each] for each in range(hands)]


def track_records(
    references: Candidates, lengths: Collection[int], progress: Progress = silent
) -> dict[int, TrackRecord]:
    """The record at each length, from one fit a fold. Empty if no work can be tested."""
    from scipy.sparse import vstack

    corpus, labels = references.corpus, references.labels
    texts = [
        text
        for text in references.texts
        if references.answerable(text) and len(references.candidates_without(corpus.work[text])) > 1
    ]
    if not texts:
        return {}

    def test(group: list[str], check: Callable[[], object]) -> dict[tuple[str, int], Floats]:
        cuts = {(text, n): _cut(corpus, text, n) for text in group for n in lengths}
        held_out = {corpus.work[text] for text in group}
        answers, _ = _answers(references, held_out, vstack(list(cuts.values()), "csr"), check)
        ends = np.cumsum([cut.shape[0] for cut in cuts.values()])
        return {
            (text, n): np.where(
                own[:, :, 0] == _NO_ANSWER,
                np.nan,
                (own == references.candidates.index(labels[text])).mean(axis=2),
            ).ravel()
            for (text, n), own in zip(cuts, np.split(answers, ends[:-1], axis=2), strict=True)
        }

    right: dict[tuple[str, int], Floats] = {}
    for tested in in_parallel("Testing known works", test, _groups(references, texts), progress):
        right |= tested

    # Texts are averaged within a work, then works within a candidate, then candidates.
    units = {(labels[text], corpus.work[text]): None for text in texts}
    place = {unit: i for i, unit in enumerate(units)}
    unit_of = np.array([place[labels[text], corpus.work[text]] for text in texts])
    candidates, candidate_of = encode([label for label, _ in units])
    works = {work for _, work in units}

    def record(length: int) -> TrackRecord:
        by_work = group_means(np.array([right[text, length] for text in texts]), unit_of)
        accuracy = group_means(by_work, candidate_of).mean(axis=0).reshape(len(ROWS), -1)
        long = {corpus.work[text] for text in texts if len(corpus.tokens[text]) >= length}
        return TrackRecord(accuracy, len(works), candidates, len(works - long))

    return {length: record(length) for length in lengths}
