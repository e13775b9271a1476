"""This module draws trees and distance maps in characters, a line per text or folded branch."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analysis.explore.trees import Tree
from workbench.questions.explore.presentation.words import FIRM
from workbench.questions.explore.result import Exploration
from workbench.render.plot import glyphs

SHADES = "█▓▒░ "
_NEAREST = (0.02, 0.08, 0.25, 0.6)  # the quantiles of the distances at which the shade changes


@dataclass(frozen=True)
class TreeLines:
    """This is a tree drawn in characters, with the node that each line stands for."""

    nodes: Sequence[int]  # the node on each line: a text, or a folded branch
    lines: Sequence[str]


def branch_figures(seen: Exploration, node: int) -> str:
    """Return the percentages that label a branch, joined by a slash.

    The share of word lists that have the branch comes first, and then its support under resampling.
    A share that is not known is left out.
    """
    group = seen.tree.members[node]
    shares = (seen.tree.agreed.get(group), (seen.support or {}).get(group))
    # Rounded down, so that no light branch reads as firm.
    return "/".join(str(int(100 * share + 1e-9)) for share in shares if share is not None)


def _shown(tree: Tree, folded: Collection[int]) -> tuple[list[int], list[int]]:
    """Return the nodes that get a line, and the unfolded branches, with children before parents."""
    lines, branches, waiting = [], [], [tree.root]
    while waiting:
        if (node := waiting.pop()) < tree.size or tree.members[node] in folded:
            lines.append(node)
        else:
            branches.append(node)
            waiting += reversed(tree.below(node))
    return lines, branches[::-1]


def tree_lines(seen: Exploration, width: int, folded: Collection[int] = ()) -> TreeLines:
    """Draw the view's tree in characters, with the texts at the left and the root at the right.

    A branch continues along the line of its first text. `folded` holds the bitmasks of the branches
    that are collapsed to one line.
    """
    tree, support = seen.tree, seen.support or {}
    nodes, branches = _shown(tree, folded)
    row = {node: place for place, node in enumerate(nodes)}
    level = dict.fromkeys(nodes, 0)
    for node in branches:
        row[node] = row[tree.below(node)[0]]
        level[node] = 1 + max(level[child] for child in tree.below(node))
    # Each join gets room for its percentages if possible. The remaining width shows the heights.
    gap = min((width - 2) / max(level[tree.root], 1), 5 if tree.rooted else 9)
    spare, top = width - 2 - gap * level[tree.root], tree.height(tree.root) or 1
    column = dict.fromkeys(nodes, -1)
    cells = [[" "] * width for _ in nodes]
    for node in branches:
        at = column[node] = int(1 + gap * level[node] + spare * (tree.height(node) / top) ** 0.5)
        children = tree.below(node)
        for line in cells[row[node] + 1 : row[children[-1]]]:
            line[at] = "│"
        for child in children:
            line, start = cells[row[child]], column[child] + 1
            stroke = "━" if support.get(tree.members[child], 0) >= FIRM else "─"
            line[start:at] = stroke * (at - start)
            if len(figures := branch_figures(seen, child)) < at - start:
                line[start : start + len(figures)] = figures
            first = "┐" if node == tree.root else "┬"
            line[at] = first if child == children[0] else "┘" if child == children[-1] else "┤"
    return TreeLines(nodes, [glyphs("".join(line).rstrip()) for line in cells])


def map_order(seen: Exploration) -> list[int]:
    """Return the texts' indices in the tree's order, so that similar texts are adjacent."""
    return seen.tree.texts(seen.tree.root) if len(seen.texts) > 2 else list(range(len(seen.texts)))


def map_lines(seen: Exploration, width: int) -> list[str]:
    """Draw the distance matrix in shaded characters, with a line for each text.

    The columns are the texts in the same order as the lines. Where several texts share a column,
    the smallest of their distances is shown.
    """
    order = map_order(seen)
    square = seen.distances[np.ix_(order, order)]
    steps = np.quantile(square[np.triu_indices(len(order), 1)], _NEAREST)
    np.fill_diagonal(square, np.inf)
    starts = np.unique(np.arange(width) * len(order) // width)
    shades = np.searchsorted(steps, np.minimum.reduceat(square, starts, axis=1))
    cells = np.array([*glyphs(SHADES)])[shades]
    rows = np.arange(len(order))
    if len(starts) == len(order):
        cells[rows, rows] = glyphs("·")
    return list(map("".join, cells.repeat(min(max(width // len(order), 1), 3), axis=1).tolist()))


def alike_branches(seen: Exploration) -> set[int]:
    """Return the bitmasks of the branches whose texts all have the same label.

    If there is no such branch, return those that hold at most a tenth of the texts, or only two.
    """
    tree, by_label = seen.tree, Counter[str]()
    for row, text in enumerate(seen.texts):
        if text in seen.labels:
            by_label[seen.labels[text]] += 1 << row
    branches = tree.members[tree.size : -1]
    first = (seen.labels.get(seen.texts[branch.bit_length() - 1], "") for branch in branches)
    alike = {
        branch
        for branch, label in zip(branches, first, strict=True)
        if not branch & ~by_label[label]
    }
    return alike or {branch for branch in branches if branch.bit_count() <= max(tree.size // 10, 2)}
