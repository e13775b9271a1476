"""Slips of the hand, and studies from strangers: a message, and nothing harmed."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.editing import refreshed
from tests.generated import make, write_study
from tests.labels.conftest import begun
from tests.texts.making import accepted, one, problem, words, write
from workbench.errors import InputError
from workbench.study.bundled.controls import control_studies
from workbench.study.labels.edits import set_label
from workbench.study.study import Study

CURVE = "localize", "study", "ann-1", "--out"
REPORT = "report", "study", "--permutations", "99", "--out"
EXPORT = "blind", "study", "--reader", "kim", "--kind", "model", "--partition", "genre", "--export"
HOSTILE = "../../[/b]\x1b[2J<script>$\\x${{7*7}}"


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"outside/kept.md": "kept"})
    return write_study(tmp_path / "study", make(works=3, length=1100))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ((*CURVE, "study/labels/analyst.csv"), "holds a study's labels"),
        ((*REPORT, "r.md", "--tables", "study/labels"), "holds a study's labels"),
        ((*EXPORT, "study/labels/kim.csv"), "holds a study's labels"),
        ((*EXPORT, "kim.xlsx"), "End its name in .csv"),
        ((*REPORT, "study/folder.md"), "it is a folder"),
        ((*REPORT, "study/link.md"), "it is a link"),
        ((*REPORT, "study/away/r.md"), "leads outside"),
        ((*REPORT, "r.md", "--tables", "study/away"), "leads outside"),
        ((*REPORT, "outside/kept.md/r.md"), "it is not a folder"),
        (("run", "outside/kept.md"), "this is a file"),
        (("run", "~no-such-user/study"), "no study here"),
    ],
)
def test_a_wrong_place_is_refused_before_anything_is_written(study, cli, command, said):
    (study / "folder.md").mkdir()
    (study / "link.md").symlink_to(study.parent / "outside/kept.md")
    (study / "away").symlink_to(study.parent / "outside")
    before = contents(study.parent)
    code, _, errors = cli(*command)
    assert (code, contents(study.parent)) == (2, before)
    assert said in errors


@pytest.mark.parametrize("name", [".lock", "journal.jsonl", "labels", "labels/analyst.csv"])
@pytest.mark.parametrize("target", ["outside", "outside/kept.md", "outside/new", None])
def test_no_link_in_a_study_leads_a_write_out_of_it(study, name, target):
    outside = study.parent / "outside"
    if (link := study / name).exists():
        link.rename(study / "was")
    link.symlink_to(study.parent / target if target else link)
    with pytest.raises(InputError):
        Study(study).load().edit(set_label, "author", "ann-1", "bob")
    assert contents(outside) == {outside / "kept.md": b"kept"}


def test_names_that_hold_markup_and_paths_stay_text(study, cli):
    typed = HOSTILE.replace("\\", "\\\\").replace("\x1b", "\\u001b")
    id = HOSTILE.replace("\x1b", "")
    manifest, sheet = study / "study.toml", study / "labels/analyst.csv"
    entry = f'id = "{typed.replace(chr(92) + "u001b", "")}"\ntitle = "{typed}"\nedition = "{typed}"'
    source = manifest.read_text().replace("Generated", typed).replace('id = "ann-1"', entry)
    manifest.write_text(f'{source}name = "{typed}"\n')
    sheet.write_text(sheet.read_text().replace("ann-1,", f"{id},").replace(",bob,", f",{HOSTILE},"))
    before = contents(study.parent)
    for command in (
        ("verify", "study", "--accept"),
        ("run", "study", "--details", "--permutations", "99"),
        ("labels", "study", "--declare", HOSTILE),
        ("localize", "study", id, "--out", "study/out/curve.svg"),
        (*REPORT, "study/out/r.html", "--tables", "study/out"),
        (*EXPORT, "study/out/kim.csv", "--titles"),
    ):
        code, *printed = cli(*command)
        assert code == 0, printed
        assert "\x1b" not in "".join(printed)
    written = contents(study.parent).keys() - before.keys()
    assert {path.parent for path in written} == {study, study / "out"}
    assert "<script>$" not in (study / "out/r.html").read_text()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("first = 5.000", "valid integer"),
        ("seed =\xa01", "no-break space"),
        ("seed = 1\rtitle = 'a'", "line ends"),
        (r'text = [{ id = "a", path = "texts\annals.txt" }]', "a path with /"),
        (r'text = [{ id = "a", path = "texts\tale.txt" }]', "the path with /"),
        (f"seed = {'9' * 5000}", "not valid TOML"),
    ],
    ids=lambda value: value[:12],
)
def test_a_slip_in_the_manifest_is_named(tmp_path, line, said):
    with pytest.raises(InputError, match=said):
        Study(write(tmp_path, {}, f"{line}\n"))


@pytest.mark.parametrize("pattern", ["(?x)(a{ 9999 }){9 999}", "(" * 30 + "a" + ")+" * 30])
def test_a_pattern_that_would_fill_the_memory_is_refused(tmp_path, pattern):
    with pytest.raises(InputError, match="repeats something too often"):
        Study(write(tmp_path, {}, f"drop = '{pattern}'"))


@pytest.mark.parametrize(
    ("template", "rows", "said"),
    [("{w} " * 99, "a\n" * 999, "text format"), ("{w}", f"1-999\t{'a' * 2000}", "far more text")],
    ids=["template", "range"],
)
def test_a_small_fabric_cannot_swell_into_a_huge_text(tmp_path, template, rows, said):
    files = {
        "otype.tf": "@node\n\n1-999\tword\n",
        "otext.tf": f"@config\n@fmt:text-orig-full={template}\n\n",
        "w.tf": f"@node\n\n{rows}",
    }
    folder = write(tmp_path, files, 'text = [{ id = "a", path = "otype.tf" }]')
    assert said in problem(Study(folder).load().snapshot.catalogue)


def test_a_codec_for_host_names_is_no_encoding(tmp_path):
    assert "not a known encoding" in problem(one(tmp_path, "abc-", 'encoding = "punycode"'))


def test_a_sheet_of_countless_blank_cells_is_refused(tmp_path):
    sheet = "text" + ",a" * 3000 + "\na" * 3000
    (error,) = Study(write(tmp_path, {"labels/analyst.csv": sheet}, "")).load().snapshot.problems
    assert "3,001 columns" in error.cause


def test_a_number_serves_wherever_a_name_does(tmp_path):
    keys = (
        'title = 1984\n[source.1]\npath = "a.txt"\nformat = "Text"\n[[text]]\nid = "a"\nsource = 1'
    )
    assert (
        words(Study(write(tmp_path, {"a.txt": "big brother"}, keys)).load().snapshot.catalogue)
        == "big brother"
    )


def test_colour_codes_leave_no_letter_in_a_text(tmp_path):
    assert words(one(tmp_path, "\x1b[1;32mIt was\x1b[0m so")) == "it was so"


def test_a_guessed_encoding_is_told_with_the_results(tmp_path):
    def told(content, keys=""):
        return any("guessed" in line for line in one(tmp_path, content, keys).warnings())

    assert told("naïve café".encode("cp1252"))
    assert not told("naïve café")
    assert not told(b"caf\xe9", 'encoding = "windows-1252"')


def test_a_study_notices_what_is_done_elsewhere(tmp_path):
    catalogue, study = one(tmp_path, "some words"), Study(tmp_path).load()
    assert (refreshed(study), catalogue.files_changed()) == (False, False)
    accepted(tmp_path, "a")
    assert (refreshed(study), refreshed(study)) == (True, False)
    assert study.snapshot.catalogue.status("a") == "verified"
    write(tmp_path, {"a.txt": "other words"})
    assert catalogue.files_changed()


def test_a_text_may_leave_after_a_second_reader_has_labelled_it(study):
    loaded = Study(study).load()
    reading = begun(loaded, "kim", "model", partitions=["genre"])
    reading.answer({"genre": loaded.snapshot.labels.analyst["genre"]})
    reading.seal()
    manifest = study / "study.toml"
    manifest.write_text(manifest.read_text().replace('id = "ann-1"', 'id = "new"'))
    (error,) = loaded.load().snapshot.problems
    assert "analyst.csv" in error.subject
    assert loaded.snapshot.labels.readers["kim"].state == "sealed"


def test_an_id_may_be_typed_in_any_case(study, cli):
    assert cli("tokens", "study", "ANN-1") == cli("tokens", "study", "ann-1")
    assert cli("labels", "study", "--fix", "author", "--text", "ANN-1")[0] == 0


def test_damaged_controls_in_the_cache_are_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    folder = write(tmp_path, {}, 'controls = "english-political"')

    def sizes():
        (lender,) = control_studies(Study(folder).snapshot).values()
        return [len(text.text) for text in lender.catalogue.texts.values()]

    whole = sizes()
    os.truncate(min((tmp_path / "cache/controls").rglob("*.txt")), 500)
    assert sizes() == whole


def test_a_few_damaged_files_of_every_kind():
    command = [sys.executable, "-m", "benchmarks.fuzz", "--cases", "2"]
    done = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stdout.count(" 0 failed")) == (0, 8), done.stdout + done.stderr
