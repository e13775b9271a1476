"""The casebook's command, from TOML to totals, on a small mirror of generated texts."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.casebook import product
from benchmarks.casebook.__main__ import FOLDER, main
from benchmarks.casebook.library import CaseError, Library
from benchmarks.casebook.schema import Change, Trial, Whole, load_cases
from benchmarks.casebook.scoring import Span
from benchmarks.casebook.truth import true_division
from tests.generated import prose, words
from tests.shared import MIRROR, needs_shared

SHELF = """
[{0}]
language = "en"
source = "made"
texts = [{{ author = "{0}", path = "{0}-*.txt" }}]
"""
CASES = r"""
[[change]]
id = "joint"
authority = "It was made so."
headings = '^CHAPTER \w+\. BY (\w+)'
text = { language = "en", source = "made", path = "joint.txt", drop = ['^CHAPTER .*'] }

[[trial]]
id = "ann-and-bob"
half = "A"
author = "ann"
known = ["ann"]
peers = ["bob"]
strangers = ["bob", "cyd", "dot", "eve", "fay"]

[[doubt]]
id = "doubted"
author = "ann"
known = ["ann"]
disputed = ["bob"]
strangers = ["cyd", "dot", "eve", "fay"]

[[whole]]
id = "single"
shelves = ["cyd"]
quick = 1
"""
AUTHORS = "ann", "bob", "cyd", "dot", "eve", "fay"


def written_by(author, length, name):
    return prose(words(length, name=name, author=(author, 0.6)))


@pytest.fixture
def folder(tmp_path):
    """A casebook's data, with its mirror inside it."""
    for name in ("shelves", "cases", "mirror/made"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "sources.toml").write_text('made = "made"')
    (tmp_path / "shelves/made.toml").write_text("".join(map(SHELF.format, AUTHORS)))
    (tmp_path / "cases/made.toml").write_text(CASES)
    for name in (f"{author}-{number}" for author in AUTHORS for number in range(3)):
        (tmp_path / f"mirror/made/{name}.txt").write_text(written_by(name[:3], 4000, name))
    (tmp_path / "mirror/made/joint.txt").write_text(
        f"CHAPTER I. BY ann\n{written_by('ann', 6000, 'first')}"
        f"CHAPTER II. BY bob\nMeanwhile, elsewhere.\n{written_by('bob', 3998, 'second')}"
    )
    return tmp_path


def options(folder):
    return ["--data", str(folder), "--mirror", str(folder / "mirror")]


def report(capsys, folder, *chosen, code=0):
    assert main([*chosen, *options(folder), "--json"]) == code
    return json.loads(capsys.readouterr().out)


def test_each_kind_of_case_is_run_and_totalled(folder, capsys):
    cache = os.environ["WORKBENCH_CACHE"]
    before = sorted(Path(cache).rglob("*"))
    output = report(capsys, folder)
    documented = output["totals"].pop("documented")
    assert {group: counts["right"] for group, counts in documented.items()} == {
        "changes of hand, alone": 1,
        "one author: single": 3,
        "own works": documented["own works, half A"]["right"],
        "own works, half A": 3 - documented["own works"]["unsure"],
        "peers' works": 3,
        "peers' works, half A": 3,
    }
    assert output["totals"] == {}, "a disputed work is in no total"
    assert [r["outcome"] for r in output["results"] if r["case"] == "doubted"] == ["unscored"] * 3
    assert os.environ["WORKBENCH_CACHE"] == cache
    assert sorted(Path(cache).rglob("*")) == before


def test_a_trials_peers_are_neither_labelled_nor_strangers(folder, capsys, monkeypatch):
    sheets = []

    def authenticate(study, texts, author):
        sheets.append((study / "labels/analyst.csv").read_text())
        return {text: {"answer": "yes"} for text in texts}

    monkeypatch.setattr(product, "authenticate", authenticate)
    totals = report(capsys, folder, "--half", "A")["totals"]["documented"]
    assert (totals["peers' works"]["wrong"], totals["own works"]["right"]) == (3, 3)
    assert "cyd-0,cyd" in sheets[0]
    assert "bob" not in sheets[0]


def test_the_quick_part_is_printed_with_its_totals(folder, capsys):
    assert main(["--quick", *options(folder)]) == 0
    first, _, _, totals, *_ = capsys.readouterr().out.splitlines()
    assert first.startswith("right     single: cyd-")
    assert totals.split()[:6] == ["one", "author:", "single", "1", "1", "100%"]


def test_a_case_that_cannot_be_run_fails_the_command_but_not_the_other_cases(folder, capsys):
    (folder / "mirror/made/joint.txt").unlink()
    output = report(capsys, folder, "--kind", "change", "--kind", "whole", code=1)
    assert "joint.txt" in output["failures"]["joint"]
    assert {result["case"] for result in output["results"]} == {"single"}


def test_another_checkout_can_be_run(folder):
    package = folder / "other/workbench"
    (package / "cli").mkdir(parents=True)
    (package / "__init__.py").touch()
    answer = json.dumps({"outcome": "cannot tell", "stretches": []})
    (package / "cli/main.py").write_text(f"def main(words): print({answer!r})")
    command = [sys.executable, "-m", "benchmarks.casebook", "single", *options(folder)]
    command += ["--product", str(package.parent)]
    done = subprocess.run(
        command, cwd=FOLDER.parents[1], capture_output=True, text=True, check=True
    )
    assert done.stdout.count(": cannot tell") == 3


def truth_of(folder, **keys):
    entry = {"language": "en", "source": "made", "path": "joint.txt", "drop": ["^CHAPTER .*"]}
    case = Change(id="joint", authority="", text=entry, **keys)
    [text] = Library(folder, folder / "mirror").texts(entry)
    with product.scratch_folder() as scratch:
        return true_division(case, text, scratch)


@pytest.mark.parametrize(
    "place", [{"line": 502}, {"part": {"line": "503-600"}}, {"words": "meanwhile elsewhere"}]
)
def test_each_kind_of_place_leads_to_the_same_token(folder, place):
    truth = truth_of(folder, stretches=[{"hand": "ann"}, {"hand": "bob", **place}])
    assert truth == [Span(0, 6000, "ann"), Span(6000, 10_000, "bob")]


@pytest.mark.parametrize(
    ("places", "cause"),
    [
        ([{"words": "nowhere in the text"}], "occurs 0 times"),
        ([{"words": words(1)[0]}], r"occurs \d+ times"),
        ([{"line": 502}, {"line": 100}], "not in the order"),
    ],
)
def test_a_place_that_is_absent_ambiguous_or_out_of_order_is_refused(folder, places, cause):
    with pytest.raises(CaseError, match=cause):
        truth_of(folder, stretches=[{"hand": "ann"}, *({"hand": "bob", **p} for p in places)])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("peers =", "pears =", "pears"),
        ("[[whole]]", "[[hole]]", "hole"),
        ('id = "single"', 'id = "joint"', "two cases are called joint"),
        ("headings =", 'quick = true\nstanding = "majority view"\nheadings =', "has floors"),
    ],
)
def test_a_mistake_in_the_data_is_named(folder, old, new, cause):
    (folder / "cases/made.toml").write_text(CASES.replace(old, new))
    with pytest.raises(CaseError, match=cause):
        load_cases(folder)


def shelves_of(case):
    if isinstance(case, Change):
        return case.references
    if isinstance(case, Whole):
        return case.shelves
    others = case.peers if isinstance(case, Trial) else case.rejected + case.disputed
    return case.known + others + case.strangers


def test_the_real_cases_use_exactly_the_shelves_that_there_are():
    used = {shelf for case in load_cases(FOLDER) for shelf in shelves_of(case)}
    assert used == set(Library(FOLDER, MIRROR).shelves)


@needs_shared
def test_no_real_text_is_claimed_in_both_halves():
    library, claimed = Library(FOLDER, MIRROR), {"A": set(), "B": set()}
    for case in load_cases(FOLDER):
        if isinstance(case, Trial):
            claimed[case.half] |= {text.path for text in library.shelved(case.known + case.peers)}
    assert all(claimed.values())
    assert not claimed["A"] & claimed["B"]
