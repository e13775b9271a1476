"""This module says in a sentence or two who wrote which part of a text."""

from collections.abc import Iterator

from workbench.questions.seams.presentation import hands
from workbench.questions.seams.presentation.words import alarm_rate, spelling_sentences, usual_rate
from workbench.questions.seams.result import Localization
from workbench.questions.wording import count, joined


def division_answer(seen: Localization) -> str:
    """Return the answer to who wrote which part of a text, with the error rate if it is divided."""
    family = seen.training.known.family
    said = f"{seen.text.title}{f', by {family.name}' if family else ''}. {hands.answer(seen)}"
    if not seen.scan.seams:
        return said
    if seen.unreferenced:
        rate = usual_rate(seen)
    else:
        rate = "the search fails on known works" if seen.axis_fails else _wrongly_divided(seen)
    caveat = (
        " Their editions differ in spelling, which was set aside." if seen.editions_differ else ""
    )
    return f"{said} {rate[0].upper()}{rate[1:]}.{caveat}"


def _wrongly_divided(seen: Localization) -> str:
    if not ((alarms := seen.false_alarms) and alarms.stretches):
        return alarm_rate(alarms)
    tried = count(alarms.stretches, "text")
    wrong = len(alarms.alarms) or "none"
    few = ", but those are too few to judge by" * alarms.borrowed
    return f"tried on {tried} by one hand, the search wrongly divides {wrong}{few}"


def division_cautions(seen: Localization) -> Iterator[str]:
    """Yield whatever could spoil the answer to who wrote which part of a text."""
    if seen.axis_fails and seen.scan.seams:
        yield "The same search fails on works whose hands are known, so its seams prove little."
    if seen.unreferenced and seen.scan.seams:
        named = seen.training.known.hands
        yield (
            "This is no proof of a second author: a change of genre, narrator or subject can "
            "divide a text as well. "
            + (
                f"{joined(named)} only names the part nearest those works."
                if named
                else "To name the hands, add works by each."
            )
        )
    if seen.editions_differ:
        yield from spelling_sentences(seen)
    yield from (f"Left out. {error}" for error in seen.left_out)
