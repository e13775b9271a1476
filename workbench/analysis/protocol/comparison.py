"""A paired bootstrap over works tests whether one partition is recovered better than another."""

from dataclasses import dataclass, field

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.blocks import encode
from workbench.analysis.methods.nulls import TIE
from workbench.analysis.prepared_corpus import Labeling, PreparedCorpus, Setting, frozen
from workbench.analysis.protocol.separation import accuracies
from workbench.errors import InputError
from workbench.progress import Progress, silent

DRAWS = 1000
_FEWEST_DRAWS = 400  # ten in each tail
_ROUNDS = 100


@dataclass(frozen=True)
class Difference:
    """This is one labeling's balanced accuracy less another's, with a 95% bootstrap interval.

    The first labeling's accuracy is subtracted from the second's.
    """

    value: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Comparison:
    """This says how much better a classifier recovers the column of labels `second` than `first`.

    The difference in balanced accuracy is given for each feature family, and for their mean.
    """

    first: str
    second: str
    texts: int
    works: int
    classes: tuple[int, int]
    families: dict[str, Difference]
    mean: Difference
    draws: Floats = field(repr=False)

    @property
    def comparable(self) -> bool:
        """This is true if the partitions have equally many classes, and so one chance level."""
        return self.classes[0] == self.classes[1]

    @property
    def better(self) -> str | None:
        """This names the partition that is recovered better, or is None if no order is shown.

        An order is claimed only if the partitions are comparable and the interval leaves out 0.
        """
        if not self.comparable:
            return None
        return self.second if self.mean.low > TIE else self.first if self.mean.high < -TIE else None


def shared_labels(
    names: tuple[str, str], first: Labeling, second: Labeling
) -> tuple[dict[str, str], dict[str, str]]:
    """Return both labelings, restricted to the texts that both of them label.

    Raise InputError if there are no such texts, or Identical if both divide them in the same way.
    """
    subject = f'Columns "{names[0]}" and "{names[1]}"'
    both = [text for text in first if text in second]
    if not both:
        raise InputError(subject, "they label no text in common", "Label the same texts in both.")
    a, b = {text: first[text] for text in both}, {text: second[text] for text in both}
    if 1 < len({(a[t], b[t]) for t in both}) == len(set(a.values())) == len(set(b.values())):
        raise Identical(
            subject,
            "they divide the texts identically, so no measurement can tell them apart",
            "Add works in which the two part ways.",
        )
    return a, b


class Identical(InputError):
    """This error says that two partitions divide the texts identically, under different labels."""


def compare(
    prepared: PreparedCorpus,
    names: tuple[str, str],
    first: Labeling,
    second: Labeling,
    setting: Setting,
    progress: Progress = silent,
) -> Comparison:
    """Test which of two labelings a classifier recovers better, by a paired bootstrap over works.

    `names` holds the names of the two columns of labels, such as author and genre. Only the texts
    that can be tested under both are used.
    """
    a, b = shared_labels(names, first, second)
    while True:  # leaving out one partition's lone class can strand a class of the other
        a, _ = prepared.testable(names[0], {text: a[text] for text in b}, setting)
        b, _ = prepared.testable(names[1], {text: b[text] for text in a}, setting)
        if len(a) == len(b):
            break
    key = "compare", names, frozen(a), frozen(b), setting.unpermuted
    return prepared.keep(key, lambda: _compare(prepared, names, a, b, setting, progress))


def _compare(
    prepared: PreparedCorpus,
    names: tuple[str, str],
    a: Labeling,
    b: Labeling,
    setting: Setting,
    progress: Progress,
) -> Comparison:
    folds = prepared.folds(a, setting)
    blocks = next(iter(folds.values())).blocks
    codes = [encode([labels[text] for text in blocks.texts])[1] for labels in (a, b)]
    copies = draw_works(names, blocks.work_of_text, codes, setting.seed)
    first, second = (
        accuracies(folds, np.broadcast_to(labels[:, None], copies.shape), copies, progress)
        for labels in codes
    )
    gaps = second - first
    return Comparison(
        *names,
        texts=len(blocks.texts),
        works=len(set(blocks.works)),
        classes=(len(set(a.values())), len(set(b.values()))),
        families={family: interval(row) for family, row in zip(folds, gaps, strict=True)},
        mean=interval(gaps.mean(axis=0)),
        draws=gaps.mean(axis=0)[1:],
    )


def draw_works(
    names: tuple[str, str], work_of_text: Ints, partitions: list[Ints], seed: int
) -> Floats:
    """Return how often each text is drawn in a bootstrap over works (texts x (1 + draws)).

    `work_of_text` gives each text's work number, and each of `partitions` gives each text's class
    number under one labeling. Only draws in which every class keeps two works are used, and `names`
    names the labelings in the error if too few do. Column 0 has every text once.
    """
    rng, works = np.random.default_rng(seed), int(work_of_text.max()) + 1
    holds = []
    for labels in partitions:
        holds.append(np.zeros((works, labels.max() + 1)))
        holds[-1][work_of_text, labels] = 1
    kept: list[Ints] = []
    for _ in range(_ROUNDS):
        copies = rng.multinomial(works, np.full(works, 1 / works), DRAWS)
        kept.append(copies[((copies > 0) @ np.hstack(holds) >= 2).all(axis=1)])
        if sum(map(len, kept)) >= DRAWS:
            break
    if sum(map(len, kept)) < _FEWEST_DRAWS:
        raise InputError(
            f'Columns "{names[0]}" and "{names[1]}"',
            "too many classes have too few works to be resampled",
            "Merge small classes, or add works to them.",
        )
    return np.vstack([np.ones(works), *kept])[: 1 + DRAWS].T[work_of_text]


def interval(gaps: Floats) -> Difference:
    """Return the observed difference, `gaps[0]`, with the 95% interval of the draws after it."""
    low, high = np.percentile(gaps[1:], [2.5, 97.5])
    return Difference(float(gaps[0]), float(low), float(high))
