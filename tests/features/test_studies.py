"""Families in study.toml, through every command, and the record of the settings tried."""

import json
import sys

import pytest

from tests.app.driving import act, after, opened, screen, send, settled
from tests.generated import CONTROL_RUNS, LEXICON, TARGET_RUN, controls, make, write_study
from workbench.report.record import corrections
from workbench.study.study import Study

OWN = """
[features.pairs]
items = "words"
n = 2
culling = 60

[features.chars]
items = "characters"
n = 4

[features.listed]
word_list = "list.txt"

[features.lemmas]
layer = "lemma"

[features.rare]
n = 5
culling = 100
"""
SIX = ["short_words", "trigrams", "endings", "pairs", "chars", "listed"]


def study_with(folder, families, features=OWN, runs=CONTROL_RUNS):
    made = make(works=4, length=3100, author=0.4) | controls()
    write_study(folder, made, f"{runs}{TARGET_RUN}families = {json.dumps(families)}\n{features}")
    (folder / "list.txt").write_text("# function words\n" + "\n".join(LEXICON[:30]))
    return folder


def run_json(cli, folder):
    code, printed, errors = cli("run", folder, "--json", "--permutations", 99)
    assert code == 0, errors
    return json.loads(printed)


def edit(folder, old, new):
    path = folder / "study.toml"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


@pytest.mark.parametrize("families", [["pairs"], SIX])
def test_every_command_copes_with_one_family_or_six(tmp_path, cli, families):
    folder = study_with(tmp_path / "study", families)
    data = run_json(cli, folder)
    assert [list(run["families"]) for run in data["runs"]] == [families] * 4
    assert "on features of the study's own choosing" in data["verdict"]["sentence"]
    assert data["verdict"]["protocol_families"] is False
    page = tmp_path / "report.html"
    assert cli("report", folder, "--out", page, "--tables", tmp_path, "--permutations", 99)[0] == 0
    assert "the 300 commonest word pairs, culled at 60%" in page.read_text()
    curve = cli("localize", folder, "ann-1", "--axis", "lean", "--out", tmp_path / "curve.svg")
    assert ("6 kinds of feature" if families == SIX else "lean, pairs") in curve[1]
    cells = json.loads(cli("attribute", folder, "ann-1", "--json")[1])["texts"][0]["cells"]
    assert list(dict.fromkeys(cell["features"] for cell in cells)) == ["words", *families]


@pytest.mark.parametrize("family", ["pairs", "chars"])
def test_a_seam_and_a_sample_size_are_found_on_a_family_of_ones_own(tmp_path, cli, family):
    folder = study_with(tmp_path, ["pairs"], runs="")
    halves = ((folder / f"texts/{text}.txt").read_text() for text in ("ann-1", "bob-1"))
    (folder / "texts/ann-1.txt").write_text("".join(halves))
    edit(folder, 'work = "bob-1"', 'work = "ann-1"')
    seen = json.loads(cli("localize", folder, "ann-1", "--family", family, "--json")[1])
    (seam,) = seen["seams"]
    assert seam["token"] == pytest.approx(3100, abs=200)
    assert {len(w["word"].split() if family == "pairs" else w["word"]) for w in seam["words"]} == {
        2 if family == "pairs" else 4
    }
    survey = json.loads(cli("survey", folder, "--family", family, "--json")[1])["texts"]
    assert [row["strength"] for row in survey if row["text"] == "ann-1"] == [seam["strength"]]
    (sizes,) = json.loads(cli("sample-size", folder, "bob-2", "--family", family, "--json")[1])[
        "texts"
    ]
    assert (sizes["features"], sizes["leader"]) == (family, "bob")


@pytest.mark.parametrize(
    ("family", "said"),
    [
        ("lemmas", "[lemmas]"),
        ("rare", "Lower `culling`"),
        ("listed", "no such file"),
    ],
)
def test_a_family_that_cannot_be_computed_is_named_and_the_rest_go_on(
    tmp_path, cli, monkeypatch, family, said
):
    monkeypatch.setitem(sys.modules, "simplemma", None)  # as if the extra were missing
    folder = study_with(tmp_path, ["pairs", family])
    (folder / "list.txt").unlink()
    runs = run_json(cli, folder)["runs"]
    assert [list(run["families"]) for run in runs] == [["pairs"]] * 4
    assert f'Features "{family}"' in runs[-1]["left_out"][0]
    assert said in runs[-1]["left_out"][0]
    for words in (["localize", folder, "ann-1", "--axis", "pc1"], ["attribute", folder, "ann-1"]):
        code, printed, _ = cli(*words)
        assert (code, f'Left out. Features "{family}"' in printed) == (0, True)
    edit(folder, '"pairs", ', "")
    code, _, errors = cli("run", folder)
    assert (code, said in errors) == (2, True)


def test_controls_that_lack_one_of_the_targets_families_do_not_vouch_for_it(tmp_path, cli):
    folder = study_with(
        tmp_path, ["pairs", "marks"], OWN + '[features.marks]\nitems = "punctuation"'
    )
    for path in folder.glob("texts/[xy]*.txt"):
        path.write_text(path.read_text().replace(".", ""))
    verdict = run_json(cli, folder)["verdict"]
    assert verdict["answer"] == "undecidable"
    assert "could not be run on all the features that are tested" in verdict["obstacles"][0]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('["pairs"]', '["pears"]', 'unknown family "pears". Did you mean "pairs"?'),
        ("n = 2", "n = 9", "features pairs n: n is 9, which is past its limit. Use 1 to 8."),
        ("n = 2", "size = 5001", "Use 2 to 5,000."),
        ("culling = 60", "culling = 0.6", "Write 60 for 60%."),
        ("features.chars", "features.Trigrams", "Call the family my_Trigrams."),
        ("features.chars", "features.PAIRS", 'two families are called "PAIRS"'),
        ('items = "words"', 'item = "words"', 'Did you mean "items"?'),
    ],
)
def test_a_faulty_family_is_refused_with_its_remedy(tmp_path, cli, old, new, said):
    edit(study_with(tmp_path, ["pairs"], runs=""), old, new)
    code, _, errors = cli("run", tmp_path)
    assert (code, "study.toml" in errors, said in errors) == (2, True, True), errors


@pytest.mark.parametrize(
    "saved",
    [
        b"the\nof\ncaf\xc3\xa9\n",
        "\ufeff# mine\r\n\r\nThe\r\nOF  # common\r\nCafé\r\nthe".encode(),
        "the, of; café".encode("windows-1252"),
        '"the"\t"of"\t"café"\twe’ll'.encode("utf-16"),
    ],
)
def test_a_word_list_reads_alike_however_it_was_saved(tmp_path, saved):
    write_study(tmp_path, make(works=1, length=20), '[features.mine]\nword_list = "list.txt"')
    (tmp_path / "list.txt").write_bytes(saved)
    families = Study(tmp_path).load().snapshot.families
    assert families.by_name["mine"].listed == ("café", "of", "the")
    assert ["we’ll" in each for each in families.warnings] == [True] * saved.startswith(b"\xff")


def test_every_setting_tried_in_an_editor_is_counted_and_listed(tmp_path, cli):
    folder = study_with(tmp_path, ["listed"], runs="")
    edit(folder, "Generated", "Renamed")
    assert run_json(cli, folder)["settings_tried"] == 1
    changes = {
        "[source.": ("[thresholds]\nalpha = 0.2\n[source.", "alpha from 0.05 to 0.2"),
        "format = 1": ("format = 1\nseed = 7", "seed from 0 to 7"),
        "seed = 7": ('seed = 7\nexclude = ["mo"]', 'exclude from unset to ["mo"]'),
        "rivals = ": ("block = 500\nrivals = ", 'run "Target": block from 1000 to 500'),
        "culling = 60": ("culling = 70", "features.pairs: culling from 60.0 to 70.0"),
        'work = "ann-2"': ('work = "ann-1"', 'text ann-2: work from "ann-2" to "ann-1"'),
    }
    for tried, (old, (new, said)) in enumerate(changes.items(), 2):
        edit(folder, old, new)
        assert run_json(cli, folder)["settings_tried"] == tried
        assert said in corrections(Study(folder).load().snapshot)[-1]
    for file in ("list.txt", "texts/bob-1.txt"):
        with (folder / file).open("a") as opened_file:
            opened_file.write(f"\n{LEXICON[40]}")
        run_json(cli, folder)
        assert f"the file {file}" in corrections(Study(folder).load().snapshot)[-1]
    edit(folder, "Renamed", "Named again")
    assert "9 different settings tried" in " ".join(run_json(cli, folder)["provenance"])
    assert len(corrections(Study(folder).load().snapshot)) == 8


async def test_a_family_is_added_in_the_app_undone_and_found_in_the_record(tmp_path):
    folder = write_study(tmp_path, make(works=4))
    before = (folder / "study.toml").read_text()
    async with opened(
        folder, "4", "v", "f", *"pairs", "enter", *["down"] * 5, *"0.6", "enter"
    ) as pilot:
        assert "0.6 is not a percentage" in screen(pilot.app)
        await send(pilot, *["backspace"] * 3, *"60", "enter")
        assert "Ends Pairs" in await settled(pilot)
        assert '[features.pairs]\nitems = "words"\nn = 2\nculling = 60\n' in (
            (folder / "study.toml").read_text()
        )
        await send(pilot, "u")
        assert "Pairs" not in await settled(pilot)
    assert (folder / "study.toml").read_text().split() == before.split()
    snapshot = Study(folder).load().snapshot
    added, undone = corrections(snapshot)
    assert ("culling = 60) were added" in added, "Undone: The features" in undone) == (True, True)
    assert len(snapshot.history.tried) == 2


@pytest.mark.parametrize("families", [["pairs"], SIX])
async def test_every_tab_copes_with_one_family_or_six(tmp_path, families):
    keys = ["c", "enter", "escape", "4", "enter", "escape", "5"]
    async with opened(study_with(tmp_path, families, runs=""), "2", "3") as pilot:
        await act(pilot, "axis of the curve", "Lean")
        await act(pilot, families[0], key="f")
        await after(pilot, *keys)
        await act(pilot, families[0], key="f")
        assert "Is ann-1 by ann? YES" in await after(pilot, "6", "7")
        await send(pilot, "4", "v")
        row = next(line for line in (await settled(pilot)).splitlines() if "4 Target" in line)
        assert row.strip("┃").split()[-1] == ".029"
