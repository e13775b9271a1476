"""Time as another explanation in a verdict, and in a claim of authorship."""

from dataclasses import dataclass, replace

import pytest

from tests.dating.drifting import YEARS, career, corpus_and_years, undated
from tests.generated import Made, write_study
from workbench.analysis.authorship.answer import Answer
from workbench.analysis.dating.contemporaries import allowing_for_time, compare_with_its_time
from workbench.analysis.dating.periods import years_in
from workbench.analysis.features.spec import WORDS
from workbench.analysis.protocol.plan import Plan, Rules
from workbench.analysis.protocol.series import run_series
from workbench.questions.authorship.presentation.json import claim_json
from workbench.questions.authorship.question import AUTHENTICATE, CHOOSE
from workbench.questions.authorship.request import ChoiceRequest, ClaimRequest
from workbench.questions.protocol.presentation.verdict import state
from workbench.questions.runner import Runner
from workbench.study.study import Study


@dataclass
class Rejected:
    """What dating reads of a claim that got a no beside strangers."""

    text: str
    author: str
    known_works: int
    answer: Answer = Answer.NO
    own_works: bool = True
    ground: str | None = "strangers"
    reason: str | None = None
    without_metre: Answer | None = None


def series_of(made):
    plan = Plan(
        "t", "target", tuple(made.texts), made.sheet, rivals=("date",), prepared=made.prepared()
    )
    plan = replace(plan, setting=replace(plan.setting, permutations=199))
    return run_series([plan], {}, Rules(), full=False)


def test_authors_who_only_follow_each_other_in_time_are_not_told_apart():
    """The middle period of three has works of both, which differ there by the drift alone."""
    made = career("ann", YEARS[:10], style=0) | career("bob", YEARS[10:], style=0)
    series = series_of(made)
    assert series.target.pointer.rule == "confounded"
    assert "are of the same years" in state(series).remedies[0]


@pytest.mark.parametrize("style", [0, 0.3])
def test_contemporaries_are_told_apart_only_if_they_differ(style):
    made = career("ann", YEARS[:16:2], style=style) | career("bob", YEARS[5::2], style=style)
    series = series_of(made)
    assert series.target.contest.names_hold == bool(style)
    assert series.target.contest.rivals[0].holds
    assert '"date" was tested as periods (1850–' in " ".join(state(series).reasons)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("period", ["1801-1828", "1946-1981"] * 3),
        ("book", [*"123456"]),
        ("year", ["1850", "1851"] * 2),
    ],
)
def test_a_column_that_has_classes_already_is_left_as_it_is(name, cells):
    column = {str(number): cell for number, cell in enumerate(cells)}
    assert years_in(name, column, {text: text for text in column}) == {}


def test_years_that_no_two_works_share_are_offered_as_periods():
    made = career(years=YEARS[:8], length=1000)
    plan = Plan("t", "target", tuple(made.texts), made.sheet, prepared=made.prepared())
    assert list(plan.labels_as_rival("date").values()) == ["1850–1856"] * 4 + ["1858–1864"] * 4


def test_a_no_stands_where_the_author_does_not_drift():
    """The text fits the works of its time, but no drift is there to explain its rejection."""

    def answer(drift):
        made = career(drift=drift, length=4000) | undated(career(years=[1861], drift=drift))
        corpus, years = corpus_and_years(made)
        claim = Rejected("ann-1861", "ann", len(years))
        time = compare_with_its_time(corpus, claim, 1861, years, WORDS, 0)
        assert time.fits
        return allowing_for_time(claim, time).answer

    assert (answer(0), answer(0.02)) == ("no", "unsure")


def test_a_date_can_withhold_an_answer_and_never_gives_one(tmp_path):
    made = career(drift=0.014, length=4000, work=0.02)
    for stranger in ("bob", "cal", "dot"):
        made |= career(stranger, YEARS[:2], drift=0, length=4000, style=0.6)
    asked = career(years=[1861, 1857, 1925], drift=0.014, length=4000, work=0.02)
    made |= Made(asked.texts, asked.works)
    dates = made.sheet.pop("date") | {"ann-1861": "1861", "ann-1857": "1888", "ann-1925": "1925"}

    def answers(folder):
        runner = Runner(Study(write_study(folder, made, runs="")).load().snapshot)
        claims = [claim_json(runner.ask(AUTHENTICATE, ClaimRequest(t, "ann"))) for t in asked.texts]
        choice = runner.ask(CHOOSE, ChoiceRequest("ann-1857", among=("ann",))).choice
        assert choice.claims[0].answer == claims[1]["answer"]
        return [claim["reason"] or claim["answer"] for claim in claims], claims[0]["notes"]

    assert answers(tmp_path / "a")[0] == ["yes", "yes", "no"]
    made.sheet["date"] = dates
    found, notes = answers(tmp_path / "b")
    assert found == ["yes", "unlike its time", "drift"]
    assert "Dated 1861, it fits the range of ann's 8 works of that time (1854–1868)." in notes
