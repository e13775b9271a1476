"""The study's state is all that a pane is told about the open study."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from workbench.analysis.protocol.series import Series
from workbench.questions.section import naming
from workbench.questions.topics import Topic
from workbench.study.snapshot import Snapshot
from workbench.tui.naming import Naming


class Said(NamedTuple):
    """This is an answer that a tab has given, with the warnings that stood beside it."""

    said: str
    warnings: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class StudyState:
    """This is the study as it is on screen. The app gives its panes a new one at every change."""

    snapshot: Snapshot
    series: Series | None  # the latest figures of the control series, which may be out of date
    current: bool  # the series fits the snapshot
    caveat: str  # why the series cannot be relied on, or "" if it is current
    answers: Mapping[Topic, Said]  # what each tab last said of this snapshot
    names: Naming
    warnings: Sequence[str]  # all that bear on the series
    text_warnings: Sequence[str]  # those of them that are about the texts

    def warnings_about(self, *texts: str) -> list[str]:
        """Return the study's warnings that name one of these texts."""
        return [*naming(self.text_warnings, texts)]
