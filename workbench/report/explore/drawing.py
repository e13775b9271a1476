"""Trees and distance maps in characters: one line for each text, or each folded branch."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analysis.explore.trees import Tree
from workbench.report.explore.words import FIRM
from workbench.report.render.plot import glyphs
from workbench.study.explore.views import Exploration

SHADES = "█▓▒░ "
_NEAREST = (0.02, 0.08, 0.25, 0.6)  # the shares of all pairs at which the shade changes


@dataclass(frozen=True)
class TreeLines:
    nodes: Sequence[int]  # of each line: a text, or a folded branch
    lines: Sequence[str]


def branch_figures(seen: Exploration, node: int) -> str:
    group = seen.tree.members[node]
    shares = (seen.tree.agreed.get(group), (seen.support or {}).get(group))
    # Rounded down, so that no light branch reads as firm.
    return "/".join(str(int(100 * share + 1e-9)) for share in shares if share is not None)


def _shown(tree: Tree, folded: Collection[int]) -> tuple[list[int], list[int]]:
    """The nodes that have a line, and the open branches, children first."""
    lines, branches, waiting = [], [], [tree.root]
    while waiting:
        if (node := waiting.pop()) < tree.size or tree.members[node] in folded:
            lines.append(node)
        else:
            branches.append(node)
            waiting += reversed(tree.below(node))
    return lines, branches[::-1]


def tree_lines(seen: Exploration, width: int, folded: Collection[int] = ()) -> TreeLines:
    """Texts are at the left. A branch goes on along the line of its first text."""
    tree, support = seen.tree, seen.support or {}
    nodes, branches = _shown(tree, folded)
    row = {node: place for place, node in enumerate(nodes)}
    level = dict.fromkeys(nodes, 0)
    for node in branches:
        row[node] = row[tree.below(node)[0]]
        level[node] = 1 + max(level[child] for child in tree.below(node))
    # Each join gets room for its figure if it can, and what is left shows the heights.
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
    """That of the tree, so that like stands by like."""
    return seen.tree.texts(seen.tree.root) if len(seen.texts) > 2 else list(range(len(seen.texts)))


def map_lines(seen: Exploration, width: int) -> list[str]:
    """Columns are the texts in the lines' order. Where several share one, the nearest shows."""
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
    """Those whose texts all bear one label. With none such, all that hold a tenth or less."""
    tree, by_label = seen.tree, Counter[str]()
    for row, text in enumerate(seen.texts):
        if text in seen.labels:
            by_label[seen.labels[text]] += 1 << row
    branches = tree.members[tree.size : -1]
    first = (seen.labels.get(seen.texts[each.bit_length() - 1], "") for each in branches)
    alike = {
        each for each, label in zip(branches, first, strict=True) if not each & ~by_label[label]
    }
    return alike or {each for each in branches if each.bit_count() <= max(tree.size // 10, 2)}
