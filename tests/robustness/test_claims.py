"""No command claims more than its evidence supports."""

import re

import pytest

from tests.generated import CONTROL_RUNS, LEXICON, TARGET_RUN, Made, controls, edited, make, words
from tests.generated import write_study as write


def questioned(tokens):
    return Made({"x": tokens}, {"x": "x"}, {"corpus": {"x": "target"}})


def test_english_controls_are_not_advised_for_latin(tmp_path, said):
    folder = write(tmp_path)
    assert "english-fiction" in said("run", folder)
    assert "english-fiction" not in said("run", edited(folder, '"en"', '"la"'))


def test_controls_vouch_only_for_their_own_language(tmp_path, data):
    folder = write(tmp_path, make() | controls(), CONTROL_RUNS + TARGET_RUN)
    assert data("run", folder)["verdict"]["answer"] == "names"
    for name in ("ann", "bob"):
        edited(folder, f'\nid = "{name}', f'\nlanguage = "fr"\nid = "{name}')
    assert data("run", folder)["verdict"]["answer"] == "undecidable"


def test_a_record_needs_two_candidates_who_can_be_tested(tmp_path, said):
    made = make(["ann"]) | make(["bob"], works=1) | questioned(words(2100))
    printed = said("attribute", write(tmp_path, made), "x")
    assert "No setting has a record" in printed
    assert "Guessing" not in printed


def test_the_baseline_of_a_record_counts_only_those_tested(tmp_path, said):
    made = make(works=3) | make(["cy", "di"], works=1) | questioned(words(2100))
    printed = said("attribute", write(tmp_path, made), "x")
    assert "Guessing among the 2 who could be tested gets 50" in printed


def test_a_text_too_short_to_search_is_not_said_to_have_no_seam(tmp_path, said):
    printed = said("localize", write(tmp_path, make() | questioned(words(1500))), "x")
    assert ("Not searched" in printed, "No seam" in printed) == (True, False)


@pytest.mark.parametrize(("author", "outcome"), [(0, "cannot tell"), (0.5, "none found")])
def test_no_seam_is_said_only_of_an_axis_that_finds_planted_ones(tmp_path, data, author, outcome):
    made = make(length=5000, author=author) | questioned(words(8000, author=("ann", author)))
    found = data("localize", write(tmp_path, made), "x", "--between", "ann", "bob")
    assert found["outcome"] == outcome
    assert found["planted"] == {"found": pytest.approx(20 if author else 0, abs=2), "tried": 20}


def test_a_book_is_not_scanned_on_an_axis_made_of_its_chapters(tmp_path, said, data):
    made = make(works=4)
    book = questioned(made.texts["ann-1"] + made.texts["bob-1"])
    with_chapters = write(tmp_path / "a", made | book)
    printed = said("localize", with_chapters, "x", "--between", "ann", "bob")
    assert "Trained on 3 works labelled ann and 3 works labelled bob" in printed
    del made.texts["ann-1"], made.texts["bob-1"]
    without = write(tmp_path / "b", made | book)
    curves = [data("localize", each, "x")["windows"] for each in (with_chapters, without)]
    assert curves[0] == curves[1]


def test_a_text_is_not_attributed_by_a_copy_of_itself(tmp_path, data):
    made = make(works=3)
    made.texts["bob-1"] = words(2100, author=("ann", 0.3))
    folder = write(tmp_path, made | questioned(made.texts["bob-1"][50:]))
    assert set(data("attribute", folder, "x")["texts"][0]["tally"]) == {"ann"}


def test_a_work_column_groups_texts(tmp_path, data):
    made = make(works=1, parts=5)
    made.sheet["work"], made.works = made.works, {text: text for text in made.texts}
    run = data("run", write(tmp_path, made))["runs"][0]
    assert (run.get("mean") or {}).get("p") is None


def test_a_p_near_its_threshold_is_drawn_again_and_then_called_borderline(tmp_path, said, data):
    folder = write(tmp_path, make(works=12, length=1000, author=0.06))
    p = data("run", folder, "--permutations", 10_000)["runs"][0]["mean"]["p"]
    assert 0.002 < p < 0.2
    edited(folder, 'rivals = ["genre"]', f"[thresholds]\nalpha = {p:.4f}")
    assert data("run", folder)["runs"][0]["mean"]["p"] == p
    assert "Borderline: after 10,000 shuffles" in said("run", folder)


def test_an_effect_is_measured_from_guessing_and_not_from_the_null(tmp_path, said, data):
    folder = write(tmp_path, make(("ann", "bob", "cy"), author=0.15))
    run = data("run", folder)["runs"][0]
    assert run["effect"] == pytest.approx((run["mean"]["balanced"] - 1 / 3) / (2 / 3))
    assert re.search(r"guessing gets \.33, so this is a \w+ effect", said("run", folder))


def test_a_copy_of_the_analysts_sheet_is_no_blind_reader(tmp_path, said, data):
    runs = f"{CONTROL_RUNS}{TARGET_RUN}\n[partition.genre]\nby_analyst = true"
    folder = write(tmp_path, make() | controls(), runs)
    (folder / "labels/maria.csv").write_bytes((folder / "labels/analyst.csv").read_bytes())
    result = data("run", folder)
    assert (result["verdict"]["answer"], result["blind"]) == ("undecidable", [])
    assert "cannot be told from a copy" in said("run", folder)


@pytest.mark.parametrize("command", ["run", "localize x", "attribute x", "sample-size ann-1"])
def test_spelling_that_lines_up_with_the_labels_is_named(tmp_path, said, command):
    made, (name, *rest) = make(works=3) | questioned(words(5000)), command.split()
    assert "Spelling" not in said(name, write(tmp_path / "alike", made), *rest)
    older = {word: word[0] + word for word in LEXICON[:30].tolist()}
    for text in ("bob-1", "bob-2", "bob-3"):
        made.texts[text] = [older.get(word, word) for word in made.texts[text]]
    printed = said(name, write(tmp_path / "unlike", made), *rest)
    assert any(f"{a}/{b}" in printed or f"{b}/{a}" in printed for a, b in older.items())
    if name == "localize":  # which sets the spelling aside itself
        assert printed.startswith("Cannot tell: the hands are known from unlike editions")
    else:
        assert "Spelling lines up with the labels" in printed
        assert "culling = 100" in printed


def test_the_share_of_texts_is_that_of_the_texts_placed_rightly(tmp_path, said, data):
    folder = write(tmp_path, make(length=5000, author=0.07))
    for family in data("run", folder)["runs"][0]["families"].values():
        assert family["texts_right"] == pytest.approx(1 - len(family["misses"]) / 12)
    said("report", folder, "--out", tmp_path / "r.md", "--permutations", 99)
    printed = (tmp_path / "r.md").read_text()
    assert ("Texts right" in printed, "By text" in printed) == (True, False)
