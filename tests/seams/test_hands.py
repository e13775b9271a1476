"""Dividing a text among hands, against texts whose make is known."""

import csv
import json
import re
from itertools import pairwise, product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.app.driving import screen, send
from tests.generated import Made, make, prose, write_study
from tests.seams.conftest import hand
from tests.seams.test_pane import answer, opened, settled
from workbench.analysis.seams.division import Division
from workbench.analysis.segmenters.hidden_markov import posteriors, viterbi
from workbench.study.single_file.opening import lone_study

TURNS = [("ann", 5000), ("bob", 4500), ("ann", 3500), ("cy", 7000), ("bob", 4000), ("ann", 3000)]
TWO = [(name, 3000) for name in ("ann", "bob") * 4]


def chapters(turns):
    return "".join(f"CHAPTER {n}\n{prose(hand(*turn, n))}" for n, turn in enumerate(turns, 1))


def study_of(folder, turns, authors=("ann", "bob", "cy"), works=3, length=4200):
    text = [word for n, turn in enumerate(turns) for word in hand(*turn, n)]
    made = make(authors, works=works, length=length, author=0.5) | Made({"x": text}, {"x": "x"})
    return write_study(folder, made, "")


@pytest.fixture
def found(cli):
    def run(*words):
        code, printed, errors = cli("localize", *words, "--json")
        assert code == 0, errors
        result = json.loads(printed)
        edges = [0, *(seam["token"] for seam in result["seams"]), result["tokens"]]
        assert [(s["start"], s["stop"]) for s in result["stretches"]] == list(pairwise(edges))
        return result

    return run


@pytest.fixture
def novel(tmp_path, tmp_path_factory, monkeypatch):
    # A set that another test has fetched would be taken as strangers to this invented language.
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path_factory.mktemp("cache")))
    (path := tmp_path / "novel.txt").write_text(chapters(TWO))
    return path


def hands_of(result, key="stretches"):
    return [each["hand"] for each in result[key]]


def near(result, turns):
    truth = np.cumsum([size for _, size in turns])[:-1]
    return [seam["token"] for seam in result["seams"]] == pytest.approx(truth, abs=250)


@given(st.integers(0, 10_000))
def test_paths_agree_with_trying_every_one(seed):
    rng = np.random.default_rng(seed)
    fits, costs = 2 * rng.standard_normal((5, 3)), rng.uniform(0, 3, 5)
    paths = np.array(list(product(range(3), repeat=5)))
    totals = fits[range(5), paths].sum(axis=1) - (np.diff(paths) != 0) @ costs[1:]
    path, total = viterbi(fits, costs)
    assert (path.tolist(), total) == (paths[totals.argmax()].tolist(), pytest.approx(totals.max()))
    weights = np.exp(totals) / np.exp(totals).sum()
    assert posteriors(fits, costs) == pytest.approx(np.tensordot(weights, np.eye(3)[paths], 1))


def test_three_known_hands(tmp_path, found):
    among = [word for name in ("ANN", "bob", "cy") for word in ("--among", name)]
    result = found(study_of(tmp_path, TURNS), "x", *among)
    assert (hands_of(result), near(result, TURNS)) == ([name for name, _ in TURNS], True)


def test_a_hand_that_is_not_named_is_none_of_these(tmp_path, found):
    result = found(study_of(tmp_path, TURNS), "x", "--among", "ann", "--among", "bob")
    assert hands_of(result) == [name.replace("cy", "none of these") for name, _ in TURNS]


def test_a_named_hand_that_is_absent_gets_nothing(tmp_path, found):
    among = [word for name in ("ann", "bob", "cy") for word in ("--among", name)]
    result = found(study_of(tmp_path, [("bob", 9000)]), "x", *among)
    assert (hands_of(result), result["outcome"]) == (["bob"], "none found")


def test_one_known_hand_and_no_other_work(tmp_path, found):
    result = found(study_of(tmp_path, TWO, ["bob"]), "x", "--among", "bob")
    assert hands_of(result) == ["hand A", "bob"] * 4


def test_a_known_hand_may_be_called_as_an_unknown_one_is(tmp_path, found):
    sheet = (folder := study_of(tmp_path, TWO, ["bob"])) / "labels" / "analyst.csv"
    sheet.write_text(sheet.read_text().replace(",bob,", ",hand A,"))
    assert hands_of(found(folder, "x", "--among", "hand A")) == ["hand B", "hand A"] * 4


def test_three_unknown_hands_and_strangers_too_thin_to_serve(tmp_path, found):
    result = found(study_of(tmp_path, TURNS, ("di", "ed", "flo")), "x", "--hands", 3)
    assert hands_of(result) == [f"hand {letter}" for letter in "ABACBA"]
    assert (result["references"], near(result, TURNS)) == ("none", True)


def test_strangers_serve_where_there_are_no_references(tmp_path, found):
    folder = study_of(tmp_path, TWO, list("defghijklmno"), works=1, length=12_000)
    result = found(folder, "x", "--no-references")
    assert (result["references"], near(result, TWO)) == ("strangers", True)
    assert result["false_alarms"] == {"alarms": 0, "stretches": 12, "borrowed": True}


def test_one_file_is_enough(novel, found):
    result = found(novel, "--language", "en", "--by", "Chapters")
    assert hands_of(result, "divisions") == hands_of(result) == ["hand A", "hand B"] * 4
    assert [each["start"] for each in result["divisions"]][1:] == [
        s["token"] for s in result["seams"]
    ]
    assert all(
        int(each["most_like"][-1]) % 2 == n % 2 for n, each in enumerate(result["divisions"], 1)
    )
    assert list(novel.parent.iterdir()) == [novel]


def test_one_hand_is_not_divided_and_its_curve_shows_no_step(tmp_path, found, cli):
    (path := tmp_path / "one.txt").write_text(prose(hand("ann", 12_000)))
    result = found(path)
    assert (result["seams"], result["single_author_rate"] > 0.05) == ([], True)
    assert np.mean([abs(window["lean"]) for window in result["windows"]]) < 0.6
    assert "is too weak to count" in cli("localize", path)[1]
    assert "as asked, on weak evidence" in cli("localize", path, "--hands", 2)[1]


@pytest.mark.parametrize(
    "sheet",
    [
        "from,hand\n" + "".join(f"chapter {n},{'XY'[n % 2]}\n" for n in range(1, 9)),
        "\ufeffMine\r\nFrom;Hand\r\n;\r\n"
        + "".join(f'{n};"{"xy"[n % 2]}"\r\n' for n in range(1, 9)),
    ],
    ids=["plain", "spreadsheet"],
)
def test_a_scholars_division_is_loaded_and_scored(novel, found, sheet):
    (path := novel.with_name("Boyle.csv")).write_text(sheet, encoding="utf-8")
    against = found(novel, "--against", path)["against"]
    assert (against["name"], against["agreement"]) == ("Boyle", pytest.approx(1))


def test_a_right_division_beats_its_shifts_and_a_wrong_one_does_not(tmp_path, found):
    folder = study_of(tmp_path, [("ann", 7000), ("bob", 3000), ("ann", 2000)])
    right, wrong = (
        found(folder, "x", "--between", "ann", "bob", "--against", typed)["against"]
        for typed in (
            "token 0 = Ann; token 7000 = bob; token 10,000 = ann",
            "token 0 = ann; token 5000 = bob; token 8000 = ann",
        )
    )
    assert (right["p"], right["agreement"]) == (pytest.approx(1 / 48), pytest.approx(1, abs=0.02))
    assert (wrong["p"] > 0.2, wrong["agreement"]) == (True, pytest.approx(8 / 12, abs=0.02))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--hands", 13), "among 2 to 12"),
        (("--by", "scene"), "It has: chapter"),
        (("--no-references", "--among", "ann"), "they conflict"),
        (("--among", "ann"), "no text has it"),
        (("--against", "9 = X"), "not a place in this text"),
        (("--against", "3 = X"), "no hand for the beginning"),
        (("--against", "absent.csv"), "neither a division nor a file"),
    ],
)
def test_what_cannot_be_done_is_named(novel, cli, options, said):
    code, _, errors = cli("localize", novel, *options)
    assert (code, said in errors) == (2, True), errors


@pytest.mark.parametrize(
    ("text", "said"),
    [(prose(hand("ann", 2000)), "takes 3,000"), ("la " * 5000, "cannot be divided")],
)
def test_a_text_that_cannot_be_divided(tmp_path, cli, text, said):
    (path := tmp_path / "a.txt").write_text(text)
    assert said in cli("localize", path)[2]


def test_the_stretches_and_the_figure_are_exported(novel, cli):
    table, figure = novel.with_suffix(".csv"), novel.with_suffix(".svg")
    outputs = "--stretches", table, "--out", figure, "--map", (map_ := novel.with_name("m.svg"))
    assert cli("localize", novel, "--by", "chapter", *outputs)[0] == 0
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert [row["kind"] for row in rows] == ["stretch"] * 8 + ["chapter"] * 8
    assert float(rows[8]["chapter 3"]) > 0 > float(rows[8]["chapter 2"])
    curve, likeness = figure.read_text(), map_.read_text()
    assert ("hand B" in curve, "Resemblance" in curve) == (True, False)
    assert ("Resemblance" in likeness, "Words from the start" in likeness) == (True, False)


async def test_a_file_is_divided_compared_kept_and_saved_in_the_app(novel, cli, monkeypatch):
    monkeypatch.chdir(novel.parent)
    async with opened(lone_study(novel, "en")) as (pilot, pane):
        assert all(words in screen(pilot.app) for words in ("Two styles", "One file"))
        assert re.search("found (█+ A █+▒+ B ▒+){4}", screen(pilot.app))
        assert "By chapter: hand A 1, 3" in " ".join(screen(pilot.app).split())
        assert re.search(r"1 +hand A(?s:.*)2 +hand B", screen(pilot.app))
        await answer(pilot, "a", "scholar", "Me: 1 = X; 2 = Y")
        assert "Me agrees on 6" in screen(pilot.app)
        await answer(pilot, "v", "chapter")
        assert "Each chapter, judged alone" in screen(pilot.app)
        await pilot.press("home", "down")
        await settled(pilot)
        assert pane.curve.cursor == pane.seen.scan.seams[0].token
        await answer(pilot, "p", "A new hand")
        await send(pilot, *"aSave", "enter", "enter")
        while not pilot.app.saved_as:
            await pilot.pause(0.02)
    with (folder := novel.with_name("novel-study") / "study.toml").open("a") as file:
        file.write('\n[[run]]\nrole = "target"\n')
    cli("report", folder.parent, "--out", report := novel.with_name("report.md"))
    kept = report.read_text()
    assert all(words in kept for words in ("A new hand", "Two styles", "division by Me agrees"))


@pytest.mark.parametrize(
    ("tokens", "expected"), [([2000, 2500, 10_000], 10_000), ([5000, 10_000, 15_000], None)]
)
def test_a_main_change_is_named_only_where_one_cut_tells_most(tokens, expected):
    seams = [SimpleNamespace(token=token) for token in tokens]
    division = Division(
        SimpleNamespace(seams=seams), 20_000, ("A", "B"), (0, 1, 0, 1), None, (0, 1), 5.0, ()
    )
    assert getattr(division.watershed, "token", None) == expected


def test_another_family_divides_a_text_with_no_references_only_if_words_do(tmp_path, found):
    joint = study_of(tmp_path / "joint", TWO)
    by_trigrams = found(joint, "x", "--no-references", "--family", "trigrams")
    assert near(by_trigrams, TWO)
    assert by_trigrams["windows"] != found(joint, "x", "--no-references")["windows"]

    # Sorting the second half's words changes every pair of words, and the count of no word.
    words = np.array(hand("ann", 8000))
    words[4000:] = np.sort(words[4000:].reshape(-1, 50)).ravel()
    pairs = "[features.pairs]\nn = 2"
    one_hand = write_study(tmp_path / "one", Made({"x": words.tolist()}, {"x": "x"}), pairs)
    assert found(one_hand, "x", "--family", "pairs")["seams"] == []
    assert near(found(one_hand, "x", "--family", "pairs", "--hands", "2"), [("", 4000)] * 2)
