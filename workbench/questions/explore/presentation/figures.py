"""This module draws views as black-and-white figures for print, with every text named."""

from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.questions.explore.presentation.drawing import branch_figures, map_order
from workbench.questions.explore.presentation.names import text_names
from workbench.questions.explore.presentation.words import FIRM, axes_words, view_title
from workbench.questions.explore.result import Exploration
from workbench.questions.samples.presentation.curves import METHOD_TITLES
from workbench.render.cutting import cut
from workbench.render.figures import as_bytes, page
from workbench.render.plain import one_line

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WIDTH, _LINE = 6.7, 0.125  # inches
_LONGEST = 190  # inches, since a PDF's page is at most 200
_FILLS = "black", "white", "0.65"
# Neighbours in this list differ in both shape and fill, since small shapes alone look alike.
_LOOKS = [
    (marker, _FILLS[(place + turn) % len(_FILLS)])
    for turn in range(len(_FILLS))
    for place, marker in enumerate("os^DvPX*<>ph")
]
_NAME_POINTS = 6


def view_figure(seen: Exploration, kind: str, titled: bool = True) -> bytes:
    """Return a view as an "svg", "pdf" or "png" file, with its settings above it if `titled`."""
    size = len(seen.zeta.places if seen.view.kind == "zeta" else seen.texts)
    side = max(_WIDTH, min(0.85 * size**0.5, 40))
    draw, width, height = {
        "tree": (_draw_tree, _WIDTH, min(1.1 + _LINE * size, _LONGEST)),
        "map": (_draw_map, *[max(_WIDTH, min(2.5 + 0.09 * size, 60))] * 2),
        "zeta": (_draw_zeta, side, 0.9 * side),
    }.get(seen.view.kind, (_draw_scatter, side, 0.9 * side))
    with page(width, height) as figure:
        axes = figure.subplots()
        axes.set_title(one_line(view_title(seen)) if titled else "", loc="left", fontsize=8)
        draw(axes, seen)
        return as_bytes(figure, kind)


def _marked_names(seen: Exploration) -> list[str]:
    labels = (cut(one_line(seen.labels.get(text, "")), 20) for text in seen.texts)
    pairs = zip(text_names(seen, 40), labels, strict=True)
    return [
        f"{name} · {label}" if label.casefold() not in name.casefold() else name
        for name, label in pairs
    ]


def _draw_tree(axes: "Axes", seen: Exploration) -> None:
    from matplotlib.collections import LineCollection

    tree, names, order = seen.tree, _marked_names(seen), map_order(seen)
    y: dict[int, float] = {text: row for row, text in enumerate(order)}
    lines, widths = [], []
    for node in range(tree.size, tree.root + 1):
        children, x = tree.below(node), tree.height(node)
        y[node] = (y[children[0]] + y[children[-1]]) / 2
        lines.append([(x, y[children[0]]), (x, y[children[-1]])])
        lines += [[(tree.height(child), y[child]), (x, y[child])] for child in children]
        firm = ((seen.support or {}).get(tree.members[child], 0) >= FIRM for child in children)
        widths += [0.5, *(1.6 if is_firm else 0.5 for is_firm in firm)]
        beside: dict[str, Any] = {"textcoords": "offset points", "fontsize": 5, "va": "bottom"}
        axes.annotate(branch_figures(seen, node), (x, y[node]), (1.5, 0.8), **beside)
    axes.add_collection(LineCollection(lines, colors="black", linewidths=widths))
    if tree.rooted:
        axes.set_xscale("function", functions=(lambda x: np.sqrt(np.abs(x)), np.square))
        what = "Height of the join (square-root scale). Figures: % of resamplings"
    else:
        axes.set_xticks([])
        axes.spines["bottom"].set_visible(False)
        what = "Figures: % of lists / % of resamplings"
    axes.set(xlim=(0, tree.height(tree.root) * 1.03), ylim=(len(order) - 0.4, -0.9))
    axes.set_xlabel(f"{what}; heavy from {FIRM:.0%}", fontsize=7)
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)
    for row, text in enumerate(order):
        at: dict[str, Any] = {"textcoords": "offset points", "ha": "right", "va": "center"}
        axes.annotate(names[text], (0, row), (-3, 0), fontsize=6.5, annotation_clip=False, **at)


def _draw_map(axes: "Axes", seen: Exploration) -> None:
    order, names = map_order(seen), text_names(seen, 30)
    square = seen.distances[np.ix_(order, order)]
    np.fill_diagonal(square, np.nan)
    image = axes.imshow(square, cmap="Greys_r", interpolation="none")
    axes.figure.colorbar(image, ax=axes, shrink=0.4, label=METHOD_TITLES[seen.view.method])
    size = float(np.clip(3600 / len(order), 1, 6))
    axes.set_xticks(range(len(order)), [names[i] for i in order], rotation=90, fontsize=size)
    axes.set_yticks(range(len(order)), [names[i] for i in order], fontsize=size)


def _draw_scatter(axes: "Axes", seen: Exploration) -> None:
    axes.set(**dict(zip(("xlabel", "ylabel"), axes_words(seen), strict=True)))
    labels = [seen.labels.get(text, "") for text in seen.texts]
    named_scatter(axes, seen.projection[0], labels, text_names(seen, 26))


def named_scatter(axes: "Axes", points: Floats, labels: list[str], names: list[str]) -> None:
    """Plot points (points x 2) with a marker for each label, and write their names beside them.

    Call this after all other drawing, because the names are fitted to the layout as it stands.
    """
    for label, (marker, fill) in zip(sorted(set(labels)), cycle(_LOOKS)):
        own = points[np.array(labels) == label]
        name = cut(one_line(label), 24).lstrip("_") or "No label"
        axes.plot(own[:, 0], own[:, 1], marker, mfc=fill, mec="black", mew=0.5, ms=4.5, label=name)
    if 1 < len(set(labels)) <= len(_LOOKS):
        axes.figure.legend(loc="outside lower center", ncols=6, fontsize=6.5)
    _name_points(axes, points[: len(names)], names)


def _draw_zeta(axes: "Axes", seen: Exploration) -> None:
    zeta, names = seen.zeta, dict(zip(seen.texts, text_names(seen, 26), strict=True))
    sides = [
        seen.labels.get(text) if seen.labels.get(text) in zeta.sides else None
        for text in zeta.places
    ]
    means = np.array([100 * own.mean(axis=0) for own in zeta.places.values()])
    for side, marker, grey in zip((None, *zeta.sides), ".+x", ("0.8", "0.45", "0.6"), strict=True):
        if own := [100 * p for p, s in zip(zeta.places.values(), sides, strict=True) if s == side]:
            points, name = np.vstack(own), one_line(side or "Other texts").lstrip("_")
            axes.plot(points[:, 0], points[:, 1], marker, color=grey, ms=3, mew=0.5, label=name)
    axes.plot(means[:, 0], means[:, 1], "ko", ms=2.5, label="A text's mean")
    across, up = (f"% of {one_line(side)}'s words that a segment has" for side in zeta.sides)
    axes.set(xlabel=across, ylabel=up)
    axes.figure.legend(loc="outside lower center", ncols=4, fontsize=7)
    _name_points(axes, means, [names[text] for text in zeta.places])


def _name_points(axes: "Axes", points: Floats, names: list[str]) -> None:
    """Write each point's name in the nearest free place.

    A hairline leads to the point if the name is not level with it.
    """
    axes.margins(0.08)
    figure: Any = axes.figure
    figure.draw_without_rendering()
    figure.set_layout_engine("none")  # the names are fitted to this layout
    places = axes.transData.transform(points) * 72 / figure.dpi
    frame = axes.bbox.extents * 72 / figure.dpi
    taken = np.hstack([places - 2.5, places + 2.5])
    rises = np.arange(40) // 2 * np.tile([1, -1], 20) * (_NAME_POINTS + 1)
    for point, place, name in zip(points, places, names, strict=True):
        width = 0.58 * _NAME_POINTS * len(name)
        moves = np.array([(dx, dy) for dy in rises[1:] for dx in (4, -4 - width)])
        corners = place + moves - (0, _NAME_POINTS / 2)
        boxes = np.hstack([corners, corners + np.array((width, _NAME_POINTS))])
        meets = (boxes[:, None, :2] < taken[:, 2:]) & (boxes[:, None, 2:] > taken[:, :2])
        outside = (boxes[:, :2] < frame[:2]).any(axis=1) | (boxes[:, 2:] > frame[2:]).any(axis=1)
        best = int((meets.all(axis=2).sum(axis=1) + 9 * outside).argmin())
        taken, (dx, dy) = np.vstack([taken, boxes[best]]), moves[best]
        line = {"arrowstyle": "-", "lw": 0.3, "color": "0.5", "shrinkA": 0, "shrinkB": 2}
        axes.annotate(
            name,
            point,
            (4 * np.sign(dx), dy),
            textcoords="offset points",
            fontsize=_NAME_POINTS,
            ha="left" if dx > 0 else "right",
            va="center",
            arrowprops=line | {"relpos": (int(dx < 0), 0.5), "patchA": None} if dy else None,
        )
