"""This module lists the files that a study is read from, which no output may replace."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from workbench.errors import InputError
from workbench.study.bundled.sets import CONTROLS
from workbench.study.importing.files import survey
from workbench.study.importing.page_files import page_files
from workbench.study.importing.table import TABLES
from workbench.study.labels.folder import stamps
from workbench.study.manifest.file import MANIFEST, Manifest, load_manifest
from workbench.study.selection import fold
from workbench.study.store.disk import typed_path
from workbench.study.store.journal import Journal
from workbench.study.texts.sources import files

InputFile = tuple[Path, str]
"""This is a file's path and a description of its role, in words that can follow "it is"."""


def study_inputs(folder: Path) -> Iterator[InputFile]:
    """Yield the study's own files and those of the folders that it borrows. No text is read."""
    manifest = load_manifest(folder)
    yield from _own_files(folder, manifest)
    for name in manifest.controls:
        if fold(name) not in CONTROLS:
            borrowed = folder / typed_path(name.replace("\\", "/"))
            yield from ((path, f"borrowed from {name}") for path in folder_inputs(borrowed))


def folder_inputs(folder: Path) -> Iterator[Path]:
    """Yield the files of another study, or the texts and tables of a folder that is no study."""
    with suppress(InputError):  # nothing is read from a folder that cannot be opened
        if (folder / MANIFEST).exists():
            yield from (path for path, _ in _own_files(folder, load_manifest(folder)))
        else:
            texts, others = survey(folder)
            for path in (folder / text for text in texts):
                yield from page_files(path).values() or [path]
            yield from (folder / path for path in others if path.lower().endswith(TABLES))
            yield from stamps(folder)


def source_files(folder: Path, manifest: Manifest) -> Iterator[Path]:
    """Yield every file that a text or a source names, whether or not it is there."""
    for source in (*manifest.source.values(), *manifest.text):
        if source.path or source.url:
            yield from (file.path for file in files(folder, source).values())


def _own_files(folder: Path, manifest: Manifest) -> Iterator[InputFile]:
    yield folder / MANIFEST, "the study's settings"
    yield Journal(folder).path, "the study's journal"
    yield from ((path, "one of the study's label sheets") for path in stamps(folder))
    yield from ((path, "one of the study's texts") for path in source_files(folder, manifest))
    named = [
        *((entry.word_list, "a word list of the study") for entry in manifest.features.values()),
        *((entry.against, "a scholar's division in the study") for entry in manifest.division),
        (manifest.metadata, "the table that the study's labels came from"),
    ]
    yield from ((folder / name.replace("\\", "/"), role) for name, role in named if name)
