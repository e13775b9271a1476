"""This module presents the label-free axis, the first principal component (PC1), as tables."""

from collections.abc import Mapping

from workbench.analysis.explore.axis import Axis
from workbench.analysis.methods.nulls import Null
from workbench.analysis.protocol.alignment import Alignment
from workbench.analysis.protocol.runs import Run
from workbench.questions.wording import family_title, figure, items_line, p_value, percent
from workbench.render.parts import Grid, Part
from workbench.text.usual_spellings import UsualSpellings

_POLE = 10


def score(value: float) -> str:
    """Format a score with its sign and one decimal, using a true minus sign."""
    return f"{value:+.1f}".replace("-", "−")


def alignments(run: Run) -> dict[str, Alignment]:
    """Return how well each column of labels that a run tested matches PC1, by the column's name."""
    by_partition = {run.plan.names: run.alignment} if run.alignment else {}
    for rival in run.contest.rivals if run.contest else ():
        if isinstance(rival.alignment, Alignment):
            by_partition[rival.partition] = rival.alignment
    return by_partition


def axis_sentence(run: Run) -> str:
    """Return a sentence giving the share of PC1 that each partition explains, with its p-value."""
    shares = [
        f"{name} {percent(max(alignment.share.observed, 0))} (p {p_value(alignment.share.p)})"
        for name, alignment in alignments(run).items()
    ]
    return f"Of the texts' main difference, labels explain: {'; '.join(shares) or 'none'}."


def alignment_grid(partitions: Mapping[str, Alignment]) -> Grid:
    """Return a table of how each partition agrees with PC1 and the two clusters, beside chance."""

    def beside_chance(nulls: dict[str, Null]) -> list[str]:
        return [f"{percent(null.observed)} ({percent(null.mean)})" for null in nulls.values()]

    rows = []
    for name, alignment in partitions.items():
        *shares, mean = (
            f"{figure(null.observed)} ({figure(null.mean)})"
            for null in (*alignment.shares.values(), alignment.share)
        )
        rows += [
            [f"{name}: share of the axis", *shares, f"{mean}, p {p_value(alignment.share.p)}"],
            ["  on its side", *beside_chance(alignment.sign), ""],
            ["  in its cluster", *beside_chance(alignment.clusters), ""],
        ]
        if alignment.predicted:
            hits = (f"{right}/{tried} (50%)" for right, tried in alignment.predicted.values())
            rows.append(["  held out, on side", *hits, ""])
    title = "The labels against the first axis and two clusters (chance in brackets)"
    caption = (
        "How well the labels match the first axis: the share of it that they explain, and the "
        "share of texts that lie on their label's side of it, or in their label's one of two "
        "clusters. In brackets is what shuffled labels give."
    )
    families = next((alignment.shares for alignment in partitions.values()), {})
    return Grid(["", *map(family_title, families), "Mean"], rows, title, caption=caption)


def variance_grid(axes: Mapping[str, Axis]) -> Grid:
    """Return a table of the variance that PC1 and PC2 explain in each feature family."""
    rows = [
        [
            family_title(family),
            *(f"{share:.1%}" for share in (*axis.variance, axis.even_share)),
            axis.anchor,
        ]
        for family, axis in axes.items()
    ]
    headers = ["", "First axis", "Second", "If all were alike", "On the − side"]
    return Grid(headers, rows, "Variance explained", words=(0, 4))


def pole(axis: Axis, sign: int, spellings: UsualSpellings) -> str:
    """Return a line of the items that weigh most towards one end of PC1. `sign` is +1 or −1."""
    strongest = [name for name, weight in axis.loadings[::-sign][:_POLE] if weight * sign > 0]
    return items_line(strongest, axis.family, spellings)


def neighbours(axes: Mapping[str, Axis], text: str) -> list[str]:
    """Return a line for each feature family, naming the texts that are nearest to this text.

    For a held-out text, the first line says how it was placed and the other lines are empty.
    """
    if place := next(iter(axes.values())).held_out.get(text):
        how = "refitted without its work" if place.refitted else "made without it"
        return [f"{text} is held out: it is placed on an axis {how}.", *[""] * (len(axes) - 1)]
    return [
        f"Nearest on {family_title(family).lower()}: {', '.join(axis.texts[text].neighbours)}"
        for family, axis in axes.items()
    ]


def loadings_grid(axes: Mapping[str, Axis], spellings: UsualSpellings) -> Grid:
    """Return a table of the items that weigh most towards each end of each family's PC1."""
    rows = [
        [family_title(name), pole(axis, -1, spellings), pole(axis, 1, spellings)]
        for name, axis in axes.items()
    ]
    headers = ["", "Towards −", "Towards +"]
    return Grid(
        headers, rows, "The features that weigh most at each end of the first axis", words=(0, 1, 2)
    )


def texts_grid(axes: Mapping[str, Axis], labels: Mapping[str, str]) -> Grid:
    """Return a table of each text's mean and sd on each family's PC1, sorted by the first PC1."""
    first = next(iter(axes.values()))
    places = {family: axis.texts | axis.held_out for family, axis in axes.items()}
    rows = []
    for text, place in sorted(places[first.family.name].items(), key=lambda pair: pair[1].pc1):
        cells = (f"{score(at[text].pc1)}±{at[text].spread:.1f}" for at in places.values())
        unseen = "held out, axis refitted without its work" if place.refitted else "held out"
        near = ", ".join(place.neighbours) if text in first.texts else unseen
        rows.append([text, labels.get(text, ""), *cells, near])
    nearest_by = family_title(first.family.name).lower()
    headers = ["Text", "Label", *map(family_title, axes), f"Nearest ({nearest_by})"]
    return Grid(
        headers,
        rows,
        "Each text's place on the first axis (mean ± sd of its blocks)",
        words=(0, 1, len(axes) + 2),
    )


def axis_parts(run: Run, spellings: UsualSpellings) -> list[Part]:
    """Return all the tables of a run's unsupervised results, or none if the run has no axes."""
    if not run.axes:
        return []
    aligned = alignments(run)
    if run.neighbours:  # it was tested on two classes, whatever names the foil has
        aligned = {f"{run.neighbours.author} or not": alignment for alignment in aligned.values()}
    return [
        variance_grid(run.axes),
        alignment_grid(aligned),
        loadings_grid(run.axes, spellings),
        texts_grid(run.axes, run.plan.sheet.get(run.plan.names, {})),
    ]
