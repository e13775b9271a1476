"""Who counts as a known work: never a disputed text, and a borrowed set whole or not at all."""

import json
import shutil

import numpy as np
import pytest

from tests.generated import make, prose, words, write_study
from tests.shared import MIRROR, needs_shared
from workbench.study.study import Study
from workbench.study.texts.splits import split

FORGERIES = ["forgery-1", "forgery-2", "forgery-3"]


def answer(cli, *asked):
    code, printed, errors = cli(*asked, "--json")
    assert code == 0, errors
    return json.loads(printed)


def with_forgeries(folder, labelled):
    """Three texts by a forger, who is nearer to bob, and who signs them as ann's."""
    made = make(("ann", "bob", "cal", "dot"), works=3, length=4200, author=0.5)
    for text in FORGERIES:
        made.texts[text] = words(4200, name=text, author=("bob", 0.15), forger=("x", 0.6))
        made.works[text] = text
        made.sheet["author"][text] = "ann" if labelled else ""
    disputed = "".join(f'[[disputed]]\ntext = "{text}"\nauthor = "ann"\n' for text in FORGERIES)
    return write_study(folder, made, disputed)


@pytest.mark.parametrize(
    "asked",
    [
        ["localize", "forgery-1", "--between", "ann", "bob"],
        ["localize", "forgery-1", "--among", "ann", "--among", "bob"],
        ["localize", "cal-1", "--no-references"],
        ["zeta", "--between", "ann", "bob"],
    ],
    ids=" ".join,
)
def test_a_disputed_texts_label_teaches_nothing(tmp_path, cli, asked):
    command, *rest = asked
    labelled, unlabelled = (
        answer(cli, command, with_forgeries(tmp_path / str(flag), flag), *rest)
        for flag in (True, False)
    )
    keys = {"windows", "stretches", "false_alarms", "words", "held_out"} & labelled.keys()
    assert keys
    assert {key: labelled[key] for key in keys} == {key: unlabelled[key] for key in keys}


@pytest.mark.parametrize(("label", "counts"), [("satire", True), ("Ann", False)])
def test_its_label_in_another_partition_counts_unless_it_names_an_author(
    tmp_path, cli, label, counts
):
    sheet = with_forgeries(tmp_path, True) / "labels/analyst.csv"
    rows = [f"{text},ann,{label}" for text in FORGERIES]
    sheet.write_text("\n".join(["text,author,kind", *rows, "bob-1,bob,tale", "bob-2,bob,tale"]))
    code, *_ = cli("localize", tmp_path, "cal-1", "--partition", "kind", "--between", label, "tale")
    assert code == (0 if counts else 2)


def test_a_copy_of_a_disputed_text_is_no_known_work(tmp_path, cli):
    made = make(("ann", "bob", "cal", "dot"), works=3, length=4200, author=0.5)
    made.texts["reprint"], made.works["reprint"] = made.texts["ann-3"][100:], "reprint"
    made.sheet["author"]["reprint"] = "ann"
    folder = write_study(tmp_path, made, '[[disputed]]\ntext = "ann-3"\n')
    (claim,) = answer(cli, "authenticate", folder, "ann-1")["texts"]
    assert claim["known_works"] in (1, ["ann-2"])


def test_both_parts_of_a_disputed_text_stay_disputed(tmp_path):
    study = Study(with_forgeries(tmp_path, True)).load()
    study.edit(split, study.snapshot.catalogue.texts["forgery-1"], 2000)
    assert study.load().snapshot.disputed["forgery-1-part2"].author == "ann"


def test_a_control_has_no_disputed_text(tmp_path, cli):
    folder = with_forgeries(tmp_path, True)
    with (folder / "study.toml").open("a") as manifest:
        manifest.write('[[run]]\nrole = "distinct"\n')
    assert answer(cli, "run", folder, "--permutations", "99")["runs"][0]["texts"] == 12


def lend(folder):
    folder.mkdir()
    made = make(("eve", "fay", "gus", "hal"), works=2, length=15_000, author=0.3)
    for text, tokens in made.texts.items():
        author, number = text.split("-")
        title = ("Spring", "Autumn")[int(number) - 1]
        (folder / f"{author.title()}_{title}.txt").write_text(prose(tokens))
    return folder


QUESTIONS = [
    ["authenticate", "ann-1"],
    ["attribute", "ann-1"],
    ["localize", "ann-1", "--no-references"],
]


@pytest.mark.parametrize("asked", QUESTIONS, ids=lambda asked: asked[0])
@pytest.mark.parametrize("fault", ["unfetched", "moved", "a file lost", "a file damaged"])
def test_a_set_that_is_not_there_whole_is_refused(tmp_path, cli, monkeypatch, asked, fault):
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    name = "english-fiction" if fault == "unfetched" else "../lent"
    made = make(("ann", "bob", "cal", "dot"), works=2, length=3200)
    folder = write_study(tmp_path / "study", made, "", top=f'controls = "{name}"')
    if fault == "a file lost":
        write_study(tmp_path / "lent", make(("eve", "fay"), works=2), "")
        (tmp_path / "lent/texts/eve-1.txt").unlink()
    elif fault == "a file damaged":
        (lend(tmp_path / "lent") / "Eve_Winter.docx").write_bytes(b"PK no archive")
    code, printed, errors = cli(asked[0], folder, *asked[1:], "--json")
    assert (code, printed) == (2, "")
    assert f'Controls "{name}"' in errors
    told = {"unfetched": "workbench fetch", "moved": "Put the folder back", "a file lost": "eve-1"}
    assert told.get(fault, "Eve_Winter") in errors


def borrower(folder, text, controls):
    folder.mkdir()
    (folder / "text.txt").write_text(text, encoding="utf-8")
    (folder / "study.toml").write_text(
        f'format = 1\nlanguage = "en"\ncontrols = "{controls}"\n'
        '[[text]]\nid = "text"\npath = "text.txt"\n'
    )
    return folder


def test_what_strangers_teach_does_not_depend_on_the_studys_other_texts(tmp_path, cli):
    """An unlabelled text adds words to the study's vocabulary, and nothing else."""
    lend(tmp_path / "lent")
    alone = borrower(tmp_path / "alone", prose(words(3000, author=("ann", 0.3))), "../lent")
    beside = shutil.copytree(alone, tmp_path / "beside")
    (beside / "other.txt").write_text(prose(words(60_000, name="other")))
    with (beside / "study.toml").open("a") as manifest:
        manifest.write('[[text]]\nid = "other"\npath = "other.txt"\n')
    first, second = (
        answer(cli, "localize", at, "text", "--no-references") for at in (alone, beside)
    )
    assert first["references"] == "strangers"
    assert first["single_author_rate"] == pytest.approx(second["single_author_rate"])
    assert first["false_alarms"] == second["false_alarms"]
    assert first["stretches"][0]["stop"] == second["stretches"][0]["stop"]


@needs_shared
def test_excerpts_by_one_novelist_stay_whole_beside_borrowed_strangers(tmp_path, cli, monkeypatch):
    monkeypatch.setenv("WORKBENCH_MIRROR", str(MIRROR))
    rng, divided = np.random.default_rng(0), []
    novels = sorted(MIRROR.glob("computationalstylistics/100_english_novels/*/corpus/*.txt"))
    (tmp_path / "lent").mkdir()
    for path in novels[1:37:3]:
        (tmp_path / "lent" / path.name).write_text(path.read_text("utf-8-sig")[:150_000], "utf-8")
    for length in (3200, 4000, 5000, 7500, 10_000, 20_000):
        whole = rng.choice(novels[40:]).read_text("utf-8-sig").split()
        excerpt = " ".join(whole[rng.integers(2000, len(whole) - length) :][:length])
        folder = borrower(tmp_path / str(length), excerpt, "../lent")
        found = answer(cli, "localize", folder, "text")
        assert found["references"] == "profile"
        divided.append(bool(found["seams"]))
    assert sum(divided) <= 1
