import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.editing import study_of_ids
from workbench.errors import InputError
from workbench.study.labels.edits import set_label
from workbench.study.labels.sheets import LARGEST, csv_bytes, tidy, write_sheet

IDS = ["poetics", "physics", "plants"]
CLEAN = "text,author,kind\npoetics,Aristote,é\nphysics,Aristote,\nplants,Theo,b\n"
SAID = {
    "author": {"poetics": "Aristote", "physics": "Aristote", "plants": "Theo"},
    "kind": {"poetics": "é", "plants": "b"},
}
SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.encode("cp1252"),
    "title": "Labels; by me, 2024\nText\n\n" + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": "\n,,\n" + CLEAN.replace("\n", "\n, ,\n\n"),
    "nameless columns": "".join(f"{n or ''},{r},\n" for n, r in enumerate(CLEAN.splitlines())),
    "spaces": CLEAN.replace(",", " ,\xa0").replace("\n", "\u200b \n"),
    "quoted": CLEAN.replace(",Theo", ', "Theo"'),
    "case": CLEAN.replace("text,author", "TEXT,Author").replace("physics,Ar", "Physics,aR"),
    "decomposed": CLEAN.replace("é", "e\u0301"),
    "question mark": CLEAN.replace(",\n", ",?\n"),
    "short row": CLEAN.replace(",\n", "\n"),
    "pasted twice": CLEAN + CLEAN,
}


def opened(folder, content=None, name="analyst.csv"):
    if content is not None:
        (folder / "labels").mkdir(exist_ok=True)
        data = content if isinstance(content, bytes) else content.encode()
        (folder / "labels" / name).write_bytes(data)
    return study_of_ids(folder, IDS)


@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_reads_and_edits_alike_however_it_was_saved(tmp_path, way):
    study = opened(tmp_path, SAVED[way])
    assert (study.snapshot.labels.analyst, study.snapshot.labels.problems) == (SAID, ())
    study.edit(set_label, "Kind", "physics", "B")
    assert opened(tmp_path).snapshot.labels.analyst == SAID | {
        "kind": SAID["kind"] | {"physics": "b"}
    }


def test_an_edit_leaves_the_rest_of_the_file_as_its_owner_had_it(tmp_path):
    sheet = 'My labels\r\n\r\nNotes;Text;Author\r\n"a;\nb";plants;Theo\r\n;lost;X\r\n;physics;?\r\n'
    opened(tmp_path, sheet).edit(set_label, "author", "plants", "Ari")
    assert (tmp_path / "labels/analyst.csv").read_bytes() == sheet.replace("Theo", "Ari").encode()


@pytest.mark.parametrize(
    ("content", "message", "lost"),
    [
        (CLEAN + "plants,Other,b\n", 'row 5: "plants" is both "Other" and "Theo"', "plants"),
        (CLEAN.replace("plants", "plant"), 'Did you mean "plants"?', "plants"),
        (CLEAN.replace("Theo", "Theo, Jr"), "more cells than the header", "plants"),
        (CLEAN.replace("plants", ""), "row 4: it has labels but no text id", "plants"),
        (CLEAN.replace("poetics,", 'poetics,"'), "row 2: a quotation mark", None),
        (CLEAN.replace("text", "id"), 'no header row has a column called "text"', None),
        ("", "it is empty", None),
        (b"PK\x03\x04\x00\x00\x01", "zip archive", None),
        (CLEAN + " " * LARGEST, "up to 8 MB", None),
    ],
    ids=range(9),
)
def test_a_fault_is_named_and_the_rest_is_read(tmp_path, content, message, lost):
    study = opened(tmp_path, content)
    (problem,) = study.snapshot.labels.problems
    assert "analyst.csv" in problem.subject
    assert message in str(problem)
    kept = {text: label for text, label in SAID["author"].items() if lost and text != lost}
    assert study.snapshot.labels.analyst.get("author", {}) == kept


@pytest.mark.parametrize("content", ["id,author\nplants,x\n", CLEAN.replace("Theo", "Theo, Jr")])
def test_a_sheet_that_is_not_understood_is_never_written_over(tmp_path, content):
    with pytest.raises(InputError, match=r"analyst\.csv"):
        opened(tmp_path, content).edit(set_label, "author", "physics", "y")
    assert (tmp_path / "labels/analyst.csv").read_text() == content


@pytest.mark.parametrize("twin", ["Aristote.", "Aristote.0", "\uff21ristote"])
def test_labels_that_are_nearly_one_are_pointed_out(tmp_path, twin):
    (problem,) = opened(tmp_path, CLEAN.replace("Theo", twin)).snapshot.labels.problems
    assert f'"Aristote" and "{twin}" count as two' in problem.cause


def test_labelling_a_text_settles_its_disagreeing_rows(tmp_path):
    study = opened(tmp_path, CLEAN + "plants,Other,b\n")
    study.edit(set_label, "author", "plants", "Theo")
    assert (study.snapshot.labels.analyst, study.snapshot.labels.problems) == (SAID, ())


def test_stray_files_are_not_taken_for_readers(tmp_path):
    for name in ("Analyst.CSV", "analyst (1).csv", "~$x.csv", ".y.csv", "zoe.xlsx", "notes.txt"):
        study = opened(tmp_path, CLEAN, name)
    assert (study.snapshot.labels.analyst, study.snapshot.labels.blind_readers()) == (SAID, {})
    named = [Path(problem.subject).name for problem in study.snapshot.labels.problems]
    assert named == ["analyst (1).csv", "notes.txt", "zoe.xlsx"]


def test_a_second_reader_is_spelt_as_the_analyst(tmp_path):
    opened(tmp_path, CLEAN)
    assert opened(tmp_path, CLEAN.upper(), "Zoe.tsv").snapshot.labels.blind_readers() == {
        "zoe": SAID
    }


def test_no_written_cell_is_a_formula_but_numbers_stay_numbers():
    cells = ["=1+1", "+cmd", "-x", "@a", " =a", "\t=a", -0.5, "1e-3", "a=b"]
    (row,) = csv.reader(io.StringIO(csv_bytes([cells]).decode()))
    assert row == ["'=1+1", "'+cmd", "'-x", "'@a", "' =a", "'\t=a", "-0.5", "1e-3", "a=b"]


@given(st.text("ab =+-@'\",;\t\n\\λ?", min_size=1, max_size=8).map(tidy))
def test_any_label_survives_being_written(tmp_path, label):
    write_sheet(tmp_path, {"author": {"plants": label}}, IDS)
    expected = {} if set(label) <= {"?"} or set(label) == {"-"} else {"plants": label}
    assert opened(tmp_path).snapshot.labels.analyst == {"author": expected}


PIECES = [*IDS, "text", "author", ",", ",", ";", "\t", "\n", "\n", "\r", '"', "?", "=", "x", "X"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_in_any_sheet_an_edit_changes_one_label_or_is_refused(tmp_path, body):
    study = opened(tmp_path, "text,author,kind\n" + body)
    before, saved = study.snapshot.labels.analyst, (tmp_path / "labels/analyst.csv").read_bytes()
    try:
        study.edit(set_label, "kind", "plants", "new")
    except InputError:
        assert study.snapshot.labels.problems
        assert (tmp_path / "labels/analyst.csv").read_bytes() == saved
    else:
        assert opened(tmp_path).snapshot.labels.analyst == before | {
            "kind": before["kind"] | {"plants": "new"}
        }
