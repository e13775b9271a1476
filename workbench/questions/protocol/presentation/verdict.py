"""This module puts the verdict in words: the answer, and what would settle it."""

from dataclasses import dataclass

from workbench.analysis.features.spec import PROTOCOL
from workbench.analysis.protocol.runs import Run
from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import Series
from workbench.analysis.protocol.target import (
    Contest,
    StyleFollows,
    borderline,
)
from workbench.questions.protocol.presentation.obstacles import describe
from workbench.questions.protocol.presentation.reasons import reasons_for, unlabelled
from workbench.questions.wording import (
    NO_MORE_WORKS,
    authors_allowed_for,
    effect_size,
    features_named,
    figure,
    joined,
    p_value,
    threshold,
)

LIMIT = (
    "Separation is not a count of makers: one hand can keep two voices apart, and several hands "
    "can share one."
)

_UNQUALIFIED = ("names hold", "unexplained axis")
_FOLLOWS = "style follows {names}{even}"
_SHARE = "Add works that differ in {names} and share one {rival}"
_SAME_YEARS = "Add works that differ in {names} and are of the same years."
# For each rule: what the figures say, and what would settle it where they cannot decide.
_RULES = {
    "names hold": (_FOLLOWS, ""),
    "displaced": ("style follows {rival}, not {names}", ""),
    "larger share": (_FOLLOWS + ", but the texts differ most by {rival}", ""),
    "unexplained axis": (_FOLLOWS + ", but the texts may differ most by something else", ""),
    "confounded": (
        "{names} and {rival} go together in these texts, so either may be what style follows",
        _SHARE + ": four to each of two labels is enough for a p.",
    ),
    "sparse": (
        "the texts differ by {rival}, which labels too few works to test {names} within it",
        "Label {rival} on the works of every {names}.",
    ),
    "low power": (
        "style follows {rival}, but this much text may be too little to show {names}",
        "Add works or longer texts, or a larger control of known authors in the same language.",
    ),
    "too few works": (
        "there are too few works to test {names}",
        "Add works: four to each of two labels is enough for a p, and more give power.",
    ),
    "names not found": (
        "style is not shown to follow {names}, nor anything in its place",
        "Label something else that might explain the style (genre, period, subject), or add works.",
    ),
    "possible parts": (
        "some numbered texts may be parts of one work, and would then vouch for each other",
        "",
    ),
    "negligible": (
        "the texts are told apart by {names} hardly better than by guessing ({figures})",
        "Try larger blocks, or label something else that might explain the style.",
    ),
    "names faint": (
        "style follows {rival}, and {names} is neither found nor ruled out within it",
        _SHARE + ".",
    ),
    "untested rival": (
        "the texts differ by {names}, but too few share one {rival} to rule that out as the cause",
        "Give {rival} broader labels, label it on more of the works, or stop testing it.",
    ),
    "names in doubt": (
        "the texts differ by {names}, but not clearly once {rival} is allowed for",
        _SHARE + ".",
    ),
}
# Where whole authors are held out, it is authors that a test is short of, and not works.
_ADD_AUTHORS = "Add authors: four to each of two labels is enough for a p, and more give power."
_RULES_BY_AUTHOR = {
    "too few works": (
        "there are too few authors to tell {names} from their own styles",
        _ADD_AUTHORS,
    ),
    "names not found": (
        "style is not shown to follow {names}",
        "Add authors under each label: the more there are, the slighter a difference can be found.",
    ),
    "low power": (
        "style follows {rival}, and {names} is neither found nor ruled out",
        _ADD_AUTHORS,
    ),
    "names faint": (
        "style follows {rival}, and {names} is neither found nor ruled out",
        _ADD_AUTHORS,
    ),
}


@dataclass(frozen=True)
class Statement:
    """This is a verdict in words, with its reasons, its obstacles and their remedies."""

    answer: str
    sentence: str  # short enough for a status line
    reasons: tuple[str, ...]
    obstacles: tuple[str, ...]
    remedies: tuple[str, ...]

    def paragraphs(self) -> list[str]:
        return [self.sentence, *self.wants(), *self.reasons, LIMIT]

    def wants(self) -> list[str]:
        """Return a line for each obstacle to a verdict, and then a line for each remedy."""
        lines = [f"In the way: {obstacle}" for obstacle in self.obstacles]
        return [*lines, *(f"To settle it: {remedy}" for remedy in self.remedies)]


def state(series: Series) -> Statement | None:
    """Put a series' verdict into words, or return None if it has no verdict or no target."""
    verdict, target = series.verdict, series.target
    if verdict is None or target is None:
        return None
    if target.pointer and target.contest:
        names = target.contest.names
        pair = (_RULES | _RULES_BY_AUTHOR if names.setting.by_whole_authors else _RULES)[
            target.pointer.rule
        ]
        if target.pointer.rival in target.plan.years and pair[1].startswith(("Add", "Give")):
            pair = pair[0], _SAME_YEARS
        # One test pools all of a rival's classes, so it does not show the names in each of them.
        rivals = [rival.partition for rival in target.contest.rivals]
        even = f", even allowing for {joined(rivals)}" if rivals else ""
        terms = {"names": target.plan.names, "rival": target.pointer.rival, "even": even}
        terms["figures"] = _beside_guessing(names)
        finding, remedy = (words.format(**terms) for words in pair)
        reasons = tuple(reasons_for(target, target.contest, series.rules))
    else:
        problem = target.problem
        finding, remedy = (
            "the question cannot be put to these texts",
            problem.remedy if problem else "",
        )
        reasons = (f"{problem.subject}: {problem.cause}.", *unlabelled(target)) if problem else ()
    if target.contest and verdict.points_to != StyleFollows.UNDECIDABLE:
        finding += _slight(target, target.contest)
    if target.contest and target.pointer and target.pointer.rule in _UNQUALIFIED:
        finding += _beside(target.contest)
    if target.contest and (allowance := authors_allowed_for(target.contest.names)):
        finding += f". {allowance.removesuffix('.')}"
    if doubts := borderlines(series):
        which = f"test of {next(iter(doubts))}" if len(doubts) == 1 else "evidence"
        finding += f". The {which} is borderline"
    reasons += tuple(doubts.values())
    if remedy.startswith(("Add works", "A class needs two works")) or "or add works" in remedy:
        remedy = f"{remedy} {NO_MORE_WORKS}"
    blocks = [describe(obstacle, series) for obstacle in verdict.obstacles]
    if verdict.points_to == StyleFollows.UNDECIDABLE:
        finding = f"cannot tell: {finding}"
    elif blocks:
        finding = f"no verdict: {blocks[0][0]}. The figures alone say that {finding}"
    if not (target.problem or on_protocol(target)):
        finding += " (on features of the study's own choosing)"
        reasons += (_own_families(target),)
    return Statement(
        answer=verdict.answer,
        sentence=f"{finding[0].upper()}{finding[1:]}.",
        reasons=(*reasons, f'In the terms of Sharks (2026), the verdict is "{verdict.answer}".'),
        obstacles=tuple(f"{what}{names}." for what, names, _ in blocks),
        remedies=tuple(filter(None, [remedy, *(lift for _, _, lift in blocks)])),
    )


def in_brief(series: Series) -> str:
    """Return the verdict in a few words, for comparison with an earlier verdict."""
    verdict, target = series.verdict, series.target
    if verdict is None or target is None:
        return "none, since no question is set"
    names, rival = target.plan.names, target.pointer and target.pointer.rival
    followed = {
        "names": names,
        "other": f"{rival}, not {names}",
        "both": f"{names} and {rival}" if rival else f"{names}, but not {names} alone",
    }.get(verdict.points_to)
    if followed is None:
        return "cannot tell"
    if verdict.points_to == verdict.answer:
        return f"style follows {followed}"
    return f"withheld, though style seems to follow {followed}"


def _slight(target: Run, contest: Contest) -> str:
    """Return a sentence to append if the deciding effect is small or negligible, or else "".

    A significant effect may still be tiny, and the verdict's first line must say so.
    """
    tests = {rival.partition: rival.free for rival in contest.rivals}
    test = (
        tests.get(target.pointer.rival or "") if target.pointer and not contest.names_hold else None
    )
    test = test if isinstance(test, Separation) else contest.names
    if (size := effect_size(test)) not in ("negligible", "small"):
        return ""
    return f". The effect of {test.partition} is {size}: {_beside_guessing(test)}"


def _beside_guessing(test: Separation) -> str:
    return f"{figure(test.mean.observed)}, where guessing gets {figure(test.chance)}"


def _beside(contest: Contest) -> str:
    """Return a sentence to append to "style follows author" about other explanations, or "".

    It says that style follows another column of labels too, or that no other was tested.
    """
    if not contest.rivals:
        return ". No other explanation was tested"
    holding = [rival.partition for rival in contest.rivals if rival.holds]
    return f". It follows {joined(holding)} too" if holding else ""


def borderlines(series: Series) -> dict[str, str]:
    """Return a warning, by test name, for each deciding p-value that is borderline.

    A p-value is borderline if, even after further permutations, it is too near its threshold to
    tell on which side it lies.
    """
    target, alpha, found = series.target, series.rules.alpha, []
    for close in borderline(target.contest, series.rules) if target and target.contest else ():
        what = f"{close.partition} within {close.within}" if close.within else close.partition
        what += " on the first axis" if close.on_axis else ""
        found.append((what, close.null, close.threshold))
    for run in series.runs:
        test = run.neighbours or run.separation
        if run.passed is not None and run not in series.foreign and test and test.mean.near(alpha):
            found.append((f"the control {run.plan.name}", test.mean, alpha))
    return {
        what: (
            f"Borderline: after {len(null.values):,} shuffles, the p of {what}"
            f" ({p_value(null.p)}) is too near {threshold(limit)} to tell on which side it lies."
            " Other shuffles could change the answer."
        )
        for what, null, limit in found
    }


def on_protocol(run: Run) -> bool:
    """Return whether a run uses exactly the protocol's three feature families."""
    return set(run.plan.setting.families) == set(PROTOCOL)


def _own_families(target: Run) -> str:
    named = features_named(family.name for family in target.plan.setting.families)
    return (
        f"These figures rest on {named}, where the protocol has short words, trigrams and endings. "
        "Controls 1 to 3 are run on the same features. The published error rates are for the "
        "protocol's, and do not allow for trying several."
    )
