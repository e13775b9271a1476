"""Opening and running a study from Python. `workbench` exports these names."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from workbench.errors import InputError
from workbench.questions.authorship.claim_selection import asked_claims, asked_texts
from workbench.questions.authorship.claims import VerificationOptions, ranked, weigh
from workbench.questions.authorship.disputed import ascribe
from workbench.questions.authorship.presentation.attribution import ascription_json
from workbench.questions.authorship.presentation.export import judgement_json
from workbench.questions.explore.presentation.export import (
    edge_records,
    frequencies_record,
    view_record,
)
from workbench.questions.explore.views import Exploration, view_of
from workbench.questions.protocol.plans import EDITING_PERMUTATIONS
from workbench.questions.protocol.presentation.series import series_lines, series_rows
from workbench.questions.protocol.presentation.verdict import state
from workbench.questions.protocol.series import control_series, series_shown
from workbench.questions.samples.presentation.json import curves_json
from workbench.questions.samples.sampler import USUAL_TRIAL, sampler_for, usable_text
from workbench.questions.seams.presentation.findings import localization_json
from workbench.questions.seams.request import LocalizeRequest
from workbench.questions.seams.scans import localize
from workbench.report.files import REPORT_FORMATS, Report
from workbench.report.record import rebuilding
from workbench.study.local_paths import without_local_paths
from workbench.study.selection import one_of
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown
from workbench.study.store.outputs import Outputs
from workbench.study.study import Study

__all__ = ["InputError", "OpenStudy", "Results", "open_study"]

T = TypeVar("T")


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
    """A study folder. Each call sees study.toml and the label sheets as they stand on disk."""

    def __init__(self, study: Study) -> None:
        self._study = study

    def _current(self) -> Snapshot:
        return self._study.load().snapshot

    def tokens(self) -> dict[str, list[str]]:
        """Each usable text's normalised tokens: a corpus for `workbench.operation_axis`."""
        corpus = self._current().prepared.corpus
        word = corpus.types.__getitem__
        return {text: list(map(word, tokens.tolist())) for text, tokens in corpus.tokens.items()}

    def labels(self) -> dict[str, dict[str, str]]:
        """The analyst's labels, by partition and text. A text left open is absent."""
        return {name: dict(labels) for name, labels in self._current().labels.analyst.items()}

    def _seen(self, snapshot: Snapshot, texts: Iterable[str]) -> None:
        self._study.record_shown(snapshot, Shown.of(texts))

    def _view(self, kind: str, settings: Mapping[str, Any]) -> dict[str, Any]:
        seen = Exploration(self._current(), view_of(**settings, kind=kind)).tested()
        self._seen(seen.snapshot, seen.texts)
        record = view_record(seen) | ({"edges": edge_records(seen)} if kind == "tree" else {})
        return record | ({"values": np.array(record["values"])} if "values" in record else {})

    def frequencies(self, **settings: Any) -> dict[str, Any]:
        """`texts`, `items`, and `values` in percent. The settings are those of a [[view]]."""
        return frequencies_record(Exploration(self._current(), view_of(**settings, kind="map")))

    def distances(self, **settings: Any) -> dict[str, Any]:
        """`texts`, and the square array of `values`."""
        return self._view("map", settings)

    def tree(self, **settings: Any) -> dict[str, Any]:
        """What `workbench tree --json` prints, and the network's `edges`."""
        return self._view("tree", settings)

    def scatter(self, kind: str = "pca", **settings: Any) -> dict[str, Any]:
        """`texts`, their two coordinates as `values`, and each axis's share. Or kind="mds"."""
        return self._view(one_of(kind, ("pca", "mds"), "Scatter"), settings)

    def zeta(self, first: str, second: str, **settings: Any) -> dict[str, Any]:
        """What `workbench zeta --json` prints."""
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
    ) -> dict[str, Any]:
        """What `workbench localize --json` prints."""
        query = LocalizeRequest(
            text,
            between,
            partition,
            among=_several(among),
            no_references=no_references,
            hands=hands,
            by=by,
        )
        seen = localize(snapshot := self._current(), query).calibrated()
        self._seen(snapshot, seen.text.ids)
        return localization_json(seen)

    def authenticate(
        self,
        *texts: str,
        author: str | None = None,
        claimed: str | None = None,
        audit: bool = False,
        names: str | None = None,
        strangers: Mapping[str, Sequence[str]] | None = None,
        family: str | None = None,
    ) -> list[dict[str, Any]]:
        """The `texts` of `workbench authenticate --json`."""
        snapshot, terms = self._current(), _terms(names, strangers, family)
        claims = asked_claims(snapshot, texts, terms, author, claimed, audit)
        found = _raising(weigh(snapshot, claims, terms))
        self._seen(snapshot, snapshot.corpus.tokens)
        return list(map(judgement_json, ranked(found) if audit else found))

    def attribute(
        self,
        *texts: str,
        among: Sequence[str] = (),
        names: str | None = None,
        strangers: Mapping[str, Sequence[str]] | None = None,
    ) -> list[dict[str, Any]]:
        """The `texts` of `workbench attribute --json`."""
        snapshot, terms = self._current(), _terms(names, strangers)
        chosen = asked_texts(snapshot, texts, terms)
        found = _raising(ascribe(snapshot, chosen, terms, _several(among)))
        self._seen(snapshot, snapshot.corpus.tokens)
        return list(map(ascription_json, found))

    def sample_size(
        self, text: str, *, among: Sequence[str] = (), names: str | None = None
    ) -> dict[str, Any]:
        """What `workbench sample-size --json` prints."""
        sampler = sampler_for(snapshot := self._current(), names, _several(among))
        curves = sampler.curves(text := usable_text(snapshot, text), USUAL_TRIAL)
        self._seen(snapshot, [text, *sampler.labels])
        return curves_json([curves])

    def run(self, permutations: int = EDITING_PERMUTATIONS) -> Results:
        """Run the control series. The journal notes that results were shown."""
        series = control_series(snapshot := self._current(), permutations)
        snapshot = self._study.record_shown(snapshot, series_shown(series))
        return Results(self._study, Report.of(self._study, snapshot, series, permutations))


def _several(names: Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _terms(
    names: str | None, strangers: Mapping[str, Sequence[str]] | None, family: str | None = None
) -> VerificationOptions:
    return VerificationOptions(
        names, {key: _several(each) for key, each in (strangers or {}).items()}, family
    )


def _raising(outcomes: Sequence[T | InputError]) -> list[T]:
    for each in outcomes:
        if isinstance(each, InputError):
            raise each
    return [each for each in outcomes if not isinstance(each, InputError)]


def open_study(folder: str | os.PathLike[str]) -> OpenStudy:
    """Read a study's texts and labels. Raises InputError if there is no valid study there."""
    return OpenStudy(Study(folder).load())
