"""A section is all that one question puts into the report."""

from collections.abc import Iterable

from workbench.questions.runner import Runner
from workbench.render.parts import Json, Lead, Part

_MOST_ANSWERS = 3  # to one question, on the first page


class Section:
    """A subclass asks its questions when it is made. Its methods then only word the results.

    Every method is optional, and a section with no parts is left out of the report.
    """

    title: str = ""
    """This is the question as a scholar would ask it, and heads the section."""
    TABLE_NAMES: tuple[str, ...] = ()
    """These patterns match the keys of `tables`, so that a clash with an input is refused early."""
    BIBLIOGRAPHY: tuple[str, ...] = ()
    """These are entries for the works that `method` may cite, each as "Surname, I. (year). …"."""

    def __init__(self, runner: Runner) -> None:
        self.snapshot = runner.snapshot

    def answers(self) -> Iterable[str]:
        """Give each result in a sentence or two."""
        return ()

    def first_page(self) -> list[Part]:
        """Return what the report's first page says of this question: its first few answers."""
        answers = list(dict.fromkeys(filter(None, self.answers())))
        parts: list[Part] = [Lead(answer) for answer in answers[:_MOST_ANSWERS]]
        if more := len(answers[_MOST_ANSWERS:]):
            parts.append(f"The report has {more:,} more.")
        return parts

    def parts(self, pictures: bool) -> Iterable[Part]:
        """Give the body of the section. It may have figures only if `pictures` is true."""
        return ()

    def details(self, pictures: bool) -> Iterable[Part]:
        """Give the tables and evidence that belong at the end of the report."""
        return ()

    def method(self) -> str:
        """Return a quotable paragraph on how the results were computed, or "" if there are none."""
        return ""

    def json(self) -> Json:
        """Return the keys that this question adds to the JSON report."""
        return {}

    def tables(self) -> dict[str, bytes]:
        """Return further CSV files for `report --tables`, by their names without the ending.

        Each `Grid` of the section is written already. `csv_bytes` in `study/labels/sheets.py`
        encodes rows safely.
        """
        return {}
