"""What is made from a user's text is the user's alone, and what is published names no machine."""

import os
import shutil
import sys

import pytest

from tests.generated import TARGET_RUN, edited, make, write_study
from tests.keeping.conftest import as_json, copies_of
from tests.studies.test_own_sets import downloads
from workbench.study.store.cache import trim

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.fixture
def borrower(tmp_path, cli):
    mine = downloads(tmp_path / "mine", ("ann", "bob"))
    known = downloads(tmp_path / "known", ("xan", "yul"), 5, seed=1)
    assert cli("init", mine, "--language", "fi", "--controls", known)[0] == 0
    cli("verify", mine, "--accept")
    return mine


def open_to_others(folder):
    paths = (path for path in folder.glob("*/**/*") if path.is_file())
    return [path for path in paths if path.stat().st_mode & 0o077]


@posix
def test_nothing_in_the_cache_is_readable_by_others(usual_umask, borrower, novel, cli, cache):
    cli("run", borrower, "--permutations", 99)
    cli("localize", novel)
    assert {"texts", "results", "sets"} <= {path.name for path in cache.iterdir()}
    assert open_to_others(cache) == []
    assert cache.stat().st_mode & 0o077 == 0


@posix
def test_an_earlier_cache_is_closed_and_other_files_keep_their_modes(
    usual_umask, cli, cache, novel
):
    ours = [f"texts/{'a' * 64}", f"results/{'b' * 64}", f"sets/{'c' * 16}/labels/analyst.csv"]
    ours += [f"samples/{'d' * 64}/{'e' * 16}/{'f' * 64}", f"places/{'a' * 24}.json"]
    for name in (*ours, "texts/mine.txt"):
        (cache / name).parent.mkdir(parents=True, exist_ok=True)
        (cache / name).write_text("words")
    cli("tokens", novel, "--language", "en")
    assert open_to_others(cache) == [cache / "texts/mine.txt"]
    modes = [(cache / name).stat().st_mode & 0o777 for name in ("", "texts", "results")]
    assert modes == [0o755, 0o755, 0o700]


def test_a_text_is_in_the_cache_once_and_a_sheet_not_at_all(borrower, cli, cache):
    cli("run", borrower, "--permutations", 99)
    for text in (borrower / "ann/ann-1.txt", borrower.parent / "known/xan/xan-1.txt"):
        assert len(copies_of(text.read_text().splitlines()[5], cache)) == 1
    assert copies_of("ann-1,ann", borrower) != []
    assert copies_of("ann-1,ann", cache) == []


def test_a_borrowed_folders_draft_is_trimmed_and_made_again(borrower, cli, cache, monkeypatch):
    before = as_json(cli("run", borrower, "--json", "--permutations", 99))["runs"]
    for path in cache.rglob("*"):
        os.utime(path, (0, 0))
    monkeypatch.setenv("WORKBENCH_CACHE_MB", "0")
    trim()
    assert list(cache.glob("*/*")) == []
    assert as_json(cli("run", borrower, "--json", "--permutations", 99))["runs"] == before


def published(cli, study, out, text="ann-1"):
    """Write every output about a study into a folder."""
    out.mkdir()
    few = "--permutations", 99
    for ending in ("html", "md", "json"):
        cli("report", study, "--out", out / f"report.{ending}", "--tables", out / "tables", *few)
    for command, *words in (("run", *few), ("localize", text), ("attribute", text), ("survey",)):
        (out / f"{command}.json").write_text(cli(command, study, *words, "--json")[1])
    assert (out / "tables/texts.csv").exists()
    assert (out / "run.json").read_text()
    return out


def naming(words, *folders):
    return sorted(path.name for path in copies_of(words, *folders))


def test_no_output_gives_the_place_of_a_borrowed_folder_or_the_study(borrower, cli, tmp_path):
    with (borrower / "labels/analyst.csv").open("a") as sheet:
        sheet.write("absent,ann\n")
    (borrower / "labels/notes.txt").write_text("A file that gets a message of its own.")
    out = published(cli, borrower, tmp_path / "out")
    assert naming(tmp_path.name, out, borrower) == []
    assert "../known/xan/xan-1.txt" in (out / "tables/texts.csv").read_text("utf-8-sig")
    assert "labels/analyst.csv, row 10" in (out / "report.md").read_text()


def test_nor_does_a_message_about_a_folder_with_no_texts(borrower, cli, tmp_path):
    shutil.rmtree(tmp_path / "known")
    (tmp_path / "known").mkdir()
    printed = cli("run", borrower, "--json")[1]
    cli("report", borrower, "--permutations", 99, "--out", borrower / "report.md")
    assert (tmp_path.name in printed, naming(tmp_path.name, borrower)) == (False, [])


def test_nor_does_a_path_that_study_toml_gives_in_full(cli, tmp_path):
    known = downloads(tmp_path / "known", ("xan", "yul"), 5, seed=1)
    study = write_study(tmp_path / "study", make(works=4), TARGET_RUN, top=f"controls = '{known}'")
    outside = (study / "texts/bob-1.txt").rename(tmp_path / "bob-1.txt")
    out = published(cli, edited(study, '"texts/bob-1.txt"', f"'{outside}'"), tmp_path / "out")
    assert naming(f"{tmp_path.parent.name}/", out) == []
    assert ".../known/xan/xan-1.txt" in (out / "tables/texts.csv").read_text("utf-8-sig")


def test_nor_does_a_lone_files_report(novel, in_app, tmp_path, private_data, monkeypatch):
    (out := tmp_path / "out").mkdir()
    monkeypatch.chdir(out)
    in_app(novel, answers=[("p", "A note"), ("w", "report.md"), ("w", "report.json")])
    assert naming("workbench verify novel-study", out) == ["report.json", "report.md"]
    assert naming(tmp_path.name, out) == naming(private_data.name, out) == []
