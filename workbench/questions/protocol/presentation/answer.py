"""This module words the question of whether style follows the labels."""

from collections.abc import Iterator

from workbench.analysis.protocol.series import CONTROLS, Series
from workbench.questions.protocol.presentation.details import separation_sentence
from workbench.questions.topics import Topic
from workbench.questions.wording import count
from workbench.study.snapshot import Snapshot


def style_question(snapshot: Snapshot) -> str:
    """Return the question of whether style follows the labels, naming any target's partition."""
    if not snapshot.targets:
        return Topic.STYLE
    return f"Does the style follow {snapshot.targets[0].names}?"


def runs_answers(series: Series) -> Iterator[str]:
    """Yield the result of each test that is no control, and how many of the controls passed."""
    for run in series.runs:
        if run.separation and run.plan.role not in CONTROLS:
            yield f"{run.plan.name}. {separation_sentence(run.separation)}"
    if passed := [run.passed for run in series.runs if run.passed is not None]:
        yield f"Of {count(len(passed), 'control')} on known authors, {sum(passed)} passed."
