"""This module writes the report and its tables to files."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from workbench.analysis.protocol.series import Series
from workbench.progress import Progress, silent
from workbench.questions.protocol.section import ProtocolSection
from workbench.questions.readers.pairs import READERS, ReaderPair, ReadersRequest
from workbench.questions.registry import modules_named
from workbench.questions.runner import Runner
from workbench.questions.section import Section
from workbench.render.parts import Grid, Json
from workbench.render.plain import plain
from workbench.report.document import Chapter, chapters, in_order, report_title
from workbench.report.pages import Opening, as_html, as_markdown
from workbench.report.record import (
    corrections,
    limits,
    negative_results,
    rebuilding,
    study_warnings,
    text_records,
)
from workbench.report.sources import source_tables
from workbench.study.labels.sheets import csv_bytes
from workbench.study.local_paths import without_local_paths
from workbench.study.snapshot import Snapshot
from workbench.study.store.outputs import Output, OutputFolder
from workbench.study.study import Study
from workbench.version import __version__

REPORT_PERMUTATIONS = 10_000
_WORDS_IN_NAME = 8  # of a table's caption
_KINDS = {".html": "html", ".htm": "html", ".md": "md", ".markdown": "md", ".json": "json"}
REPORT_FORMATS = tuple(_KINDS)
_SECTIONS: list[type[Section]] = [module.SECTION for module in modules_named("section")]
_TABLES = [*ProtocolSection.TABLE_NAMES, *(name for kind in _SECTIONS for name in kind.TABLE_NAMES)]
TABLE_NAMES = re.compile(rf"(?i)({'|'.join(_TABLES)}|labels|texts|\d{{3}}-.*)\.csv")
"""This matches every name that `write_tables` may give a file."""


@dataclass(frozen=True)
class Report:
    """This holds a study's results, ready to be written as HTML, Markdown, JSON or CSV tables."""

    snapshot: Snapshot
    protocol: ProtocolSection
    sections: Sequence[Section]
    """These are the sections of every question but the protocol's."""
    pairs: list[ReaderPair] = field(default_factory=list)  # used in pages and tables, not in JSON

    @classmethod
    def of(
        cls, study: Study, snapshot: Snapshot, permutations: int, progress: Progress = silent
    ) -> "Report":
        """Ask each question for what the study keeps for its report, and journal it as shown."""
        runner = Runner(snapshot, progress)
        protocol = ProtocolSection(runner, permutations)
        sections = [kind(runner) for kind in _SECTIONS]
        protocol.snapshot = runner.record_shown(study)  # the labels' history includes this showing
        return cls(protocol.snapshot, protocol, sections)

    @property
    def series(self) -> Series:
        return self.protocol.series

    @property
    def permutations(self) -> int:
        return self.protocol.permutations

    def with_readers(self, study: Study, progress: Progress = silent) -> "Report":
        """Return a copy with every pair of readers compared, and record the pairs as shown."""
        pairs = (runner := Runner(self.snapshot, progress)).ask(READERS, ReadersRequest())
        return replace(self, snapshot=runner.record_shown(study), pairs=pairs)

    def as_json(self) -> Json:
        snapshot = self.snapshot
        borrowed = text_records(snapshot)
        data = {
            **self.protocol.json(),
            "question": snapshot.manifest.question,
            "credit": snapshot.manifest.credit,
            "texts": borrowed.pop(""),
            "borrowed_texts": borrowed,
            "labels": snapshot.labels.analyst,
            "negative_results": [
                *negative_results(self.series),
                *study_warnings(snapshot, self.series),
            ],
            "corrections": corrections(snapshot),
            **{key: value for section in self.sections for key, value in section.json().items()},
            "limits": limits(in_order(self.protocol, self.sections)),
            "rebuild": rebuilding(snapshot, self.permutations),
        }
        return without_local_paths(data, snapshot)

    def render(self, kind: str) -> str:
        """Return the text of the report. `kind` is "html", "md" or "json"."""
        if kind == "json":
            return plain(json.dumps(self.as_json(), indent=2, ensure_ascii=False)) + "\n"
        snapshot = self.snapshot
        title = report_title(snapshot, in_order(self.protocol, self.sections))
        today = datetime.now(UTC)
        dated = f"A stylometric report of {today.day} {today:%B %Y}, by workbench {__version__}."
        opening = Opening(title, snapshot.manifest.question, dated)
        return (as_html if kind == "html" else as_markdown)(opening, self._chapters(kind == "html"))

    def _chapters(self, pictures: bool) -> list[Chapter]:
        return chapters(self.snapshot, self.protocol, self.sections, self.pairs, pictures)

    def write(self, study: Study, output: Output, progress: Progress = silent) -> None:
        """Write the report in the format that the output's extension names."""
        progress("Writing the report", 0, 0)
        kind = _KINDS[output.ending]
        page = (self if kind == "json" else self.with_readers(study, progress)).render(kind)
        progress("Writing the report", 1, 1)  # the last chance to learn that the study has changed
        output.write(page.encode())

    def write_tables(self, folder: OutputFolder) -> int:
        """Write the tidy tables and every printed table as CSV, and return how many there are."""
        tidy = source_tables(self.snapshot)
        for section in (self.protocol, *self.sections):
            tidy |= section.tables()
        tables = {f"{name}.csv": table for name, table in tidy.items()}
        parts = (part for chapter in self._chapters(False) for part in chapter.parts)
        for number, grid in enumerate((part for part in parts if isinstance(part, Grid)), 1):
            words = re.findall(r"[^\W_]+", grid.caption.lower())[:_WORDS_IN_NAME]
            name = f"{number:03}-{'-'.join(words)[:60]}.csv"
            tables[name] = csv_bytes([grid.headers, *grid.rows])
        folder.write(tables)
        return len(tables)
