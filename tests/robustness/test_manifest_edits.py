"""An edit from the app changes study.toml in that one place, however the file is laid out."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.editing import undo
from tests.texts.making import prose, write
from workbench.errors import InputError
from workbench.questions.protocol.edits import edit_run
from workbench.study.labels import edits as relabel
from workbench.study.manifest.patches import Draft
from workbench.study.study import Study
from workbench.study.texts.splits import split

TOP = '# Mine\nlanguage = "en"  # top\nquestion = """\n[not a table]\n# nor a comment"""\n'
TABLES = [
    '\n# on source a\n[source.a]\npath = "a.txt"  # inline\n',
    '\n# on text a\n[[text]]  # header\nid = "a"\n',
    '\n# on the target\n[[run]]\nrole = "target"\nrivals = [\n  "genre",  # why\n]\n',
    '\n# on source b\n[source.b]\npath = "b.txt"\n',
    '\n# on text b\n# in two lines\n[[text]]\nid = "b"\n\n# on its TEI\n[text.tei]\ndrop = "x"\n',
    "\n# on genre\n[partition.genre]\nby_analyst = true\n",
    '\n# on text c\n[[text]]\nid = "c"\npath = "c.txt"  # letters\npieces = \'^No (\\d)\'\n',
    '\n# on the control\n[[run]]\nrole = "distinct"\n',
    "\n# on period\n[partition.period]\nby_analyst = false\n",
]
SOURCE = TOP + "".join(TABLES) + "# the end\n"


def study_of(folder, source):
    files = {"a.txt": prose(1, 900), "b.txt": prose(2, 900), "study.toml": source}
    files["c.txt"] = "".join(f"No {n}\n{prose(n + 2, 900)}\n" for n in (1, 2, 3))
    files["labels/analyst.csv"] = "text,author,genre\na,ann,tale\nb,bob,tract\n"
    return Study(write(folder, files)).load()


def saved(folder):
    return (folder / "study.toml").read_bytes().decode()


def assert_comments_stand(folder):
    for table in TABLES:
        lines = table.split("\n")
        header = next(place for place, line in enumerate(lines) if line.startswith("["))
        assert "\n".join(lines[: header + 2]) in saved(folder)


@given(st.permutations(TABLES), st.sampled_from(["\n", "\r\n"]))
def test_an_edit_changes_its_own_line_and_no_other(tmp_path, tables, end):
    source = (TOP + "".join(tables) + "# the end\n").replace("\n", end)
    write(tmp_path, {"study.toml": source})
    draft = Draft(tmp_path)
    draft["partition"]["period"]["by_analyst"] = True
    assert draft.saved(draft.patches())[0].decode() == source.replace("= false", "= true")


def test_a_split_and_its_undoing_leave_the_file_as_it_was(tmp_path):
    study = study_of(tmp_path, SOURCE)
    study.edit(split, study.snapshot.catalogue.texts["a"], 400)
    assert_comments_stand(tmp_path)
    assert study.load().snapshot.catalogue.ids[:3] == ["a", "a-part2", "b"]
    undo(study)
    assert saved(tmp_path) == SOURCE


@pytest.mark.parametrize("piece", ["c-1", "c-2", "c-3"])
def test_splitting_a_piece_keeps_the_comments_of_its_entry(tmp_path, piece):
    study = study_of(tmp_path, SOURCE)
    study.edit(split, study.snapshot.catalogue.texts[piece], 400)
    assert "# on text c\n[[text]]" in saved(tmp_path)
    assert "# letters" in saved(tmp_path)
    assert study.load().snapshot.catalogue.ids[2:] == sorted(
        ["c-1", "c-2", "c-3", f"{piece}-part2"]
    )


def test_new_tables_take_no_comment_from_the_old(tmp_path):
    study = study_of(tmp_path, SOURCE)
    study.edit(edit_run, None, {"names": "genre"})
    study.edit(relabel.add_partition, "metre")
    study.edit(relabel.define, "genre", "tale", "tells")
    assert_comments_stand(tmp_path)
    assert [run.names for run in study.load().snapshot.manifest.run] == [
        "author",
        "author",
        "genre",
    ]
    study.edit(relabel.rename_partition, "genre", "kind")
    assert "# on genre\n[partition.kind]" in saved(tmp_path)


@pytest.mark.parametrize(
    "layout",
    [
        "partition = { genre = { by_analyst = true } }\nseed = 3\n",
        "seed = 3\n[partition.genre.definitions]\n[reader.x]\n[partition.genre]\nby_analyst = true",
    ],
)
def test_inline_and_scattered_tables_are_edited(tmp_path, layout):
    study = study_of(tmp_path, source := f'language = "en"\n{layout}')
    expected = tomllib.loads(source)
    expected["partition"]["genre"]["definitions"] = {"tale": "tells"}
    expected["partition"]["metre"] = {"by_analyst": True}
    study.edit(relabel.define, "genre", "tale", "tells")
    study.edit(relabel.add_partition, "metre")
    assert tomllib.loads(saved(tmp_path)) == expected


def test_an_edit_that_would_swallow_the_keys_below_it_is_not_saved(tmp_path):
    source = 'language = "en"\npartition.genre.by_analyst = true\nseed = 3\n'
    study = study_of(tmp_path, source)
    with pytest.raises(InputError, match="Make it by hand"):
        study.edit(relabel.add_partition, "metre")
    assert saved(tmp_path) == source
