"""No label, word or text is lost or changed without a word."""

import json
import os
from hashlib import sha256

import pytest

from tests.generated import edited, make, prose, words
from tests.generated import write_study as write
from workbench.study.labels.edits import set_label
from workbench.study.study import Study


def test_texts_without_a_label_are_named(tmp_path, said):
    made = make()
    del made.sheet["author"]["bob-2"]
    printed = said("run", write(tmp_path, made))
    assert 'no label under "author": 1 of 12 texts (bob-2)' in printed


def test_an_id_that_a_spreadsheet_took_for_a_number_is_named(tmp_path, said):
    made = make(works=5)
    ids = {text: f"1.{number}" for number, text in enumerate(made.texts, 1)}
    made.texts, made.works = ({ids[t]: v for t, v in d.items()} for d in (made.texts, made.works))
    made.sheet = {name: {ids[t]: v for t, v in d.items()} for name, d in made.sheet.items()}
    folder = write(tmp_path, made)
    for name in ids.values():
        edited(folder, f"[source.{name}]", f'[source."{name}"]')
    sheet = folder / "labels/analyst.csv"
    sheet.write_text(sheet.read_text().replace("1.10,target,bob", "1.1,target,ann"))
    assert '"1.10" has no row, and a spreadsheet seems to have turned it' in said("run", folder)


@pytest.mark.parametrize(
    ("language", "encoding", "name"),
    [("el", "cp1253", "Πλάτων"), ("pl", "cp1250", "Żółkiewski"), ("ru", "cp1251", "Шолохов")],
)
def test_a_sheet_is_read_and_kept_in_its_languages_code_page(
    tmp_path, said, language, encoding, name
):
    folder = edited(write(tmp_path), '"en"', f'"{language}"')
    sheet = folder / "labels/analyst.csv"
    sheet.write_bytes(sheet.read_text().replace(",ann,", f",{name},").encode(encoding))
    printed = said("labels", folder)
    assert (name in printed, "is not in Unicode" in printed) == (True, True)
    Study(folder).load().edit(set_label, "genre", "bob-1", "essay")
    assert f"ann-1,target,{name},tale" in sheet.read_text(encoding)
    assert "bob-1,target,bob,essay" in sheet.read_text(encoding)


@pytest.mark.parametrize("name", ["analyst.xlsx", "analyst.ods", "maria.txt", "maria"])
def test_a_file_among_the_sheets_that_is_not_read_is_named(tmp_path, said, name):
    folder = write(tmp_path)
    (folder / "labels" / name).write_text("text,author\n")
    os.utime(folder / "labels/analyst.csv", (0, 0))
    assert name in said("run", folder)


@pytest.mark.parametrize("cell", ["N/A", "#N/A", "-", "—", "??????", "NA", "null"])
def test_a_placeholder_is_no_author(tmp_path, said, data, cell):
    made = make()
    made.sheet["author"] |= {"ann-1": cell, "bob-1": cell}
    folder = write(tmp_path, made)
    assert data("run", folder)["runs"][0]["unlabelled"] == ["ann-1", "bob-1"]
    assert f'"{cell}" is no label' in said("run", folder)


def test_excluding_a_contraction_leaves_its_words_elsewhere(tmp_path, data):
    made = make(author=0)
    for text, author in made.sheet["author"].items():
        if author == "ann":
            made.texts[text][10::12] = ["we"] * len(made.texts[text][10::12])
    plain, phrase, word = (
        data("run", write(tmp_path / str(n), made, top=top))["runs"][0]["mean"]["balanced"]
        for n, top in enumerate(["", 'exclude = ["we\'ll"]', 'exclude = ["we"]'])
    )
    assert plain == phrase > word


def test_pieces_tell_of_repeats_and_of_what_stood_before_them(tmp_path, said):
    body = "".join(f"ACT {n}\n{prose(words(400, name=i))}" for i, n in enumerate("233"))
    (tmp_path / "play.txt").write_text(prose(words(120)) + body)
    entry = "[[text]]\nid = 'p'\npath = 'play.txt'\npieces = '^ACT (\\d)$'"
    (tmp_path / "study.toml").write_text(f"language = 'en'\n{entry}")
    printed = said("verify", tmp_path)
    assert ("p-3-2nd" in printed, "p-3.2" in printed) == (True, False)
    assert "120 words before the first match" in printed


@pytest.mark.parametrize("as_first_released", [False, True])
def test_a_change_of_line_ends_is_no_change(tmp_path, cli, as_first_released):
    folder = write(tmp_path, make(works=2), verified=False)
    assert cli("verify", folder, "--accept")[0] == 0
    if as_first_released:
        entries = [json.loads(line) for line in (folder / "journal.jsonl").read_text().splitlines()]
        for accepted in (each for entry in entries for each in entry.get("texts", {}).values()):
            accepted.pop("lf", None)
        (folder / "journal.jsonl").write_text("".join(json.dumps(e) + "\n" for e in entries))
    for path in folder.rglob("*.*"):
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert cli("verify", folder)[0] == 0
    with (folder / "texts/ann-1.txt").open("a") as file:
        file.write("More.")
    code, printed, _ = cli("verify", folder)
    assert (code != 0, printed.count("changed  ")) == (True, 1)


def test_a_pinned_hash_holds_under_other_line_ends(tmp_path, cli):
    folder = write(tmp_path, make(works=2))
    path = folder / "texts/ann-1.txt"
    pin = f'\nsha256 = "{sha256(path.read_bytes()).hexdigest()}"'
    edited(folder, 'path = "texts/ann-1.txt"', f'path = "texts/ann-1.txt"{pin}')
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert cli("verify", folder)[0] == 0
