import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.editing import redo, refreshed, undo
from tests.generated import write_study
from workbench.errors import InputError
from workbench.questions.protocol.question import control_series
from workbench.study.labels import edits as relabel
from workbench.study.labels.edits import set_label
from workbench.study.labels.sheets import write_sheet
from workbench.study.study import Study


def reopened(study):
    return Study(study.folder).load()


def settings_of(folder):
    return tomllib.loads((folder / "study.toml").read_text())


def edit_outside(folder, old, new):
    path = folder / "labels/analyst.csv"
    path.write_text(path.read_text().replace(old, new))


def test_opening_writes_nothing(study):
    assert not refreshed(study)
    assert not study.journal.path.exists()


def test_undo_and_redo_outlive_a_restart(study):
    first = study.snapshot.labels.analyst
    study.edit(set_label, "genre", ["ann-1", "bob-1"], "ode")
    second = study.snapshot.labels.analyst
    study.edit(set_label, "author", "ann-2", None)
    assert first["genre"]["ann-1"] == "tale"
    assert "ann-2" not in study.snapshot.labels.analyst["author"]
    assert undo(reopened(study)) == "author of ann-2: open"
    assert undo(reopened(study)) == "genre of ann-1, bob-1: ode"
    assert (undo(reopened(study)), reopened(study).snapshot.labels.analyst) == (None, first)
    assert redo(reopened(study))
    assert reopened(study).snapshot.labels.analyst == second
    study.edit(set_label, "genre", "ann-3", "ode")
    assert redo(study) is None


def test_an_outside_change_is_noticed_journalled_and_kept(study):
    study.edit(set_label, "genre", ["ann-1", "ann-3"], "ode")
    assert not refreshed(study)
    edit_outside(study.folder, "ann-1,target,ann,ode", "ann-1,target,ann,hymn")
    assert refreshed(study)
    assert not refreshed(study)
    entry = study.journal.entries("labels")[-1]
    assert (entry["how"], entry["cells"]) == ("outside", {"genre": {"ann-1": ["ode", "hymn"]}})
    edit_outside(study.folder, "bob-2,target,bob", "bob-2,target,cy")  # not yet polled
    assert "but not ann-1" in undo(study)
    now = reopened(study).snapshot.labels.analyst
    assert [now["genre"]["ann-1"], now["genre"]["ann-3"]] == ["hymn", "tale"]
    assert now["author"]["bob-2"] == "cy"


def test_a_change_met_during_a_refused_edit_is_still_announced(study):
    edit_outside(study.folder, "tale", "saga")
    before = study.snapshot
    with pytest.raises(InputError, match='Did you mean "genre"'):
        study.edit(set_label, "genra", "ann-1", "x")
    assert not study.snapshot.agrees_with(before)


def test_a_rename_reaches_study_toml_and_other_readers_but_not_their_files(study, made):
    folder = study.folder
    differently = made.sheet["genre"] | {"bob-1": "tract"}
    theirs = write_sheet(folder, {"genre": differently}, reader="zoe")
    study.load()
    saved, before = theirs.read_bytes(), control_series(study.snapshot, 99, full=False)
    study.edit(relabel.rename_label, "genre", "TALE", "story")
    study.edit(relabel.rename_label, "corpus", "target", "core")
    study.edit(relabel.rename_partition, "genre", "Form")
    study.edit(relabel.rename_partition, "author", "hand")
    assert list(study.snapshot.labels.analyst) == ["corpus", "hand", "form"]
    assert (
        study.load().snapshot.manifest.partition["form"].definitions["story"]
        == "Tells what happened."
    )
    assert "# so it needs a reader" in (folder / "study.toml").read_text()
    after = control_series(study.snapshot, 99, full=False)
    assert after.target.separation.mean.observed == before.target.separation.mean.observed
    assert after.blind[0].agreements["form"].kappa == before.blind[0].agreements["genre"].kappa
    assert theirs.read_bytes() == saved


def test_merging_labels_and_partitions(study):
    study.edit(relabel.rename_label, "genre", "tract", "Tale")
    assert set(study.snapshot.labels.analyst["genre"].values()) == {"tale"}
    assert list(study.load().snapshot.manifest.partition["genre"].definitions) == ["tale"]
    study.edit(relabel.add_partition, "draft")
    study.edit(set_label, "draft", "ann-1", "ode")
    with pytest.raises(InputError, match="different labels to ann-1"):
        study.edit(relabel.rename_partition, "draft", "genre")
    study.edit(set_label, "genre", "ann-1", None)
    study.edit(relabel.rename_partition, "draft", "genre")
    assert (
        study.snapshot.labels.analyst["genre"]["ann-1"],
        "draft" in study.snapshot.labels.analyst,
    ) == ("ode", False)


def test_a_first_partition_in_a_study_with_no_sheet(folder):
    (folder / "labels/analyst.csv").unlink()
    study = Study(folder).load()
    study.edit(relabel.add_partition, "Mood")
    study.edit(set_label, "mood", "bob-1", "=grim")
    assert (folder / "labels/analyst.csv").read_text() == "text,mood\nbob-1,'=grim\n"
    assert study.edit(relabel.toggle_rival, "mood")
    assert study.load().snapshot.targets[0].rivals == ("genre", "mood")
    assert study.snapshot.manifest.partition["mood"].by_analyst


def test_an_undo_from_a_strangers_journal_touches_no_source(study):
    patch = [["source", "ann-1", "path"], "/elsewhere", "texts/ann-1.txt"]
    study.journal.append("labels", reader="analyst", how="edit", settings=[patch])
    before = settings_of(study.folder)
    undo(study)
    assert settings_of(study.folder) == before


PARTITIONS = st.sampled_from(["genre", "author", "corpus", "form"])
WORDS = st.sampled_from(["tale", "Tract", "ann", "target", "ode", 'a "b"'])
TOML = [
    '[partition.genre]\ndefinitions = { tale = "t" }\n[[run]]\nrole = "target"\nrivals = "Genre"',
    '[[run]]\nrole = "bounded"\nauthor = "ann"\ntexts.corpus = "target"\n[[run]]\nrole = "target"',
    '[partition.Genre.definitions]\nTale = "t"\n[[run]]\nrole = "target"\n[partition.form]\n',
]
EDITS = st.one_of(
    st.tuples(st.just(set_label), PARTITIONS, st.just("ann-1"), WORDS | st.none()),
    st.tuples(st.just(relabel.rename_label), PARTITIONS, WORDS, WORDS),
    st.tuples(st.just(relabel.define), PARTITIONS, WORDS, WORDS),
    st.tuples(st.just(relabel.rename_partition), PARTITIONS, PARTITIONS),
    st.tuples(st.sampled_from([relabel.add_partition, relabel.toggle_rival]), PARTITIONS),
)


def meaning(study):
    manifest = Study(study.folder).snapshot.manifest
    tables = {name: p for name, p in manifest.partition.items() if p.by_analyst or p.definitions}
    return study.snapshot.labels.analyst, tables, manifest.run


@settings(max_examples=15)
@given(st.sampled_from(TOML), st.lists(EDITS, min_size=3, max_size=6))
def test_any_edits_can_be_undone_and_redone(tmp_path_factory, made, toml, edits):
    folder = tmp_path_factory.mktemp("edits")
    write_sheet(folder, made.sheet)
    (folder / "study.toml").write_text(f'language = "en"\ntext = [{{id = "ann-1"}}]\n{toml}\n')
    study = Study(folder).load()
    states = [meaning(study)]
    for edit, *arguments in edits:
        try:
            study.edit(edit, *arguments)
        except InputError as error:
            assert "study.toml" not in error.subject
        if len(study.snapshot.history.done) == len(states):
            states.append(meaning(study))
        assert meaning(study) == states[-1]
    for state in reversed(states[:-1]):
        undo(study)
        assert meaning(study) == state
    for state in states[1:]:
        redo(study)
        assert meaning(study) == state
    assert all(entry["how"] != "outside" for entry in study.journal.entries("labels"))


def test_a_label_for_a_text_that_is_gone_does_not_stop_the_run(tmp_path, made, command):
    folder = write_study(tmp_path, made)
    edit_outside(folder, "bob-4,", "bob-44,")
    code, printed = command("run", folder, "--permutations", 99)
    assert code == 0
    assert 'no text "bob-44"' in printed
    assert 'Did you mean "bob-4"?' in printed
