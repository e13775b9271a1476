"""The axis, projection, comparison, removal and power, each against independent truth."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from tests.analysis import naive
from tests.generated import FAMILIES, make
from workbench.analysis.explore.axis import find_axes, two_means
from workbench.analysis.prepared_corpus import Setting
from workbench.analysis.protocol.alignment import adjusted_r2, agreement
from workbench.analysis.protocol.comparison import compare
from workbench.analysis.protocol.neighbours import find_neighbours
from workbench.analysis.protocol.power import estimate_power
from workbench.analysis.protocol.projection import project
from workbench.analysis.protocol.removal import matched, remove
from workbench.analysis.protocol.separation import separate
from workbench.errors import InputError

SETTING = Setting(permutations=99)


@pytest.fixture(scope="module")
def made():
    return make(works=6, author=0.08, genre=0.4)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_axis_is_scikit_learns_and_held_out_texts_do_not_move_it(made, family):
    *trained, unseen = made.texts
    axis = find_axes(made.prepared(), trained, SETTING, [unseen], anchor="ann-2")[family]
    blocks = {text: naive.cut(tokens, family, 1000) for text, tokens in made.texts.items()}
    training = [block for text in trained for block in blocks[text]]
    z = naive.fit(training, FAMILIES[family].size)
    pca = PCA(2, svd_solver="full").fit(z(training))
    scores = {text: pca.transform(z(own))[:, 0] for text, own in blocks.items()}
    sign = -np.sign(scores["ann-2"].mean())
    assert axis.variance == pytest.approx(pca.explained_variance_ratio_)
    for text, place in (axis.texts | axis.held_out).items():
        truth = sign * scores[text].mean(), scores[text].std()
        assert (place.pc1, place.spread) == pytest.approx(truth)


def test_two_means_is_as_tight_as_scikit_learns():
    rng = np.random.default_rng(0)
    z = rng.standard_normal((80, 6)) + np.repeat([[0], [1.5]], [50, 30], axis=0)
    side = two_means(z)
    inertia = sum(((z[side == k] - z[side == k].mean(axis=0)) ** 2).sum() for k in (0, 1))
    assert inertia <= KMeans(2, n_init=20, random_state=0).fit(z).inertia_ + 1e-9


def test_the_share_of_the_axis_is_the_adjusted_r2_of_a_regression():
    values, labels = np.array([1.0, 2, 4, 3, 7, 6, 9]), np.array([0, 0, 0, 0, 1, 1, 1])
    r2 = stats.linregress(labels, values).rvalue ** 2
    assert adjusted_r2(values, labels[:, None])[0] == pytest.approx(1 - (1 - r2) * 6 / 5)


def test_each_of_thousands_of_labelings_gets_the_figure_that_it_gets_alone():
    rng = np.random.default_rng(0)
    values = rng.normal(size=500)
    labelings = rng.permuted(np.tile(np.arange(500) % 3, (1200, 1)), axis=1).T
    for figure, given in (adjusted_r2, values), (agreement, values > 0), (agreement, values > 9):
        alone = [figure(given, column[:, None])[0] for column in labelings.T]
        assert figure(given, labelings) == pytest.approx(alone)


def test_sign_agreement_gives_each_side_a_label():
    labels = np.array([[0, 0, 0, 1, 1]]).T
    assert agreement(np.array([1, 1, 0, 0, 0], bool), labels)[0] == 4 / 5
    assert agreement(np.ones(5, bool), labels)[0] == 3 / 5


def test_a_projected_part_is_scored_without_the_rest_of_its_work():
    made = make(works=3, parts=2, author=0.1, work=0.5)
    labels = made.sheet["author"]
    training = {text: label for text, label in labels.items() if text != "ann-1b"}
    result = project(made.prepared(), training, ["ann-1b"], labels, SETTING)
    assert "Refitted without their own work: ann-1b." in result.notes
    for family in FAMILIES:
        gaps = naive.gaps(made.texts, made.works, labels, family, 1000, FAMILIES[family].size)
        votes = np.bincount(gaps["ann-1b"].argmin(axis=1), minlength=2)
        assert result.texts["ann-1b"].votes[family] == votes.tolist()


def test_a_projection_with_nothing_left_to_train_on_is_refused():
    made = make(works=1, parts=2)
    with pytest.raises(InputError, match="only bob is left to train on"):
        project(made.prepared(), {"bob-1a": "bob"}, ["ann-1a"], {}, SETTING)
    with pytest.raises(InputError, match="nothing left to train on"):
        project(made.prepared(), {"bob-1a": "bob", "ann-1a": "ann"}, ["ann-1b"], {}, SETTING)


def test_a_stray_work_is_named_and_parts_are_not_their_own_neighbours():
    made = make(works=5, parts=2, length=1000, author=0.6)
    labels = made.sheet["author"] | {"bob-1a": "ann", "bob-1b": "ann"}
    neighbours = find_neighbours(made.prepared(), labels, "ann", SETTING)
    assert (neighbours.works, neighbours.mean.observed) == (6, pytest.approx(5 / 6))
    assert all([work for work, _ in strays] == ["bob-1"] for strays in neighbours.strays.values())


def test_the_bootstrap_orders_unequal_partitions_and_not_equal_ones(made):
    def compared(corpus):
        sheet = corpus.sheet
        return compare(corpus.prepared(), ("author", "genre"), *list(sheet.values())[1:], SETTING)

    result = compared(made)
    first, second = (
        separate(made.prepared(), name, made.sheet[name], SETTING).mean.observed
        for name in ("author", "genre")
    )
    assert (result.better, result.mean.value) == ("genre", pytest.approx(second - first))
    equal = [make(works=8, length=1000, author=0.12, genre=0.12, seed=seed) for seed in range(12)]
    assert sum(compared(corpus).better is not None for corpus in equal) <= 1


def test_partitions_with_no_text_in_common_are_refused(made):
    with pytest.raises(InputError, match="no text in common"):
        compare(made.prepared(), ("a", "b"), {"ann-1": "x"}, {"bob-1": "y"}, SETTING)


@pytest.mark.parametrize(("size", "expected"), [(4, 6 * 4 - 1), (60, 120)])
def test_matched_removals_are_distinct_and_of_the_same_shape(size, expected):
    labels = {f"{label}{i}": label for label in "ab" for i in range(size)}
    ways = matched(labels, ["a0", "a1", "b0"], 120, 0)
    assert len(set(ways) - {frozenset(["a0", "a1", "b0"])}) == len(ways) == expected
    assert all(Counter(labels[text] for text in way) == {"a": 2, "b": 1} for way in ways)


def test_removing_the_mislabelled_text_stands_above_its_matches():
    made = make(works=5, author=0.6)
    labels = made.sheet["author"] | {"bob-5": "ann"}
    result = remove(made.prepared(), "author", labels, ["bob-5"], SETTING)
    assert (result.draws, result.mean.real) == (5, 1)
    assert result.mean.mean == pytest.approx(0.9)
    with pytest.raises(InputError, match="leaves bob fewer than the two works"):
        remove(made.prepared(), "author", labels, ["bob-1", "bob-2", "bob-3"], SETTING)


@pytest.mark.parametrize(("works", "share", "bound"), [(3, 0, False), (9, 1, True)])
def test_power_is_nil_at_three_works_a_side_and_a_bound_past_the_control(works, share, bound):
    made = make(works=6, length=1000, author=0.7)
    shape = ((1,) * works,) * 2
    power = estimate_power(made.prepared(), "author", made.sheet["author"], shape, SETTING)
    assert (power.share, power.lower_bound) == (share, bound)
