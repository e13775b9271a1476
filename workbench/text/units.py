"""This module cuts a document by its own structure, such as into its scenes or speakers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.errors import InputError, listing
from workbench.text.document import Document, Level, Span
from workbench.text.groups import grouping_named, groupings, spans_by_label
from workbench.text.headings import heading_levels, headings_in
from workbench.text.parts import Piece, labelled_pieces
from workbench.text.text import is_division


def with_headings(document: Document) -> Document:
    """Give a document that has no structure that of its headings, and drop those headings."""
    if any(map(is_division, document.levels)):
        return document
    found = headings_in(document.text)
    levels = [*heading_levels(found, len(document.text)), *document.levels]
    lines = sorted({heading.line for heading in found})
    return replace(document, levels=levels).without(lines, "heading")


def units(document: Document, by: str, name: str) -> tuple[list[Piece], str]:
    """Return the pieces, labelled as they are cited ("2.1"), and the text that lies in none."""
    levels = [level for level in document.levels if is_division(level)]
    wanted = by.strip().casefold()
    level = next(
        (candidate for candidate in levels if candidate.name in (wanted, wanted.removesuffix("s"))),
        None,
    )
    if level is None:
        groups = groupings(document)
        if grouping := groups.get(grouping_named(by) or ""):
            return _groups(document, grouping)
        has = listing([*(candidate.name for candidate in levels), *groups])
        remedy = f"It is divided by: {has}." if has else "It has no divisions or headings."
        raise InputError(name, f'it is not divided by "{by}"', remedy)
    outer = [candidate for candidate in levels[: levels.index(level)] if _holds(candidate, level)]
    if len(set(level.unit_labels())) == len(level.units) and level.name != "scene":
        outer = []  # it is numbered straight through
    found: list[tuple[Span, str]] = []
    for unit, (start, stop) in enumerate(level.units[:, :2].tolist()):
        found.append(((start, stop), ".".join([*_labels(outer, start, stop), level.label(unit)])))
    for start, stop in outer[-1].units[:, :2].tolist() if outer else ():
        first, after = np.searchsorted(level.units[:, 0], (start, stop))
        if first == after and not (first and level.units[first - 1, 1] > start):  # an act whole
            found.append(((start, stop), ".".join(_labels(outer, start, stop))))
    found.sort()
    return labelled_pieces(found), _outside(document, [span for span, _ in found])


def _groups(document: Document, grouping: Level) -> tuple[list[Piece], str]:
    """Return a piece for each speaker, or for verse and for prose, and the text that is in none."""
    groups = spans_by_label(grouping).items()
    pieces = [Piece(id := label.replace(" ", "_"), id, spans) for label, spans in groups]
    return pieces, _outside(document, [(a, b) for a, b, _ in grouping.units.tolist()])


def _outside(document: Document, spans: Sequence[Span]) -> str:
    edges = [0, *(edge for span in spans for edge in span), len(document.text)]
    return " ".join(document.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))


def _holds(outer: Level, inner: Level) -> bool:
    """Return whether most of one level's units lie inside the units of another."""
    middles = inner.units[:, :2].sum(axis=1) // 2
    holder = outer.units[np.maximum(np.searchsorted(outer.units[:, 0], middles, "right") - 1, 0)]
    inside = (holder[:, 0] <= inner.units[:, 0]) & (inner.units[:, 1] <= holder[:, 1])
    return bool(inside.mean() > 0.5)


def _labels(levels: Sequence[Level], start: int, stop: int) -> list[str]:
    found = ((level, level.unit_at((start + stop) // 2)) for level in levels)
    return [level.label(unit) for level, unit in found if unit is not None]
