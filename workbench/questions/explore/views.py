"""This module resolves a view's settings against a study, and computes its figures on demand."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from pydantic import ValidationError

from workbench.analysis.arrays import Floats
from workbench.analysis.explore.table import Following, FrequencyTable, following
from workbench.analysis.explore.trees import Tree
from workbench.analysis.explore.zeta import Zeta, zeta_between
from workbench.analysis.features.spec import WORDS
from workbench.analysis.references.author_groups import AuthorGroups, author_groups
from workbench.errors import InputError, attempt, suggest
from workbench.progress import Progress, silent
from workbench.study.labels.sheets import WORK
from workbench.study.manifest.file import explain
from workbench.study.manifest.patches import Draft
from workbench.study.manifest.views import ViewEntry, list_lengths_of
from workbench.study.references.own import own_references
from workbench.study.selection import fold, known
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change

USUAL_LENGTH = 500


def view_of(**keys: Any) -> ViewEntry:
    """Validate typed settings and return them as a view. A key whose value is None is left out."""
    try:
        return ViewEntry.model_validate({key: v for key, v in keys.items() if v is not None})
    except ValidationError as error:
        raise explain(error, "The settings") from error


class Exploration:
    """An exploration applies one view to a study's own texts, and computes figures on demand.

    Only the selected texts in the commonest language are used. They are sorted by id, so that the
    order of the files cannot change a result.
    """

    def __init__(self, snapshot: Snapshot, view: ViewEntry) -> None:
        self.snapshot, self.view, self.corpus = snapshot, view, snapshot.corpus
        chosen = [t for t in snapshot.select(view.texts) if len(self.corpus.tokens.get(t, ()))]
        if not chosen:
            raise InputError(str(snapshot.folder), "it has no text to look at", "Add some.")
        language = Counter(self.corpus.language[text] for text in chosen).most_common(1)[0][0]
        self.texts = sorted(text for text in chosen if self.corpus.language[text] == language)
        self.foreign = [text for text in chosen if self.corpus.language[text] != language]
        family = snapshot.families.named([view.features])[0] if view.features else WORDS
        usual = family.size if view.features else USUAL_LENGTH
        self.asked = list_lengths_of(view.mfw) if view.mfw else (usual,)
        culling = family.culling if view.culling is None else view.culling
        self.family = replace(family, size=self.asked[-1], culling=culling)
        self.sheet = {
            name: column for name, column in snapshot.labels.analyst.items() if name != WORK
        }
        self.partition = self._partition()
        self.labels: Mapping[str, str] = self.sheet.get(self.partition or "", {})
        self.support: dict[int, float] | None = None
        self.followings: dict[str, Following] = {}
        self._zeta: Zeta | None = None

    def _partition(self) -> str | None:
        """Return the partition that the view names, or else prefer one with the view's labels."""
        if self.view.partition:
            return known(self.view.partition, self.sheet)
        names = attempt(self.snapshot.names_partition)
        order = sorted(self.sheet, key=lambda name: name != names)
        wanted = set(map(fold, self.view.between))
        having = (name for name in order if wanted <= set(map(fold, self.sheet[name].values())))
        return next(having, order[0] if order else None)

    def title(self, text: str) -> str:
        return self.snapshot.catalogue.texts[text].title

    @cached_property
    def table(self) -> FrequencyTable:
        return FrequencyTable.of(self.corpus, self.texts, self.family)

    @cached_property
    def lengths(self) -> tuple[int, ...]:
        """These are the lengths of the lists of most frequent items, in rising order.

        Lengths that exceed the vocabulary are cut to its size, and then count as one length.
        """
        return tuple(sorted({min(length, len(self.table.items)) for length in self.asked}))

    @cached_property
    def tree(self) -> Tree:
        return self.table.tree(self.view.method, self.lengths)

    @cached_property
    def distances(self) -> Floats:
        """This is the texts x texts matrix of distances, measured on the longest list."""
        return self.table.square(self.view.method, self.lengths[-1])

    @cached_property
    def projection(self) -> tuple[Floats, Floats]:
        """These are the MDS or PCA coordinates (texts x 2), and the share of each axis."""
        method = self.view.method if self.view.kind == "mds" else None
        return self.table.projection(method, self.lengths[-1])

    def network(self) -> dict[tuple[int, int], int]:
        """Return the consensus network's votes for each linked pair of text indices."""
        return self.table.network(self.view.method, self.lengths)

    def sides(self) -> tuple[str, str]:
        """Return the two labels that Zeta contrasts, by default the two with the most texts."""
        known = own_references(self.snapshot, self.partition).labels
        counts = Counter(known[text] for text in self.texts if text in known)
        labels = {fold(label): label for label in counts}
        for typed in self.view.between:
            if fold(typed) not in labels:
                cause = f'no undisputed text has it under "{self.partition}"'
                raise InputError(f'Label "{typed}"', cause, suggest(typed, counts))
        pair = [labels[fold(side)] for side in self.view.between] or [
            n for n, _ in counts.most_common(2)
        ]
        if len(set(pair)) < 2:
            raise InputError("Zeta", "it needs two different labels", "Label texts with two.")
        return pair[0], pair[1]

    def zeta(self, progress: Progress = silent) -> Zeta:
        """Return the Zeta contrast between the two sides, computing it only once."""
        if self._zeta is None:
            known = own_references(self.snapshot, self.partition).labels
            asked = known, self.sides(), self.family, self.view.segment
            self._zeta = zeta_between(self.corpus, self.texts, *asked, progress)
        return self._zeta

    def drawn(self, progress: Progress = silent) -> "Exploration":
        """Compute everything that the view's picture needs, and return this exploration."""
        if (kind := self.view.kind) == "zeta":
            self.zeta(progress)
        elif kind == "tree":
            _ = self.tree
        else:
            _ = self.distances, kind == "map" or self.projection
        return self

    def tested(self, progress: Progress = silent) -> "Exploration":
        """Compute the picture and, for a tree, test its branches. Return this exploration.

        The tests measure the branches' support and how well the tree follows each partition. They
        take longer than drawing the tree.
        """
        if self.drawn(progress).view.kind == "tree":
            seed, alpha = self.snapshot.manifest.seed, self.snapshot.manifest.thresholds.alpha
            results = {}
            for done, (name, labels) in enumerate(self.sheet.items()):
                progress("Shuffling the labels", done, len(self.sheet))
                results[name] = following(
                    self.table, self.tree, labels, seed, alpha, self._authors(name)
                )
            self.followings = {name: result for name, result in results.items() if result}
            self.support = self.table.support(self.view.method, self.lengths, seed, progress)
        return self

    def _authors(self, partition: str) -> AuthorGroups | None:
        """Return the groups that keep a partition from passing on the style of its authors."""
        if (column := self.snapshot.author_column) is None or column == partition:
            return None
        labels = {t: self.sheet[partition][t] for t in self.texts if t in self.sheet[partition]}
        return author_groups(labels, column, self.sheet[column], self.corpus.work)

    def settled(self) -> ViewEntry:
        """Return the view with its defaults filled in, and without the keys its kind ignores."""
        view, keys = self.view, {"kind": self.view.kind, "partition": self.partition}
        if view.kind == "zeta":
            specific: dict[str, Any] = {"between": self.sides(), "segment": view.segment}
        else:
            specific = {"mfw": view.mfw or self.asked[0], "culling": view.culling}
            specific["method"] = None if view.kind == "pca" else view.method
        return view_of(**keys, **specific, texts=view.texts, features=view.features)


def keep_view(snapshot: Snapshot, view: ViewEntry) -> Change:
    """Return the edit that adds a view to the report, or removes it if it is already there."""
    draft = Draft(snapshot.folder)
    if view in draft.manifest.view:
        del draft["view"][draft.manifest.view.index(view)]
        what = f"drop a {view.kind} view from the report"
    else:
        entry = {"kind": view.kind} | view.model_dump(mode="json", exclude_defaults=True)
        draft.setdefault("view", []).append(entry)
        what = f"keep a {view.kind} view for the report"
    return Change.edit(what, settings=draft.patches())


def kept_views(snapshot: Snapshot, progress: Progress = silent) -> list[Exploration | InputError]:
    """Compute and test each view kept for the report. A view that fails is given as its error."""

    def made(view: ViewEntry) -> Exploration:
        return Exploration(snapshot, view).tested(progress)

    return [attempt(partial(made, view)) for view in snapshot.manifest.view]
