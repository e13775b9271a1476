"""This module reads pins and splits in the form in which the first release journalled them.

That release undid pins and splits separately from edits to labels.
"""

from workbench.study.store.events import Change, Pin
from workbench.study.store.journal import Entry

Done = list[tuple[int, Change]]


def older_edit(entry: Entry, done: Done) -> Change | None:
    """Convert a pin, unpin, split or undo of the first release to a change, or return None."""
    match entry:
        case {"event": "pin"}:
            pin = Pin.model_validate(entry)
            return Change.edit(f"pin {pin.text} at {pin.citation}", pinned=pin)
        case {"event": "unpin", "pin": id}:
            pins = (change.pinned for _, change in done if change.pinned and change.pinned.id == id)
            return next((Change.edit(f"unpin {pin.text}", unpinned=pin) for pin in pins), None)
        case {"event": "split", "text": text, "second": second}:
            # It has no patches, only what the text's title and tokens were before.
            before = [(("text", key), entry.get(key) or None, None) for key in ("title", "tokens")]
            summary = entry.get("summary", "")
            return Change.edit(
                f"split {text}", split=(text, second), settings=before, summary=summary
            )
        case {"event": "seam_undo"}:
            inverses = (change.inverse() for _, change in reversed(done) if change.event == "edit")
            return next((change.model_copy(update={"how": "undo"}) for change in inverses), None)
    return None


def older_undo(done: Done, undo: Change) -> Done:
    """Return the list of edits without the last one that is of the same kind as the undo."""
    last = max((step for step, change in done if change.event == undo.event), default=0)
    return [(step, change) for step, change in done if step != last]
