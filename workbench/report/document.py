"""The report: everything that the protocol requires of one, in order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import Series
from workbench.errors import InputError
from workbench.report.authorship.disputed import disputed_parts
from workbench.report.explore.axis import axis_parts
from workbench.report.explore.views import kept_parts
from workbench.report.labels.provenance import provenance_lines
from workbench.report.labels.readers import pair_parts
from workbench.report.protocol.details import caption, details, null_parts
from workbench.report.protocol.pictures import axis_figure, series_figure
from workbench.report.protocol.series import (
    LEGEND,
    Row,
    borrowings,
    first_of_each,
    series_grid,
    series_rows,
)
from workbench.report.protocol.verdict import state
from workbench.report.record import LIMITS, corrections, negative_results, rebuilding, text_records
from workbench.report.render.parts import Grid, Heading, Part
from workbench.report.seams.pinned import divisions_parts, pinned_parts
from workbench.report.wording import count, family_title, family_words, percent, threshold
from workbench.study.authorship.disputed import Case
from workbench.study.bundled.controls import control_studies
from workbench.study.explore.views import Exploration
from workbench.study.labels.pairs import ReaderPair
from workbench.study.seams.scans import Localization
from workbench.study.snapshot import Snapshot

_NO_TARGET = "There is no target, so no verdict."


@dataclass(frozen=True)
class Section:
    title: str
    parts: list[Part]


@dataclass(frozen=True)
class Kept:
    """What study.toml keeps for the report, beside its runs."""

    cases: Sequence[Case] = ()
    views: Sequence[Exploration | InputError] = ()
    divisions: Sequence[Localization | InputError] = ()


def sections(
    snapshot: Snapshot,
    series: Series,
    permutations: int,
    pairs: list[ReaderPair],
    kept: Kept,
    pictures: bool,
) -> list[Section]:
    rows = series_rows(series)
    statement = state(series)
    found: dict[str, Iterable[Part]] = {
        "Verdict": statement.paragraphs()
        if statement
        else []
        if snapshot.has_more_to_report
        else [_NO_TARGET],
        "Disputed texts": disputed_parts(snapshot, kept.cases, pictures),
        "Who wrote which part": divisions_parts(kept.divisions, pictures),
        "Views of the corpus": kept_parts(kept.views, pictures),
        "The control series": _series(rows, series, permutations, pictures) if series.runs else (),
        "Negative results": negative_results(snapshot, series) or ["None."],
        "Corrections": corrections(snapshot) or ["The journal records none."],
        "The first axis": _axes(series, pictures),
        "Labels and their provenance": _labels(snapshot, pairs),
        "Pinned seams": pinned_parts(snapshot, pictures),
        "Limits": LIMITS,
        "Each run in detail": _details(rows, series),
        "Texts": _texts(snapshot),
        "Rebuilding this report": _rebuilding(snapshot, permutations),
    }
    return [Section(title, own) for title, parts in found.items() if (own := list(parts))]


def _series(rows: list[Row], series: Series, permutations: int, pictures: bool) -> Iterator[Part]:
    yield series_grid(rows)
    yield LEGEND
    yield from borrowings(series)
    rules = series.rules
    yield (
        "Each text is cut into blocks, and each block goes to the nearest class centroid, with "
        "vocabulary and scaling fitted without the block's own work. A null "
        f"is the mean ± sd over {permutations:,} permutations of whole works' labels, or over all "
        "of them where there are fewer; ten times as many, up to 10,000, are drawn for a p near "
        "its threshold. An interval is from a paired bootstrap of works."
    )
    used = dict.fromkeys(family for run in series.runs for family in run.plan.setting.families)
    described = [[family_title(family.name), family_words(family)] for family in used]
    yield Grid(["Family", "Counts"], described, "The families of features", (0, 1))
    yield (
        f"Thresholds: p ≤ {threshold(rules.alpha)}; control 1 needs "
        f"{threshold(rules.neighbours)} of nearest neighbours, control 3 "
        f"{percent(rules.projected)} of each label's blocks, and control 5 a kappa of "
        f"{threshold(rules.kappa)}. The names are absent within a rival at "
        f"p > {threshold(rules.absent)}, given a power of {percent(rules.power)}."
    )
    if pictures:
        yield from series_figure(rows)


def _details(rows: list[Row], series: Series) -> Iterator[Part]:
    answered = set()
    for row in first_of_each(rows):
        of_run = f"{row.run.plan.name}: " if row.run and row.depth else ""
        yield Heading(of_run + caption(row))
        if row.run and isinstance(test := row.subject, Separation) and not row.check:
            key = row.run, test.partition, frozenset(test.labels.items())
            if key in answered:
                yield f"The confusion and misses are those of {test.partition} above."
                yield from null_parts(test)
                continue
            answered.add(key)
        yield from details(row, series.rules)


def _axes(series: Series, pictures: bool) -> Iterator[Part]:
    for run in sorted(series.runs, key=lambda run: run.contest is None):
        if run.axes and isinstance(run.separation, Separation):
            yield Heading(f"{run.plan.name} · blocks of {run.plan.setting.block:,}")
            if pictures and run.contest:
                yield axis_figure(run)
            yield from axis_parts(run)


def _labels(snapshot: Snapshot, pairs: list[ReaderPair]) -> Iterator[Part]:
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
    sheet = snapshot.labels.analyst
    rows = [
        [text, *(labels.get(text, "") for labels in sheet.values())]
        for text in snapshot.catalogue.ids
    ]
    yield Grid(["Text", *sheet], rows, "The analyst's labels", tuple(range(len(sheet) + 1)))


def _texts(snapshot: Snapshot) -> Iterator[Part]:
    lenders = control_studies(snapshot)
    for lender, records in text_records(snapshot).items():
        yield from filter(None, [lender and lenders[lender].manifest.credit])
        title = f"Borrowed controls: {lender}" if lender else "The study's own texts"
        rows = [
            [
                each["id"],
                each["title"],
                each["edition"] or "not stated",
                each["repository"] or "not stated",
                f"{each['tokens']:,}",
                each["opening"],
                each["status"],
            ]
            for each in records
        ]
        headers = ["Text", "Title", "Edition", "Repository", "Tokens", "Opening words", "Status"]
        total = f"{count(len(rows), 'text')}, {sum(each['tokens'] for each in records):,} tokens"
        yield Grid(headers, rows, f"{title} ({total})", (0, 1, 2, 3, 5, 6))


def _rebuilding(snapshot: Snapshot, permutations: int) -> Iterator[Part]:
    record = rebuilding(snapshot, permutations)
    yield (
        f"Made with workbench {record['workbench']} (Python {record['python']}, NumPy "
        f"{record['numpy']}) and seed {record['seed']}. With the study's folder, these commands "
        "give the same figures:"
    )
    yield Grid(["Command"], [[command] for command in record["commands"]])
    yield Grid(["File", "SHA-256"], list(record["files"].items()), "The study's files", (0, 1))
    if sets := list(record["sets"].items()):
        yield Grid(["Set", "SHA-256"], sets, "The borrowed sets", (0, 1))
    sources = {
        (each["file"], each["licence"] or "not stated", each["sha256"]): None
        for records in text_records(snapshot).values()
        for each in records
    }
    yield Grid(["Source", "Licence", "SHA-256"], list(sources), "Sources", (0, 1, 2))
