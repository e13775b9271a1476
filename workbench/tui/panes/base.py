"""This module defines what every pane has. A pane is told the state, and replies by messages."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from rich.console import RenderableType
from textual.containers import Vertical
from textual.message import Message
from textual.screen import ModalScreen

from workbench.errors import InputError
from workbench.progress import Progress
from workbench.questions.runner import Runner
from workbench.questions.topics import Topic
from workbench.study.snapshot import Snapshot
from workbench.study.study import Arguments, E
from workbench.tui.actions import Action
from workbench.tui.dialogs import Read
from workbench.tui.jobs import Jobs
from workbench.tui.messages import JobsChanged, OpenScreen, ResultsShown, Tell, Write
from workbench.tui.naming import Naming
from workbench.tui.study_state import StudyState
from workbench.tui.widgets.answer import Answer
from workbench.tui.widgets.table import Table

T = TypeVar("T")


class Pane(Vertical):
    """A pane is one tab. It is mounted when first shown, after the study has loaded.

    Its ACTIONS, and those of the widgets inside it that have the focus, fill the menu, the line of
    keys and the help. A subclass's docstring opens its help.
    """

    ACTIONS: Sequence[Action] = ()
    TERMS: tuple[str, ...] = ()
    """These are the terms of the glossary that this tab uses."""

    state: StudyState

    def __init__(self, place: dict[str, Any] | None = None) -> None:
        super().__init__()
        self.left_at = place or {}
        """This is what `place` gave when the study was last closed. None of it can be trusted."""
        self.jobs = Jobs(self, lambda: self.send(JobsChanged()), self.tell)

    @property
    def snapshot(self) -> Snapshot:
        """This is the study as it is on screen. A job must be handed it when it starts."""
        return self.state.snapshot

    @property
    def names(self) -> Naming:
        """This gives the texts' titles and the labels' colours."""
        return self.state.names

    def receive(self, state: StudyState) -> None:
        """Take in the study's state. The app then calls `update` or `show_figures` if need be."""
        self.state = state

    def update(self) -> None:
        """Redraw, because the pane is new or the texts, labels or study.toml have changed."""

    def show_figures(self) -> None:
        """Redraw, as the control series or the journal has changed. It also follows `update`."""

    def turn_to(self, topic: Topic) -> None:
        """Show this question, if the tab answers several. The pane may not be mounted yet."""

    def leave(self) -> None:
        """Do whatever is due before another tab is shown."""

    def explain(self) -> str:
        """Say in a sentence or two what the figure under the cursor means."""
        return ""

    def warnings(self) -> Sequence[str]:
        """Return the warnings that stand beside the answer on screen."""
        shown = (a for a in self.query(Answer) if a.parent and a.parent.display)
        return [warning for answer in shown for warning in answer.warnings]

    def subject(self) -> str:
        """Name the thing under the cursor, to which the menu's actions apply."""
        return ""

    def text_at_cursor(self) -> str | None:
        """Return the id of the text under the cursor, if there is one."""
        return None

    def words_shown(self) -> Sequence[str]:
        """Return the words that the tab now gives as evidence, to be offered for a concordance."""
        return ()

    def go_to_token(self, text: str, token: int) -> bool:
        """Move to a place in a text, and return False if this tab is not showing that text."""
        return False

    def place(self) -> dict[str, Any]:
        """Return where the user is, as JSON data that will come back as `left_at`."""
        return self.left_at

    def copy_text(self) -> str | None:
        """Return what `y` copies, which by default is the table that has the focus."""
        focused = self.screen.focused
        return focused.as_text() if isinstance(focused, Table) else None

    def take_focus(self) -> None:
        """Give the focus to the first of this pane's widgets that can have it."""
        inside = (
            widget for widget in self.screen.focus_chain if self in widget.ancestors_with_self
        )
        self.screen.set_focus(next(inside, None))

    def send(self, message: Message) -> None:
        """Send a message up to the app."""
        # A message stops at its sender, which is otherwise whichever widget's code is running.
        self.post_message(message.set_sender(self))

    def tell(self, notice: str | InputError) -> None:
        """Have the app show a short notice, or an error."""
        self.send(Tell(notice))

    def open(self, screen: ModalScreen[Any]) -> None:
        """Have the app show a screen that gives no answer."""
        self.send(OpenScreen(screen, lambda _: None))

    def read(self, title: str, content: RenderableType) -> None:
        """Have the app show something long on the whole screen."""
        self.open(Read(title, content))

    def ask(self, dialog: ModalScreen[T | None], then: Callable[[T], object]) -> None:
        """Have the app open a dialog, and pass its answer to `then` unless it is cancelled."""
        self.send(OpenScreen(dialog, lambda answer: None if answer is None else then(answer)))

    async def answer_to(self, dialog: ModalScreen[T | None]) -> T | None:
        """Have the app open a dialog, and wait for its answer, which is None if it is cancelled."""
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self.send(OpenScreen(dialog, answer.set_result))
        return await answer

    def edit(
        self,
        make: Callable[[Snapshot, *Arguments], E],
        *arguments: *Arguments,
        then: Callable[[E], object] | None = None,
    ) -> None:
        """Have an edit saved. A refusal is shown, and a change reruns the figures."""
        self.send(Write(lambda study: study.edit(make, *arguments), then))

    def run_job(
        self,
        name: str,
        work: Callable[[Runner], T],
        done: Callable[[T], object],
        failed: Callable[[InputError], object] | None = None,
        cancelled: Callable[[], object] | None = None,
    ) -> None:
        """Run `work` with a runner off the UI thread, and journal its results once they are shown.

        The callbacks are those of `Jobs.start`.
        """
        snapshot = self.snapshot

        def asking(progress: Progress) -> tuple[Runner, T]:
            return (runner := Runner(snapshot, progress)), work(runner)

        def shown(outcome: tuple[Runner, T]) -> None:
            self.send(ResultsShown(outcome[0]))
            done(outcome[1])

        self.jobs.start(name, asking, shown, failed, cancelled)

    def show_early(self, runner: Runner, show: Callable[[], object]) -> None:
        """From inside a job, have a result drawn and journalled before the job has ended."""

        def shown() -> None:
            self.send(ResultsShown(runner))
            show()

        self.jobs.post(shown)

    def on_unmount(self) -> None:
        self.jobs.close()
