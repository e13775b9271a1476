"""This module gathers what a reader needs to question and rebuild a result, in pages or JSON."""

import shlex
from collections.abc import Iterable
from hashlib import sha256
from platform import python_version
from typing import Any

import numpy as np

from workbench.analysis.protocol.comparison import Comparison
from workbench.analysis.protocol.power import Power
from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import Series
from workbench.analysis.protocol.target import significant
from workbench.questions.protocol.presentation.obstacles import failure
from workbench.questions.protocol.presentation.series import series_rows
from workbench.questions.protocol.presentation.summary import series_warnings
from workbench.questions.section import Section
from workbench.questions.wording import order, p_value, power_share, tested
from workbench.study.bundled.controls import control_studies
from workbench.study.manifest.file import MANIFEST
from workbench.study.single_file.opening import is_lone_study
from workbench.study.snapshot import Snapshot
from workbench.study.store.cache import digest
from workbench.study.texts.cautions import SHORT
from workbench.study.texts.loading import StudyText
from workbench.text.document import PUBLISHED_BY
from workbench.version import __version__

_GENERAL_LIMITS = (
    "A translation shows its translator, and two editions of one work can differ in the very "
    f"features that are counted. Under about {SHORT:,} words, a text's counts are unsteady.",
)


def limits(sections: Iterable[Section]) -> list[str]:
    """Return what these sections' answers cannot show, and then what no count of words can."""
    own = (limit for section in sections for limit in section.limits())
    return [*dict.fromkeys(own), *_GENERAL_LIMITS]


def negative_results(series: Series) -> list[str]:
    """List every control that failed, and every test that found nothing."""
    found = []
    for row in series_rows(series):
        subject = row.subject
        name = f"{row.run.plan.name}: {row.said}" if row.run and row.depth else row.said
        if row.mark == "✗" and row.run:
            why = row.note if row.number == "5" else failure(row.run, series.rules)[0]
            found.append(f"Control {row.number} ({row.said}) failed: {why}.")
        elif row.run is None or (row.mark == "!" and (row.check or row.number == "5")):
            found.append(f"{name}: {row.note or 'too few works for a p'}.")
        elif isinstance(subject, Comparison) and subject.better is None:
            found.append(f"{name}: {order(subject)}.")
        elif isinstance(subject, Separation) and (subject.mean.p or 0) > series.rules.alpha:
            found.append(f"{name}: not told from chance, at {tested(subject.mean)}.")
        elif isinstance(subject, Power) and subject.share < series.rules.power:
            found.append(
                f"{name}: {power_share(subject)}, too low to say that style ignores the authors."
            )
    for run in series.runs:
        for rival in run.contest.rivals if run.contest else ():
            if significant(rival.free, series.rules.alpha) and not rival.found:
                holm = f"p {p_value(rival.adjusted_p)}, corrected for the number of tests"
                found.append(f"{run.plan.name}: {rival.partition}: not told from chance ({holm}).")
    return found


def study_warnings(snapshot: Snapshot, series: Series | None) -> list[str]:
    """List all that was left out or is doubtful, in the texts and in any tests of the labels."""
    of_tests = series_warnings(series) if series else []
    return [*of_tests, *map(str, snapshot.problems), *snapshot.warnings()]


def corrections(snapshot: Snapshot) -> list[str]:
    """Return the journal's dated summary of each change that a reader should know of."""
    entries = snapshot.history.corrections
    return [f"{time[:16].replace('T', ' ')} UTC: {summary}" for time, summary in entries]


def text_records(snapshot: Snapshot) -> dict[str, list[dict[str, Any]]]:
    """Return a record of each text's source, size, status and hash, grouped by set.

    The study's own texts are under the key "", and each borrowed set of controls is under its name.
    """
    return {
        name: [
            {
                "id": text.id,
                "title": text.title,
                "work": text.work,
                "edition": text.edition or _header(text, "edition"),
                "repository": text.repository or _header(text, PUBLISHED_BY),
                "licence": text.licence or _header(text, "licence"),
                "tokens": len(text.text),
                "opening": text.opening,
                "status": lender.catalogue.status(text.id),
                "file": text.file,
                "sha256": text.sha256,
                "header_edition": _header(text, "edition"),
            }
            for text in lender.catalogue.texts.values()
        ]
        for name, lender in {"": snapshot, **control_studies(snapshot)}.items()
    }


def _header(text: StudyText, key: str) -> str:
    """Return what a file's own header says. That of one file cannot speak for a pool of several."""
    files = {source.path or source.url for source in text.sources}
    return text.header.get(key, "") if len(files) == 1 else ""


def _set_hash(lender: Snapshot) -> str:
    """Return a hash of a borrowed set's texts, the rules for reading them, its labels and runs.

    The hash does not depend on where the set's files lie.
    """
    corpus = lender.corpus
    texts = sorted((id, t.neutral_hash, t.rules) for id, t in lender.catalogue.texts.items())
    labels = sorted((name, sorted(own.items())) for name, own in lender.labels.analyst.items())
    runs = [run.model_dump(exclude_defaults=True) for run in lender.manifest.run]
    return digest(texts, sorted(corpus.work.items()), lender.manifest.first, labels, runs)


def rebuilding(snapshot: Snapshot, permutations: int) -> dict[str, Any]:
    """Return the versions, seed, hashes and commands that are needed to rebuild a report."""
    folder = snapshot.folder
    files = [
        folder / MANIFEST,
        *sorted(sheet.path for sheet in snapshot.labels.found.sheets.values()),
    ]
    files += [path for path in snapshot.families.stamps if path.is_relative_to(folder)]
    # A lone file's study is published under the name that saving it offers.
    name = shlex.quote(
        f"{snapshot.title}-study" if is_lone_study(folder) else folder.resolve().name
    )
    return {
        "workbench": __version__,
        "python": python_version(),
        "numpy": np.__version__,
        "seed": snapshot.manifest.seed,
        "permutations": permutations,
        "files": {
            path.relative_to(folder).as_posix(): sha256(path.read_bytes()).hexdigest()
            for path in files
            if path.is_file()
        },
        "sets": {name: _set_hash(lender) for name, lender in control_studies(snapshot).items()},
        "commands": [
            f"workbench fetch {name}",
            f"workbench verify {name}",
            f"workbench report {name} --out report.html --permutations {permutations}",
        ],
    }
