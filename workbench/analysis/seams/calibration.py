"""What texts of known label do on an axis: how they wander, alarm, and show a seam."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.features.corpus import SMALLEST_BLOCK
from workbench.analysis.features.spec import Family
from workbench.analysis.features.windows import Windows
from workbench.analysis.methods.holdout import dealt
from workbench.analysis.seams.detection import SHORTEST_PIECE, SHORTEST_TEXT, detect
from workbench.analysis.seams.scanner import Reference, Scanner
from workbench.analysis.seams.scorers import Scorer
from workbench.errors import InputError, attempt
from workbench.progress import Progress, silent

ENOUGH_STRETCHES = 20
_FOLDS = 10
_PLANTED_FOLDS, _SPLICES = 5, 2  # pairs of works, and splices of each pair each way round
_BAND = (0.05, 0.95)


@dataclass(frozen=True)
class Alarm:
    text: str
    token: int
    strength: float


@dataclass(frozen=True)
class FalseAlarms:
    """Stretches of single-label text, each scanned on an axis fitted without its work."""

    stretches: int
    works: int
    typical: int  # the median stretch's tokens
    alarms: tuple[Alarm, ...]  # the strongest seam of each stretch that had one
    sides: Mapping[str, Mapping[str, bool]]
    """By label and work, whether the work lay on its own label's side."""

    @property
    def confused(self) -> list[str]:
        """The labels of which no more than half the held-out works lay on their own side."""
        return [label for label, own in self.sides.items() if 2 * sum(own.values()) <= len(own)]

    @property
    def borrowed(self) -> bool:
        """Too few stretches for a rate, so that only the novels vouch for the threshold."""
        return self.stretches < ENOUGH_STRETCHES

    @property
    def rate(self) -> float | None:
        return len(self.alarms) / self.stretches if self.stretches else None

    def as_strong_as(self, strength: float) -> int:
        return sum(alarm.strength >= strength for alarm in self.alarms)


def false_alarms(
    scanner: Scanner, reference: Reference, length: int, progress: Progress = silent
) -> FalseAlarms:
    """On stretches of `length` tokens. A shorter text is one stretch."""
    corpus, sizes, works, alarms = scanner.corpus, [], set(), []
    leans: dict[str, dict[str, float]] = {}
    for rest, texts in _held_out(scanner, reference, SMALLEST_BLOCK, progress):
        try:
            scorer = scanner.contrast(rest)
        except InputError:
            continue  # what is left cannot be told apart, so these texts give no evidence
        for text in texts:
            scores = scorer.scores(scorer.stream.tokens[text])
            label = reference.labels[text]
            towards = scores.sum() * (1 if reference.pair and label == reference.pair[0] else -1)
            leans.setdefault(label, defaultdict(float))[corpus.work[text]] += towards
            if (size := min(len(scores), length)) < SHORTEST_TEXT:
                continue
            for start in range(0, len(scores) - size + 1, size):
                found = detect(scores[start : start + size])
                if found.seams:
                    alarms.append(Alarm(text, start + found.best.token, found.best.strength))
                sizes.append(size)
            works.add(corpus.work[text])
    alarms.sort(key=lambda alarm: -alarm.strength)
    sides = {label: {w: bool(lean > 0) for w, lean in own.items()} for label, own in leans.items()}
    return FalseAlarms(len(sizes), len(works), int(np.median(sizes or 0)), tuple(alarms), sides)


@dataclass(frozen=True)
class Planted:
    """Seams made by joining a work of each label, on an axis fitted without either work."""

    found: int
    tried: int
    lone: tuple[str, ...]  # labels with no work to spare, which leave nothing to plant


def planted_seams(
    scanner: Scanner, reference: Reference, length: int, seed: int, progress: Progress = silent
) -> Planted:
    """In texts of `length` tokens, or of as many as the two works have."""
    works: dict[str, dict[str, list[str]]] = {label: {} for label in reference.pair or ()}
    for text, label in reference.compared.items():
        works[label].setdefault(scanner.corpus.work[text], []).append(text)
    if lone := tuple(label for label, own in works.items() if len(own) < 2):
        return Planted(0, 0, lone)
    rng, outcomes = np.random.default_rng(seed), []
    orders = [[list(own)[i] for i in rng.permutation(len(own))] for own in works.values()]
    folds = min(_PLANTED_FOLDS, max(map(len, orders)))
    for fold in range(folds):
        progress("planting seams", fold, folds)
        out = [order[fold % len(order)] for order in orders]
        rest = scanner.without(reference, out)
        scorer = attempt(partial(scanner.contrast, rest)) if _has_both(rest) else None
        if isinstance(scorer, Scorer):
            texts = (own[work] for own, work in zip(works.values(), out, strict=True))
            first, second = (scorer.scores(scorer.stream.joined(each)) for each in texts)
            for pair in [(first, second), (second, first)] * _SPLICES:
                outcomes += _splice_found(*pair, length, reference.rivals, rng)
    return Planted(sum(outcomes), len(outcomes), ())


def _splice_found(
    first: Floats, second: Floats, length: int, rivals: int, rng: np.random.Generator
) -> list[bool]:
    """Empty if the two are too short to make a text that would be searched."""
    before = min(int(length * rng.uniform(0.25, 0.75)), len(first))
    after = min(length - before, len(second))
    before = min(length - after, len(first))
    if before + after < SHORTEST_TEXT or min(before, after) < SHORTEST_PIECE:
        return []
    sizes = (first, before), (second, after)
    pieces = [scores[rng.integers(len(scores) - size + 1) :][:size] for scores, size in sizes]
    seams = detect(np.concatenate(pieces), rivals).seams
    return [any(abs(seam.token - before) <= SHORTEST_PIECE for seam in seams)]


def _has_both(reference: Reference) -> bool:
    return len(set(reference.compared.values())) == 2


def bands(
    scanner: Scanner,
    reference: Reference,
    axis: str,
    families: Collection[Family],
    window: int,
    progress: Progress = silent,
) -> dict[str, tuple[float, float]]:
    """For each label, where the middle 90% of its held-out windows lie, the families pooled."""
    seen: dict[str, list[Floats]] = {label: [] for label in reference.pair or ()}
    for rest, texts in _held_out(scanner, reference, window, progress):
        try:
            scorers = scanner.scorers(rest, axis, families, window).values()
        except InputError:
            continue
        for text in texts:
            curves = (s.curve(s.stream.tokens[text], Windows(window, window)) for s in scorers)
            seen[reference.labels[text]].extend(curves)
    limits = {name: np.quantile(np.concatenate(own), _BAND) for name, own in seen.items() if own}
    return {label: (float(low), float(high)) for label, (low, high) in limits.items()}


def _held_out(
    scanner: Scanner, reference: Reference, shortest: int, progress: Progress
) -> Iterator[tuple[Reference, list[str]]]:
    """Each work in turn, or with many works each tenth of them, and what is left to train on."""
    corpus = scanner.corpus
    groups = dealt(reference.compared, corpus.work, _FOLDS)
    for done, group in enumerate(groups):
        progress("scanning known texts", done, len(groups))
        texts = [text for text in group if len(corpus.tokens[text]) >= shortest]
        rest = scanner.without(reference, {corpus.work[text] for text in group})
        if texts and _has_both(rest):
            yield rest, texts
