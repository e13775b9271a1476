"""The calibration benchmark's experiments, small, on generated books."""

import numpy as np
import pytest

from benchmarks.calibration import coverage, labels_of_authors, meaningless_labels, sham_names
from tests.generated import words
from workbench.analysis.prepared_corpus import Setting

SETTING = Setting(block=350, permutations=99)


@pytest.fixture(scope="module")
def books():
    return {
        f"{author}_{book}": words(4000, author=(author, 0.3), work=((author, book), 0.2))
        for author in range(16)
        for book in range(3)
    }


# A rate of 5% gives more than 5 of 40 once in 70.
def test_meaningless_labels_pass_by_text_and_not_by_work(books):
    rng = np.random.default_rng(0)
    by_work, by_text = np.sum([meaningless_labels(rng, books, SETTING) for _ in range(40)], axis=0)
    assert by_work <= 5
    assert by_text >= 30


@pytest.mark.parametrize("strays", [0, 3])
def test_meaningless_labels_of_authors_pass_only_if_works_are_the_unit(books, strays):
    rng = np.random.default_rng(0)
    trials = [labels_of_authors(rng, books, strays, SETTING) for _ in range(40)]
    by_author, by_work = np.sum(trials, axis=0)
    assert by_author <= 5
    assert by_work >= 20


def test_sham_names_pass_freely_and_do_not_hold(books):
    rng = np.random.default_rng(0)
    _, hold, free = np.sum([sham_names(rng, books, SETTING) for _ in range(40)], axis=0)
    assert hold <= 5
    assert free >= 20


def test_the_bootstrap_covers_the_truth(books):
    by_author, by_book = ({book: int(book.split("_")[i]) % 2 for book in books} for i in (0, 1))
    covered, truth = coverage(np.random.default_rng(0), books, by_author, by_book, 40, SETTING)
    assert truth < -0.1
    assert sum(covered) >= 35
