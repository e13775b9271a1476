"""Bad input, exports, the report and the Explore tab."""

import json
from html import unescape

import dendropy
import pytest

from tests.app.driving import act, after, opened
from tests.generated import Made, edited, make, write_study
from workbench.questions.explore.presentation.figures import view_figure
from workbench.questions.explore.question import EXPLORE
from workbench.questions.explore.settings import view_of
from workbench.questions.runner import Runner
from workbench.study.study import Study


@pytest.fixture
def folder(tmp_path):
    return write_study(
        tmp_path / "study", make(("ann", "bob", "cal"), works=3, author=0.5), runs=""
    )


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("tree --texts text=ann-1 --texts text=bob-1", "a tree needs three texts"),
        ("distances --texts text=ann-1", "distances take 2 to"),
        ("tree --mfw many", "Write 300, or 100-1000/100"),
        ("tree --mfw 1000-100", "Go upwards"),
        ("tree --mfw 2-5000/1", "100 is the most"),
        ("distances --mfw 100-300", "only a tree takes a range"),
        ("tree --method euclid", "'delta', 'eder', 'cosine' or 'minmax'"),
        ("tree --culling 0.6", "Write 60 for 60%"),
        ("tree --out tree.gif", "End its name in .nwk"),
        ("zeta --between ann ann", "two different labels"),
        ("zeta --between ann bobb", 'Did you mean "bob"'),
        ("zeta --segment 5000", "its longest text has 2,100 words"),
    ],
)
def test_bad_input_names_its_cause(folder, cli, typed, message):
    command, *rest = typed.split()
    code, _, err = cli(command, folder, *rest)
    assert code == 2
    assert message in err


def test_twins_and_a_list_past_the_vocabulary_are_told(tmp_path, cli):
    made = make(works=2)
    made.texts["bob-2"] = made.texts["ann-1"]
    found = json.loads(
        cli("tree", write_study(tmp_path / "a", made), "--mfw", "1,000", "--json")[1]
    )
    assert (found["branches"][0]["texts"], found["branches"][0]["height"]) == (
        ["ann-1", "bob-2"],
        0,
    )
    assert "cut to" in found["notes"][0]
    assert "ann-1 and bob-2" in found["notes"][1]
    same = made | Made(dict.fromkeys(made.texts, made.texts["ann-1"]))
    assert "do not differ" in cli("tree", write_study(tmp_path / "b", same))[2]


def test_awkward_ids_come_back_from_newick_and_are_no_formulas(tmp_path, cli):
    folder, ids = (
        write_study(tmp_path, make(works=3), runs=""),
        ["=1+1", "1.10", "O'Neill (a), b:c;", "a_b [x]", "Ἰλιάς"],
    )
    for old, new in zip(make(works=3).texts, ids, strict=False):
        edited(folder, f'id = "{old}"', f'id = "{new}"')
    err = cli(
        "tree",
        folder,
        "--out",
        folder / "t.nwk",
        "--edges",
        folder / "e.csv",
        "--nodes",
        folder / "n.csv",
    )[2]
    tree = dendropy.Tree.get(data=(folder / "t.nwk").read_text("utf-8"), schema="newick")
    assert {leaf.taxon.label for leaf in tree.leaf_node_iter()} == {*ids, "bob-3"}
    assert "would misread these ids: 1.10, =1+1" in err
    assert "\n'=1+1," in (folder / "n.csv").read_text("utf-8")


@pytest.mark.parametrize("kind", ["tree", "map", "pca", "mds", "zeta"])
def test_a_figure_names_every_text(folder, kind):
    edited(folder, 'id = "cal-1"', 'id = "cal-1"\ntitle = "$<b>&$"')
    seen = Runner(Study(folder).load().snapshot).ask(EXPLORE, view_of(kind=kind))
    svg = view_figure(seen, "svg").decode()
    assert [text for text in seen.texts if f">{seen.title(text)}" not in unescape(svg)] == []
    assert "<b>" not in svg


async def test_every_view_follows_its_keys_and_is_kept_for_the_report(folder, cli, tmp_path):
    async with opened(folder) as pilot:
        seen = await after(pilot, "5")
        assert "Tree · 500 words · Burrows's Delta" in seen
        assert "group by author: neighbours share it 100% of the time" in seen
        await after(pilot, "minus")
        await act(pilot, "Cull the words", "20%")
        seen = await act(pilot, "Choose the distance", "Eder")
        assert "400 words, culled at 20% · Eder's Delta" in seen
        assert " with " in await after(pilot, "home", "left")
        assert " with " not in await after(pilot, "right")
        assert (await after(pilot, "z")).count("+2 with") == 3
        assert "· kept" in await after(pilot, "m")
        assert "Consensus tree · 100 to" in await after(pilot, "v", "down", "enter")
        assert "Nearest: " in await after(pilot, "v", "down", "enter")
        assert "A ann B bob C cal" in await after(pilot, "v", "down", "enter")
        await after(pilot, "z")
        assert not pilot.app.pane.canvas.all_named
        seen = await after(pilot, "v", "z", "e", "enter", "minus")
        assert "Zeta: ann and bob · segments of 1,000" in seen
        assert "6 of 6 works" in seen
        assert "times in ann and bob" in await after(pilot, "m", "enter")
        assert "of 2,100" in await after(pilot, "enter")
    assert cli("report", folder, "--out", tmp_path / "r.json", "--tables", tmp_path / "t")[0] == 0
    tree, zeta = json.loads((tmp_path / "r.json").read_text())["views"]
    assert (tree["settings"]["mfw"], tree["settings"]["method"]) == ("400", "eder")
    assert zeta["settings"]["between"] == ["ann", "bob"]
    assert (tmp_path / "t/view-2-zeta.csv").exists()


async def test_it_opens_on_unlabelled_texts_and_never_on_borrowed_ones(tmp_path):
    made = make(works=2)
    made.sheet = {}
    folder = write_study(tmp_path, made, runs="", top='controls = "english-political"')
    async with opened(folder) as pilot:
        assert "bob-2" in await after(pilot, "5")
        assert "none was measured" in await after(pilot, "v", "a", "x", "i", "enter")
