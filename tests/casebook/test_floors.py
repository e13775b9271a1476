"""Floors under the quick part of the casebook.

A floor only ever rises. When the workbench gets more right or fewer wrong, put the new counts here.
Majority views and disputed works are never among them.
"""

from contextlib import nullcontext

import pytest

from benchmarks.casebook import product
from benchmarks.casebook.__main__ import FOLDER
from benchmarks.casebook.library import Library
from benchmarks.casebook.running import is_quick, run_case
from benchmarks.casebook.schema import KINDS, Trial, load_cases
from benchmarks.casebook.totals import result_line, totals
from tests.shared import MIRROR, needs_shared
from workbench.analysis.authorship import casebook_rates

# For each group: how many answers there are, the fewest right, and the most wrong.
FLOORS = {
    "change": {
        "changes of hand, alone": (9, 6, 0),
        "changes of hand, with references": (1, 1, 0),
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


@needs_shared
def test_the_peer_trials_give_the_rates_that_claims_quote_and_are_no_worse_with_metre(
    tmp_path_factory, monkeypatch
):
    # The trials share one cache here, so that a poem is read and scanned once.
    monkeypatch.setattr(
        product, "scratch_folder", lambda: nullcontext(tmp_path_factory.mktemp("t"))
    )
    library = Library(FOLDER, MIRROR)
    trials = [case for case in load_cases(FOLDER) if isinstance(case, Trial)]
    peer_trials = [result for case in trials for result in run_case(case, library)]
    peers, own = (totals(peer_trials)["documented"][g] for g in ("peers' works", "own works"))
    quoted = {
        "WRONG_YES": (peers["wrong"], sum(peers.values())),
        "RIGHT_NO": (peers["right"], sum(peers.values())),
        "WRONG_NO": (own["wrong"], sum(own.values())),
        "RIGHT_YES": (own["right"], sum(own.values())),
    }
    for name, (count, trials) in quoted.items():
        rate = getattr(casebook_rates, name)
        assert (rate.count, rate.trials) == (count, trials), name
    assert casebook_rates.WRONG_YES.share <= 0.04 >= casebook_rates.WRONG_NO.share
    assert casebook_rates.RIGHT_NO.share >= 0.65
    assert casebook_rates.RIGHT_YES.share >= 0.7
    assert "no" not in [result.answer for result in peer_trials if result.text.lower() == "acts"]
    documented = totals(peer_trials)["documented"]
    for group in ("peers' works", "own works"):
        heard, unheard = (documented[f"{group}, {word} metre"] for word in ("with", "without"))
        assert heard["right"] >= unheard["right"] > 0
        assert heard["wrong"] <= unheard["wrong"]
