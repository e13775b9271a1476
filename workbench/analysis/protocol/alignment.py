"""This module measures how well labels match the texts' first principal component and clusters."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.analysis.arrays import Flags, Floats, Ints
from workbench.analysis.explore.axis import Axis
from workbench.analysis.features.blocks import encode
from workbench.analysis.methods.batches import FEW_CLASSES
from workbench.analysis.methods.nulls import Null, relabel, settled
from workbench.analysis.prepared_corpus import Labeling, PreparedCorpus, Setting

_CELLS = 1 << 18  # texts x labelings in one batch; all at once can take hundreds of megabytes


@dataclass(frozen=True, eq=False)
class Alignment:
    """This says how well a partition matches PC1 and the two k-means clusters.

    By family, `sign` and `clusters` test the share of texts on their label's side of PC1 and in
    their label's cluster, and `shares` tests the share of PC1's variance that the labels explain.
    """

    texts: int
    sign: dict[str, Null]
    clusters: dict[str, Null]
    shares: dict[str, Null]
    share: Null  # adjusted R² of the works' PC1 means, averaged over the families
    predicted: dict[str, tuple[int, int]]  # held-out texts on their label's side, of how many


def align(
    prepared: PreparedCorpus,
    axes: dict[str, Axis],
    partition: str,
    labels: Labeling,
    setting: Setting,
) -> Alignment:
    """Test by permutation how well a partition's labels match each family's PC1 and clusters.

    `axes` holds, by feature family, the texts' principal components and two k-means clusters.
    `partition` names the column that `labels` come from, for messages.
    """
    placed = tuple(axis.fingerprint for axis in axes.values())

    def test(permutations: int) -> Alignment:
        own = replace(setting, permutations=permutations)
        key = "align", placed, partition, tuple(labels.items()), own
        return prepared.keep(key, lambda: _align(prepared, axes, partition, labels, own))

    return settled(test, lambda alignment: alignment.share, setting.permutations, [setting.alpha])


def _align(
    prepared: PreparedCorpus,
    axes: dict[str, Axis],
    partition: str,
    labels: Labeling,
    setting: Setting,
) -> Alignment:
    placed = next(iter(axes.values())).texts
    on_axis = {text: label for text, label in labels.items() if text in placed}
    kept, _ = prepared.testable(partition, on_axis, setting)
    classes, codes = encode(list(kept.values()))
    works = [prepared.works(setting)[text] for text in kept]
    shuffles = relabel(codes, works, setting.permutations, setting.seed, setting.strata(kept))
    _, units = encode([f"{work}\n{label}" for work, label in zip(works, codes, strict=True)])
    unit_labelings = shuffles.labelings[np.unique(units, return_index=True)[1]]
    sizes = np.array([placed[text].blocks for text in kept])

    places = [[axis.texts[text] for text in kept] for axis in axes.values()]
    pc1s = np.array([[place.pc1 for place in row] for row in places])
    in_cluster = np.array([[(place.cluster or 0) > 0.5 for place in row] for row in places])
    signs, clusters = (agreement(side, shuffles.labelings) for side in (pc1s > 0, in_cluster))
    unit_means = np.array([np.bincount(units, pc1 * sizes) for pc1 in pc1s])
    shares = adjusted_r2(unit_means / np.bincount(units, sizes), unit_labelings)

    def nulls(rows: Floats) -> dict[str, Null]:
        return {f: shuffles.null(row, setting.alpha) for f, row in zip(axes, rows, strict=True)}

    predicted = {}
    for (family, axis), pc1 in zip(axes.items(), pc1s, strict=True):
        class_means = np.bincount(codes, pc1) / np.bincount(codes)
        positive = dict(zip(classes, class_means > class_means.mean(), strict=True))
        hits = [
            (place.pc1 > 0) == positive[labels[text]]
            for text, place in axis.held_out.items()
            if labels.get(text) in positive
        ]
        if hits:
            predicted[family] = int(sum(hits)), len(hits)
    return Alignment(
        texts=len(kept),
        sign=nulls(signs),
        clusters=nulls(clusters),
        shares=nulls(shares),
        share=shuffles.null(shares.mean(axis=0), setting.alpha),
        predicted=predicted,
    )


def _class_sums(labelings: Ints, values: Floats) -> Floats:
    """Sum `values` (rows x texts) by class, and return rows x labelings x classes.

    Each column of `labelings` (texts x labelings) gives every text a class number.
    """
    classes, size = int(labelings[:, 0].max()) + 1, max(_CELLS // len(labelings), 1)
    sums = np.empty((len(values), labelings.shape[1], classes))
    for start in range(0, labelings.shape[1], size):
        batch, found = labelings[:, start : start + size], sums[:, start : start + size]
        if classes <= FEW_CLASSES:
            for label in range(classes):
                found[:, :, label] = values @ (batch == label).astype(np.float64)
            continue
        cells = (batch + classes * np.arange(count := batch.shape[1])).ravel()
        for row, own in zip(values, found, strict=True):
            own[:] = np.bincount(cells, row.repeat(count), classes * count).reshape(count, -1)
    return sums


def agreement(side: Flags, labelings: Ints) -> Floats:
    """Return how well each labeling matches a split of the texts in two, as a share of the texts.

    `side` flags the texts on one side of the split, such as those with a positive PC1. Each label
    is assigned to a side, in the best way that uses both sides, and the texts on their label's side
    are counted. `labelings` is texts x labelings. Several rows of flags give a row of shares each.
    """
    sides = np.atleast_2d(side)
    sums = _class_sums(labelings, np.vstack([sides, np.ones(len(labelings))]))
    above, below = sums[:-1], sums[-1] - sums[:-1]
    lead = above - below
    one_sided = (lead > 0).all(axis=2) | (lead < 0).all(axis=2)
    best = np.maximum(above, below).sum(axis=2) - one_sided * np.abs(lead).min(axis=2)
    share: Floats = best.reshape(*side.shape[:-1], -1) / len(labelings)
    return share


def adjusted_r2(values: Floats, labelings: Ints) -> Floats:
    """Return the adjusted R² of a one-way ANOVA of each row of `values` under each labeling.

    `values` is rows x units and `labelings` is units x labelings. Every labeling must have the same
    class sizes.
    """
    centred = np.atleast_2d(values - values.mean(axis=-1, keepdims=True))
    sizes, count = np.bincount(labelings[:, 0]), len(labelings)
    between = (_class_sums(labelings, centred) ** 2 / sizes).sum(axis=2)
    r2 = between / np.maximum((centred**2).sum(axis=1, keepdims=True), 1e-300)
    adjusted: Floats = 1 - (1 - r2) * (count - 1) / (count - len(sizes))
    return adjusted.reshape(*values.shape[:-1], -1)
