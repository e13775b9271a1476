"""What every pane has from the app, and what the app asks of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, cast

from textual.containers import Vertical

from workbench.analysis.protocol.series import Series
from workbench.errors import InputError
from workbench.report.render.plain import plain
from workbench.study.study import Study
from workbench.tui.runner import Runner
from workbench.tui.widgets.table import Table

if TYPE_CHECKING:
    from workbench.tui.app import Workbench


class Pane(Vertical):
    """A tab. It is mounted when first shown, after the study has loaded.

    Its BINDINGS fill the key line (those with `show`), the help and the palette; a binding's
    `tooltip` is its longer wording there. A subclass's docstring opens its help.
    """

    DEFAULT_CSS = "Pane { height: 1fr; }"

    def __init__(self, place: dict[str, Any] | None = None) -> None:
        super().__init__()
        self.left_at = place or {}
        """What `place` gave when the study was last closed. Trust none of it."""

    @property
    def workbench(self) -> "Workbench":
        return cast("Workbench", self.app)

    @property
    def study(self) -> Study:
        return self.workbench.study

    @property
    def runner(self) -> Runner:
        return self.workbench.runner

    @property
    def series(self) -> Series | None:
        """The latest figures. They fit the labels on screen only if `current`."""
        return self.workbench.series

    @property
    def current(self) -> bool:
        return self.workbench.current

    def update(self) -> None:
        """The texts, labels or study.toml have changed, or the pane is new."""

    def show_figures(self) -> None:
        """`series` or `current` has changed. Also called after every `update`."""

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

    def changed(self) -> None:
        """Call after editing the study: study.toml is read again if need be, and all reruns."""
        self.workbench.changed()

    def tell(self, message: str | InputError) -> None:
        if isinstance(message, InputError):
            self.notify(plain(str(message)), severity="error", timeout=10, markup=False)
        else:
            self.notify(plain(message), markup=False)

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Round an edit of the study: a refusal is shown, and a success reruns the figures."""
        try:
            yield
        except InputError as error:
            self.tell(error)
        else:
            self.changed()
