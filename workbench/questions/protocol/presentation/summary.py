"""This module presents the control series as `workbench run` prints it."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.analysis.protocol.runs import Run
from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import Series
from workbench.errors import InputError
from workbench.questions.explore.presentation.axis import axis_parts
from workbench.questions.protocol.presentation.details import caption, details, left_out
from workbench.questions.protocol.presentation.mistakes import misses
from workbench.questions.protocol.presentation.reasons import by_text
from workbench.questions.protocol.presentation.series import (
    LEGEND,
    borrowings,
    first_of_each,
    series_lines,
    series_rows,
)
from workbench.questions.protocol.presentation.verdict import LIMIT, state
from workbench.questions.readers.presentation.provenance import provenance_lines
from workbench.questions.wording import against_guessing, unreachable
from workbench.render.parts import Drawing, Grid, Heading, Lead, Part
from workbench.study.snapshot import Snapshot


def series_warnings(series: Series) -> list[str]:
    """Return warnings, without repeats, of all that was left out, unmeasurable or doubtful."""
    found: list[str] = []
    for run in series.runs:
        found += [f"{run.plan.name}: {note}" for note in (*left_out(run), *by_text(run))]
        found += [f"{run.plan.name}: {note}" for note in _control_notes(run, series)]
    for row in series_rows(series):
        if row.run is None or row.check or row.number == "5":
            continue  # the verdict and the table already report these rows
        name, subject = row.run.plan.name, row.subject
        if isinstance(subject, InputError) and subject is not row.run.power:
            found.append(f"{name}: {subject}")
        elif isinstance(subject, Separation):
            found += [f"{name}: {note}" for note in subject.notes]
            if subject.mean.p is None:
                why = unreachable(subject.mean, series.rules.alpha, subject.shuffled)
                found.append(f"{row.said}: {why}")
    return list(dict.fromkeys(found))


def _control_notes(run: Run, series: Series) -> Iterator[str]:
    """Yield the reasons why a control may prove less than its passing suggests."""
    if run.passed is None or series.target is None:
        return
    own, target = run.plan.setting, series.target.plan.setting
    if run in series.foreign:
        yield "It is in another language than the study, so it does not count as a control."
    elif run.passed and own.block > target.block:
        yield f"It passed on blocks of {own.block:,}, and the study's have only {target.block:,}."
    if run.passed and run.separation and not run.neighbours and run.separation.effect < 0.3:
        yield f"It passed, but {against_guessing(run.separation)}."


def summary(snapshot: Snapshot, series: Series, width: int, full: bool) -> Iterator[Part]:
    """Yield the verdict, the table of the series, the labels' provenance and the reasons.

    With `full`, each result's details and each run's first axis follow the table. Otherwise only
    the missed texts do.
    """
    rows = series_rows(series)
    if statement := state(series):
        yield Lead(statement.sentence)
        yield from statement.wants()
    yield Drawing(series_lines(rows, width), snapshot.title)
    yield LEGEND
    yield from borrowings(series)
    for row in first_of_each(rows):
        if full:
            yield Heading(f"── {caption(row)}")
            yield from details(row, series.rules, snapshot.spellings)
        elif isinstance(row.subject, Separation) and row.depth < 2 and not row.check:
            missed = misses(row.subject)
            if isinstance(missed, Grid) and not (row.run and row.run.plan.borrowed):
                yield replace(missed, title=f"{caption(row)}. {missed.title}")
    for run in series.runs if full else ():
        if run.axes:
            yield Heading(f"── {run.plan.name}: the first axis")
            yield from axis_parts(run, snapshot.spellings)
    if lines := provenance_lines(snapshot):
        yield Heading("Labels")
        yield from lines
    if statement:
        yield Heading("Reasons for the verdict")
        yield from (*statement.reasons, LIMIT)
