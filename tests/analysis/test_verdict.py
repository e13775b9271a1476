"""Corpora whose truth is known must get the verdict that fits it."""

import re
from dataclasses import replace

import pytest

from tests.generated import controls, make
from workbench.analysis.prepared_corpus import Setting
from workbench.analysis.protocol.plan import Plan, Rules
from workbench.analysis.protocol.series import run_series
from workbench.questions.protocol.presentation.verdict import state

HELD_OUT = ("xan-7", "xan-8", "yul-7", "yul-8")
SETTING = Setting(permutations=199)


@pytest.fixture(scope="module")
def control_plans():
    made = controls()
    plan = Plan("", "", tuple(made.texts), made.sheet, setting=SETTING, prepared=made.prepared())
    trained = tuple(text for text in made.texts if text not in HELD_OUT)
    return [
        replace(plan, name="one", role="bounded", author="xan"),
        replace(plan, name="two", role="distinct"),
        replace(plan, name="three", role="projected", texts=trained, held_out=HELD_OUT),
    ]


def target(made, **changes):
    plan = Plan(
        "t", "target", tuple(made.texts), made.sheet, setting=SETTING, prepared=made.prepared()
    )
    return replace(plan, **{"rivals": ("genre",), **changes})


def series(plans, readers=None, full=False):
    return run_series(plans, readers or {}, Rules(), full)


@pytest.mark.parametrize(
    ("author", "genre", "answer"),
    [(0.4, 0, "names"), (0, 0.4, "other"), (0.25, 0.5, "both"), (0, 0, "undecidable")],
)
def test_each_truth_gets_its_verdict(control_plans, author, genre, answer):
    result = series([*control_plans, target(make(works=8, author=author, genre=genre))])
    assert [run.passed for run in result.runs] == [True, True, True, None]
    assert result.verdict.answer == answer
    opening = {
        "names": "Style follows author, even allowing for genre.",
        "other": "Style follows genre, not author.",
        "both": "Style follows author, even allowing for genre, but the texts differ most by genre",
        "undecidable": "Cannot tell: ",
    }
    assert state(result).sentence.startswith(opening[answer])
    assert bool(state(result).remedies) == (answer == "undecidable")


def test_a_first_axis_that_nothing_labelled_explains_gives_both(control_plans):
    plan = target(make(works=8, author=0.25, genre=0.6), rivals=())
    assert series([*control_plans, plan]).target.pointer.rule == "unexplained axis"


def test_sham_names_that_follow_genre_pass_freely_and_fail_within_it(control_plans):
    made = make(works=12, author=0, genre=0.5)
    swapped = {"ann-1", "ann-2", "bob-1", "bob-2"}
    made.sheet["author"] = {
        text: "AB"[(genre == "tale") != (text in swapped)]
        for text, genre in made.sheet["genre"].items()
    }
    result = series([*control_plans, target(made)])
    assert result.target.separation.mean.within(0.05)
    assert not result.target.contest.names_hold
    assert result.verdict.answer in ("other", "undecidable")


def test_without_power_absent_names_are_undecidable(control_plans):
    made = make(("xan", "yul"), works=8, author=0.03, corpus="control")
    weak = replace(control_plans[1], prepared=made.prepared())
    result = series([weak, target(make(works=8, author=0, genre=0.4))])
    assert result.target.power.share < 0.5
    assert result.target.pointer.rule == "low power"


def test_a_rival_identical_to_the_names_is_confounded_and_gives_no_number(control_plans):
    made = make(works=6, author=0.4)
    made.sheet["genre"] = {text: name.upper() for text, name in made.sheet["author"].items()}
    result = series([*control_plans, target(made)], full=True)
    assert (result.verdict.answer, result.target.pointer.rule) == ("undecidable", "confounded")
    assert "divide the texts identically" in str(result.target.contest.rivals[0].free)
    assert "divide the texts identically" in str(result.target.comparisons[0])


def test_a_rival_constant_for_each_name_is_permuted_among_whole_names():
    made = make("abcdefgh", works=3, length=1000, author=0.5)
    made.sheet["period"] = {text: "xy"[text[0] < "e"] for text in made.texts}
    rival = series([target(made, rivals=("period",))]).target.contest.rivals[0]
    assert rival.free.mean.within(0.05)  # only because authors differ
    assert rival.by_name
    assert len(rival.within_names.mean.values) == 70
    assert not rival.holds


@pytest.mark.parametrize(
    ("changes", "kept", "kind"),
    [
        ({"unverified": ("ann-1",)}, 3, "unverified"),
        ({"unusable": ("lost",)}, 3, "unusable"),
        ({"by_analyst": ("genre",)}, 3, "no reader"),
        ({}, 2, "missing"),
    ],
)
def test_an_obstacle_blocks_the_verdict_and_says_what_lifts_it(control_plans, changes, kept, kind):
    result = series([*control_plans[:kept], target(make(works=8, author=0.4), **changes)])
    assert (result.verdict.answer, result.verdict.points_to) == ("undecidable", "names")
    assert [obstacle.kind for obstacle in result.verdict.obstacles] == [kind]
    assert re.match("No verdict: .* alone say that style follows author", state(result).sentence)
    assert state(result).remedies


def test_a_one_sided_projection_does_not_pass(control_plans):
    run = series([replace(control_plans[2], held_out=HELD_OUT[:2])]).runs[0]
    assert run.projection.bodies["xan"].mean == 1
    assert (run.projection.unprojected, run.passed) == (["yul"], False)


def test_controls_fail_where_there_are_no_authors(control_plans):
    nobody = make(("xan", "yul"), works=8, author=0, seed=1).prepared()
    result = series([replace(plan, prepared=nobody) for plan in control_plans])
    assert [run.passed for run in result.runs] == [False, False, False]
    assert result.verdict is None


def test_a_persona_never_gates(control_plans):
    persona = target(make(works=4, author=0), role="persona", rivals=())
    result = series([persona, *control_plans, target(make(works=8, author=0.4))])
    assert (result.runs[-1].passed, result.verdict.answer) == (None, "names")


def test_a_reader_answers_only_for_the_partitions_they_read(control_plans):
    made = make(works=8, author=0.4)
    plans = [*control_plans, target(made, by_analyst=("author", "genre"))]
    first = {"first": {"genre": made.sheet["genre"]}}
    (obstacle,) = series(plans, first).verdict.obstacles
    assert (obstacle.kind, obstacle.subjects) == ("no reader", ("author",))
    assert series(plans, first | {"second": made.sheet}).verdict.answer == "names"


def test_every_blind_reader_must_bear_the_labels_out(control_plans):
    made = make(works=8, author=0, genre=0.4)
    plans = [*control_plans, target(made, by_analyst=("genre",))]
    good = {"genre": made.sheet["genre"] | {"ann-1": "tract"}}
    random = {"genre": {t: ("tale", "tract")[int(t[-1]) > 4] for t in made.texts}}
    agreed = series(plans, {"good": good})
    assert agreed.blind[0].agreements["genre"].kappa == pytest.approx(0.875)
    assert agreed.verdict.answer == "other"
    assert series(plans, {"good": good, "random": random}).verdict.answer == "undecidable"
    tampered = run_series(plans, {"good": good}, Rules(), False, broken=["random"])
    assert state(tampered).sentence.startswith("No verdict: a blind reader's seal is broken")
