"""No output replaces an input, however the output is written and the input is named."""

import os
from pathlib import Path

import pytest

from tests.app.driving import screen
from tests.generated import TARGET_RUN, edited, make, prose, write_study
from tests.seams.test_pane import answer, opened
from workbench import InputError, open_study
from workbench.study.single_file.opening import lone_study

QUICK = "--permutations", 99
REFUSAL = "never replaces an input"
WORD_LIST = '[features.mine]\nword_list = "words.csv"\n'


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rename_text(folder, text, name):
    (folder / "texts" / f"{text}.txt").rename(folder / name)
    edited(folder, f"texts/{text}.txt", name)


@pytest.fixture
def study(tmp_path, monkeypatch):
    """A study in the working folder, with one text in Markdown and a word list in CSV."""
    monkeypatch.chdir(tmp_path)
    made = make(works=3, length=3200)
    folder = write_study(tmp_path / "study", made, TARGET_RUN + WORD_LIST)
    rename_text(folder, "ann-1", "texts/ann-1.md")
    (folder / "words.csv").write_text("\n".join(sorted(set(made.texts["ann-1"]))[:50]))
    return folder


@pytest.fixture
def refused(cli, tmp_path):
    """Check that a command is refused before any result is shown, and changes no file."""

    def check(*words, cause=REFUSAL):
        before = contents(tmp_path)
        code, printed, errors = cli(*words)
        assert (code, printed, cause in errors) == (2, "", True), errors
        assert contents(tmp_path) == before

    return check


@pytest.mark.parametrize(
    "command",
    [
        "report study --out study/texts/ann-1.md",
        "report study/study.toml --out study/absent/../texts/./ann-1.md",
        "localize study ann-2 --out study/words.csv",
        "localize study ann-2 --stretches study/words.csv",
        "authenticate study ann-2 --out study/words.csv",
        "tree study --edges study/words.csv",
        "tree study --nodes study/words.csv",
        "distances study --out study/words.csv",
        "frequencies study --out study/words.csv",
        "zeta study --out study/words.csv",
    ],
)
def test_no_command_replaces_a_file_of_the_study(study, refused, command):
    refused(*command.split())


@pytest.mark.parametrize("name", ["study.toml", "journal.jsonl", "labels/analyst.csv"])
def test_an_input_is_known_by_a_hard_link(study, refused, name):
    (study / name).touch()
    os.link(study / name, "other.csv")
    refused("frequencies", study, "--out", "other.csv")


def test_an_input_is_known_through_links(study, refused):
    Path("alias").symlink_to(study / "texts")
    refused("report", study, "--out", "alias/ann-1.md")
    (study / "texts/ann-1.md").rename("original.md")
    (study / "texts/ann-1.md").symlink_to(Path("original.md").absolute())
    refused("report", study, "--out", "original.md")


def test_no_table_is_written_if_one_would_replace_an_input(study, refused):
    (study / "words.csv").rename(study / "texts.csv")
    edited(study, "words.csv", "texts.csv")
    refused("report", study, "--out", "report.md", "--tables", study, *QUICK)


def test_a_scholars_file_and_the_table_of_metadata_are_inputs(study, refused):
    (study / "boyle.csv").write_text("from,hand\ntoken 0,ann\n")
    options = "--against", "study/boyle.csv", "--stretches", study / "boyle.csv"
    refused("localize", study, "ann-2", *options)
    edited(study, WORD_LIST, f'{WORD_LIST}[[division]]\ntext = "ann-2"\nagainst = "boyle.csv"\n')
    refused("frequencies", study, "--out", study / "boyle.csv")
    Path("about.csv").write_text("file,author\nann-2,ann\n")
    edited(study, "format = 1", 'format = 1\nmetadata = "../about.csv"')
    refused("frequencies", study, "--out", "about.csv")


def test_the_files_of_borrowed_folders_and_other_studies_are_inputs(study, refused, tmp_path):
    (tmp_path / "plain").mkdir()
    Path("plain/Cy_One.md").write_text("A text.")
    Path("plain/about.csv").write_text("file,author\nCy_One,Cy\n")
    rename_text(write_study(tmp_path / "lender", make(works=2)), "ann-1", "../lent.md")
    rename_text(write_study(tmp_path / "unrelated", make(works=2)), "ann-1", "texts/own.md")
    edited(study, "format = 1", 'format = 1\ncontrols = ["../plain", "../lender"]')
    for name in ("plain/Cy_One.md", "lent.md", "unrelated/texts/own.md"):
        refused("report", study, "--out", name, *QUICK)
    refused("frequencies", study, "--out", "plain/about.csv")


@pytest.mark.parametrize(
    "command",
    [
        "localize study ann-2 --out a.csv --stretches ./a.csv",
        "tree study --edges a.csv --nodes study/../A.csv",
        "report study --out a.md --tables a.md",
    ],
)
def test_two_outputs_are_not_one_file(study, refused, command):
    refused(*command.split(), cause="two outputs")


def test_an_earlier_output_is_written_over(study, cli):
    command = "report", study, "--out", study / "texts/report.md", "--tables", study, *QUICK
    assert cli(*command)[0] == 0
    for name in ("texts/report.md", "texts.csv"):
        (study / name).write_text("stale")
    assert cli(*command)[0] == 0
    assert all("ann-2" in (study / name).read_text() for name in ("texts/report.md", "texts.csv"))


def test_the_api_does_not_replace_a_text(study):
    before = (text := study / "texts/ann-1.md").read_bytes()
    with pytest.raises(InputError, match=REFUSAL):
        open_study(study).run(99).write(text)
    assert text.read_bytes() == before


async def test_the_app_replaces_neither_a_lone_file_nor_a_scholars(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("novel.md").write_text(prose(make(works=1, length=4000).texts["ann-1"]))
    Path("boyle.csv").write_text("from,hand\ntoken 0,X\n")
    before = contents(tmp_path)
    async with opened(lone_study(Path("novel.md"), "en")) as (pilot, _):
        await answer(pilot, "a", "scholar", "boyle.csv")
        for action, name, role in (
            ("Write the report", "novel.md", "studied"),
            ("Export the stretches", "boyle.csv", "reads"),
        ):
            await answer(pilot, "a", action, name)
            assert "Replace" not in screen(pilot.app)
            assert any(role in told.message for told in pilot.app._notifications)
    assert contents(tmp_path) == before
