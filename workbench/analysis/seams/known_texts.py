"""This module calibrates the search for seams on texts whose labels are known.

It measures how far they wander on an axis, how often they raise a false alarm, and how often a
planted seam is found.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.calibration.rates import Rate
from workbench.analysis.features.corpus import SMALLEST_BLOCK
from workbench.analysis.features.spec import Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.features.windows import Windows
from workbench.analysis.references.holdout import group_kfold
from workbench.analysis.seams.axes import AxisKind, LinearAxis
from workbench.analysis.seams.division import Division
from workbench.analysis.seams.language_profile import LanguageProfile, enough
from workbench.analysis.seams.scanner import Scanner, TrainingSet
from workbench.analysis.seams.unknown import UnknownHands
from workbench.analysis.segmenters.seam import (
    NO_DIVISIONS,
    SHORTEST_PIECE,
    SHORTEST_TEXT,
    THRESHOLD,
)
from workbench.analysis.segmenters.segmenter import changes
from workbench.analysis.spaces.space import SEGMENT
from workbench.errors import InputError, attempt
from workbench.progress import Progress, silent

ENOUGH_STRETCHES = 20
FOLDS = 10
_MOST_SEARCHED = 2_000_000  # tokens, with no references
PLANTED_FOLDS, _SPLICES = 5, 2  # pairs of works, and splices of each pair each way round
_BAND = (0.05, 0.95)


@dataclass(frozen=True)
class Alarm:
    """An alarm is a change of style found in a text that has one label, and so taken as false."""

    text: str
    token: int
    strength: float


@dataclass(frozen=True)
class FalseAlarms:
    """This records the changes of style that were wrongly found in stretches of single-label text.

    Each stretch was scanned on an axis fitted without its work.
    """

    stretches: int
    works: int
    typical: int  # the median stretch's tokens
    alarms: tuple[Alarm, ...]  # the strongest seam of each stretch that had one
    sides: Mapping[str, Mapping[str, bool]]
    """This says, by label and work, whether the work lay on its own label's side."""

    @property
    def confused(self) -> list[str]:
        """These labels had at most half of their held-out works on their own side of the axis."""
        return [
            label
            for label, on_side in self.sides.items()
            if 2 * sum(on_side.values()) <= len(on_side)
        ]

    @property
    def borrowed(self) -> bool:
        """This is true if there are too few stretches to give a rate of false alarms.

        The threshold then rests only on the English novels on which it was set.
        """
        return self.stretches < ENOUGH_STRETCHES

    @property
    def rate(self) -> Rate:
        """This counts the stretches that had a seam, out of all that were scanned."""
        return Rate(len(self.alarms), self.stretches)

    def as_strong_as(self, strength: float) -> int:
        """Return how many false alarms have at least this strength."""
        return sum(alarm.strength >= strength for alarm in self.alarms)


def false_alarms(
    scanner: Scanner, training: TrainingSet, length: int, progress: Progress = silent
) -> FalseAlarms:
    """Count how often a change of author is wrongly found in training texts that have one label.

    Each text is searched with its work held out, in stretches of `length` tokens. A shorter text is
    searched as one stretch, unless it has fewer than `SHORTEST_TEXT` tokens.
    """
    corpus, sizes, works, alarms = scanner.corpus, [], set(), []
    leans: dict[str, dict[str, float]] = {}
    for rest, texts in held_out(scanner, training, SMALLEST_BLOCK, progress):
        try:
            contrast = scanner.contrast(rest)
        except InputError:
            continue  # what is left cannot be told apart, so these texts give no evidence
        for text in texts:
            tokens, label = contrast.stream.tokens[text], training.labels[text]
            if training.pair and label in training.pair:
                towards = contrast.scores(tokens).sum() * (1 if label == training.pair[0] else -1)
                leans.setdefault(label, defaultdict(float))[corpus.work[text]] += towards
            if (size := min(len(tokens), length)) < SHORTEST_TEXT:
                continue
            for start in range(0, len(tokens) - size + 1, size):
                finding = scanner.divide(
                    replace(rest, rivals=1), tokens[start : start + size]
                ).finding
                if finding.seams:
                    alarms.append(Alarm(text, start + finding.best.token, finding.best.strength))
                sizes.append(size)
            works.add(corpus.work[text])
    alarms.sort(key=lambda alarm: -alarm.strength)
    sides = {
        label: {w: bool(lean > 0) for w, lean in by_work.items()}
        for label, by_work in leans.items()
    }
    return FalseAlarms(len(sizes), len(works), int(np.median(sizes or 0)), tuple(alarms), sides)


def unknown_alarms(
    words: Vectoriser,
    works: Mapping[str, Ints],
    length: int,
    packaged: LanguageProfile | None = None,
    progress: Progress = silent,
) -> FalseAlarms:
    """Count how often the search for unknown authors wrongly divides a work by one author.

    `works` maps the names of works by authors who are not in question to their tokens. One stretch
    of at most `length` tokens is taken from each of the longest. A third of these are searched at a
    time, with the `packaged` profile, or else one learnt from the other works if there are enough.
    """
    names = sorted(works, key=lambda name: -min(len(works[name]), length))
    names = names[: max(min(ENOUGH_STRETCHES, _MOST_SEARCHED // length), 3)]
    alarms: list[Alarm] = []
    sizes: list[int] = []
    for group in filter(None, (names[i::3] for i in range(3))):
        rest = [tokens for name, tokens in works.items() if name not in group]
        profile = packaged or (LanguageProfile.of(words, rest) if enough(rest) else None)
        for name in group:
            progress("dividing known texts", len(sizes), len(names))
            sizes.append(len(tokens := works[name][:length]))
            strength, path = UnknownHands(words, tokens, NO_DIVISIONS, profile).unexplained()
            if strength >= THRESHOLD:
                alarms.append(Alarm(name, int(changes(path)[0]) * SEGMENT, strength))
    alarms.sort(key=lambda alarm: -alarm.strength)
    return FalseAlarms(len(sizes), len(sizes), int(np.median(sizes or 0)), tuple(alarms), {})


@dataclass(frozen=True)
class Planted:
    """This counts how many artificial changes of author were tried, and how many were found.

    Each is made by joining a work of each of two labels, and sought on an axis fitted without
    either work.
    """

    found: int
    tried: int
    lone: tuple[str, ...]  # labels with no work to spare, which leave nothing to plant

    @property
    def rate(self) -> Rate:
        """This counts the planted seams that were found, out of all that were tried."""
        return Rate(self.found, self.tried)


def planted_seams(
    scanner: Scanner, training: TrainingSet, length: int, seed: int, progress: Progress = silent
) -> Planted:
    """Splice held-out works of the two labels together, and count how many of the joins are found.

    A spliced text has `length` tokens, or as many as the two works have.
    """
    works: dict[str, dict[str, list[str]]] = {label: {} for label in training.pair or ()}
    for text, label in training.compared.items():
        if label in works:
            works[label].setdefault(scanner.corpus.work[text], []).append(text)
    if lone := tuple(label for label, by_work in works.items() if len(by_work) < 2):
        return Planted(0, 0, lone)
    rng, outcomes = np.random.default_rng(seed), []
    orders = [
        [list(by_work)[i] for i in rng.permutation(len(by_work))] for by_work in works.values()
    ]
    folds = min(PLANTED_FOLDS, max(map(len, orders)))
    for fold in range(folds):
        progress("planting seams", fold, folds)
        out = [order[fold % len(order)] for order in orders]
        rest = scanner.without(training, out)
        contrast = attempt(partial(scanner.contrast, rest)) if _has_all(rest) else None
        if isinstance(contrast, LinearAxis):
            texts = (by_work[work] for by_work, work in zip(works.values(), out, strict=True))
            first, second = map(contrast.stream.joined, texts)
            for pair in [(first, second), (second, first)] * _SPLICES:
                outcomes += _splice_found(*pair, length, partial(scanner.divide, rest), rng)
    return Planted(sum(outcomes), len(outcomes), ())


def _splice_found(
    first: Ints,
    second: Ints,
    length: int,
    divide: Callable[[Ints], Division],
    rng: np.random.Generator,
) -> list[bool]:
    """Join a random piece of each of two works, and return in a list whether the join is found.

    `first` and `second` are the works' tokens, and the joined text has at most `length`. The join
    is found if `divide` puts a change within `SHORTEST_PIECE` tokens of it. The list is empty if
    the works are too short to make a text that would be searched.
    """
    before = min(int(length * rng.uniform(0.25, 0.75)), len(first))
    after = min(length - before, len(second))
    before = min(length - after, len(first))
    if before + after < SHORTEST_TEXT or min(before, after) < SHORTEST_PIECE:
        return []
    sizes = (first, before), (second, after)
    pieces = [tokens[rng.integers(len(tokens) - size + 1) :][:size] for tokens, size in sizes]
    seams = divide(np.concatenate(pieces)).finding.seams
    return [any(abs(seam.token - before) <= SHORTEST_PIECE for seam in seams)]


def _has_all(training: TrainingSet) -> bool:
    return len(set(training.compared.values())) == len(training.hands)


def bands(
    scanner: Scanner,
    training: TrainingSet,
    axis: AxisKind,
    families: Collection[Family],
    window: int,
    progress: Progress = silent,
) -> dict[str, tuple[float, float]]:
    """Return the range in which known text of each of the two compared labels scores on an axis.

    The range is the middle 90% of the scores of windows of `window` tokens, each scored with its
    work held out. The scores under all the families are pooled.
    """
    seen: dict[str, list[Floats]] = {label: [] for label in training.pair or ()}
    for rest, texts in held_out(scanner, training, window, progress):
        try:
            axes = scanner.axes(rest, axis, families, window).values()
        except InputError:
            continue
        for text in (text for text in texts if training.labels[text] in seen):
            curves = (a.curve(a.stream.tokens[text], Windows(window, window)) for a in axes)
            seen[training.labels[text]].extend(curves)
    limits = {
        name: np.quantile(np.concatenate(scores), _BAND) for name, scores in seen.items() if scores
    }
    return {label: (float(low), float(high)) for label, (low, high) in limits.items()}


def held_out(
    scanner: Scanner, training: TrainingSet, shortest: int, progress: Progress
) -> Iterator[tuple[TrainingSet, list[str]]]:
    """Hold out each work in turn, and yield the set left to train on and the held-out texts.

    With more than ten works, a tenth of them are held out at a time.
    """
    corpus = scanner.corpus
    groups = group_kfold(training.compared, corpus.work, FOLDS)
    for done, group in enumerate(groups):
        progress("scanning known texts", done, len(groups))
        texts = [text for text in group if corpus.length[text] >= shortest]
        rest = scanner.without(training, {corpus.work[text] for text in group})
        if texts and _has_all(rest):
            yield rest, texts
