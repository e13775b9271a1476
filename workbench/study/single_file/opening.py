"""This module opens a file that has no study, by giving it a small study of its own.

The study is kept in the user's data folder if the user does any work in it, and otherwise goes
when the command ends. It borrows nothing unasked.
"""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from workbench.errors import InputError
from workbench.study.importing.declared import language_of
from workbench.study.importing.files import ids_of
from workbench.study.manifest.file import MANIFEST, load_manifest
from workbench.study.pins import locate_pin, pins_of
from workbench.study.single_file import sessions
from workbench.study.single_file.folders import (
    UNSTATED,
    FileStudy,
    lone_root,
    stored_studies,
    unused_folder,
)
from workbench.study.single_file.matching import NamedFile
from workbench.study.single_file.merging import merged
from workbench.study.single_file.settings import change_settings, follow_borrowed_folders
from workbench.study.store.disk import locked, saving, shell_line
from workbench.study.store.private import make_private_folder
from workbench.study.study import Study
from workbench.study.texts.loading import read_file
from workbench.text.language import language

Tell = Callable[[str], object]
"""Takes a sentence for the user about what was found and which language is used."""


def is_lone_file(path: Path) -> bool:
    return path.is_file() and path.name != MANIFEST


def is_lone_study(folder: Path) -> bool:
    return folder.parent == lone_root()


def output_folder(folder: Path) -> Path:
    """Return the folder for a study's exports, which for a lone file is not its hidden study."""
    return Path.cwd() if is_lone_study(folder) else folder


def reading_rules(code: str) -> str:
    """Say how a text in this language is read, to follow the word "read"."""
    return "with no language set" if code == UNSTATED else f"as {language(code).name}"


@contextmanager
def opened_file(
    path: Path, code: str | None, tell: Tell, editable: bool, encoding: str | None = None
) -> Iterator[Path]:
    """Yield the folder of the small study for a file that is opened on its own.

    `code` and `encoding` are the file's language and encoding, if given, and `tell` is called with
    each message for the user. Afterwards the study is deleted unless it holds the user's work. A
    command that is not `editable` writes nothing in the data folder, unless work on the file is
    kept there.
    """
    file = NamedFile(path)
    sessions.delete_abandoned()
    if editable or file.studies_among(study for study in stored_studies() if study.has_work()):
        folder = lone_study(path, code, tell, encoding)
        try:
            yield folder
        finally:
            sessions.release(folder)
        return
    with TemporaryDirectory(prefix="workbench-") as scratch:
        study = _new_study(file, code, encoding, tell, Path(scratch))
        try:
            _check(study, path, tell)
            yield study.folder
        finally:
            study.delete()


def lone_study(
    path: Path, code: str | None, tell: Tell = lambda _: None, encoding: str | None = None
) -> Path:
    """Find or make the study of a file that is opened on its own, and return its folder.

    The folder is kept from deletion until `sessions.release`. A language `code` or an `encoding`
    that is given becomes the study's. If none is given, the study's own is used.
    """
    file = NamedFile(path)
    try:
        make_private_folder(lone_root())
    except OSError as error:
        cause = f"your work on a single file is kept here, and it cannot be made ({error.strerror})"
        remedy = "Set WORKBENCH_DATA to a folder of your own."
        raise InputError(str(lone_root()), cause, remedy) from error
    with locked(lone_root()):
        if studies := file.studies_among(stored_studies()):
            if encoding:  # a wrong one is refused before it is kept
                read_file(path, code or load_manifest(studies[0].folder).language, encoding)
            study = merged(studies, tell)
            _follow_file(study, file, tell)
            _choose_language(study, code, tell)
            _choose_encoding(study, encoding, tell)
        else:
            study = _new_study(file, code, encoding, tell)
        sessions.hold(study.folder)
    try:
        _check(study, path, tell)
    except BaseException:
        sessions.release(study.folder)
        raise
    return study.folder


def _new_study(
    file: NamedFile, code: str | None, encoding: str | None, tell: Tell, folder: Path | None = None
) -> FileStudy:
    declared = None if code else language_of(file.path, encoding)
    chosen, [text_id] = language(code or declared or UNSTATED).code, ids_of([file.path.name])
    for other in stored_studies():
        if file.location in other.paths and not other.superseded and other.has_work():
            tell(
                "Your work on a different text that had this name is kept: "
                f"`workbench {shell_line(other.folder)}` opens it."
            )
    if declared:
        tell(
            f"The file is read {reading_rules(declared)}, as it declares. --language changes that."
        )
    elif not code:
        tell("No --language was given, so the file is read by the general rules.")
    folder, copy = folder or unused_folder(text_id, file.sha256), f"texts/{text_id}{file.suffix}"
    study = FileStudy(folder, text_id, copy, [file.sha256], [file.location])
    study.create(file.data, chosen, encoding)
    return study


def _follow_file(study: FileStudy, file: NamedFile, tell: Tell) -> None:
    """Make the study's copy the file as it now is, and note where the file was found."""
    copy = study.folder / study.copy
    if study.text_id not in ids_of([file.path.name]):
        tell(f'Your earlier work on this text was found, under its name then: "{study.text_id}".')
    if file.sha256 not in study.versions or file.location not in study.paths:
        study.versions = list(dict.fromkeys([*study.versions, file.sha256]))
        study.paths = list(dict.fromkeys([*study.paths, file.location]))
        study.save()
    if not copy.is_file() or copy.read_bytes() != file.data:
        study.write(study.copy, file.data)
        tell("The file has changed since you last opened it.")


def _choose_language(study: FileStudy, code: str | None, tell: Tell) -> None:
    before = load_manifest(study.folder).language
    if not code:
        tell(f"The file is read {reading_rules(before)}, as before. --language changes that.")
    elif (after := language(code).code) != language(before).code:
        summary = (
            f"From now on the file is read {reading_rules(after)}, not {reading_rules(before)}."
        )
        change_settings(study.folder, {"language": after}, summary)
        tell(summary)


def _choose_encoding(study: FileStudy, encoding: str | None, tell: Tell) -> None:
    before = load_manifest(study.folder).encoding
    if encoding and encoding != before:
        summary = f"From now on the file is read as {encoding}."
        change_settings(study.folder, {"encoding": encoding}, summary)
        tell(summary)
    elif before and not encoding:
        tell(f"The file is read as {before}, as before. --encoding changes that.")


def _check(study: FileStudy, path: Path, tell: Tell) -> None:
    """Raise InputError, naming `path`, if a study's copy of that file cannot be read.

    Otherwise `tell` the user if the text is no longer the one verified, or if pins cannot be placed
    in it.
    """
    snapshot = Study(study.folder).load().snapshot
    catalogue = snapshot.catalogue
    if fault := catalogue.unreadable.get(study.text_id):
        raise InputError(str(path), fault.cause, fault.remedy)
    if len(catalogue.usable()) < len(catalogue.texts):
        tell(
            "The text is no longer the one that you verified, and is left out until you accept "
            f"it again: open `workbench {shell_line(path)}` and accept its opening words."
        )
        return
    pins = pins_of(snapshot)
    if unplaced := sum(locate_pin(snapshot, pin) is None for pin in pins):
        tell(
            f"The words of {unplaced} of your {len(pins)} pins are not in the text as it is now "
            "read. They are kept, and come back with the earlier file or language."
        )


def save_as_study(folder: Path, target: Path) -> Path:
    if os.path.lexists(target):
        raise InputError(str(target), "it is already there", "Name a new folder.")
    with saving(target):
        shutil.copytree(folder, target, ignore=shutil.ignore_patterns(".*"))
    follow_borrowed_folders(folder, target)
    return target
