"""This module writes the files that the user names: reports, tables, curves and sheets to send.

Code that writes such a file takes an `Output`, which only `Outputs` hands out. `Outputs` knows
which files the work reads, so no output can replace an input or another output of the same command.
"""

import filecmp
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench.errors import InputError
from workbench.study.manifest.file import MANIFEST, load_manifest
from workbench.study.single_file.opening import is_lone_study
from workbench.study.store.disk import inside, saving, stamp, typed_path, write_atomic
from workbench.study.store.inputs import InputFile, folder_inputs, source_files, study_inputs


class Outputs:
    """This class checks and hands out the outputs of one command on a study.

    Ask for the outputs before doing the work, since the checks are quick. `also_read` lists the
    files that the command reads besides the study's own.
    """

    def __init__(self, study: Path, also_read: Iterable[Path] = ()) -> None:
        study = typed_path(study)
        self._study = study.parent if study.name == MANIFEST else study
        self._also_read = list(also_read)
        self._taken: list[Path] = []

    def file(self, path: Path, endings: Sequence[str]) -> "Output":
        """Return an `Output` for a path, or raise InputError if writing there would do harm."""
        check_place(path, endings)
        self.check(path.parent, [path])
        for other in self._taken:
            if _comparable(other).is_relative_to(_comparable(path)) or (
                _comparable(path).is_relative_to(_comparable(other))
            ):
                raise _asked_twice(path)
        self._taken.append(path)
        return Output(path, self)

    def folder(self, path: Path, names: re.Pattern[str]) -> "OutputFolder":
        """Return an `OutputFolder`, which need not exist yet, for files that match `names`."""
        if any(_comparable(path).is_relative_to(_comparable(other)) for other in self._taken):
            raise _asked_twice(path)
        real = _real(path)
        present = sorted(real.iterdir()) if real.is_dir() else []
        self.check(path, [path / file.name for file in present if names.fullmatch(file.name)])
        return OutputFolder(path, self)

    def check(self, folder: Path, paths: Sequence[Path]) -> None:
        """Raise InputError if any of the paths in a folder cannot be written or is an input."""
        _check_folder(folder)
        for path in paths:
            _check_file(path)
        outputs = {_identity(path): path for path in paths}
        for file, role in self._inputs(folder, paths):
            if clash := outputs.get(_identity(file)):
                cause = f"it is {role}, and an output never replaces an input"
                raise InputError(str(clash), cause, "Write to another name or folder.")

    def _inputs(self, folder: Path, paths: Sequence[Path]) -> Iterator[InputFile]:
        yield from ((path, "a file that this work reads") for path in self._also_read)
        yield from study_inputs(self._study)
        for parent in (_real(folder), *_real(folder).parents):
            if (parent / MANIFEST).exists() and parent != _real(self._study):
                yield from ((path, f"part of the study {parent}") for path in folder_inputs(parent))
        if is_lone_study(self._study):
            # Its study holds a copy, so the file itself is known by its contents.
            for copy in filter(stamp, source_files(self._study, load_manifest(self._study))):
                for path in filter(stamp, paths):
                    with saving(path):
                        if filecmp.cmp(copy, path, shallow=False):
                            yield path, "the text that is being studied"


@dataclass(frozen=True)
class Output:
    """This is a file that has been checked and may be written."""

    path: Path
    _outputs: Outputs

    @property
    def ending(self) -> str:
        return self.path.suffix.lower()

    def write(self, data: bytes) -> None:
        """Replace the file atomically, after checking it again in case the study has changed."""
        OutputFolder(self.path.parent, self._outputs).write({self.path.name: data})


@dataclass(frozen=True)
class OutputFolder:
    """This is a folder that has been checked and in which files may be written."""

    path: Path
    _outputs: Outputs

    def write(self, files: Mapping[str, bytes]) -> None:
        """Write files by name. If one of them is refused, none is written."""
        self._outputs.check(self.path, [self.path / name for name in files])
        for name, data in files.items():
            write_atomic(self.path, self.path / name, data)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve fails on a link that leads to itself


def _comparable(path: Path) -> Path:
    """Return the real path in small letters, since many disks take A.csv and a.csv for one file."""
    return Path(str(_real(path)).casefold())


def _identity(path: Path) -> object:
    """Return a value that all the names of one file share, links and hard links among them."""
    try:
        status = _real(path).stat()
    except OSError:
        return _real(path)
    except ValueError:  # no file can have this name
        return path
    return (status.st_dev, status.st_ino) if status.st_ino else _real(path)


def _asked_twice(path: Path) -> InputError:
    return InputError(str(path), "two outputs would be written there", "Give each its own name.")


def check_place(path: Path, endings: Sequence[str]) -> None:
    """Raise InputError for a path that no output can have, whatever the study."""
    if path.suffix.lower() not in endings:
        remedy = f"End its name in {' or '.join(endings)}."
        raise InputError(str(path), "it cannot be written in this format", remedy)
    _check_file(path)
    _check_folder(path.parent)


def _check_file(path: Path) -> None:
    if path.is_symlink() or path.is_dir():
        cause = "it is a link" if path.is_symlink() else "it is a folder"
        raise InputError(str(path), cause, "Give the name of a file.")


def _check_folder(folder: Path) -> None:
    typed, real = Path(os.path.normpath(folder.absolute())), _real(folder)
    if real.name.casefold() == "labels" and (real.parent / MANIFEST).exists():
        cause = "it holds a study's labels, and every sheet there is taken for a reader's"
        raise InputError(str(folder), cause, "Write somewhere else.")
    for study in typed.parents:
        if (study / MANIFEST).exists():
            inside(study, typed)  # a link that came with a study could lead anywhere
    nearest = next(ancestor for ancestor in (real, *real.parents) if os.path.lexists(ancestor))
    if not nearest.is_dir():
        raise InputError(str(nearest), "it is not a folder", "Write somewhere else.")
    if not os.access(nearest, os.W_OK):
        raise InputError(str(nearest), "this folder is read-only", "Write somewhere else.")
