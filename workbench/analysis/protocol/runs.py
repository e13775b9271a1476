"""This module carries out one run of the control series and applies its pass rule."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil

from workbench.analysis.explore.axis import Axis, find_axes
from workbench.analysis.features.corpus import SMALLEST_BLOCK, check_block
from workbench.analysis.methods.nulls import TIE
from workbench.analysis.prepared_corpus import Labeling, Setting
from workbench.analysis.protocol.alignment import Alignment, align
from workbench.analysis.protocol.checks import Check, rerun
from workbench.analysis.protocol.comparison import Comparison, Identical, compare
from workbench.analysis.protocol.neighbours import Neighbours, find_neighbours
from workbench.analysis.protocol.plan import Design, Plan, Rules
from workbench.analysis.protocol.power import Power, estimate_power, shape_of
from workbench.analysis.protocol.projection import Projection, project
from workbench.analysis.protocol.removal import Removal, remove
from workbench.analysis.protocol.separation import Separation, separate
from workbench.analysis.protocol.target import (
    Contest,
    Pointer,
    StyleFollows,
    contest,
    point,
    prevailing_rival,
)
from workbench.errors import InputError, attempt
from workbench.progress import Progress


@dataclass(frozen=True, eq=False)
class Run:
    """A run holds the results of one control, or of the study's own question (the target).

    Parts that the plan's role does not call for are empty.
    """

    plan: Design
    problem: InputError | None = None
    passed: bool | None = None  # only controls 1 to 3 pass or fail
    short: tuple[str, ...] = ()  # texts with no whole block
    separation: Separation | None = None  # of the names
    neighbours: Neighbours | None = None
    projection: Projection | InputError | None = None
    axes: dict[str, Axis] | None = None
    alignment: Alignment | None = None
    contest: Contest | None = None
    pointer: Pointer | None = None
    power: Power | InputError | None = None
    comparisons: tuple[Comparison | InputError | None, ...] = ()
    """Each rival has a comparison with the names, or None if the two are not held out alike."""
    removal: Removal | InputError | None = None
    checks: tuple[Check, ...] = ()

    @property
    def points_to(self) -> StyleFollows:
        """This says what the run's own figures show style to follow, whatever the controls say.

        It is "undecidable" for a run that is not a target, or that could not be carried out.
        """
        return self.pointer.answer if self.pointer else StyleFollows.UNDECIDABLE


def carry_out(
    plan: Plan, controls: Sequence[Plan], rules: Rules, full: bool, progress: Progress
) -> Run:
    """Carry out a plan and return its run, with any InputError recorded as the run's problem.

    Unless `full` is true, only what the verdict rests on is measured. `controls` are the plans that
    tell known authors apart. If `plan` is the study's own question (the target), its statistical
    power is estimated from one of them.
    """

    def measure() -> Run:
        if plan.problem:
            raise plan.problem
        check_block(plan.setting.block)
        _require_permutations(plan.setting)
        _require_length(plan)
        if plan.role == "target":
            run = _target(plan, controls, rules, full, progress)
        else:
            run = _control(plan, rules, progress)
        return _with_axis(plan, run, progress) if full and run.separation and not run.axes else run

    run = attempt(measure)
    if isinstance(run, InputError):
        run = Run(plan, run, passed=None if plan.role in ("target", "persona") else False)
    length = plan.prepared.corpus.length
    short = (t for t in (*plan.texts, *plan.held_out) if length[t] < plan.setting.block)
    return replace(run, plan=plan.design(), short=tuple(short))


def _require_permutations(setting: Setting) -> None:
    if setting.permutations < (least := ceil(1 / (setting.alpha + TIE)) - 1):
        cause = f"{setting.permutations:,} permutations cannot give p ≤ {setting.alpha:g}"
        remedy = f"Ask for {least:,} or more (--permutations), or raise alpha in [thresholds]."
        raise InputError("The null", cause, remedy)


def _require_length(plan: Plan) -> None:
    """Raise InputError if the labelled texts are too short to test.

    Without this check, the error would say that labels are missing.
    """
    length, block = plan.prepared.corpus.length, plan.setting.block
    said, works = plan.column(plan.names), plan.prepared.works(plan.setting)
    labelled = [text for text in plan.texts if text in said]

    def testable(texts: Iterable[str]) -> bool:
        sizes = Counter(label for label, _ in {(said[text], works[text]) for text in texts})
        return sum(size > 1 for size in sizes.values()) > 1

    whole = plan.prepared.whole(labelled, block)
    if (
        plan.role == "projected"
        or testable(whole)
        or not labelled
        or (whole and not testable(labelled))
    ):
        return
    short = sorted(length[text] for text in labelled if length[text] < block)
    how_many = f"{len(short):,} of the" if whole else "all"
    cause = (
        f"{how_many} {len(labelled):,} labelled texts are too short for a block of {block:,} "
        f"tokens (typically they have {short[len(short) // 2]:,})"
    )
    pooling = "each author's short texts into several longer ones, with `pool`."
    remedy = f"No block is under {SMALLEST_BLOCK}, so join {pooling}"
    if short[len(short) // 2] >= SMALLEST_BLOCK:
        remedy = f"Set block = {SMALLEST_BLOCK}, or join {pooling}"
    raise InputError(f'Column "{plan.names}"', cause, remedy)


def _control(plan: Plan, rules: Rules, progress: Progress) -> Run:
    prepared, setting = plan.prepared, plan.setting
    labels, said = plan.labels(plan.names), plan.sheet[plan.names]
    if plan.role == "projected":
        projection = project(prepared, labels, plan.held_out, said, setting, progress)
        reached = all(b.mean >= rules.projected - TIE for b in projection.bodies.values())
        return Run(plan, passed=reached and not projection.unprojected, projection=projection)
    if plan.role == "bounded":
        author = plan.author or ""
        foil = "the rest" if author == "the others" else "the others"
        said = {text: label if label == author else foil for text, label in said.items()}
        labels = {text: said[text] for text in labels}
    separation = separate(prepared, plan.names, labels, setting, progress)
    run = Run(plan, separation=separation, projection=_unseen(plan, separation, said, progress))
    if plan.role == "bounded":
        neighbours = find_neighbours(prepared, separation.labels, author, setting)
        closed = neighbours.mean.observed >= rules.neighbours - TIE
        return replace(
            run, neighbours=neighbours, passed=closed and neighbours.mean.within(rules.alpha)
        )
    if plan.role == "distinct":
        return replace(run, passed=separation.passes(rules.alpha))
    return run


def _unseen(
    plan: Plan, names: Separation, said: Labeling, progress: Progress
) -> Projection | InputError | None:
    if not plan.held_out:
        return None
    known = plan.undisputed(names.labels)
    return attempt(
        lambda: project(plan.prepared, known, plan.held_out, said, names.setting, progress)
    )


def _with_axis(plan: Plan, run: Run, progress: Progress) -> Run:
    axes = find_axes(plan.prepared, plan.texts, plan.setting, plan.held_out, plan.anchor, progress)
    labels = run.separation.labels if run.separation else {}
    return replace(
        run, axes=axes, alignment=align(plan.prepared, axes, plan.names, labels, plan.setting)
    )


def _target(
    plan: Plan, controls: Sequence[Plan], rules: Rules, full: bool, progress: Progress
) -> Run:
    result = contest(plan, rules, progress)
    power = None
    if (prevailing := prevailing_rival(result, rules)) or full:
        # A rival may label only some of the works, and it is on those that no names were found.
        test = prevailing[1] if prevailing else result.names
        # Control 2 shows how well authors are found, and nothing about groups of them.
        if not test.setting.by_whole_authors:
            power = attempt(lambda: _power(plan, test, controls, progress))
    pointer = point(result, power, rules)
    if plan.possible_parts:  # the figures may show no more than that a book resembles itself
        pointer = Pointer(StyleFollows.UNDECIDABLE, "possible parts")
    run = Run(
        plan,
        separation=result.names,
        axes=result.axes,
        alignment=result.alignment,
        contest=result,
        pointer=pointer,
        power=power,
    )
    if not full:
        return run
    prepared, setting, names = plan.prepared, plan.setting_for(plan.names), result.names.labels

    def against(rival: str) -> Comparison | InputError | None:
        if prepared.works(plan.setting_for(rival)) != prepared.works(setting):
            return None
        pair, labels = (plan.names, rival), plan.labels(rival)
        return attempt(lambda: compare(prepared, pair, names, labels, setting, progress))

    distinct = [r.partition for r in result.rivals if not isinstance(r.free, Identical)]
    removal = None
    if (removed := plan.remove) is not None:
        removal = attempt(lambda: remove(prepared, plan.names, names, removed, setting, progress))
    return replace(
        run,
        projection=_unseen(plan, result.names, plan.column(plan.names), progress),
        comparisons=tuple(against(rival) for rival in plan.rivals),
        removal=removal,
        checks=tuple(rerun(plan, distinct, progress)),
    )


def _power(plan: Plan, names: Separation, controls: Sequence[Plan], progress: Progress) -> Power:
    language = plan.prepared.corpus.language[next(iter(names.labels))]
    for control in controls:
        if control.vouches_for(plan) and not control.problem:
            shape = shape_of(plan.prepared, names.labels, plan.setting)
            labels = replace(control, setting=plan.setting).labels(control.names)
            return estimate_power(
                control.prepared, control.names, labels, shape, plan.setting, progress
            )
    cause = f"it is unknown without a control of distinct authors in this language ({language})"
    raise InputError("Power", cause, 'Add a run with role = "distinct" on such authors.')
