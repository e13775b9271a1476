"""These helpers give every command its options, an opened study and safe printing."""

import json
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from workbench.console.bar import progress_line
from workbench.errors import InputError, grouped, listing
from workbench.render.plain import plain

if TYPE_CHECKING:
    from rich.console import Console

    from workbench.render.parts import Part
    from workbench.study.study import Study

StudyPath = Annotated[Path, typer.Argument(metavar="STUDY", help="The study's folder.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON in place of tables.")]
FamilyName = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="short_words, trigrams, endings, or a family of your own."),
]
FileLanguage = Annotated[
    str | None,
    typer.Option("--language", metavar="CODE", help="For one file: en, grc, la and so on."),
]
FileEncoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="For one file: koi8-r, big5 and so on."),
]
Names = Annotated[
    str | None,
    typer.Option(
        metavar="PARTITION", help="The labels that are candidates. Default: the target's names."
    ),
]
Among = Annotated[
    list[str] | None,
    typer.Option(metavar="LABEL", help="Keep only this candidate. Give it once for each."),
]
Permutations = Annotated[int, typer.Option(min=99, max=100_000, help="For each null.")]

_PIPED_WIDTH = 120

until_command_ends = ExitStack()
"""This stack holds what a command has opened. `main` closes it, however the command ends."""
_open_studies: list["Study"] = []


def has_terminal() -> bool:
    """Return whether standard input and standard output are both terminals."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def console() -> "Console":
    """Return a console on standard output, with markup off so that users' text prints as it is."""
    from rich.console import Console

    width = None if sys.stdout.isatty() else _PIPED_WIDTH
    return Console(markup=False, highlight=False, emoji=False, width=width)


def show(parts: Iterable["Part"]) -> None:
    """Print the parts of a report on standard output."""
    from workbench.render.terminal import render

    console().print(render(parts))


def show_json(data: Any) -> None:
    """Print JSON that can be published: it gives no absolute path of this machine."""
    from workbench.study.local_paths import without_local_paths

    for study in _open_studies:
        data = without_local_paths(data, study.snapshot)
    print(plain(json.dumps(data, indent=2, ensure_ascii=False, allow_nan=False)))


def warn(message: object) -> None:
    print(f"Warning: {plain(str(message))}", file=sys.stderr)


def note(message: str) -> None:
    """Print a message on standard error, with no "Warning:" before it."""
    print(plain(message), file=sys.stderr)


def tidy_earlier_cache() -> None:
    """Make an earlier release's cache private, and take the user's work out of it."""
    from workbench.study.store.cache import cache_folder, close_earlier_files

    with suppress(OSError):  # a cache that cannot be read only costs time
        close_earlier_files(cache_folder())
        if (cache_folder() / "lone").is_dir():
            from workbench.study.single_file.migration import move_work_out_of_cache

            move_work_out_of_cache(note)


def study_folder(
    path: Path,
    language: str | None,
    tell: Callable[[str], object] = note,
    editable: bool = False,
    encoding: str | None = None,
) -> Path:
    """Return the folder that was named, or that of a lone file's study."""
    from workbench.study.single_file.opening import is_lone_file, opened_file

    if is_lone_file(path):
        return until_command_ends.enter_context(
            opened_file(path, language, tell, editable, encoding)
        )
    if not path.exists() and (language or encoding or path.suffix):
        raise InputError(str(path), "there is no such file or study", "Check the path.")
    if language or encoding:
        option = "--language" if language else "--encoding"
        raise InputError(option, "it is for one file", "A study has its own, in study.toml.")
    return path


def opened(path: Path, quiet: bool = False) -> "Study":
    """Load a study, and warn of any problems with single texts or labels unless `quiet` is set."""
    from workbench.study.study import Study

    with progress_line("Reading the texts") as progress:
        study = Study(path).load(progress)
    _open_studies.append(study)
    until_command_ends.callback(_open_studies.remove, study)
    if quiet:
        return study
    for problem in grouped(study.snapshot.problems):
        warn(problem)
    for warning in study.snapshot.file_warnings:
        warn(warning)
    by_status: dict[str, list[str]] = {}
    for text in (catalogue := study.snapshot.catalogue).texts:
        by_status.setdefault(catalogue.status(text), []).append(text)
    if texts := by_status.get("unverified"):
        warn(f"unverified: {listing(texts)}. Check the opening words with `workbench verify`.")
    for status in ("changed", "mismatch"):
        if texts := by_status.get(status):
            warn(f"{status}, so left out: {listing(texts)}. `workbench verify` says why.")
    return study
