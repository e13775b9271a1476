"""This module runs the control series in order, checks the blind readers and gives the verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from workbench.analysis.features.spec import PROTOCOL
from workbench.analysis.protocol.agreement import Agreement, agree
from workbench.analysis.protocol.plan import Partitions, Plan, Rules
from workbench.analysis.protocol.runs import Run, carry_out
from workbench.analysis.protocol.target import StyleFollows
from workbench.progress import Progress, silent

ROLES = ("bounded", "distinct", "projected", "target", "persona")
CONTROLS = ROLES[:3]


@dataclass(frozen=True, eq=False)
class BlindControl:
    """This repeats the study's main test under the labels of a second, independent reader.

    It is control 5. `same_way` is true if both readers' labels lead to the same answer.
    """

    reader: str
    agreements: dict[str, Agreement]  # by partition
    run: Run
    agrees: bool  # every kappa reaches its threshold
    same_way: bool

    @property
    def passed(self) -> bool:
        """A blind control passes if the readers agree and both runs point to the same answer."""
        return self.agrees and self.same_way


@dataclass(frozen=True)
class Obstacle:
    """An obstacle is a reason why no verdict can be given, such as a control that failed."""

    kind: str  # unverified, unusable, parts, missing, failed, families, seal, no reader or reader
    subjects: tuple[str, ...]  # texts, a role, a run's name, partitions or a reader


@dataclass(frozen=True)
class Verdict:
    """This is the study's final answer on whether style follows the labels under test.

    `points_to` is what the main test's figures show. `answer` is the same, or "undecidable" if
    there is any obstacle, such as a failed control.
    """

    answer: StyleFollows
    points_to: StyleFollows
    obstacles: tuple[Obstacle, ...]


@dataclass(frozen=True, eq=False)
class Series:
    """A series holds all the runs of a study's protocol, and the verdict that they give.

    The runs are the controls, whose answers are known, and the targets, which ask the study's own
    question. `blind` repeats the first target under other readers' labels.
    """

    runs: tuple[Run, ...]
    blind: tuple[BlindControl, ...]
    verdict: Verdict | None
    rules: Rules
    full: bool  # with the checks that the verdict does not rest on

    @property
    def measured(self) -> bool:
        """This is true if at least one run was carried out without a problem."""
        return any(run.problem is None for run in self.runs)

    @property
    def foreign(self) -> list[Run]:
        """These control runs do not count, because their language is not the target's."""
        controls = [run for run in self.runs if run.plan.role in CONTROLS]
        return [
            run for run in controls if self.target and not run.plan.vouches_for(self.target.plan)
        ]

    @property
    def target(self) -> Run | None:
        """This is the first target run, which asks the study's question, if there is one."""
        return next((run for run in self.runs if run.plan.role == "target"), None)


def run_series(
    plans: Sequence[Plan],
    readers: Mapping[str, Partitions],
    rules: Rules,
    full: bool = True,
    progress: Progress = silent,
    broken: Sequence[str] = (),
) -> Series:
    """Carry out the plans in the order of `ROLES`, then the blind controls, and give a verdict.

    `readers` holds the labels of each blind reader, and `broken` names the readers whose sealed
    labels have been changed or lost. A series with no target has no verdict.
    """
    plans = _with_the_same_families(plans, progress)
    distinct = [plan for plan in plans if plan.role == "distinct"]

    def run(plan: Plan, full: bool) -> Run:
        def named(step: str, done: int, total: int) -> None:
            progress(f"{plan.name}: {step}", done, total)

        return carry_out(plan, distinct, rules, full, named)

    runs = tuple(run(plan, full) for plan in sorted(plans, key=lambda p: ROLES.index(p.role)))
    series = Series(runs, (), None, rules, full)
    if (target := series.target) is None:
        return series
    plan = next(plan for plan in plans if plan.role == "target")
    blind = tuple(
        _blind(
            reader, theirs, target, run(replace(plan, sheet={**plan.sheet, **theirs}), False), rules
        )
        for reader, sheet in readers.items()
        # A reader answers only for the partitions that they read.
        if (theirs := {name: sheet[name] for name in plan.by_analyst if sheet.get(name)})
    )
    return replace(series, blind=blind, verdict=_verdict(runs, target, blind, broken))


def _with_the_same_families(plans: Sequence[Plan], progress: Progress) -> list[Plan]:
    """Give every control the target's feature families, and drop those that a plan cannot count.

    A control vouches only for the families that it was run on.
    """
    progress("counting the features", 0, 0)
    counted = [plan if plan.role in CONTROLS else plan.countable() for plan in plans]
    target = next((plan for plan in counted if plan.role == "target"), None)

    def control(plan: Plan) -> Plan:
        progress(f"{plan.name}: counting the features", 0, 0)
        if target and (families := target.setting.families) != plan.setting.families:
            overruled = plan.setting.families != PROTOCOL
            plan = replace(
                plan, setting=replace(plan.setting, families=families), overruled=overruled
            )
        return plan.countable()

    return [control(plan) if plan.role in CONTROLS else plan for plan in counted]


def _blind(reader: str, read: Partitions, ours: Run, theirs: Run, rules: Rules) -> BlindControl:
    plan = ours.plan
    texts = (*plan.texts, *plan.held_out)
    agreements = {}
    for partition in read:
        sheets = (run.plan.sheet.get(partition, {}) for run in (ours, theirs))
        agreements[partition] = agree(*({t: s[t] for t in texts if t in s} for s in sheets))
    agrees = all(a.kappa is not None and a.kappa >= rules.kappa for a in agreements.values())
    return BlindControl(reader, agreements, theirs, agrees, ours.points_to == theirs.points_to)


def _verdict(
    runs: Sequence[Run], target: Run, blind: Sequence[BlindControl], broken: Sequence[str]
) -> Verdict:
    controls = [r for r in runs if r.plan.role in CONTROLS and r.plan.vouches_for(target.plan)]
    plans = [run.plan for run in (*controls, target)]
    unread = [p for p in target.plan.by_analyst if all(p not in b.agreements for b in blind)]
    obstacles = [
        Obstacle("unusable", tuple(dict.fromkeys(t for p in plans for t in p.unusable))),
        Obstacle("parts", tuple(dict.fromkeys(t for p in plans for t in p.possible_parts))),
        Obstacle("unverified", tuple(dict.fromkeys(t for p in plans for t in p.unverified))),
        Obstacle("missing", tuple(r for r in CONTROLS if all(p.role != r for p in plans))),
        Obstacle("failed", tuple(run.plan.name for run in controls if not run.passed)),
        Obstacle("families", tuple(run.plan.name for run in controls if run.plan.left_out)),
        Obstacle("no reader", () if broken else tuple(unread)),
        # Every reader counts: choosing the agreeable one would undo the control.
        Obstacle("seal", tuple(broken) if target.plan.by_analyst else ()),
        Obstacle("reader", tuple(control.reader for control in blind if not control.passed)),
    ]
    standing = tuple(obstacle for obstacle in obstacles if obstacle.subjects)
    answer = StyleFollows.UNDECIDABLE if standing else target.points_to
    return Verdict(answer, target.points_to, standing)
