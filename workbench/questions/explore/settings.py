"""This module resolves a view's settings against a study, and keeps a view for the report."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from workbench.analysis.features.spec import WORDS
from workbench.analysis.references.author_groups import AuthorGroups, author_groups
from workbench.errors import InputError, attempt, suggest
from workbench.study.labels.sheets import WORK
from workbench.study.manifest.file import explain
from workbench.study.manifest.patches import Draft
from workbench.study.manifest.views import DATING_KINDS, ViewEntry, list_lengths_of
from workbench.study.references.own import own_references
from workbench.study.selection import fold, known
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change

USUAL_LENGTH = 500


def view_of(**keys: Any) -> ViewEntry:
    """Validate the settings of an exploratory analysis, and return them as a `[[view]]` entry.

    A key whose value is None is left out. Invalid settings raise InputError.
    """
    try:
        return ViewEntry.model_validate({key: v for key, v in keys.items() if v is not None})
    except ValidationError as error:
        raise explain(error, "The settings") from error


class ViewSettings:
    """This resolves a `[[view]]` entry of study.toml into its texts, features and labels.

    A view is an exploratory analysis, such as a tree. Only the selected texts in the commonest
    language are used. They are sorted by id, so that the order of the files cannot change a result.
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

    def _partition(self) -> str | None:
        """Return the column of labels by which the texts are marked, or None if there is none.

        It is the column that the view names. Failing that, a column with the labels in
        `view.between` is preferred, and then the column that the study tests.
        """
        if self.view.partition:
            return known(self.view.partition, self.sheet)
        names = attempt(self.snapshot.names_partition)
        order = sorted(self.sheet, key=lambda name: name != names)
        wanted = set(map(fold, self.view.between))
        having = (name for name in order if wanted <= set(map(fold, self.sheet[name].values())))
        return next(having, order[0] if order else None)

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

    def author_groups(self, partition: str) -> AuthorGroups | None:
        """Group the texts by author, for a test of the column of labels `partition`.

        A label such as gender could otherwise pass only because each author has a style. Return
        None if the study has no other column of authors, or if no grouping is needed.
        """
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


def kept_views(snapshot: Snapshot) -> list[ViewEntry]:
    """Return the views of likeness that study.toml keeps. Those of time are another question's."""
    return [view for view in snapshot.manifest.view if view.kind not in DATING_KINDS]


def keep_view(snapshot: Snapshot, view: ViewEntry) -> Change:
    """Return the edit that adds a view to the report, or removes it if it is already there."""
    draft, article = Draft(snapshot.folder), "an" if view.kind == "order" else "a"
    if view in draft.manifest.view:
        del draft["view"][draft.manifest.view.index(view)]
        what = f"drop {article} {view.kind} view from the report"
    else:
        entry = {"kind": view.kind} | view.model_dump(mode="json", exclude_defaults=True)
        draft.setdefault("view", []).append(entry)
        what = f"keep {article} {view.kind} view for the report"
    return Change.edit(what, settings=draft.patches())
