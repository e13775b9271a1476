import csv
import io

import pytest

from tests.editing import refreshed
from tests.labels.conftest import begun
from workbench.errors import InputError
from workbench.questions.protocol.question import control_series
from workbench.questions.readers.pairs import compare_readers
from workbench.questions.readers.placements import placements
from workbench.questions.readers.presentation.provenance import reader_line
from workbench.study.labels import blind
from workbench.study.labels import edits as relabel
from workbench.study.labels.blind import BlindReading
from workbench.study.labels.edits import set_label
from workbench.study.labels.sheets import write_sheet
from workbench.study.study import Study


def order(reading):
    return [text for text, _ in reading.questions]


def test_the_order_is_a_seeded_shuffle_and_a_reading_resumes(study, made):
    reading = begun(study, "Zoe", "person")
    assert sorted(order(reading)) == sorted(made.texts) != order(reading)
    assert order(begun(study, "same", "model")) == order(reading)
    assert order(begun(study, "other", "model", seed=1)) != order(reading)
    first, second = order(reading)[:2]
    reading.answer({"genre": {first: "tale", second: ""}})
    study.edit(relabel.define, "genre", "tale", "Changed since.")
    resumed = BlindReading(Study(study.folder).load(), "zoe")
    assert resumed.waiting() == list(range(2, 8))
    assert resumed.definitions["genre"]["tale"] == "Tells what happened."
    assert study.snapshot.labels.blind_readers() == {}
    with pytest.raises(InputError, match="unfinished"):
        compare_readers(study.snapshot, "analyst", "zoe")


def test_a_seal_breaks_on_a_changed_label_and_not_on_a_change_of_form(study, made):
    reading = begun(study, "zoe", "person")
    reading.answer({"genre": made.sheet["genre"]})
    reading.seal()
    with pytest.raises(InputError, match="sealed"):
        reading.answer({"genre": {"ann-1": "tract"}})
    path = study.folder / "labels/zoe.csv"
    path.write_text("Zoe\n" + path.read_text().upper().replace(",", ";"))
    refreshed(study)
    assert "seal intact" in reader_line(study.snapshot, "zoe")
    assert "edited" not in reader_line(study.snapshot, "zoe")
    for damage, said in (
        (lambda: path.write_text(path.read_text().replace("ANN-1;TALE", "ANN-1;TRACT")), "ann-1"),
        (path.unlink, "the sheet is missing"),
    ):
        damage()
        assert refreshed(study)
        assert f"SEAL BROKEN: {said}" in reader_line(study.snapshot, "zoe")
        assert (study.snapshot.labels.blind_readers(), len(study.snapshot.problems)) == ({}, 1)
        study.edit(blind.restore, "zoe")
        assert study.snapshot.labels.blind_readers() == {"zoe": {"genre": made.sheet["genre"]}}


def test_a_seal_made_in_another_terminal_is_noticed(study, made):
    reading = begun(Study(study.folder).load(), "zoe", "person")
    reading.answer({"genre": made.sheet["genre"]})
    refreshed(study)
    reading.seal()
    assert study.changed_elsewhere()
    assert refreshed(study)
    assert list(study.snapshot.labels.blind_readers()) == ["zoe"]


@pytest.mark.parametrize("name", ["../up", "Analyst", "analyst 2", "", ".hidden", "a" * 41])
def test_a_name_that_cannot_be_a_readers(study, name):
    with pytest.raises(InputError, match="cannot be a second reader's name"):
        begun(study, name, "person")


def filled(exported, answers):
    """The sheet as it comes back from a spreadsheet: semicolons, and its rows in another order."""
    rows = list(csv.reader(io.StringIO(exported.read_text("utf-8-sig"))))
    for row, answer in zip(rows[-8:], answers, strict=True):
        row[1] = answer
    returned = exported.with_name("returned.csv")
    with returned.open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows[:-8] + rows[-8:][::-1])
    return returned


def test_a_reader_elsewhere(folder, made, tmp_path, command):
    sheet, zoe = tmp_path / "out.csv", ("blind", folder, "--reader", "Zoe")
    assert "--kind person or --kind model" in command(*zoe, "--export", sheet)[1]
    assert command(*zoe, "--kind", "model", "--export", sheet)[0] == 0
    assert "exists already" in command(*zoe, "--export", sheet)[1]
    assert "Argues a case." in sheet.read_text()
    assert not any(text in sheet.read_text() for text in made.texts)
    assert "no row is labelled" in command(*zoe, "--import", sheet)[1]

    texts = order(BlindReading(Study(folder).load(), "zoe"))
    answers = [made.sheet["genre"][text].upper() for text in texts]
    code, printed = command(*zoe, "--import", filled(sheet, ["trakt", *answers[1:]]))
    assert (code, 'Did you mean "tract"?' in printed) == (2, True)
    assert not (folder / "labels/zoe.csv").exists()
    assert "1 of 8 answers" in command(*zoe, "--import", filled(sheet, ["", *answers[1:]]))[1]
    assert "Sealed" in command(*zoe, "--import", filled(sheet, ["?", *answers[1:]]))[1]

    study = Study(folder).load()
    assert study.snapshot.labels.blind_readers()["zoe"]["genre"] == {
        text: made.sheet["genre"][text] for text in texts[1:]
    }
    assert "(a model): read 8 texts elsewhere" in reader_line(study.snapshot, "zoe")
    other = begun(study, "yan", "person", seed=5)
    with pytest.raises(InputError, match="this reading has no text"):
        other.take_in(tmp_path / "returned.csv")


def test_titles_that_give_the_answer_away_are_warned_of(folder, tmp_path, command):
    words = "--reader zoe --kind person --partition author --titles --export"
    _, printed = command("blind", folder, *words.split(), tmp_path / "out.csv")
    assert "contain your own label" in printed
    assert "no definition of ann, bob" in printed


def test_comparing_two_readers(study, made, command):
    theirs = made.sheet["genre"] | {"ann-1": "tract", "bob-4": ""}
    write_sheet(study.folder, {"genre": theirs}, reader="zoe")
    refreshed(study)
    (pair,) = compare_readers(study.snapshot, "analyst", "Zoe")
    assert pair.agreement.table == [[3, 1], [0, 3]]
    assert pair.agreement.kappa == pytest.approx((6 / 7 - 24 / 49) / (1 - 24 / 49))
    series = control_series(study.snapshot, full=False)
    for tested, run in zip(pair.tested, (series.target, series.blind[0].run), strict=True):
        assert tested.separation.mean.observed == run.contest.rivals[0].free.mean.observed
    _, printed = command("labels", study.folder, "--compare")
    assert "agreed on 6 of 7 (86%, chance 49%), kappa .72" in printed
    assert "ann-1 tale tract" in printed
    assert "Only analyst labelled 1 text: bob-4." in printed
    assert printed.count("With the first axis") == 2
    assert "1 version tested." in printed


def test_the_instrument_places_wrongly_labelled_and_open_texts(study, made):
    study.edit(set_label, "author", "ann-1", "bob")
    study.edit(set_label, "author", "bob-2", None)
    placed = placements(study.snapshot, control_series(study.snapshot, 99, full=False), "author")
    assert (placed["ann-1"][0], placed["bob-2"][0]) == ("ann", "bob")
    assert placed.keys() == made.texts.keys()
