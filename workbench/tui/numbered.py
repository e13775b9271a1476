"""This module asks the user whether numbered texts are the parts of one work."""

from collections.abc import Callable, Sequence

from workbench.report.starting import numbered_question
from workbench.study.importing.numbering import NumberedSeries
from workbench.study.importing.works import SeriesAnswer
from workbench.tui.dialogs import Choose

_MEANINGS: dict[str, SeriesAnswer] = {"parts": "parts", "works": "works"}


def ask_about_series(
    open_dialog: Callable[[Choose, Callable[[str], object]], object],
    unclear: Sequence[NumberedSeries],
    then: Callable[[dict[str, SeriesAnswer]], object],
) -> None:
    """Ask about each series in turn, and hand on the answers under each one's first id."""
    answers: dict[str, SeriesAnswer] = {}

    def ask(left: Sequence[NumberedSeries]) -> None:
        if not left:
            then(answers)
            return
        options = {"parts": "Parts of one work", "works": "Separate works"}
        if len(left) > 1:
            options["all parts"] = f"Parts, and the same for all {len(left):,} series"
            options["all works"] = f"Separate works, and the same for all {len(left):,} series"
        options["later"] = "Decide later; there is no verdict until then"
        open_dialog(
            Choose(numbered_question(left[0]), options), lambda answer: answered(left, answer)
        )

    def answered(left: Sequence[NumberedSeries], answer: str) -> None:
        count = len(left) if answer.startswith("all ") else 1
        if meaning := _MEANINGS.get(answer.removeprefix("all ")):
            answers.update({series.ids[0]: meaning for series in left[:count]})
        ask(left[count:])

    ask(unclear)
