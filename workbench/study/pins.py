"""This module finds pins, the places that a user has marked, in the texts as they now are.

A pin stays on its words when a text is split, cleaned or read more exactly.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from workbench.study.migrate import as_now_read
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Pin
from workbench.study.texts.loading import StudyText
from workbench.study.texts.splits import extent
from workbench.text.places import locate
from workbench.text.spelling import speller


def pins_of(snapshot: Snapshot) -> list[Pin]:
    return sorted(snapshot.history.pins.values(), key=lambda pin: (pin.text, pin.token))


def locate_pin(snapshot: Snapshot, pin: Pin) -> tuple[StudyText, int] | None:
    """Return the text that a pin is now in and its token there, or None if its words are gone."""
    parts = (part for part, whole in snapshot.history.origin.items() if whole == pin.text)
    texts = list(filter(None, map(snapshot.catalogue.texts.get, (pin.text, *parts))))
    for text in texts:
        start, stop = extent(text)
        words = text.text.words(token := pin.token - start, token + len(pin.words))
        is_there = start <= pin.token < stop and words == pin.words[: len(words)]
        if is_there and _is_as_cited(pin, text, token):
            return text, token
    for exactly in (True, False):
        found = [
            (not _is_as_cited(pin, text, at), abs(text.start + at - pin.token), at, text)
            for text in texts
            if (at := _place(pin, text, exactly)) is not None
        ]
        if found:
            *_, token, text = min(found, key=lambda candidate: candidate[:2])
            return text, token
        if exactly and (place := next(_across_splits(pin, texts), None)):
            return place
    return None


def _is_as_cited(pin: Pin, text: StudyText, token: int) -> bool:
    """Return whether a token is in the pin's line or other unit, or the pin has only a number."""
    unit = pin.citation.rpartition(", ")[2]
    return unit.startswith("token ") or text.text.cite(token).endswith(unit)


def _across_splits(pin: Pin, texts: Sequence[StudyText]) -> Iterator[tuple[StudyText, int]]:
    """Yield each part, with a token, at whose end a pin's words start and run on into the next."""
    for first, second in pairwise(sorted(texts, key=extent)):
        words = [speller(first.text.language, {}).normal[word] for word in pin.words]
        for size in range(1, len(words)):
            at = len(first.text) - size
            if first.text.words(at) + second.text.words(0, len(words) - size) == words:
                yield first, at


def _place(pin: Pin, text: StudyText, exactly: bool) -> int | None:
    near = pin.token - text.start
    words = as_now_read(" ".join(pin.words), text.text, text.encoding, near)
    return locate(text.text, words, near, exactly, pin.citation)
