from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from tests.generated import make
from workbench.analysis.methods.nulls import holm, lesser_tail, relabel
from workbench.analysis.prepared_corpus import Setting
from workbench.analysis.protocol.separation import separate


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from("xy")), min_size=2, max_size=6))
def test_few_labelings_are_listed_once_each_inside_their_strata(rows):
    labels, within = np.array([row[0] for row in rows]), [row[1] for row in rows]
    shuffles = relabel(labels, range(len(rows)), 1000, 0, within)
    truth = {
        way
        for way in permutations(labels.tolist())
        if sorted(zip(way, within, strict=True)) == sorted(rows)
    }
    assert shuffles.exact
    assert sorted(map(tuple, shuffles.labelings[:, 1:].T.tolist())) == sorted(truth)


def test_like_labelled_parts_of_a_work_move_together():
    works = [work for work in range(12) for _ in range(3)]
    labels = np.array([work % 2 for work in works])
    labels[2] = 1  # the first work has parts of both labels
    drawn = relabel(labels, works, 300, 0).labelings
    assert (drawn[3::3] == drawn[5::3]).all()
    assert (drawn[0] == drawn[1]).all()
    assert (drawn[0] != drawn[2]).any()


def test_p_counts_ties_and_the_real_labeling():
    shuffles = relabel(np.arange(20) % 2, range(20), 99, 0)
    figures = np.array([0.8, 0.8 - 1e-12, 0.9, *[0.5] * 97])
    assert shuffles.null(figures, 0.05).p == pytest.approx(3 / 100)


@pytest.mark.parametrize(("works", "p"), [(3, None), (4, 2 / 70)])
def test_three_works_a_side_can_give_no_p_and_four_an_exact_one(works, p):
    made = make(works=works, author=0.6)
    null = separate(made.prepared(), "author", made.sheet["author"], Setting()).mean
    assert (null.observed, null.exact, null.p) == (1, True, pytest.approx(p))


def test_holm_on_a_worked_example():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([None, 0.02]) == [None, 0.04]


@given(st.integers(1, 10_000), st.floats(0, 1), st.sampled_from([0, 0.001, 0.05, 0.2, 1]))
def test_a_binomial_tail_equals_scipys(draws, place, chance):
    reached = min(round(2 * place * chance * draws), draws)
    truth = min(binom.cdf(reached, draws, chance), binom.sf(reached - 1, draws, chance))
    assert lesser_tail(reached, draws, chance) == pytest.approx(truth, abs=1e-8)
