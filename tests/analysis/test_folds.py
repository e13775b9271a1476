from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.analysis import naive
from tests.generated import FAMILIES, make, words
from workbench.analysis.features.blocks import Blocks, encode
from workbench.analysis.features.corpus import Corpus, TokenText
from workbench.analysis.features.fold_vocabularies import Tally, fold_features
from workbench.analysis.features.items import endings, trigrams
from workbench.analysis.features.vectoriser import ItemCounts, Vectoriser
from workbench.analysis.methods.folds import Folds
from workbench.analysis.prepared_corpus import Setting
from workbench.analysis.protocol.separation import separate
from workbench.errors import InputError

SIZE = 40


def blocks_of(texts, works, family, size):
    corpus = Corpus(TokenText.from_words(t, w, works[t]) for t, w in texts.items())
    sizes = np.array([len(words) // SIZE for words in texts.values()])
    blocks = Blocks(tuple(texts), tuple(works[text] for text in texts), sizes, SIZE)
    vectoriser = Vectoriser.of(corpus, replace(FAMILIES[family], size=size), texts)
    return blocks, blocks.counts(corpus), vectoriser


def folds_of(texts, works, family, vocabulary):
    blocks, counts, vectoriser = blocks_of(texts, works, family, vocabulary)
    return Folds(blocks, fold_features(blocks, ItemCounts(counts, vectoriser)))


@st.composite
def corpora(draw):
    """Two works to each class, then more texts that may join any work under any label."""
    classes, seed = draw(st.integers(2, 3)), draw(st.integers(0, 10_000))
    pairs = [(work, work % classes) for work in range(2 * classes)]
    pairs += draw(st.lists(st.tuples(st.integers(0, 7), st.integers(0, classes - 1)), max_size=5))
    names = [f"t{i:02}" for i in range(len(pairs))]
    texts = {name: words(draw(st.integers(SIZE, 4 * SIZE)), seed, name) for name in names}
    works = {name: f"w{work}" for name, (work, _) in zip(names, pairs, strict=True)}
    return texts, works, {name: "abc"[c] for name, (_, c) in zip(names, pairs, strict=True)}


# Vocabularies smaller and larger than the number of texts take different routes.
@given(corpora(), st.sampled_from(list(FAMILIES)), st.sampled_from([2, 3, 12, 60, 5000]))
def test_every_block_goes_to_the_centroid_that_a_naive_refit_finds_nearest(made, family, size):
    texts, works, labels = made
    classes, codes = encode(list(labels.values()))
    ours = folds_of(texts, works, family, size).predict(codes[:, None], len(classes))[:, 0]
    gaps = np.vstack(list(naive.gaps(texts, works, labels, family, SIZE, size).values()))
    assert gaps[np.arange(len(ours)), ours] == pytest.approx(gaps.min(axis=1), abs=1e-7)


@given(corpora(), st.lists(st.integers(1, 3), min_size=8, max_size=8))
def test_bootstrap_copies_weigh_centroids_and_recalls_as_real_copies_would(made, draws):
    texts, works, labels = made
    copies = {text: draws[int(works[text][1])] for text in texts}
    classes, codes = encode(list(labels.values()))
    weights = np.array([list(copies.values())], float).T
    ours = folds_of(texts, works, "trigrams", 50).balanced(codes[:, None], len(classes), weights)
    truth = naive.balanced(texts, works, labels, "trigrams", SIZE, 50, copies)
    assert ours[0] == pytest.approx(truth)


@given(corpora(), st.sampled_from(list(FAMILIES)), st.sampled_from([2, 12, 60, 5000]))
def test_a_tallys_subset_has_the_features_of_those_texts_alone(made, family, size):
    texts, works, _ = made
    every, counts, vectoriser = blocks_of(texts, works, family, size)
    some, *own = blocks_of(dict(list(texts.items())[2:]), works, family, size)
    found = Tally(counts, vectoriser).features(some, np.flatnonzero(every.text_of_block >= 2))
    truth = fold_features(some, ItemCounts(*own))
    names = ([each.vectoriser.names[c] for c in each.columns] for each in (found, truth))
    assert next(names) == next(names)
    assert np.array_equal(found.rates, truth.rates)
    assert np.array_equal(found.chosen, truth.chosen)


def test_a_batch_of_labelings_gives_what_each_gives_alone():
    made = make(works=4, length=200)
    folds = folds_of(made.texts, made.works, "endings", 30)
    rng = np.random.default_rng(1)
    labelings = np.array([rng.permutation([0, 1] * 4) for _ in range(5000)]).T
    together = folds.balanced(labelings, 2)
    for column in (0, 3300, 4999):
        assert together[column] == folds.balanced(labelings[:, [column]], 2)[0]


def test_the_families_on_a_worked_example():
    assert trigrams("the") == ["_th", "the", "he_"]
    assert trigrams("a") == ["_a_"]
    assert [endings(word) for word in ("a", "of", "the", "them")] == [
        [],
        [],
        ["he"],
        ["em", "3:hem"],
    ]


def test_a_separation_matches_the_naive_one_whatever_the_file_order():
    made = make(works=3, parts=2, length=800, author=0.2)
    labels, setting = made.sheet["author"], Setting(block=350, permutations=99)
    result = separate(made.prepared(), "author", labels, setting)
    made.texts = dict(reversed(made.texts.items()))
    backwards = separate(made.prepared(), "author", dict(reversed(labels.items())), setting)
    for family in FAMILIES:
        truth = naive.balanced(made.texts, made.works, labels, family, 350, FAMILIES[family].size)
        assert 0.4 < truth < 1
        assert result.families[family].balanced == pytest.approx(truth)
    assert np.array_equal(result.mean.values, backwards.mean.values)


def test_baselines_and_misses_on_a_mislabelled_text():
    made = make(works=5, author=0.6)
    made.texts["ann-1"] *= 3
    labels = made.sheet["author"] | {"bob-5": "ann"}
    for each in separate(made.prepared(), "author", labels, Setting()).families.values():
        assert [(miss.text, miss.given) for miss in each.misses] == [("bob-5", "bob")]
        assert each.confusion == [[14, 2], [0, 8]]
        assert each.balanced == pytest.approx((14 / 16 + 1) / 2)
        assert (each.block_accuracy, each.block_baseline) == pytest.approx((22 / 24, 16 / 24))
        assert (each.text_accuracy, each.text_baseline) == pytest.approx((0.9, 0.6))


def test_a_class_with_one_work_is_named_and_never_scored():
    made = make(works=4, parts=2, length=1000)
    labels = made.sheet["author"] | {"bob-1a": "cy", "bob-1b": "cy"}
    result = separate(made.prepared(), "author", labels, Setting())
    assert result.classes == ("ann", "bob")
    assert "only one work is labelled cy" in result.notes[0]
    alone = {text: label for text, label in labels.items() if label != "bob"}
    with pytest.raises(InputError, match="only one work is labelled cy"):
        separate(made.prepared(), "author", alone, Setting())


def test_blocks_under_350_tokens_are_refused():
    made = make(works=2)
    with pytest.raises(InputError, match="Use 350 or more"):
        separate(made.prepared(), "author", made.sheet["author"], Setting(block=349))


@given(
    st.integers(0, 10_000),
    st.sampled_from([2, 5, 30]),
    st.sampled_from([3, 40, 400]),
    st.booleans(),
    st.booleans(),
)
def test_screening_in_single_precision_changes_no_accuracy(seed, classes, size, mixed, copied):
    """With works of several labels, bootstrap copies, and equal texts, which tie."""
    rng, count = np.random.default_rng(seed), 3 * classes + 4
    texts = {f"t{i:03}": words(SIZE * (1 + i % 3), seed, i - (i == 5) * 3) for i in range(count)}
    works = {text: f"w{i - (mixed and i % 7 == 1)}" for i, text in enumerate(texts)}
    folds = folds_of(texts, works, "trigrams", size)
    labelings = np.array([rng.permutation(np.arange(count) % classes) for _ in range(6)]).T
    copies = rng.integers(1, 4, labelings.shape).astype(float) if copied else None
    found = []
    for threshold in (0, 10**9):
        with mock.patch("workbench.analysis.methods.folds._SCREENED", threshold):
            found.append(folds.balanced(labelings, classes, copies))
    assert np.array_equal(*found)


@given(st.integers(0, 10_000), st.sampled_from([2, 3, 12]), st.sampled_from([5, 400]))
def test_screening_survives_lopsided_classes_and_a_freak_text(seed, classes, size):
    """One class has nearly every work, and one work has nearly all the variance of its items."""
    rng, count = np.random.default_rng(seed), 60
    texts = {f"t{i:03}": words(SIZE * (1 + 9 * (i % 20 == 0)), seed, i) for i in range(count)}
    texts["t001"] = [texts["t002"][0]] * 30 * SIZE
    folds = folds_of(texts, {text: text for text in texts}, "trigrams", size)
    labels = np.minimum(np.arange(count) // 2, classes - 1)
    labelings = np.array([rng.permutation(labels) for _ in range(12)]).T
    with mock.patch("workbench.analysis.methods.folds._SCREENED", 0):
        screened = folds.balanced(labelings, classes)
    right = folds.predict(labelings, classes) == labelings[folds.blocks.text_of_block]
    for found, own, each in zip(screened, labelings.T, right.T, strict=True):
        of_block = own[folds.blocks.text_of_block]
        assert found == pytest.approx(np.mean([each[of_block == c].mean() for c in range(classes)]))
