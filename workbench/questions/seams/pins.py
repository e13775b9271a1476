"""This module sets, removes and tests pins, which mark where the user thinks the author changes.

Pins are kept in the study's journal.
"""

from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime
from functools import partial
from uuid import uuid4

from workbench.errors import InputError, attempt
from workbench.questions.runner import Runner
from workbench.questions.seams.question import localize
from workbench.questions.seams.request import LocalizeRequest
from workbench.questions.seams.result import Localization
from workbench.questions.seams.scanned import ScannedText, subjects
from workbench.study.pins import locate_pin, pins_of
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change, Pin
from workbench.study.texts.splits import extent

_WITNESS = 6  # words kept with a pin, to follow it if the text shifts under it


def pins_within(snapshot: Snapshot, text: ScannedText) -> dict[int, Pin]:
    """Return the places that the user has marked (pinned) in a text, by their token positions."""
    starts = dict(zip(text.ids, text.edges, strict=False))
    places = ((pin, place) for pin in pins_of(snapshot) if (place := locate_pin(snapshot, pin)))
    return {starts[part.id] + at: pin for pin, (part, at) in places if part.id in starts}


def pinned_view(snapshot: Snapshot, pin: Pin) -> tuple[LocalizeRequest, int]:
    """Return the search that was shown when the user marked a place, and that place's token.

    The place is found even if its text has since been split into parts. Raise InputError if the
    text has changed or gone.
    """
    place = locate_pin(snapshot, pin)
    if place is None or place[0].id not in snapshot.catalogue.usable():
        cause = "the text has changed or gone since it was pinned"
        raise InputError(pin.text, cause, "Pin the place again.")
    part, token = place
    holding = [
        subject for subject in subjects(snapshot.catalogue).values() if part.id in subject.ids
    ]
    text = min(holding, key=lambda subject: abs(subject.edges[-1] - pin.length))
    query = replace(
        LocalizeRequest(
            **pin.model_dump(include={field.name for field in fields(LocalizeRequest)})
        ),
        text=text.id,
    )
    return query, text.edges[text.ids.index(part.id)] + token


@dataclass(frozen=True, eq=False)
class CheckedPin:
    """This is a place that the user marked as a change of author, with its search run again.

    `place` holds the search's result and the marked token in it, or why the search failed.
    """

    pin: Pin
    place: tuple[Localization, int] | InputError


def checked_pins(runner: Runner) -> list[CheckedPin]:
    """Repeat the search behind each place that the user marked as a change of author."""

    def search(pin: Pin) -> tuple[Localization, int]:
        query, token = pinned_view(runner.snapshot, pin)
        return localize(runner, query), token

    return [CheckedPin(pin, attempt(partial(search, pin))) for pin in pins_of(runner.snapshot)]


def add_pin(snapshot: Snapshot, seen: Localization, token: int, note: str) -> Change:
    """Return the edit that marks a token as a change of author, with a note.

    The settings of the search `seen` are saved with it, so that the search can be repeated.
    """
    (part, at), known = seen.text.part_at(token), seen.training.known
    pin = Pin(
        id=uuid4().hex[:12],
        time=datetime.now(UTC).isoformat(timespec="seconds"),
        text=snapshot.history.origin.get(part.id, part.id),
        token=extent(part)[0] + at,
        length=seen.scan.length,
        citation=part.text.cite(at),
        words=part.text.words(at, at + _WITNESS),
        note=note,
        partition=seen.training.partition,
        between=seen.pair if known.rivals == 1 and not known.among else None,
        axis=seen.axis.value,
        family=seen.family,
        window=seen.scan.windows.size,
        step=seen.scan.windows.step,
        among=seen.query.among,
        no_references=bool(seen.unreferenced) and not seen.query.among,
        hands=seen.query.hands,
        by=seen.query.by,
        against=seen.query.against,
    )
    return Change.edit(f"pin {pin.text} at {pin.citation}", pinned=pin)


def remove_pin(snapshot: Snapshot, pin: Pin) -> Change:
    """Return the edit that takes a pin away."""
    return Change.edit(f"unpin {pin.text} at {pin.citation}", unpinned=pin)
