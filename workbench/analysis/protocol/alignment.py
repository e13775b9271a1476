"""How far a partition lines up with the label-free axis and clusters."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.analysis.arrays import Flags, Floats, Ints
from workbench.analysis.explore.axis import Axis
from workbench.analysis.features.blocks import encode
from workbench.analysis.instrument import Instrument, Labeling, Setting
from workbench.analysis.methods.nulls import Null, relabel, settled

_CELLS = 1 << 18  # texts x labelings in one batch; all at once can take hundreds of megabytes


@dataclass(frozen=True, eq=False)
class Alignment:
    """By family, the share of texts on their label's side; and the share of the first axis."""

    texts: int
    sign: dict[str, Null]
    clusters: dict[str, Null]
    shares: dict[str, Null]
    share: Null  # adjusted R² of the works' PC1 means, averaged over the families
    predicted: dict[str, tuple[int, int]]  # held-out texts on their label's side, of how many


def align(
    instrument: Instrument,
    axes: dict[str, Axis],
    partition: str,
    labels: Labeling,
    setting: Setting,
) -> Alignment:
    placed = tuple(axis.fingerprint for axis in axes.values())

    def test(permutations: int) -> Alignment:
        own = replace(setting, permutations=permutations)
        key = "align", placed, partition, tuple(labels.items()), own
        return instrument.keep(key, lambda: _align(instrument, axes, partition, labels, own))

    return settled(test, lambda each: each.share, setting.permutations, [setting.alpha])


def _align(
    instrument: Instrument,
    axes: dict[str, Axis],
    partition: str,
    labels: Labeling,
    setting: Setting,
) -> Alignment:
    placed = next(iter(axes.values())).texts
    on_axis = {text: label for text, label in labels.items() if text in placed}
    kept, _ = instrument.testable(partition, on_axis, setting)
    classes, codes = encode(list(kept.values()))
    works = [instrument.works(setting)[text] for text in kept]
    shuffles = relabel(codes, works, setting.permutations, setting.seed)
    _, units = encode([f"{work}\n{label}" for work, label in zip(works, codes, strict=True)])
    unit_labelings = shuffles.labelings[np.unique(units, return_index=True)[1]]
    sizes = np.array([placed[text].blocks for text in kept])

    sign, clusters, shares, predicted = {}, {}, {}, {}
    for family, axis in axes.items():
        pc1 = np.array([axis.texts[text].pc1 for text in kept])
        cluster = np.array([(axis.texts[text].cluster or 0) > 0.5 for text in kept])
        sign[family] = shuffles.null(agreement(pc1 > 0, shuffles.labelings), setting.alpha)
        clusters[family] = shuffles.null(agreement(cluster, shuffles.labelings), setting.alpha)
        unit_means = np.bincount(units, pc1 * sizes) / np.bincount(units, sizes)
        shares[family] = adjusted_r2(unit_means, unit_labelings)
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
        sign=sign,
        clusters=clusters,
        shares={family: shuffles.null(row, setting.alpha) for family, row in shares.items()},
        share=shuffles.null(np.mean(list(shares.values()), axis=0), setting.alpha),
        predicted=predicted,
    )


def _class_sums(labelings: Ints, rows: Flags | slice, values: Floats | None = None) -> Floats:
    """Labelings x classes: each class's sum of these rows' values, or its count of the rows."""
    classes, size = int(labelings[:, 0].max()) + 1, max(_CELLS // len(labelings), 1)
    sums = np.empty((labelings.shape[1], classes))
    for start in range(0, len(sums), size):
        batch = labelings[rows, start : start + size]
        count = batch.shape[1]
        cell = (batch + classes * np.arange(count)).ravel()
        weights = None if values is None else np.repeat(values, count)
        sums[start : start + size] = np.bincount(cell, weights, classes * count).reshape(count, -1)
    return sums


def agreement(side: Flags, labelings: Ints) -> Floats:
    """The share of texts on their label's side, under the best sides that use both."""
    above, below = _class_sums(labelings, side), _class_sums(labelings, ~side)
    lead = above - below
    one_sided = (lead > 0).all(axis=1) | (lead < 0).all(axis=1)
    best = np.maximum(above, below).sum(axis=1) - one_sided * np.abs(lead).min(axis=1)
    share: Floats = best / len(side)
    return share


def adjusted_r2(values: Floats, labelings: Ints) -> Floats:
    """One-way analysis of variance for each labeling. All have the same class sizes."""
    centred = values - values.mean()
    sizes = np.bincount(labelings[:, 0])
    between = (_class_sums(labelings, slice(None), centred) ** 2 / sizes).sum(axis=1)
    r2 = between / max(float(centred @ centred), 1e-300)
    adjusted: Floats = 1 - (1 - r2) * (len(values) - 1) / (len(values) - len(sizes))
    return adjusted
