"""This module finds the metre of each run of lines.

One line of prose or of lyric in twenty would pass for a dactylic verse, so a line is accepted only
where its neighbours bear it out. The runs are the likeliest path through a hidden Markov model.
"""

from collections.abc import Mapping, Sequence
from operator import add
from typing import NamedTuple

from workbench.text.metre.metres import Form, Metre


class State(NamedTuple):
    """This is the metre that is due at one line, and the form of verse that it belongs to."""

    form: Form
    metre: Metre


_HEXAMETER, _PENTAMETER = (State(Form.COUPLETS, m) for m in (Metre.HEXAMETER, Metre.PENTAMETER))
_STATES = (
    None,  # prose, or another metre
    State(Form.HEXAMETERS, Metre.HEXAMETER),
    _HEXAMETER,
    _PENTAMETER,
    State(Form.TRIMETERS, Metre.TRIMETER),
)
# These are log odds in favour of a metre.
_SCANS, _FOR_EACH_COST, _FAILS = 3.0, -0.3, -2.0
_CHANGE, _CHANGE_AT_GAP, _LINE_MISSING = -4.0, -1.75, -1.5


def _steps(change: float) -> list[list[float]]:
    """Return the log odds of coming to each state (the rows) from each state (the columns)."""

    def step(before: State | None, after: State | None) -> float:
        if {before, after} <= {_HEXAMETER, _PENTAMETER}:
            return _LINE_MISSING if before == after else 0
        return 0 if before == after else change

    return [[step(before, after) for before in _STATES] for after in _STATES]


_STEPS = _steps(_CHANGE), _steps(_CHANGE_AT_GAP)


def runs(costs: Sequence[Mapping[Metre, float]], after_gap: Sequence[bool]) -> list[State | None]:
    """Return the state of each line, given what it costs in each metre in which it scans."""
    totals, came_from = [0.0] * len(_STATES), []
    for of_line, gap in zip(costs, after_gap, strict=True):
        arrivals = [list(map(add, totals, steps)) for steps in _STEPS[gap]]
        best = list(map(max, arrivals))
        came_from.append(bytes(map(list.index, arrivals, best)))
        totals = [total + _odds(state, of_line) for total, state in zip(best, _STATES, strict=True)]
    path, state = [], totals.index(max(totals))
    for choices in reversed(came_from):
        path.append(_STATES[state])
        state = choices[state]
    return path[::-1]


def _odds(state: State | None, costs: Mapping[Metre, float]) -> float:
    if state is None:
        return 0
    return _SCANS + _FOR_EACH_COST * costs[state.metre] if state.metre in costs else _FAILS
