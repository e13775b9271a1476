"""This module says in a sentence or two who wrote which part of a text."""

from workbench.questions.seams.presentation import hands
from workbench.questions.seams.presentation.words import alarm_rate, usual_rate
from workbench.questions.seams.result import Localization


def division_answer(seen: Localization) -> str:
    """Return the answer to who wrote which part of a text, with the error rate if it is divided."""
    family = seen.training.known.family
    said = f"{seen.text.title}{f', by {family.name}' if family else ''}. {hands.answer(seen)}"
    if not seen.scan.seams:
        return said
    if seen.unreferenced:
        rate = usual_rate(seen)
    else:
        rate = (
            "the search fails on known works" if seen.axis_fails else alarm_rate(seen.false_alarms)
        )
    caveat = (
        " Their editions differ in spelling, which was set aside." if seen.editions_differ else ""
    )
    return f"{said} {rate[0].upper()}{rate[1:]}.{caveat}"
