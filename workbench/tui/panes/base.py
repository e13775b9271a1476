"""What every pane has from the app, and what the app asks of it."""

from collections.abc import Callable
from typing import Any

from textual.containers import Vertical

from workbench.study.snapshot import Snapshot
from workbench.study.study import Arguments, E
from workbench.tui.session import StudyApp
from workbench.tui.widgets.table import Table


class Pane(Vertical):
    """A tab. It is mounted when first shown, after the study has loaded.

    Its BINDINGS fill the key line (those with `show`), the help and the palette; a binding's
    `tooltip` is its longer wording there. A subclass's docstring opens its help.
    """

    DEFAULT_CSS = """
    Pane { height: 1fr; }
    Pane .lead { height: auto; max-height: 4; padding: 0 1; background: $panel; }
    """
    TERMS: tuple[str, ...] = ()
    """Those of the glossary that this tab uses."""

    app: StudyApp

    def __init__(self, place: dict[str, Any] | None = None) -> None:
        super().__init__()
        self.left_at = place or {}
        """What `place` gave when the study was last closed. Trust none of it."""

    @property
    def snapshot(self) -> Snapshot:
        """The study as it is on screen. Hand this to a job, which may not ask for it later."""
        return self.app.snapshot

    def update(self) -> None:
        """The texts, labels or study.toml have changed, or the pane is new."""

    def show_figures(self) -> None:
        """The app's `series`, `current` or journal has changed. It follows every `update` too."""

    def leave(self) -> None:
        """Another tab is being shown."""

    def explain(self) -> str:
        """What the figure under the cursor means, in a sentence or two."""
        return ""

    def place(self) -> dict[str, Any]:
        """Where the user is, as JSON, to come back to as `left_at`."""
        return self.left_at

    def copy_text(self) -> str | None:
        """What `y` copies: by default the table that has the focus."""
        focused = self.app.focused
        return focused.as_text() if isinstance(focused, Table) else None

    def take_focus(self) -> None:
        inside = (
            widget for widget in self.screen.focus_chain if self in widget.ancestors_with_self
        )
        self.screen.set_focus(next(inside, None))

    def edit(
        self,
        make: Callable[[Snapshot, *Arguments], E],
        *arguments: *Arguments,
        then: Callable[[E], object] | None = None,
    ) -> None:
        """Have an edit saved. A refusal is shown, and a change reruns the figures."""
        study = self.app.study
        self.app.write(lambda: study.edit(make, *arguments), then)
