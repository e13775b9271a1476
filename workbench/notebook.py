"""Opening and running a study from Python. `workbench` exports these names."""

import os
from pathlib import Path
from typing import Any

from workbench.errors import InputError
from workbench.report.files import Report
from workbench.report.protocol.series import series_lines, series_rows
from workbench.report.protocol.verdict import state
from workbench.report.record import rebuilding
from workbench.study.protocol.plans import EDITING_PERMUTATIONS
from workbench.study.protocol.series import control_series, series_shown
from workbench.study.snapshot import Snapshot
from workbench.study.study import Study

__all__ = ["InputError", "OpenStudy", "Results", "open_study"]


class Results:
    """The control series and the verdict, as they stood when the study was run."""

    def __init__(self, study: Study, report: Report) -> None:
        self._study, self._report = study, report
        self._data = report.as_json()

    @property
    def answer(self) -> str | None:
        """names, other, both or undecidable; None if the study has no target."""
        verdict = self._report.series.verdict
        return verdict.answer if verdict else None

    def to_dict(self) -> dict[str, Any]:
        """What the JSON report holds."""
        return self._data

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write the report as HTML, Markdown or JSON, by the file's ending."""
        if rebuilding(self._report.snapshot, self._report.permutations) != self._data["rebuild"]:
            cause = "the study has changed since these results were computed"
            raise InputError(str(path), cause, "Run it again, and write the new results.")
        self._report.write(self._study, Path(path))

    def __repr__(self) -> str:
        series = self._report.series
        statement = state(series)
        lines = series_lines(series_rows(series), 100)
        return "\n".join([*lines, *([statement.sentence] if statement else [])])


class OpenStudy:
    """A study folder. Each call sees study.toml and the label sheets as they stand on disk."""

    def __init__(self, study: Study) -> None:
        self._study = study

    def _current(self) -> Snapshot:
        return self._study.load().snapshot

    def tokens(self) -> dict[str, list[str]]:
        """Each usable text's normalised tokens: a corpus for `workbench.operation_axis`."""
        corpus = self._current().instrument.corpus
        word = corpus.types.__getitem__
        return {text: list(map(word, tokens.tolist())) for text, tokens in corpus.tokens.items()}

    def labels(self) -> dict[str, dict[str, str]]:
        """The analyst's labels, by partition and text. A text left open is absent."""
        return {name: dict(labels) for name, labels in self._current().labels.analyst.items()}

    def run(self, permutations: int = EDITING_PERMUTATIONS) -> Results:
        """Run the control series. The journal notes that results were shown."""
        series = control_series(snapshot := self._current(), permutations)
        snapshot = self._study.record_shown(snapshot, series_shown(series))
        return Results(self._study, Report.of(self._study, snapshot, series, permutations))


def open_study(folder: str | os.PathLike[str]) -> OpenStudy:
    """Read a study's texts and labels. Raises InputError if there is no valid study there."""
    return OpenStudy(Study(folder).load())
