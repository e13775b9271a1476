"""Pinned seams. They live in the journal, and stay on their words when a text is split."""

from dataclasses import fields, replace
from datetime import UTC, datetime
from uuid import uuid4

from workbench.errors import InputError
from workbench.questions.seams.request import LocalizeRequest
from workbench.questions.seams.scanned import ScannedText, subjects
from workbench.questions.seams.scans import Localization
from workbench.study.pins import locate_pin, pins_of
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change, Pin
from workbench.study.texts.splits import extent

_WITNESS = 6  # words kept with a pin, to follow it if the text shifts under it


def pins_within(snapshot: Snapshot, text: ScannedText) -> dict[int, Pin]:
    """By token."""
    starts = dict(zip(text.ids, text.edges, strict=False))
    places = ((pin, place) for pin in pins_of(snapshot) if (place := locate_pin(snapshot, pin)))
    return {starts[part.id] + at: pin for pin, (part, at) in places if part.id in starts}


def pinned_view(snapshot: Snapshot, pin: Pin) -> tuple[LocalizeRequest, int]:
    """The curve that a pin was set on, and its token there. After a split, the whole work."""
    if (place := locate_pin(snapshot, pin)) is None or place[
        0
    ].id not in snapshot.catalogue.usable():
        cause = "the text has changed or gone since it was pinned"
        raise InputError(pin.text, cause, "Pin the place again.")
    part, token = place
    holding = [each for each in subjects(snapshot.catalogue).values() if part.id in each.ids]
    text = min(holding, key=lambda each: abs(each.edges[-1] - pin.length))
    query = replace(
        LocalizeRequest(**pin.model_dump(include={each.name for each in fields(LocalizeRequest)})),
        text=text.id,
    )
    return query, text.edges[text.ids.index(part.id)] + token


def add_pin(snapshot: Snapshot, seen: Localization, token: int, note: str) -> Change:
    (part, at), reference = seen.text.part_at(token), seen.training.reference
    pin = Pin(
        id=uuid4().hex[:12],
        time=datetime.now(UTC).isoformat(timespec="seconds"),
        text=snapshot.history.origin.get(part.id, part.id),
        token=extent(part)[0] + at,
        length=len(seen.scan.tokens),
        citation=part.text.cite(at),
        words=part.text.words(at, at + _WITNESS),
        note=note,
        partition=seen.training.partition,
        between=seen.pair if reference.rivals == 1 and not reference.among else None,
        axis=seen.axis,
        family=seen.family,
        window=seen.scan.windows.size,
        step=seen.scan.windows.step,
        among=seen.query.among,
        no_references=seen.unreferenced and not seen.query.among,
        hands=seen.query.hands,
        by=seen.query.by,
        against=seen.query.against,
    )
    return Change.edit(f"pin {pin.text} at {pin.citation}", pinned=pin)


def remove_pin(snapshot: Snapshot, pin: Pin) -> Change:
    return Change.edit(f"unpin {pin.text} at {pin.citation}", unpinned=pin)
