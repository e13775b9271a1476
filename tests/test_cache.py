"""What is kept between commands saves time, and changes nothing else."""

import json
import os
import random
import subprocess
import sys
from contextlib import suppress
from itertools import count
from unittest import mock

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.editing import undo
from tests.generated import CONTROL_RUNS, TARGET_RUN, controls, make, prose, words, write_study
from workbench.analysis.prepared_corpus import Setting
from workbench.analysis.protocol.separation import Miss
from workbench.errors import InputError
from workbench.questions.protocol.edits import edit_run
from workbench.study.features.edits import save_family
from workbench.study.labels.edits import set_label, toggle_rival
from workbench.study.store import cache
from workbench.study.store.packing import canonical, pack, unpack
from workbench.study.store.results import archived
from workbench.study.study import Study
from workbench.study.texts.edits import accept, correct, remove_text
from workbench.study.texts.splits import split

SERIAL = count()


@pytest.fixture(autouse=True)
def kept(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def figures(cli, folder):
    asked = ["run", "--permutations", "99"], ["localize", "ann-1"], ["attribute", "bob-1"]
    return [cli(command, folder, *rest, "--json") for command, *rest in asked]


def rewrite(study, text):
    """The same length and opening words, and other words after them."""
    path = study.folder / "texts" / f"{text}.txt"
    opening = path.read_text().lower().split()[:5]
    path.write_text(prose(opening + words(2095, next(SERIAL))))
    study.load(afresh=True).edit(accept, [text])


def of_text(make, *arguments):
    def edit(study, id):
        if text := study.snapshot.catalogue.texts.get(id):
            study.edit(make, text, *arguments)

    return edit


EDITS = {
    "author": lambda study, text: study.edit(set_label, "author", text, "bob"),
    "genre": lambda study, text: study.edit(set_label, "genre", text, "tale"),
    "open": lambda study, text: study.edit(set_label, "author", text, None),
    "rival": lambda study, _: study.edit(toggle_rival, "genre"),
    "block": lambda study, _: study.edit(edit_run, "target", {"block": 700}),
    "family": lambda study, text: study.edit(
        save_family, None, "own", {"items": "words", "size": 10 * int(text[-1])}, "target"
    ),
    "work": of_text(correct, "work", "ann-1"),
    "split": of_text(split, 1050),
    "remove": lambda study, text: study.edit(remove_text, text),
    "rewrite": rewrite,
    "undo": lambda study, _: undo(study),
}
STEP = st.tuples(st.sampled_from(list(EDITS)), st.sampled_from(["ann-2", "ann-3", "bob-4"]))


@settings(max_examples=int(os.environ.get("CACHE_EXAMPLES", 3)))
@given(st.lists(STEP, min_size=1, max_size=4))
@example([("rewrite", "ann-2"), ("work", "ann-3"), ("author", "ann-2"), ("block", "ann-2")])
@example([("family", "ann-2"), ("split", "bob-4"), ("genre", "ann-2"), ("undo", "ann-2")])
def test_warm_and_cold_results_are_equal_after_any_edits(tmp_path, cli, steps):
    folder = write_study(tmp_path / str(next(SERIAL)), make(works=5))
    assert all(json.loads(out) for _, out, _ in figures(cli, folder))
    for edit, text in steps:
        with suppress(InputError):  # such as an edit of a text that is gone
            EDITS[edit](Study(folder).load(), text)
        warm = figures(cli, folder)
    with mock.patch.dict(os.environ, WORKBENCH_CACHE=str(tmp_path / f"cold{next(SERIAL)}")):
        assert figures(cli, folder) == warm


def test_a_second_run_shuffles_nothing(tmp_path, cli):
    folder = write_study(tmp_path / "s", make() | controls(), CONTROL_RUNS + TARGET_RUN)
    cli("run", folder, "--json")
    first = cli("run", folder, "--json")
    with mock.patch("workbench.analysis.methods.folds.Folds.__init__", side_effect=AssertionError):
        assert cli("run", folder, "--json") == first


@pytest.mark.parametrize("damage", ["cut", "flip", "empty", "swap", "folder"])
def test_a_damaged_cache_changes_nothing(tmp_path, kept, cli, damage):
    folder, rng = write_study(tmp_path / "s", make(works=5)), random.Random(1)
    figures(cli, folder)
    truth = figures(cli, folder)
    files = {path: path.read_bytes() for path in kept.glob("*/*") if path.is_file()}
    assert sum(path.parent.name == "results" for path in files) > 5
    for path, data in files.items():
        at = rng.randrange(len(data))
        if damage == "folder":
            path.unlink()
            path.mkdir()
        else:
            flipped = data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]
            other = rng.choice([*files.values()])
            path.write_bytes({"cut": data[:at], "flip": flipped, "swap": other}.get(damage, b""))
    assert figures(cli, folder) == truth


def test_two_processes_share_it(tmp_path, cli):
    folders = [write_study(tmp_path / name, make(works=5)) for name in "abc"]
    command = [sys.executable, "-m", "workbench", "run", "--json"]
    both = [subprocess.Popen([*command, each], stdout=subprocess.PIPE) for each in folders[:2]]
    printed = [child.communicate()[0] for child in both] + [cli("run", folders[2], "--json")[1]]
    first, second, third = (json.loads(each)["runs"] for each in printed)
    assert first == second == third


def test_it_stays_under_its_limit_and_keeps_what_is_in_use(kept, monkeypatch):
    monkeypatch.setenv("WORKBENCH_CACHE_MB", "1")
    (kept / "results").mkdir(parents=True)
    (stranger := kept / "results" / "notes.txt").write_text("not ours")
    archived("in use", lambda: np.ones(3000))
    for number in range(200):
        archived(number, lambda: np.zeros(3000))
        assert archived("in use", pytest.fail).all()
        assert sum(path.stat().st_size for path in kept.glob("*/*")) <= 10**6
    assert stranger.exists()


def test_a_limit_that_is_no_number_is_refused(monkeypatch):
    monkeypatch.setenv("WORKBENCH_CACHE_MB", "2 GB")
    with pytest.raises(InputError, match="no whole number"):
        cache.size_limit()


def test_a_result_comes_back_as_it_was():
    plain = {("a", 1): [1.5, None, frozenset({2})], "setting": Setting(block=350), 2: float("inf")}
    back, array = unpack(memoryview(pack([plain, np.arange(6, dtype="i2").reshape(2, 3).T])))
    assert back == plain
    assert (array.dtype, array.tolist()) == ("i2", [[0, 3], [1, 4], [2, 5]])
    assert canonical(Setting(block=350)) != canonical(Setting(block=351))


@pytest.mark.parametrize("kind", ["os:system", "workbench.analysis.parallel:os"])
def test_a_stored_file_cannot_name_code_to_run(kind):
    head = json.dumps({"is": kind, "of": ["true"]}).encode()
    with pytest.raises(TypeError, match="no result"):
        unpack(memoryview(len(head).to_bytes(8, "little") + head))


LEAVES = (
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=3)
)


def containers(inner):
    pairs = st.lists(st.tuples(inner, inner), max_size=5)
    misses = st.lists(st.builds(Miss, *[inner] * 5), max_size=4)
    lists = st.lists(inner, max_size=4)
    return lists | lists.map(tuple) | pairs | misses | st.dictionaries(LEAVES, inner, max_size=3)


@settings(max_examples=200)
@given(st.recursive(LEAVES, containers))
def test_any_nest_of_containers_comes_back_as_it_was(value):
    assert repr(unpack(memoryview(pack(value)))) == repr(value)
