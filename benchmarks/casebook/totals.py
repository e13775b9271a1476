"""Counting the results, and laying them out as text."""

from collections import Counter
from collections.abc import Iterable, Iterator

from benchmarks.casebook.running import Result
from benchmarks.casebook.scoring import OUTCOMES

Totals = dict[str, dict[str, dict[str, int]]]


def totals(results: Iterable[Result]) -> Totals:
    """The count of each outcome, by standing and group. A peer trial also counts in its half.

    A claim on which metre was heard also counts once with that witness and once without.
    """
    counts: dict[tuple[str, str], Counter[str]] = {}
    for result in results:
        if result.outcome == "unscored":
            continue
        halves = [f"{result.group}, half {result.half}"] if result.half else []
        outcomes = dict.fromkeys((result.group, *halves), result.outcome)
        if result.without_metre:
            outcomes[f"{result.group}, with metre"] = result.outcome
            outcomes[f"{result.group}, without metre"] = result.without_metre
        for group, outcome in outcomes.items():
            counts.setdefault((result.standing, group), Counter())[outcome] += 1
    table: Totals = {}
    for (standing, group), count in sorted(counts.items()):
        table.setdefault(standing, {})[group] = {outcome: count[outcome] for outcome in OUTCOMES}
    return table


def result_line(result: Result) -> str:
    name = result.case if result.text == result.case else f"{result.case}: {result.text}"
    share = "" if result.tokens_right is None else f", {result.tokens_right:.1%} of tokens right"
    standing = "" if result.standing == "documented" else f"; {result.standing}"
    return f"{result.outcome:8}  {name} ({result.group}{standing}): {result.answer}{share}"


def total_lines(table: Totals) -> Iterator[str]:
    for standing, groups in table.items():
        yield ""
        yield f"{standing.capitalize():34}{'all':>5}" + "".join(f"{o:>10}" for o in OUTCOMES)
        for group, counts in groups.items():
            size = sum(counts.values())
            cells = "".join(f"{count:5}{count / size:5.0%}" for count in counts.values())
            yield f"{group:34}{size:5}{cells}"
