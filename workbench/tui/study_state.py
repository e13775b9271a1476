"""The study's state is all that a pane is told about the open study."""

from collections.abc import Mapping
from dataclasses import dataclass

from workbench.analysis.protocol.series import Series
from workbench.questions.topics import Topic
from workbench.study.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class StudyState:
    """This is the study as it is on screen. The app gives its panes a new one at every change."""

    snapshot: Snapshot
    series: Series | None  # the latest figures of the control series, which may be out of date
    current: bool  # the series fits the snapshot
    caveat: str  # why the series cannot be relied on, or "" if it is current
    answers: Mapping[Topic, str]  # what each tab last said of this snapshot
