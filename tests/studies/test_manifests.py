"""What can be checked of the bundled studies without their texts."""

import csv
import re

import pytest
import tomlkit

from workbench.study.bundled.sets import CONTROLS, suited
from workbench.study.bundled.studies import NAMES, corpora_folder, study_files
from workbench.study.manifest.file import load_manifest
from workbench.study.texts import sources

SETS = [name for name in CONTROLS if name != "english-political"]
FOLDERS = [*NAMES, *(f"controls/{name}" for name in SETS)]
PINNED = re.compile(r"https://raw\.githubusercontent\.com/[^/]+/[^/]+/[0-9a-f]{40}/.+")


@pytest.mark.parametrize("name", FOLDERS)
def test_every_text_is_pinned_credited_and_has_its_opening(name):
    manifest = load_manifest(corpora_folder() / name)
    assert manifest.credit
    for text in manifest.text:
        assert text.title
        assert len(text.opens.split()) >= 4, text.id
        for source in sources.members(manifest, text):
            assert PINNED.fullmatch(source.url), text.id
            assert all((source.edition, source.repository, source.licence)), text.id


@pytest.mark.parametrize("name", FOLDERS)
def test_a_folder_holds_only_its_manifest_and_the_labels_of_its_texts(name):
    folder = corpora_folder() / name
    present = {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}
    assert present == set(study_files(folder))
    with (folder / "labels" / "analyst.csv").open(encoding="utf-8") as file:
        labelled = [row["text"] for row in csv.DictReader(file)]
    entries = load_manifest(folder).text
    pieces = tuple(f"{text.id}-" for text in entries if text.by)
    wholes = (id.rpartition("-")[0] if id.startswith(pieces) else id for id in labelled)
    assert list(dict.fromkeys(wholes)) == [text.id for text in entries]


@pytest.mark.parametrize("name", SETS)
def test_a_set_has_all_three_controls_in_its_stated_language(name):
    manifest = load_manifest(corpora_folder() / "controls" / name)
    assert {run.role for run in manifest.run} == {"bounded", "distinct", "projected"}
    assert name in suited(manifest.language)


@pytest.mark.parametrize("name", NAMES)
def test_a_study_borrows_only_in_its_own_language(name):
    manifest = load_manifest(corpora_folder() / name)
    assert set(manifest.controls) <= set(suited(manifest.language))


@pytest.mark.parametrize("name", NAMES)
def test_an_edit_in_the_app_would_leave_the_rest_of_the_manifest_in_place(name):
    source = (corpora_folder() / name / "study.toml").read_text(encoding="utf-8")
    assert tomlkit.dumps(tomlkit.parse(source)) == source
