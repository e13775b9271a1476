"""The bundled studies on their real texts, against what is known of them."""

import json

import pytest

from tests.shared import MIRROR, needs_shared
from workbench.analysis.prepared_corpus import Setting
from workbench.analysis.protocol.separation import separate
from workbench.questions.protocol.question import control_series
from workbench.study.bundled.sets import CONTROLS, nearest_first
from workbench.study.bundled.studies import NAMES, copy_study, corpora_folder
from workbench.study.manifest.file import load_manifest
from workbench.study.starting import create_study
from workbench.study.study import Study
from workbench.study.texts.fetching import fetch, remote_files

pytestmark = needs_shared

DEBRIS = {
    "federalist": {"publius", "hamilton", "madison", "gutenberg"},
    "st-ives": {"quiller", "gutenberg"},
    "historia-augusta": {"and", "peter", "hohl", "uopiscus"},
    "seneca": {"t", "c"},
    "paul": {"morphgnt"},
    "chatterton": {"footnote", "editor"},
    "marx-engels": {"gutenberg", "fußnoten", "lesarten", "konvolut"},
}


@pytest.fixture(autouse=True)
def real_mirror(monkeypatch):
    monkeypatch.setenv("WORKBENCH_MIRROR", str(MIRROR))


def loaded(name, tmp_path):
    create_study(name, tmp_path / name)
    return Study(tmp_path / name).load()


@pytest.mark.parametrize("name", [name for name in NAMES if name != "novels"])  # too slow
def test_every_text_is_what_its_manifest_says(name, tmp_path):
    study = loaded(name, tmp_path)
    assert study.snapshot.problems == []
    assert {study.snapshot.catalogue.status(text) for text in study.snapshot.catalogue.ids} == {
        "verified"
    }
    assert not [warning for warning in study.snapshot.warnings() if "matches nothing" in warning]
    assert not DEBRIS.get(name, set()) & set(study.snapshot.corpus.types)


def test_the_disputed_federalist_papers_lean_to_madison(tmp_path):
    """As Mosteller and Wallace found."""
    study = loaded("federalist", tmp_path)
    projection = control_series(study.snapshot, 99).target.projection
    disputed = study.snapshot.select({"status": ["disputed"]})
    assert len(disputed) == 12
    assert all(projection.share(text, "short_words", "Madison") >= 0.5 for text in disputed)


@pytest.mark.parametrize(
    ("name", "texts", "block", "expected"),
    [
        ("tragedy", {}, 1200, [0.909, 0.962, 0.919]),
        ("marx-engels", {"genre": ["letter"]}, 350, [0.81, 0.82, 0.79]),
        ("federalist", {"author": ["Hamilton", "Madison"]}, 1000, [0.935, 0.857, 0.851]),
    ],
)
def test_the_names_separate_as_in_a_separate_extraction(name, texts, block, expected, tmp_path):
    """`expected` is from other code, with the paper's tokeniser."""
    study = loaded(name, tmp_path)
    authors = {
        text: study.snapshot.labels.analyst["author"][text] for text in study.snapshot.select(texts)
    }
    result = separate(study.snapshot.prepared, "author", authors, Setting(block, permutations=99))
    assert [each.balanced for each in result.families.values()] == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("name", [name for name in CONTROLS if CONTROLS[name].megabytes])
def test_a_set_is_as_large_as_it_says(name):
    folder = corpora_folder() / "controls" / name
    urls = (file.url for file in remote_files(folder, load_manifest(folder)))
    size = sum((MIRROR / url.split("/", 3)[3]).stat().st_size for url in urls)
    assert size / 1e6 == pytest.approx(CONTROLS[name].megabytes, abs=0.7)


@pytest.mark.parametrize(
    ("study", "nearest"),
    [
        ("seneca", "latin-verse"),
        ("historia-augusta", "latin-prose"),
        ("paul", "greek-prose"),
        ("federalist", "english-political"),
    ],
)
def test_the_nearest_set_is_of_the_same_kind(study, nearest, tmp_path):
    copy_study(corpora_folder() / study, tmp_path)
    fetch(tmp_path, load_manifest(tmp_path))
    snapshot = Study(tmp_path).load().snapshot
    texts = snapshot.catalogue.texts.values()
    assert nearest_first(snapshot.manifest.language, texts)[0] == nearest


def test_the_joint_plays_go_from_their_name_to_a_report(tmp_path, command):
    folder, page = tmp_path / "plays", tmp_path / "report.json"
    assert command("new", "fletcher-massinger", folder)[0] == 0
    assert command("verify", folder)[0] == 0
    assert command("report", folder, "--out", page)[0] == 0
    scenes = json.loads(page.read_text("utf-8"))["divisions"][0]["divisions"]
    hands = {each["hand"] for each in scenes if "act 2" in each["citation"]}
    assert hands - {"unsure"} == {"Massinger"}


def test_peripatos_goes_from_its_name_to_a_report(tmp_path, command):
    folder, page = tmp_path / "peripatos", tmp_path / "report.html"
    assert command("new", "peripatos", folder)[0] == 0
    assert command("verify", folder)[0] == 0
    code, out, _ = command("run", folder, "--json", "--permutations", 99)
    assert code == 0
    runs = json.loads(out)["runs"]
    assert [run["passed"] for run in runs if run["borrowed"]] == [True] * 6
    assert command("report", folder, "--out", page, "--permutations", 99)[0] == 0
    assert "Constitution of the Athenians" in page.read_text(encoding="utf-8")
