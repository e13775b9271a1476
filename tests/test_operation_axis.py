"""The paper's functions: equal to the paper's own file, except where that is listed as wrong."""

import inspect

import numpy as np
import pytest

from tests.analysis import naive
from tests.generated import make, words
from tests.oracle import as_json, oracle_says, same
from workbench import operation_axis as ours
from workbench.analysis.prepared_corpus import Setting
from workbench.analysis.protocol.separation import separate

MADE = make(works=4, length=1150, author=0.15, genre=0.3)
CORPUS, AUTHOR, GENRE = MADE.texts, MADE.sheet["author"].get, MADE.sheet["genre"].get
UNSEEN = {"new": words(900, author=("ann", 0.3)), "scrap": words(20)}
SIZE = 350
each_family = pytest.mark.parametrize("family", ["function_words", "trigrams", "endings"])


def both(name, question):
    """Our answer and the paper's."""
    return as_json(question(ours)), oracle_says(name, question)


def test_every_public_name_is_there_with_its_signature():
    def signature(value):
        parameters = inspect.signature(value).parameters.values() if callable(value) else ()
        return [(p.name, repr(p.default)) for p in parameters]

    def surface(module):
        imported = {"re", "unicodedata", "Counter", "np"}
        public = {name for name in vars(module) if not name.startswith("_")} - imported
        names = getattr(module, "__all__", public)
        return {name: signature(getattr(module, name)) for name in names}

    found, truth = both("names", surface)
    assert found == truth


@each_family
def test_features_blocks_and_the_axis_equal_the_oracles(family):
    def counted(module):
        feature, size = module.FAMILIES[family]
        vocabularies = None, ["never", *feature(CORPUS["ann-1"][:3])[:1]]
        tables = (module.blocks(CORPUS | UNSEEN, feature, size, SIZE, v) for v in vocabularies)
        # A weighted sum stands for each row, so that the record stays small.
        rows = [(x @ np.sqrt(np.arange(1, len(v) + 1)), texts, v) for x, texts, v in tables]
        return feature(CORPUS["ann-1"][:100]), size, rows

    same(*both(f"blocks {family}", counted))
    found, truth = both(f"axis {family}", lambda m: m.axis(CORPUS, family, SIZE, "bob-2"))
    loadings = truth.pop("loadings")
    assert list(found["loadings"]) == list(loadings)
    same(np.abs(list(found["loadings"].values())), np.abs(list(loadings.values())))
    same(found, truth)


@each_family
@pytest.mark.parametrize("sealed", [True, False])
def test_attribute_equals_the_oracles(family, sealed):
    found, truth = both(
        f"attribute {family} {sealed}", lambda m: m.attribute(CORPUS, AUTHOR, family, SIZE, sealed)
    )
    assert found["confusion"].keys() == truth["confusion"].keys()
    same(found, truth)


def test_a_studys_sealed_classifier_equals_the_oracles():
    def six_letters(oracle):
        oracle.FAMILIES["function_words"] = (lambda ws: oracle.f_function_words(ws, 6), 120)
        return [oracle.attribute(CORPUS, AUTHOR, family, SIZE) for family in oracle.FAMILIES]

    result = separate(MADE.prepared(), "author", MADE.sheet["author"], Setting(SIZE))
    truths = oracle_says("six letters", six_letters)
    for found, truth in zip(result.families.values(), truths, strict=True):
        keys = ("balanced", "recalls", "block_accuracy", "text_accuracy")
        same(vars(found), {key: truth[key] for key in keys})


def test_nulls_comparison_and_removal_equal_the_oracles():
    def call(name, *arguments, **options):
        return both(name, lambda m: getattr(m, name)(CORPUS, *arguments, size=SIZE, **options))

    same(*call("permutation_null", AUTHOR, n=6, seed=3))
    found, truth = call("compare_partitions", AUTHOR, GENRE, n=4)
    del truth["p_difference"]
    same(found, truth)
    found, truth = call("matched_removal", AUTHOR, ["ann-1"], n=5)
    assert (found.keys(), found["n"]) == (truth.keys(), 3)
    same(found["real"], truth["real"])


@each_family
def test_projection_and_the_curve_equal_the_oracles(family):
    found, truth = both(
        f"project {family}", lambda m: m.project(CORPUS, AUTHOR, UNSEEN, family, SIZE)
    )
    assert list(found["texts"]) == ["new"]
    same(found, truth)
    text = UNSEEN["new"]
    same(*both(f"curve {family}", lambda m: m.localize(text, CORPUS, AUTHOR, family, SIZE, 100)))


def test_a_feature_that_looks_across_words_is_honoured(monkeypatch):
    def pairs(ws):
        return [a[-1] + b[0] for a, b in zip(ws, ws[1:], strict=False)]  # noqa: RUF007

    def measured(module):
        monkeypatch.setitem(module.FAMILIES, "pairs", (pairs, 30))
        found = module.attribute(CORPUS, GENRE, "pairs", SIZE)
        return found, module.project(CORPUS, GENRE, UNSEEN, "pairs", SIZE)

    same(*both("pairs", measured))


def test_the_tokeniser_equals_the_oracles_on_plain_cases():
    def tokens(module):
        greek = module.tokenize("Ὁ δὲ λόγος οὐκ ἔστιν ἀλλ’ ἔργον.", "greek")
        return greek, module.tokenize("Über den Wert!", "latin"), module.strip_accents("Ὧδε Été")

    same(*both("tokens", tokens))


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


def test_a_training_text_with_no_block_needs_no_label():
    train, label = CORPUS | {"note": words(30)}, MADE.sheet["author"].__getitem__
    same(*both("project, a note", lambda m: m.project(train, label, UNSEEN, size=SIZE)))
    same(*both("curve, a note", lambda m: m.localize(UNSEEN["new"], train, label, window=SIZE)))
