"""The scores against a plain restatement, and the answers against known truth."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from benchmarks.impostors import looped_impostors
from tests.authorship.conftest import AUTHORS, authenticator, canon
from tests.generated import LEXICON, make, words
from workbench.analysis.authorship.evidence import scored_passages, telling_words
from workbench.analysis.authorship.impostors import draws, rounds_won
from workbench.analysis.authorship.own_range import OwnRange
from workbench.analysis.calibration.ratios import RatioCurve, cllr
from workbench.analysis.spaces.excerpts import segment_spans


def test_the_score_is_what_the_manual_says():
    made = canon(1500)
    labels = made.sheet["author"]
    strangers = [text for text in labels if labels[text] != "ann"]
    vocabulary = sorted({word for text in strangers for word in made.texts[text]})

    def roots(text):
        segments = [Counter(made.texts[text][i : i + 250]) for i in range(0, 1500, 250)]
        return np.sqrt([[each[word] / 250 for word in vocabulary] for each in segments]).mean(
            axis=0
        )

    values = np.array([roots(text) for text in strangers])
    scale = values.std(axis=0) + 0.1 * np.median(values.std(axis=0))
    by_author = values.reshape(6, 4, -1)
    drift = (by_author - by_author.mean(axis=1, keepdims=True)).reshape(24, -1) / scale
    variances, axes = np.linalg.eigh(drift.T @ drift / 24 + 2 * np.eye(len(vocabulary)))

    def point(text):
        whitened = (roots(text) - values.mean(axis=0)) / scale @ axes / np.sqrt(variances)
        return whitened / np.linalg.norm(whitened)

    author = np.mean([point(f"ann-{n}") for n in range(1, 7)], axis=0)
    author, others = author / np.linalg.norm(author), np.array([point(t) for t in strangers])
    for text in ("true", "outside"):
        nulls = others @ point(text), others @ author
        expected = np.mean(
            [(point(text) @ author - each.mean()) / max(each.std(), 0.02) for each in nulls]
        )
        assert authenticator(made).authenticate(text, "ann").score == pytest.approx(
            expected, abs=1e-3
        )


@pytest.mark.parametrize("others", [3, 12])
def test_names_that_mean_nothing_are_seldom_confirmed(others):
    """Parts of a work are very alike, so a leak through the work would say yes."""
    made = make(
        [f"a{n}" for n in range(others + 1)], works=3, parts=2, length=500, author=0, work=0.5
    )
    judge, labels = authenticator(made), made.sheet["author"]
    answers = [judge.authenticate(text, labels[text]).answer for text in labels]
    assert answers.count("yes") <= 0.1 * len(answers)


def test_among_few_strangers_an_outsider_is_not_taken_for_the_author():
    """Whoever is none of three strangers is, in that, like the author."""
    made = make([f"a{n}" for n in range(24)], works=3, length=2000, author=0.4, work=0.1)
    outsiders = [text for text in made.texts if int(text[1:].split("-")[0]) > 3]
    made.sheet["author"] = {t: a for t, a in made.sheet["author"].items() if t not in outsiders}
    judge = authenticator(made)
    answers = [judge.authenticate(text, "a0").answer for text in outsiders]
    assert answers.count("yes") <= 0.05 * len(answers) < answers.count("no")


def test_neither_the_author_nor_the_work_makes_the_space():
    made = make([f"a{n}" for n in range(12)], works=3, parts=2, length=300)
    judge = authenticator(made)
    for text, author in (("a1-1a", "a1"), ("a1-1a", "a2"), ("a7-3b", "a11")):
        claim = judge.claim(text, author)
        for work in (*claim.points.fitted_on, *claim.strangers):
            assert work.author != author
            assert work.name != made.works[text]
        assert made.works[text] not in [work.name for work in claim.known]


def test_neither_other_claims_nor_the_order_of_the_files_change_a_figure():
    made = canon()
    busy = authenticator(replace(made, texts=dict(reversed(made.texts.items()))))
    for author in AUTHORS:
        busy.authenticate("bob-1", author)
    first, second = (each.authenticate("imitation", "ann") for each in (authenticator(made), busy))
    assert (first.score, first.comparison.own.line) == pytest.approx(
        (second.score, second.comparison.own.line), abs=1e-4
    )


def test_one_genuine_work_in_ten_is_doubted():
    """Likeness is the sum of two works' own effects, as it is to first order."""
    rng, doubted = np.random.default_rng(0), []
    for *own, new in rng.standard_normal((2000, 6)):
        scores = {str(i): np.array([a + (sum(own) - a) / 4]) for i, a in enumerate(own)}
        doubted.append(new + np.mean(own) < OwnRange.of(scores, 5, 1).line)
    assert np.mean(doubted) == pytest.approx(0.1, abs=0.02)


def test_the_ratio_is_the_true_one_for_normal_scores():
    same = np.arange(6000) < 1000
    scores = np.random.default_rng(0).standard_normal(6000) + 2 * same
    curve = RatioCurve.fit(scores, same, np.ones(6000), (1000, 5000))
    assert (curve.slope, curve.intercept) == pytest.approx((2, -2), abs=0.15)
    peer = LogisticRegression(C=1e6, class_weight="balanced").fit(scores[:, None], same)
    assert curve.slope == pytest.approx(peer.coef_[0, 0], abs=0.02)
    assert 10 ** curve(np.array([-50.0, 50.0])) == pytest.approx([1 / 1001, 5001])
    assert cllr(np.zeros(6000), same, np.ones(6000)) == pytest.approx(1)
    assert cllr(np.where(same, 1.0, -1.0), same, np.ones(6000)) == pytest.approx(np.log2(1.1))


@given(st.integers(0, 1000), st.integers(1, 3), st.integers(2, 70))
def test_general_impostors_equals_a_loop(seed, own, impostors):
    text, *works = np.random.default_rng(seed).random((1 + own + impostors, 9))
    case = text, np.array(works[:own]), np.array(works[own:]), draws(seed, 9, impostors)
    assert rounds_won(*case) == looped_impostors(*case)
    assert set(case[3][0].sum(axis=1)) == {5}


@given(st.integers(1, 300_000))
def test_segments_never_overlap_and_cover_all_but_a_very_long_text(length):
    spans = segment_spans(length)
    assert (spans[1:, 0] >= spans[:-1, 1]).all()
    assert (spans[0, 0], spans[-1, 1]) == (0, length)
    assert np.diff(spans).sum() == pytest.approx(min(length, 60_000), rel=0.005)


def test_the_evidence_finds_a_planted_word_and_a_planted_passage():
    made = canon(1500)
    planted = str(LEXICON[150])
    for number in range(1, 7):
        made.texts[f"ann-{number}"][::50] = [planted] * 30
    mixed = words(3000, 0, "x", author=("ann", 0.4))
    mixed[::50] = [planted] * 60
    made.texts["true"] = mixed[:2000] + made.texts["outside"][:1000] + mixed[2000:]
    claim = authenticator(made).claim("true", "ann")
    least = min(scored_passages(claim), key=lambda passage: passage.score)
    assert (least.start, least.stop) == (2000, 3000)
    (word,) = (each for each in telling_words(claim) if each.word == planted)
    assert word.share > 0
    assert word.rates[0] == pytest.approx(made.texts["true"].count(word.word) / 4)
