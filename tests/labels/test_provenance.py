import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from tests.editing import refreshed, show, undo
from tests.generated import write_study
from workbench.errors import InputError
from workbench.questions.protocol.question import control_series
from workbench.questions.readers.presentation.provenance import provenance_lines
from workbench.study import edits
from workbench.study.labels import edits as relabel
from workbench.study.labels.edits import set_label
from workbench.study.labels.sheets import write_sheet
from workbench.study.store.journal import Journal
from workbench.study.study import Study


def line(study, start):
    """As a fresh look at the folder tells it."""
    (found,) = (
        x for x in provenance_lines(Study(study.folder).load().snapshot) if x.startswith(start)
    )
    return found


def look(study):
    show(study, control_series(study.load().snapshot, 99, full=False))


def test_the_line_follows_what_happened(study):
    assert line(study, "genre").endswith("its past is not on record; not yet tested.")
    study.edit(set_label, "genre", "ann-1", "tract")
    look(study)
    look(study)
    assert line(study, "genre").endswith("before any result was shown here; 1 version tested.")
    assert len(study.journal.entries("shown")) == 1
    study.edit(set_label, "genre", "ann-1", "tale")
    look(study)
    assert "after results had been shown (1 change" in line(study, "genre")
    assert line(study, "genre").endswith("2 different versions tested.")
    assert line(study, "author").endswith("before any result was shown here; 1 version tested.")
    undo(study)
    look(study)
    assert "(2 changes" in line(study, "genre")
    assert line(study, "genre").endswith(
        "2 different versions tested, and this is the first of them."
    )


def test_a_new_name_is_neither_a_change_nor_a_fresh_start(study):
    look(study)
    study.edit(relabel.rename_label, "genre", "tale", "story")
    look(study)
    assert line(study, "genre").endswith("before any result was shown here; 1 version tested.")
    study.edit(set_label, "genre", "ann-1", "tract")
    look(study)
    story = line(study, "genre").removeprefix("genre")
    study.edit(relabel.rename_partition, "genre", "form")
    look(study)
    assert line(study, "form") == "form" + story


def test_an_outside_change_shows_before_it_is_journalled_and_a_dropped_column_after(study, made):
    look(study)
    sheet = made.sheet | {"genre": made.sheet["genre"] | {"ann-1": "tract"}}
    write_sheet(study.folder, sheet)
    assert "changed outside workbench" in line(study, "genre")
    refreshed(study)
    assert "1 change made outside workbench" in line(study, "genre")
    write_sheet(study.folder, {name: sheet[name] for name in ("corpus", "author")})
    assert line(study, "genre").endswith("no longer in the sheet; 1 version tested.")


def test_moving_a_text_out_of_the_run_is_on_record_too(study):
    look(study)
    study.edit(set_label, "corpus", "ann-1", "dropped")
    assert "after results had been shown" in line(study, "corpus")


def test_labels_fixed_before_and_after_their_texts_were_measured(tmp_path, made, command):
    run = '[[run]]\nrole = "target"\ntexts = { text = ["*-1", "*-2", "*-3"] }\n'
    study = Study(write_study(tmp_path, made, run)).load()
    look(study)
    _, printed = command("labels", tmp_path, "--fix", "author", "--text", "ann-4")
    assert "before any of them had been measured here; unchanged since" in printed
    with (tmp_path / "study.toml").open("a") as file:
        file.write('held_out = { text = "*-4" }\n')
    look(study)
    study.edit(relabel.fix, "author", ["bob-4"])
    study.edit(relabel.rename_label, "author", "ann", "anne")
    study.edit(set_label, "author", "bob-4", "anne")
    assert line(study, "author of ann-4").endswith("measured here; unchanged since.")
    assert line(study, "author of bob-4").endswith(
        "after results had been shown for bob-4; SEAL BROKEN: bob-4 changed since."
    )


def test_declarations_and_a_reader_from_elsewhere(folder, made, command):
    write_sheet(folder, {"genre": made.sheet["genre"]}, reader="oracle")
    with (folder / "study.toml").open("a") as file:
        file.write('[reader.Oracle]\nkind = "Model"\ndeclared = "Given titles only."\n')
    code, printed = command("labels", folder, "--declare", "I had seen [/] a plot.")
    assert code == 0
    assert "oracle (a model): made outside workbench" in printed
    assert "did not see it read blind" in printed
    assert "Given titles only." in printed
    assert "I had seen [/] a plot." in printed
    assert Journal(folder).entries("shown") == []
    (folder / "labels/oracle.csv").unlink()
    assert (
        "oracle: this reader's sheet was in the study, and is gone." in command("labels", folder)[1]
    )


def test_damage_to_the_journal_is_owned_up_to(study):
    look(study)
    with study.journal.path.open("a") as file:
        file.write('{"time": "t", "event": "labels", "cells": 7}\n{"torn')
    study.journal.append("declaration", time="0001-01-01T00:00+23:00", reader="analyst", words="")
    assert "may be incomplete" in line(study, "3 lines of the journal")


def test_any_value_in_a_journal_field_leaves_the_study_usable(study):
    look(study)
    study.edit(relabel.rename_label, "genre", "tale", "story")
    study.edit(relabel.fix, "genre")
    genuine = study.journal.entries()
    odd = [None, "", 0, -1, [], {}, ["a", "b"], {"a": {}}, [[["run", 9, "a"], 1, {"a": None}]]]
    odd += ["0001-01-01T00:00:00+23:00", "seal", "undo", "zoe"]

    @given(st.data())
    def check(data):
        entries = [dict(entry) for entry in genuine]
        entry = data.draw(st.sampled_from(entries))
        entry[data.draw(st.sampled_from(sorted(entry)))] = data.draw(st.sampled_from(odd))
        study.journal.path.write_text("".join(json.dumps(each) + "\n" for each in entries))
        again = Study(study.folder).load()
        assert again.snapshot.labels.analyst == study.snapshot.labels.analyst
        assert provenance_lines(again.snapshot)
        with suppress(InputError):
            edits.undo(again.snapshot)

    check()
