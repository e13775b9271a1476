"""Every kind of edit has one undo, and is whole or absent after a kill."""

import multiprocessing
import os
import random
import shutil
import signal
import sys
import time
import tomllib
from contextlib import suppress

import pytest

from tests.editing import redo, undo
from tests.generated import TARGET_RUN, make, write_study
from tests.released.test_released import RELEASES, copied, title
from workbench.errors import InputError
from workbench.questions.protocol.edits import edit_run
from workbench.questions.runner import Runner
from workbench.questions.seams.pins import add_pin
from workbench.questions.seams.question import localize
from workbench.questions.seams.request import LocalizeRequest
from workbench.study import edits
from workbench.study.bundled.controls import borrow
from workbench.study.labels.edits import rename_partition, set_label
from workbench.study.study import Study
from workbench.study.texts.edits import remove_text
from workbench.study.texts.splits import split

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
FORK = multiprocessing.get_context("fork")
KILLS = 80


@pytest.fixture
def folder(tmp_path):
    runs = f'{TARGET_RUN}remove = {{ text = "ann-1" }}\n[partition.genre]\nby_analyst = true\n'
    return write_study(tmp_path / "study", make(works=2, length=1500), runs)


def state(folder):
    """All that an edit can change, as a fresh look finds it."""
    now = Study(folder).load().snapshot
    assert now.problems == []
    steps = [change.what for _, change in now.history.done]
    settings = tomllib.loads((folder / "study.toml").read_text())
    return settings, now.labels.analyst, steps, [pin.note for pin in now.history.pins.values()]


def any_edit(study, seed):
    rng, now = random.Random(seed), study.snapshot
    text, kind = now.catalogue.texts[rng.choice(now.catalogue.ids)], list(now.labels.analyst)[-1]
    choices = [
        (set_label, kind, text.id, f"label {seed}"),
        *[(split, text, len(text.text) // 2)] * 2,
        (edit_run, "Target", {"block": 350 + seed}),
        (rename_partition, kind, f"kind {seed}"),
        *[(edits.undo,)] * 3,
        (edits.redo,),
    ]
    with suppress(InputError):  # a part may be too short to split
        study.edit(*rng.choice(choices))


def edit_and_die(folder, seed, step):
    """Killed as it opens or renames its `step`-th draft or journal; with none, by the parent."""
    study, steps = Study(folder).load(), iter(range(step or 99))

    def watch(event, details):
        ours = event in ("open", "os.rename") and str(details[0]).endswith((".tmp", ".jsonl"))
        if ours and next(steps, None) is None:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)
    os.kill(os.getpid(), signal.SIGSTOP)
    any_edit(study, seed)
    os.kill(os.getpid(), signal.SIGKILL)


def test_kills_leave_each_edit_whole_or_absent_and_no_stray_file(folder, tmp_path):
    Study(folder).load().edit(set_label, "genre", "ann-1", "ode")
    files, rng = sorted(set(folder.rglob("*")) - {folder / ".lock"}), random.Random(0)
    now, finished, forgotten = state(folder), 0, 0
    for seed in range(KILLS):
        twin = shutil.copytree(folder, tmp_path / "twin", dirs_exist_ok=True)
        any_edit(Study(twin).load(), seed)
        editor = FORK.Process(target=edit_and_die, args=(folder, seed, step := seed % 5))
        editor.start()
        os.waitpid(editor.pid, os.WUNTRACED)
        os.kill(editor.pid, signal.SIGCONT)
        if not step:
            time.sleep(rng.uniform(0, 0.03))
            editor.kill()
        editor.join()
        assert editor.exitcode == -signal.SIGKILL
        cut_short, before, now = any(folder.rglob("*.tmp")), now, state(folder)
        assert now == before or now == state(twin), seed
        assert sorted(set(folder.rglob("*")) - {folder / ".lock"}) == files
        finished += cut_short and now != before
        forgotten += cut_short and now == before
    assert min(finished, forgotten) >= 20  # both kinds of recovery were put to the test


def test_a_file_changed_after_a_kill_is_not_overwritten_and_the_report_is_told(folder, monkeypatch):
    study = Study(folder).load()
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(type(folder), "replace", lambda *_: sys.exit())
        study.edit(edit_run, "Target", {"block": 500})
    with (folder / "study.toml").open("a") as file:
        file.write("# mine\n")
    corrections = Study(folder).load().snapshot.history.corrections
    assert (folder / "study.toml").read_text().endswith("# mine\n")
    assert "was cut short" in corrections[-1][1]
    assert not any(folder.rglob("*.tmp"))


def test_one_undo_goes_back_through_every_kind_of_edit_and_one_redo_forward(folder):
    study, states = Study(folder).load(), [state(folder)]
    for edit, *arguments in (
        (set_label, "genre", "ann-2", "ode"),
        (add_pin, localize(Runner(study.snapshot), LocalizeRequest("ann-2")), 700, "here"),
        (split, study.snapshot.catalogue.texts["ann-1"], 700),
        (edit_run, "Target", {"block": 500}),
        (borrow, ["english-fiction"]),
        (edit_run, None, {"names": "genre"}),
        (remove_text, "bob-2"),
    ):
        study.load().edit(edit, *arguments)
        states.append(state(folder))
    for expected in reversed(states[:-1]):
        assert undo(Study(folder).load())
        assert state(folder) == expected
    assert undo(study) is None
    for expected in states[1:]:
        assert redo(study)
        assert state(folder) == expected


@pytest.mark.parametrize("release", RELEASES, ids=title)
def test_a_released_studys_split_and_pin_can_still_be_undone(release, tmp_path):
    study = Study(copied(release, tmp_path)).load()
    (second,) = (id for id in study.snapshot.catalogue.ids if id.endswith("-part2"))
    first = second.removesuffix("-part2")
    length = sum(len(study.snapshot.catalogue.texts[id].text) for id in (first, second))
    while second in study.snapshot.catalogue.ids:
        assert undo(study)
    assert len(study.snapshot.catalogue.texts[first].text) == length
    assert study.snapshot.problems == []
    undone = []
    while study.snapshot.history.pins:
        undone.append(undo(study))
    assert undone[-1].startswith("pin joint")
    assert [redo(study) for _ in undone] == undone[::-1]
    assert redo(study).startswith(f"split {first}")
    assert second in study.snapshot.catalogue.ids
