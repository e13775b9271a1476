"""This module builds a report's section on the control series, and the details at its end."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from workbench.analysis.protocol.projection import Projection
from workbench.analysis.protocol.removal import Removal
from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import CONTROLS, BlindControl, Series
from workbench.errors import listing
from workbench.questions.explore.presentation.axis import (
    alignment_grid,
    alignments,
    loadings_grid,
    texts_grid,
)
from workbench.questions.protocol.presentation.details import caption, details, markers_grid
from workbench.questions.protocol.presentation.mistakes import confusion, misses
from workbench.questions.protocol.presentation.pictures import axis_figure, series_figure
from workbench.questions.protocol.presentation.series import (
    LEGEND,
    Row,
    borrowings,
    first_of_each,
    series_grid,
    series_rows,
)
from workbench.questions.protocol.presentation.verdict import state
from workbench.questions.wording import family_title, percent
from workbench.render.parts import Drawing, Grid, Heading, Part
from workbench.study.snapshot import Snapshot
from workbench.text.usual_spellings import UsualSpellings


def style_parts(snapshot: Snapshot, series: Series, pictures: bool) -> Iterator[Part]:
    """Yield a report's section on style: the verdict's reasons and the table of the series."""
    if not series.runs:
        return
    rows = series_rows(series)
    if statement := state(series):
        yield from (statement.sentence, *statement.wants(), " ".join(statement.reasons))
    yield from series_figure(rows) if pictures else ()
    about = "Every test of the labels, beside the controls on known authors."
    yield replace(series_grid(rows), caption=f"{about} {LEGEND}")
    yield from borrowings(series)
    if pictures and series.target:
        yield from axis_figure(snapshot, series.target)


def _different_tests(series: Series) -> Iterator[tuple[Row, Separation]]:
    """Yield each distinct classification test of a series with its row, leaving out the reruns.

    A test that shuffles labels only within another column's classes counts as a repeat if it has
    the same texts as the unrestricted test. It makes the same predictions, and only its null
    differs.
    """
    seen = set()
    for row in series_rows(series):
        if row.run and isinstance(test := row.subject, Separation) and not row.check:
            if (key := (row.run, test.partition, frozenset(test.labels.items()))) not in seen:
                yield row, test
            seen.add(key)


def _is_control(row: Row) -> bool:
    return bool(row.run and row.run.plan.role in CONTROLS)


def style_details(series: Series, spellings: UsualSpellings) -> Iterator[Part]:
    """Yield the details for the end of a report: errors, markers, accuracies and first axes."""
    tests = list(_different_tests(series))
    for row, test in tests:
        if not _is_control(row):
            yield Heading(caption(row))
            yield from _about(
                row.said, [*confusion(test), misses(test), markers_grid(test, spellings)]
            )
    for row in first_of_each(series_rows(series)):
        own = isinstance(row.subject, Projection) and not (row.run and row.run.plan.borrowed)
        if own or isinstance(row.subject, Removal | BlindControl):
            yield Heading(caption(row))
            yield from _about(row.said, details(row, series.rules, spellings))
    if tests:
        yield Heading("Every test, by block and by text")
        yield _accuracies(tests)
    for run in series.runs:
        if run.axes and run.plan.role not in CONTROLS:
            yield Heading(f"The first axis of {run.plan.name}")
            shares = (f"{family_title(f).lower()} {a.variance[0]:.1%}" for f, a in run.axes.items())
            yield f"Its share of the variance: {', '.join(shares)}."
            grids = (
                alignment_grid(alignments(run)),
                loadings_grid(run.axes, spellings),
                texts_grid(run.axes, run.plan.sheet.get(run.plan.names, {})),
            )
            yield from _about(run.plan.name, grids)


def _about(test: str, parts: Iterable[Part]) -> Iterator[Part]:
    """Yield some parts, with the name of their test added to the caption of each table."""
    for part in parts:
        if isinstance(part, Grid | Drawing):
            caption = (part.caption or part.title or "Its figures").removesuffix(".")
            yield replace(part, caption=f"The test “{test}”. {caption}.")
        else:
            yield part


def _accuracies(tests: list[tuple[Row, Separation]]) -> Grid:
    rows = []
    for row, test in tests:
        every, name = list(test.families.values()), row.said
        missed = dict.fromkeys(miss.text for figures in every for miss in figures.misses)
        rows.append(
            [
                f"{row.run.plan.name} {name}" if row.run and row.run.neighbours else name,
                ", ".join(percent(figures.block_accuracy) for figures in every),
                percent(every[0].block_baseline),
                ", ".join(percent(figures.texts_right) for figures in every),
                percent(every[0].text_baseline),
                (listing(missed, 8) or "none") if _is_control(row) else "listed above",
            ]
        )
    headers = ["Test", "Blocks right", "Baseline", "Texts right", "Baseline", "Missed"]
    title = (
        "How many blocks and whole texts each test places rightly, with one figure for each kind "
        "of feature. A baseline is what always naming the commonest label would get."
    )
    return Grid(headers, rows, title, (0, 5))
