"""`workbench run` and `demo`, on good studies and bad ones."""

import json

import pytest

import workbench
from tests.generated import CONTROL_RUNS, TARGET_RUN, controls, make, prose, words, write_study
from workbench.study.bundled.demo import create_demo

FAMILIES = ["short_words", "trigrams", "endings"]


@pytest.fixture
def folder(tmp_path):
    return write_study(tmp_path / "study", make(works=5, author=0.5), '[[run]]\nrole = "target"\n')


def replace_in(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def test_the_json_has_its_promised_keys_and_repeats_exactly(tmp_path, cli):
    folder = write_study(tmp_path, make(author=0.4) | controls(), TARGET_RUN + CONTROL_RUNS)
    code, out, _ = cli("run", folder, "--json", "--permutations", 199)
    data = json.loads(out)
    assert (code, data["verdict"]["answer"]) == (0, "names")
    assert [run["role"] for run in data["runs"]] == ["bounded", "distinct", "projected", "target"]
    for run in data["runs"]:
        assert run["name"]
        assert list(run["families"]) == FAMILIES
        for figures in run["families"].values():
            assert figures["balanced"] > 0.9
            assert run["role"] == "projected" or figures["p"] <= 0.05
    assert cli("run", folder, "--json", "--permutations", 199)[1] == out


def test_without_a_target_there_is_no_verdict(tmp_path, cli):
    code, out, _ = cli("run", write_study(tmp_path, controls(), CONTROL_RUNS), "--json")
    assert (code, json.loads(out)["verdict"]) == (0, None)


def test_the_demo_is_near_the_independent_checks_and_keeps_edits(tmp_path, cli):
    code, out, err = cli("demo", tmp_path / "demo")
    assert code == 0
    assert out.startswith("Style follows author, even allowing for mode, but the texts differ most")
    assert "unverified" not in out + err

    sheet = tmp_path / "demo/labels/analyst.csv"
    replace_in(sheet, "1946-Truman-1,spoken", "1946-Truman-1,written")
    (tmp_path / "demo/texts/1947-Truman-1.txt").unlink()
    create_demo(tmp_path / "demo")
    data = workbench.open_study(tmp_path / "demo").run().to_dict()
    bounded, distinct, projected, target = data["runs"]
    found = [
        run["families"]["short_words"] for run in (bounded, distinct, target, *target["rivals"])
    ]
    assert [f["balanced"] for f in found] == pytest.approx([0.84, 0.90, 0.68, 0.84], abs=0.02)
    assert [f["null_mean"] for f in found] == pytest.approx([0.48, 0.23, 0.24, 0.49], abs=0.02)
    shares = [
        body["families"]["short_words"] for body in projected["projection"]["labels"].values()
    ]
    assert shares == pytest.approx([0.88, 1], abs=0.02)
    assert data["verdict"]["answer"] == "both"


def test_the_demo_overwrites_nothing(folder, cli):
    before = (folder / "study.toml").read_bytes()
    code, _, err = cli("demo", folder)
    assert (code, (folder / "study.toml").read_bytes()) == (2, before)
    assert "already in use" in err


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda f: (f / "texts/ann-1.txt").unlink(), ["ann-1.txt"]),
        (lambda f: (f / "texts/ann-1.txt").write_text(""), ["ann-1"]),
        (
            lambda f: (f / "texts/ann-1.txt").write_text((f / "texts/ann-1.txt").read_text()[:900]),
            ["ann-1", "no whole block", "smaller block"],
        ),
        (
            lambda f: replace_in(f / "labels/analyst.csv", "ann-1,target,ann", "ann-1,target,cy"),
            ["only one work is labelled cy", "needs two works"],
        ),
        (
            lambda f: replace_in(f / "labels/analyst.csv", "ann-1,", "anne-1,"),
            ["analyst.csv", "anne-1", '"ann-1"'],
        ),
    ],
    ids=["missing", "empty", "short", "lone class", "unknown text"],
)
def test_one_bad_text_is_named_and_the_rest_is_measured(folder, cli, damage, named):
    damage(folder)
    code, out, err = cli("run", folder, "--json")
    assert (code, json.loads(out)["runs"][0]["works"]) == (0, 9)
    assert [words for words in named if words not in err] == []


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        (
            'role = "target"',
            'role = "target"\nblok = 500',
            'unknown key "blok". Did you mean "block"',
        ),
        ('role = "target"', 'role = "target"\nblock = 100', "Use 350 or more"),
        ('role = "target"', 'role = "target"\nnames = "auther"', 'Did you mean "author"'),
        ('role = "target"', 'role = "target"\ntexts = { genre = "tail" }', 'genre = "tail"'),
        ('role = "target"', 'role = "bounded"', "needs its author"),
        ('role = "target"', "role = target", "not valid TOML"),
        ("format = 1", "format = 2", "Upgrade workbench"),
        ('[[run]]\nrole = "target"', "", "it has no run"),
    ],
)
def test_a_bad_manifest_gets_its_cause_and_remedy(folder, cli, old, new, named):
    replace_in(folder / "study.toml", old, new)
    code, _, err = cli("run", folder)
    assert code == 2
    assert named in err


def test_a_folder_with_no_study_says_how_to_start(tmp_path, cli):
    for words_typed in (["run", tmp_path], [tmp_path]):
        code, _, err = cli(*words_typed)
        assert code == 2
        assert "there is no study here" in err
        assert "workbench init" in err


def test_a_changed_text_is_not_analysed_and_fails_the_run(folder, cli):
    (folder / "texts/ann-1.txt").write_text(prose(words(2100, seed=9)))
    code, out, err = cli("run", folder, "--json")
    data = json.loads(out)
    assert (code, data["runs"][0]["unusable"], data["runs"][0]["works"]) == (1, ["ann-1"], 9)
    assert "ann-1" in err


def test_too_few_works_yield_no_p(tmp_path, cli):
    code, out, err = cli("run", write_study(tmp_path, make(works=3, author=0.5)), "--json")
    assert (code, json.loads(out)["runs"][0]["families"]["trigrams"]["p"]) == (0, None)
    assert "no result could reach p ≤ .05" in err


def test_the_reruns_by_text_by_edition_and_unnormalised(tmp_path, cli):
    folder = write_study(tmp_path, make(works=8, parts=2, length=1000, author=0.5))
    for text in make(works=8, parts=2, length=1).texts:
        edition = f'[source.{text}]\nedition = "{"old" if text[4] < "5" else "new"}"'
        replace_in(folder / "study.toml", f"[source.{text}]", edition)
    (target,) = json.loads(cli("run", folder, "--json", "--permutations", 99)[1])["runs"]
    found = {
        (c["kind"], c["where"]): c["works"] for c in target["checks"] if c["partition"] == "author"
    }
    assert found == {
        ("inside class", "genre: tale"): 8,
        ("inside class", "genre: tract"): 8,
        ("by text", ""): 32,
        ("as printed", ""): 16,
        ("inside edition", "new"): 8,
        ("inside edition", "old"): 8,
    }


def test_a_notebook_sees_edits_and_never_writes_stale_results(folder, tmp_path):
    study = workbench.open_study(folder)
    assert study.tokens()["ann-1"] == make(works=1, author=0.5).texts["ann-1"]
    first = study.run(99)
    assert (first.answer, first.to_dict()["verdict"]["points_to"]) == ("undecidable", "names")
    replace_in(folder / "labels/analyst.csv", "ann-1,target,ann", "ann-1,target,bob")
    assert study.labels()["author"]["ann-1"] == "bob"
    with pytest.raises(workbench.InputError, match="has changed"):
        first.write(tmp_path / "report.md")
    study.run(99).write(tmp_path / "report.md")
    assert "| ann-1 | bob | ann |" in (tmp_path / "report.md").read_text()
