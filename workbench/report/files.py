"""Writing the report, and its tables, to files."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from workbench.analysis.protocol.neighbours import Neighbours
from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import Series
from workbench.errors import InputError
from workbench.progress import Progress, silent
from workbench.report.authorship.disputed import disputed_json
from workbench.report.authorship.export import judgements_csv
from workbench.report.document import Kept, Section, sections
from workbench.report.explore.export import view_csv, view_record
from workbench.report.protocol.json import study_json
from workbench.report.protocol.series import series_rows
from workbench.report.record import LIMITS, corrections, negative_results, rebuilding, text_records
from workbench.report.render.pages import as_html, as_markdown
from workbench.report.render.parts import Grid, Heading, Json
from workbench.report.render.plain import plain
from workbench.report.seams.findings import localization_json
from workbench.report.seams.pinned import pinned_json
from workbench.study.authorship.claims import Judgement
from workbench.study.authorship.disputed import cases
from workbench.study.explore.views import kept_views
from workbench.study.labels.pairs import ReaderPair, every_pair, pairs_shown
from workbench.study.labels.sheets import csv_bytes
from workbench.study.seams.kept import kept_divisions
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown
from workbench.study.store.outputs import check_output, write_output
from workbench.study.study import Study

REPORT_PERMUTATIONS = 10_000
_KINDS = {".html": "html", ".htm": "html", ".md": "md", ".markdown": "md", ".json": "json"}
REPORT_FORMATS = tuple(_KINDS)


@dataclass(frozen=True)
class Report:
    snapshot: Snapshot
    series: Series
    permutations: int
    pairs: list[ReaderPair] = field(default_factory=list)  # only pages and tables have them
    kept: Kept = field(default_factory=Kept)

    @classmethod
    def of(
        cls,
        study: Study,
        snapshot: Snapshot,
        series: Series,
        permutations: int,
        progress: Progress = silent,
    ) -> "Report":
        """With the disputed texts weighed and the views drawn, and on record as shown."""
        kept = Kept(
            cases(snapshot, progress),
            kept_views(snapshot, progress),
            kept_divisions(snapshot, progress),
        )
        if snapshot.has_more_to_report:
            snapshot = study.record_shown(snapshot, Shown.of(snapshot.instrument.corpus.tokens))
        return cls(snapshot, series, permutations, kept=kept)

    def with_readers(self, study: Study, progress: Progress = silent) -> "Report":
        """With every two readers compared, and on record as shown."""
        pairs = every_pair(self.snapshot, progress)
        snapshot = study.record_shown(self.snapshot, pairs_shown(pairs))
        return replace(self, snapshot=snapshot, pairs=pairs)

    def as_json(self) -> Json:
        snapshot = self.snapshot
        borrowed = text_records(snapshot)
        return {
            **study_json(snapshot, self.series),
            "question": snapshot.manifest.question,
            "credit": snapshot.manifest.credit,
            "texts": borrowed.pop(""),
            "borrowed_texts": borrowed,
            "labels": snapshot.labels.analyst,
            "negative_results": negative_results(snapshot, self.series),
            "corrections": corrections(snapshot),
            "seams": pinned_json(snapshot),
            "disputed": disputed_json(self.kept.cases),
            "views": [
                {"problem": str(each)} if isinstance(each, InputError) else view_record(each)
                for each in self.kept.views
            ],
            "divisions": [
                {"problem": str(each)} if isinstance(each, InputError) else localization_json(each)
                for each in self.kept.divisions
            ],
            "limits": list(LIMITS),
            "rebuild": rebuilding(snapshot, self.permutations),
        }

    def render(self, kind: str) -> str:
        if kind == "json":
            return plain(json.dumps(self.as_json(), indent=2, ensure_ascii=False)) + "\n"
        snapshot = self.snapshot
        dated = (
            f"Stylometry report of {datetime.now(UTC):%Y-%m-%d}, by the protocol of Sharks (2026), "
            "Measuring the Operation, Not the Name, with works as the unit of every test."
        )
        if any(run.plan.setting.unit == "text" for run in self.series.runs):
            dated = f"{dated[:-1]} unless a run says otherwise."
        opening = list(filter(None, [snapshot.manifest.question, snapshot.manifest.credit, dated]))
        parts = self._sections(kind == "html")
        return (as_html if kind == "html" else as_markdown)(snapshot.title, opening, parts)

    def _sections(self, pictures: bool) -> list[Section]:
        return sections(
            self.snapshot, self.series, self.permutations, self.pairs, self.kept, pictures
        )

    def write(self, study: Study, path: Path, progress: Progress = silent) -> None:
        progress("Writing the report", 0, 0)
        check_output(path, REPORT_FORMATS)
        kind = _KINDS[path.suffix.lower()]
        page = (self if kind == "json" else self.with_readers(study, progress)).render(kind)
        progress("Writing the report", 1, 1)  # the last chance to learn that the study has changed
        write_output(path, page.encode())

    def write_tables(self, folder: Path) -> int:
        """Every table as printed, and figures.csv with the tests' unrounded numbers."""
        tables = {"figures.csv": csv_bytes(self._figures())}
        judgements = [
            case.judgement for case in self.kept.cases if isinstance(case.judgement, Judgement)
        ]
        if judgements:
            tables["claims.csv"] = judgements_csv(judgements)
        for number, seen in enumerate(self.kept.views, 1):
            if not isinstance(seen, InputError):
                tables[f"view-{number}-{seen.view.kind}.csv"] = view_csv(seen)
        for section in self._sections(False):
            heading = section.title
            for part in section.parts:
                if isinstance(part, Heading):
                    heading = part.title.partition(" · ")[0]
                elif isinstance(part, Grid):
                    words = re.findall(r"[^\W_]+", f"{heading[:40]} {part.title}".lower())
                    name = f"{len(tables):03}-{'-'.join(words)[:60]}.csv"
                    tables[name] = csv_bytes([part.headers, *part.rows])
        for name, data in tables.items():
            write_output(folder / name, data)
        return len(tables)

    def _figures(self) -> Iterator[list[object]]:
        yield ["run", "test", "block", "measure", "family", "figure", "null_mean", "null_sd", "p"]
        for row in series_rows(self.series):
            if row.run and isinstance(test := row.subject, Separation | Neighbours):
                plan = row.run.plan
                measure = "balanced" if isinstance(test, Separation) else "neighbours"
                for family, null in {**test.nulls, "mean": test.mean}.items():
                    numbers = (null.observed, null.mean, null.sd, null.p)
                    cells = ["" if value is None else round(value, 10) for value in numbers]
                    yield [plan.name, row.title, plan.setting.block, measure, family, *cells]
