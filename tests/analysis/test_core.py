"""References, spaces and rates, against naive counts and SciPy."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from tests.generated import make, words
from workbench.analysis.calibration.rates import Rate
from workbench.analysis.features.corpus import Corpus, TokenText
from workbench.analysis.features.spec import PROTOCOL, Family, Kind
from workbench.analysis.references.references import References
from workbench.analysis.spaces.frequencies import Commonest, ZScores
from workbench.analysis.spaces.space import Space, SpaceOptions, Span, Values
from workbench.study.store.packing import pack, unpack

MADE = make(("ann", "bob", "cal"), works=3, parts=2, length=600)
REFERENCES = References.labelled(MADE.prepared().corpus, MADE.sheet["author"])
FORTY = Family("forty", Kind.WORDS, 40)
FAMILIES = [*PROTOCOL, Family("a", Kind.WORDS, 50, n=2), Family("b", Kind.CHARACTERS, 50, n=4)]


def test_z_scores_are_those_of_a_naive_count():
    training = REFERENCES.for_texts(["ann-1a"])
    assert set(REFERENCES.texts) - set(training.texts) == {"ann-1a", "ann-1b"}
    totals = Counter(word for text in training.texts for word in MADE.texts[text])
    chosen = sorted(totals, key=lambda word: (-totals[word], word))[:40]
    rates = np.array([[MADE.texts[t].count(word) / 600 for word in chosen] for t in training.texts])
    sample = np.array([MADE.texts["ann-1a"][100:500].count(word) / 400 for word in chosen])

    space = Space.fit(training, SpaceOptions(FORTY, Commonest(), Values.RATES, ZScores()))
    assert list(space.vocabulary) == chosen
    (point,) = space.transform(training.corpus, [Span("ann-1a", 100, 500)])
    assert point == pytest.approx((sample - rates.mean(axis=0)) / rates.std(axis=0))


@pytest.mark.parametrize(
    ("values", "root"),
    [
        (Values.ROOT_RATES, lambda n: (n / 250) ** 0.5),
        (Values.ROOT_COUNTS, lambda n: (n + 1) ** 0.5),
    ],
)
def test_a_root_is_the_mean_of_those_of_the_segments(values, root):
    space = Space.fit(REFERENCES, SpaceOptions(FORTY, Commonest(), values))
    halves = MADE.texts["bob-2a"][:250], MADE.texts["bob-2a"][250:500]
    naive = [np.mean([root(half.count(word)) for half in halves]) for word in space.vocabulary]
    assert space.transform(REFERENCES.corpus, [Span("bob-2a", 0, 500)])[0] == pytest.approx(naive)


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)
def test_a_saved_space_places_a_text_alike_in_any_corpus(family):
    space = Space.fit(REFERENCES, SpaceOptions(family, Commonest(), Values.RATES, ZScores()))
    new = TokenText.from_words("new", ["zzz", *words(60, name="new")])
    together, alone = Corpus([*REFERENCES.corpus.texts(), new]), Corpus([new])
    saved, span = unpack(memoryview(pack(space))), [Span("new", 0, 61)]
    assert (space.measure(together, span) > 0).any()
    assert saved.transform(alone, span) == pytest.approx(space.transform(together, span))


@given(st.integers(1, 12))
def test_folds_hold_each_work_out_once_and_whole(folds):
    held = []
    for training, texts in REFERENCES.group_kfold(folds):
        assert {MADE.works[t] for t in texts}.isdisjoint(MADE.works[t] for t in training.texts)
        assert sorted([*texts, *training.texts]) == sorted(MADE.texts)
        held += texts
    assert sorted(held) == sorted(MADE.texts)


def test_a_work_shared_with_an_author_goes_with_that_author():
    shared = References.labelled(REFERENCES.corpus, {**REFERENCES.labels, "bob-1b": "ann"})
    left = shared.without_labels(["ann"])
    assert [work.name for work in left.works] == ["bob-2", "bob-3", "cal-1", "cal-2", "cal-3"]


@given(st.integers(1, 500), st.floats(0, 1))
def test_a_rates_interval_is_wilsons(trials, share):
    count = round(share * trials)
    expected = binomtest(count, trials).proportion_ci(method="wilson")
    assert Rate(count, trials).interval == pytest.approx(tuple(expected), abs=1e-6)
