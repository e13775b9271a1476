"""This module defines the JSON of `metre`, which docs/metre.md describes."""

from typing import TypedDict

from workbench.analysis.metre.profile import HabitRate
from workbench.questions.metre.presentation.words import in_order, profile_notes, summary
from workbench.questions.metre.question import CitedLine, Profile, ScannedText
from workbench.text.metre.habits import habits, word_ends
from workbench.text.metre.metres import Metre


class LineJson(TypedDict):
    """This is one line. If it does not scan, it has only its citation and its text."""

    citation: str
    metre: Metre | None
    feet: str | None
    text: str
    quantities: str | None
    word_breaks: list[int] | None
    habits: list[str]
    doubtful: bool


class HabitJson(TypedDict):
    """This is how often a habit occurs in 100 lines of its metre, here and in an author's texts."""

    metre: str
    habit: str
    rate: float
    author_mean: float | None
    author_lowest: float | None
    author_highest: float | None


class ProfileJson(TypedDict):
    """This gives the habits of a text's lines in its main form of verse."""

    form: str
    lines: int
    scansion: str
    author: str | None
    known: list[str]
    habits: list[HabitJson]


class MetreJson(TypedDict):
    """This is what `metre --json` prints."""

    text: str
    scansion: str
    scanned: int
    unscanned: int
    notes: list[str]
    profile: ProfileJson | None
    lines: list[LineJson]


def metre_json(result: ScannedText) -> MetreJson:
    """Return a text's scansion and profile as JSON data."""
    scanned = sum(line.scansion.feet is not None for line in result.lines)
    return {
        "text": result.text,
        "scansion": result.source,
        "scanned": scanned,
        "unscanned": len(result.lines) - scanned,
        "notes": [*summary(result), *profile_notes(result)],
        "profile": _profile(result.profile) if isinstance(result.profile, Profile) else None,
        "lines": list(map(_line, result.lines)),
    }


def _line(line: CitedLine) -> LineJson:
    scansion = line.scansion
    return {
        "citation": line.citation,
        "metre": scansion.metre,
        "feet": scansion.feet,
        "text": " ".join(line.printed.split()),
        "quantities": " ".join(scansion.syllables.quantities.split()) or None,
        "word_breaks": word_ends(scansion) if scansion.syllables.junctures else None,
        "habits": list(habits(scansion)),
        "doubtful": scansion.doubtful,
    }


def _profile(profile: Profile) -> ProfileJson:
    return {
        "form": profile.form,
        "lines": profile.lines,
        "scansion": profile.source,
        "author": profile.author,
        "known": list(profile.known),
        "habits": list(map(_habit, in_order(profile.habits))),
    }


def _habit(rate: HabitRate) -> HabitJson:
    mean, lowest, highest = (round(r, 2) for r in rate.author) if rate.author else (None,) * 3
    return {
        "metre": rate.metre,
        "habit": rate.habit,
        "rate": round(rate.rate, 2),
        "author_mean": mean,
        "author_lowest": lowest,
        "author_highest": highest,
    }
