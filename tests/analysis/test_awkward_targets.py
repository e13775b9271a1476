"""Partial labels, strict thresholds and unlucky names must not bend a figure or a sentence."""

from dataclasses import replace

import numpy as np
import pytest

from tests.generated import controls, make
from workbench.analysis.features.spec import ENDINGS, SHORT_WORDS, TRIGRAMS
from workbench.analysis.prepared_corpus import Setting
from workbench.analysis.protocol.plan import Plan, Rules
from workbench.analysis.protocol.power import Power, estimate_power
from workbench.analysis.protocol.projection import Projected, Projection
from workbench.analysis.protocol.series import run_series
from workbench.analysis.protocol.target import borderline
from workbench.questions import wording
from workbench.questions.protocol.presentation.details import details
from workbench.questions.protocol.presentation.series import series_rows
from workbench.questions.protocol.presentation.summary import series_warnings
from workbench.questions.protocol.presentation.verdict import state

SETTING = Setting(permutations=199)


def plan(made, role="target", **changes):
    texts = tuple(text for text in made.texts if text not in changes.get("held_out", ()))
    return replace(
        Plan(role, role, texts, made.sheet, setting=SETTING, prepared=made.prepared()), **changes
    )


def series(*plans, full=False):
    return run_series(plans, {}, Rules(alpha=plans[0].setting.alpha), full)


def said(result):
    return " ".join(state(result).paragraphs())


def test_power_is_that_of_the_works_on_which_the_names_were_not_found():
    made = make(works=14, length=1000, author=0, genre=0.5)
    genres = made.sheet["genre"].items()
    made.sheet["genre"] = {t: g for t, g in genres if t < "b" or t in ("bob-1", "bob-2")}
    control = plan(make(("xan", "yul"), works=15, length=1000, author=0.1), "distinct")
    assert series(control, plan(made), full=True).target.power.share >= 0.8
    result = series(control, plan(made, rivals=("genre",)))
    assert result.target.pointer.rule == "low power"
    assert "on 16 of the 28 texts" in state(result).reasons[1]


def test_shares_of_the_axis_are_compared_on_the_same_texts():
    made = make(works=8, author=0.25, genre=0.5)
    strangers = make(("cid",), works=16, author=0.25, genre=0.5)
    swapped = {"tale": "tract", "tract": "tale"}
    for number in range(1, 9):  # nameless works, half mislabelled, drag the rival's share down
        text = f"cid-{number}"
        strangers.sheet["genre"][text] = swapped[strangers.sheet["genre"][text]]
    strangers.sheet["author"] = {}
    result = series(plan(made | strangers, rivals=("genre",)))
    (rival,) = result.target.contest.rivals
    names, own = rival.on_shared
    assert names.texts == own.texts == 16
    assert own.share.observed > 0.9 > 0.5 > rival.alignment.share.observed
    assert f"genre {wording.tested(own.share)}" in said(result)


def test_a_rival_labelled_under_one_name_is_not_called_confounded():
    made = make(works=10, length=1000, author=0.4, genre=0.5)
    made.sheet["genre"] = {t: g for t, g in made.sheet["genre"].items() if t < "b"}
    words = said(series(plan(made, rivals=("genre",))))
    assert "confounded" not in words
    assert "Label genre on the works of every author" in words


def test_a_rival_that_holds_is_not_denied_when_the_names_are_faint():
    made = make(works=8, length=1000, author=0, genre=0.5)
    result = run_series([plan(made, rivals=("genre",))], {}, Rules(absent=0.999), False)
    assert "style follows genre, and author is neither" in state(result).sentence


def test_a_name_that_is_left_out_is_named_in_the_verdict():
    made = make(works=4, length=1000) | make(("cid",), works=1, length=1000)
    assert "only one work is labelled cid" in said(series(plan(made)))


def test_an_identical_rival_gives_no_number_in_the_reruns_either():
    made = make(works=4, parts=2, length=1000)
    made.sheet["genre"] = {text: name.upper() for text, name in made.sheet["author"].items()}
    checks = series(plan(made, rivals=("genre",)), full=True).target.checks
    assert [(check.kind, check.partition) for check in checks] == [("by text", "author")]


def test_a_rival_with_too_few_names_asks_for_names():
    made = make("abcd", works=4, length=1000, author=0.5)
    made.sheet["period"] = {text: "xy"[text[0] < "c"] for text in made.texts}
    result = series(plan(made, rivals=("period",)))
    assert "period separates the texts, but there are too few works" in said(result)
    (warning,) = series_warnings(result)
    assert "Add such groups" in warning


def test_a_strict_alpha_is_attainable_or_refused():
    made, strict = make(works=10, length=1000, author=0.7), replace(SETTING, alpha=0.004)
    shape = ((1,) * 9,) * 2
    power = estimate_power(made.prepared(), "author", made.sheet["author"], shape, strict)
    assert power.share > 0.9
    assert "Ask for 249 or more" in str(series(plan(made, setting=strict)).target.problem)
    assert series(plan(made, setting=replace(strict, permutations=249))).target.problem is None


@pytest.mark.parametrize("author", ["xan", "the others"])
def test_a_held_out_text_of_the_foil_is_not_a_miss(author):
    made = controls()
    made.sheet["author"] = {t: author if t < "y" else "yul" for t in made.texts}
    (run,) = series(plan(made, "bounded", author=author, held_out=("xan-8", "yul-8"))).runs
    assert run.passed
    assert [body.mean for body in run.projection.bodies.values()] == [1, 1]
    assert not run.projection.notes


def test_closure_can_reach_the_threshold_at_three_works_a_side():
    made = make(("xan", "yul", "zed", "wim"), works=3, length=1000, author=0.6)
    texts = ("xan-1", "xan-2", "xan-3", "yul-1", "zed-1", "wim-1")
    (run,) = series(plan(made, "bounded", author="xan", texts=texts)).runs
    assert (run.neighbours.mean.p, run.passed) == (pytest.approx(1 / 20), True)


def test_a_run_by_text_says_so_in_the_table_and_warns():
    made = make(works=4, parts=2, length=1000)
    result = series(plan(made, "distinct", setting=replace(SETTING, unit="text")))
    assert series_rows(result)[0].title == "distinct, by text"
    assert "vouch for each other" in series_warnings(result)[0]


def test_a_partition_named_like_one_of_our_rows_keeps_its_own():
    made = make(works=4, length=1000)
    made.sheet["power"] = made.sheet["genre"]
    rows = series_rows(series(plan(made, rivals=("power",)), full=True))
    assert [row.title for row in rows].count("power") == 2
    assert len({row.key for row in rows}) == len(rows)


def test_a_tie_in_a_projection_is_a_miss_for_either_label():
    texts = {label: Projected(label, 2, {"endings": [1, 1]}, False) for label in "ab"}
    projection = Projection(("a", "b"), texts, {}, ())
    assert [projection.missed(text) for text in "ab"] == ["b", "a"]


def test_rounding_never_crosses_a_threshold():
    assert wording.power_share(Power(0.795, 200, False)) == "79%"
    assert [wording.kappa(value) for value in (0.597, 0.6, 0.29)] == [".59", ".60", ".29"]
    assert [wording.percent(value) for value in (0, 1 / 300, 0.01)] == ["0%", "<1%", "1%"]
    shown = [wording.threshold(value) for value in (0.05, 2 / 3, 0.6, 0.025, 0.001)]
    assert shown == [".05", ".67", ".60", ".025", ".001"]


def test_partitions_with_different_chance_levels_are_not_ordered():
    made = make("abcd", works=4, length=1000, author=0, genre=0.5)
    result = series(plan(made, rivals=("genre",)), full=True)
    (comparison,) = result.target.comparisons
    assert comparison.mean.low > 0
    assert comparison.better is None
    (row,) = (row for row in series_rows(result) if row.subject is comparison)
    assert "author has 4 labels and genre 2" in details(row, result.rules)[-1]


@pytest.mark.parametrize(("author", "told"), [(0.5, False), (0, True)])
def test_a_control_too_small_for_power_is_named_where_power_matters(author, told):
    control = plan(make(("xan", "yul"), works=4, length=1000), "distinct")
    result = series(control, plan(make(length=1000, author=author)), full=True)
    assert "control 2 has too few works" in str(result.target.power)
    assert ("Power" in said(result)) == told


def test_too_few_works_points_to_the_texts_without_a_name():
    made = make(works=4, length=1000)
    del made.sheet["author"]["ann-1"], made.sheet["author"]["bob-1"]
    assert 'no label under "author": 2 of 8 texts (ann-1, bob-1)' in said(series(plan(made)))


def test_a_sigma_is_final_only_at_the_end_of_a_word():
    items = {"τουσ": SHORT_WORDS, "3:οισ": ENDINGS, "οσ_": TRIGRAMS, "_εσ": TRIGRAMS}
    assert [wording.item(*pair) for pair in items.items()] == [
        "τους",
        "οις",
        "ος_",
        "_εσ",
    ]


@pytest.mark.parametrize(
    ("free", "within", "doubted"),
    [(0.05, 0.9, []), (0.9, 0.05, []), (0.05, 0.001, [None]), (0.001, 0.05, ["author"])],
)
def test_a_rival_is_borderline_only_where_that_could_change_the_verdict(free, within, doubted):
    def with_p(test, p):
        values = (np.arange(1, 1000) < 1000 * p) + test.mean.observed - 0.5
        return replace(test, mean=replace(test.mean, values=values, exact=False, p=p))

    contest = series(plan(make(works=8, length=1000, genre=0.3), rivals=("genre",))).target.contest
    (rival,) = contest.rivals
    tests = {"free": with_p(rival.free, free), "within_names": with_p(rival.within_names, within)}
    contest = replace(contest, rivals=(replace(rival, adjusted_p=free, **tests),))
    found = borderline(contest, Rules())
    assert [each.within for each in found if each.partition == "genre"] == doubted
