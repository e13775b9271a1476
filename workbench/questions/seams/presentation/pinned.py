"""This module reports the pinned seams and the divisions that were kept for the report."""

from collections.abc import Iterator, Sequence

from workbench.errors import InputError
from workbench.questions.seams.pins import CheckedPin
from workbench.questions.seams.presentation import hands, words
from workbench.questions.seams.presentation.figure import curve_figure
from workbench.questions.seams.presentation.findings import (
    division_parts,
    seam_sentences,
    trust_sentences,
)
from workbench.questions.seams.result import Localization
from workbench.render.parts import Figure, Heading, Json, Part


def pinned_parts(pins: Sequence[CheckedPin], pictures: bool = True) -> Iterator[Part]:
    """Yield a report section for each place that the user marked (pinned) as a change of author.

    A mark is only the user's opinion, so the section says whether the search finds a change there.
    With `pictures`, it has a figure of the text's curve.
    """
    for checked in pins:
        pin = checked.pin
        yield Heading(f"A pinned seam in {pin.text}: {pin.citation}")
        yield f"Pinned on {pin.time[:10]}" + (f": {pin.note}" if pin.note else ".")
        if isinstance(checked.place, InputError):
            yield f"It cannot be drawn. {checked.place}"
            continue
        seen, token = checked.place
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
    """Yield a report section for each saved search for who wrote which part, or why it failed."""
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


def pin_json(checked: CheckedPin) -> Json:
    """Return a pin as JSON data, with a note of whether a seam is detected near it."""
    keys, place = {"text", "token", "citation", "note", "time", "between", "axis"}, checked.place
    detected = None if isinstance(place, InputError) else bool(place[0].scan.seam_near(place[1]))
    return {**checked.pin.model_dump(mode="json", include=keys), "detected": detected}
