"""The casebook's rules for right, unsure, missed and wrong, on divisions worked out on paper."""

from itertools import accumulate, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.casebook.library import CaseError
from benchmarks.casebook.scoring import Span, score_change, score_claim, score_whole


def division(turns):
    """`"a60 b40"` gives 60 tokens to the hand a, and the next 40 to b."""
    edges = [0, *accumulate(int(turn[1:]) for turn in turns.split())]
    return list(map(Span, edges, edges[1:], (turn[0] for turn in turns.split())))


@pytest.mark.parametrize(
    ("truth", "answer", "outcome", "tokens_right"),
    [
        ("a60 b40", "x60 y40", "right", 1.0),
        ("a60 b40", "b60 a40", "right", 1.0),
        ("a60 b40", "x45 y55", "right", 0.85),
        ("a60 b40", "x44 y56", "wrong", 0.84),
        ("a30 b40 a30", "x30 y40 x30", "right", 1.0),
        ("a30 b40 a30", "x30 y40 z30", "wrong", 0.7),  # one author is split in two
        ("a90 b10", "x90 y10", "right", 1.0),
        ("a90 b10", "y2 x98", "wrong", 0.88),  # over the bar, but nothing of b's is found
        ("a40 b30 c30", "x40 y60", "missed", 0.7),  # a true seam, but too few hands
        ("a40 b30 c30", "x20 y80", "wrong", 0.5),
        ("a40 b30 c30", "y2 x98", "wrong", 0.38),
    ],
)
def test_a_division_without_references(truth, answer, outcome, tokens_right):
    score = score_change("seams", division(answer), division(truth))
    assert (score.outcome, score.tokens_right) == (outcome, pytest.approx(tokens_right))


@pytest.mark.parametrize(
    ("search", "answer", "outcome", "tokens_right"),
    [
        ("seams", "a90 b10", "right", 1.0),
        ("seams", "b90 a10", "wrong", 0.0),
        ("seams", "a90 c10", "wrong", 0.9),
        ("none found", "a100", "wrong", 0.9),
    ],
)
def test_with_references_the_names_must_be_right(search, answer, outcome, tokens_right):
    score = score_change(search, division(answer), division("a90 b10"), named=True)
    assert (score.outcome, score.tokens_right) == (outcome, pytest.approx(tokens_right))


def test_no_seam_is_missed_in_a_collaboration_however_small_the_second_hand():
    assert score_change("none found", division("x100"), division("a95 b5")).outcome == "missed"


@pytest.mark.parametrize("search", ["cannot tell", "not searched"])
def test_a_withheld_answer_is_unsure(search):
    assert score_change(search, [], division("a50 b50")).outcome == "unsure"
    assert score_whole(search, []).outcome == "unsure"


def test_any_seam_in_one_authors_text_is_wrong():
    assert score_whole("none found", division("x100")).outcome == "right"
    assert score_whole("seams", division("x99 y1")).outcome == "wrong"


@pytest.mark.parametrize(
    ("genuine", "outcomes"),
    [(True, "right wrong unsure"), (False, "wrong right unsure"), (None, "unscored " * 3)],
)
def test_a_claim(genuine, outcomes):
    scores = [score_claim(answer, genuine).outcome for answer in ("yes", "no", "unsure")]
    assert scores == outcomes.split()


def test_what_cannot_be_scored_is_an_error():
    with pytest.raises(CaseError, match="perhaps"):
        score_claim("perhaps", True)
    with pytest.raises(CaseError, match="perhaps"):
        score_whole("perhaps", [])
    with pytest.raises(CaseError, match="same tokens"):
        score_change("seams", division("x50 y49"), division("a50 b50"))


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("xyz")), min_size=1))
def test_the_share_of_tokens_right_is_that_of_the_best_pairing(tokens):
    truth, answer = (
        division(" ".join(f"{hand}1" for hand in h)) for h in zip(*tokens, strict=True)
    )
    best = max(
        sum(pair in set(zip("abc", order, strict=True)) for pair in tokens)
        for order in permutations("xyz")
    )
    assert score_change("seams", answer, truth).tokens_right == pytest.approx(best / len(tokens))
