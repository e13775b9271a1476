"""Power says how often the test would tell known authors apart in as little text as a study has."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import NamedTuple

import numpy as np

from workbench.analysis.arrays import Ints
from workbench.analysis.features.blocks import Layout, encode
from workbench.analysis.methods.nulls import relabel
from workbench.analysis.parallel import in_rounds
from workbench.analysis.prepared_corpus import Labeling, PreparedCorpus, Refit, Setting, frozen
from workbench.analysis.protocol.separation import accuracies
from workbench.errors import InputError
from workbench.progress import Progress, silent

SUBSAMPLES = 200
_PERMUTATIONS = 199  # makes .05 an attainable p

Shape = tuple[tuple[int, ...], ...]
"""A shape gives, for each name, the number of blocks in each of that name's works."""


@dataclass(frozen=True)
class Power:
    """This is how often known authors were told apart in as little text as the study has."""

    share: float  # of subsamples in which the names were found
    subsamples: int
    lower_bound: bool  # the control could not match the target's size


class _Subsample(NamedTuple):
    rows: Ints  # blocks of the control, work after work
    sizes: Ints  # of each work
    names: Ints
    seed: int


def shape_of(prepared: PreparedCorpus, labels: Labeling, setting: Setting) -> Shape:
    """Return the number of blocks in each work of each label, with the fewest works first."""
    names: dict[str, Counter[str]] = {}
    for text, label in labels.items():
        blocks = prepared.corpus.length[text] // setting.block
        names.setdefault(label, Counter())[prepared.works(setting)[text]] += blocks
    return tuple(sorted((tuple(sorted(w.values())) for w in names.values()), key=_by_size))


def _by_size(works: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
    return len(works), works


def estimate_power(
    prepared: PreparedCorpus,
    partition: str,
    labels: Labeling,
    shape: Shape,
    setting: Setting,
    progress: Progress = silent,
) -> Power:
    """Estimate how often known authors are told apart in as little text as the study has.

    `labels` gives the authors of a control corpus, from its column `partition`. `shape` gives, for
    each of the study's own labels, the number of blocks in each work. The control is cut down at
    random to that shape `SUBSAMPLES` times, and each subsample gets a permutation test.
    """
    kept, _ = prepared.testable(partition, labels, setting)
    key = "power", frozen(kept), shape, setting.unpermuted
    return prepared.keep(key, lambda: _estimate(prepared, kept, shape, setting, progress))


def _estimate(
    prepared: PreparedCorpus, labels: Labeling, shape: Shape, setting: Setting, progress: Progress
) -> Power:
    blocks = prepared.blocks(labels, setting)
    _, codes = encode([labels[text] for text in blocks.texts])
    label, work = codes[blocks.text_of_block], blocks.work_of_block
    authors = [
        [np.flatnonzero((label == name) & (work == w)) for w in np.unique(work[label == name])]
        for name in range(codes.max() + 1)
    ]
    rng, refit = np.random.default_rng(setting.seed), prepared.refitter(blocks, setting)
    names = min(len(shape), len(authors))
    short, fewer = names < len(shape), False
    subsamples = []
    for done in range(SUBSAMPLES):
        progress("drawing subsamples", done, SUBSAMPLES)
        # The target's smallest names are its hardest; the larger of them gets the larger author.
        chosen = sorted((authors[i] for i in rng.permutation(len(authors))[:names]), key=len)
        rows, drawn = [], []
        for name, (works, wanted) in enumerate(zip(chosen, shape, strict=False)):
            count = min(len(wanted), len(works) - 1)  # one is kept back so that draws differ
            fewer |= count < len(wanted)
            picks = rng.permutation(len(works))[:count]
            for i, size in zip(picks, rng.permutation(wanted), strict=False):
                short |= len(works[i]) < size
                start = rng.integers(max(len(works[i]) - size, 0) + 1)
                rows.append(works[i][start : start + size])
                drawn.append(name)
        sizes, every = np.array([*map(len, rows)]), np.concatenate(rows)
        subsamples.append(_Subsample(every, sizes, np.array(drawn), int(rng.integers(2**31))))
    test = partial(_finds_names, refit, blocks, setting)
    found = in_rounds("subsampling", test, subsamples, len(subsamples[-1].rows), progress)
    if fewer and set(found) == {None}:
        cause = "it is unknown, since control 2 has too few works for any subsample to have a p"
        remedy = "Give control 2 five or more works to each name, or borrow controls."
        raise InputError("Power", cause, remedy)
    return Power(found.count(True) / SUBSAMPLES, SUBSAMPLES, bool(short or fewer))


def _finds_names(refit: Refit, blocks: Layout, setting: Setting, drawn: _Subsample) -> bool | None:
    """Return whether the authors in a subsample of `blocks` are told apart significantly.

    `refit` fits the classifiers on the subsample alone. Return None if it has too few works for a
    significant p.
    """
    rows, sizes, names, seed = drawn
    if np.bincount(names).min() < 2:
        return None
    texts = blocks.text_of_block[rows[sizes.cumsum() - sizes]].tolist()
    works = tuple(blocks.works[text] for text in texts)
    count = max(_PERMUTATIONS, ceil(2 / setting.alpha) - 1)  # a strict alpha must stay attainable
    shuffles = relabel(names, works, count, seed)
    if shuffles.smallest_p > setting.alpha:
        return None
    ids = tuple(blocks.texts[text] for text in texts)
    folds = refit(Layout(ids, works, sizes), rows)
    figures = accuracies(folds, shuffles.labelings).mean(axis=0)
    return shuffles.null(figures, setting.alpha).within(setting.alpha)
