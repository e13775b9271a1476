"""This module finds pins, the places that a user has marked, in the texts as they now are.

A pin stays on its words when a text is split.
"""

from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Pin
from workbench.study.texts.loading import StudyText
from workbench.study.texts.splits import extent
from workbench.text.places import locate


def pins_of(snapshot: Snapshot) -> list[Pin]:
    return sorted(snapshot.history.pins.values(), key=lambda pin: (pin.text, pin.token))


def locate_pin(snapshot: Snapshot, pin: Pin) -> tuple[StudyText, int] | None:
    """Return the text that a pin is now in and its token there, or None if its words are gone."""
    parts = (part for part, whole in snapshot.history.origin.items() if whole == pin.text)
    texts = list(filter(None, map(snapshot.catalogue.texts.get, (pin.text, *parts))))
    for text in texts:
        start, stop = extent(text)
        words = text.text.words(pin.token - start, pin.token - start + len(pin.words))
        if start <= pin.token < stop and words == pin.words[: len(words)]:
            return text, pin.token - start
    for exactly in (True, False):
        found = [
            (abs(text.start + at - pin.token), at, text)
            for text in texts
            if (at := locate(text.text, " ".join(pin.words), pin.token - text.start, exactly))
            is not None
        ]
        if found:
            _, token, text = min(found, key=lambda candidate: candidate[0])
            return text, token
    return None
