"""This module tests whether one author's works are each other's nearest neighbours."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.analysis.arrays import Ints
from workbench.analysis.explore.axis import NEIGHBOURS
from workbench.analysis.features.blocks import encode, group_means
from workbench.analysis.features.spec import Family
from workbench.analysis.methods.nulls import Null, relabel, settled
from workbench.analysis.methods.unsupervised import nearest
from workbench.analysis.prepared_corpus import Labeling, PreparedCorpus, Setting, frozen


@dataclass(frozen=True, eq=False)
class Neighbours:
    """This says how often an author's works have another of that author's works nearest."""

    author: str
    works: int  # the author's
    nulls: dict[str, Null]  # share of them whose nearest neighbour is the author's too
    mean: Null
    three: dict[str, tuple[int, int]]  # the author's among their three nearest, and the total
    strays: dict[str, list[tuple[str, str]]]  # a work, and its nearest neighbour outside

    def inside(self, family: str) -> int:
        """Return how many of the author's works have a nearest neighbour by the same author."""
        return self.works - len(self.strays[family])


def find_neighbours(
    prepared: PreparedCorpus, labels: Labeling, author: str, setting: Setting
) -> Neighbours:
    """Test by permutation whether an author's works are each other's nearest neighbours.

    `labels` has two classes: the author, and the foil of all other texts.
    """

    def test(permutations: int) -> Neighbours:
        own = replace(setting, permutations=permutations)
        key = "neighbours", frozen(labels), author, own
        return prepared.keep(key, lambda: _find(prepared, labels, author, own))

    return settled(test, lambda neighbours: neighbours.mean, setting.permutations, [setting.alpha])


def _find(prepared: PreparedCorpus, labels: Labeling, author: str, setting: Setting) -> Neighbours:
    blocks = prepared.blocks(labels, setting)
    is_own = np.array([labels[text] == author for text in blocks.texts])
    # A work of mixed authorship is two points, and neither is the other's neighbour.
    _, first, unit = np.unique(2 * blocks.work_of_text + is_own, True, True)
    names, own = [blocks.works[text] for text in first], is_own[first]
    shuffles = relabel(
        own.astype(int), range(len(own)), setting.permutations, setting.seed, symmetric=False
    )
    inside = shuffles.labelings == 1

    def neighbours(family: Family) -> list[Ints]:
        means = group_means(prepared.space(blocks, family)[1], unit[blocks.text_of_block])
        return nearest(means, encode(names)[1], NEIGHBOURS)

    shares, three, strays = {}, {}, {}
    for family, near in prepared.by_family(neighbours, blocks, setting).items():
        closest = np.array([found[0] for found in near])
        shares[family] = (inside & inside[closest]).sum(axis=0) / own.sum()
        around = np.concatenate([near[i] for i in np.flatnonzero(own)])
        three[family] = int(own[around].sum()), len(around)
        astray = np.flatnonzero(own & ~own[closest])
        strays[family] = [(names[i], names[closest[i]]) for i in astray]
    return Neighbours(
        author=author,
        works=int(own.sum()),
        nulls={family: shuffles.null(row, setting.alpha) for family, row in shares.items()},
        mean=shuffles.null(np.mean(list(shares.values()), axis=0), setting.alpha),
        three=three,
        strays=strays,
    )
