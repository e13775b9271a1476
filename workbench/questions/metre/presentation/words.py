"""This module says how much of a text scans, and tabulates its metrical profile."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from workbench.analysis.metre.profile import HabitRate
from workbench.errors import listing
from workbench.questions.metre.question import CitedLine, Profile, ScannedText
from workbench.questions.wording import count, joined, percent
from workbench.render.parts import Grid, Lead, Part
from workbench.text.metre.scansion import OWN

_LONGEST_VERSE = 75  # characters
_GROUPS = "^spondaic|^resol", "^pattern", "caesura|diaeresis|break", "^last word", "elision", ""
_PLACES = (
    "first foot|one syllable",
    "second foot|trithem|two syllables",
    "third foot|penthem|middle|three syllables",
    "fourth foot|hephthem|bucolic|first dactyl|four syllables",
    "fifth foot|second dactyl|five or more",
    "sixth foot",
)


def how_much_scans(lines: Sequence[CitedLine], source: str) -> str:
    """Say how many lines scan, in which metres, and by whose scansion."""
    forms = Counter(line.scansion.form for line in lines if line.scansion.form)
    if not forms:
        return f"No line scans as a hexameter or in an elegiac couplet, out of {len(lines):,}."
    kinds = joined(f"{times:,} as {form}" for form, times in forms.most_common())
    scanned = forms.total()
    verb = "scans" if scanned == 1 else "scan"
    said = f"{scanned:,} of {count(len(lines), 'line')} {verb} ({percent(scanned / len(lines))})"
    said += f": {kinds}." if len(forms) > 1 else f", as {next(iter(forms))}."
    return said if source == OWN else f"{said} The scansion is the file's own ({source})."


def summary(result: ScannedText) -> Iterator[str]:
    """Yield how much of a text scans, and what may be the matter if much of it does not."""
    yield Lead(f"{result.text}: {how_much_scans(result.lines, result.source)}")
    failed = [line for line in result.lines if not line.scansion.feet]
    long = sum(len(line.printed) > _LONGEST_VERSE for line in failed)
    if long and 2 * long >= len(failed):
        yield (
            f"Too long for one verse: {count(long, 'line')}. That may be prose, or verses run "
            "together, of which each needs a line of its own."
        )
    elif 2 * len(failed) > len(result.lines):
        yield "What does not scan may be prose, or verse in another metre."
    if failed and len(failed) < len(result.lines):
        yield f"Not scanned: {'; '.join(line.citation for line in failed[:3])}" + (
            f"; and {len(failed) - 3:,} more (--only unscanned)." if failed[3:] else "."
        )
    if isinstance(result.profile, str) and len(failed) < len(result.lines):
        yield f"There is no metrical profile: {result.profile}."


def in_order(habits: Sequence[HabitRate]) -> list[HabitRate]:
    """Sort habits by their metre, then by their kind, and then by their place in the line."""

    def first(patterns: Sequence[str], name: str) -> int:
        return next((n for n, pattern in enumerate(patterns) if re.search(pattern, name)), -1)

    def key(rate: HabitRate) -> tuple[str, int, int, bool, bool, str]:
        name = rate.habit
        within_foot = "diaeresis" in name, "weak" in name
        return rate.metre, first(_GROUPS, name), first(_PLACES, name), *within_foot, name

    return sorted(habits, key=key)


def profile_notes(result: ScannedText) -> Iterator[str]:
    """Yield what a profile's figures rest on."""
    if not isinstance(profile := result.profile, Profile):
        return
    said = f"The profile is of {count(profile.lines, 'line')} of {profile.form}"
    if profile.known:
        said += f", beside {count(len(profile.known), 'text')} of {profile.author}'s"
        said += f" ({listing(profile.known, 4)})"
    yield f"{said}."
    if profile.source != result.source:
        yield "So that they are all scanned alike, it rests on workbench's scansion of each."
    if profile.author and not profile.known:
        yield f"The study has no other work of {profile.author}'s in that metre."


def profile_parts(result: ScannedText) -> Iterator[Part]:
    """Yield a table of habits for each metre. A rate outside the author's range is marked."""
    if not isinstance(profile := result.profile, Profile):
        return
    yield from profile_notes(result)
    habits, name = in_order(profile.habits), profile.author or ""
    headers = ["Habit", "This text", *([name, "Range", ""] if profile.known else ())]
    for metre in dict.fromkeys(rate.metre for rate in habits):
        rows = [_row(rate) for rate in habits if rate.metre == metre]
        yield Grid(headers, rows, f"In 100 {metre}s", (0, 4))
    if profile.known:
        yield "Some habits fall outside any author's range by chance. `authenticate` weighs them."


def _row(rate: HabitRate) -> list[str]:
    if rate.author is None:
        return [rate.habit, f"{rate.rate:.1f}"]
    mean, low, high = rate.author
    side = "more" if rate.rate > high else "less" if rate.rate < low else ""
    return [rate.habit, f"{rate.rate:.1f}", f"{mean:.1f}", f"{low:.1f}-{high:.1f}", side]
