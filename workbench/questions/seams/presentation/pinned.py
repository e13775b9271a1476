"""This module reports the pinned seams and the divisions that were kept for the report."""

from collections.abc import Iterator, Sequence

from workbench.analysis.seams.axes import AxisKind
from workbench.errors import InputError
from workbench.questions.seams.pins import CheckedPin
from workbench.questions.seams.presentation import hands, words
from workbench.questions.seams.presentation.answer import division_cautions
from workbench.questions.seams.presentation.figure import curve_figure, map_figure
from workbench.questions.seams.presentation.findings import (
    seam_sentences,
    trust_sentences,
)
from workbench.questions.seams.result import Localization
from workbench.render.parts import Caution, Figure, Heading, Json, Part

_WIDTH = 76


def pinned_parts(pins: Sequence[CheckedPin], pictures: bool = True) -> Iterator[Part]:
    """Yield a report section for each place that the user marked (pinned) as a change of author.

    A mark is only the user's opinion, so the section says whether the search finds a change there.
    With `pictures`, it has a figure of the text's curve.
    """
    for checked in pins:
        pin = checked.pin
        yield Heading(f"A place marked in {pin.text}: {pin.citation}")
        yield f"The analyst marked it as a change of hand on {pin.time[:10]}" + (
            f": {pin.note}" if pin.note else "."
        )
        if isinstance(checked.place, InputError):
            yield f"It cannot be drawn. {checked.place}"
            continue
        seen, token = checked.place
        yield from [_curve(seen, [token])] if pictures else ()
        if seam := seen.scan.seam_near(token):
            yield f"The search agrees, with a seam at {words.position(seen.text.text, seam.token)}."
            yield from seam_sentences(seen, seam)
        else:
            yield "The search finds no seam here." if seen.scan.seams else words.no_seam(seen)
        yield from filter(None, [hands.headline(seen)])
        yield from _evidence(seen, pictures)


def divisions_parts(kept: Sequence[Localization | InputError], pictures: bool) -> Iterator[Part]:
    """Yield a report section for each saved search for who wrote which part, or why it failed."""
    for seen in kept:
        if isinstance(seen, InputError):
            yield f"A division that was kept cannot be made. {seen}"
            continue
        yield Heading(seen.text.title)
        yield hands.answer(seen)
        yield from [_curve(seen, [])] if pictures else ()
        yield from _evidence(seen, pictures)


def _curve(seen: Localization, pins: Sequence[int]) -> Figure:
    top, bottom = words.poles(seen)
    caption = (
        f"The style of {seen.text.title} from its start to its end. Each point of the curve is a "
        f"window of {seen.scan.windows.size:,} words. Above 0 it is more like {top}, and below 0 "
        f"more like {bottom}."
    )
    if seen.axis is not AxisKind.CONTRAST:
        caption += f" The measure drawn is: {words.axis_title(seen)}."
    if seen.text.text.boundaries():
        caption += " Its acts, books or chapters are marked along the top."
    if seen.bands:
        caption += " Each hatched band holds 90% of the windows of one hand's known works."
    if seen.scan.seams:
        caption += " Upright lines are seams, and the strip below gives each stretch's hand."
    return Figure(curve_figure(seen, "svg", pins, titled=False).decode(), caption=caption)


def _evidence(seen: Localization, pictures: bool) -> Iterator[Part]:
    """Yield how far to trust a search, and then its tables and its map of scenes or chapters."""
    cautions = list(division_cautions(seen))
    yield from map(Caution, cautions)
    yield from filter(None, [hands.scholar_sentence(seen)])
    yield " ".join(sentence for sentence in trust_sentences(seen) if sentence not in cautions)
    if seen.division and seen.scan.seams:
        yield hands.stretch_grid(seen, seen.division)
    if units := seen.units:
        yield hands.unit_grid(seen, units)
        if pictures:
            svg = map_figure(seen, units, "svg").decode()
            yield Figure(svg, caption=hands.map_caption(seen, units))
        else:
            yield hands.resemblance_map(seen, units, _WIDTH)


def pin_json(checked: CheckedPin) -> Json:
    """Return a pin as JSON data, with a note of whether a seam is detected near it."""
    keys, place = {"text", "token", "citation", "note", "time", "between", "axis"}, checked.place
    detected = None if isinstance(place, InputError) else bool(place[0].scan.seam_near(place[1]))
    return {**checked.pin.model_dump(mode="json", include=keys), "detected": detected}
