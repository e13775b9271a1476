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

from tests.editing import show, study_of_ids, undo
from workbench.errors import InputError
from workbench.questions.readers.presentation.provenance import provenance_lines
from workbench.study.labels import edits as relabel
from workbench.study.labels.edits import set_label
from workbench.study.labels.sheets import write_sheet
from workbench.study.store import commit
from workbench.study.store.disk import drafted, saving
from workbench.study.store.journal import Journal

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")

IDS = [f"t{n}" for n in range(200)]
FORK = multiprocessing.get_context("fork")


def opened(folder):
    return study_of_ids(folder, IDS)


def label_each(folder, texts, confirm=None):
    study = opened(folder)
    for text in texts:
        study.edit(set_label, "kind", text, f"of {text}")
        if confirm:
            confirm.send(text)


def test_kills_during_200_edits_lose_none_that_was_confirmed(tmp_path):
    write_sheet(tmp_path, {"kind": {}}, IDS)
    opened(tmp_path)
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
        study = opened(tmp_path)
        assert study.snapshot.labels.problems == ()
        assert all(
            study.snapshot.labels.analyst["kind"][text] == f"of {text}" for text in confirmed
        )
        on_record = study.snapshot.history.records["analyst"].columns["kind"]
        assert study.snapshot.labels.analyst["kind"] == on_record
    assert kills >= 5


def test_two_terminals_lose_nothing(tmp_path):
    write_sheet(tmp_path, {"kind": {}}, IDS)
    opened(tmp_path)
    editors = [FORK.Process(target=label_each, args=(tmp_path, IDS[n:40:2])) for n in (0, 1)]
    for editor in editors:
        editor.start()
    for editor in editors:
        editor.join()
    assert opened(tmp_path).snapshot.labels.analyst == {
        "kind": {text: f"of {text}" for text in IDS[:40]}
    }
    edits = [entry for entry in Journal(tmp_path).entries() if entry["event"] != "settings"]
    assert [entry["how"] for entry in edits] == ["found"] + ["edit"] * 40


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


@pytest.mark.parametrize(("room", "stopped"), [(20, "journal.jsonl"), (-1000, "analyst.csv")])
def test_a_write_that_runs_out_of_room_changes_nothing(tmp_path, room, stopped):
    write_sheet(tmp_path, {"kind": {}}, IDS)
    opened(tmp_path)
    study = opened(tmp_path)
    study.edit(set_label, "kind", "t0", "a")
    study.journal.append("padding", words="x" * 2000)
    before = contents(tmp_path)
    full = files_no_larger_than(study.journal.path.stat().st_size + room if room > 0 else -room)
    with pytest.raises(InputError, match=f"{stopped}: it could not be saved.*Free some"), full:
        study.edit(set_label, "kind", "t1", "b")
    assert contents(tmp_path) == before
    assert study.snapshot.labels.analyst == {"kind": {"t0": "a"}}
    assert undo(study) == "kind of t0: a"


def test_a_rename_that_fails_half_way_puts_study_toml_back(study, monkeypatch):
    show(study)
    before = contents(study.folder)

    def full(folder, path, *rest):
        if path.suffix != ".csv":
            return drafted(folder, path, *rest)
        with saving(path):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(commit, "drafted", full)
    with pytest.raises(InputError, match="No space left"):
        study.edit(relabel.rename_partition, "genre", "form")
    assert contents(study.folder) == before


def test_results_that_cannot_be_recorded_are_a_problem_not_a_crash(study):
    with files_no_larger_than(10):
        show(study)
    assert "journal.jsonl: it could not be saved" in str(study.snapshot.problems[0])
    show(study)
    assert study.snapshot.problems == []


def test_a_read_only_study_says_so_and_is_left_alone(study, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_, **__: False)  # root may write anywhere
    before = sorted(study.folder.rglob("*"))
    show(study)
    with pytest.raises(InputError, match="read-only"):
        study.edit(set_label, "genre", "ann-1", "ode")
    assert "read-only" in provenance_lines(study.snapshot)[-1]
    assert sorted(study.folder.rglob("*")) == before
