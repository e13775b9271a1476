"""Which partition and texts the Labels tab's keys apply to."""

from typing import Any

from workbench.study.labels.edits import set_label
from workbench.tui.panes.base import Pane
from workbench.tui.widgets.table import Table


class SheetPane(Pane):
    def __init__(self, place: dict[str, Any] | None = None) -> None:
        super().__init__(place)
        self.partition = str(self.left_at.get("partition", ""))
        self.selected: set[str] = set()
        self.meanings: dict[str, str] = {}
        self.table = Table("No text matches. Press / and clear the words.")

    @property
    def chosen(self) -> list[str]:
        """The texts that an edit applies to."""
        marked = [text for text in self.table.keys if text in self.selected]
        return marked or list(filter(None, [self.table.key]))

    @property
    def column(self) -> dict[str, str]:
        return self.snapshot.labels.analyst.get(self.partition, {})

    def action_give(self, label: str) -> None:
        if (texts := self.chosen) and self.has_partition():
            self.edit(set_label, self.partition, texts, label, then=lambda _: self.selected.clear())

    def has_partition(self) -> bool:
        if not self.partition:
            self.app.tell("There is no partition yet. Press N to add one.")
        return bool(self.partition)
