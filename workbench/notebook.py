"""This module opens and runs a study from Python. The package `workbench` exports its names."""

import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from workbench.errors import InputError
from workbench.questions.authorship.claim_selection import asked_claims, asked_texts, oddest_first
from workbench.questions.authorship.presentation.json import attribution_json, claim_json
from workbench.questions.authorship.question import ATTRIBUTE, AUTHENTICATE
from workbench.questions.authorship.request import ChoiceRequest, VerificationOptions
from workbench.questions.dating.presentation.json import chronology_json
from workbench.questions.dating.question import DATE
from workbench.questions.dating.result import DatingRequest
from workbench.questions.explore.presentation.export import edge_records
from workbench.questions.explore.presentation.json import view_json
from workbench.questions.explore.question import EXPLORE, FREQUENCIES
from workbench.questions.explore.settings import view_of
from workbench.questions.metre.presentation.json import metre_json
from workbench.questions.metre.question import METRE, MetreRequest
from workbench.questions.protocol.plans import EDITING_PERMUTATIONS
from workbench.questions.protocol.presentation.series import series_lines, series_rows
from workbench.questions.protocol.presentation.verdict import state
from workbench.questions.runner import Batch, Runner
from workbench.questions.samples.presentation.json import curves_json
from workbench.questions.samples.question import SAMPLE_SIZE, SampleSizeRequest
from workbench.questions.seams.presentation.json import localization_json
from workbench.questions.seams.question import localize
from workbench.questions.seams.request import LocalizeRequest
from workbench.report.files import REPORT_FORMATS, Report
from workbench.report.record import rebuilding
from workbench.study.local_paths import without_local_paths
from workbench.study.selection import one_of
from workbench.study.snapshot import Snapshot
from workbench.study.store.outputs import Outputs
from workbench.study.study import Study

__all__ = ["InputError", "OpenStudy", "Results", "open_study"]

T = TypeVar("T")


class Results:
    """These are the control series and the verdict, as they stood when the study was run."""

    def __init__(self, study: Study, report: Report) -> None:
        self._study, self._report = study, report
        self._data = report.as_json()

    @property
    def answer(self) -> str | None:
        """This is "names", "other", "both" or "undecidable", or None if the study has no target."""
        verdict = self._report.series.verdict
        return verdict.answer.value if verdict else None

    def to_dict(self) -> dict[str, Any]:
        """Return all that the JSON report holds."""
        return self._data

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write the report as HTML, Markdown or JSON, by the file's ending."""
        snapshot = self._report.snapshot
        rebuild = without_local_paths(rebuilding(snapshot, self._report.permutations), snapshot)
        if rebuild != self._data["rebuild"]:
            cause = "the study has changed since these results were computed"
            raise InputError(str(path), cause, "Run it again, and write the new results.")
        output = Outputs(self._study.folder).file(Path(path), REPORT_FORMATS)
        self._report.write(self._study, output)

    def __repr__(self) -> str:
        series = self._report.series
        statement = state(series)
        lines = series_lines(series_rows(series), 100)
        return "\n".join([*lines, *([statement.sentence] if statement else [])])


class OpenStudy:
    """This is an opened study. Each call sees study.toml and the label sheets as they now are."""

    def __init__(self, study: Study) -> None:
        self._study = study

    def _current(self) -> Snapshot:
        return self._study.load().snapshot

    def tokens(self) -> dict[str, list[str]]:
        """Return each usable text's tokens, as a corpus for `workbench.operation_axis`."""
        corpus = self._current().prepared.corpus
        word = corpus.types.__getitem__
        return {text: list(map(word, tokens.tolist())) for text, tokens in corpus.tokens.items()}

    def labels(self) -> dict[str, dict[str, str]]:
        """Return the analyst's labels, by partition and text. A text left open is absent."""
        return {name: dict(labels) for name, labels in self._current().labels.analyst.items()}

    @contextmanager
    def _asking(self) -> Iterator[Runner]:
        yield (runner := Runner(self._current()))
        runner.record_shown(self._study)

    def _view(self, kind: str, settings: Mapping[str, Any]) -> dict[str, Any]:
        with self._asking() as runner:
            seen = runner.ask(EXPLORE, view_of(**settings, kind=kind))
        record = dict(view_json(seen)) | ({"edges": edge_records(seen)} if kind == "tree" else {})
        return record | ({"values": np.array(record["values"])} if "values" in record else {})

    def frequencies(self, **settings: Any) -> dict[str, Any]:
        """Return `texts`, `items` and `values` in percent, for the settings of a [[view]]."""
        with self._asking() as runner:
            table = runner.ask(FREQUENCIES, view_of(**settings, kind="map"))
        return {"texts": [*table.about.texts], "items": [*table.items], "values": 100 * table.rates}

    def distances(self, **settings: Any) -> dict[str, Any]:
        """Return a view's `texts`, and the square array of their distances as `values`."""
        return self._view("map", settings)

    def tree(self, **settings: Any) -> dict[str, Any]:
        """Return what `workbench tree --json` prints, and the network's `edges`."""
        return self._view("tree", settings)

    def scatter(self, kind: str = "pca", **settings: Any) -> dict[str, Any]:
        """Return the `texts` of a "pca" or "mds" view, their coordinates and each axis's share."""
        return self._view(one_of(kind, ("pca", "mds"), "Scatter"), settings)

    def zeta(self, first: str, second: str, **settings: Any) -> dict[str, Any]:
        """Return what `workbench zeta --json` prints."""
        return self._view("zeta", {**settings, "between": (first, second)})

    def localize(
        self,
        text: str,
        *,
        between: tuple[str, str] | None = None,
        among: Sequence[str] = (),
        no_references: bool = False,
        hands: int | None = None,
        by: str | None = None,
        partition: str | None = None,
        family: str | None = None,
    ) -> dict[str, Any]:
        """Return what `workbench localize --json` prints."""
        query = LocalizeRequest(
            text,
            between,
            partition,
            family=family,
            among=_several(among),
            no_references=no_references,
            hands=hands,
            by=by,
        )
        with self._asking() as runner:
            return dict(localization_json(localize(runner, query)))

    def authenticate(
        self,
        *texts: str,
        author: str | None = None,
        claimed: str | None = None,
        audit: bool = False,
        names: str | None = None,
        strangers: Mapping[str, Sequence[str]] | None = None,
        family: str | None = None,
        features: str | None = None,
        scorer: str | None = None,
    ) -> list[dict[str, Any]]:
        """Return the `texts` of `workbench authenticate --json`, and warn of any that fail."""
        options = VerificationOptions(names, _selection(strangers), family, scorer, features)
        with self._asking() as runner:
            requests = asked_claims(runner.snapshot, texts, options, author, claimed, audit)
            results = _warned(runner.ask_many(AUTHENTICATE, requests))
        return [
            dict(claim_json(result)) for result in (oddest_first(results) if audit else results)
        ]

    def attribute(
        self,
        *texts: str,
        among: Sequence[str] = (),
        names: str | None = None,
        strangers: Mapping[str, Sequence[str]] | None = None,
        features: str | None = None,
        scorer: str | None = None,
    ) -> list[dict[str, Any]]:
        """Return the `texts` of `workbench attribute --json`, and warn of any that fail."""
        options = VerificationOptions(
            names, _selection(strangers), scorer=scorer, features=features
        )
        with self._asking() as runner:
            chosen = asked_texts(runner.snapshot, texts, names)
            requests = [ChoiceRequest(text, options, _several(among)) for text in chosen]
            results = _warned(runner.ask_many(ATTRIBUTE, requests))
        return [dict(attribution_json(result)) for result in results]

    def date(
        self,
        *texts: str,
        by: str | None = None,
        order: bool = False,
        among: Mapping[str, Sequence[str]] | None = None,
        features: str | None = None,
    ) -> dict[str, Any]:
        """Return what `workbench date --json` prints, and warn of any date that is left out."""
        kind = "order" if order else "timeline"
        view = view_of(kind=kind, partition=by, texts=_selection(among), features=features)
        with self._asking() as runner:
            result = runner.ask(DATE, DatingRequest(view, texts))
        return dict(chronology_json(*_warned(Batch([result], list(result.problems)))))

    def sample_size(
        self, text: str, *, among: Sequence[str] = (), names: str | None = None
    ) -> dict[str, Any]:
        """Return what `workbench sample-size --json` prints."""
        request = SampleSizeRequest(text, names=names, among=_several(among))
        with self._asking() as runner:
            return dict(curves_json([runner.ask(SAMPLE_SIZE, request)]))

    def metre(
        self, text: str, *, author: str | None = None, rescan: bool = False
    ) -> dict[str, Any]:
        """Return what `workbench metre --json` prints."""
        with self._asking() as runner:
            return dict(metre_json(runner.ask(METRE, MetreRequest(text, rescan, author))))

    def run(self, permutations: int = EDITING_PERMUTATIONS) -> Results:
        """Run the control series. The journal notes that results were shown."""
        return Results(self._study, Report.of(self._study, self._current(), permutations))


def _several(names: Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _selection(labels: Mapping[str, Sequence[str]] | None) -> dict[str, tuple[str, ...]]:
    return {partition: _several(chosen) for partition, chosen in (labels or {}).items()}


def _warned(batch: Batch[T]) -> list[T]:
    """Issue a Python warning for each request that failed, and return the others' results."""
    for problem in batch.problems:
        warnings.warn(str(problem), stacklevel=3)
    return batch.results


def open_study(folder: str | os.PathLike[str]) -> OpenStudy:
    """Read a study's texts and labels. Raises InputError if there is no valid study there."""
    return OpenStudy(Study(folder).load())
