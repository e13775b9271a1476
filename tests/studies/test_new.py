import json
import shutil

import pytest

from workbench.study.bundled.studies import NAMES


def test_new_lists_every_study_with_its_question(command):
    code, out, _ = command("new")
    assert code == 0
    assert [line.split()[0] for line in out.splitlines() if line[:1].islower()] == list(NAMES)
    assert "twelve disputed papers" in " ".join(out.split())


def test_a_new_study_runs_to_a_verdict_without_the_mirror(mirror, command, tmp_path):
    folder = tmp_path / "a study"
    assert command("new", "Novels", folder)[0] == 0
    shutil.rmtree(mirror)
    assert command("verify", folder)[0] == 0
    result = json.loads(command("run", folder, "--json")[1])
    assert [run["role"] for run in result["runs"]] == ["bounded", "distinct", "projected", "target"]
    assert result["verdict"]["answer"] == "names"


def test_the_folder_defaults_to_the_name(mirror, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert command("new", "novels")[0] == 0
    assert (tmp_path / "novels" / "labels" / "analyst.csv").is_file()


def test_an_unknown_name_gets_the_nearest(mirror, command, tmp_path):
    code, _, err = command("new", "novel", tmp_path / "study")
    assert code == 2
    assert 'Did you mean "novels"?' in err
    assert not (tmp_path / "study").exists()


@pytest.mark.parametrize("used", ["study", "study/notes.txt", "study/study.toml"])
def test_nothing_is_overwritten(mirror, command, tmp_path, used):
    path = tmp_path / used
    path.parent.mkdir(exist_ok=True)
    path.write_text("mine")
    code, _, err = command("new", "novels", tmp_path / "study")
    assert code == 2
    assert "already in use" in err
    assert path.read_text() == "mine"


def test_edited_labels_are_not_overwritten(mirror, command, tmp_path):
    command("new", "novels", tmp_path / "study")
    sheet = tmp_path / "study" / "labels" / "analyst.csv"
    sheet.write_text(edited := sheet.read_text().replace("tale", "fable"))
    assert command("new", "novels", tmp_path / "study")[0] == 2
    assert sheet.read_text() == edited


@pytest.mark.parametrize("again", [("new", "novels"), ("fetch",)])
def test_an_interrupted_fetch_can_be_finished(mirror, command, tmp_path, again):
    folder, aside = tmp_path / "study", tmp_path / "aside"
    file = next(mirror.rglob("bob-3.txt"))
    file.rename(aside)
    code, _, err = command("new", "novels", folder)
    assert code == 2
    assert "bob-3.txt" in err
    assert "workbench fetch" in err
    aside.rename(file)
    assert command(*again, folder)[0] == 0
    assert command("verify", folder)[0] == 0


def test_a_file_that_is_not_the_pinned_one_is_refused(mirror, command, tmp_path):
    next(mirror.rglob("ann-1.txt")).write_text("Something else altogether.")
    code, _, err = command("new", "novels", tmp_path / "study")
    assert code == 2
    assert "ann-1.txt" in err
