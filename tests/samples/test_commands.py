"""`sample-size` and `attribute`, the store behind them, and the note for the other panes."""

import json
import shutil

import pytest

from tests.generated import make, write_study
from workbench.analysis.authorship.attribution import Attribution
from workbench.analysis.features.spec import WORDS
from workbench.cli.main import main
from workbench.progress import Cancelled
from workbench.questions.authorship.presentation.attribution import short_names
from workbench.questions.runner import Runner
from workbench.questions.samples import question as samples
from workbench.questions.samples.candidates import candidate_set
from workbench.study.store.cache import cache_folder
from workbench.study.study import Study


def disputed():
    """Three authors; cal has one work, and nobody has labelled bob-3."""
    made = make(works=3, length=1200, author=0.4) | make(("cal",), works=1, length=1200)
    del made.sheet["author"]["bob-3"]
    return made


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    return write_study(tmp_path / "study", disputed())


@pytest.fixture
def run(capsys):
    def command(*words, code=0):
        with pytest.raises(SystemExit) as ended:
            main([str(word) for word in words])
        out, err = capsys.readouterr()
        assert ended.value.code == code, err
        return json.loads(out) if "--json" in words else " ".join((out + err).split())

    return command


@pytest.fixture
def computed(monkeypatch):
    """The texts whose curves were worked out, not recalled."""
    texts, real = [], samples.growing_curves

    def counting(references, text, *rest):
        yield from real(references, text, *rest)
        texts.append(text)

    monkeypatch.setattr(samples, "growing_curves", counting)
    return texts


def test_json_has_a_point_for_every_text_method_list_and_size(folder, run):
    found = run("sample-size", folder, "--method", "SVM,cosine", "--json")
    points = found["points"]
    assert {p["method"] for p in points} == {"cosine", "svm"}
    assert {p["size"] for p in points} == set(range(100, 1001, 100))
    assert len({(p["text"], p["method"], p["mfw"], p["size"]) for p in points}) == len(points)
    assert {p["text"] for p in points if p["accuracy"] is None} == {"bob-3", "cal-1"}
    assert all(1 / 3 <= p["simpson"] <= 1 for p in points)
    texts = {each["text"]: each for each in found["texts"]}
    assert (texts["bob-3"]["leader"], texts["bob-3"]["shortest"]) == ("bob", None)


def test_what_is_left_out_or_cut_is_said(folder, run):
    said = run("sample-size", folder, "CAL-1", "--passages")
    assert "cal has no other work" in said
    assert "Sizes above 1,000 are left out: the text has 1,200 words" in said
    assert "Word lists are cut to" in said
    assert "only the nearest of the candidates given" in said


def test_one_short_text_does_not_stop_the_corpus(tmp_path, run):
    made = disputed()
    made.texts["ann-1"] = made.texts["ann-1"][:60]
    said = run("sample-size", write_study(tmp_path, made))
    assert 'Warning: Text "ann-1": it has 60 words' in said
    assert "Of 4 texts with an accuracy" in said


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["sample-size", "bob-9"], 'Did you mean "bob-'),
        (["sample-size", "--method", "cosin"], 'Did you mean "cosine"'),
        (["sample-size", "--names", "autor"], 'Did you mean "author"'),
        (["sample-size", "--names", "corpus"], "needs two candidates, and has target"),
        (["attribute", "--among", "ann"], "needs two candidates, and has ann"),
        (["attribute", "cal-1", "--among", "ann", "--among", "cal"], "fewer than two candidates"),
        (["attribute", "--names", "genre"], "every text has a label"),
    ],
)
def test_bad_input_names_its_cause(folder, run, words, message):
    assert message in run(words[0], folder, *words[1:], code=2)


def test_attribute_takes_the_unlabelled_texts(folder, run):
    (found,) = run("attribute", folder, "--json")["texts"]
    assert (found["text"], next(iter(found["tally"]))) == ("bob-3", "bob")
    assert len({cell["method"] for cell in found["cells"]}) == 6
    assert len({cell["features"] for cell in found["cells"]}) == 4
    assert all(0 <= cell["accuracy"] <= 1 for cell in found["cells"])
    notes = " ".join(found["notes"])
    assert "5 undisputed works cut to 1,200 words" in notes
    assert "want of a second work: cal" in notes


def test_a_doubted_text_is_no_part_of_its_own_record(folder, run):
    said = run("attribute", folder, "ann-1", "--among", "ANN", "--among", "bob")
    assert "4 undisputed works" in said
    assert "Candidates: ann, bob." in said


def test_candidates_are_the_texts_of_the_same_language(folder, run):
    manifest = folder / "study.toml"
    german = manifest.read_text().replace('id = "cal-1"', 'id = "cal-1"\nlanguage = "de"')
    manifest.write_text(german)
    assert "Candidates: ann, bob." in run("attribute", folder, "bob-3")
    assert "in its language" in run("attribute", folder, "cal-1", code=2)


def test_names_that_begin_alike_stay_apart_in_a_narrow_grid():
    answers = (("Pliny the Elder",) * 2 + ("Pliny the Younger",) * 4,) * 9
    lists = tuple((WORDS, length) for length in range(1, 10))
    grid = Attribution("t", 500, None, tuple(sorted(set(answers[0]))), lists, answers)
    assert set(short_names(grid, 80).values()) == {"…he Elder", "… Younger"}


def test_an_interrupted_run_resumes_to_the_same_figures(folder, run, computed):
    def stop(step, done, total):
        if done >= 2:
            raise Cancelled

    texts = candidate_set(snapshot := Study(folder).load().snapshot).texts
    requests = [samples.SampleSizeRequest(text) for text in texts[:4]]
    with pytest.raises(Cancelled):
        Runner(snapshot, stop).ask_each(samples.SAMPLE_SIZE, requests)
    assert 2 <= len(computed) <= 4
    resumed = run("sample-size", folder, "--json")
    assert sorted(computed) == sorted(texts)
    shutil.rmtree(cache_folder() / "results")
    assert run("sample-size", folder, "--json") == resumed


@pytest.mark.parametrize("change", ["label", "text", "work", "seed", "damage", "none"])
def test_stored_curves_are_used_only_while_they_hold(folder, run, computed, change):
    run("sample-size", folder, "ann-1")
    made = disputed()
    if change == "label":
        made.sheet["author"]["bob-3"] = "ann"
    elif change == "text":
        made.texts["bob-1"][-1] = made.texts["bob-1"][0]
    elif change == "work":
        made.works["ann-2"] = "ann-1"
    elif change == "damage":
        for path in cache_folder().glob("results/*"):
            path.write_bytes(path.read_bytes()[:200])
    write_study(folder, made, top="seed = 1" if change == "seed" else "")
    run("sample-size", folder, "ann-1")
    assert len(computed) == (1 if change == "none" else 2)
