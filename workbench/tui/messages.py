"""These are the messages by which a pane asks the app to act. `StudyApp` handles them all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from textual.message import Message
from textual.screen import ModalScreen

from workbench.errors import InputError
from workbench.questions.runner import Runner
from workbench.questions.topics import Topic
from workbench.study.store.outputs import Output
from workbench.study.study import Study


@dataclass
class Tell(Message):
    """Show the user a short notice, or an error."""

    notice: str | InputError


@dataclass
class OpenScreen(Message):
    """Open a dialog or a page, and pass `then` its answer, which is None if it was cancelled."""

    screen: ModalScreen[Any]
    then: Callable[[Any], object]


class CloseScreens(Message):
    """Close every dialog and page, and go back to the tab."""


@dataclass
class Write(Message):
    """Run `work`, which writes to the study, after all earlier writes. `then` gets its result."""

    work: Callable[[Study], Any]
    then: Callable[[Any], object] | None = None


@dataclass
class Reload(Message):
    """Compute the figures again, after reading every file again if `afresh`."""

    afresh: bool = False


@dataclass
class ResultsShown(Message):
    """Note in the journal that the results which this runner has given are now on the screen."""

    runner: Runner


@dataclass
class Answered(Message):
    """Give the Home tab this sentence as the latest answer to a question."""

    topic: Topic
    answer: str


@dataclass
class Export(Message):
    """Ask for a file with one of these endings, suggesting `name`, and run `write` on it."""

    what: str
    name: str
    endings: Sequence[str]
    write: Callable[[Output, Runner], object]


@dataclass
class FileRead(Message):
    """Remember that this file outside the study was an input, so that no export replaces it."""

    path: Path


@dataclass
class HandOver(Message):
    """Close the app, and then run this in the same terminal."""

    afterwards: Callable[[], object]


@dataclass
class GoToTab(Message):
    """Show the tab with this number, turned to a question if it answers several."""

    number: int
    topic: Topic | None = None


class JobsChanged(Message):
    """Redraw the status line, since one of a pane's jobs has begun, made progress or ended."""
