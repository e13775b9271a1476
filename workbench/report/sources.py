"""This module reports the labels and texts behind a report, and the commands that rebuild it."""

from collections.abc import Iterator

from workbench.errors import listing
from workbench.questions.readers.pairs import ReaderPair
from workbench.questions.readers.presentation.provenance import provenance_lines
from workbench.questions.readers.presentation.readers import pair_parts
from workbench.questions.tidy import tidy_table
from workbench.questions.wording import count
from workbench.render.parts import Drawing, Grid, Part
from workbench.report.record import rebuilding, text_records
from workbench.study.bundled.controls import control_studies
from workbench.study.snapshot import Snapshot

_TEXT_KEYS = "id title work edition repository licence tokens opening status file sha256"
_HASH = 10  # These digits show a change. The JSON and texts.csv have the whole hash.


def labels_parts(snapshot: Snapshot, pairs: list[ReaderPair]) -> Iterator[Part]:
    """Yield the report's section on the labels' provenance, definitions and readers' agreement."""
    yield from provenance_lines(snapshot)
    rows = [
        [name, label, words]
        for name, partition in snapshot.manifest.partition.items()
        for label, words in partition.definitions.items()
    ]
    if rows:
        yield Grid(["Partition", "Label", "Definition"], rows, "Definitions", (0, 1, 2))
    for pair in pairs:
        yield from pair_parts(snapshot, pair)


def texts_parts(snapshot: Snapshot) -> Iterator[Part]:
    """Yield a table of the study's own texts, and a paragraph on each borrowed set."""
    borrowed, sheet = text_records(snapshot), snapshot.labels.analyst
    if texts := borrowed.pop(""):
        about = {
            key.capitalize(): [record[key] or "not stated" for record in texts]
            for key in ("edition", "repository", "licence", "status")
        }
        alike = {key: cells[0] for key, cells in about.items() if len(set(cells)) == 1}
        if alike:
            yield "For every text: " + "; ".join(f"{k.lower()} {v}" for k, v in alike.items()) + "."
        columns = {
            "Text": [
                t["id"] if t["id"] == t["title"] else f"{t['id']}: {t['title']}" for t in texts
            ],
            "Labels": [
                "; ".join(column[t["id"]] for column in sheet.values() if t["id"] in column)
                for t in texts
            ],
            **{key: cells for key, cells in about.items() if key not in alike},
            "Opening words": [record["opening"] for record in texts],
            "Tokens": [f"{record['tokens']:,}" for record in texts],
            "SHA-256": [record["sha256"][:_HASH] for record in texts],
        }
        title = f"The study's own texts, labelled by {listing(sheet, 20) or 'nothing'}"
        rows = list(zip(*columns.values(), strict=True))
        yield Grid(list(columns), rows, title, tuple(range(len(columns) - 2)))
    for name, lender in control_studies(snapshot).items():
        records = borrowed[name]
        size = (
            f"{count(len(records), 'text')}, {sum(record['tokens'] for record in records):,} tokens"
        )
        titles = "; ".join(record["title"] for record in records)
        yield f"Borrowed: {name} ({size}). {lender.manifest.credit or ''} It holds {titles}."


def rebuilding_parts(snapshot: Snapshot, permutations: int) -> Iterator[Part]:
    """Yield the versions, seed, commands and file hashes that are needed to rebuild the report."""
    record = rebuilding(snapshot, permutations)
    yield (
        f"Made with workbench {record['workbench']} (Python {record['python']}, NumPy "
        f"{record['numpy']}) and seed {record['seed']}. With the study's folder, these commands "
        "give the same figures; --tables DIR adds each as a plain number."
    )
    yield Drawing(record["commands"])
    hashes = [*record["files"].items(), *record["sets"].items()]
    yield Grid(["File or borrowed set", "SHA-256"], hashes, "", (0, 1))


def source_tables(snapshot: Snapshot) -> dict[str, bytes]:
    """Return the CSV tables of the analyst's labels and of every text, by their names."""
    labels = (
        (text, partition, label)
        for partition, column in snapshot.labels.analyst.items()
        for text, label in column.items()
    )
    texts = (
        (lender, *(record[key] for key in _TEXT_KEYS.split()))
        for lender, records in text_records(snapshot).items()
        for record in records
    )
    return {
        "labels": tidy_table(snapshot, "text partition label", labels),
        "texts": tidy_table(snapshot, f"set {_TEXT_KEYS}", texts),
    }
