"""This module finds in the journal the joints, which are the places at which texts were split."""

from workbench.study.manifest.entries import TextSettings
from workbench.study.store.history import History
from workbench.text.places import Joint

Bounds = tuple[Joint | None, Joint | None]


def bounds_of(settings: TextSettings, history: History) -> dict[str, Bounds]:
    """Return the joints that the two ends of `tokens` stand for, for each part of a split text."""
    whole = {text.id: history.origin.get(text.id, text.id) for text in settings.text}
    parts = [(text, text.tokens) for text in settings.text if text.tokens]
    joints = dict(history.joints)
    for entry, (start, _) in parts:
        if older := history.older_splits.get(entry.id):
            citation, was_whole = older
            joints.setdefault((whole[entry.id], start), Joint(entry.opens or "", citation, True))
            end = max(stop for other, (_, stop) in parts if whole[other.id] == whole[entry.id])
            if was_whole:
                joints.setdefault((whole[entry.id], end), Joint(first_release=True))
    by_id = {
        entry.id: (joints.get((whole[entry.id], start)), joints.get((whole[entry.id], stop)))
        for entry, (start, stop) in parts
    }
    return {id: bounds for id, bounds in by_id.items() if any(bounds)}
