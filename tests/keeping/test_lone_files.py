"""Work on a lone file outlives the cache, a move, an edit and a change of language."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.generated import prose
from tests.keeping.conftest import as_json, copies_of, notes_of, novel_text
from tests.seams.conftest import hand
from workbench.study.bundled.controls import borrow
from workbench.study.single_file.opening import lone_study, save_as_study
from workbench.study.study import Study
from workbench.study.texts.edits import accept

PIN = [("p", "A new hand")]
EARLIER_CACHE = Path(__file__).with_name("cache-7c55a05")
"""As that release left it: work on `novel` with no language, in English, and in English after a
set was fetched; and a mere `localize` in French."""


def test_a_pin_outlives_the_cache_and_a_language_left_off(novel, in_app, cache, cli):
    pinned = notes_of(in_app(novel, "--language", "en", answers=PIN)[0])
    in_english = as_json(cli("localize", novel, "--language", "en", "--json"))
    shutil.rmtree(cache)
    snapshot, said = in_app(novel)
    assert (notes_of(snapshot), snapshot.manifest.language) == (pinned, "en")
    assert list(pinned) == ["A new hand"]
    assert "read as English, as before" in said
    assert as_json(result := cli("localize", novel, "--json")) == in_english
    assert "read as English" in result[2]


def test_another_language_is_taken_and_the_pins_stay(novel, in_app):
    pinned = notes_of(in_app(novel, answers=PIN)[0])
    snapshot, said = in_app(novel, "--language", "la")
    assert (notes_of(snapshot), snapshot.manifest.language) == (pinned, "la")
    assert "read as Latin" in said


@pytest.mark.parametrize(("moved", "added"), [(True, 0), (False, 120), (True, 120)])
def test_a_pin_follows_a_file_that_is_moved_or_edited(novel, in_app, moved, added):
    [token] = notes_of(in_app(novel, answers=PIN)[0]).values()
    novel.write_text(prose(hand("cy", added)) + novel.read_text())
    if moved:
        (novel.parent / "elsewhere").mkdir()
        novel = novel.rename(novel.parent / "elsewhere" / "renamed.txt")
    assert notes_of(in_app(novel)[0]) == {"A new hand": token + added}


def test_a_pin_whose_words_are_cut_out_is_told_of_and_comes_back(novel, in_app):
    whole, pinned = novel.read_text(), notes_of(in_app(novel, answers=PIN)[0])
    lines, line = whole.splitlines(keepends=True), pinned["A new hand"] // 12
    novel.write_text("".join(lines[: line - 2] + lines[line + 5 :]))
    assert "1 of your 1 pins are not in the text" in in_app(novel)[1]
    novel.write_text(whole)
    assert notes_of(in_app(novel)[0]) == pinned


def test_another_text_under_the_same_name_inherits_nothing(novel, in_app):
    first = novel.read_text()
    in_app(novel, "--language", "la", answers=PIN)
    novel.write_text(novel_text("cy", "dee"))
    snapshot, said = in_app(novel)
    assert (snapshot.history.pins, snapshot.manifest.language) == ({}, "und")
    assert "a different text that had this name is kept" in said
    novel.write_text(first)
    assert list(notes_of(in_app(novel)[0])) == ["A new hand"]


def test_a_verified_file_that_was_edited_is_not_refused_in_silence(novel, cli):
    Study(lone_study(novel, "en")).load().edit(accept, ["novel"])
    novel.write_text(novel.read_text() + "The end.")
    code, _, errors = cli("localize", novel)
    assert (code, "accept it again" in errors) == (1, True)


def test_looking_leaves_no_copy_of_the_text(novel, cli, in_app, cache, private_data, monkeypatch):
    (scratch := novel.with_name("scratch")).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    line = novel.read_text().splitlines()[5]
    as_json(cli("localize", novel, "--json"))
    assert cli("localize", novel, "--by", "scene")[0] == 2
    assert not private_data.exists()
    in_app(novel, "--language", "en")
    assert copies_of(line, cache, private_data, scratch) == []


def test_a_killed_apps_copy_goes_and_an_open_ones_stays(novel, cli, private_data):
    line = novel.read_text().splitlines()[5]
    script = (
        "import pathlib, sys; from workbench.study.single_file.opening import lone_study\n"
        "print(lone_study(pathlib.Path(sys.argv[1]), 'en'), flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, novel], **pipes) as app:
        app.stdout.readline()
        cli("localize", novel)
        assert len(copies_of(line, private_data)) == 1
        app.kill()
    cli("localize", novel)
    assert copies_of(line, private_data) == []


def test_a_typed_division_outlives_the_cache(novel, in_app, cache):
    in_app(novel, answers=[("a", "scholar", "Me: 1 = X; 2 = Y")])
    shutil.rmtree(cache)
    assert "Me" in in_app(novel, answers=PIN)[0].history.done[-1][1].pinned.against


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_DATA_HOME is Linux's")
def test_work_is_in_the_usual_data_folder_and_private(novel, in_app, monkeypatch):
    monkeypatch.delenv("WORKBENCH_DATA")
    monkeypatch.setenv("XDG_DATA_HOME", str(home := novel.with_name("share")))
    in_app(novel, answers=PIN)
    assert copies_of("A new hand", home)
    assert (home / "stylometry-workbench").stat().st_mode & 0o077 == 0


def test_a_saved_study_still_finds_the_folder_that_it_borrows(novel, tmp_path):
    (known := tmp_path / "known").mkdir()
    study = Study(lone_study(novel, "en")).load()
    study.edit(borrow, [Path(os.path.relpath(known, study.folder)).as_posix()])
    saved = save_as_study(study.folder, tmp_path / "saved")
    assert Study(saved).snapshot.manifest.controls == ("../known",)
    assert copies_of(str(tmp_path), saved) == []


@pytest.fixture
def earlier(cache, tmp_path):
    shutil.copytree(EARLIER_CACHE, cache)
    return Path(shutil.copy(next(cache.glob("lone/*/texts/novel.txt")), tmp_path))


@pytest.mark.parametrize("edited", [False, True])
def test_work_in_an_earlier_cache_is_recovered(earlier, cli, in_app, cache, private_data, edited):
    journals = [path.read_text() for path in cache.glob("lone/*/journal.jsonl")]
    assert "moved out of the cache" in cli("tokens", earlier, "--language", "en")[2]
    assert not (cache / "lone").exists()
    shutil.rmtree(cache)
    if edited:
        earlier.write_text(earlier.read_text() + "The end.")
    for _ in range(2):
        snapshot, _ = in_app(earlier)
        assert set(notes_of(snapshot)) == {"with no language", "in English", "after a fetch"}
        assert snapshot.labels.analyst == {"author": {"novel": "Ann"}}
        manifest = snapshot.manifest
        assert [division.against for division in manifest.division] == ["Me: 1 = X; 2 = Y"]
        assert (manifest.language, manifest.controls, snapshot.problems) == ("en", (), [])
    with_work = [journal for journal in journals if "pinned" in journal]
    assert [len(copies_of(journal, private_data)) for journal in with_work] == [1, 1, 1]
    assert len(list(private_data.glob("lone/*/texts/novel.txt"))) == 3


def test_work_that_cannot_be_moved_stays_and_the_user_is_told(earlier, cli, cache, monkeypatch):
    monkeypatch.setenv("WORKBENCH_DATA", str(earlier / "not a folder"))
    code, _, errors = cli("tokens", earlier, "--language", "en")
    assert (code, "Do not delete the cache yet" in errors) == (0, True)
    assert len(copies_of("pinned", cache)) == 3
