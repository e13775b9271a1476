"""Reading on several cores gives what reading on one does."""

import subprocess
from unittest import mock

import pytest

from tests.generated import make, write_study
from workbench.study.study import Study
from workbench.study.texts import cuts, cutting, sharing


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(sharing, "cores", lambda: 3)
    folder = write_study(tmp_path / "study", make(works=5, length=400))
    (folder / "texts" / "bob-3.txt").write_bytes(b"")
    return folder


def read(folder, progress=lambda *_: None):
    catalogue = Study(folder).load(progress).snapshot.catalogue
    words = {id: (each.text.words(), each.sha256) for id, each in catalogue.texts.items()}
    return catalogue.ids, words, [str(each) for each in catalogue.problems]


def counting_cuts():
    return mock.patch.object(cutting.Cutter, "cut", autospec=True, side_effect=cutting.Cutter.cut)


@pytest.fixture
def helpers(monkeypatch):
    """Those that were started. Any study is long enough to get some."""
    started, start = [], subprocess.Popen
    monkeypatch.setattr(sharing, "_SAMPLE", 0)
    monkeypatch.setattr(sharing, "_LONG", 1e-9)
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1]
    )
    return started


def test_helpers_fill_the_cache_and_run_no_code_of_the_study(folder, helpers, monkeypatch):
    (folder / "pickle.py").write_text("open('ran', 'w')")
    monkeypatch.chdir(folder)
    with counting_cuts() as cut:
        helped = read(folder, lambda *_: [each.wait() for each in helpers])
    assert [each.returncode for each in helpers] == [0, 0]
    assert cut.call_count == 2
    assert not (folder / "ran").exists()
    monkeypatch.setenv("WORKBENCH_CACHE", str(folder.parent / "other"))
    monkeypatch.setattr(sharing, "cores", lambda: 1)
    assert helped == read(folder)
    assert "bob-3" in helped[2][0]


def test_helpers_end_when_the_reading_is_stopped(folder, helpers):
    def stop(*_):
        if helpers:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        read(folder, stop)
    assert [each.poll() is not None for each in helpers] == [True, True]


def test_a_helper_whose_parent_is_gone_reads_nothing(folder, helpers, monkeypatch):
    monkeypatch.setattr("os.getpid", lambda: -1)
    with counting_cuts() as cut:
        read(folder, lambda *_: [each.wait() for each in helpers])
    assert [each.returncode for each in helpers] == [0, 0]
    assert cut.call_count == 9


def test_a_helper_that_cannot_start_costs_only_time(folder, helpers, monkeypatch):
    monkeypatch.setattr("sys.executable", str(folder / "no-python"))
    assert len(read(folder)[1]) == 9


def test_threads_find_the_cached_texts_and_notice_a_changed_file(folder, monkeypatch):
    first = read(folder)
    monkeypatch.setattr(cuts, "_LARGE", 0)
    assert read(folder) == first
    (folder / "texts" / "ann-2.txt").write_text("Other words now.")
    (folder / "texts" / "ann-3.txt").unlink()
    _, words, problems = read(folder)
    assert words["ann-2"][0] == ["other", "words", "now"]
    assert "no such file" in problems[0]
