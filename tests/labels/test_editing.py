import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.generated import write_study
from workbench.errors import InputError
from workbench.study.labels import edits as relabel
from workbench.study.labels.sheets import write_sheet
from workbench.study.labels.state import Labels
from workbench.study.store.journal import Journal
from workbench.study.study import Study


def reopened(study):
    return Labels(study.folder, Journal(study.folder), study.catalogue.ids)


def settings_of(folder):
    return tomllib.loads((folder / "study.toml").read_text())


def edit_outside(folder, old, new):
    path = folder / "labels/analyst.csv"
    path.write_text(path.read_text().replace(old, new))


def test_opening_writes_nothing(study):
    assert not study.labels.refresh()
    assert not study.journal.path.exists()


def test_undo_and_redo_outlive_a_restart(study):
    labels = study.labels
    first = labels.analyst
    labels.set("genre", ["ann-1", "bob-1"], "ode")
    second = labels.analyst
    labels.set("author", "ann-2", None)
    assert first["genre"]["ann-1"] == "tale"
    assert "ann-2" not in labels.analyst["author"]
    assert reopened(study).undo() == "author of ann-2: open"
    assert reopened(study).undo() == "genre of ann-1, bob-1: ode"
    assert (reopened(study).undo(), reopened(study).analyst) == (None, first)
    assert reopened(study).redo()
    assert reopened(study).analyst == second
    labels.set("genre", "ann-3", "ode")
    assert labels.redo() is None


def test_an_outside_change_is_noticed_journalled_and_kept(study):
    labels = study.labels
    labels.set("genre", ["ann-1", "ann-3"], "ode")
    assert not labels.refresh()
    edit_outside(study.folder, "ann-1,target,ann,ode", "ann-1,target,ann,hymn")
    assert labels.refresh()
    assert not labels.refresh()
    entry = study.journal.entries("labels")[-1]
    assert (entry["how"], entry["cells"]) == ("outside", {"genre": {"ann-1": ["ode", "hymn"]}})
    edit_outside(study.folder, "bob-2,target,bob", "bob-2,target,cy")  # not yet polled
    assert "but not ann-1" in labels.undo()
    now = reopened(study).analyst
    assert [now["genre"]["ann-1"], now["genre"]["ann-3"]] == ["hymn", "tale"]
    assert now["author"]["bob-2"] == "cy"


def test_a_change_met_during_a_refused_edit_is_still_announced(study):
    edit_outside(study.folder, "tale", "saga")
    with pytest.raises(InputError, match='Did you mean "genre"'):
        study.labels.set("genra", "ann-1", "x")
    assert study.labels.refresh()


def test_copying_labels_to_a_part_that_is_not_declared_yet(study):
    study.labels.copy("ann-2", ["ann-2b"])
    later = Labels(study.folder, study.journal, [*study.catalogue.ids, "ann-2b"])
    assert [column["ann-2b"] for column in later.analyst.values()] == ["target", "ann", "tract"]
    study.labels.undo()
    assert study.labels.problems == []


def test_a_rename_reaches_study_toml_and_other_readers_but_not_their_files(study, made):
    folder, labels = study.folder, study.labels
    theirs = write_sheet(folder, {"genre": made.sheet["genre"]}, reader="zoe")
    saved, before = theirs.read_bytes(), study.series(99, full=False)
    relabel.rename_label(labels, "genre", "TALE", "story")
    relabel.rename_label(labels, "corpus", "target", "core")
    relabel.rename_partition(labels, "genre", "Form")
    relabel.rename_partition(labels, "author", "hand")
    assert list(labels.analyst) == ["corpus", "hand", "form"]
    assert study.load().manifest.partition["form"].definitions["story"] == "Tells what happened."
    assert "# so it needs a reader" in (folder / "study.toml").read_text()
    after = study.series(99, full=False)
    assert after.target.separation.mean.observed == before.target.separation.mean.observed
    assert after.blind[0].agreements["form"].kappa == 1
    assert theirs.read_bytes() == saved


def test_merging_labels_and_partitions(study):
    labels = study.labels
    relabel.rename_label(labels, "genre", "tract", "Tale")
    assert set(labels.analyst["genre"].values()) == {"tale"}
    assert list(study.load().manifest.partition["genre"].definitions) == ["tale"]
    relabel.add_partition(labels, "draft")
    labels.set("draft", "ann-1", "ode")
    with pytest.raises(InputError, match="different labels to ann-1"):
        relabel.rename_partition(labels, "draft", "genre")
    labels.set("genre", "ann-1", None)
    relabel.rename_partition(labels, "draft", "genre")
    assert (labels.analyst["genre"]["ann-1"], "draft" in labels.analyst) == ("ode", False)


def test_a_first_partition_in_a_study_with_no_sheet(folder):
    (folder / "labels/analyst.csv").unlink()
    study = Study(folder).load()
    relabel.add_partition(study.labels, "Mood")
    study.labels.set("mood", "bob-1", "=grim")
    assert (folder / "labels/analyst.csv").read_text() == "text,mood\nbob-1,'=grim\n"
    assert relabel.toggle_rival(study.labels, "mood")
    assert study.load().targets[0].rivals == ("genre", "mood")
    assert study.manifest.partition["mood"].by_analyst


def test_an_undo_from_a_strangers_journal_touches_only_partitions_and_runs(study):
    patch = [["source", "ann-1", "path"], "/elsewhere", "texts/ann-1.txt"]
    study.journal.append("labels", reader="analyst", how="edit", settings=[patch])
    before = settings_of(study.folder)
    study.labels.undo()
    assert settings_of(study.folder) == before


PARTITIONS = st.sampled_from(["genre", "author", "corpus", "form"])
WORDS = st.sampled_from(["tale", "Tract", "ann", "target", "ode", 'a "b"'])
TOML = [
    '[partition.genre]\ndefinitions = { tale = "t" }\n[[run]]\nrole = "target"\nrivals = "Genre"',
    '[[run]]\nrole = "bounded"\nauthor = "ann"\ntexts.corpus = "target"\n[[run]]\nrole = "target"',
    '[partition.Genre.definitions]\nTale = "t"\n[[run]]\nrole = "target"\n[partition.form]\n',
]
EDITS = st.one_of(
    st.tuples(st.just(Labels.set), PARTITIONS, st.just("ann-1"), WORDS | st.none()),
    st.tuples(st.just(relabel.rename_label), PARTITIONS, WORDS, WORDS),
    st.tuples(st.just(relabel.define), PARTITIONS, WORDS, WORDS),
    st.tuples(st.just(relabel.rename_partition), PARTITIONS, PARTITIONS),
    st.tuples(st.sampled_from([relabel.add_partition, relabel.toggle_rival]), PARTITIONS),
)


def meaning(labels):
    manifest = Study(labels.folder).manifest
    tables = {name: p for name, p in manifest.partition.items() if p.by_analyst or p.definitions}
    return labels.analyst, tables, manifest.run


@settings(max_examples=15)
@given(st.sampled_from(TOML), st.lists(EDITS, min_size=3, max_size=6))
def test_any_edits_can_be_undone_and_redone(tmp_path_factory, made, toml, edits):
    folder = tmp_path_factory.mktemp("edits")
    write_sheet(folder, made.sheet)
    (folder / "study.toml").write_text(f'language = "en"\n{toml}\n')
    labels = Labels(folder, Journal(folder), list(made.texts))
    states = [meaning(labels)]
    for edit, *arguments in edits:
        try:
            edit(labels, *arguments)
        except InputError as error:
            assert "study.toml" not in error.subject
        if len(labels.history.done) == len(states):
            states.append(meaning(labels))
        assert meaning(labels) == states[-1]
    for state in reversed(states[:-1]):
        labels.undo()
        assert meaning(labels) == state
    for state in states[1:]:
        labels.redo()
        assert meaning(labels) == state
    assert all(entry["how"] != "outside" for entry in labels.journal.entries("labels"))


def test_a_label_for_a_text_that_is_gone_does_not_stop_the_run(tmp_path, made, command):
    folder = write_study(tmp_path, made)
    edit_outside(folder, "bob-4,", "bob-44,")
    code, printed = command("run", folder, "--permutations", 99)
    assert code == 0
    assert 'no text "bob-44"' in printed
    assert 'Did you mean "bob-4"?' in printed
