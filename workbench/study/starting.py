"""This module starts a new study, from a folder of texts or as a copy of a bundled study."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench.errors import InputError, suggest
from workbench.progress import Progress, silent
from workbench.study.bundled.controls import fetch_controls, fetch_study, set_name
from workbench.study.bundled.sets import unsuited
from workbench.study.bundled.studies import NAMES, copy_study, corpora_folder
from workbench.study.importing.downloads import Downloads
from workbench.study.importing.drafting import Proposal, propose
from workbench.study.importing.numbering import NumberedSeries
from workbench.study.importing.works import SeriesAnswer
from workbench.study.labels.sheets import write_sheet
from workbench.study.manifest.file import MANIFEST
from workbench.study.selection import one_of
from workbench.study.store.disk import locked, relative_path, write_atomic
from workbench.text.language import language


@dataclass(frozen=True)
class Started:
    """This is the outcome of starting a study.

    `kept_sheet` is true if the analyst's label sheet existed already and was left as it was.
    """

    proposal: Proposal
    warnings: list[str]
    kept_sheet: bool


def unclear_series(files: Downloads, metadata: Path | None = None) -> list[NumberedSeries]:
    """Return the series of numbered files that may be either parts of one work or separate works.

    The user is asked about these series before the study is written.
    """
    return propose(files, {}, metadata).works.unsettled


def start_study(
    files: Downloads,
    controls: str | None = None,
    metadata: Path | None = None,
    by: str | None = None,
    unify: Sequence[str] = (),
    progress: Progress = silent,
    answers: Mapping[str, SeriesAnswer] | None = None,
) -> Started:
    """Write study.toml and labels/analyst.csv for a folder of texts, and fetch any control texts.

    `controls` names a corpus of known authors to borrow, and `metadata` is a table of labels. `by`
    names a level, such as "chapter", at which to split the files, and `unify` lists spelling
    options of the language. `answers` says whether each series from `unclear_series` is one work or
    several, and is keyed by the id of the series' first text. No existing file is overwritten.
    """
    folder, rules = files.folder, language(files.language)
    sets = [set_name(controls, folder)] if controls else []
    unify = [one_of(name, rules.options, f"{rules.name} option") for name in unify]
    keys = {"unify": unify, "controls": "".join(sets)}
    if metadata:
        keys["metadata"] = relative_path(metadata, folder)
    proposal = propose(files, keys, metadata, by, progress, answers=answers)
    with locked(folder):
        refuse_a_study(folder)
        if not (kept_sheet := (folder / "labels" / "analyst.csv").exists()):
            write_sheet(folder, proposal.labels, proposal.texts)
        write_atomic(folder, folder / MANIFEST, proposal.manifest.encode())
    warnings = [*proposal.warnings, *unsuited(sets, rules.code)]
    try:
        fetch_controls(sets, progress, folder)
    except InputError as error:
        warnings.append(f"{error} Then run `workbench fetch {folder}`.")
    return Started(proposal, warnings, kept_sheet)


def refuse_a_study(folder: Path) -> None:
    """Raise InputError if the folder already holds a study."""
    if os.path.lexists(folder / MANIFEST):
        remedy = f"Open it with `workbench {folder}`, and add texts there with +."
        raise InputError(str(folder), "there is a study here already", remedy)


def create_study(name: str, folder: Path, progress: Progress = silent) -> None:
    """Copy a bundled study into a folder and fetch its texts.

    If the work is interrupted, a second call finishes it.
    """

    name = name.strip().lower()
    if name not in NAMES:
        raise InputError(f'Study "{name}"', "no bundled study has that name", suggest(name, NAMES))
    copy_study(corpora_folder() / name, folder)
    try:
        fetch_study(folder, progress)
    except InputError as error:
        remedy = f"{error.remedy} The study is in {folder}; `workbench fetch {folder}` finishes it."
        raise InputError(error.subject, error.cause, remedy) from error
