"""Floors under the rates that the manual publishes for made-up cases.

Each benchmark is run on fewer seeded trials. A test fails if its count of errors would arise less
than once in a hundred runs at the published rate. So a change that only draws other trials passes,
and one that makes errors several times as common does not. A rate here may only ever improve.
"""

import numpy as np
import pytest
from scipy.stats import binom

from benchmarks import authorship, calibration, hands, seams
from benchmarks.casebook.product import scratch_folder
from tests.shared import MIRROR, needs_shared
from workbench.analysis.prepared_corpus import PreparedCorpus
from workbench.analysis.seams.scanner import Scanner

pytestmark = needs_shared


@pytest.fixture(scope="module")
def novels():
    """The novelists on whom no constant was chosen."""
    with scratch_folder(), pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORKBENCH_MIRROR", str(MIRROR))
        yield hands.novels(1)
    hands.novels.cache_clear()


def assert_rate_holds(errors, published):
    """`errors` says of each trial whether it went wrong."""
    allowed = binom.ppf(0.99, len(errors), published)
    assert allowed < len(errors) / 3, "there are too few trials to notice anything"
    assert np.sum(errors) <= allowed, f"{np.mean(errors):.1%}, where {published:.1%} is published"


def test_meaningless_labels_seldom_pass(novels):
    corpus, rng = novels.corpus, np.random.default_rng(0)
    books = {
        book: [corpus.types[token] for token in corpus.tokens[book][:30_000].tolist()]
        for book in novels.labels
    }
    passed = [calibration.meaningless_labels(rng, books)[0] for _ in range(30)]
    assert_rate_holds(passed, 0.037)
    passed = [calibration.labels_of_authors(rng, books)[0] for _ in range(30)]
    assert_rate_holds(passed, 0.05)


def test_splices_are_placed_with_references_and_false_alarms_are_rare(novels):
    works = {author: novels.long(0, author) for author in novels.authors}
    scanner = Scanner(PreparedCorpus(novels.corpus))
    outcomes = seams.novels(scanner, novels.labels, works, novels.authors[:6], rounds=1).outcomes
    for name, placed in (
        ("20,000 tokens, one splice: all within 500, none extra", 0.935),
        ("20,000 tokens, a 3,000-token insert: all within 1,000, none extra", 0.947),
    ):
        assert_rate_holds(np.logical_not(outcomes[name]), 1 - placed)
    assert_rate_holds(outcomes["20,000 tokens, unspliced: a seam is claimed"], 0.017)
    assert_rate_holds(outcomes["whole novel: a seam is claimed"], 0.029)


def test_splices_are_placed_without_references_and_false_alarms_are_rare(novels):
    outcomes = hands.unreferenced([(None, novels)], trials=30)
    assert_rate_holds(np.logical_not(outcomes["splice: one seam, within 500"]), 1 - 0.877)
    assert_rate_holds(outcomes["20,000 tokens by one author: any seam"], 0.047)


def test_claims_of_2000_words_are_mostly_answered_and_seldom_wrongly(novels):
    claims = np.array(authorship.tried_claims(novels, turns=1)[2000])
    true, yes, no = (claims[:, column] > 0 for column in (0, 3, 4))
    assert_rate_holds(yes[~true], 0.012)
    assert_rate_holds(no[true], 0.012)
    assert_rate_holds(~(yes | no), 1 - 0.87)
