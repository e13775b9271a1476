"""A metrical profile gives how often a text shows each habit, beside an author's works."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analysis.features.metre import Verse


@dataclass(frozen=True)
class HabitRate:
    """This says how often a habit occurs in 100 lines of its own metre."""

    metre: str
    habit: str
    rate: float
    author: tuple[float, float, float] | None  # the mean of the author's texts, lowest and highest


def metrical_profile(text: Verse, known: Sequence[Verse] = ()) -> list[HabitRate]:
    """Return the rate of every habit that a text or any known text has, in its main form."""
    names = sorted({name for verse in (text, *known) for name in verse.names})
    own, *others = (100 * verse.rates(names)[0] for verse in (text, *known))
    profile = []
    for column, name in enumerate(names):
        theirs = [float(rates[column]) for rates in others]
        author = (float(np.mean(theirs)), min(theirs), max(theirs)) if theirs else None
        metre, _, habit = name.partition(": ")
        profile.append(HabitRate(metre, habit, float(own[column]), author))
    return profile
