"""This module prints what the commands say about borrowed sets of control texts."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from workbench.console.bar import progress_line
from workbench.console.common import warn
from workbench.render.plain import one_line

if TYPE_CHECKING:
    from workbench.study.study import Study


def announce_downloads(names: Iterable[str]) -> None:
    """Print the name and size of each of these sets that has yet to be downloaded."""
    from workbench.study.bundled.controls import unfetched
    from workbench.study.bundled.sets import CONTROLS

    for name in unfetched(names):
        print(f"Fetching the set {name}: {CONTROLS[name].size}.", flush=True)


def tell_of_sets(study: "Study") -> None:
    """Print which controls the borrowed sets will give, or what they lack, without running any."""
    from workbench.questions.protocol.borrowed_plans import borrowed_plans
    from workbench.questions.protocol.presentation.sets import set_lines

    with progress_line() as progress:
        plans = borrowed_plans(study.load(progress).snapshot, 0, progress)
    for problem in dict.fromkeys(plan.problem for plan in plans if plan.problem):
        warn(problem)
    for line in set_lines(plans):
        print(one_line(line))
    if any(plan.unverified for plan in plans):
        print(one_line(f"`workbench verify {study.folder}` shows their opening words too."))
