"""`init`, `verify` and `tokens`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workbench.cli.common import StudyPath, opened, progress_line, warn
from workbench.errors import InputError
from workbench.report.render.plain import one_line

if TYPE_CHECKING:
    from workbench.text.text import Text

commands = typer.Typer()

_LANGUAGE = "The texts' language: en, grc, la, de, or any other code."
_WORDS_A_LINE = 12


@commands.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A folder of texts.")],
    language: Annotated[str, typer.Option(metavar="L", help=_LANGUAGE)],
    controls: Annotated[
        str | None, typer.Option(metavar="NAME", help="Borrow a ready-made set of controls.")
    ] = None,
    metadata: Annotated[
        Path | None,
        typer.Option(metavar="TABLE", help="Take labels from this CSV, TSV, xlsx or ods."),
    ] = None,
    by: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="One text for each book, chapter or scene.")
    ] = None,
    unify: Annotated[
        list[str] | None,
        typer.Option(metavar="OPTION", help="Latin: enclitics, assimilation. Greek: variants."),
    ] = None,
) -> None:
    """Start a study in a folder of texts."""
    from workbench.report.starting import started_lines
    from workbench.report.wording import count
    from workbench.study.bundled.controls import suited
    from workbench.study.starting import read_downloads, start_study

    if metadata and not metadata.exists() and (folder / metadata).exists():
        metadata = folder / metadata
    with progress_line() as progress:
        files = read_downloads(folder, language, progress)
        started = start_study(files, controls, metadata, by, unify or (), progress)
    for warning in started.warnings:
        warn(warning)
    if files.tables and not metadata:
        warn(f"{files.tables[0]} was not read: --metadata takes labels from such a table.")
    authors = count(len(set(started.labels["author"].values())), "author")
    lines = [f"Wrote {folder / 'study.toml'}: {count(len(started.texts), 'text')}, {authors}."]
    lines += started_lines(started)
    if not controls and (sets := suited(files.language)):
        lines.append(
            f"A verdict needs controls. To borrow some (--controls {' or '.join(sets)}): "
            f"workbench fetch {folder} --controls {sets[0]}"
        )
    lines.append(f"Next, check the opening words with `workbench verify {folder}`.")
    lines.append(f"Then open the study with `workbench {folder}`.")
    print("\n".join(map(one_line, lines)))


@commands.command()
def clean(
    study: StudyPath,
    accept: Annotated[bool, typer.Option("--accept", help="Drop all that is listed.")] = False,
    only: Annotated[
        list[int] | None, typer.Option(metavar="N", help="Show, or drop, only this. Repeatable.")
    ] = None,
) -> None:
    """List what looks like debris: title pages, running heads, speech prefixes."""
    from workbench.report.texts import excision_line, excision_preview
    from workbench.study.texts import cleaning

    loaded = opened(study, quiet=True)
    with progress_line() as progress:
        found = dict(enumerate(cleaning.suspected_debris(loaded.snapshot, progress), 1))
    if unknown := set(only or ()) - found.keys():
        raise InputError(f"--only {min(unknown)}", f"there are {len(found)}", "List them first.")
    chosen = {number: found[number] for number in only or found}
    for number, each in chosen.items():
        print(excision_preview(each) if only else f"{number:>3}  {excision_line(each)}")
    if not chosen:
        print("Nothing looks like debris. Read the openings too, with `workbench verify`.")
    elif accept:
        loaded.edit(cleaning.clean, list(chosen.values()))
        print("Dropped. The files are as they were, and u in the app undoes it.")
    else:
        print("Nothing was changed. --only N shows one in full, and --accept drops them.")


@commands.command()
def verify(
    study: StudyPath,
    accept: Annotated[
        bool, typer.Option("--accept", help="Record these openings and hashes as right.")
    ] = False,
) -> None:
    """Print each text's first ten words and its status."""
    from workbench.report import texts as corpus
    from workbench.study.texts import edits

    loaded = opened(study, quiet=True)
    if accept:
        loaded.edit(edits.accept, loaded.snapshot.catalogue.ids)
    catalogue = loaded.snapshot.catalogue
    states = {id: corpus.state(catalogue, id) for id in catalogue.ids}
    width = min(max(map(len, catalogue.ids), default=0), 40)
    for id, state in states.items():
        text = catalogue.texts.get(id)
        print(f"{state:<10}  {id:<{width}}  {one_line(text.opening) if text else ''}".rstrip())
        if text:
            notes = (
                corpus.trouble(catalogue, id, "use --accept"),
                corpus.encoding_note(text.encoding),
            )
            for note in filter(None, notes):
                print(f"{'':<12}{one_line(note)}")
    print(f"\n{corpus.tally(catalogue)}.", flush=True)
    if "unverified" in states.values():
        print("If these are the right texts, record it with --accept.", flush=True)
    for warning in [*loaded.snapshot.labels.problems, *loaded.snapshot.warnings()]:
        warn(warning)
    for problem in catalogue.problems:
        print(f"Error: {one_line(str(problem))}", file=sys.stderr)
    if {"changed", "mismatch"} & set(states.values()):
        raise typer.Exit(1)
    if catalogue.problems:
        raise typer.Exit(2)


@commands.command()
def tokens(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A text's file, or a study.")],
    text: Annotated[
        str | None, typer.Argument(metavar="[TEXT]", help="With a study, one of its texts.")
    ] = None,
    language: Annotated[str | None, typer.Option(metavar="L", help=_LANGUAGE)] = None,
    normalise: Annotated[
        bool, typer.Option(" /--no-normalise", help="Leave the editor's choices in.")
    ] = True,
) -> None:
    """Print a text's tokens as they are counted."""
    read = _of_study(file, text) if text else _of_file(file, language)
    types, numbers = (read.types, read.tokens) if normalise else read.unnormalised()
    for start in range(0, len(numbers), _WORDS_A_LINE):
        print(" ".join(types[n] for n in numbers[start : start + _WORDS_A_LINE].tolist()))


def _of_study(folder: Path, id: str) -> "Text":
    from workbench.study.selection import one_of

    catalogue = opened(folder, quiet=True).snapshot.catalogue
    if (id := one_of(id, catalogue.ids, "Text")) in catalogue.unreadable:
        raise catalogue.unreadable[id]
    return catalogue.texts[id].text


def _of_file(path: Path, language: str | None) -> "Text":
    from workbench.report.texts import encoding_note
    from workbench.study.texts.loading import read_file

    if (path / "study.toml").exists():
        raise InputError(str(path), "this is a study", "Name one of its texts after it.")
    if language is None:
        raise InputError(str(path), "its language is not given", "Add --language en, grc, la, de …")
    text, encoding = read_file(path, language)
    if note := encoding_note(encoding):
        warn(f"{path} was {note}.")
    return text
