"""A table of whole texts' frequencies gives distances, trees, networks and projections."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.explore.trees import Tree, consensus, nearest_branches, support, ward
from workbench.analysis.features.blocks import encode
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import LARGEST_SIZE, Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.memo import Memo
from workbench.analysis.methods.distances import Pairwise
from workbench.analysis.methods.nulls import Null, relabel
from workbench.analysis.methods.unsupervised import components
from workbench.analysis.references.author_groups import AuthorGroups
from workbench.analysis.references.references import References
from workbench.analysis.spaces.frequencies import Commonest
from workbench.analysis.spaces.scaling import Scaling
from workbench.analysis.spaces.space import Space, SpaceOptions
from workbench.errors import InputError
from workbench.progress import Progress, silent

MOST_TEXTS = 3000  # between which distances are taken
_REACHES = (1000, 3000, LARGEST_SIZE)  # the numbers of columns that a table is built with
BLOCK, FEWEST_BLOCKS, MOST_BLOCKS = 500, 4, 20  # tokens in a bootstrap block; blocks per text
_MOST_CELLS = 30_000_000
_RESAMPLINGS, _FEW_RESAMPLINGS, _MANY_TEXTS = 100, 20, 300
PERMUTATIONS = 499
_VOTES = (3, 2, 1)  # what a text gives its three nearest neighbours in a network


class FrequencyTable:
    """This table holds relative frequencies (texts x items), with the commonest items first.

    Items are ranked over all the table's texts, so a word list of length n is the first n columns.
    """

    def __init__(self, corpus: Corpus, texts: Sequence[str], family: Family) -> None:
        self.texts, self.family, self.works = texts, family, [corpus.work[t] for t in texts]
        space = Space.fit(References(corpus, tuple(texts), {}), SpaceOptions(family, Commonest()))
        self._counter = counter = Vectoriser.of(corpus, family, texts)
        self.items, self._features = list(space.vocabulary), space.features(counter)
        self.rates = space.of_counts(counter, counter.stream.blocks(texts))
        self._pairwise, self._kept = Memo(2), Memo(64 if len(texts) < _MANY_TEXTS else 8)

    @staticmethod
    def of(corpus: Corpus, texts: Sequence[str], family: Family) -> "FrequencyTable":
        """Return a cached table with at least `family.size` items, if the texts have so many."""
        wide = replace(family, size=next(reach for reach in _REACHES if reach >= family.size))
        recent = corpus.findings("frequency tables", lambda: Memo(3))
        return recent((*texts, wide), lambda: FrequencyTable(corpus, texts, wide))

    def distances(self, method: str, length: int) -> Floats:
        """Return the texts' distances on the `length` commonest items, in condensed form."""
        if not 2 <= len(self.texts) <= MOST_TEXTS:
            cause = f"distances take 2 to {MOST_TEXTS:,} texts, and there are {len(self.texts):,}"
            remedy = (
                "Add texts." if len(self.texts) < 2 else "Choose some with --texts, or pool them."
            )
            raise InputError("These texts", cause, remedy)
        found = self._pairwise(method, lambda: Pairwise(method, self.rates))(length)
        if not np.ptp(self.rates[:, :length], axis=0).any():
            raise self._counter.featureless()
        return found

    def square(self, method: str, length: int) -> Floats:
        """Return the distance matrix (texts x texts) on the `length` commonest items."""
        return np.asarray(scipy.spatial.distance.squareform(self.distances(method, length)))

    def tree(self, method: str, lengths: tuple[int, ...]) -> Tree:
        """Return Ward's dendrogram for one list length, or the consensus tree for several.

        `method` names the distance, such as "delta". Each of `lengths` is a number of commonest
        items on which a dendrogram is built.
        """
        if len(self.texts) < 3:
            cause = f"a tree needs three texts, and there are {len(self.texts)}"
            raise InputError("These texts", cause, "Add texts, or cut a long one into parts.")

        def grow() -> Tree:
            trees = [ward(self.distances(method, length)) for length in lengths]
            return consensus(trees) if len(trees) > 1 else trees[0]

        return self._kept((method, lengths), grow)

    @property
    def resamplings(self) -> int:
        """This is the number of bootstrap samples, which is smaller when there are many texts."""
        return _RESAMPLINGS if len(self.texts) <= _MANY_TEXTS else _FEW_RESAMPLINGS

    def support(
        self, method: str, lengths: tuple[int, ...], seed: int, progress: Progress = silent
    ) -> dict[int, float]:
        """Return the share of bootstrap trees that have each branch, keyed by its texts' bitmask.

        A bootstrap sample draws every text's blocks with replacement.
        """

        def trees() -> Iterator[Tree]:
            for done, rates in enumerate(self._resampled(lengths[-1], seed)):
                progress("Resampling the texts", done, self.resamplings)
                length = lengths[done * len(lengths) // self.resamplings]
                yield ward(Pairwise(method, rates[:, :length])(length))

        key = "support", method, lengths, seed
        return self._kept(key, lambda: support(self.tree(method, lengths), trees()))

    @cached_property
    def _blocks(self) -> tuple[Sparse, Floats, Ints]:
        """These are the counts that the bootstrap draws from, with each text cut into blocks.

        They are the item counts (blocks x items), the denominator of each block's rates, and the
        number of blocks in each text.
        """
        counter, stream = self._counter, self._counter.stream
        most = int(np.clip(_MOST_CELLS // self.rates.size, FEWEST_BLOCKS, MOST_BLOCKS))
        sizes = np.clip([len(stream.tokens[t]) // BLOCK for t in self.texts], FEWEST_BLOCKS, most)
        chosen, counts, totals = self._features, [], []
        for text, size in zip(self.texts, sizes, strict=True):
            tokens = stream.tokens[text]
            edges = np.linspace(0, len(tokens), size + 1).astype(np.int32)
            own = scipy.sparse.csr_array(
                (np.ones(len(tokens), np.float32), tokens, edges), (size, stream.width)
            )
            counts.append(own @ chosen)
            totals.append(own @ counter.per_type)
        return scipy.sparse.vstack(counts, format="csr"), np.concatenate(totals), sizes

    def _resampled(self, length: int, seed: int) -> Iterator[Floats]:
        (counts, totals, sizes), rng = self._blocks, np.random.default_rng(seed)
        edges, dense = np.cumsum([0, *sizes]), counts[:, :length].astype(np.float32).toarray()
        for _ in range(self.resamplings):
            drawn = edges[:-1].repeat(sizes) + rng.integers(sizes.repeat(sizes))
            sums = scipy.sparse.csr_array(
                (np.ones(len(drawn), np.float32), drawn, edges), (len(sizes), len(drawn))
            )
            yield (sums @ dense) / np.maximum(sums @ totals, 1)[:, None]

    def network(self, method: str, lengths: Sequence[int]) -> dict[tuple[int, int], int]:
        """Return the edge weights of Eder's consensus network, keyed by pairs of rows.

        Each text gives 3, 2 and 1 votes to its three nearest neighbours. A pair's votes are summed
        over all list lengths and both directions.
        """
        votes, rows = np.zeros((len(self.texts),) * 2, np.int32), np.arange(len(self.texts))
        for length in lengths:
            nearest = nearest_three(self.square(method, length)).rows
            votes[rows[:, None], nearest] += _VOTES[: nearest.shape[1]]
        votes = np.triu(votes + votes.T)
        return {(int(a), int(b)): int(votes[a, b]) for a, b in np.argwhere(votes)}

    def projection(self, method: str | None, length: int) -> tuple[Floats, Floats]:
        """Return the texts' coordinates (texts x 2) and the share that each axis explains.

        The projection is classical MDS of the distance `method`, or PCA if `method` is None.
        """
        self.tree(method or "delta", (length,))  # it refuses what cannot be drawn
        if method is None:
            z = Scaling.fit(rates := self.rates[:, :length])(rates)
            directions, shares = components(z)
            return z @ directions, shares
        inner = self.square(method, length) ** 2 / -2
        inner -= inner.mean(axis=0)
        inner -= inner.mean(axis=1)[:, None]
        values, vectors = scipy.linalg.eigh(inner, subset_by_index=(len(inner) - 2, len(inner) - 1))
        values, vectors = np.maximum(values[::-1], 0), vectors[:, ::-1]
        vectors = vectors * np.sign(vectors[np.abs(vectors).argmax(axis=0), [0, 1]])
        # Of the squares, since a distance that is not Euclidean gives negative values too.
        return vectors * np.sqrt(values), values**2 / (inner**2).sum()


@dataclass(frozen=True, eq=False)
class Neighbours:
    """This holds the rows of each text's nearest others, and their distances (texts x up to 3)."""

    rows: Ints
    distances: Floats


def nearest_three(square: Floats) -> Neighbours:
    """Return each text's three nearest others, from their distances (texts x texts)."""
    others = square + np.diag(np.full(len(square), np.inf))
    rows = np.empty((len(square), min(3, len(square) - 1)), int)
    for rank in range(rows.shape[1]):
        rows[:, rank] = others.argmin(axis=1)
        others[np.arange(len(square)), rows[:, rank]] = np.inf
    return Neighbours(rows, np.take_along_axis(square, rows, axis=1))


@dataclass(frozen=True, eq=False)
class Following:
    """This result says how often texts share a label with their neighbours in a tree."""

    null: Null  # of the share of a text's nearest branch that bears its label
    texts: int  # the number of texts whose label another work also has
    by_whole_authors: bool  # a text's neighbours were sought outside its own author


def following(
    table: FrequencyTable,
    tree: Tree,
    labels: Mapping[str, str],
    seed: int,
    alpha: float,
    authors: AuthorGroups | None = None,
) -> Following | None:
    """Test by permutation whether texts share a label with their neighbours in a tree.

    The tree's leaves are the texts of `table`. Labels are shuffled among whole works, or among the
    groups of `authors` if it is given. Return None if there are fewer than two labels or three such
    groups, or if no label occurs in two groups.
    """
    groups = [authors.group[text] for text in table.texts] if authors else table.works
    rows = [row for row, text in enumerate(table.texts) if text in labels]
    names, codes = encode([labels[table.texts[row]] for row in rows])
    works = [groups[row] for row in rows]
    in_works = np.bincount(
        [code for code, _ in set(zip(codes.tolist(), works, strict=True))] or [0]
    )
    if len(names) < 2 or in_works.max() < 2 or len(set(works)) < 3:
        return None
    strata = [authors.stratum[table.texts[row]] for row in rows] if authors else None
    drawn = relabel(codes, works, PERMUTATIONS, seed, strata)
    labelings = np.zeros((tree.size, drawn.labelings.shape[1]), np.int16)
    labelings[rows] = drawn.labelings
    # A label that no other work has cannot be met again, so it counts neither way.
    counted, shares = in_works[labelings[rows]] > 1, np.zeros(drawn.labelings.shape)
    for place, (row, others) in enumerate(nearest_branches(tree, rows, groups).items()):
        shares[place] = (labelings[others] == labelings[row]).mean(axis=0)
    figures = (shares * counted).sum(axis=0) / counted.sum(axis=0)
    by_whole_authors = authors is not None and authors.whole_authors > 0
    return Following(drawn.null(figures, alpha), int(counted[:, 0].sum()), by_whole_authors)
