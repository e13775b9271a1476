"""A command gives the same JSON with an empty cache as with one that other studies have filled."""

import json
import shutil
from itertools import count

from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.generated import CONTROL_RUNS, make, prose, words, write_study
from tests.studies.conftest import _publish

SERIAL = count()
AUTHORS = ("ann", "bob", "cal", "dot")
COMMANDS = [
    "run STUDY --permutations 99",
    "localize STUDY ann-1",
    "localize STUDY ann-1 --no-references",
    "localize FILE --language en",
    "survey STUDY",
    "authenticate STUDY ann-1 bob-2",
    "attribute STUDY cal-1",
    "sample-size STUDY dot-2",
    "tree STUDY",
    "distances STUDY",
    "zeta STUDY --segment 1000",
    "report STUDY --permutations 99 --out OUT",
]
RUN = '[[run]]\nrole = "target"\n'


def write(folder, seed=0, top="", relabelled=False):
    made = make(AUTHORS, works=2, length=3100, seed=seed)
    if relabelled:
        made.sheet["author"] |= {"ann-2": "bob", "bob-1": "ann"}
    write_study(folder, made, RUN, top=top)
    (folder / "lone.txt").write_text(prose(words(3100, seed, "lone")))
    return folder


# Each has the same ids as the study in question, and differs from it in one way.
OTHERS = {
    "other texts": {"seed": 1},
    "other labels": {"relabelled": True},
    "another seed": {"top": "seed = 5"},
    "words excluded": {"top": 'exclude = ["ko", "lu"]'},
    "a set fetched": {"top": 'controls = "english-fiction"'},
}


def answers(cli, folder):
    places = {"STUDY": folder, "FILE": folder / "lone.txt", "OUT": folder / "report.json"}
    assert cli("fetch", folder)[0] == 0
    printed = {}
    for command in COMMANDS:
        typed = [places.get(word, word) for word in command.split()]
        code, out, errors = cli(*typed, *([] if "OUT" in command else ["--json"]))
        assert code == 0, errors
        printed[command] = json.loads(out or places["OUT"].read_text("utf-8"))
        printed[command].pop("provenance", None)  # it gives the time of day
    return printed


@settings(max_examples=1)
@given(st.lists(st.sampled_from(list(OTHERS)), min_size=1, max_size=2, unique=True))
@example(["a set fetched", "other labels"])
def test_other_studies_leave_no_trace_in_an_answer(mirror, tmp_path, monkeypatch, cli, others):
    lender = tmp_path / "corpora/controls/english-fiction"
    shutil.rmtree(lender)
    strangers = make(("xan", "yul"), works=8, length=6500, author=0.5, corpus="control")
    _publish(write_study(lender, strangers, CONTROL_RUNS), mirror)
    here = tmp_path / str(next(SERIAL))

    monkeypatch.setenv("WORKBENCH_CACHE", str(here / "empty"))
    expected = answers(cli, write(here / "first/study"))
    monkeypatch.setenv("WORKBENCH_CACHE", str(here / "filled"))
    for name in others:
        answers(cli, write(here / name, **OTHERS[name]))
    assert answers(cli, write(here / "second/study")) == expected
