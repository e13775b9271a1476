"""This module writes the quotable account of how the protocol was run."""

from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import Series
from workbench.questions.protocol.presentation.verdict import time_sentences
from workbench.questions.wording import (
    authors_allowed_for,
    family_words,
    joined,
    percent,
    threshold,
)


def protocol_method(series: Series, permutations: int) -> str:
    """Return a paragraph that describes the tests and thresholds of a series that has a run."""
    run, rules = series.target or series.runs[0], series.rules
    plan, tests = (
        run.plan,
        [run.separation, *(rival.free for rival in (run.contest.rivals if run.contest else ()))],
    )
    allowances = (authors_allowed_for(test) for test in tests if isinstance(test, Separation))
    allowed = "".join(
        f"{sentence} " for sentence in (*allowances, *time_sentences(run)) if sentence
    )
    unit, counted = (
        plan.setting_for(plan.names).held_out_by,
        joined(map(family_words, plan.setting.families)),
    )
    within = (
        f", and again with shuffles only within each {joined(plan.rivals)}" if plan.rivals else ""
    )
    return (
        f"Following Sharks (2026), texts were cut into blocks of {plan.setting.block:,} tokens, "
        f"described by {counted}. Each {unit} was held out in turn, and its blocks given to the "
        f"nearest centroid of {plan.names}, with vocabulary and z-scores fitted without it. The "
        f"mean balanced accuracy was compared with {permutations:,} permutations of whole "
        f"{unit}s' labels (all of them, where there were fewer; up to 10,000 for a p near its "
        f"threshold){within}, at p ≤ {threshold(rules.alpha)}. It also had to come a tenth of the "
        f"way from guessing to always being right, or be twice that of guessing. {allowed}"
        "Intervals are from a paired "
        f"bootstrap. A verdict required three controls on known authors: "
        f"{threshold(rules.neighbours)} of one author's works nearest to each other, several "
        f"authors told apart, and {percent(rules.projected)} of unseen works' blocks placed "
        f"rightly; and, for labels that are the analyst's judgement, a blind reader's kappa of "
        f"{threshold(rules.kappa)}. Authors were held absent within another partition at "
        f"p > {threshold(rules.absent)}, given a power of {percent(rules.power)}."
    )
