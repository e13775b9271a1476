"""This module builds dendrograms and consensus trees. A set of texts is an integer bitmask."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Tree:
    """This is a tree whose leaves, the nodes 0 to `size` − 1, are the texts.

    A branch is numbered after its children, and the root comes last.
    """

    size: int
    children: Sequence[Sequence[int]]  # of each branch
    heights: Sequence[float]  # at which they join; in a consensus, their level
    rooted: bool = True
    agreed: Mapping[int, float] = field(default_factory=dict)  # a consensus's share of the trees

    @property
    def root(self) -> int:
        return self.size + len(self.children) - 1

    def below(self, node: int) -> Sequence[int]:
        """Return the children of a node. A leaf has none."""
        return self.children[node - self.size] if node >= self.size else ()

    def height(self, node: int) -> float:
        return self.heights[node - self.size] if node >= self.size else 0.0

    @cached_property
    def members(self) -> list[int]:
        """This list gives, for each node, the bitmask of the texts under it."""
        found = [1 << text for text in range(self.size)]
        for children in self.children:
            found.append(sum(map(found.__getitem__, children)))
        return found

    @cached_property
    def parents(self) -> dict[int, int]:
        return {c: node for node, own in enumerate(self.children, self.size) for c in own}

    def texts(self, node: int) -> list[int]:
        """Return the texts under a node, in the order in which they are drawn."""
        found, waiting = [], [node]
        while waiting:
            if (descendant := waiting.pop()) < self.size:
                found.append(descendant)
            waiting += reversed(self.below(descendant))
        return found

    def groups(self, rooted: bool) -> set[int]:
        """Return the bitmasks of the groups of texts that the branches form.

        Unless `rooted`, a branch is a split of all the texts, and its smaller side stands for it.
        """
        branches = self.members[self.size : -1]
        if rooted:
            return set(branches)
        everyone = self.members[-1]
        smaller = (
            everyone ^ branch if 4 * branch.bit_count() + (branch & 1) > 2 * self.size else branch
            for branch in branches
        )  # of two equal sides, the one without the first text
        return {side for side in smaller if side & (side - 1)}


def ward(distances: Floats) -> Tree:
    """Cluster condensed distances by Ward's method, as stylo and R's ward.D do.

    SciPy's own method is ward.D2, which squares the distances, so it is given their square roots.
    """
    joins = scipy.cluster.hierarchy.linkage(np.sqrt(distances), "ward")
    return Tree(len(joins) + 1, joins[:, :2].astype(int).tolist(), (joins[:, 2] ** 2).tolist())


def consensus(trees: Sequence[Tree]) -> Tree:
    """Return the unrooted consensus tree of the splits that more than half the trees have."""
    size, counts = trees[0].size, Counter(g for tree in trees for g in tree.groups(rooted=False))
    agreed = {group: n / len(trees) for group, n in counts.items() if 2 * n > len(trees)}
    tops = {1 << text: text for text in range(size)}  # by its lowest bit, each group built so far
    members, levels = list(tops), [0.0] * size
    children: list[list[int]] = []
    for group in [*sorted(agreed, key=lambda group: (group.bit_count(), group)), (1 << size) - 1]:
        own, left = [], group
        while left:
            own.append(tops.pop(left & -left))
            left ^= members[own[-1]]
        tops[group & -group] = len(members)
        children.append(sorted(own, key=lambda node: node < size))
        members.append(group)
        levels.append(1 + max(levels[node] for node in own))
    return Tree(size, children, levels[size:], False, agreed)


def support(tree: Tree, others: Iterable[Tree]) -> dict[int, float]:
    """Return the share of the other trees that have each branch, keyed by its texts' bitmask."""
    branches, counts, seen = set(tree.members[tree.size : -1]), Counter[int](), 0
    for other in others:
        counts.update(branches & other.groups(tree.rooted))
        seen += 1
    return {group: counts[group] / seen for group in branches}


def nearest_branches(tree: Tree, labelled: Iterable[int], works: Sequence[str]) -> dict[int, Ints]:
    """Return the neighbours of each labelled text in the tree.

    A text's neighbours are the labelled texts of other works in the smallest branch that holds both
    the text and any such texts. Texts are given by their leaf numbers, and `works` names the work
    of each leaf.
    """
    labelled = list(labelled)
    found: dict[int, Ints] = {}
    every, own = sum(1 << text for text in labelled), Counter[str]()
    for text in labelled:
        own[works[text]] += 1 << text
    for text in labelled:
        node, others = text, every ^ own[works[text]]
        while node != tree.root and not tree.members[node] & others:
            node = tree.parents[node]
        bits = (tree.members[node] & others).to_bytes(tree.size // 8 + 1, "little")
        found[text] = np.flatnonzero(
            np.unpackbits(np.frombuffer(bits, np.uint8), bitorder="little")
        )
    return found
