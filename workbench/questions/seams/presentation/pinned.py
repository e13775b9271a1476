"""This module reports the pinned seams and the divisions that were kept for the report."""

from collections.abc import Iterator, Sequence

from workbench.errors import InputError
from workbench.questions.seams.pins import pinned_view
from workbench.questions.seams.presentation import hands, words
from workbench.questions.seams.presentation.figure import curve_figure
from workbench.questions.seams.presentation.findings import (
    division_parts,
    seam_sentences,
    trust_sentences,
)
from workbench.questions.seams.scans import Localization, localize
from workbench.render.parts import Figure, Heading, Json, Part
from workbench.study.pins import pins_of
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Pin


def pinned_parts(snapshot: Snapshot, pictures: bool = True) -> Iterator[Part]:
    """Yield a report section for each pinned seam, with its curve and whether detection agrees.

    A pin is only the user's opinion.
    """
    for pin in pins_of(snapshot):
        yield Heading(f"A pinned seam in {pin.text}: {pin.citation}")
        yield f"Pinned on {pin.time[:10]}" + (f": {pin.note}" if pin.note else ".")
        try:
            query, token = pinned_view(snapshot, pin)
            seen = localize(snapshot, query)
        except InputError as error:
            yield f"It cannot be drawn. {error}"
            continue
        seen = seen.calibrated()
        title = f"{seen.text.title} · {words.heading(seen)}"
        yield Figure(curve_figure(seen, "svg", [token]).decode(), title) if pictures else title
        if seam := seen.scan.seam_near(token):
            yield f"Detection agrees, with a seam at {words.position(seen.text.text, seam.token)}."
            yield from seam_sentences(seen, seam)
        else:
            yield "No seam is detected here." if seen.scan.seams else words.no_seam(seen)
        yield from filter(None, [hands.headline(seen)])
        yield from (*division_parts(seen), *trust_sentences(seen))


def divisions_parts(kept: Sequence[Localization | InputError], pictures: bool) -> Iterator[Part]:
    """Yield a report section for each kept division, or the reason why it cannot be made."""
    for seen in kept:
        if isinstance(seen, InputError):
            yield f"A division that was kept cannot be made. {seen}"
            continue
        yield Heading(seen.text.title)
        yield hands.answer(seen)
        if pictures:
            yield Figure(
                curve_figure(seen, "svg", []).decode(), f"{seen.text.title} · {words.heading(seen)}"
            )
        yield from (*division_parts(seen), *trust_sentences(seen))


def pinned_json(snapshot: Snapshot) -> list[Json]:
    """Return the pins as JSON data, each with a note of whether a seam is detected near it."""
    return [_pin_json(snapshot, pin) for pin in pins_of(snapshot)]


def _pin_json(snapshot: Snapshot, pin: Pin) -> Json:
    keys = {"text", "token", "citation", "note", "time", "between", "axis"}
    try:
        query, token = pinned_view(snapshot, pin)
        seen = localize(snapshot, query)
    except InputError:
        detected = None
    else:
        detected = seen.scan.seam_near(token) is not None
    return {**pin.model_dump(mode="json", include=keys), "detected": detected}
