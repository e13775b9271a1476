import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.analysis.segmenters.bottom_up import BottomUp
from workbench.analysis.segmenters.seam import SHORTEST_TEXT, THRESHOLD

detect = BottomUp().find

NOISE = 0.3 * np.sqrt(250)  # of a token, for segments about as noisy as a novel's


def text(rng, sizes, levels):
    return np.repeat(levels, sizes) + rng.normal(0, NOISE, sum(sizes))


@given(st.lists(st.integers(2000, 9000), min_size=2, max_size=9), st.integers(0, 99))
def test_every_change_of_hand_is_found_and_no_other(sizes, seed):
    levels = np.resize([0.9, -0.9], len(sizes))
    seams = detect(text(np.random.default_rng(seed), sizes, levels)).seams
    assert [seam.token for seam in seams] == pytest.approx(np.cumsum(sizes)[:-1], abs=500)
    assert [seam.before > 0 for seam in seams] == list(levels[:-1] > 0)


@pytest.mark.parametrize("length", [SHORTEST_TEXT, 20_000, 200_000])
def test_one_hand_seldom_alarms_even_when_it_sits_on_the_line(length):
    rng = np.random.default_rng(0)
    draws = min(100, 2_000_000 // length)
    assert np.mean([bool(detect(text(rng, [length], [0.0])).seams) for _ in range(draws)]) <= 0.04


def test_drift_on_one_side_is_not_a_seam_though_the_same_jump_across_zero_is():
    scores = text(np.random.default_rng(1), [10_000, 10_000], [0.3, -0.3])
    assert len(detect(scores).seams) == 1
    assert detect(scores + 0.8).seams == ()


@given(st.integers(SHORTEST_TEXT, 12_000), st.floats(0, 1), st.integers(0, 99))
def test_swapping_the_labels_changes_nothing_and_best_agrees_with_the_threshold(size, jump, seed):
    scores = text(np.random.default_rng(seed), [size // 2, size - size // 2], [jump, -jump])
    found, mirrored = detect(scores), detect(-scores)
    assert [s.token for s in found.seams] == [s.token for s in mirrored.seams]
    assert bool(found.seams) == (found.best.strength >= THRESHOLD)
    assert 0 < found.best.earliest <= found.best.token <= found.best.latest < size


def test_the_stated_range_holds_the_true_place():
    rng = np.random.default_rng(2)
    seams = [detect(text(rng, [5025, 5000], [0.4, -0.4])).best for _ in range(100)]
    assert np.mean([seam.earliest - 25 <= 5025 <= seam.latest + 25 for seam in seams]) >= 0.9


def test_a_text_of_one_word_has_no_seam():
    assert detect(np.full(5000, 0.3)).seams == ()


def test_a_rival_picked_from_many_needs_more_evidence():
    scores = text(np.random.default_rng(1), [10_000, 10_000], [0.18, -0.18])
    assert [len(detect(scores, rivals).seams) for rivals in (1, 100)] == [1, 0]
