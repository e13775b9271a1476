"""This module gives the reasons for a verdict: the figures of each test behind it."""

from collections.abc import Iterator

from workbench.analysis.protocol.alignment import Alignment
from workbench.analysis.protocol.plan import Rules
from workbench.analysis.protocol.power import Power
from workbench.analysis.protocol.runs import Run
from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.target import (
    Contest,
    Outcome,
    Rival,
    prevailing_rival,
)
from workbench.errors import InputError, listing
from workbench.questions.wording import (
    against_guessing,
    authors_allowed_for,
    count,
    features_named,
    figure,
    joined,
    p_value,
    power_share,
    tested,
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


def reasons_for(target: Run, contest: Contest, rules: Rules) -> Iterator[str]:
    """Yield a sentence on each test that bears on the verdict, and on what was left out."""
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
