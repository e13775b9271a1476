import csv
import json
import re
from xml.etree import ElementTree

import pytest

from tests.generated import make, words, write_study
from tests.seams.conftest import SEAM, hand, write_joint_study
from tests.shared import MIRROR, needs_shared
from workbench.analysis.seams.axes import AxisKind
from workbench.cli.main import main
from workbench.questions.runner import Runner
from workbench.questions.seams.question import localize
from workbench.questions.seams.request import LocalizeRequest
from workbench.study.labels.edits import set_label
from workbench.study.starting import create_study
from workbench.study.study import Study


@pytest.fixture
def run(capsys):
    def command(*words, code=0):
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, words)))
        out, err = capsys.readouterr()
        assert stop.value.code == code, err
        return err if code else json.loads(out) if "--json" in words else out

    return command


def test_localize_gives_window_centres_and_a_cited_seam(run, folder):
    found = run("localize", folder, "JOINT", "--between", "Ann", "bob", "--json")
    assert [w["token"] for w in found["windows"]] == list(range(500, 6501, 250))
    assert found["windows"][0]["lean"] > 0 > found["windows"][-1]["lean"]
    (seam,) = found["seams"]
    assert seam["token"] == pytest.approx(SEAM, abs=250)
    assert re.match(r"chapter [23], line \d+", seam["citation"])
    assert found["false_alarms"] == {"alarms": 0, "stretches": 6, "borrowed": True}


def test_the_printed_finding_has_its_curve_its_false_alarms_and_its_limits(run, folder):
    out = " ".join(run("localize", folder, "joint").split())
    assert re.search("[\u2801-\u28ff]", out)
    for said in ("Seam 1 of 1", "chapter 3", "ann → bob", "false alarms 0 of 6", "third hand"):
        assert said in out
    assert "weak evidence" in run("localize", folder, "ann-1")


@pytest.mark.parametrize("axis", AxisKind)
def test_no_part_of_the_work_scanned_is_trained_on(tmp_path, axis):
    curves = []
    for draw in (0, 1):
        made = make(works=2, parts=2)
        made.texts["ann-1b"] = words(2100, draw, "other", author=("zed", 1))
        study = Study(write_study(tmp_path / str(draw), made)).load()
        curves.append(
            localize(Runner(study.snapshot), LocalizeRequest("ann-1a", axis=axis)).scan.lean
        )
    assert curves[0] == pytest.approx(curves[1], abs=1e-9)


def test_a_work_is_scanned_across_its_parts_and_cited_by_them(run, tmp_path):
    made = make(works=3, parts=2, author=0.5)
    made.texts["ann-1b"] = hand("bob", 2100)
    write_study(tmp_path, made)
    (seam,) = run("localize", tmp_path, "ann-1", "--json")["seams"]
    assert seam["token"] == pytest.approx(2100, abs=250)
    text = localize(Runner(Study(tmp_path).load().snapshot), LocalizeRequest("ann-1")).text.text
    assert text.cite(2100) == "text ann-1b, line 1"
    assert text.passage(2100, 2103).text.lower().split() == made.texts["ann-1b"][:3]
    assert text.words() == made.texts["ann-1a"] + made.texts["ann-1b"]
    assert run("survey", tmp_path, "--json")["texts"][0]["text"] == "ann-1"


def test_labels_of_any_partition_are_found_by_name(run, folder):
    found = run("localize", folder, "joint", "--between", "tract", "tale", "--json")
    assert (found["partition"], found["between"]) == ("genre", ["tract", "tale"])


def test_with_no_labels_pc1_is_drawn_and_the_search_has_no_references(run, folder):
    (folder / "labels/analyst.csv").unlink()
    found = run("localize", folder, "joint", "--json")
    assert (found["axis"], found["references"], len(found["seams"])) == ("pc1", "none", 1)
    assert found["windows"][0]["lean"] * found["windows"][-1]["lean"] < 0
    assert "pc1 axis" in run("localize", folder, "joint", "--axis", "lean", code=2)
    assert "two hands" in run("survey", folder, code=2)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["jiont"], 'Did you mean "joint"'),
        (["joint", "--window", "349"], "Use 350 or more"),
        (["joint", "--window", "8000"], "Use a window of 350 to 7,000"),
        (["joint", "--window", "4000", "--axis", "lean"], "at most 3,200"),
        (["joint", "--step", "0"], "Use 1 to 1,000"),
        (["joint", "--step", "1001"], "skip text"),
        (["joint", "--between", "ann", "bobb"], 'Did you mean "bob"'),
        (["joint", "--between", "ann", "Ann"], "named twice"),
        (["joint", "--between", "ann", "tale"], "author: ann, bob; genre: tale, tract"),
        (["joint", "--partition", "autor"], 'Did you mean "author"'),
        (["joint", "--axis", "pca"], 'Did you mean "pc1"'),
        (["joint", "--out", "curve.gif"], ".csv or .svg or .pdf or .png"),
        (["joint", "--map", "map.png"], "as in --by scene"),
    ],
)
def test_bad_input_is_told_what_is_possible(run, folder, words, said):
    assert said in run("localize", folder, *words, code=2)


def test_a_label_with_no_other_work_is_refused_with_the_labels_that_would_do(run, study):
    study.edit(set_label, "author", "joint", "cyd")
    told = run("localize", study.folder, "joint", "--between", "cyd", "ann", code=2)
    assert 'Label "cyd": apart from the work being scanned' in told
    assert "author: ann, bob" in told


def test_a_text_that_fails_verification_is_not_scanned(run, folder):
    (folder / "texts/joint.txt").write_text("1.\n" + "Something else. " * 2000)
    assert "joint" in run("localize", folder, "joint", code=1)


def test_the_survey_ranks_the_joint_text_first_and_agrees_with_localize(run, tmp_path):
    folder = write_joint_study(tmp_path, ("abe", "ann", "bob"))
    first, *rest = run("survey", folder, "--json")["texts"]
    alone = run("localize", folder, "joint", "--json")
    assert (first["text"], first["between"]) == ("joint", ["ann", "bob"])
    assert first["seams"][0].items() <= alone["seams"][0].items()
    assert [text["seams"] for text in rest] == [[]] * 9
    assert "Of 9 labelled texts, 0 (0%)" in run("survey", folder)


def test_exports(run, study, tmp_path):
    study.edit(set_label, "author", ["ann-1", "ann-2", "ann-3"], "=$ann$<b>")
    words = "localize", study.folder, "joint", "--axis", "lean", "--json", "--out"
    found = run(*words, tmp_path / "c.csv")
    with (tmp_path / "c.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [float(row["lean"]) for row in rows] == [w["lean"] for w in found["windows"]]
    assert (rows[0]["positive"], rows[-1]["seams_before"]) == ("'=$ann$<b>", "1")
    assert rows[0]["citation"].startswith("chapter 1")

    run(*words, tmp_path / "c.svg")
    svg = (tmp_path / "c.svg").read_text()
    assert "=$ann$<b> →" in "".join(ElementTree.fromstring(svg).itertext())
    assert all(c[:2] == c[2:4] == c[4:] for c in re.findall(r": #([0-9a-f]{6})", svg))
    run(*words, tmp_path / "c.PDF")
    assert (tmp_path / "c.PDF").read_bytes().startswith(b"%PDF")


@needs_shared
def test_st_ives_changes_hands_once_at_chapter_31(run, tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_MIRROR", str(MIRROR))
    create_study("st-ives", tmp_path)
    chapter = Study(tmp_path).load().snapshot.catalogue.texts["st-ives"].text.find("chapter XXXI")
    (seam,) = run("localize", tmp_path, "st-ives", "--json")["seams"]
    assert abs(seam["token"] - chapter) <= 1000
    assert seam["citation"].startswith("chapter XXX")
