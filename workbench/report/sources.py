"""This module reports the labels and texts behind a report, and the commands that rebuild it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from workbench.questions.readers.pairs import ReaderPair
from workbench.questions.readers.presentation.provenance import provenance_lines
from workbench.questions.readers.presentation.readers import pair_parts
from workbench.questions.tidy import tidy_table
from workbench.questions.wording import count, joined
from workbench.render.parts import Commands, Grid, Part
from workbench.report.record import rebuilding, text_records
from workbench.study.bundled.controls import control_studies
from workbench.study.snapshot import Snapshot
from workbench.study.texts.loading import StudyText

_TEXT_KEYS = (
    "id title work edition repository licence tokens opening status file sha256 header_edition"
)
_HASH = 10  # These digits show a change. The JSON and texts.csv have the whole hash.
_UNKNOWN = "unknown"

Record = Mapping[str, Any]


def labels_parts(snapshot: Snapshot, pairs: list[ReaderPair]) -> Iterator[Part]:
    """Yield the report's section on the labels' provenance, definitions and readers' agreement."""
    yield from provenance_lines(snapshot)
    if dropped := snapshot.history.dropped:
        yield f"Kept for this report at one time, and then taken out: {'; '.join(dropped)}."
    rows = [
        [name, label, words]
        for name, partition in snapshot.manifest.partition.items()
        for label, words in partition.definitions.items()
    ]
    if rows:
        yield Grid(["Column", "Label", "Definition"], rows, "What each label means", (0, 1, 2))
    for pair in pairs:
        yield from pair_parts(snapshot, pair)


def texts_parts(snapshot: Snapshot) -> Iterator[Part]:
    """Yield the editor, the source and the opening of each text, and those of the borrowed ones."""
    records, sheet = text_records(snapshot), snapshot.labels.analyst
    yield from filter(None, [snapshot.manifest.credit])
    if own := records[""]:
        texts = snapshot.catalogue.texts
        alike, differing = _sources(own)
        yield from alike
        columns = {
            "Text": [_name(texts[record["id"]]) for record in own],
            "Labels": [
                "; ".join(column[r["id"]] for column in sheet.values() if r["id"] in column)
                for r in own
            ],
            **differing,
            "Opening words": [record["opening"] for record in own],
            "Words": [f"{record['tokens']:,}" for record in own],
            "SHA-256": [record["sha256"][:_HASH] for record in own],
        }
        labels = f" The labels are their {joined(sheet)}." if sheet else ""
        caption = (
            f"The study's own texts, each with its short name in brackets.{labels} A verified text "
            "opens as it should. The hash is that of the whole file, cut to its first digits."
        )
        rows = list(zip(*columns.values(), strict=True))
        yield Grid(list(columns), rows, words=tuple(range(len(columns) - 2)), caption=caption)
    for name, lender in control_studies(snapshot).items():
        if borrowed := records[name]:
            yield from _borrowed_parts(name, lender.manifest.credit, borrowed)


def _name(text: StudyText) -> str:
    """Return a text's title and id, with the part of its file that it is, if it is not all."""
    name = text.id if text.id == text.title else f"{text.title} ({text.id})"
    return ", ".join([name, *(f"{level} {', '.join(at)}" for level, at in text.entry.part.items())])


def _edition(record: Record) -> str:
    """Name a text's editor as the study does, and as the file's own header does if that differs."""
    stated, header = record["edition"], record["header_edition"]
    if header.casefold() in stated.casefold():
        return str(stated or _UNKNOWN)
    return f"{stated} (the file's header has {header})"


def _source(record: Record) -> str:
    address = record["file"] if record["file"].lower().startswith(("http:", "https:")) else ""
    return str(record["repository"] or address or _UNKNOWN)


def _sources(records: Sequence[Record]) -> tuple[list[str], dict[str, list[str]]]:
    """Return a sentence on what all the texts' sources share, and columns for the rest."""
    columns = {
        "Editor or edition": list(map(_edition, records)),
        "Source": list(map(_source, records)),
        "Licence": [record["licence"] or _UNKNOWN for record in records],
        "Status": [record["status"] for record in records],
    }
    alike = [
        f"the {key.lower()} is {cells[0]}" for key, cells in columns.items() if len(set(cells)) == 1
    ]
    said = [f"For every text, {'; '.join(alike)}."] if alike else []
    return said, {key: cells for key, cells in columns.items() if len(set(cells)) > 1}


def _borrowed_parts(name: str, credit: str, records: Sequence[Record]) -> Iterator[Part]:
    """Yield a paragraph on a borrowed set, and a table of its texts grouped by their editions."""
    words = count(sum(record["tokens"] for record in records), "word")
    size = f"{count(len(records), 'text')}, with {words}"
    yield (
        f"For comparison, the study borrows the set {name}: {size}. Any that the study has itself "
        f"were left out of it. {credit}"
    ).rstrip()
    titles: dict[tuple[str, str], list[str]] = {}
    for record in records:
        titles.setdefault((_edition(record), _source(record)), []).append(record["title"])
    rows = [["; ".join(own), *source] for source, own in titles.items()]
    caption = f"The texts of the borrowed set {name}, by edition."
    yield Grid(["Texts", "Editor or edition", "Source"], rows, words=(0, 1, 2), caption=caption)


def rebuilding_parts(snapshot: Snapshot, permutations: int) -> Iterator[Part]:
    """Yield the versions, seed, commands and file hashes that are needed to rebuild the report."""
    record = rebuilding(snapshot, permutations)
    yield (
        f"This report was made with workbench {record['workbench']} (Python {record['python']}, "
        f"NumPy {record['numpy']}) and seed {record['seed']}. With the study's folder, these "
        "commands give the same figures; --tables DIR adds each as a plain number."
    )
    yield Commands(record["commands"])
    hashes = [*record["files"].items(), *record["sets"].items()]
    caption = "The hashes by which to check that a copy of the study is the one reported here."
    yield Grid(["File or borrowed set", "SHA-256"], hashes, words=(0, 1), caption=caption)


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
