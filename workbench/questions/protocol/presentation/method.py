"""This module says how the protocol was run, fully enough for a reader to run it again."""

from collections import Counter
from collections.abc import Iterator

from workbench.analysis.methods.nulls import MOST_REDRAWN
from workbench.analysis.protocol import comparison, power, removal
from workbench.analysis.protocol.runs import Run
from workbench.analysis.protocol.separation import SMALLEST_EFFECT, Separation
from workbench.analysis.protocol.series import CONTROLS, Series
from workbench.errors import listing
from workbench.questions.protocol.presentation.reasons import time_sentences
from workbench.questions.wording import (
    authors_allowed_for,
    count,
    counting_rules,
    family_words,
    joined,
    percent,
    threshold,
)
from workbench.text.language import language

_MOST_NAMED = 40  # labels of one test


def protocol_method(series: Series, permutations: int) -> list[str]:
    """Return paragraphs on the tests and the thresholds of a series that has a run."""
    first = series.target or series.runs[0]
    targets = [run for run in series.runs if run.plan.role == "target"]
    paragraphs = [
        _features(first, series),
        " ".join(filter(None, map(_material, series.runs))),
        _classification(first, permutations, series.rules.alpha),
        *(_other_explanations(run) for run in targets),
        _first_axis(series),
        " ".join(_controls(series)),
        _verdict(series.target, series) if series.target else "",
    ]
    return list(dict.fromkeys(filter(None, paragraphs)))


def _features(first: Run, series: Series) -> str:
    setting = first.plan.setting
    said = [
        f"Following Sharks (2026), texts were cut into blocks of {setting.block:,} tokens, and any "
        f"remainder was dropped. A block was described by "
        f"{joined(map(family_words, setting.families))}."
    ]
    for run in series.runs:
        if (own := run.plan.setting).block != setting.block:
            said.append(f"{run.plan.name} has blocks of {own.block:,}.")
        if own.families and own.families != setting.families:
            said.append(f"{run.plan.name} counts {joined(map(family_words, own.families))}.")
    families = [family for run in series.runs for family in run.plan.setting.families]
    said.append("A feature's value is its share of all the items of its kind in the block.")
    if any(family.per_token for family in families):
        said.append("For words of any length and for punctuation, it is the rate per token.")
    said.append(counting_rules(families, language(min(first.plan.languages)).short_length))
    return " ".join(filter(None, said))


def _material(run: Run) -> str:
    """Say which texts a run compares, by their labels."""
    plan = run.plan
    labels = Counter(plan.labels(plan.names).values())
    sizes = listing((f"{label} ({size:,})" for label, size in sorted(labels.items())), _MOST_NAMED)
    held_out = f", and {count(len(plan.held_out), 'more text')} kept out of training"
    said = f"“{plan.name}” has the texts of {sizes}{held_out * bool(plan.held_out)}."
    return said if labels else ""


def _classification(run: Run, permutations: int, alpha: float) -> str:
    unit = run.plan.setting_for(run.plan.names).held_out_by
    return (
        f"Each {unit} was held out in turn. The commonest features were chosen from the blocks of "
        "the rest, and turned into z-scores by those blocks' means and standard deviations. Each "
        "held-out block went to the label whose mean block was nearest, by Euclidean distance. "
        f"A label with only one {unit} was left out. Balanced accuracy is the share of a label's "
        "blocks that were placed rightly, averaged over the labels. It was found for each kind of "
        "feature, and the mean of those decided. The whole test was repeated with the labels "
        f"shuffled among whole {unit}s, {permutations:,} times or in every possible way if there "
        "were fewer"
        + f", and up to {MOST_REDRAWN:,} times where p was near its threshold"
        * (permutations < MOST_REDRAWN)
        + ". Then p = (1 + k) / (1 + B), where k of the B shuffles did as well as the real labels, "
        "or it is the exact share if all were tried. A test passed at "
        f"p ≤ {threshold(alpha)}, if its accuracy also came {percent(SMALLEST_EFFECT)} of the way "
        "from guessing to always being right, or was twice that of guessing."
    )


def _other_explanations(run: Run) -> str:
    plan, rivals = run.plan, run.contest.rivals if run.contest else ()
    tests = [run.separation, *(rival.free for rival in rivals)]
    said = [authors_allowed_for(test) for test in tests if isinstance(test, Separation)]
    if plan.rivals:
        said.append(
            f"Each other explanation ({joined(plan.rivals)}) was tested alone, "
            f"with Holm's correction for their number, and again with its labels shuffled only "
            f"within each {plan.names}, or among whole {plan.names}s if each has one such label. "
            f"Likewise, {plan.names} was tested again with shuffles only among the works that "
            "share a label of the other explanation."
        )
    said += time_sentences(run)
    if any(run.comparisons):
        said.append(
            "A difference of two accuracies has the 95% interval of "
            f"{comparison.DRAWS:,} paired bootstrap draws of works."
        )
    if isinstance(run.power, power.Power):
        said.append(
            f"Power is the share of {power.SUBSAMPLES} random parts of control 2, cut to the "
            "study's numbers of works and blocks, in which the same test found the authors."
        )
    if run.removal:
        said.append(
            f"The test without some chosen texts was set beside up to {removal.DRAWS} others, "
            "each without as many texts of each label, drawn at random."
        )
    if run.checks:
        said.append(
            "The last rows of the table repeat the test inside one label or edition, with single "
            "texts held out, or on the spelling as printed. They decide nothing."
        )
    return " ".join(filter(None, said))


def _first_axis(series: Series) -> str:
    if not any(run.axes and run.plan.role not in CONTROLS for run in series.runs):
        return ""
    return (
        "The first axis is the first principal component of all the blocks' z-scores, for each "
        "kind of feature. The share of it that some labels explain is the adjusted R² of the "
        "works' mean places on it, averaged over the kinds, and was tested by shuffling too. The "
        "two clusters are those of k-means."
    )


def _controls(series: Series) -> Iterator[str]:
    rules, roles = series.rules, {run.plan.role for run in series.runs}
    if series.target or "bounded" in roles:
        yield (
            "In control 1, each work is the mean of its blocks' z-scores. It passes if a share of "
            f"{threshold(rules.neighbours)} of one author's works have another of that author's "
            f"as their nearest neighbour, at p ≤ {threshold(rules.alpha)}."
        )
    if series.target or "distinct" in roles:
        yield "Control 2 passes if known authors pass the test above."
    if series.target or "projected" in roles:
        yield (
            "Control 3 keeps some works of each author out of training, and passes if each author "
            f"gets {percent(rules.projected)} of their blocks."
        )
    if series.target and (series.blind or series.target.plan.by_analyst):
        yield (
            "Control 5 applies to labels that are the analyst's judgement. It passes if a second "
            f"reader, working blind, agrees with a Cohen's kappa of {threshold(rules.kappa)}, and "
            "that reader's labels lead to the same answer."
        )


def _verdict(target: Run, series: Series) -> str:
    names, rules = target.plan.names, series.rules
    said = (
        "A verdict needs verified texts, and controls that pass. Style is then said to follow "
        f"{names} if that passes every test made of it. The verdict adds that the texts differ "
        f"most by something else if the share of the first axis that {names} explains has "
        f"p > {threshold(rules.alpha)}"
    )
    if not target.plan.rivals:
        return f"{said}. In any other case we cannot tell."
    return (
        f"{said}, or if another explanation passes both its tests and explains more. Style is "
        f"said to follow another explanation instead if that passes both its tests, {names} has "
        f"p > {threshold(rules.absent)} within it, and the power is {percent(rules.power)}. In any "
        "other case we cannot tell."
    )
