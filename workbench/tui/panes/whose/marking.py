"""This module lets the reader of a text mark a passage of it, to ask about that passage alone."""

from collections.abc import Callable

from workbench.study.texts.loading import StudyText
from workbench.text.ranges import range_of
from workbench.tui.actions import Action, bindings
from workbench.tui.panes.base import Pane
from workbench.tui.panes.corpus.pager import PAGE, Pager


class MarkingPager(Pager):
    """This screen shows a text, in which [ and ] mark the first and the last page of a passage."""

    ACTIONS = (
        Action("begin", "Begin the passage at the top of this page", "["),
        Action("finish", "End the passage at the foot of this page", "]"),
        *Pager.ACTIONS,
    )
    BINDINGS = bindings(ACTIONS)
    KEYS = "[ begin at this page's top · ] end at its foot · ←→ page · a actions · esc back"

    def __init__(self, pane: Pane, text: StudyText, marked: Callable[[str], object]) -> None:
        """Show the text from its start. `marked` is called with the passage's range."""
        super().__init__(pane, text)
        self._marked, self._first = marked, 0

    def action_begin(self) -> None:
        self._first = self.start
        self.notify(f"The passage begins at {self.text.cite(self.start)}.", markup=False)

    def action_finish(self) -> None:
        if (stop := min(self.start + PAGE, len(self.text))) <= self._first:
            self.notify("The passage begins after this page.")
            return
        self.dismiss()
        self._marked(range_of(self.text, self._first, stop))
