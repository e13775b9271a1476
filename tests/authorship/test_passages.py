"""A passage by its citation: TEXT:FROM-TO."""

import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.authorship.conftest import canon
from tests.generated import words, write_study
from tests.shared import MIRROR, needs_shared
from workbench.analysis.authorship.windows import window_rank
from workbench.errors import InputError
from workbench.study.texts.loading import read_file
from workbench.text.ranges import TextPart, example_range, find_range, range_of


@pytest.fixture(scope="module")
def poem(tmp_path_factory):
    """Three books of 30 lines, each line of four words. Book 2 lacks its last two lines."""

    def lines(book):
        numbers = range(1, 29 if book == 2 else 31)
        return "".join(f'<l n="{n}">arma uirumque cano troiae</l>' for n in numbers)

    books = "".join(f'<div type="book" n="{n}">{lines(n)}</div>' for n in (1, 2, 3))
    path = tmp_path_factory.mktemp("poem") / "poem.xml"
    path.write_text(
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{books}</body></text></TEI>'
    )
    return read_file(path, "la")[0]


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("2.3-2.10", (32, 40)),
        ("2.3-10", (32, 40)),
        ("II.3 – II.10", (32, 40)),
        ("book 2, line 3-book 2, line 10", (32, 40)),
        ("1.30-2.1", (29, 31)),
        ("2", (30, 58)),
        ("2-3", (30, 88)),
        ("2-3.5", (30, 63)),
        ("3.21-end", (78, 88)),
        ("3.21 ff.", (78, 88)),
        ("tokens 8-19", (2, 5)),
    ],
)
def test_a_range_as_scholars_type_it(poem, typed, lines):
    per_line = len(poem) // 88
    expected = (8, 20) if "token" in typed else (lines[0] * per_line, lines[1] * per_line)
    assert find_range(poem, typed, "it") == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4.1-4.5", 'has no "4.1"'),
        ("2.10-2.3", "no range"),
        ("10-20", "could begin at book 1, line 10 or at book 2, line 10"),
        ("tokens 5-9999", "tokens run from 0"),
        ("", 'has no ""'),
    ],
)
def test_a_range_that_is_absent_or_ambiguous_is_refused(poem, typed, cause):
    with pytest.raises(InputError, match=cause):
        find_range(poem, typed, "it")


@given(st.integers(0, 300), st.integers(1, 50))
def test_any_marked_tokens_have_a_range_and_keep_their_citations(poem, start, size):
    assert find_range(poem, range_of(poem, start, start + size), "it") == (start, start + size)
    part = TextPart.cut(poem, start, start + size)
    assert (part.cite(size - 1), part.words()) == (
        poem.cite(start + size - 1),
        poem.words(start, start + size),
    )
    assert find_range(poem, example_range(poem), "it")


def interpolated():
    """Lines 101-115 of ann-1 are another's. A line has twelve words."""
    made = canon()
    made.texts["ann-1"][1200:1380] = words(180, 0, "insert", author=("zed", 0.9))
    return made


def test_a_short_passage_is_ranked_and_gets_no_answer(tmp_path, ask):
    folder = write_study(tmp_path, interpolated(), runs="")
    claims = ask("authenticate", folder, "ANN-1:101-115", "ann-1:1-15")
    insert, opening = claims["ann-1:101-115"], claims["ann-1:1-15"]
    assert (insert["author"], insert["reason"], insert["known_works"]) == ("ann", "too short", 5)
    assert insert["passage"] == {
        "host": "ann-1",
        "start": 1200,
        "stop": 1380,
        "in_host": {"as_unusual": 0, "windows": 15},
        "in_canon": {"as_unusual": 0, "windows": 80},
    }
    assert opening["passage"]["in_canon"]["as_unusual"] > 0


def test_the_rank_is_that_of_a_plain_count():
    made = canon()
    made.texts["true"] = made.texts["true"][:200]
    tokens = made.texts["ann-1"]
    windows = [
        Counter(made.texts["true"]),
        *(Counter(tokens[i : i + 200]) for i in range(0, 3000, 200)),
    ]
    total = sum(windows, Counter())
    first, *rest = (sum((n * (total[w] - n)) ** 0.5 for w, n in own.items()) for own in windows)
    rank = window_rank(made.prepared().corpus, "true", ["ann-1"])
    assert (rank.as_unusual, rank.windows) == (sum(other <= first for other in rest), 15)


def test_most_of_a_text_is_judged_by_the_other_works_and_never_by_its_own_rest(tmp_path, ask, cli):
    made = canon()
    made.sheet["author"]["outside"] = "zed"
    folder = write_study(tmp_path, made, runs="")
    claims = ask("authenticate", folder, "imitation:2-250", "outside:2-250", "--author", "ann")
    assert {(c["answer"], c["passage"]["in_host"]) for c in claims.values()} == {("no", None)}
    assert ask("authenticate", folder, "outside:2-250")["outside:2-250"]["reason"] == "same work"
    code, _, err = cli("authenticate", folder, "outside:1-250")
    assert (code, "it is the whole text" in err) == (2, True)


def test_a_kept_passage_stands_in_the_report_and_its_host_stays_known(tmp_path, cli, ask):
    entry = '[[disputed]]\ntext = "Ann-1:101-160"\n'
    folder = write_study(tmp_path / "study", interpolated(), runs=entry)
    assert cli("report", folder, "--out", tmp_path / "r.json")[0] == 0
    [case] = json.loads((tmp_path / "r.json").read_text())["disputed"]
    assert case["authentication"] == ask("authenticate", folder)["ann-1:101-160"]
    assert (case["attribution"]["tokens"], case["problems"]) == (720, [])
    assert cli("report", folder, "--out", tmp_path / "r.html")[0] == 0
    assert (
        "720 words of the passage, from line 101 to line 160" in (tmp_path / "r.html").read_text()
    )
    assert ask("authenticate", folder, "true", "--author", "ann")["true"]["known_works"] == 6


@needs_shared
def test_the_long_ending_of_mark_is_found_by_its_citation():
    [path] = MIRROR.glob("LogosBible/SBLGNT/*/data/sblgnt/text/Mark.txt")
    mark = read_file(path, "grc")[0]
    start, stop = find_range(mark, "16.9-16.20", "it")
    assert (mark.words(start, start + 2), stop) == (["αναστασ", "δε"], len(mark))
