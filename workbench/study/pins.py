"""Pinned seams and splits. They live in the journal, where undoing one is an entry too."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal
from uuid import uuid4

import numpy as np
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from workbench.analysis.arrays import Ints
from workbench.analysis.corpus import SMALLEST_BLOCK
from workbench.errors import InputError
from workbench.study import splits
from workbench.study.journal import Entry
from workbench.study.manifest import edit_manifest
from workbench.study.seams import Localization, Query, localize_tokens, named_text
from workbench.study.seams_reference import References
from workbench.study.shelf import Shelf, ShelfText
from workbench.study.study import Study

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
    extent: tuple[Token, Token]  # of the part that was on screen
    citation: str
    words: list[str]
    note: str
    partition: str | None
    between: tuple[str, str] | None
    axis: str
    family: str | None
    window: Token
    step: Token

    def query(self, text: str) -> Query:
        axis = self.axis, self.family, self.window, self.step
        return Query(text, self.between, self.partition, *axis)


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

    def place(self, pin: Pin) -> tuple[ShelfText, int] | None:
        """The part that a pin is now in, and its token there. None if the text has changed."""
        for id in (pin.text, *(part for part, whole in self._parent.items() if whole == pin.text)):
            if text := self.study.shelf.texts.get(id):
                start, stop = splits.extent(text)
                words = text.text.words(pin.token - start, pin.token - start + len(pin.words))
                if start <= pin.token < stop and words == pin.words[: len(words)]:
                    return text, pin.token - start
        return None

    def located(self, pin: Pin) -> tuple[ShelfText, int]:
        if (place := self.place(pin)) is None or place[0].id not in self.study.shelf.usable():
            cause = "the text has changed or gone since it was pinned"
            raise InputError(pin.text, cause, "Pin the place again.")
        return place

    def within(self, text: str) -> dict[int, Pin]:
        """By token."""
        places = ((pin, self.place(pin)) for pin in self.all if pin.text == self.origin(text))
        return {place[1]: pin for pin, place in places if place and place[0].id == text}

    def pin(self, seen: Localization, token: int, note: str) -> None:
        text, scan = seen.text, seen.scan
        start, stop = splits.extent(text)
        pin = Pin(
            text=self.origin(text.id),
            token=start + token,
            extent=(start, stop),
            citation=text.text.cite(token),
            words=text.text.words(token, token + _WITNESS),
            note=note,
            partition=seen.comparison.partition,
            between=seen.pair,
            axis=seen.axis,
            family=seen.family,
            window=scan.windows.size,
            step=scan.windows.step,
        )
        self._record(pin)

    def unpin(self, pin: Pin) -> None:
        self._record(Unpin(pin=pin.id))

    def split(self, text: ShelfText, token: int) -> str:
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

    def revisit(self, pin: Pin) -> tuple[Localization, int]:
        """The curve that a pin was set on, under today's labels, and the pin's token in it."""
        text, references = self.located(pin)[0], References(self.study)
        tokens = references.scanner.corpus.tokens[text.id]
        if splits.extent(text) != pin.extent:
            text, tokens = self._rejoined(text, pin.extent)
        seen = localize_tokens(references, text, tokens, pin.query(text.id))
        return seen, pin.token - pin.extent[0]

    def _rejoined(self, part: ShelfText, extent: tuple[int, int]) -> tuple[ShelfText, Ints]:
        study = self.study
        entry = part.entry.model_copy(update={"tokens": extent, "opens": None})
        reading = study.manifest.model_copy(update={"text": (entry,)})
        whole = named_text(Shelf(study.folder, reading, study.journal).load(), part.id)
        codes = {word: code for code, word in enumerate(study.corpus().types)}
        if not codes.keys() >= set(whole.text.types):
            raise InputError(part.id, "the rest of it is no longer in the study", "Restore it.")
        tokens = np.array([codes[word] for word in whole.text.types], np.int32)[whole.text.tokens]
        return replace(whole, title=re.sub(r"(, part [12])+$", "", whole.title)), tokens


def _fields(act: Act) -> Entry:
    return act.model_dump(mode="json", exclude={"time"})
