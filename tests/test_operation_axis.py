"""The paper's functions: equal to the paper's own file, except where that is listed as wrong."""

import inspect
from collections import Counter

import numpy as np
import pytest

from tests.analysis import naive
from tests.generated import make, words
from tests.shared import load_oracle, needs_shared
from workbench import operation_axis as ours
from workbench.analysis.instrument import Setting
from workbench.analysis.separation import separate

MADE = make(works=4, length=1150, author=0.15, genre=0.3)
CORPUS, AUTHOR, GENRE = MADE.texts, MADE.sheet["author"].get, MADE.sheet["genre"].get
UNSEEN = {"new": words(900, author=("ann", 0.3)), "scrap": words(20)}
SIZE = 350
each_family = pytest.mark.parametrize("family", ["function_words", "trigrams", "endings"])


class TiesByAlphabet(Counter):
    def most_common(self, n):
        return sorted(self.items(), key=lambda pair: (-pair[1], pair[0]))[:n]


@pytest.fixture(scope="module")
def oracle():
    """As it is, but for vocabulary ties, which it breaks by file order."""
    module = load_oracle()
    module.Counter = TiesByAlphabet
    return module


def same(found, truth):
    if isinstance(truth, dict):
        for key, value in truth.items():
            same(found[key], value)
    else:
        assert found == pytest.approx(truth, abs=1e-9)


@needs_shared
def test_every_public_name_is_there_with_its_signature(oracle):
    imported = {"re", "unicodedata", "Counter", "np"}
    names = {name for name in vars(oracle) if not name.startswith("_")} - imported
    assert names == set(ours.__all__)

    def signature(function):
        return [(p.name, p.default) for p in inspect.signature(function).parameters.values()]

    for name in names:
        if callable(theirs := getattr(oracle, name)):
            assert signature(getattr(ours, name)) == signature(theirs)


@needs_shared
@each_family
def test_features_blocks_and_the_axis_equal_the_oracles(oracle, family):
    (feature, size), (theirs, their_size) = ours.FAMILIES[family], oracle.FAMILIES[family]
    assert (feature(CORPUS["ann-1"]), size) == (theirs(CORPUS["ann-1"]), their_size)
    for vocab in (None, ["never", *feature(CORPUS["ann-1"][:3])[:1]]):
        values, names, chosen = ours.blocks(CORPUS | UNSEEN, feature, size, SIZE, vocab)
        truth = oracle.blocks(CORPUS | UNSEEN, theirs, size, SIZE, vocab)
        assert (list(names), chosen) == (list(truth[1]), truth[2])
        same(values, truth[0])
    found, truth = (module.axis(CORPUS, family, SIZE, "bob-2") for module in (ours, oracle))
    loadings = truth.pop("loadings")
    assert list(found["loadings"]) == list(loadings)
    same(np.abs(list(found["loadings"].values())), np.abs(list(loadings.values())))
    same(found, truth)


@needs_shared
@each_family
@pytest.mark.parametrize("sealed", [True, False])
def test_attribute_equals_the_oracles(oracle, family, sealed):
    found, truth = (m.attribute(CORPUS, AUTHOR, family, SIZE, sealed) for m in (ours, oracle))
    assert found["confusion"].keys() == truth["confusion"].keys()
    same(found, truth)


@needs_shared
def test_a_studys_sealed_classifier_equals_the_oracles(oracle, monkeypatch):
    six_letters = (lambda ws: oracle.f_function_words(ws, 6), 120)
    monkeypatch.setitem(oracle.FAMILIES, "function_words", six_letters)
    result = separate(MADE.instrument(), "author", MADE.sheet["author"], Setting(SIZE))
    for found, family in zip(result.families.values(), oracle.FAMILIES, strict=True):
        truth = oracle.attribute(CORPUS, AUTHOR, family, SIZE)
        keys = ("balanced", "recalls", "block_accuracy", "text_accuracy")
        same(vars(found), {key: truth[key] for key in keys})


@needs_shared
def test_nulls_comparison_and_removal_equal_the_oracles(oracle):
    def both(name, *arguments, **options):
        return (getattr(m, name)(CORPUS, *arguments, size=SIZE, **options) for m in (ours, oracle))

    same(*both("permutation_null", AUTHOR, n=6, seed=3))
    found, truth = both("compare_partitions", AUTHOR, GENRE, n=4)
    del truth["p_difference"]
    same(found, truth)
    found, truth = both("matched_removal", AUTHOR, ["ann-1"], n=5)
    assert (found.keys(), found["n"]) == (truth.keys(), 3)
    same(found["real"], truth["real"])


@needs_shared
@each_family
def test_projection_and_the_curve_equal_the_oracles(oracle, family):
    found, truth = (m.project(CORPUS, AUTHOR, UNSEEN, family, SIZE) for m in (ours, oracle))
    assert list(found["texts"]) == ["new"]
    same(found, truth)
    curves = (m.localize(UNSEEN["new"], CORPUS, AUTHOR, family, SIZE, 100) for m in (ours, oracle))
    same(*map(np.array, curves))


@needs_shared
def test_a_feature_that_looks_across_words_is_honoured(oracle, monkeypatch):
    def pairs(ws):
        return [a[-1] + b[0] for a, b in zip(ws, ws[1:], strict=False)]  # noqa: RUF007

    for module in (ours, oracle):
        monkeypatch.setitem(module.FAMILIES, "pairs", (pairs, 30))
    same(*(m.attribute(CORPUS, GENRE, "pairs", SIZE) for m in (ours, oracle)))
    same(*(m.project(CORPUS, GENRE, UNSEEN, "pairs", SIZE) for m in (ours, oracle)))


@needs_shared
def test_the_tokeniser_equals_the_oracles_on_plain_cases(oracle):
    for text, script in (
        ("Ὁ δὲ λόγος οὐκ ἔστιν ἀλλ’ ἔργον.", "greek"),
        ("Über den Wert!", "latin"),
    ):
        assert ours.tokenize(text, script) == oracle.tokenize(text, script)
    assert ours.strip_accents("Ὧδε Été") == oracle.strip_accents("Ὧδε Été")


def test_tei_loses_its_header_notes_and_speakers():
    body = "<sp><speaker>Ann</speaker><l>one <note>gloss</note>two</l></sp>"
    whole = f"<TEI><teiHeader><title>head</title></teiHeader><text><body>{body}</body></text></TEI>"
    assert ours.strip_tei(whole).split() == ours.strip_tei(body).split() == ["one", "two"]
    assert ours.strip_tei(whole, drop_speakers=False).split() == ["Ann", "one", "two"]


def test_the_report_gives_each_family_beside_its_baseline():
    rows = ours.report(CORPUS, GENRE, anchor="ann-1")
    assert [row["family"] for row in rows] == list(ours.FAMILIES)
    truth = naive.balanced(CORPUS, MADE.works, MADE.sheet["genre"], "trigrams", 1000, 400)
    assert (rows[1]["balanced"], rows[1]["baseline"]) == (pytest.approx(truth), 0.5)
    assert rows[1]["axis_agrees_with_labels"] == 1


def test_loadings_turn_with_the_anchor():
    one, other = (ours.axis(CORPUS, size=SIZE, anchor=text) for text in ("ann-1", "ann-2"))
    same(one["pc1"], -other["pc1"])
    same(one["loadings"], {item: -weight for item, weight in other["loadings"].items()})


def test_equally_good_partitions_are_not_told_apart():
    result = ours.compare_partitions(CORPUS, GENRE, lambda text: GENRE(text).upper(), size=SIZE)
    assert (result["difference"], result["p_difference"], result["interval"]) == (0, 1, (0, 0))


def test_a_class_of_one_text_is_refused():
    with pytest.raises(ValueError, match="too few texts that fill a block are labelled True"):
        ours.attribute(CORPUS, lambda text: text == "ann-1")


def test_a_scored_text_is_taken_out_of_training():
    others = {text: tokens for text, tokens in CORPUS.items() if text != "ann-1"}
    with pytest.warns(UserWarning, match="left out of training"):
        curve = ours.localize(CORPUS["ann-1"], CORPUS, AUTHOR, window=SIZE)
    same(np.array(curve), np.array(ours.localize(CORPUS["ann-1"], others, AUTHOR, window=SIZE)))


def test_a_constant_feature_gets_no_weight():
    _, mean, sd = ours.zscore(np.array([[1.0, 0.1], [3.0, 0.1]]))
    same((np.array([2.0, 0.9]) - mean) / sd, [0, 0])


@needs_shared
def test_a_training_text_with_no_block_needs_no_label(oracle):
    train, label = CORPUS | {"note": words(30)}, MADE.sheet["author"].__getitem__
    same(*(module.project(train, label, UNSEEN, size=SIZE) for module in (ours, oracle)))
    curves = (
        module.localize(UNSEEN["new"], train, label, window=SIZE) for module in (ours, oracle)
    )
    same(*map(np.array, curves))
