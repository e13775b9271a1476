"""This module tests by permutation how well labels are recovered from held-out works."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.blocks import encode, grouping
from workbench.analysis.methods.batches import Batch, batches
from workbench.analysis.methods.folds import Folds
from workbench.analysis.methods.nulls import TIE, Null, relabel, settled
from workbench.analysis.parallel import all_of
from workbench.analysis.prepared_corpus import Labeling, PreparedCorpus, Setting, frozen
from workbench.analysis.spaces.scaling import inverse_sd
from workbench.progress import Progress, silent

SMALLEST_EFFECT = 0.1
_MARKERS = 12
_WORTH_SHARING = 200_000  # blocks x labelings; less is done before threads have started


@dataclass(frozen=True)
class Miss:
    """A miss is a text whose own label did not get more of its blocks than every other label."""

    text: str
    label: str
    given: str
    right: int
    blocks: int


@dataclass(frozen=True, eq=False)
class Classified:
    """This sums up how one feature family classified the blocks, with each work held out in turn.

    The rows of `confusion`, and each text's `votes` in blocks, follow the order of `classes`.
    """

    classes: tuple[str, ...]
    balanced: float
    recalls: dict[str, float]
    confusion: list[list[int]]  # true class x given class, in blocks
    block_accuracy: float
    block_baseline: float
    text_accuracy: float  # the mean, over texts, of the share of a text's blocks placed rightly
    text_baseline: float
    votes: dict[str, list[int]]
    misses: tuple[Miss, ...]
    markers: dict[str, list[tuple[str, float]]]  # items most above the other classes, in sds

    @property
    def texts_right(self) -> float:
        """This is the share of texts that are not misses."""
        return 1 - len(self.misses) / len(self.votes)


@dataclass(frozen=True, eq=False)
class Separation:
    """This is a permutation test of how well one column of labels is recovered from held-out works.

    `families` and `nulls` hold the results for each feature family. `mean` tests the mean of their
    balanced accuracies, and is what decides.
    """

    partition: str
    labels: dict[str, str]
    classes: tuple[str, ...]
    works: int
    blocks: int
    setting: Setting
    families: dict[str, Classified]
    nulls: dict[str, Null]
    mean: Null
    shuffled: str  # freely, within another partition's classes, or among them
    notes: tuple[str, ...] = ()

    @property
    def chance(self) -> float:
        """This is the balanced accuracy of guessing.

        The null is lower, since holding a work out weakens its class.
        """
        return 1 / len(self.classes)

    @property
    def effect(self) -> float:
        """This is the mean accuracy on a scale where guessing is 0 and always being right is 1."""
        return (self.mean.observed - self.chance) / (1 - self.chance)

    @property
    def beats_guessing(self) -> bool:
        """This is true if accuracy is far enough above guessing to say that style follows labels.

        The null lies below guessing, so a small p does not show this. The accuracy must come a
        tenth of the way to always being right or, among many classes, be twice that of guessing.
        """
        return self.effect >= SMALLEST_EFFECT - TIE or self.mean.observed >= 2 * self.chance - TIE

    def passes(self, alpha: float) -> bool:
        """Return whether the labels are recovered significantly, and well above guessing."""
        return self.mean.within(alpha) and self.beats_guessing

    @property
    def confusion_shares(self) -> list[list[float]]:
        """This is the confusion matrix (true x given class) over all families, in row shares."""
        blocks = np.sum([figures.confusion for figures in self.families.values()], axis=0)
        shares: list[list[float]] = (blocks / blocks.sum(axis=1, keepdims=True).clip(1)).tolist()
        return shares

    def placed(self, text: str) -> tuple[str, float]:
        """Return the label that got most of a text's blocks over all families, and its share."""
        votes = np.sum([family.votes[text] for family in self.families.values()], axis=0)
        return self.classes[int(votes.argmax())], float(votes.max() / votes.sum())


def classify(folds: Folds, classes: tuple[str, ...], labels: Ints) -> Classified:
    """Classify every block with its work held out, and summarise the answers for one family.

    `labels` gives each text's true class, as an index into `classes`.
    """
    blocks = folds.blocks
    given = folds.predict(labels[:, None], len(classes))
    cells = blocks.text_of_block * len(classes) + given[:, 0]
    votes = np.bincount(cells, minlength=len(labels) * len(classes)).reshape(len(labels), -1)
    by_class = grouping(labels)
    confusion = by_class @ votes
    recalls = np.diag(confusion) / confusion.sum(axis=1)
    is_own = labels[:, None] == np.arange(len(classes))
    right, wrong = votes[is_own], np.where(is_own, -1, votes)
    missed = np.flatnonzero(wrong.max(axis=1) >= right)
    facts = (
        column[missed].tolist() for column in (labels, wrong.argmax(axis=1), right, blocks.sizes)
    )
    misses = tuple(
        Miss(blocks.texts[text], classes[own], classes[other], placed, size)
        for text, own, other, placed, size in zip(missed.tolist(), *facts, strict=True)
    )
    return Classified(
        classes=classes,
        balanced=float(recalls.mean()),
        recalls=dict(zip(classes, recalls.tolist(), strict=True)),
        confusion=confusion.tolist(),
        block_accuracy=float(right.sum() / votes.sum()),
        block_baseline=float(confusion.sum(axis=1).max() / votes.sum()),
        text_accuracy=float((right / blocks.sizes).mean()),
        text_baseline=float(np.bincount(labels).max() / len(labels)),
        votes=dict(zip(blocks.texts, votes.tolist(), strict=True)),
        misses=misses,
        markers=dict(zip(classes, _markers(folds, by_class), strict=True)),
    )


def _markers(folds: Folds, by_class: Sparse) -> list[list[tuple[str, float]]]:
    centroids = by_class @ folds.sums / (by_class @ folds.blocks.sizes)[:, None]
    others = (centroids.sum(axis=0) - centroids) / (len(centroids) - 1)
    gaps = (centroids - others) * inverse_sd(folds.variance)
    top = np.argsort(-gaps)[:, :_MARKERS]
    rows = folds.columns[top].tolist(), np.take_along_axis(gaps, top, axis=1).tolist()
    return [
        [(folds.names[column], gap) for column, gap in zip(*row, strict=True) if gap > 0]
        for row in zip(*rows, strict=True)
    ]


def accuracies(
    folds: dict[str, Folds],
    labelings: Ints,
    copies: Floats | None = None,
    progress: Progress = silent,
) -> Floats:
    """Return the balanced accuracy of each family under each labeling (families x labelings).

    `folds` holds each feature family's leave-one-work-out classifier. Each column of `labelings`
    gives every text a class number. `copies` has the same shape, and says how many times a text
    counts in training.
    """
    blocks, classes = next(iter(folds.values())).blocks, int(labelings[:, 0].max()) + 1
    scorers = [
        prepared.scorer(classes, labelings.shape[1], copies is not None)
        for prepared in folds.values()
    ]

    def scored(make: Callable[[], Batch]) -> list[Floats]:
        batch = make()
        return [score(batch) for score in scorers]

    tasks = [partial(scored, batch) for batch in batches(blocks, labelings, classes, copies)]
    if len(tasks) < 2 or blocks.sizes.sum() * labelings.shape[1] < _WORTH_SHARING:
        progress("shuffling the labels", 0, 0)
        return np.hstack([task() for task in tasks])
    return np.hstack(all_of("shuffling the labels", tasks, progress))


def separate(
    prepared: PreparedCorpus,
    partition: str,
    labels: Labeling,
    setting: Setting,
    progress: Progress = silent,
    *,
    within: Labeling | None = None,
    among: Labeling | None = None,
    thresholds: Sequence[float] = (),
) -> Separation:
    """Test by permutation how well `labels` are recovered when each work is held out in turn.

    `partition` names their column. Labels are shuffled among whole works. With `within`, a second
    labeling such as genre, they are shuffled only inside each of its classes. With `among`, each
    class of that labeling is shuffled as a whole, in place of each work.

    `thresholds` are the levels, besides alpha, that the p-value will be compared with. More
    permutations are drawn if the p-value is near any of the levels.
    """
    kept, notes = prepared.testable(partition, labels, setting)

    work = prepared.works(replace(setting, authors=None))
    if among or setting.by_whole_authors:
        shuffled = "among"
    else:
        shuffled = "within" if within or setting.authors else "freely"

    def compute(setting: Setting) -> Separation:
        folds = prepared.folds(kept, setting)
        blocks = next(iter(folds.values())).blocks
        classes, codes = encode([kept[text] for text in blocks.texts])
        groups = blocks.works if among is None else [among[text] for text in blocks.texts]
        strata = setting.strata(blocks.texts, within)
        shuffles = relabel(codes, groups, setting.permutations, setting.seed, strata)
        figures = accuracies(folds, shuffles.labelings, progress=progress)
        nulls = [shuffles.null(row, setting.alpha) for row in figures]
        return Separation(
            partition=partition,
            labels=kept,
            classes=classes,
            works=len({work[text] for text in blocks.texts}),
            blocks=int(blocks.sizes.sum()),
            setting=setting,
            families={
                family: classify(prepared, classes, codes) for family, prepared in folds.items()
            },
            nulls=dict(zip(folds, nulls, strict=True)),
            mean=shuffles.null(figures.mean(axis=0), setting.alpha),
            shuffled=shuffled,
        )

    def test(permutations: int) -> Separation:
        own = replace(setting, permutations=permutations)
        key = "separate", partition, frozen(kept), own, frozen(within), frozen(among)
        return prepared.keep(key, lambda: compute(own))

    result = settled(
        test, lambda separation: separation.mean, setting.permutations, [setting.alpha, *thresholds]
    )
    return replace(result, notes=notes)
