"""This module describes the sets of controls that a study borrows."""

from collections.abc import Iterable

from workbench.analysis.protocol.plan import Design
from workbench.errors import listing
from workbench.study.bundled.design import RULE


def set_lines(every: Iterable[Design]) -> list[str]:
    """Return a line for each borrowed corpus, naming its runs and any texts left out of it."""
    sets: dict[str, list[Design]] = {}
    for plan in every:
        if plan.borrowed and not plan.problem:
            sets.setdefault(plan.borrowed, []).append(plan)
    lines = []
    for lender, plans in sets.items():
        line = f"Borrowed from {lender}: {'; '.join(plan.name for plan in plans)}."
        if shared := plans[0].shared:
            line += f" Left out of it, since the study has them too: {listing(shared)}."
        if unlike := plans[0].other_metres:
            line += f" Left out, as not in the study's metre: {listing(unlike, 4)}."
        if designed := [plan.name for plan in plans if plan.designed]:
            line += f" These controls were chosen by a rule: {'; '.join(designed)}. {RULE}"
        lines.append(line)
    return lines
