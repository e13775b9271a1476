"""This module reads and writes the tables of common words' habits that ship for five languages."""

import csv
from functools import cache

import numpy as np

from workbench.analysis.seams.language_profile import Habits
from workbench.study.bundled.studies import corpora_folder

FOLDER = corpora_folder() / "profiles"
_COLUMNS = "mean", "noise", "drift", "within", "between"


@cache
def packaged_habits(language: str) -> Habits | None:
    """Return the table for the language with this code, or None if the package has none."""
    with (FOLDER / "languages.csv").open(encoding="utf-8") as file:
        if (about := {row["language"]: row for row in csv.DictReader(file)}.get(language)) is None:
            return None
    _, *rows = csv.reader((FOLDER / f"{language}.csv").read_text("utf-8").splitlines())
    figures = np.array([row[1:] for row in rows], float)
    columns = dict(zip(_COLUMNS, figures.T, strict=False))
    return Habits(
        words=tuple(row[0] for row in rows),
        directions=figures[:, len(_COLUMNS) :],
        coverage=float(about["coverage"]),
        kinship=float(about["kinship"]),
        **columns,
    )


def habits_rows(habits: Habits) -> list[list[str]]:
    """Return a table of habits as the rows of its file, with a header."""
    numbers = range(1, habits.directions.shape[1] + 1)
    figures = np.column_stack([getattr(habits, name) for name in _COLUMNS]).tolist()
    rows = (
        [word, *(f"{x:.5g}" for x in of_word), *(f"{round(x, 2) + 0:g}" for x in directions)]
        for word, of_word, directions in zip(habits.words, figures, habits.directions, strict=True)
    )
    return [["word", *_COLUMNS, *(f"direction {number}" for number in numbers)], *rows]
