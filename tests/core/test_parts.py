"""Spaces, segmenters and calibration against naive restatements and known truth."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from tests.generated import make
from workbench.analysis.calibration.calibration import Calibration, KnownTrial
from workbench.analysis.calibration.rates import Rate
from workbench.analysis.features.spec import TRIGRAMS, WORDS, Family, Kind
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.references.references import References
from workbench.analysis.scorers.registry import all_scorers
from workbench.analysis.seams.axes import ItemWeights, LinearAxis
from workbench.analysis.seams.pulls import PullTable
from workbench.analysis.segmenters.bottom_up import BottomUp
from workbench.analysis.segmenters.hidden_markov import KnownStates, viterbi
from workbench.analysis.segmenters.segmenter import Segmentation
from workbench.analysis.segmenters.unknown_states import BestCut, ViterbiTraining
from workbench.analysis.spaces.excerpts import Excerpts
from workbench.analysis.spaces.space import Space, Span
from workbench.study.store.packing import pack, unpack

PAIRS = Family("pairs", Kind.WORDS, 300, n=2)
MADE = make(("ann", "bob", "cal"), works=3, length=1500)


@pytest.fixture(scope="module")
def references():
    return References.labelled(MADE.prepared().corpus, MADE.sheet["author"])


@pytest.mark.parametrize("family", [WORDS, TRIGRAMS, PAIRS], ids=lambda family: family.name)
def test_a_stored_space_places_a_span_where_the_cached_excerpts_do(references, family):
    corpus = references.corpus
    space = Space.fit(references, all_scorers()["cosine"].space_options(family))
    excerpts = Excerpts.of(corpus, family, references.texts)
    places = excerpts.feature_of_item(space.vocabulary)
    quick = excerpts["bob-2"].values([range(2, 6)], places, len(space.vocabulary))
    stored = unpack(memoryview(pack(space)))
    placed = stored.transform(corpus, [Span("bob-2", 500, 1500)])
    assert placed == pytest.approx(space.standardise(quick), abs=1e-4)


@pytest.mark.parametrize("name", all_scorers())
def test_every_scorer_gives_a_likeness(name):
    scorer = all_scorers()[name]
    points = scorer.prepare(np.random.default_rng(0).standard_normal((6, 40)))
    likeness = scorer.likeness(points, points)
    assert likeness == pytest.approx(likeness.T)
    assert likeness.diagonal() == pytest.approx(1)
    assert np.abs(likeness).max() <= 1 + 1e-9


@given(st.integers(0, 1400), st.integers(1, 100))
def test_a_pull_table_counts_any_span_as_a_loop_does(references, start, length):
    vectoriser = Vectoriser.of(references.corpus, PAIRS, ["ann-1"])
    columns = vectoriser.vocabulary(vectoriser.stream.blocks(["ann-1"]))
    items, unused = (
        ItemWeights(vectoriser, columns, np.ones(300)),
        np.zeros(vectoriser.stream.width),
    )
    axis = LinearAxis(vectoriser.stream, unused, unused, items)
    table, span = (
        PullTable.of(axis, vectoriser.stream.tokens["ann-1"]),
        range(start, start + length),
    )
    words = MADE.texts["ann-1"]
    pairs = [" ".join(words[at : at + 2]) for at in span]
    counted = {pull.name: pull.times for pull in table.pulls(span, 300)}
    assert counted == Counter(pair for pair in pairs if pair in table.names)
    for name in counted:
        assert table.places(name, span) == [at for at, pair in enumerate(pairs) if pair == name]


def test_each_segmenter_recovers_a_planted_path():
    rng, truth = np.random.default_rng(0), np.repeat([0, 1], [25, 35])
    means, costs = np.array([[1.0] * 8, [-1.0] * 8]), np.full(60, 6.0)
    points = means[truth] + rng.standard_normal((60, 8))
    rough = np.repeat([0, 1], [15, 45])
    for segmenter in (BestCut(), ViterbiTraining(rough), KnownStates(means / 2, np.zeros(2))):
        assert segmenter.segment(points - points.mean(axis=0), costs).path.tolist() == [*truth]


@given(st.integers(0, 1000))
def test_a_segmentations_likelihood_is_viterbis(seed):
    rng = np.random.default_rng(seed)
    fits, costs = 3 * rng.standard_normal((20, 3)), 4 * rng.random(20)
    path, total = viterbi(fits, costs)
    assert Segmentation(path, fits).log_likelihood(costs) == pytest.approx(total)


def test_a_searchs_constants_are_its_arguments():
    scores = np.repeat([0.5, -0.5], 3000) + np.random.default_rng(0).standard_normal(6000)
    [seam] = BottomUp().find(scores).seams
    assert BottomUp(threshold=seam.strength + 0.1).find(scores).seams == ()


@given(st.integers(1, 300), st.floats(0, 1))
def test_a_rates_interval_is_wilsons(trials, share):
    count = round(share * trials)
    expected = binomtest(count, trials).proportion_ci(method="wilson")
    assert Rate(count, trials).interval == pytest.approx(tuple(expected), abs=1e-6)


def test_calibrated_errors_are_those_of_normal_scores_and_a_long_trial_counts_once():
    rng = np.random.default_rng(0)
    trials = [
        KnownTrial(str(n), n % 2 == 0, rng.normal(2 * (n % 2 == 0), 1, 1)) for n in range(4000)
    ]
    trials.append(KnownTrial("long", False, np.full(4000, 5.0)))
    rates = Calibration(trials).error_rates(lambda ratios: (ratios > 0, ratios < 0))
    assert (rates.wrong_yes.trials, rates.wrong_no.trials) == (2001, 2000)
    assert (rates.wrong_yes.share, rates.wrong_no.share) == pytest.approx((0.159, 0.159), abs=0.02)
