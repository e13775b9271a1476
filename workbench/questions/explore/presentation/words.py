"""This module says what a view shows and how far to trust it, in sentences and tables."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.analysis.explore.table import Following
from workbench.analysis.explore.zeta import Marker, Zeta
from workbench.errors import listing
from workbench.questions.explore.presentation.names import text_names
from workbench.questions.explore.question import STEADY_LENGTH
from workbench.questions.explore.result import Exploration
from workbench.questions.samples.presentation.curves import METHOD_TITLES
from workbench.questions.wording import count, family_words, figure, item, p_value, percent
from workbench.render.parts import Grid
from workbench.text.usual_spellings import UsualSpellings

FIRM = 0.7  # the support from which a branch is drawn heavy
_KINDS = {
    "map": "Distances",
    "pca": "Principal components",
    "mds": "Scaled distances",
    "zeta": "Zeta",
}


def view_title(seen: Exploration) -> str:
    view = seen.view
    if view.kind == "zeta":
        counted = "" if view.features is None else f" · {view.features}"
        return f"Zeta: {' and '.join(seen.zeta.sides)} · segments of {view.segment:,}{counted}"
    method = [] if view.kind == "pca" else [METHOD_TITLES[view.method]]
    counted = _counted(seen).removeprefix("the ").replace(" commonest", "")
    return " · ".join([_kind(seen), counted, *method])


def _kind(seen: Exploration) -> str:
    return _KINDS.get(seen.view.kind, "Consensus tree" if seen.lengths[1:] else "Tree")


def _counted(seen: Exploration) -> str:
    """Say what a view counts, as in "the 100 to 1,000 commonest words"."""
    counted = family_words(replace(seen.family, size=seen.lengths[-1]))
    if not seen.lengths[1:]:
        return counted
    return f"the {seen.lengths[0]:,} to {counted.removeprefix('the ')}"


def view_caption(seen: Exploration) -> str:
    """Say what a view's figure shows, for a reader who sees nothing else."""
    if (kind := seen.view.kind) == "zeta":
        first, second = seen.zeta.sides
        return (
            f"Each segment of {seen.view.segment:,} words, by the share that it has of the words "
            f"that {first} prefers (across) and of those that {second} prefers (up)."
        )
    texts = count(len(seen.texts), "text")
    measured = f"by {METHOD_TITLES[seen.view.method]} on {_counted(seen)}"
    if kind == "tree":
        lists = "" if seen.tree.rooted else "how many in 100 of the word lists have it, and then "
        return (
            f"A {_kind(seen).lower()} of {texts}, {measured}. Texts that are alike join first. The "
            f"figure on a branch is {lists}how often in 100 it comes back when the texts are "
            f"resampled. From {FIRM:.0%} it is firm, and drawn heavy."
        )
    return {
        "map": f"The distances between {texts}, {measured}. The darker a cell, the more alike.",
        "pca": f"The first two principal components of {texts}, on {_counted(seen)}.",
    }.get(kind, f"The distances between {texts}, {measured}, scaled to two dimensions.")


def following_sentence(name: str, found: Following, alpha: float) -> str:
    """Say whether texts group in the tree by the partition `name` more than chance would give."""
    null = found.null
    unit, whose = ("author", " by other authors") if found.by_whole_authors else ("work", "")
    p = f"too few {unit}s for a p" if null.p is None else f"p {p_value(null.p)}"
    claim = "group" if null.p is not None and null.p <= alpha else "are not shown to group"
    return (
        f"Texts {claim} by {name}: neighbours{whose} share it {percent(null.observed)} of the "
        f"time (chance {percent(null.mean)}, {p})."
    )


def support_sentence(seen: Exploration, drawn: bool = True) -> str:
    """Say how many of the tree's branches are firm, recurring in at least 70% of resamplings."""
    if not seen.support:
        return "Resampling the texts…" if seen.support is None else "The lists agree on no branch."
    firm = sum(share >= FIRM for share in seen.support.values())
    branches = count(len(seen.support), "branch", "branches")
    said = f"{firm} of {branches} {'is' if firm == 1 else 'are'} firm"
    return f"{said} (drawn heavy)." if drawn else f"In the tree, {said}."


def tree_sentences(seen: Exploration, drawn: bool = True) -> list[str]:
    """Say how a tree's texts group and how firm it is, for a place where it is `drawn` or not."""
    firmness = support_sentence(seen, drawn)
    found = seen.followings.get(seen.partition or "")
    if found:
        return [following_sentence(seen.partition or "", found, seen.alpha), firmness]
    if seen.support is None:
        return [firmness]
    loneliest = int(seen.nearest.distances[:, 0].argmax())
    apart = f"The text least like any other is {text_names(seen, 40)[loneliest]}."
    return [apart, firmness]


def tree_method(seen: Exploration) -> str:
    """Explain how the tree was built and what the percentages on its branches mean."""
    figures = (
        "A figure on a branch is how often in 100 it comes back"
        if seen.tree.rooted
        else f"Its branches are those of most of the {len(seen.lengths)} lists, and it has no "
        "root. "
        "The figures on one are how often in 100 the lists have it, and then how often it comes "
        "back"
    )
    return (
        f"Texts are joined by Ward's method, as in stylo. {figures} when each text's blocks are "
        f"drawn again with replacement ({seen.resamplings} times); from {FIRM:.0%} it is "
        "firm. That shows which branches are chance, and not why the others hold: genre and "
        "edition make firm branches too."
    )


def following_grid(seen: Exploration) -> Grid:
    """Tabulate, for each column of labels, how often neighbours in the tree share a label."""
    rows = [
        [
            f"{name}, outside its author" if f.by_whole_authors else name,
            percent(f.null.observed),
            percent(f.null.mean),
            p_value(f.null.p),
            f"{f.texts:,}",
        ]
        for name, f in seen.followings.items()
    ]
    title = "How often a text's nearest branch, outside its own work, bears its label"
    caption = f"{title}, in the {_kind(seen).lower()} of {_counted(seen)}."
    return Grid(["Column", "Found", "By chance", "p", "Texts"], rows, title, caption=caption)


def axes_words(seen: Exploration) -> tuple[str, str]:
    """Return the titles of a scatter plot's two axes, each with the share that it explains."""
    name, shares = "PC" if seen.view.kind == "pca" else "Axis ", seen.projection[1]
    return f"{name}1 ({percent(shares[0])})", f"{name}2 ({percent(shares[1])})"


def scatter_sentence(seen: Exploration) -> str:
    """Say how much of the variance, or of the pattern of distances, the two plotted axes hold."""
    what = "variance" if seen.view.kind == "pca" else "pattern of distances"
    return (
        f"These two axes hold {percent(float(seen.projection[1].sum()))} of the {what}: texts that "
        "look close may differ on the others."
    )


def neighbours_words(seen: Exploration, row: int, most: int, width: int) -> list[str]:
    """Return the name and distance of up to `most` texts that are nearest to text `row`."""
    names = text_names(seen, width)
    pairs = zip(seen.nearest.rows[row, :most], seen.nearest.distances[row], strict=False)
    return [f"{names[other]} {figure(distance)}" for other, distance in pairs]


def nearest_sentence(seen: Exploration, row: int) -> str:
    others = "; ".join(neighbours_words(seen, row, 3, 60))
    return f"Nearest to {seen.titles[row]}, with their distances: {others}."


def marker_sentence(seen: Exploration, marker: Marker, spellings: UsualSpellings) -> str:
    """Say what share of each side's segments contain a Zeta marker."""
    shares = zip(seen.zeta.sides, marker.shares, strict=True)
    where = " and ".join(f"{percent(share)} of {side}'s" for side, share in shares)
    word = item(marker.word, seen.family, spellings)
    return (
        f'Of segments of {seen.view.segment:,} words, {where} have "{word}". Zeta is '
        "the difference."
    )


def neighbours_grid(seen: Exploration, width: int) -> Grid:
    names, most = text_names(seen, width), min(3, len(seen.texts) - 1)
    rows = [[name, *neighbours_words(seen, row, most, width)] for row, name in enumerate(names)]
    headers = ["Text", "Nearest", "Second", "Third"][: most + 1]
    method = METHOD_TITLES[seen.view.method]
    caption = (
        f"Each text's nearest neighbours, with their distances by {method} on {_counted(seen)}."
    )
    title = "Each text's neighbours, and their distances"
    return Grid(headers, rows, title, (0, 1, 2, 3), caption=caption)


def zeta_sentence(zeta: Zeta) -> str:
    """Say how well Zeta places held-out works, or why that could not be tested."""
    if (test := zeta.held_out) is None:
        return (
            "Untested: Zeta parts any two groups that it is fitted on, and holding a work out "
            "takes two works on each side."
        )
    return (
        f"Held out in turn, {test.right} of {test.works} works fall on their own side, and "
        f"{percent(test.accuracy)} of their segments (chance 50%)."
    )


def markers_grid(zeta: Zeta, most: int, spellings: UsualSpellings) -> Grid:
    """Tabulate up to `most` of the words that each side prefers, with their Zeta scores."""
    ends = (
        [m for m in zeta.markers if m.zeta > 0][:most],
        [m for m in zeta.markers[::-1] if m.zeta < 0][:most],
    )
    rows = [
        [
            item(m.word, zeta.family, spellings),
            side,
            figure(m.zeta, signed=True),
            *map(percent, m.shares),
        ]
        for side, own in zip(zeta.sides, ends, strict=True)
        for m in own
    ]
    title = "The words that each prefers, and the share of segments that have them"
    caption = (
        f"The words that {' and '.join(zeta.sides)} each prefer, with the share of each one's "
        f"segments of {zeta.segment:,} words that have them. Zeta is the difference."
    )
    return Grid(["Word", "Preferred by", "Zeta", *zeta.sides], rows, title, (0, 1), caption=caption)


def leans_grid(seen: Exploration, width: int) -> Grid:
    """Tabulate the share of each text's segments that Zeta gives to the first of its two labels.

    `width` is the most characters for a text's name.
    """
    zeta, names = seen.zeta, dict(zip(seen.texts, text_names(seen, width), strict=True))
    rows = [
        [names[text], seen.labels.get(text, ""), f"{len(zeta.places[text]):,}", percent(share)]
        for text, share in sorted(zeta.leans.items(), key=lambda pair: -pair[1])
    ]
    headers = ["Text", seen.partition or "", "Segments", f"On {zeta.sides[0]}'s side"]
    title = "Every text's segments. Those of other labels must fall on one side too"
    caption = (
        f"The share of each text's segments that lie nearer to {zeta.sides[0]} than to "
        f"{zeta.sides[1]}, by the words that each prefers. A text by neither must fall on one side "
        "too."
    )
    return Grid(headers, rows, title, (0, 1), caption=caption)


def view_notes(seen: Exploration) -> Iterator[str]:
    """Yield the warnings that go with an exploratory analysis, such as a tree.

    They name the texts that are left out, overlap or are short, and say if the word list is shorter
    than was asked for.
    """
    if seen.foreign:
        yield f"Left out, as in another language: {listing(seen.foreign, 4)}."
    if seen.view.kind == "zeta":
        if short := seen.zeta.short:
            yield f"Left out, as shorter than a segment: {listing(short, 4)}."
        return
    if seen.asked[-1] > seen.lengths[-1]:
        yield f"The list is cut to {seen.lengths[-1]:,}: these texts have no more such items."
    if twins := [" and ".join(pair) for pair in seen.twins]:
        yield f"The same in whole or part, and near for that reason: {listing(twins, 3)}."
    if seen.short:
        yield f"Under {STEADY_LENGTH:,} words, and so placed unsteadily: {listing(seen.short, 3)}."
