"""This module writes the report and its tables to files."""

import json
import re
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import count

from workbench.analysis.protocol.series import Series
from workbench.errors import InputError
from workbench.progress import Progress, silent
from workbench.report.authorship.disputed import disputed_json
from workbench.report.document import Kept, Section, sections
from workbench.report.explore.export import view_record
from workbench.report.local_paths import without_local_paths
from workbench.report.protocol.json import study_json
from workbench.report.record import LIMITS, corrections, negative_results, rebuilding, text_records
from workbench.report.render.pages import as_html, as_markdown
from workbench.report.render.parts import Grid, Heading, Json
from workbench.report.render.plain import plain
from workbench.report.seams.findings import localization_json
from workbench.report.seams.pinned import pinned_json
from workbench.report.tidy import COLUMNS, tidy_tables
from workbench.study.authorship.disputed import cases
from workbench.study.explore.views import kept_views
from workbench.study.labels.pairs import ReaderPair, every_pair, pairs_shown
from workbench.study.labels.sheets import csv_bytes
from workbench.study.seams.kept import kept_divisions
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown
from workbench.study.store.outputs import Output, OutputFolder
from workbench.study.study import Study

REPORT_PERMUTATIONS = 10_000
_KINDS = {".html": "html", ".htm": "html", ".md": "md", ".markdown": "md", ".json": "json"}
REPORT_FORMATS = tuple(_KINDS)
TABLE_NAMES = re.compile(rf"(?i)({'|'.join(COLUMNS)}|claims|view-\d+-\w+|\d{{3}}-.*)\.csv")
"""This matches every name that `write_tables` may give a file."""


@dataclass(frozen=True)
class Report:
    """This holds a study's results, ready to be written as HTML, Markdown, JSON or CSV tables."""

    snapshot: Snapshot
    series: Series
    permutations: int
    pairs: list[ReaderPair] = field(default_factory=list)  # used in pages and tables, not in JSON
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
        """Build a report, computing the disputed texts' cases and the kept views and divisions.

        If the study has such further results to report, its journal records them as shown.
        """
        kept = Kept(
            cases(snapshot, progress),
            kept_views(snapshot, progress),
            kept_divisions(snapshot, progress),
        )
        if snapshot.has_more_to_report:
            snapshot = study.record_shown(snapshot, Shown.of(snapshot.instrument.corpus.tokens))
        return cls(snapshot, series, permutations, kept=kept)

    def with_readers(self, study: Study, progress: Progress = silent) -> "Report":
        """Return a copy with every pair of readers compared, and record the pairs as shown."""
        pairs = every_pair(self.snapshot, progress)
        snapshot = study.record_shown(self.snapshot, pairs_shown(pairs))
        return replace(self, snapshot=snapshot, pairs=pairs)

    def as_json(self) -> Json:
        snapshot = self.snapshot
        borrowed = text_records(snapshot)
        data = {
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
        return without_local_paths(data, snapshot)

    def render(self, kind: str) -> str:
        """Return the text of the report. `kind` is "html", "md" or "json"."""
        if kind == "json":
            return plain(json.dumps(self.as_json(), indent=2, ensure_ascii=False)) + "\n"
        snapshot = self.snapshot
        dated = f"Stylometry report of {datetime.now(UTC):%Y-%m-%d}."
        opening = list(filter(None, [snapshot.manifest.question, snapshot.manifest.credit, dated]))
        parts = self._sections(kind == "html")
        return (as_html if kind == "html" else as_markdown)(snapshot.title, opening, parts)

    def _sections(self, pictures: bool) -> list[Section]:
        return sections(
            self.snapshot, self.series, self.permutations, self.pairs, self.kept, pictures
        )

    def write(self, study: Study, output: Output, progress: Progress = silent) -> None:
        """Write the report in the format that the output's extension names."""
        progress("Writing the report", 0, 0)
        kind = _KINDS[output.ending]
        page = (self if kind == "json" else self.with_readers(study, progress)).render(kind)
        progress("Writing the report", 1, 1)  # the last chance to learn that the study has changed
        output.write(page.encode())

    def write_tables(self, folder: OutputFolder) -> int:
        """Write the tidy tables and every printed table as CSV, and return how many there are."""
        tables, numbers = tidy_tables(self.snapshot, self.series, self.kept), count(1)
        for section in self._sections(False):
            heading = section.title
            for part in section.parts:
                if isinstance(part, Heading):
                    heading = part.title.partition(" · ")[0]
                elif isinstance(part, Grid):
                    words = re.findall(r"[^\W_]+", f"{heading[:40]} {part.title}".lower())
                    name = f"{next(numbers):03}-{'-'.join(words)[:60]}.csv"
                    tables[name] = csv_bytes([part.headers, *part.rows])
        folder.write(tables)
        return len(tables)
