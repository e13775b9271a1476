"""A section is all that one question puts into the report."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum

from workbench.questions.runner import Runner
from workbench.render.parts import Caution, Json, Lead, Part

MOST_ANSWERS = 3  # to one question, on the first page


class Precedence(IntEnum):
    """This says how surely a section's question is the one that the study was made to answer."""

    NAMED_TEXTS = 0  # the user asked it of particular texts
    STUDY = 1  # the user asked it of the whole study
    OVERVIEW = 2  # it only describes the texts
    UNASKED = 3  # it comes with every study, and has no answer


class Section:
    """A subclass asks its questions when it is made. Its methods then only word the results.

    Every method is optional, and a section with no parts is left out of the report.
    """

    title: str = ""
    """This is the question as a scholar would ask it, and heads the section."""
    precedence = Precedence.OVERVIEW
    """The report takes its sections in this order."""
    METHOD_TITLE: str = ""
    """This heads the section's account of its method, in place of `title`."""
    TABLE_NAMES: tuple[str, ...] = ()
    """These patterns match the keys of `tables`, so that a clash with an input is refused early."""
    BIBLIOGRAPHY: tuple[str, ...] = ()
    """These are entries for the works that `method` may cite, each as "Surname, I. (year). …"."""

    def __init__(self, runner: Runner) -> None:
        self.snapshot = runner.snapshot

    def answers(self) -> Iterable[str]:
        """Give each result in a sentence or two, followed by a `Caution` for each warning on it."""
        return ()

    def first_page(self) -> list[Part]:
        """Return what the report's first page says of this question: its first few answers."""
        cautions: dict[str, list[Part]] = {}
        for sentence in filter(None, self.answers()):
            if not isinstance(sentence, Caution):
                following = cautions.setdefault(sentence, [])
            elif sentence not in following:
                following.append(sentence)
        answers = list(cautions)
        parts = [p for answer in answers[:MOST_ANSWERS] for p in (Lead(answer), *cautions[answer])]
        if more := len(answers[MOST_ANSWERS:]):
            parts.append(f"The section on this question has {more:,} more.")
        return parts

    def limits(self) -> Sequence[str]:
        """Return a paragraph on each thing that this section's answers cannot show."""
        return ()

    def parts(self, pictures: bool) -> Iterable[Part]:
        """Give the body of the section. It may have figures only if `pictures` is true.

        Its tables must be the same either way, so that they have one number in every format.
        """
        return ()

    def details(self) -> Iterable[Part]:
        """Give the tables and evidence that belong at the end of the report."""
        return ()

    def method(self) -> list[str]:
        """Return paragraphs from which a reader could compute this section's results again."""
        return []

    def json(self) -> Json:
        """Return the keys that this question adds to the JSON report."""
        return {}

    def tables(self) -> dict[str, bytes]:
        """Return further CSV files for `report --tables`, by their names without the ending.

        Each `Grid` of the section is written already. `csv_bytes` in `study/labels/sheets.py`
        encodes rows safely.
        """
        return {}


def naming(warnings: Iterable[str], texts: Iterable[str]) -> list[Caution]:
    """Return those of a study's warnings that name any of these texts."""
    ids = "|".join(map(re.escape, texts))
    pattern = re.compile(rf"(?<![\w-])(?:{ids})(?![\w-])")
    return [Caution(warning) for warning in warnings if ids and pattern.search(warning)]
