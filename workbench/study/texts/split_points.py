"""This module finds in the journal the joints, which are the places at which texts were split."""

from workbench.study.manifest.entries import TextSettings
from workbench.study.migrate import older_joints
from workbench.study.store.history import History
from workbench.text.places import Joint

Bounds = tuple[Joint | None, Joint | None]


def bounds_of(settings: TextSettings, history: History) -> dict[str, Bounds]:
    """Return, by id, the recorded split points at the start and end of each part of a split text.

    An end with no recorded point is None. A point keeps its part on the same words if the text's
    tokens shift.
    """
    whole = {text.id: history.origin.get(text.id, text.id) for text in settings.text}
    parts = [(text, text.tokens) for text in settings.text if text.tokens]
    joints = older_joints(settings.text, whole, history.older_splits) | history.joints
    by_id = {
        entry.id: (joints.get((whole[entry.id], start)), joints.get((whole[entry.id], stop)))
        for entry, (start, stop) in parts
    }
    return {id: bounds for id, bounds in by_id.items() if any(bounds)}
