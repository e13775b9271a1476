"""This module tracks the partition and the texts that the Labels tab's keys apply to."""

from typing import Any

from workbench.study.labels.edits import set_label
from workbench.tui.panes.base import Pane
from workbench.tui.widgets.table import Table


class SheetPane(Pane):
    """This base of the Labels tab holds the current partition, the table and the marked texts."""

    def __init__(self, place: dict[str, Any] | None = None) -> None:
        super().__init__(place)
        self.partition = str(self.left_at.get("partition", ""))
        self.selected: set[str] = set()
        self.meanings: dict[str, str] = {}
        self.table = Table("There are no texts yet.")

    @property
    def chosen(self) -> list[str]:
        """These are the texts that an edit applies to: the marked ones, or else the cursor's."""
        marked = [text for text in self.table.all_keys if text in self.selected]
        return marked or list(filter(None, [self.table.key]))

    @property
    def column(self) -> dict[str, str]:
        """These are the analyst's labels in the current partition, by text."""
        return self.snapshot.labels.analyst.get(self.partition, {})

    def action_give(self, label: str) -> None:
        if (texts := self.chosen) and self.has_partition():
            self.edit(set_label, self.partition, texts, label, then=lambda _: self.selected.clear())

    def has_partition(self) -> bool:
        """Return whether there is a current partition. If not, tell the user how to add one."""
        if not self.partition:
            self.tell("There is no column of labels yet. Press a, and add a new column.")
        return bool(self.partition)
