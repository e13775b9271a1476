"""This module says how the kept views were computed, fully enough to compute them again."""

from collections.abc import Iterator, Sequence

from workbench.analysis.explore import table, zeta
from workbench.questions.explore.result import Exploration
from workbench.questions.wording import counting_rules

DISTANCES = {
    "delta": "Burrows's Delta (Burrows 2002) is the mean absolute difference of two texts' "
    "z-scores.",
    "eder": "Eder's Delta is the sum of the absolute differences of the z-scores, with the i-th "
    "commonest of n features weighted by (n − i + 2) / n.",
    "cosine": "Cosine Delta is 1 less the cosine between two texts' z-scores.",
    "minmax": "Min-max is 1 − Σ min / Σ max of two texts' relative frequencies.",
}
_FREQUENCIES = (
    "As in stylo (Eder et al. 2016), the features were ranked by their counts in all the texts of "
    "a figure together, and each whole text was described by their relative frequencies. These "
    "became z-scores by their means and sample standard deviations over those texts. Each "
    "figure's caption gives the number of features."
)
_PROJECTIONS = {
    "pca": "The principal components are those of the z-scores.",
    "mds": "Distances were scaled to two dimensions by classical multidimensional scaling.",
}


def views_method(views: Sequence[Exploration], short_length: int) -> list[str]:
    """Return a paragraph on the distances, on the trees and on Zeta, for those that were used."""
    trees = [seen for seen in views if seen.view.kind == "tree"]
    paragraphs = (
        " ".join(_distances([seen for seen in views if seen.view.kind != "zeta"])),
        " ".join(_trees(trees)),
        _zeta() if any(seen.view.kind == "zeta" for seen in views) else "",
        counting_rules((seen.family for seen in views), short_length),
    )
    return list(filter(None, paragraphs))


def _distances(views: Sequence[Exploration]) -> Iterator[str]:
    if not views:
        return
    yield _FREQUENCIES
    if any(seen.family.culling for seen in views):
        yield "Culling keeps only the features that are found in the stated share of the texts."
    yield from dict.fromkeys(DISTANCES[seen.view.method] for seen in views)
    yield from dict.fromkeys(filter(None, (_PROJECTIONS.get(seen.view.kind) for seen in views)))


def _trees(trees: Sequence[Exploration]) -> Iterator[str]:
    if not trees:
        return
    times = " or ".join(dict.fromkeys(str(seen.resamplings) for seen in trees))
    yield (
        "A tree joins the texts by Ward's method on the distances as they stand (ward.D in R). To "
        f"test its branches, each text was cut into equal blocks of at least {table.BLOCK} words "
        f"where it had enough ({table.FEWEST_BLOCKS} to {table.MOST_BLOCKS} blocks). As many were "
        f"drawn again with replacement, and the tree was rebuilt, {times} times."
    )
    for lengths in dict.fromkeys(seen.lengths for seen in trees if not seen.tree.rooted):
        yield (
            "A consensus tree has the branches that are in more than half of the trees for lists "
            f"of {'; '.join(f'{length:,}' for length in lengths)} features."
        )
    if any(seen.followings for seen in trees):
        yield (
            "Whether the texts group by a label was tested on the share of each text's nearest "
            "branch, outside its own work, that bears its label. That was set beside "
            f"{table.PERMUTATIONS} shuffles of the labels among whole works, or among whole "
            "authors for a label of which each author has one."
        )


def _zeta() -> str:
    return (
        "For Zeta (Burrows 2007), the texts were cut into whole segments. A word's score is the "
        "share of one label's segments that have it, less the share of the other's. The "
        f"{zeta.MARKERS} highest and the {zeta.MARKERS} lowest stand for the two labels. A segment "
        "is placed by the share that it has of the first list, less that of the second, and the "
        "boundary lies halfway between the two labels' means. Each known work was placed by lists "
        f"chosen without it, in at most {zeta.FOLDS} folds."
    )
