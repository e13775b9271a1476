"""Drawing samples, sealing the fold, and reading the curves."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.generated import Made, make
from tests.samples import naive
from tests.samples.naive import sample_curves
from workbench.analysis.methods.classifiers import METHODS
from workbench.analysis.methods.distances import DISTANCES
from workbench.analysis.samples.curves import Curves, Trial, growing_curves
from workbench.analysis.samples.draws import SIZES, passages, random_words
from workbench.analysis.samples.signal import destinations, read_signal, reliable_from
from workbench.errors import InputError
from workbench.questions.samples.presentation.curves import curve_notes, lists_sentence

THREE = ("ann", "bob", "cal")


def test_the_sizes_are_the_papers():
    assert (len(SIZES), SIZES[:2], SIZES[8:12], SIZES[-1]) == (
        28, (100, 200), (900, 1000, 1500, 2000), 10_000,
    )  # fmt: skip


@given(seed=st.integers(0, 99), counts=st.lists(st.integers(1, 30), min_size=2, max_size=6))
def test_random_words_are_drawn_without_replacement(seed, counts):
    tokens = np.repeat(np.arange(len(counts)), counts)
    sizes = (1, len(tokens))
    one, whole = random_words(tokens, len(counts), sizes, np.random.default_rng(seed))
    assert (one.sum(axis=1) == 1).all()
    assert (whole == counts).all()


def test_random_words_of_every_size_are_hypergeometric():
    tokens, rng = np.repeat([0, 1], [300, 700]), np.random.default_rng(0)
    drawn = np.hstack([list(random_words(tokens, 2, (100, 500, 900), rng)) for _ in range(30)])
    for size, counts in zip((100, 500, 900), drawn[:, :, 0], strict=True):
        assert counts.mean() == pytest.approx(0.3 * size, rel=0.01)
        assert counts.var() == pytest.approx(size * 0.21 * (1000 - size) / 999, rel=0.1)


def test_passages_are_contiguous_and_reach_both_ends():
    (counts,) = passages(np.arange(12), 12, (10,), np.random.default_rng(0))
    assert {tuple(np.flatnonzero(row)) for row in counts} == {
        tuple(range(start, start + 10)) for start in range(3)
    }


@pytest.mark.parametrize("method", DISTANCES)
def test_a_sample_of_the_whole_text_goes_where_a_naive_refit_sends_it(method):
    made = make(THREE, works=2, parts=2, length=500, author=0.05)
    references, seen = naive.references(made), set()
    for text in ("ann-1a", "bob-2b", "cal-1a"):
        curves = sample_curves(references, text, Trial(method))
        others = {t: w for t, w in made.texts.items() if made.works[t] != made.works[text]}
        for length, votes in zip(curves.lengths, curves.votes[:, -1], strict=True):
            (nearest,) = naive.nearest(method, others, length, [made.texts[text]])
            assert votes[THREE.index(nearest[:3])] == 100
            seen.add(nearest[:3] == text[:3])
    assert False in seen  # a hard case, where a leak or a slip would show


def test_a_fold_owes_nothing_to_the_work_held_out():
    made = make(works=3, parts=2, length=400)
    spoiled = replace(made, texts=made.texts | {"ann-1b": ["intruder"] * 5000})
    plain, other = (naive.references(each).fold({"ann-1"}) for each in (made, spoiled))
    assert len(plain.training) == 10
    np.testing.assert_array_equal(plain.training, other.training)


def test_excluded_words_are_in_no_list():
    made = make(works=2, length=300)
    word = made.texts["bob-1"][0]
    for exclude in ((), (word,)):
        fold = naive.references(made, exclude=exclude).fold({"ann-1"})
        assert (word in [fold.vectoriser.names[c] for c in fold.columns]) != bool(exclude)


@pytest.mark.parametrize("method", METHODS)
def test_a_plain_author_is_found_and_longer_samples_do_better(method):
    references = naive.references(make(THREE, works=4, length=4200, author=0.3))
    curves = sample_curves(references, "bob-1", Trial(method))
    assert curves.sizes[-1] == 4000
    assert curves.accuracy[:, 0].mean() < 0.97 < curves.accuracy[:, -1].mean()
    assert read_signal(curves).reading == "clear"


def test_passages_show_a_second_hand_that_random_words_blend_away():
    made = make(works=4, length=6000, author=0.5)
    made.texts["ann-1"][4500:] = made.texts["bob-1"][4500:]
    references = naive.references(made, unlabelled=["bob-1"])
    words, runs = (sample_curves(references, "ann-1", Trial(draw=d)) for d in ("words", "passages"))
    at = SIZES.index(700)
    assert words.accuracy[:, at].mean() > 0.93
    assert 0.7 < runs.accuracy[:, at].mean() < 0.9


def test_the_seed_decides_and_file_order_does_not():
    made = make(THREE, works=2, length=600, author=0.1)
    backwards = Made(dict(reversed(made.texts.items())), made.works, made.sheet)
    first, again, other = (
        sample_curves(naive.references(each), "ann-1", Trial(), seed).votes
        for each, seed in ((made, 0), (backwards, 0), (made, 1))
    )
    assert (first == again).all()
    assert (first != other).any()


def test_curves_fill_in_size_by_size():
    seen = []
    seen += growing_curves(naive.references(make(length=350)), "ann-1", Trial())
    assert [(c.sizes[-1], c.finished) for c in seen] == [(100, False), (200, False), (300, True)]


def test_an_author_with_no_other_work_has_no_accuracy():
    made = make(works=2, length=300) | make(("cal",), works=1, parts=2, length=300)
    curves = sample_curves(naive.references(made), "cal-1a", Trial())
    assert curves.accuracy is None
    assert not curves.share("cal").any()
    assert read_signal(curves).shortest is None


@pytest.mark.parametrize(("works", "warned"), [(5, False), (6, True)])
def test_a_candidate_with_most_of_the_texts_is_pointed_out(works, warned):
    made = make(("ann",), works=works, length=300) | make(("bob",), works=2, length=300)
    notes = curve_notes(sample_curves(naive.references(made), "ann-1", Trial()))
    assert any("ann has far more texts" in note for note in notes) == warned


def test_too_little_to_go_on_is_refused():
    lone = make(("ann",), works=2, length=99) | make(("bob",), works=1, length=300)
    with pytest.raises(InputError, match="it has 99 words"):
        sample_curves(naive.references(lone), "ann-1", Trial())
    with pytest.raises(InputError, match="fewer than two candidates"):
        sample_curves(naive.references(lone), "bob-1", Trial())


def curves_of(ann, bob=None, label="ann"):
    """Six lists of six sizes. Whatever is left of 100 samples is shared by two others."""
    ann = np.broadcast_to(ann, (6, 6))
    bob = 100 - ann if bob is None else np.broadcast_to(bob, (6, 6))
    rest = 100 - ann - bob
    votes = np.stack([ann, bob, rest // 2, rest - rest // 2], axis=2).astype(np.uint8)
    lengths = (100, 200, 300, 500, 750, 1000)
    return Curves(
        "t", 600, label, bool(label), Trial(), (*THREE, "dee"), np.full(4, 2), lengths, votes, ()
    )


def by_list(*levels):
    return np.array(levels)[:, None]


@pytest.mark.parametrize(
    ("curves", "reading", "settles"),
    [
        (curves_of([20, 94, 95, 99, 100, 100]), "clear", 300),
        (curves_of([20, 99, 99, 94, 100, 100]), "clear", 500),
        (curves_of([99, 99, 99, 99, 99, 94]), "unsettled", None),
        (curves_of(by_list(80, 80, 99, 99, 99, 99)), "clear", 100),
        (curves_of(by_list(80, 80, 80, 99, 99, 99)), "unsettled", None),
        (curves_of(by_list(10, 40, 99, 99, 99, 99)), "word_list", 100),
        (curves_of(by_list(7, 20, 20, 20, 20, 57)), "word_list", None),
        (curves_of(20), "misattributed", None),
        (curves_of(0, 79), "inconsistent", None),
        (curves_of([50, 96, 96, 96, 96, 96], label=None), "steady", 200),
        (curves_of(10, 40, label=None), "inconsistent", None),
    ],
)
def test_readings_at_their_cut_offs(curves, reading, settles):
    signal = read_signal(curves)
    assert (signal.reading, signal.settles) == (reading, settles)


def test_the_best_and_worst_lists_are_named():
    rising = np.array([[90] * (6 - i) + [99] * i for i in range(6)])
    curves = curves_of(rising)
    signal = read_signal(curves)
    assert (signal.settles, signal.by_list) == (500, (None, 600, 500, 400, 300, 200))
    assert lists_sentence(curves, signal) == [
        "The list of 1,000 settles at 200 words; that of 100 at no size."
    ]


def test_simpsons_index_and_destinations_on_a_worked_example():
    curves = curves_of(20, 80)
    np.testing.assert_allclose(curves.simpson, 0.68)
    went = destinations(curves, 300)
    assert [(name, shares[0]) for name, shares in went.items()] == [("bob", 0.8), ("ann", 0.2)]


def test_a_steady_answer_is_not_counted_as_reliable():
    late = curves_of([0, 0, 0, 99, 99, 99])
    signals = [
        read_signal(c) for c in (curves_of(99), late, curves_of(0), curves_of(99, label=None))
    ]
    assert [reliable_from(signals, size) for size in (300, 400)] == [(1, 3), (2, 3)]
