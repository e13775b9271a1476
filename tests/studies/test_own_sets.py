"""Controls from a folder of the user's, or from the study's own texts."""

import json
from types import SimpleNamespace

import pytest

from tests import generated
from tests.app.driving import after, opened, send
from tests.texts.making import write
from workbench.questions.protocol.borrowed_plans import borrowed_plans
from workbench.study.bundled.sets import offers
from workbench.study.bundled.studies import corpora_folder
from workbench.study.manifest.file import load_manifest
from workbench.study.study import Study


def downloads(folder, authors, works=4, seed=0):
    texts = generated.make(authors, works=works, seed=seed).texts
    return write(folder, {f"{id[:3]}/{id}.txt": generated.prose(own) for id, own in texts.items()})


@pytest.fixture
def folders(tmp_path):
    return downloads(tmp_path / "mine", ("ann", "bob")), downloads(
        tmp_path / "known", ("xan", "yul"), 5, seed=1
    )


def verdict(cli, folder):
    return json.loads(cli("run", folder, "--json", "--permutations", 199)[1])["verdict"]["answer"]


def plans(folder):
    return borrowed_plans(Study(folder).load().snapshot, 99, lambda *_: None)


def test_a_language_with_no_set_reaches_a_verdict_under_a_second_folder(folders, cli):
    mine, known = folders
    before = sorted(known.rglob("*"))
    assert "chosen by a rule" in cli("init", mine, "--language", "fi", "--controls", known)[1]
    assert "xan-1 (xan)" in cli("verify", mine)[1]
    assert verdict(cli, mine) == "undecidable"
    cli("verify", mine, "--accept")
    assert verdict(cli, mine) == "names"
    assert sorted(known.rglob("*")) == before
    (known / "xan/xan-1.txt").write_text("Another file " * 900)
    assert verdict(cli, mine) == "undecidable"


def test_the_rule(folders, cli):
    mine, known = folders
    downloads(known, ("zed",), 2, seed=2)
    cli("init", mine, "--language", "fi", "--controls", known)
    bounded, distinct, projected = plans(mine)
    assert (bounded.author, len(bounded.texts), len(distinct.texts)) == ("xan", 12, 10)
    assert projected.held_out == ("xan-3", "yul-3")


def test_a_report_pins_a_set_by_its_texts_and_labels_and_not_by_its_place(folders, cli, tmp_path):
    mine, known = folders

    def pinned(folder):
        cli("init", mine, "--language", "fi", "--controls", folder)
        cli("report", mine, "--out", tmp_path / "r.json", "--permutations", 99)
        (mine / "study.toml").unlink()
        return [*json.loads((tmp_path / "r.json").read_text())["rebuild"]["sets"].values()]

    first = pinned(known)
    moved = known.rename(tmp_path / "moved")
    assert pinned(moved) == first
    (moved / "xan/xan-1.txt").rename(moved / "yul/xan-1.txt")
    assert pinned(moved) != first


def test_what_a_folder_lacks_is_said(tmp_path, cli):
    mine, few = (
        downloads(tmp_path / "a", ("ann", "bob")),
        downloads(tmp_path / "b", ("xan", "yul"), 3, 1),
    )
    assert "xan has 3, yul has 3" in cli("init", mine, "--language", "fi", "--controls", few)[2]


def test_a_borrowed_text_that_is_also_in_the_study_is_left_out(folders, cli):
    mine, known = folders
    (mine / "ann/copy.txt").write_text("A preface. " + (known / "xan/xan-2.txt").read_text())
    said = cli("init", mine, "--language", "fi", "--controls", known)[1]
    assert "since the study has them too: xan-2." in said
    assert all("xan-2" not in (*plan.texts, *plan.held_out) for plan in plans(mine))


def test_marked_authors_become_the_controls_and_leave_the_target(folders, cli):
    mine = downloads(folders[0], ("xan", "yul"), 5, seed=1)
    cli("init", mine, "--language", "fi")
    assert "Mark fewer" in cli("fetch", mine, "--controls", "author=*")[2]
    cli("fetch", mine, "--controls", "author=xan", "--controls", "author=yul")
    cli("verify", mine, "--accept")
    assert Study(mine).snapshot.targets[0].texts == {"author": ("ann", "bob")}
    assert verdict(cli, mine) == "names"


def test_a_set_that_is_the_study_itself_gives_way_to_marked_authors(tmp_path, cli):
    everyone = ("ann", "bob", "xan", "yul")
    mine, same = (downloads(tmp_path / name, everyone, 5) for name in ("mine", "same"))
    cli("init", mine, "--language", "fi", "--controls", same)
    cli("verify", mine, "--accept")
    assert cli("run", mine)[1].startswith("No verdict: 3 controls could not be run.")
    cli("fetch", mine, "--controls", "author=xan", "--controls", "author=yul")
    assert verdict(cli, mine) == "names"


def test_a_ready_made_set_of_the_users_own_files_is_offered_last():
    sources = load_manifest(corpora_folder() / "controls/french-fiction")
    texts = [SimpleNamespace(sha256=each.sha256, language="xx") for each in sources.text]
    assert list(offers("fr", texts[:3], {"": "Not now"})) == ["french-fiction", ""]
    assert list(offers("fr", texts, {"": "Not now"})) == ["", "french-fiction"]


async def test_a_folder_is_borrowed_and_verified_in_the_app(folders, cli):
    mine, known = folders
    cli("init", mine, "--language", "fi")
    cli("verify", mine, "--accept")
    async with opened(mine, "4", "o", "down", "enter") as pilot:
        await send(pilot, *str(known))
        assert "right texts and authors?" in await after(pilot, "enter")
        await after(pilot, "enter")
        assert pilot.app.series.verdict.answer == "names"
