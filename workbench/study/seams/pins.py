"""Pinned seams and splits. They live in the journal, where undoing one is an entry too."""

from contextlib import suppress
from typing import Annotated, Literal
from uuid import uuid4

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from workbench.analysis.features.corpus import SMALLEST_BLOCK
from workbench.errors import InputError
from workbench.study.manifest.file import edit_manifest
from workbench.study.seams import splits
from workbench.study.seams.scanned import ScannedText, subjects
from workbench.study.seams.scans import Localization, Query
from workbench.study.store.journal import Entry
from workbench.study.study import Study
from workbench.study.texts.catalogue import StudyText

_WITNESS = 6  # words kept with a pin, to tell if the text has shifted under it

Token = Annotated[int, Field(ge=0, lt=10**9)]


class _Act(BaseModel, frozen=True):
    id: str = Field(default_factory=lambda: uuid4().hex[:12])
    time: str = ""


class Pin(_Act, frozen=True):
    """`text` is the unsplit text, and tokens count from its start, so that splits move no pin."""

    event: Literal["pin"] = "pin"
    text: str
    token: Token
    length: Token  # of what was on screen
    citation: str
    words: list[str]
    note: str
    partition: str | None
    between: tuple[str, str] | None
    axis: str
    family: str | None
    window: Token
    step: Token


class Unpin(_Act, frozen=True):
    event: Literal["unpin"] = "unpin"
    pin: str


class Split(_Act, frozen=True):
    event: Literal["split"] = "split"
    text: str
    second: str
    citation: str
    title: str  # this and `tokens` as they stood in the entry
    tokens: tuple[Token, Token] | None


class Undo(_Act, frozen=True):
    event: Literal["seam_undo"] = "seam_undo"
    undoes: str


Act = Pin | Unpin | Split | Undo
_ACT: TypeAdapter[Act] = TypeAdapter(Annotated[Act, Field(discriminator="event")])


class Pins:
    """The study's pins and splits as they stand in the journal at this moment."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self._acts: dict[str, Pin | Unpin | Split] = {}
        self._parent: dict[str, str] = {}
        for entry in study.journal.entries("pin", "unpin", "split", "seam_undo"):
            with suppress(ValidationError):  # an entry spoilt by hand is passed over
                self._take(_ACT.validate_python(entry))

    def _take(self, act: Act) -> None:
        if isinstance(act, Undo):
            if isinstance(undone := self._acts.pop(act.undoes, None), Split):
                self._parent.pop(undone.second, None)
            return
        self._acts[act.id] = act
        if isinstance(act, Split):
            self._parent[act.second] = self.origin(act.text)

    def origin(self, text: str) -> str:
        return self._parent.get(text, text)

    @property
    def all(self) -> list[Pin]:
        gone = {act.pin for act in self._acts.values() if isinstance(act, Unpin)}
        pins = (act for act in self._acts.values() if isinstance(act, Pin) and act.id not in gone)
        return sorted(pins, key=lambda pin: (pin.text, pin.token))

    def place(self, pin: Pin) -> tuple[StudyText, int] | None:
        """The part that a pin is now in, and its token there. None if the text has changed."""
        for id in (pin.text, *(part for part, whole in self._parent.items() if whole == pin.text)):
            if text := self.study.catalogue.texts.get(id):
                start, stop = splits.extent(text)
                words = text.text.words(pin.token - start, pin.token - start + len(pin.words))
                if start <= pin.token < stop and words == pin.words[: len(words)]:
                    return text, pin.token - start
        return None

    def within(self, subject: ScannedText) -> dict[int, Pin]:
        """By token."""
        starts = dict(zip(subject.ids, subject.edges, strict=False))
        places = ((pin, place) for pin in self.all if (place := self.place(pin)))
        return {starts[part.id] + at: pin for pin, (part, at) in places if part.id in starts}

    def view(self, pin: Pin) -> tuple[Query, int]:
        """The curve that a pin was set on, and its token there. After a split, the whole work."""
        catalogue = self.study.catalogue
        if (place := self.place(pin)) is None or place[0].id not in catalogue.usable():
            cause = "the text has changed or gone since it was pinned"
            raise InputError(pin.text, cause, "Pin the place again.")
        part, token = place
        holding = [subject for subject in subjects(catalogue).values() if part.id in subject.ids]
        subject = holding[0 if len(part.text) == pin.length else -1]
        axis = pin.axis, pin.family, pin.window, pin.step
        query = Query(subject.id, pin.between, pin.partition, *axis)
        return query, subject.edges[subject.ids.index(part.id)] + token

    def pin(self, seen: Localization, token: int, note: str) -> None:
        part, at = seen.text.part_at(token)
        pin = Pin(
            text=self.origin(part.id),
            token=splits.extent(part)[0] + at,
            length=len(seen.scan.tokens),
            citation=part.text.cite(at),
            words=part.text.words(at, at + _WITNESS),
            note=note,
            partition=seen.training.partition,
            between=seen.pair if seen.training.reference.rivals == 1 else None,
            axis=seen.axis,
            family=seen.family,
            window=seen.scan.windows.size,
            step=seen.scan.windows.step,
        )
        self._record(pin)

    def unpin(self, pin: Pin) -> None:
        self._record(Unpin(pin=pin.id))

    def split(self, text: StudyText, token: int) -> str:
        """Cut a text before a token, and return the second part's id. Both keep its labels."""
        if not SMALLEST_BLOCK <= token <= len(text.text) - SMALLEST_BLOCK:
            cause = f"a part of under {SMALLEST_BLOCK} tokens cannot be measured"
            raise InputError(text.id, cause, "Split it further from its ends.")
        study, second = self.study, splits.free_id(self.study, text.id)
        title = text.title if text.piece else text.entry.title
        citation = text.text.cite(token)
        split = Split(
            text=text.id, second=second, citation=citation, title=title, tokens=text.entry.tokens
        )
        summary = f"{text.id} was split at {citation}; the second part is {second}."
        with (
            study.journal.recording(**_fields(split), summary=summary),
            edit_manifest(study.folder) as document,
        ):
            splits.split_entry(study, document, text, token, second)
        self._take(split)
        study.labels.copy(text.id, [second])
        return second

    def undo(self) -> Pin | Unpin | Split | None:
        """Take back the last pin, unpinning or split, and return it."""
        if (last := next(reversed(self._acts.values()), None)) is None:
            return None
        undo, study = Undo(undoes=last.id), self.study
        if not isinstance(last, Split):
            self._record(undo)
            return last
        summary = f"{last.text} and {last.second}, split at {last.citation}, were joined again."
        with (
            study.journal.recording(**_fields(undo), summary=summary),
            edit_manifest(study.folder) as document,
        ):
            before = last.model_dump(mode="json", include=set(splits.RESTORED))
            splits.join_entries(document, last.text, last.second, before)
        self._take(undo)
        if last.second in study.labels.ids:
            for partition in study.labels.analyst:
                study.labels.set(partition, last.second, None)
        return last

    def _record(self, act: Act) -> None:
        self.study.journal.append(**_fields(act))
        self._take(act)


def _fields(act: Act) -> Entry:
    return act.model_dump(mode="json", exclude={"time"})
