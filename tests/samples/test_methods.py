"""The six classifiers against stylo's figures and against their definitions."""

import csv
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from sklearn.neighbors import NearestCentroid

from tests.samples import naive
from workbench.analysis.methods.classifiers import METHODS, fit, shrunken_centroids
from workbench.analysis.methods.distances import DISTANCES
from workbench.errors import InputError


def stylo(name):
    with (Path(__file__).parents[1] / f"expected/stylo/{name}.csv").open() as file:
        return np.array([row[1:] for row in list(csv.reader(file))[1:]], float)


def frequencies(seed, classes, words=12, samples=60):
    """Training rows that differ by class, and samples that fall between the classes."""
    rng = np.random.default_rng(seed)
    centres = 0.02 + 0.01 * rng.random((max(classes) + 1, words))
    training = centres[classes] + 0.002 * rng.standard_normal((len(classes), words))
    return training, 0.02 + 0.01 * rng.random((samples, words))


@pytest.mark.parametrize("method", DISTANCES)
def test_distances_match_stylo(method):
    table = stylo("frequencies") / 100
    ours = DISTANCES[method](table, (7, 19, 30))(table)[-1]
    np.testing.assert_allclose(ours, stylo(method), rtol=0, atol=1e-12)


@pytest.mark.parametrize("method", ["delta", "eder", "minmax"])
def test_held_out_distances_match_stylo(method):
    table = stylo("frequencies") / 100
    ours = DISTANCES[method](np.delete(table, [1, 3], axis=0), (30,))(table[[1, 3]])[0]
    np.testing.assert_allclose(ours, stylo(f"heldout_{method}"), rtol=0, atol=1e-12)


@pytest.mark.parametrize("method", DISTANCES)
@given(seed=st.integers(0, 999), lengths=st.sets(st.integers(2, 12), min_size=1))
def test_each_list_is_measured_as_if_it_were_the_only_one(method, seed, lengths):
    training, samples = frequencies(seed, [0, 0, 1, 1, 2], samples=2)
    training[:, 1] = 0.1  # a word that does not vary
    ours = DISTANCES[method](training, sorted(lengths))(samples)
    for n, found in zip(sorted(lengths), ours, strict=True):
        expected = [naive.distances(method, training[:, :n], sample[:n]) for sample in samples]
        np.testing.assert_allclose(found, expected, atol=1e-11)


@pytest.mark.parametrize("seed", range(3))
def test_shrunken_centroids_match_scikit_learns(seed):
    classes = np.array([0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3])
    training, samples = frequencies(seed, classes)
    scores = shrunken_centroids(training, classes, (5, 12))(samples)
    for n, ours in zip((5, 12), scores, strict=True):
        theirs = NearestCentroid(shrink_threshold=1.0).fit(training[:, :n], classes)
        assert 0 < (theirs.deviations_ == 0).mean() < 1
        # Its own predictions leave out the offset, so apply Tibshirani's rule to its centroids.
        sd = theirs.within_class_std_dev_ + np.median(theirs.within_class_std_dev_)
        apart = (((samples[:, None, :n] - theirs.centroids_) / sd) ** 2).sum(axis=2)
        expected = np.log(np.bincount(classes) / len(classes)) - apart / 2
        np.testing.assert_allclose(ours - ours[:, :1], expected - expected[:, :1], atol=1e-9)


def soft_margin(rows, signs):
    """Minimise |w|²/2 + Σ slack as a plain quadratic programme."""
    n, width = rows.shape
    margins = np.hstack([signs[:, None] * rows, signs[:, None], np.eye(n)])
    solved = minimize(
        lambda v: v[:width] @ v[:width] / 2 + v[width + 1 :].sum(),
        np.zeros(width + 1 + n),
        jac=lambda v: np.concatenate([v[:width], [0], np.ones(n)]),
        bounds=[(None, None)] * (width + 1) + [(0, None)] * n,
        constraints={"type": "ineq", "fun": lambda v: margins @ v - 1, "jac": lambda v: margins},
        method="SLSQP",
        tol=1e-10,
    )
    return solved.x[:width], solved.x[width]


@pytest.mark.parametrize("seed", range(3))
def test_svm_matches_a_general_solver(seed):
    classes = np.repeat([0, 1, 2], [7, 6, 6])
    training, samples = frequencies(seed, classes, samples=200)
    ours = fit("svm", training, classes, (3, 12))(samples)  # three words cannot separate: C counts
    for n, answers in zip((3, 12), ours, strict=True):
        rows, tests = (naive.z_scores(training[:, :n], each[:, :n]) for each in (training, samples))
        winners, sure = [], np.ones(len(samples), bool)
        for a, b in combinations(range(3), 2):
            pair = np.isin(classes, (a, b))
            w, bias = soft_margin(rows[pair], np.where(classes[pair] == a, 1.0, -1.0))
            winners.append(np.where(tests @ w + bias > 0, a, b))
            sure &= abs(tests @ w + bias) > 0.02  # libsvm stops at a tolerance
        expected = np.array(
            [max(range(3), key=Counter(v).__getitem__) for v in np.transpose(winners)]
        )
        assert sure.mean() > 0.85
        assert answers[sure].tolist() == expected[sure].tolist()


@pytest.mark.parametrize("method", METHODS)
def test_a_candidate_with_no_training_text_keeps_its_number(method):
    classes = np.array([0, 0, 0, 2, 2, 2])
    training, _ = frequencies(0, classes)
    assert fit(method, training, classes, (12,))(training).tolist() == [classes.tolist()]


def test_shrunken_centroids_refuse_one_text_an_author():
    training, _ = frequencies(0, [0, 1, 2])
    with pytest.raises(InputError, match="no candidate has two texts"):
        fit("nsc", training, np.arange(3), (12,))
