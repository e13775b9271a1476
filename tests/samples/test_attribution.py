"""The grid of answers, and each setting's record."""

import threading
from dataclasses import replace

import numpy as np
import pytest

from tests.analysis.naive import items
from tests.generated import make
from tests.samples import naive
from workbench.analysis.authorship import attribution
from workbench.analysis.authorship.attribution import attribute, track_records
from workbench.analysis.methods.classifiers import METHODS
from workbench.analysis.parallel import in_parallel
from workbench.progress import Cancelled

ROWS = [("words", n) for n in (100, 200, 300, 500, 750, 1000)]
ROWS += [("short_words", 120), ("trigrams", 400), ("endings", 300)]
THREE = ("ann", "bob", "cal")


def itemised(words, features):
    return words if features == "words" else items(features, words)


def naive_answers(made, text, row, method, samples):
    features, length = ROWS[row]
    outside = (t for t in made.texts if made.works[t] != made.works[text])
    others = {t: itemised(made.texts[t], features) for t in outside}
    found = naive.nearest(method, others, length, [itemised(each, features) for each in samples])
    return [made.sheet["author"][t] for t in found]


def test_every_distance_cell_matches_a_naive_refit():
    made = make(THREE, works=2, parts=2, length=500, author=0.05)
    grid = attribute(naive.references(made), "bob-1a")
    assert len(grid.tally) > 1
    for row, answers in enumerate(grid.answers):
        for method, answer in zip(METHODS[:4], answers, strict=False):
            assert [answer] == naive_answers(made, "bob-1a", row, method, [made.texts["bob-1a"]])


def test_the_record_matches_a_naive_count_with_candidates_weighted_alike():
    made = make(("ann",), works=4, length=600, author=0.1)
    made |= make(("bob",), works=2, length=600, author=0.1)
    made.texts["bob-2"] = made.texts["bob-2"][:250]
    record = track_records(naive.references(made), [300, 150])[300]
    assert (record.works, record.shorter, record.candidates) == (6, 1, ("ann", "bob"))
    for row in (0, 3, 6, 7, 8):
        right = {"ann": [], "bob": []}
        for text, words in made.texts.items():
            cuts = [cut for cut in (words[:300], words[300:]) if cut]
            answers = naive_answers(made, text, row, "cosine", cuts)
            right[text[:3]].append(answers.count(text[:3]) / len(answers))
        expected = np.mean([np.mean(each) for each in right.values()])
        assert record.accuracy[row, METHODS.index("cosine")] == pytest.approx(expected)


@pytest.mark.parametrize("one_by_one", [120, 4])
def test_the_record_is_sealed_by_work(one_by_one, monkeypatch):
    """Parts of a work are very alike and the names mean nothing: only a leak could score."""
    monkeypatch.setattr(attribution, "ONE_BY_ONE", one_by_one)
    monkeypatch.setattr(attribution, "GROUPS", 3)
    made = make(works=4, parts=2, length=500, author=0, work=0.8)
    leaky = replace(made, works={text: text for text in made.texts})
    assert track_records(naive.references(made), [500])[500].accuracy.mean() < 0.65
    assert track_records(naive.references(leaky), [500])[500].accuracy.mean() > 0.85


def test_one_text_an_author_leaves_nsc_and_the_record_empty():
    made = make(works=2, length=400, author=0.8)
    references = naive.references(made, unlabelled=["ann-2", "bob-2"])
    grid = attribute(references, "bob-2")
    assert {row[METHODS.index("nsc")] for row in grid.answers} == {None}
    assert grid.tally[0][0] == "bob"
    assert track_records(references, [400]) == {}


def test_lists_cut_to_the_same_length_count_once():
    grid = attribute(naive.references(make(works=3, length=100)), "ann-1")
    assert 100 < grid.lists[5][1] < 300
    assert len(grid.rows) < 7
    assert sum(cells for _, cells in grid.tally) == 6 * len(grid.rows)


def test_a_stop_ends_the_tasks_in_hand_and_starts_no_more():
    started, before = [], set(threading.enumerate())

    def endless(task, check):
        started.append(task)
        while not threading.Event().wait(0.005):
            check()

    def stop(step, done, total):
        if started:
            raise Cancelled

    with pytest.raises(Cancelled):
        list(in_parallel("Waiting", endless, range(1000), stop))
    assert 0 < len(started) < 1000
    assert set(threading.enumerate()) <= before
