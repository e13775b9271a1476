from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.generated import FAMILIES, make
from tests.oracle import oracle_says
from tests.seams.conftest import hand
from workbench.analysis.features.corpus import Corpus, TokenText
from workbench.analysis.features.windows import Windows
from workbench.analysis.prepared_corpus import PreparedCorpus
from workbench.analysis.seams import contrast
from workbench.analysis.seams.axes import AxisKind
from workbench.analysis.seams.known_texts import bands, false_alarms
from workbench.analysis.seams.scanner import Scanner, TrainingSet


def scanning(made, scanned=(), pair=("ann", "bob")):
    made.texts["x"], made.works["x"] = list(scanned) or hand("ann", 2000) + hand("bob", 2000), "x"
    scanner = Scanner(made.prepared())
    reference = scanner.without(TrainingSet(tuple(made.texts), made.sheet["author"], pair), {"x"})
    return scanner, reference, scanner.corpus.tokens["x"]


def small(**keys):
    return make(**{"works": 3, "length": 3200, "author": 0.5} | keys)


@given(st.integers(1, 60), st.integers(1, 60), st.integers(60, 300))
def test_window_sums_equal_counting_each_window(size, step, length):
    tokens = np.random.default_rng(length).integers(0, 7, length).astype(np.int32)
    sums = Windows(size, step).sums(tokens, 7, lambda counts: counts.toarray())
    naive = [np.bincount(tokens[i : i + size], None, 7) for i in range(0, length - size + 1, step)]
    assert np.array_equal(sums, naive)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_lean_is_the_papers(family):
    # With fewer items than any vocabulary holds, no tie at the cut-off can differ.
    rng = np.random.default_rng(0)
    lexicon = ["".join(rng.choice(list("abcde"), rng.integers(1, 8))) for _ in range(100)]
    chances = {name: rng.dirichlet(np.full(100, 5)) for name in "AB"}
    train = {
        f"{n}{i}": rng.choice(lexicon, 3100, p=chances[n]).tolist() for n in "AB" for i in "12"
    }
    words = rng.choice(lexicon, 2600).tolist()
    texts = (TokenText.from_words(t, w, short_length=5) for t, w in {**train, "x": words}.items())
    scanner = Scanner(PreparedCorpus(Corpus(texts)))
    reference = TrainingSet(tuple(train), {text: text[0] for text in train}, ("A", "B"))
    scan = scanner.scan(reference, ["x"], AxisKind.LEAN, [FAMILIES[family]], Windows(700, 130))
    name = family.replace("short", "function")
    truth = oracle_says(
        f"lean {name}", lambda paper: paper.localize(words, train, lambda t: t[0], name, 700, 130)
    )
    starts, leans = zip(*truth, strict=True)
    assert scan.lean == pytest.approx(leans, abs=1e-5)  # the paper adds 1e-9 to every sd
    assert scan.centres.tolist() == [start + 350 for start in starts]


def test_the_contrast_axis_is_the_ridge_discriminant_with_centroids_at_one():
    scanner, reference, _ = scanning(small(length=3000))
    tokens, scorer = scanner.corpus.tokens, scanner.contrast(reference)
    sides = [np.concatenate([tokens[f"{a}-{n}"] for n in (1, 2, 3)]) for a in ("ann", "bob")]
    assert [scorer.scores(side).mean() for side in sides] == pytest.approx([1, -1])

    features = scanner.discriminant(reference.compared).features.toarray()
    rates = [features[side].reshape(9, 1000, -1).mean(axis=1) for side in sides]
    sd = np.vstack(rates).std(axis=0)
    a, b = (own / sd for own in rates)
    drift = np.vstack([a - a.mean(axis=0), b - b.mean(axis=0)])
    covariance = drift.T @ drift / len(drift) + contrast.RIDGE * np.eye(len(sd))
    naive = features @ (np.linalg.solve(covariance, a.mean(axis=0) - b.mean(axis=0)) / sd)
    assert np.corrcoef(naive, scorer.weights)[0, 1] == pytest.approx(1, abs=1e-6)


def test_a_name_from_one_work_and_an_excluded_word_get_no_weight():
    made = small()
    made.texts["ann-1"] += ["zebedee"] * 300
    common = Counter(made.texts["ann-1"][:3000]).most_common(1)[0][0]
    corpus = Corpus((TokenText.from_words(t, w) for t, w in made.texts.items()), [common])
    reference = TrainingSet(tuple(made.texts), made.sheet["author"], ("ann", "bob"))
    weights = Scanner(PreparedCorpus(corpus)).contrast(reference).weights
    assert [weights[corpus.types.index(word)] for word in ("zebedee", common)] == [0, 0]
    assert np.count_nonzero(weights) > 500


@pytest.mark.parametrize("axis", AxisKind)
def test_each_axis_leans_to_the_first_label_and_its_words_explain_the_curve(axis):
    for pair, sign in ((("ann", "bob"), 1), (("bob", "ann"), -1)):
        scanner, reference, _ = scanning(small(), pair=pair)
        scan = scanner.scan(reference, ["x"], axis, FAMILIES.values(), Windows())
        assert sign * scan.lean[0] > 0 > sign * scan.lean[-1]
        spans = map(scan.window_span, scan.centres)
        totals = [sum(p.pull for p in scan.pulls_over(span, 10_000)) for span in spans]
        assert np.corrcoef(totals, scan.lean)[0, 1] > 0.99
        if axis == "contrast":
            assert totals == pytest.approx(scan.lean)


def test_a_planted_word_is_named_as_making_the_seam():
    made = small()
    for number in (1, 2, 3):
        made.texts[f"bob-{number}"][::20] = ["whilst"] * 160
    after = hand("bob", 2000)
    after[::20] = ["whilst"] * 100
    scanner, reference, _ = scanning(made, hand("ann", 2000) + after)
    division = scanner.divide(reference, scanner.corpus.tokens["x"])
    scan = scanner.scan(reference, ["x"], AxisKind.CONTRAST, (), Windows(), division)
    first = scan.makers[scan.seams[0].token][0]
    assert first.name == "whilst"
    assert first.times > 90 > 10 > first.expected


def test_the_order_of_files_changes_nothing():
    curves = []
    for way in (1, -1):
        made = small()
        made.texts = dict(list(made.texts.items())[::way])
        scanner, reference, _ = scanning(made)
        curves.append(scanner.scan(reference, ["x"], AxisKind.CONTRAST, (), Windows()).lean)
    assert curves[0] == pytest.approx(curves[1], abs=1e-9)


def test_with_more_labels_the_nearest_is_named_and_the_intruder_is_the_rival():
    made = small(authors=("ann", "bob", "cyd", "dee"))
    scanner, reference, tokens = scanning(made, hand("bob", 6000) + hand("dee", 3000))
    scan = scanner.scan(reference, ["x"], AxisKind.CONTRAST, (), Windows(1000, 1000))
    assert scan.nearest == ["bob"] * 6 + ["dee"] * 3
    assert scanner.closest_pair(reference.labels, tokens, None) == ("bob", "dee")


def test_the_false_alarm_count_catches_a_known_text_that_is_not_in_one_hand():
    made = small(length=8000)
    scanner, reference, _ = scanning(made)
    clean = false_alarms(scanner, reference, 4000)
    assert (clean.stretches, clean.works, clean.alarms, clean.borrowed) == (12, 6, (), True)
    made.texts["ann-2"][6000:] = hand("bob", 2000)
    scanner, reference, _ = scanning(made)
    (alarm,) = false_alarms(scanner, reference, 4000).alarms
    assert (alarm.text, alarm.token) == ("ann-2", pytest.approx(6000, abs=300))


def test_bands_come_from_held_out_works_so_meaningless_labels_overlap():
    scanner, reference, _ = scanning(small(author=0, work=0.2, works=6))
    limits = bands(scanner, reference, AxisKind.CONTRAST, (), 1000)
    assert limits["ann"][0] < limits["bob"][1]
    scanner, reference, _ = scanning(small())
    limits = bands(scanner, reference, AxisKind.CONTRAST, (), 1000)
    assert limits["ann"][0] > 0 > limits["bob"][1]
