"""Kills, full disks, read-only folders and two terminals."""

import errno
import multiprocessing
import os
import random
import resource
import signal
import time
from contextlib import contextmanager

import pytest

from workbench.errors import InputError
from workbench.report.labels.provenance import provenance_lines
from workbench.study.labels import edits as relabel
from workbench.study.labels import state as module
from workbench.study.labels.sheets import write_sheet
from workbench.study.labels.state import Labels
from workbench.study.store.journal import Journal

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")

IDS = [f"t{n}" for n in range(200)]
FORK = multiprocessing.get_context("fork")


def opened(folder):
    return Labels(folder, Journal(folder), IDS)


def label_each(folder, texts, confirm=None):
    labels = opened(folder)
    for text in texts:
        labels.set("kind", text, f"of {text}")
        if confirm:
            confirm.send(text)


def test_kills_during_200_edits_lose_none_that_was_confirmed(tmp_path):
    write_sheet(tmp_path, {"kind": {}}, IDS)
    rng, confirmed, kills = random.Random(0), [], 0
    while len(confirmed) < len(IDS):
        ours, theirs = FORK.Pipe(duplex=False)
        editor = FORK.Process(target=label_each, args=(tmp_path, IDS[len(confirmed) :], theirs))
        editor.start()
        for _ in range(min(rng.randint(1, 14), len(IDS) - len(confirmed))):
            assert ours.poll(30)
            confirmed.append(ours.recv())
        time.sleep(rng.uniform(0, 0.01))
        editor.kill()
        editor.join()
        kills += editor.exitcode == -signal.SIGKILL
        while ours.poll():
            confirmed.append(ours.recv())
        labels = opened(tmp_path)
        assert labels.problems == []
        assert all(labels.analyst["kind"][text] == f"of {text}" for text in confirmed)
        on_record = labels.history.records["analyst"].columns["kind"]
        assert labels.analyst["kind"].items() <= on_record.items()
    assert kills >= 5


def test_two_terminals_lose_nothing(tmp_path):
    write_sheet(tmp_path, {"kind": {}}, IDS)
    editors = [FORK.Process(target=label_each, args=(tmp_path, IDS[n:40:2])) for n in (0, 1)]
    for editor in editors:
        editor.start()
    for editor in editors:
        editor.join()
    assert opened(tmp_path).analyst == {"kind": {text: f"of {text}" for text in IDS[:40]}}
    assert [entry["how"] for entry in Journal(tmp_path).entries()] == ["found"] + ["edit"] * 40


def contents(folder):
    return {p: p.read_bytes() for p in folder.rglob("*") if p.is_file() and p.name != ".lock"}


@contextmanager
def files_no_larger_than(size):
    """The kernel refuses the write part of the way through, as it does on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize(("room", "stopped"), [(20, "journal.jsonl"), (400, "analyst.csv")])
def test_a_write_that_runs_out_of_room_changes_nothing(tmp_path, room, stopped):
    write_sheet(tmp_path, {"kind": {}}, IDS)
    labels = opened(tmp_path)
    labels.set("kind", "t0", "a")
    before = contents(tmp_path)
    full = files_no_larger_than(labels.journal.path.stat().st_size + room)
    with pytest.raises(InputError, match=f"{stopped}: it could not be saved.*Free some"), full:
        labels.set("kind", "t1", "b")
    assert contents(tmp_path) == before
    assert labels.analyst == {"kind": {"t0": "a"}}
    assert labels.undo() == "kind of t0: a"


def test_a_rename_that_fails_half_way_puts_study_toml_back(study, monkeypatch):
    study.labels.record_shown()
    before = contents(study.folder)

    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(module, "write_atomic", full)
    with pytest.raises(InputError, match="No space left"):
        relabel.rename_partition(study.labels, "genre", "form")
    assert contents(study.folder) == before


def test_results_that_cannot_be_recorded_are_a_problem_not_a_crash(study):
    with files_no_larger_than(10):
        study.labels.record_shown()
    assert "journal.jsonl: it could not be saved" in str(study.problems[0])
    study.labels.record_shown()
    assert study.problems == []


def test_a_read_only_study_says_so_and_is_left_alone(study, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_, **__: False)  # root may write anywhere
    before = sorted(study.folder.rglob("*"))
    study.labels.record_shown()
    with pytest.raises(InputError, match="read-only"):
        study.labels.set("genre", "ann-1", "ode")
    assert "read-only" in provenance_lines(study)[-1]
    assert sorted(study.folder.rglob("*")) == before
