"""This module asks the user to select texts by their labels, or the features to count."""

from collections.abc import Callable, Mapping, Sequence

from workbench.questions.wording import family_words
from workbench.study.snapshot import Snapshot
from workbench.tui.dialogs import Choose, ChooseMany
from workbench.tui.panes.base import Pane


def ask_for_labels(
    pane: Pane,
    what: str,
    now: Mapping[str, Sequence[str]],
    then: Callable[[dict[str, list[str]]], object],
) -> None:
    """Ask for a partition and then some of its labels, and pass the selection to `then`.

    If no partition or no label is chosen, the selection is empty, which means all texts.
    """
    sheet = pane.snapshot.labels.analyst

    def labels(name: str) -> None:
        if not name:
            then({})
            return
        options = {label: label for label in sorted(set(sheet[name].values()))}
        dialog = ChooseMany(f"Take {what} from", options, now.get(name, ()))
        pane.ask(dialog, lambda kept: then({name: kept} if kept else {}))

    pane.ask(Choose(f"Limit {what} by", {"": "No limit", **{n: n for n in sheet}}), labels)


def features_dialog(snapshot: Snapshot, usual: str, now: str | None) -> Choose:
    """Return the dialog that offers a study's features by name.

    `usual` describes those that a tab counts by default, for which the answer is "".
    """
    families = snapshot.families.by_name
    named = {name: f"{name}: {family_words(family)}" for name, family in families.items()}
    return Choose("Count which features?", {"": usual, **named}, now)
