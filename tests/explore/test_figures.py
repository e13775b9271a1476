"""Trees, distances and Zeta against stylo, SciPy and plain counts."""

import csv
import json
from itertools import combinations, product

import dendropy
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from scipy.spatial.distance import pdist, squareform

import workbench
from tests.generated import Made, make, write_study
from tests.shared import SHARED, needs_shared
from workbench.analysis.explore.table import FrequencyTable, following
from workbench.analysis.explore.trees import consensus, ward
from workbench.analysis.explore.zeta import zeta_between
from workbench.analysis.features.spec import WORDS
from workbench.analysis.methods.distances import DISTANCES, Pairwise
from workbench.render.cutting import distinct

STYLO = SHARED / "expected/stylo/trees"


def table(path):
    header, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    return header[1:], [row[0] for row in rows], np.array([row[1:] for row in rows], float)


def read_tree(text, **options):
    return dendropy.Tree.get(data=text, schema="newick", **options)


def splits(tree):
    """With their labels, each as the side that lacks the first text."""
    every = {leaf.taxon.label for leaf in tree.leaf_node_iter()}
    sides = ((n, {leaf.taxon.label for leaf in n.leaf_iter()}) for n in tree.internal_nodes()[1:])
    return {frozenset(every - s if min(every) in s else s): float(n.label) for n, s in sides}


@needs_shared
def test_words_distances_heights_splits_and_edges_are_stylos(tmp_path, cli):
    words, texts, counts = table(STYLO / "counts.csv")
    rare = map("".join, product("abcdefghijklmnopqrstuvwxyz", repeat=4))
    pairs = zip(texts, counts.astype(int), strict=True)
    made = Made({t: np.repeat(words, row).tolist() for t, row in pairs}, {t: t for t in texts})
    for tokens in made.texts.values():  # the table counts 900 words in 5,000 tokens
        tokens += [f"q{next(rare)}" for _ in range(5000 - len(tokens))]
    folder, culled = write_study(tmp_path / "s", made, runs=""), ("--mfw", 200, "--culling", "60%")
    for command in ("frequencies", "distances"):
        assert cli(command, folder, *culled, "--out", tmp_path / f"{command}.csv")[0] == 0
    assert (
        table(tmp_path / "frequencies.csv")[0]
        == (STYLO / "words_200_culled60.txt").read_text().split()
    )
    ours, theirs = table(tmp_path / "distances.csv"), table(STYLO / "delta_200_culled60.csv")
    assert ours[:2] == theirs[:2]
    assert ours[2] == pytest.approx(theirs[2], abs=1e-9)

    cli("tree", folder, *culled, "--out", tmp_path / "t.nwk")
    tree = read_tree((tmp_path / "t.nwk").read_text())
    apart, taxa = tree.phylogenetic_distance_matrix(), [*map(tree.taxon_namespace.get_taxon, texts)]
    heights = [apart(a, b) for a, b in combinations(taxa, 2)]
    assert heights == pytest.approx(squareform(table(STYLO / "ward_200_culled60_heights.csv")[2]))

    cli(
        "tree",
        folder,
        "--mfw",
        "100-700/100",
        "--out",
        tmp_path / "c.nwk",
        "--edges",
        tmp_path / "e.csv",
    )
    expected = read_tree((STYLO / "consensus_100_700.nwk").read_text(), preserve_underscores=True)
    assert splits(read_tree((tmp_path / "c.nwk").read_text())) == pytest.approx(
        splits(expected), abs=1e-5
    )
    ours, theirs = (
        {(frozenset(row[:2]), *row[2:]) for row in csv.reader(path.read_text().splitlines())}
        for path in (tmp_path / "e.csv", STYLO / "edges_100_700.csv")
    )
    assert ours == theirs


@given(st.sampled_from(list(DISTANCES)), st.lists(st.integers(2, 330), min_size=1, max_size=4))
def test_distances_are_the_classifiers_whatever_was_asked_before(method, lengths):
    rates = np.random.default_rng(0).random((6, 330))
    warm = Pairwise(method, rates)
    for length in lengths:
        square = DISTANCES[method](rates, [length])(rates)[0]
        assert warm(length) == pytest.approx(squareform(square, checks=False), abs=1e-9)
        assert (warm(length) == Pairwise(method, rates)(length)).all()


@given(st.integers(0, 500), st.integers(4, 9))
def test_a_consensus_has_the_splits_of_most_trees(seed, size):
    rng = np.random.default_rng(seed)
    points = rng.random((size, 3))
    trees = [ward(pdist(points + 0.15 * rng.random(points.shape))) for _ in range(4)]

    def sides(tree):
        found = (set(tree.texts(node)) for node in range(size, tree.root))
        whole = (frozenset(set(range(size)) - each if 0 in each else each) for each in found)
        return {each for each in whole if 1 < len(each) < size - 1}

    every = [sides(tree) for tree in trees]
    most = {each for own in every for each in own if sum(each in other for other in every) > 2}
    assert sides(agreed := consensus(trees)) == most
    assert sorted(agreed.texts(agreed.root)) == list(range(size))


def test_an_authors_branch_is_firm_and_a_chance_one_is_not():
    made = make(("ann", "bob", "cal"), works=4, length=4000, author=0.4, work=0)
    found = FrequencyTable(made.prepared().corpus, sorted(made.texts), WORDS)
    tree, support = found.tree("delta", (100,)), found.support("delta", (100,), 0)
    assert [support[0b1111 << shift] > 0.95 for shift in (0, 4, 8)] == [True] * 3
    assert np.mean([share for group, share in support.items() if group.bit_count() < 4]) < 0.5
    author, genre = (
        following(found, tree, made.sheet[n], 0, 0.05).null for n in ("author", "genre")
    )
    assert (author.observed, author.mean) == pytest.approx((1, 3 / 11), abs=0.03)
    assert author.p < 0.01 < genre.p


def test_parts_of_one_work_do_not_make_a_tree_follow_their_label():
    made = make(works=6, parts=3, length=600, author=0, work=0.8)
    found = FrequencyTable(made.prepared().corpus, sorted(made.texts), WORDS)
    assert (
        following(found, found.tree("delta", (100,)), made.sheet["author"], 0, 0.05).null.p > 0.05
    )


def zeta_of(made, segment=300):
    corpus, labels = made.prepared().corpus, made.sheet["author"]
    return zeta_between(corpus, sorted(made.texts), labels, ("ann", "bob"), WORDS, segment)


def test_zeta_equals_a_count():
    made = make(("ann", "bob", "cal"), works=3, length=1000)
    made.texts["ann-1"] = made.texts["ann-1"][:299]
    cuts = {
        t: [set(w[i : i + 300]) for i in range(0, len(w) - 299, 300)] for t, w in made.texts.items()
    }
    ann, bob = ([s for t in cuts if t.startswith(name) for s in cuts[t]] for name in ("ann", "bob"))
    counted = {
        word: np.mean([word in s for s in ann]) - np.mean([word in s for s in bob])
        for word in set().union(*ann, *bob)
    }
    found = zeta_of(made)
    assert {m.word: m.zeta for m in found.markers} == pytest.approx(
        {m.word: counted[m.word] for m in found.markers}
    )
    assert [m.zeta for m in found.markers[:50]] == pytest.approx(sorted(counted.values())[:-51:-1])
    preferred = {marker.word for marker in found.markers if marker.zeta > 0}
    assert found.places["cal-1"][0, 0] == pytest.approx(
        len(preferred & cuts["cal-1"][0]) / len(preferred)
    )
    assert found.short == ["ann-1"]


def test_zeta_is_judged_on_works_that_it_has_not_seen():
    null = [
        zeta_of(make(works=5, parts=2, length=600, author=0, work=0.4, seed=n)) for n in range(8)
    ]
    assert np.mean([each.held_out.accuracy for each in null]) < 0.58
    uneven = make(("ann",), works=12, length=1200, author=0.5) | make(
        ("bob",), works=3, length=600, author=0.5
    )
    assert zeta_of(uneven).held_out.accuracy > 0.85
    assert zeta_of(make(works=1)).held_out is None


def test_the_notebook_gives_what_the_commands_do(tmp_path, cli):
    made = make(("ann", "bob", "cal", "dee"), works=2, length=1100)
    study = workbench.open_study(folder := write_study(tmp_path, made, runs=""))
    for record, typed in (
        (study.tree(mfw=100, method="Cosine"), "tree --mfw 100 --method cosine"),
        (study.zeta("ann", "bob", segment=500), "zeta --between ANN bob --segment 500"),
        (study.localize("ann-1"), "localize ann-1"),
        ({"texts": study.authenticate("ann-1", author="bob")}, "authenticate ann-1 --author bob"),
        ({"texts": study.attribute("ann-1")}, "attribute ann-1"),
        (study.sample_size("ann-1"), "sample-size ann-1"),
    ):
        command, *rest = typed.split()
        printed = json.loads(cli(command, folder, *rest, "--json")[1])
        assert json.loads(json.dumps({key: record[key] for key in printed})) == printed
    found = study.frequencies(mfw=50)
    assert found["values"][0, 0] == pytest.approx(made.texts["ann-1"].count(found["items"][0]) / 11)
    z = (found["values"] - found["values"].mean(axis=0)) / found["values"].std(axis=0, ddof=1)
    assert study.distances(mfw=50)["values"] == pytest.approx(
        squareform(pdist(z, "cityblock")) / 50
    )
    points, (left, sizes, _) = study.scatter(mfw=50)["values"], np.linalg.svd(z)
    assert np.abs(points) == pytest.approx(np.abs(left[:, :2] * sizes[:2]) * (8 / 7) ** 0.5)
    three = {"mfw": 50, "texts": {"text": ["ann-1", "bob-1", "cal-1"]}}  # these fit a plane exactly
    assert pdist(study.scatter("mds", **three)["values"]) == pytest.approx(
        squareform(study.distances(**three)["values"])
    )


@given(st.lists(st.text("ab 漢", min_size=1, max_size=30), min_size=1, max_size=12))
def test_cut_names_stay_distinct_and_fit(names):
    short = distinct(names, 12)
    assert len(set(short)) == len(names)
    assert max(map(cell_len, short)) <= 12
