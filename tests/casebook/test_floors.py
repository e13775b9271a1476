"""Floors under the quick part of the casebook.

A floor only ever rises. When the workbench gets more right or fewer wrong, put the new counts here.
Majority views and disputed works are never among them.
"""

import pytest

from benchmarks.casebook.__main__ import FOLDER
from benchmarks.casebook.library import Library
from benchmarks.casebook.running import is_quick, run_case
from benchmarks.casebook.schema import KINDS, load_cases
from benchmarks.casebook.totals import result_line, totals
from tests.shared import MIRROR, needs_shared

# For each group: how many answers there are, the fewest right, and the most wrong.
FLOORS = {
    "change": {
        "changes of hand, alone": (9, 2, 0),
        "changes of hand, with references": (1, 1, 0),
    },
    "trial": {
        "own works": (17, 15, 0),
        "peers' works": (15, 0, 7),
    },
    "whole": {
        "one author: english-novels": (6, 6, 0),
        "one author: french-novels": (6, 6, 0),
        "one author: plays": (6, 6, 0),
        "one author: poems": (2, 2, 0),
    },
}


@needs_shared
@pytest.mark.parametrize("kind", FLOORS)
def test_the_quick_part_keeps_its_floors(kind):
    library = Library(FOLDER, MIRROR)
    cases = [c for c in load_cases(FOLDER) if isinstance(c, KINDS[kind]) and is_quick(c)]
    results = [result for case in cases for result in run_case(case, library, quick=True)]
    print(*map(result_line, results), sep="\n")
    assert {result.group for result in results} == set(FLOORS[kind])
    documented = totals(results)["documented"]
    for group, (answers, fewest_right, most_wrong) in FLOORS[kind].items():
        assert sum(documented[group].values()) == answers, group
        assert documented[group]["right"] >= fewest_right, group
        assert documented[group]["wrong"] <= most_wrong, group
