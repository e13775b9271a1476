"""This module finds in the journal the joints, which are the places at which texts were split."""

from workbench.study.manifest.entries import TextSettings
from workbench.study.store.history import History
from workbench.text.places import Joint

Bounds = tuple[Joint | None, Joint | None]


def bounds_of(settings: TextSettings, history: History) -> dict[str, Bounds]:
    """Return the joints that the two ends of `tokens` stand for, for each part of a split text."""
    whole = {each.id: history.origin.get(each.id, each.id) for each in settings.text}
    parts = [(each, each.tokens) for each in settings.text if each.tokens]
    joints = dict(history.joints)
    for entry, (start, _) in parts:
        if older := history.older_splits.get(entry.id):
            citation, was_whole = older
            joints.setdefault((whole[entry.id], start), Joint(entry.opens or "", citation, True))
            end = max(stop for other, (_, stop) in parts if whole[other.id] == whole[entry.id])
            if was_whole:
                joints.setdefault((whole[entry.id], end), Joint(first_release=True))
    found = {
        entry.id: (joints.get((whole[entry.id], start)), joints.get((whole[entry.id], stop)))
        for entry, (start, stop) in parts
    }
    return {id: bounds for id, bounds in found.items() if any(bounds)}
