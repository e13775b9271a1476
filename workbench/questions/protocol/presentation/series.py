"""This module lays out the control series as one table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from rich.cells import cell_len, set_cell_size

from workbench.analysis.protocol.checks import Check
from workbench.analysis.protocol.comparison import Comparison
from workbench.analysis.protocol.neighbours import Neighbours
from workbench.analysis.protocol.power import Power
from workbench.analysis.protocol.projection import Projection
from workbench.analysis.protocol.removal import Removal
from workbench.analysis.protocol.runs import Run
from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import CONTROLS, BlindControl, Series
from workbench.analysis.protocol.target import Contest
from workbench.errors import InputError
from workbench.questions.protocol.presentation.sets import set_lines
from workbench.questions.wording import (
    MEAN,
    NONE,
    ROLE_NUMBERS,
    abbreviations,
    family_title,
    figure,
    kappa,
    null_of,
    p_value,
    percent,
    power_share,
)
from workbench.render.cutting import distinct
from workbench.render.parts import Grid
from workbench.render.plain import one_line
from workbench.study.bundled.sets import advice

RowResult = (
    Separation | Neighbours | Projection | Comparison | Removal | Power | BlindControl | InputError
)

LEGEND = (
    "A figure is the share of an unseen work's blocks that get their right label, each label "
    "counting alike. In control 1 it is the share of the author's works that lie nearest to "
    "another of them. Beside it is what shuffled labels give (mean ± sd); a difference has its 95% "
    "interval there. Guess is what guessing gets, and a figure no higher is no result. p is that "
    "of the mean, and ~ marks a borderline one. ✓ passed, ✗ failed, ! needs attention."
)
REMOVAL = "matched removal"
_LEAST_HEADING = 22
_MISSING = {
    "bounded": ("Bounded author", "one undoubted author against others"),
    "distinct": ("Distinct authors", "known authors who share a genre"),
    "projected": ("Projected", "known attributions held out of training"),
}
# Titles name rows in exported tables, so they cannot change. These plainer ones are shown instead.
_PLAIN = {
    "Bounded author": "One known author",
    "Distinct authors": "Known authors",
    "Projected": "Unseen works",
    "Persona": "One author's voices",
    "against the foil": "against other authors",
    "held out": "unseen works",
    REMOVAL: "without some texts",
}
_CHECKS = {
    "inside class": "{partition} in {where}",
    "by text": "{partition}, by text",
    "as printed": "{partition}, not normalised",
    "inside edition": "{partition} in {where}",
}


@dataclass(frozen=True, eq=False)
class Row:
    """This is one row of the control series' table: a result and its formatted figures."""

    title: str
    subject: RowResult
    run: Run | None = None
    mark: str = " "
    number: str = ""
    works: str = ""
    figures: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """This maps each family, and MEAN for their mean, to the formatted figure and its null."""
    guess: str = ""  # the balanced accuracy of guessing
    p: str = ""
    note: str = ""  # in place of figures
    check: Check | None = None
    depth: int = 0
    twins: int = 0  # how many earlier rows have the same name: a partition may be called "power"
    plain: str = ""  # shown in place of the title
    drawn: tuple[float, float, float] | None = None  # the figure, and the range of chance

    @property
    def key(self) -> str:
        """This identifies the row across reruns, so that a cursor can stay on it."""
        run = self.run.plan.name if self.run else ""
        return row_key(run, self.depth, self.title) + "\n" * self.twins

    @property
    def said(self) -> str:
        """This is the title that users see, in plainer words where the row has them."""
        return self.plain or _PLAIN.get(self.title, self.title)

    @property
    def heading(self) -> str:
        """This is the row's first cell: its mark, its control number and its indented title."""
        return f"{self.mark} {self.number or ' '} {' ' * self.depth}{one_line(self.said)}"


def row_key(run: str, depth: int, title: str) -> str:
    return f"{run}/{depth}/{title}"


def row_of(title: str, subject: RowResult, run: Run | None = None, depth: int = 1) -> Row:
    """Return a table row for a result, with its figures formatted to suit the kind of result."""
    row = Row(title, subject, run, depth=depth)
    match subject:
        case Separation() | Neighbours():
            nulls = {**subject.nulls, MEAN: subject.mean}
            figures = {name: (figure(n.observed), null_of(n)) for name, n in nulls.items()}
            mark, p = "!" if subject.mean.p is None else " ", p_value(subject.mean.p)
            if run and subject.mean.near(run.plan.setting.alpha):
                p = f"~{p}"
            guess = figure(subject.chance) if isinstance(subject, Separation) else ""
            row = replace(row, drawn=(subject.mean.observed, *subject.mean.central()))
            if isinstance(subject, Separation) and subject.setting.by_whole_authors and depth < 2:
                row = replace(row, plain=f"{title}, by whole {subject.setting.held_out_by}s")
            return replace(
                row, mark=mark, works=str(subject.works), figures=figures, guess=guess, p=p
            )
        case Comparison():
            signed = partial(figure, signed=True)
            figures = {
                name: (signed(gap.value), f"{signed(gap.low)}…{signed(gap.high)}")
                for name, gap in {**subject.families, MEAN: subject.mean}.items()
            }
            return replace(row, works=str(subject.works), figures=figures)
        case Removal():
            figures = {
                name: (figure(spread.real), f"{figure(spread.mean)}±{figure(spread.sd)}")
                for name, spread in {**subject.families, MEAN: subject.mean}.items()
            }
            return replace(row, works=str(subject.remainder.works), figures=figures)
        case Power():
            return replace(
                row, note=f"{power_share(subject)}: known authors found in as little text"
            )
        case InputError():
            return replace(row, mark="!", note=subject.cause)
    return row


def series_rows(series: Series) -> list[Row]:
    """Return all the rows of a series in the protocol's order, with rows for missing controls."""
    rows: list[Row] = []
    for role in ROLE_NUMBERS:
        runs = [run for run in series.runs if run.plan.role == role]
        if series.target and role in CONTROLS and all(run in series.foreign for run in runs):
            rows.append(_missing(role, min(series.target.plan.languages)))
        for run in runs:
            first, *rest = _run_rows(run)
            mark = first.mark if run.passed is None else "✓" if run.passed else "✗"
            title = f"{first.title}, by text" if run.plan.setting.unit == "text" else first.title
            first = replace(first, title=title, number=ROLE_NUMBERS[role], mark=mark, depth=0)
            if run in series.foreign:
                first = replace(first, mark="!", title=f"{title} (other language)")
            rows += [first, *rest]
        if role == "target":
            rows += _blind_rows(series)
    seen: Counter[str] = Counter()
    for place, row in enumerate(rows):
        rows[place] = replace(row, twins=seen[row.key])
        seen[row.key] += 1
    return rows


def borrowings(series: Series) -> list[str]:
    """Return sentences that say which runs use borrowed texts and not the study's own."""
    return set_lines(run.plan for run in series.runs)


def first_of_each(rows: list[Row]) -> list[Row]:
    """Return the rows without any whose result is the same object as that of the row above.

    The rows of a projection, for example, all share one result.
    """
    return [row for i, row in enumerate(rows) if not i or row.subject is not rows[i - 1].subject]


def _missing(role: str, language: str) -> Row:
    title, what = _MISSING[role]
    remedy = f'{advice(language)} This one has role = "{role}": {what}.'
    error = InputError(
        f"Control {ROLE_NUMBERS[role]}", "missing, so there can be no verdict", remedy
    )
    return replace(row_of(title, error, depth=0), number=ROLE_NUMBERS[role])


def _run_rows(run: Run) -> Iterator[Row]:
    name = run.plan.name
    if run.problem:
        yield row_of(name, run.problem, run)
    elif run.neighbours and run.separation:
        neighbours, row = run.neighbours, row_of(name, run.neighbours, run)
        counts = {
            name: (f"{neighbours.inside(name)}/{neighbours.works}", null_of(null))
            for name, null in neighbours.nulls.items()
        }
        yield replace(row, figures={**row.figures, **counts})
        yield row_of("against the foil", run.separation, run)
    elif run.contest:
        yield from _target_rows(run, run.contest)
    elif run.separation:
        yield row_of(name, run.separation, run)
    if isinstance(run.projection, InputError):
        yield row_of("held out", run.projection, run)
    elif run.projection:
        yield from _projection_rows("held out" if run.separation else name, run.projection, run)


def _projection_rows(title: str, projection: Projection, run: Run) -> Iterator[Row]:
    note = f"share of {len(projection.texts)} held-out texts' blocks, by label"
    if not projection.bodies:
        kind = (
            "of other labels" if any(t.label for t in projection.texts.values()) else "unlabelled"
        )
        note = f"{len(projection.texts)} {kind}: the details say where they go"
    elif projection.unprojected and run.plan.role == "projected":
        note = f"untested on one side: nothing of {', '.join(projection.unprojected)} is held out"
    yield Row(title, projection, run, note=note, depth=1)
    for label, body in projection.bodies.items():
        shares = {**body.shares, MEAN: body.mean}.items()
        figures = {name: (percent(share), percent(projection.chance)) for name, share in shares}
        row = Row(f"to {label}", projection, run, works=str(body.works), figures=figures)
        drawn = body.mean, projection.chance, projection.chance
        yield replace(row, depth=2 if run.separation else 1, drawn=drawn)


def _held(row: Row, holds: bool) -> Row:
    return replace(row, mark="✓") if holds else row


def _target_rows(run: Run, contest: Contest) -> Iterator[Row]:
    names = run.plan.names
    yield _held(row_of(f"{run.plan.name}: {names}", contest.names, run), contest.names_hold)
    for rival in contest.rivals:
        yield row_of(f"{names} within {rival.partition}", rival.names_within, run, 2)
    for rival in contest.rivals:
        yield _held(row_of(rival.partition, rival.free, run), rival.holds)
        if rival.within_names is rival.free:
            continue
        how = "among whole names" if rival.by_name else f"within {names}"
        row = row_of(f"{rival.partition} {how}", rival.within_names, run, 2)
        yield (
            replace(row, plain=f"{rival.partition}, shuffled by {names}") if rival.by_name else row
        )
    for rival, comparison in zip(contest.rivals, run.comparisons, strict=False):
        if comparison:
            yield row_of(f"{rival.partition} − {names}", comparison, run)
    if run.power:
        yield row_of("power", run.power, run)
    if run.removal:
        yield row_of(REMOVAL, run.removal, run)
    for check in run.checks:
        title = _CHECKS[check.kind].format(partition=check.partition, where=check.where)
        yield replace(row_of(title, check.outcome, run), check=check)


def _blind_rows(series: Series) -> Iterator[Row]:
    target = series.target
    obstacles = {o.kind: o.subjects for o in series.verdict.obstacles} if series.verdict else {}
    for reader in obstacles.get("seal", ()):
        error = InputError("Control 5", "the seal is broken", "`workbench blind` can restore it.")
        yield replace(row_of(f"Blind: {reader}", error, target, 0), number="5")
    if "no reader" in obstacles:
        remedy = "Have someone else label the texts blind, with `workbench blind`."
        error = InputError("Control 5", "no second reader yet", remedy)
        yield replace(row_of("Blind labels", error, target, 0), number="5")
    for control in series.blind:
        kappas = ", ".join(kappa(agreement.kappa) for agreement in control.agreements.values())
        way = "the same way" if control.same_way else "another way"
        mark = "✓" if control.passed else "✗"
        note = f"kappa {kappas}; the figures point {way}"
        yield Row(f"Blind: {control.reader}", control, control.run, mark, "5", note=note)
        if contest := control.run.contest:
            theirs = {control.run.plan.names: contest.names} | {
                rival.partition: rival.free for rival in contest.rivals
            }
            for partition in control.agreements:
                yield row_of(f"{partition} by {control.reader}", theirs[partition], control.run)


def families_in(rows: Iterable[Row]) -> list[str]:
    """Return the names of the feature families for which any of these rows has figures."""
    return list(dict.fromkeys(name for row in rows for name in row.figures if name != MEAN))


def series_grid(rows: list[Row]) -> Grid:
    """Tabulate the rows with every figure beside its own null, which needs a report's width."""
    names = [*families_in(rows), MEAN]

    def cells(row: Row) -> list[str]:
        pairs = ["{} ({})".format(*row.figures[n]) if n in row.figures else "" for n in names]
        block = f"{row.run.plan.setting.block:,}" if row.run and row.works else ""
        return [
            row.heading,
            row.works,
            block,
            *pairs,
            row.guess,
            row.p or (row.works and NONE),
            row.note,
        ]

    headers = [
        "Test",
        "Works",
        "Block",
        *(f"{family_title(n)} (shuffled)" for n in names),
        "Guess",
        "p",
        "",
    ]
    return Grid(headers, list(map(cells, rows)), words=(0, len(headers) - 1))


def cut_headings(headings: list[str], width: int) -> list[str]:
    """Cut headings to `width`, so that different headings stay different and equal ones equal."""
    different = list(dict.fromkeys(headings))
    short = dict(zip(different, distinct(different, width), strict=True))
    return [short[heading] for heading in headings]


def series_lines(rows: list[Row], width: int) -> list[str]:
    """Return a header and a line for each row, for a terminal.

    If `width` allows, each family's null is shown. Otherwise only the null of the mean is.
    """
    names = [*families_in(rows), MEAN]
    wide = width >= 40 + sum(max(len(name), 8) + 12 for name in names)
    fit = len(names) if wide else max(width - _LEAST_HEADING - 29, 18) // 6
    hidden, names = names[fit:-1], [*names[:-1][:fit], MEAN]
    short = abbreviations(names)

    def cell(name: str, shown: str, null: str) -> str:
        if wide:
            return f"{shown} {null:>9}".rjust(max(len(name), 5) + 12)
        return f"{shown:>6}{null:>11}" if name == MEAN else f"{shown:>6}"

    def line(heading: str, works: str, cells: list[str], guess: str, p: str, note: str = "") -> str:
        figures = f"{works:>5}{''.join(cells)}{f'{guess:>6}' if roomy else ''}{p:>6}"
        return f"{set_cell_size(heading, room)} {one_line(note) or figures}".rstrip()

    titles = [cell(n, family_title(n) if wide else short[n], "Chance") for n in names]
    longest = max((cell_len(row.heading) for row in rows), default=0)
    spare = width - sum(map(len, titles)) - 12
    roomy = spare - 6 >= min(longest, _LEAST_HEADING + 2)
    room = max(min(spare - 6 * roomy, longest + 1), _LEAST_HEADING)
    lines = [
        line(
            f"    Run ({len(hidden)} more inside)" if hidden else "    Run",
            "Works",
            titles,
            "Guess",
            "p",
        )
    ]
    for row, heading in zip(rows, cut_headings([r.heading for r in rows], room), strict=True):
        cells = [cell(name, *row.figures.get(name, ("", ""))) for name in names]
        lines.append(line(heading, row.works, cells, row.guess, row.p, row.note))
    return lines
