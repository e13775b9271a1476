"""This module exports exploratory views as plain records, and as files for other programs."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypedDict

from workbench.analysis.arrays import Floats
from workbench.errors import listing
from workbench.questions.explore.presentation.figures import view_figure
from workbench.questions.explore.result import Exploration, Frequencies
from workbench.render.figures import FIGURE_FORMATS
from workbench.study.labels.sheets import csv_bytes
from workbench.study.store.outputs import Output

_NEWICK = (".nwk", ".newick", ".tre")
# This matches ids that a spreadsheet takes for a number, a date or a formula.
_MISREAD = re.compile(r"[=+@-].*|0\d+|\d*[.,]\d*0|\d+(?:[-/:]\d+)+|\d+e\d+|(?i:true|false)")


def view_formats(kind: str) -> tuple[str, ...]:
    """Return the file extensions that are offered for exporting this kind of view."""
    return (
        (*_NEWICK[:1], *FIGURE_FORMATS, *_NEWICK[1:])
        if kind == "tree"
        else (".csv", *FIGURE_FORMATS)
    )


def misread_ids(texts: Sequence[str]) -> list[str]:
    """Return a warning about ids that a spreadsheet would misread, or an empty list if none."""
    if not (ids := [text for text in texts if _MISREAD.fullmatch(text)]):
        return []
    remedy = "Import the first column as text. One that begins like a formula has a ' before it."
    return [f"A spreadsheet would misread these ids: {listing(ids, 4)}. {remedy}"]


def newick(seen: Exploration) -> str:
    """Return the view's tree in Newick format.

    A branch is labelled with its support or, in a consensus tree, with the share of word lists that
    have it.
    """
    tree = seen.tree
    shares = (seen.support or {}) if tree.rooted else tree.agreed

    def quoted(id: str) -> str:
        # Unquoted, an underscore would be read as a space.
        return id if re.fullmatch(r"[A-Za-z0-9.-]+", id) else "'" + id.replace("'", "''") + "'"

    written = dict(enumerate(map(quoted, seen.texts)))
    for node in range(tree.size, tree.root + 1):
        # Halved, so that the path between two texts is as long as the height at which they join.
        lengths = {c: f":{(tree.height(node) - tree.height(c)) / 2:.12g}" for c in tree.below(node)}
        inside = ",".join(written.pop(c) + (lengths[c] if tree.rooted else "") for c in lengths)
        share = shares.get(tree.members[node])
        written[node] = f"({inside})" + ("" if share is None else f"{share:.6g}")
    return f"{written[tree.root]};\n"


class Edge(TypedDict):
    """This is one edge of the network of texts, under the column names that Gephi reads."""

    Source: str
    Target: str
    Weight: int
    Type: str


def edge_records(seen: Exploration) -> list[Edge]:
    """Return a record for each weighted, undirected edge in the network of the texts."""
    return [
        {"Source": seen.texts[a], "Target": seen.texts[b], "Weight": weight, "Type": "undirected"}
        for (a, b), weight in seen.network.items()
    ]


def _node_rows(seen: Exploration) -> Iterator[list[object]]:
    yield ["Id", "Label", *(f"{n}_partition" if n in ("id", "label") else n for n in seen.sheet)]
    for text, title in zip(seen.texts, seen.titles, strict=True):
        yield [text, title, *(column.get(text, "") for column in seen.sheet.values())]


def view_csv(seen: Exploration) -> bytes:
    """Return a view's data as CSV: Zeta's markers, network edges, distances or coordinates."""
    if (kind := seen.view.kind) == "zeta":
        zeta = seen.zeta
        markers = ([marker.word, marker.zeta, *marker.shares] for marker in zeta.markers)
        return csv_bytes([["word", "zeta", *zeta.sides], *markers])
    if kind == "tree":
        edges = edge_records(seen)
        return csv_bytes([edges[0], *(edge.values() for edge in edges)])
    if kind == "map":
        return _table_csv(seen.texts, seen.texts, seen.distances)
    return _table_csv(seen.texts, ("x", "y"), seen.projection[0])


def _table_csv(texts: Sequence[str], columns: Sequence[str], values: Floats) -> bytes:
    rows = ([text, *row.tolist()] for text, row in zip(texts, values, strict=True))
    return csv_bytes(chain([["text", *columns]], rows))


def frequencies_csv(table: Frequencies) -> bytes:
    """Return a table of texts by items as CSV, in percent, as stylo writes it."""
    return _table_csv(table.about.texts, table.items, 100 * table.rates)


def nodes_csv(seen: Exploration) -> bytes:
    """Return the network's nodes as CSV, with the id, title and labels of each text."""
    return csv_bytes(_node_rows(seen))


def export_view(seen: Exploration, output: Output) -> None:
    """Write a view as a figure, a Newick tree or CSV, according to the output's extension."""
    if (ending := output.ending) in FIGURE_FORMATS:
        output.write(view_figure(seen, ending[1:]))
    else:
        output.write(newick(seen).encode() if ending in _NEWICK else view_csv(seen))
