"""PC1, k-means and nearest neighbours show what a corpus's style follows without any labels."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.features.blocks import Blocks, group_means
from workbench.analysis.features.spec import Family
from workbench.analysis.methods.unsupervised import components, nearest, two_means
from workbench.analysis.prepared_corpus import PreparedCorpus, Setting
from workbench.analysis.references.holdout import leave_own_work_out
from workbench.analysis.spaces.space import Space
from workbench.errors import InputError
from workbench.progress import Progress, silent

NEIGHBOURS = 3


@dataclass(frozen=True)
class Position:
    """This says where a text's blocks lie on the first two principal components."""

    pc1: float
    spread: float  # sd of its blocks on PC1
    pc2: float
    blocks: int
    cluster: float | None = None  # share of its blocks in the cluster on the positive side
    neighbours: tuple[str, ...] = ()  # nearest texts of other works
    refitted: bool = False


@dataclass(frozen=True, eq=False)
class Axis:
    """This holds one feature family's first two principal components and the texts' positions."""

    family: Family
    variance: tuple[float, float]  # shares explained by PC1 and PC2
    even_share: float  # what a component would explain if all were alike
    texts: dict[str, Position]
    held_out: dict[str, Position]
    loadings: list[tuple[str, float]] = field(repr=False)  # from the negative pole up
    anchor: str  # the text that fixes the sign by scoring negative

    @cached_property
    def fingerprint(self) -> str:
        """This is a hash of the family's name and the position of every text."""
        return sha256(repr((self.family.name, self.texts, self.held_out)).encode()).hexdigest()


def find_axes(
    prepared: PreparedCorpus,
    texts: Iterable[str],
    setting: Setting,
    held_out: Iterable[str] = (),
    anchor: str | None = None,
    progress: Progress = silent,
) -> dict[str, Axis]:
    """Return the principal components of each feature family, by the family's name.

    The `held_out` texts are projected without being fitted. PC1 is oriented so that the `anchor`
    text scores negative. The default anchor is the text farthest from 0 on the first family's PC1.
    """
    kept, scored = (prepared.whole(ids, setting.block) for ids in (texts, held_out))
    if anchor is not None and anchor not in kept:
        cause = "it is not among the run's texts that fill a block"
        raise InputError(f'Anchor "{anchor}"', cause, "Name one that is, or leave the key out.")

    def compute() -> dict[str, Axis]:
        def axis(family: Family) -> Axis:
            progress("first axis", 0, 0)
            return _axis(prepared, kept, scored, family, fixed, setting)

        blocks = prepared.blocks(kept, setting)
        fixed = anchor or _far_end(prepared, blocks, setting.families[0])
        return prepared.by_family(axis, blocks, setting)

    key = "axes", kept, scored, anchor, setting.unpermuted
    return prepared.keep(key, compute)


def _components(prepared: PreparedCorpus, blocks: Blocks, family: Family) -> tuple[Floats, Floats]:
    key = "components", family
    return blocks.derived(key, lambda: components(prepared.space(blocks, family)[1]))


def _far_end(prepared: PreparedCorpus, blocks: Blocks, family: Family) -> str:
    means = group_means(prepared.space(blocks, family)[1], blocks.text_of_block)
    pc1 = means @ _components(prepared, blocks, family)[0][:, 0]
    return blocks.texts[int(np.abs(pc1).argmax())]


def _axis(
    prepared: PreparedCorpus,
    texts: tuple[str, ...],
    held_out: tuple[str, ...],
    family: Family,
    anchor: str,
    setting: Setting,
) -> Axis:
    blocks = prepared.blocks(texts, setting)
    space, z = prepared.space(blocks, family)
    directions, shares = _components(prepared, blocks, family)
    means = group_means(z, blocks.text_of_block)
    if means[texts.index(anchor)] @ directions[:, 0] > 0:
        directions = directions * [-1, 1]
    scores = z @ directions

    cluster = two_means(z, seed=setting.seed)
    if cluster @ scores[:, 0] < 0:
        cluster = 1 - cluster
    in_cluster = blocks.sum_by_text(cluster) / blocks.sizes
    near = nearest(means, blocks.work_of_text, NEIGHBOURS)
    positions = {
        text: Position(*place, float(in_cluster[i]), tuple(texts[n] for n in near[i]))
        for i, (text, place) in enumerate(_places(blocks, scores).items())
    }

    projected = {}
    for trained, batch in leave_own_work_out(texts, held_out, prepared.works(setting)):
        if not trained:
            continue
        refit = len(trained) < len(texts)
        own_space, own = space, directions
        if refit:
            own_space, own = _refit(prepared, trained, family, setting, blocks, scores)
        scored = prepared.blocks(batch, setting)
        for text, place in _places(scored, prepared.z_scores(own_space, scored) @ own).items():
            projected[text] = Position(*place, refitted=refit)

    loadings = zip(space.vocabulary, directions[:, 0].tolist(), strict=True)
    return Axis(
        family=family,
        variance=(float(shares[0]), float(shares[1])),
        even_share=1 / min(int(np.count_nonzero(z.any(axis=0))), len(z) - 1),
        texts=positions,
        held_out=projected,
        loadings=sorted(loadings, key=lambda pair: pair[1]),
        anchor=anchor,
    )


def _refit(
    prepared: PreparedCorpus,
    trained: list[str],
    family: Family,
    setting: Setting,
    blocks: Blocks,
    scores: Floats,
) -> tuple[Space, Floats]:
    """Fit a space and its first two principal components (features x 2) on `trained` alone.

    `scores` (blocks x 2) places all the `blocks` on the components of the full fit. Each new
    component is given the sign that agrees with them.
    """
    space, z = prepared.space(prepared.blocks(trained, setting), family)
    directions, _ = components(z)
    shared = np.isin(blocks.texts, trained)[blocks.text_of_block]
    agreement = ((z @ directions) * scores[shared]).sum(axis=0)
    return space, directions * np.where(agreement < 0, -1, 1)


def _places(blocks: Blocks, scores: Floats) -> dict[str, tuple[float, float, float, int]]:
    means = group_means(scores, blocks.text_of_block)
    gaps = scores[:, 0] - means[blocks.text_of_block, 0]
    spreads = np.sqrt(blocks.sum_by_text(gaps**2) / blocks.sizes)
    columns = (column.tolist() for column in (means[:, 0], spreads, means[:, 1], blocks.sizes))
    return dict(zip(blocks.texts, zip(*columns, strict=True), strict=True))
