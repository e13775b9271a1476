"""This module words the question of whether style follows the labels."""

from workbench.questions.topics import Topic
from workbench.study.snapshot import Snapshot


def style_question(snapshot: Snapshot) -> str:
    """Return the question of whether style follows the labels, naming any target's partition."""
    if not snapshot.targets:
        return Topic.STYLE
    return f"Does the style follow {snapshot.targets[0].names}?"
