"""This module defines the JSON of the exploratory views, which docs/explore.md describes."""

from dataclasses import asdict
from typing import TypedDict

from workbench.questions.explore.presentation.export import newick
from workbench.questions.explore.presentation.words import view_notes
from workbench.questions.explore.result import Exploration
from workbench.render.parts import Json


class ViewJson(TypedDict):
    """Every view's JSON begins with its settings, as a [[view]] would give them, and its notes."""

    settings: Json
    notes: list[str]


class MapJson(ViewJson):
    """This holds a row of values for each text: its distances, or its place in a scatter."""

    texts: list[str]
    values: list[list[float]]


class ScatterJson(MapJson):
    """This adds to a scatter's coordinates the share that each axis explains."""

    shares: list[float]


class BranchJson(TypedDict):
    """This is one branch of a tree, with the shares of lists and of resamplings that have it."""

    texts: list[str]
    height: float | None
    lists: float | None
    support: float | None


class TreeJson(ViewJson):
    """This holds a tree, and how well its branches follow each partition."""

    texts: list[str]
    newick: str
    branches: list[BranchJson]
    partitions: dict[str, dict[str, float | None]]


class MarkerJson(TypedDict):
    """This is a word that one side prefers, with the share of each side's segments that have it."""

    word: str
    zeta: float
    shares: list[float]


class PlacedTextJson(TypedDict):
    """This gives the place of each segment of a text, and the share on Zeta's first side."""

    text: str
    share: float
    segments: list[list[float]]


class ZetaJson(ViewJson):
    """This holds Zeta's words, their test on works held out, and where they place each text."""

    words: list[MarkerJson]
    held_out: dict[str, float] | None
    texts: list[PlacedTextJson]


def view_json(seen: Exploration) -> MapJson | ScatterJson | TreeJson | ZetaJson:
    """Return a view's settings, notes and results as plain lists and numbers."""
    settings = seen.settled.model_dump(mode="json", exclude_none=True)
    head: ViewJson = {"settings": settings, "notes": list(view_notes(seen))}
    if (kind := seen.view.kind) == "zeta":
        return _zeta_json(seen, head)
    if kind == "tree":
        return _tree_json(seen, head)
    if kind == "map":
        return MapJson(**head, texts=list(seen.texts), values=seen.distances.tolist())
    values, shares = (part.tolist() for part in seen.projection)
    return ScatterJson(**head, texts=list(seen.texts), values=values, shares=shares)


def _tree_json(seen: Exploration, head: ViewJson) -> TreeJson:
    tree = seen.tree
    return {
        **head,
        "texts": list(seen.texts),
        "newick": newick(seen),
        "branches": [
            {
                "texts": [seen.texts[text] for text in tree.texts(node)],
                "height": tree.height(node) if tree.rooted else None,
                "lists": tree.agreed.get(tree.members[node]),
                "support": (seen.support or {}).get(tree.members[node]),
            }
            for node in range(tree.size, tree.root + tree.rooted)
        ],
        "partitions": {
            name: {"share": test.null.observed, "chance": test.null.mean, "p": test.null.p}
            for name, test in seen.followings.items()
        },
    }


def _zeta_json(seen: Exploration, head: ViewJson) -> ZetaJson:
    zeta = seen.zeta
    return {
        **head,
        "words": [{"word": m.word, "zeta": m.zeta, "shares": list(m.shares)} for m in zeta.markers],
        "held_out": asdict(zeta.held_out) if zeta.held_out else None,
        "texts": [
            {"text": text, "share": zeta.leans[text], "segments": places.tolist()}
            for text, places in zeta.places.items()
        ],
    }
