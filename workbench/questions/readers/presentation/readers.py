"""This module compares two readers' labels in sentences and tables."""

from collections.abc import Iterator

from workbench.analysis.methods.nulls import Null
from workbench.analysis.protocol.agreement import Agreement
from workbench.analysis.protocol.alignment import Alignment
from workbench.analysis.protocol.separation import Separation
from workbench.errors import listing
from workbench.questions.readers.pairs import (
    ReaderPair,
    Tested,
)
from workbench.questions.wording import (
    count,
    family_title,
    figure,
    kappa,
    null_of,
    p_value,
    percent,
)
from workbench.render.parts import Grid, Heading, Part
from workbench.study.snapshot import Snapshot

_WIDEST = 12  # the most labels in a cross-table; with more, the list of disagreements is clearer


def agreement_line(agreement: Agreement) -> str:
    """Return a phrase that gives two readers' agreement, its chance level and their kappa."""
    if not agreement.texts:
        return "no text that both have labelled"
    beyond = "undefined (one label)" if agreement.kappa is None else kappa(agreement.kappa)
    return (
        f"agreed on {agreement.agreed} of {agreement.texts} ({percent(agreement.share)}, "
        f"chance {percent(agreement.chance)}), kappa {beyond}"
    )


def cross_table(agreement: Agreement, first: str, second: str) -> Iterator[Grid]:
    """Yield the table of one reader's labels against another's, unless it is empty or too wide."""
    if 0 < len(agreement.classes) <= _WIDEST:
        rows = zip(agreement.classes, agreement.table, strict=True)
        cells = [[label, *map(str, row)] for label, row in rows]
        caption = f"The texts, counted by their label from {first} (row) and {second} (column)."
        yield Grid([f"{first} ↓ {second} →", *agreement.classes], cells, caption=caption)


def pair_parts(snapshot: Snapshot, pair: ReaderPair) -> Iterator[Part]:
    """Yield two readers' agreement, their disagreements and the results under their labels."""
    (first, second), agreement = pair.readers, pair.agreement
    yield Heading(f"{pair.partition}: {first} and {second}")
    yield (
        f"They {agreement_line(agreement)}." if agreement.texts else "They share no labelled text."
    )
    for name in pair.readers:
        if name in snapshot.labels.readers and snapshot.labels.readers[name].state == "broken":
            yield f"The seal of {name} is broken: these are not the labels that were sealed."
    for reader, alone in ((first, agreement.only_first), (second, agreement.only_second)):
        if alone:
            yield f"Only {reader} labelled {count(len(alone), 'text')}: {listing(alone)}."
    yield from cross_table(agreement, first, second)
    if agreement.disagreements:
        texts = snapshot.catalogue.texts
        rows = [[texts[t].title if t in texts else t, a, b] for t, a, b in agreement.disagreements]
        caption = f"The texts on whose {pair.partition} {first} and {second} disagree."
        yield Grid(["Text", first, second], rows, "Disagreements", (0, 1, 2), caption=caption)
    for tested in pair.tested:
        yield from _figures(tested)


def _figures(tested: Tested) -> Iterator[Part]:
    separation, alignment = tested.separation, tested.alignment
    if not isinstance(separation, Separation):
        yield f"No figures for {tested.reader}. {separation}"
        return
    measures = {"Balanced accuracy": separation.nulls}
    if isinstance(alignment, Alignment):
        measures |= {"With the first axis": alignment.sign, "With the clusters": alignment.clusters}

    def cell(null: Null) -> str:
        return f"{figure(null.observed)} ({null_of(null)}) {p_value(null.p):>5}"

    rows = [
        [family_title(family), *(cell(nulls[family]) for nulls in measures.values())]
        for family in separation.families
    ]
    rows.append(["Mean", cell(separation.mean), *[""] * (len(measures) - 1)])
    texts = count(len(separation.labels), "text")
    block = f"blocks of {separation.setting.block:,}"
    title = f"The labels of {tested.reader} on {texts}, in {block}: figure (shuffled) p"
    yield Grid(["Features", *measures], rows, title)
    yield from separation.notes
