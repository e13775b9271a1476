import tomllib

import pytest

from tests.editing import undo
from tests.generated import prose
from tests.seams.conftest import SEAM, hand
from workbench.errors import InputError
from workbench.questions.runner import Runner
from workbench.questions.seams.pins import add_pin, checked_pins, pins_within, remove_pin
from workbench.questions.seams.presentation.pinned import pin_json, pinned_parts
from workbench.questions.seams.question import localize
from workbench.questions.seams.request import LocalizeRequest
from workbench.questions.seams.scanned import named_subject
from workbench.render.parts import Figure
from workbench.study.labels.edits import set_label
from workbench.study.study import Study
from workbench.study.texts import splits


def pin(study, token, note="", text="joint"):
    study.edit(add_pin, localize(Runner(study.snapshot), LocalizeRequest(text)), token, note)


def within(study, text):
    return pins_within(study.snapshot, named_subject(study.snapshot.catalogue, text))


def split(study, text, token):
    change = study.edit(splits.split, study.snapshot.catalogue.texts[text], token)
    study.load()
    return change.split[1]


def words_of(study):
    return {id: text.text.words() for id, text in study.snapshot.catalogue.texts.items()}


def test_pins_outlast_the_study_and_undo_goes_back_a_step_at_a_time(study):
    pin(study, SEAM, "new hand")
    pin(study, 100)
    again = Study(study.folder).load()
    again.edit(remove_pin, within(again, "joint")[SEAM])
    study.load()
    seen = []
    for _ in range(4):
        seen.append({token: pin.note for token, pin in within(study, "joint").items()})
        last = undo(study)
    assert seen == [{100: ""}, {100: "", SEAM: "new hand"}, {SEAM: "new hand"}, {}]
    assert last is None
    assert len(study.journal.entries("edit")) == 6


def test_a_split_makes_two_parts_of_one_work_and_undo_leaves_no_trace(study):
    study.edit(set_label, "genre", "joint", "tale")
    manifest = study.folder / "study.toml"
    before, whole = tomllib.loads(manifest.read_text()), words_of(study)["joint"]
    second = split(study, "joint", SEAM)
    assert (words_of(study)["joint"], words_of(study)[second]) == (whole[:SEAM], whole[SEAM:])
    part = study.snapshot.catalogue.texts[second]
    assert (part.work, study.snapshot.catalogue.status(second)) == ("joint", "verified")
    assert part.text.cite(0).startswith("chapter 3")
    assert study.snapshot.labels.analyst["genre"][second] == "tale"
    assert study.snapshot.select(study.snapshot.manifest.run[0].held_out) == ["joint", second]
    assert study.snapshot.problems == []

    with (study.folder / "labels/analyst.csv").open("a") as file:
        file.write(f"{second},,bob,\n")
    undo(study)
    assert tomllib.loads(manifest.read_text()) == before
    assert "# a comment to keep" in manifest.read_text()
    assert study.snapshot.problems == []


def test_parts_split_again_and_pins_stay_on_their_words(study):
    pin(study, 5000, "here")
    word = words_of(study)["joint"][5000]
    second = split(study, "joint", 2000)
    third = split(study, second, 2500)
    assert list(within(study, third)) == [500]
    assert words_of(study)[third][500] == word
    pin(study, 5100, text="joint+")
    assert list(within(study, "joint+")) == [5000, 5100]
    study.edit(remove_pin, within(study, third)[600])
    for _ in range(4):
        undo(study)
    assert list(within(study, "joint")) == [5000]


@pytest.mark.parametrize("piece", ["1", "2", "4"])
def test_one_of_many_pieces_can_be_split(folder, piece):
    letters = (f"No. {n}\n{prose(hand('ann', 1000, n))}" for n in (1, 2, 3, 4))
    (folder / "texts/letters.txt").write_text("".join(letters))
    with (folder / "study.toml").open("a") as file:
        file.write("\n[[text]]\nid = 'no'\npath = 'texts/letters.txt'\npieces = '^No\\. (\\d)$'\n")
    study = Study(folder).load()
    before = words_of(study)
    second = split(study, f"no-{piece}", 400)
    after = words_of(study)
    assert study.snapshot.catalogue.status(second) == "unverified"
    after[f"no-{piece}"] += after.pop(second)
    assert list(after.items()) == list(before.items())
    undo(study)
    assert words_of(study) == before


def test_a_refused_split_changes_nothing(study):
    manifest = study.folder / "study.toml"
    with pytest.raises(InputError, match="under 350"):
        split(study, "joint", 100)
    manifest.write_text(edited := manifest.read_text().replace('work = "joint"', 'work = "j"'))
    with pytest.raises(InputError, match="has just changed"):
        split(study, "joint", SEAM)
    assert (manifest.read_text(), study.journal.entries("edit")) == (edited, [])


def test_parts_edited_by_hand_are_not_joined(study):
    split(study, "joint", SEAM)
    manifest = study.folder / "study.toml"
    manifest.write_text(edited := manifest.read_text().replace(f"[0, {SEAM}]", "[0, 3500]"))
    assert "changed by hand" in undo(study)
    assert (manifest.read_text(), undo(study)) == (edited, None)


def test_the_report_draws_a_pin_on_the_whole_text_even_after_a_split(study):
    assert (
        list(pinned_parts(checked_pins(Runner(study.snapshot))))
        == [*map(pin_json, checked_pins(Runner(study.snapshot)))]
        == []
    )
    pin(study, 1000, "a guess")
    pin(study, SEAM, "the change")
    split(study, "joint", SEAM)
    assert [
        (p["note"], p["detected"]) for p in [*map(pin_json, checked_pins(Runner(study.snapshot)))]
    ] == [
        ("a guess", False),
        ("the change", True),
    ]
    parts = list(pinned_parts(checked_pins(Runner(study.snapshot))))
    assert ["7,000" in part.svg for part in parts if isinstance(part, Figure)] == [True, True]
    assert "The search finds no seam here." in parts


def test_a_pin_whose_text_has_shifted_follows_its_words(study):
    pin(study, SEAM)
    study.journal.append("pin", token="spoilt")
    path = study.folder / "texts/joint.txt"
    path.write_text(path.read_text().replace("\n2.\n", "\n2.\nThree more words.\n"))
    study.load(afresh=True)
    assert list(within(study, "joint")) == [SEAM + 3]
    path.write_text(path.read_text()[:200] + path.read_text()[200:].replace("a", "aa"))
    study.load(afresh=True)
    assert within(study, "joint") == {}
    assert any(
        "has changed" in part
        for part in pinned_parts(checked_pins(Runner(study.snapshot)))
        if isinstance(part, str)
    )
