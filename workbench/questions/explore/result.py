"""This module defines the result of exploring a study's texts under one view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.analysis.arrays import Floats
from workbench.analysis.explore.table import Following, Neighbours
from workbench.analysis.explore.trees import Tree
from workbench.analysis.explore.zeta import Zeta
from workbench.analysis.features.spec import Family
from workbench.study.manifest.views import ViewEntry


@dataclass(frozen=True, eq=False)
class Exploration:
    """This holds the result of one view, which is an exploratory analysis of a study's texts.

    A view is a tree, a map of distances, a scatter plot or a Zeta contrast. The fields that its
    kind does not use are empty.
    """

    view: ViewEntry  # as it was asked for
    settled: ViewEntry  # with its defaults filled in, and without the keys that its kind ignores
    texts: list[str]  # sorted by id, which is the order of every array's rows
    titles: Sequence[str]
    family: Family
    sheet: Mapping[str, Mapping[str, str]]  # the labels of every partition
    partition: str | None  # the one by which the texts are marked
    alpha: float
    asked: tuple[int, ...]  # the lengths of list that were asked for
    foreign: Sequence[str]  # left out, as in another language
    twins: Sequence[tuple[str, str]]  # pairs of texts that are the same in whole or part
    short: Sequence[str]  # too short to be placed steadily
    lengths: tuple[int, ...] = ()  # the lengths that the vocabulary allows
    neighbours: Neighbours | None = None
    clustering: Tree | None = None
    square: Floats | None = None  # the distances (texts x texts), for a map
    coordinates: tuple[Floats, Floats] | None = None  # texts x 2, and the share of each axis
    markers: Zeta | None = None
    support: dict[int, float] | None = None  # None until the tree's branches have been tested
    resamplings: int = 0
    followings: dict[str, Following] = field(default_factory=dict)
    network: dict[tuple[int, int], int] = field(default_factory=dict)

    @property
    def labels(self) -> Mapping[str, str]:
        """These are the texts' labels in the partition by which they are marked."""
        return self.sheet.get(self.partition or "", {})

    @property
    def tree(self) -> Tree:
        """This is the dendrogram or consensus tree. Zeta has none, and nor have only two texts."""
        assert self.clustering is not None
        return self.clustering

    @property
    def distances(self) -> Floats:
        """These are a map's distances on the longest list (texts x texts)."""
        assert self.square is not None
        return self.square

    @property
    def nearest(self) -> Neighbours:
        """These are each text's nearest others, which every view but Zeta has."""
        assert self.neighbours is not None
        return self.neighbours

    @property
    def projection(self) -> tuple[Floats, Floats]:
        """These are a scatter's coordinates (texts x 2), and the share that each axis explains."""
        assert self.coordinates is not None
        return self.coordinates

    @property
    def zeta(self) -> Zeta:
        """This is the contrast between two labels that a Zeta view shows."""
        assert self.markers is not None
        return self.markers

    def title(self, text: str) -> str:
        """Return the title of one of the view's texts."""
        return self.titles[self.texts.index(text)]


@dataclass(frozen=True, eq=False)
class Frequencies:
    """This holds the relative frequencies of a view's commonest items (texts x items)."""

    about: Exploration  # the texts, the list and the cautions, with no other figures
    items: Sequence[str]
    rates: Floats
