"""What texts of one known label do on an axis: how far they wander, and how often they alarm."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.features.spec import Family
from workbench.analysis.features.windows import Windows
from workbench.analysis.methods.holdout import dealt
from workbench.analysis.seams.detection import SHORTEST_TEXT, detect
from workbench.analysis.seams.scanner import Reference, Scanner
from workbench.errors import InputError
from workbench.progress import Progress, silent

ENOUGH_STRETCHES = 20
_FOLDS = 10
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
    for rest, texts in _held_out(scanner, reference, SHORTEST_TEXT, progress):
        try:
            scorer = scanner.contrast(rest)
        except InputError:
            continue  # what is left cannot be told apart, so these texts give no evidence
        for text in texts:
            scores = scorer.scores(scorer.stream.tokens[text])
            size = min(len(scores), length)
            for start in range(0, len(scores) - size + 1, size):
                found = detect(scores[start : start + size])
                if found.seams:
                    alarms.append(Alarm(text, start + found.best.token, found.best.strength))
                sizes.append(size)
            works.add(corpus.work[text])
    alarms.sort(key=lambda alarm: -alarm.strength)
    return FalseAlarms(len(sizes), len(works), int(np.median(sizes or 0)), tuple(alarms))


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
        if texts and len(set(rest.compared.values())) == 2:
            yield rest, texts
