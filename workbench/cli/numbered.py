"""This module asks, at a terminal, whether numbered texts are the parts of one work."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from workbench.console import common
from workbench.render.plain import one_line

if TYPE_CHECKING:
    from workbench.study.importing.numbering import NumberedSeries
    from workbench.study.importing.works import SeriesAnswer

NumberedOption = Annotated[
    Literal["parts", "works"] | None,
    typer.Option(
        metavar="parts|works",
        case_sensitive=False,
        help="What files such as Hound_01 and Hound_02 are, where their names do not tell:"
        " parts of one work, or separate works.",
    ),
]
_KEYS = "p: parts of one work, w: separate works, Enter: decide later"


def answers_about(
    unclear: Sequence["NumberedSeries"], given: "SeriesAnswer | None"
) -> dict[str, "SeriesAnswer"]:
    """Return whether each numbered series is "parts" or "works", keyed by its first text's id.

    The answer `given` by the option applies to every series. Without one, the user is asked if
    there is a terminal. A series with no answer is left out.
    """
    from workbench.report.starting import numbered_question

    answers: dict[str, SeriesAnswer] = {}
    meanings: dict[str, SeriesAnswer] = {"p": "parts", "w": "works"}
    for place, series in enumerate(unclear):
        if given:
            answers[series.ids[0]] = given
        elif common.has_terminal():
            left = len(unclear) - place
            print(one_line(numbered_question(series)))
            typed = _typed(_KEYS + (f", P or W: the same for all {left}" if left > 1 else ""))
            if typed:
                answers[series.ids[0]] = meanings[typed.lower()]
            if typed.isupper():
                given = meanings[typed.lower()]
    return answers


def _typed(keys: str) -> str:
    while True:
        try:
            typed = input(f"  {keys} > ").strip()
        except EOFError:
            return ""
        if typed in ("", "p", "w", "P", "W"):
            return typed
        if typed.lower() in ("parts", "works"):
            return typed.lower()[0]
