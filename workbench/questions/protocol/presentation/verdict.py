"""This module puts the verdict in words: the answer, its reasons, and what would settle it."""

from collections.abc import Iterator
from dataclasses import dataclass

from workbench.analysis.features.spec import PROTOCOL
from workbench.analysis.protocol.alignment import Alignment
from workbench.analysis.protocol.plan import Rules
from workbench.analysis.protocol.power import Power
from workbench.analysis.protocol.runs import Run
from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import Series
from workbench.analysis.protocol.target import (
    Contest,
    Outcome,
    Rival,
    StyleFollows,
    borderline,
    prevailing_rival,
)
from workbench.errors import InputError, listing
from workbench.questions.protocol.presentation.obstacles import describe
from workbench.questions.wording import (
    NO_MORE_WORKS,
    against_guessing,
    authors_allowed_for,
    count,
    effect_size,
    features_named,
    figure,
    joined,
    p_value,
    power_share,
    tested,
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
        reasons = tuple(_reasons(target, target.contest, series.rules))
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


def _outcome(outcome: Outcome) -> str:
    return f"unknown ({outcome.cause})" if isinstance(outcome, InputError) else tested(outcome.mean)


def _fewer(test: Outcome, names: Separation) -> str:
    """Return a clause that counts a test's texts if it has fewer than the test `names`, or ""."""
    if isinstance(test, InputError) or len(test.labels) == len(names.labels):
        return ""
    return f", on {len(test.labels):,} of the {len(names.labels):,} texts"


def _standing(rival: Rival, names: str) -> str:
    if rival.holds:
        return "holds"
    tests = rival.free, rival.within_names
    testable = all(isinstance(test, Separation) and test.mean.p is not None for test in tests)
    if testable:
        return "does not hold"
    if rival.found:
        return f"separates the texts, but there are too few works to show that apart from {names}"
    few = f"{names}s" if rival.by_name else "works"
    return f"cannot be shown to hold, with so few {few}"


def _shares(contest: Contest) -> Iterator[str]:
    shares = [f"{contest.names.partition} {tested(contest.alignment.share)}"]
    for rival in contest.rivals:
        if isinstance(rival.alignment, Alignment):
            shares.append(f"{rival.partition} {tested(rival.alignment.share)}")
    yield (
        "Of the main difference between the texts (the first axis), the labels explain these "
        f"shares: {'; '.join(shares)}."
    )
    # These are the figures that the verdict compares.
    for rival in contest.rivals if contest.names_hold else ():
        if rival.holds and rival.on_shared and isinstance(rival.alignment, Alignment):
            names, own = rival.on_shared
            tests = contest.names, rival.free
            if any(isinstance(test, Separation) and test.setting.authors for test in tests):
                yield (
                    f"Work by work, the shares are: {contest.names.partition}"
                    f" {figure(names.share.observed)}; {rival.partition}"
                    f" {figure(own.share.observed)}."
                )
            elif (names.texts, own.texts) != (contest.alignment.texts, rival.alignment.texts):
                yield (
                    f"On the texts that both label: {contest.names.partition}"
                    f" {tested(names.share)}; {rival.partition} {tested(own.share)}."
                )


def _reasons(target: Run, contest: Contest, rules: Rules) -> Iterator[str]:
    names, plan = contest.names, target.plan
    measured = f"{'as the mean of' if len(names.families) > 1 else 'by'} "
    measured += features_named(names.families)
    yield (
        f"By {names.partition}, the texts are told apart with a balanced accuracy of"
        f" {tested(names.mean)}, {measured}, on blocks of {plan.setting.block:,} tokens;"
        f" {against_guessing(names)}."
    )
    for rival in contest.rivals:
        name, test = rival.partition, rival.names_within
        yield (
            f"Allowing for {name}, the accuracy by {names.partition} is "
            f"{_outcome(test)}{_fewer(test, names)}."
        )
        holm = (
            f", or p {p_value(rival.adjusted_p)} once corrected for {len(contest.rivals)} tests"
            if len(contest.rivals) > 1
            else ""
        )
        how = f"{'shuffled by' if rival.by_name else 'allowing for'} {names.partition}"
        within = (
            "" if rival.within_names is rival.free else f"; {how}, {_outcome(rival.within_names)}"
        )
        yield (
            f"As another explanation, {name} {_standing(rival, names.partition)}. Its accuracy is "
            f"{_outcome(rival.free)}{holm}{within}."
        )
        if isinstance(rival.free, Separation) and (allowance := authors_allowed_for(rival.free)):
            yield allowance
        if rival.holds and isinstance(rival.free, Separation):
            yield f"For {name}, {against_guessing(rival.free)}."
    yield from _shares(contest)
    if not contest.rivals:
        yield ("No other explanation was tested, so genre, period or subject could be the cause.")
    power = None if contest.names_hold else target.power  # it matters only for a null result
    if isinstance(power, Power):
        prevailing = prevailing_rival(contest, rules)
        fewer = _fewer(prevailing[1], names) if prevailing else ""
        yield (
            f"Power is {power_share(power)}{fewer}: known authors are told apart that often in as "
            "little text."
        )
    elif power:
        yield str(power)
    yield from names.notes
    yield from time_sentences(target)
    yield from unlabelled(target)
    yield from by_text(target)


def unlabelled(run: Run) -> Iterator[str]:
    """Yield a sentence for each tested partition that leaves out texts for lack of a label."""
    plan = run.plan
    for partition in (plan.names, *plan.rivals):
        if texts := plan.unlabelled(partition):
            how_many = f"{len(texts):,} of {count(len(plan.texts), 'text')}"
            lack = "readable date" if partition in plan.years else "label"
            yield f'Left out, with no {lack} under "{partition}": {how_many} ({listing(texts)}).'


def time_sentences(run: Run) -> Iterator[str]:
    """Yield a sentence on how each column of dates was tested."""
    plan = run.plan
    for name, years in plan.years.items():
        column = plan.column(name)
        spans = dict.fromkeys(column[text] for text in sorted(years, key=years.__getitem__))
        allowed = f", and allowed for by shuffling {plan.names} only among neighbours in time"
        yield f'"{name}" was tested as periods ({joined(spans)}){allowed * (name != plan.names)}.'


def by_text(run: Run) -> Iterator[str]:
    """Yield a warning if a run holds out single texts although some are parts of one work."""
    if run.plan.setting.unit == "text" and run.plan.has_parts:
        yield (
            'With unit = "text", parts of one work vouch for each other: the figures are too '
            "high, and any p is too small."
        )
