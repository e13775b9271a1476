"""The names against their rivals, and what those figures point to."""

from dataclasses import dataclass

from workbench.analysis.alignment import Alignment, align
from workbench.analysis.axis import Axis, find_axes
from workbench.analysis.comparison import Identical, shared_labels
from workbench.analysis.instrument import Labeling
from workbench.analysis.nulls import holm
from workbench.analysis.plan import Plan, Rules, attempt
from workbench.analysis.power import Power
from workbench.analysis.separation import Separation, separate
from workbench.errors import InputError
from workbench.progress import Progress, silent

Outcome = Separation | InputError


@dataclass(frozen=True, eq=False)
class Rival:
    partition: str
    free: Outcome
    adjusted_p: float | None  # Holm, across the rivals
    within_names: Outcome  # or among whole names, if `by_name`
    by_name: bool  # every name lies inside one of its classes
    names_within: Outcome
    alignment: Alignment | InputError
    names_share: float | None  # the names' share of the first axis on the texts both label
    holds: bool


@dataclass(frozen=True, eq=False)
class Contest:
    names: Separation
    alignment: Alignment
    axes: dict[str, Axis]
    rivals: tuple[Rival, ...]
    names_hold: bool


@dataclass(frozen=True)
class Pointer:
    """What the figures point to, by which rule, and the rival concerned."""

    answer: str  # names, other, both or undecidable
    rule: str
    rival: str | None = None


def significant(outcome: Outcome, alpha: float) -> bool:
    return isinstance(outcome, Separation) and outcome.mean.within(alpha)


def p_of(outcome: Outcome) -> float | None:
    return outcome.mean.p if isinstance(outcome, Separation) else None


def contest(plan: Plan, progress: Progress = silent) -> Contest:
    instrument, setting = plan.instrument, plan.setting
    labels = plan.labels(plan.names)
    names = separate(instrument, plan.names, labels, setting, progress)
    axes = find_axes(instrument, plan.texts, setting, plan.held_out, plan.anchor, progress)

    def free(rival: str) -> Outcome:
        def test() -> Separation:
            shared_labels((plan.names, rival), names.labels, plan.labels(rival))
            return separate(instrument, rival, plan.labels(rival), setting, progress)

        return attempt(test)

    frees = [free(rival) for rival in plan.rivals]
    adjusted = holm([p_of(outcome) for outcome in frees])
    rivals = tuple(
        _rival(plan, names.labels, axes, partition, outcome, p, progress)
        for partition, outcome, p in zip(plan.rivals, frees, adjusted, strict=True)
    )
    tests = [names, *(rival.names_within for rival in rivals)]
    return Contest(
        names=names,
        alignment=align(instrument, axes, plan.names, plan.sheet[plan.names], setting),
        axes=axes,
        rivals=rivals,
        names_hold=all(significant(test, setting.alpha) for test in tests),
    )


def _rival(
    plan: Plan,
    names: Labeling,
    axes: dict[str, Axis],
    partition: str,
    free: Outcome,
    adjusted_p: float | None,
    progress: Progress,
) -> Rival:
    instrument, setting = plan.instrument, plan.setting
    shared = attempt(lambda: shared_labels((plan.names, partition), names, plan.labels(partition)))
    if isinstance(shared, InputError):
        return Rival(partition, shared, None, shared, False, shared, shared, None, False)
    name, rival = shared
    by_name = len({(name[text], rival[text]) for text in name}) == len(set(name.values()))
    restriction = {"among" if by_name else "within": name}
    within_names = attempt(
        lambda: separate(instrument, partition, rival, setting, progress, **restriction)
    )
    names_within = attempt(
        lambda: separate(instrument, plan.names, name, setting, progress, within=rival)
    )
    names_on_shared = attempt(lambda: align(instrument, axes, plan.names, name, setting))
    alpha = setting.alpha
    return Rival(
        partition=partition,
        free=free,
        adjusted_p=adjusted_p,
        within_names=within_names,
        by_name=by_name,
        names_within=names_within,
        alignment=attempt(
            lambda: align(instrument, axes, partition, plan.sheet[partition], setting)
        ),
        names_share=(
            names_on_shared.share.observed if isinstance(names_on_shared, Alignment) else None
        ),
        holds=adjusted_p is not None and adjusted_p <= alpha and significant(within_names, alpha),
    )


def displacers(result: Contest, rules: Rules) -> list[Rival]:
    """Rivals that hold, and within which the names show nothing. Only power can confirm them."""
    return [r for r in result.rivals if r.holds and (p_of(r.names_within) or 0) > rules.absent]


def point(result: Contest, power: Power | InputError | None, rules: Rules) -> Pointer:
    """The first line of the verdict table that fits."""
    for rival in result.rivals:
        # Names with no p inside the rival have too few labelings there, or none.
        no_room = p_of(rival.names_within) is None
        if isinstance(rival.free, Identical) or (significant(rival.free, rules.alpha) and no_room):
            return Pointer("undecidable", "confounded", rival.partition)
    displacing = displacers(result, rules)
    if displacing and isinstance(power, Power) and power.share >= rules.power:
        return Pointer("other", "displaced", displacing[0].partition)
    if result.names_hold:
        for rival in result.rivals:
            measured = rival.holds and isinstance(rival.alignment, Alignment)
            if measured and _share(rival) > (rival.names_share or 0):
                return Pointer("both", "larger share", rival.partition)
        if not result.alignment.share.within(rules.alpha):
            return Pointer("both", "unexplained axis")
        return Pointer("names", "names hold")
    if displacing:
        return Pointer("undecidable", "low power", displacing[0].partition)
    if result.names.mean.p is None:
        return Pointer("undecidable", "too few works")
    if not result.names.mean.within(rules.alpha):
        return Pointer("undecidable", "names not found")
    failed = next(r for r in result.rivals if not significant(r.names_within, rules.alpha))
    rule = "untested rival" if p_of(failed.names_within) is None else "names in doubt"
    return Pointer("undecidable", rule, failed.partition)


def _share(rival: Rival) -> float:
    return rival.alignment.share.observed if isinstance(rival.alignment, Alignment) else 0.0
