"""This module holds the commands `init`, `clean`, `verify` and `tokens`."""

import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workbench.cli.numbered import NumberedOption, answers_about
from workbench.cli.sets import announce_downloads, tell_of_sets
from workbench.console.bar import progress_line
from workbench.console.common import FileEncoding, StudyPath, note, opened, warn
from workbench.errors import InputError
from workbench.render.plain import one_line

if TYPE_CHECKING:
    from workbench.study.texts.catalogue import Catalogue
    from workbench.text.text import Numbered, Text

commands = typer.Typer()

_LANGUAGE = "The language, unless the files declare it: en, grc, la, de, or any other code."
_ADD_LANGUAGE = "Add --language en, grc, la, de …"
_WORDS_A_LINE = 12


@commands.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A folder of texts.")],
    language: Annotated[str | None, typer.Option(metavar="L", help=_LANGUAGE)] = None,
    controls: Annotated[
        str | None,
        typer.Option(metavar="SET", help="Borrow controls: a ready-made set, or a folder."),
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
    numbered: NumberedOption = None,
) -> None:
    """Start a study in a folder of texts."""
    from workbench.questions.wording import count
    from workbench.report.starting import started_lines, unsettled_warning
    from workbench.study.bundled.controls import unfetched
    from workbench.study.bundled.sets import advice, offers
    from workbench.study.importing.downloads import read_downloads
    from workbench.study.starting import refuse_a_study, start_study, unclear_series
    from workbench.study.study import Study

    if metadata and not metadata.exists() and (folder / metadata).exists():
        metadata = folder / metadata
    refuse_a_study(folder)
    language = language or _declared_in(folder)
    inner = controls and folder.resolve() in Path(controls).resolve().parents
    with progress_line() as progress:
        files = read_downloads(
            folder, language, progress, Path(controls or "").resolve() if inner else None
        )
    answers = answers_about(unclear_series(files, metadata), numbered)
    announce_downloads([controls] if controls else [])
    with progress_line() as progress:
        started = start_study(files, controls, metadata, by, unify or (), progress, answers)
    for warning in started.warnings:
        warn(warning)
    if unsettled := started.proposal.works.unsettled:
        warn(unsettled_warning(unsettled, str(folder)))
    if files.tables and not metadata:
        warn(f"No labels were taken from {files.tables[0]}: --metadata does that.")
    authors = count(len(set(started.proposal.labels["author"].values())), "author")
    lines = [
        f"Wrote {folder / 'study.toml'}: {count(len(started.proposal.texts), 'text')}, {authors}."
    ]
    lines += started_lines(started)
    if not controls and (sets := offers(files.language, files.texts.values())):
        lines.append(f"A verdict needs controls. To borrow some, `workbench fetch {folder}` with:")
        lines += [f"--controls {name}: {words}" for name, words in sets.items()]
    elif not controls:
        lines.append(f"A verdict needs controls. {advice(files.language)}")
    lines.append(f"Next, check the opening words with `workbench verify {folder}`.")
    lines.append(f"Then open the study with `workbench {folder}`.")
    print("\n".join(map(one_line, lines)))
    if controls and not unfetched([controls]):
        tell_of_sets(Study(folder))


def _declared_in(folder: Path) -> str:
    """Return the language that a folder's files declare, and say which it is."""
    from workbench.study.importing.declared import language_of_folder
    from workbench.text.language import language

    if not folder.is_dir():
        raise InputError(str(folder), "this is not a folder", "Name the folder of the texts.")
    if not (code := language_of_folder(folder)):
        cause = "its files do not declare one language that fits their words"
        raise InputError(str(folder), cause, _ADD_LANGUAGE)
    print(f"The texts are read as {language(code).name}, which their files declare.")
    return code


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
        debris = dict(enumerate(cleaning.suspected_debris(loaded.snapshot, progress), 1))
    if unknown := set(only or ()) - debris.keys():
        raise InputError(f"--only {min(unknown)}", f"there are {len(debris)}", "List them first.")
    chosen = {number: debris[number] for number in only or debris}
    for number, excision in chosen.items():
        print(excision_preview(excision) if only else f"{number:>3}  {excision_line(excision)}")
    if not chosen:
        print("Nothing looks like debris. Read the openings too, with `workbench verify`.")
    elif accept:
        loaded.edit(cleaning.clean, list(chosen.values()))
        print("Dropped. The files are as they were, and the app can undo it.")
    else:
        print("Nothing was changed. --only N shows one in full, and --accept drops them.")


@commands.command()
def verify(
    study: StudyPath,
    accept: Annotated[
        bool, typer.Option("--accept", help="Record these openings and hashes as right.")
    ] = False,
    numbered: NumberedOption = None,
) -> None:
    """Print each text's first ten words and its status."""
    from workbench.report.starting import unsettled_warning
    from workbench.study.bundled.controls import accept_borrowed, own_sets
    from workbench.study.texts import edits

    loaded = opened(study, quiet=True)
    if numbered:
        loaded.edit(edits.settle_parts, answers_about(edits.unsettled(loaded.snapshot), numbered))
    if accept:
        loaded.edit(edits.accept, loaded.snapshot.catalogue.ids)
        loaded.edit(accept_borrowed)
    catalogue = loaded.snapshot.catalogue
    states = _print_openings(catalogue)
    for name, lender in own_sets(loaded.snapshot).items():
        if isinstance(lender, InputError):
            warn(lender)
        else:
            print(f"\nBorrowed from {one_line(name)}:")
            states |= _print_openings(lender.catalogue, lender.labels.analyst.get("author", {}))
    if "unverified" in states:
        print("If these are the right texts, record it with --accept.", flush=True)
    if unsettled := edits.unsettled(loaded.snapshot):
        warn(unsettled_warning(unsettled, str(study)))
    for warning in [*loaded.snapshot.labels.problems, *loaded.snapshot.warnings()]:
        warn(warning)
    for problem in catalogue.problems:
        print(f"Error: {one_line(str(problem))}", file=sys.stderr)
    if {"changed", "mismatch"} & states:
        raise typer.Exit(1)
    if catalogue.problems:
        raise typer.Exit(2)


def _print_openings(catalogue: "Catalogue", authors: Mapping[str, str] = {}) -> set[str]:
    """Print each text's state and opening words, and return the set of states that occur."""
    from workbench.report import texts as corpus
    from workbench.report.starting import joined_line

    states = {id: corpus.state(catalogue, id) for id in catalogue.ids}
    names = {id: f"{id} ({one_line(authors[id])})" if id in authors else id for id in states}
    width = min(max(map(len, names.values()), default=0), 40)
    for id, state in states.items():
        text = catalogue.texts.get(id)
        print(
            f"{state:<10}  {names[id]:<{width}}  {one_line(text.opening) if text else ''}".rstrip()
        )
        if text:
            trouble = corpus.trouble(catalogue, id, "use --accept")
            for remark in filter(None, (trouble, corpus.encoding_note(text.encoding))):
                print(f"{'':<12}{one_line(remark)}")
    print(f"\n{corpus.tally(catalogue)}.", flush=True)
    parts = Counter(text.work for text in catalogue.texts.values())
    if joined := [(work, count) for work, count in parts.items() if count > 1]:
        print(one_line(joined_line(joined)), flush=True)
    return set(states.values())


@commands.command()
def tokens(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A text's file, or a study.")],
    text: Annotated[
        str | None, typer.Argument(metavar="[TEXT]", help="With a study, one of its texts.")
    ] = None,
    language: Annotated[str | None, typer.Option(metavar="L", help=_LANGUAGE)] = None,
    encoding: FileEncoding = None,
    layer: Annotated[
        str, typer.Option(metavar="NAME", help="Print another layer: accented, lemma or pos.")
    ] = "form",
    as_printed: Annotated[
        bool, typer.Option("--no-normalise", help="Leave the editor's choices in.")
    ] = False,
) -> None:
    """Print a text's tokens as they are counted."""
    if text and encoding:
        raise InputError("--encoding", "it is for one file", "A study has its own, in study.toml.")
    read = _of_study(file, text) if text else _of_file(file, language, encoding)
    if layer != "form" and as_printed:
        raise InputError("--no-normalise", "it is for the layer form", "Leave it or --layer out.")
    types, numbers = read.unnormalised() if as_printed else _layer(read, layer, text or str(file))
    for start in range(0, len(numbers), _WORDS_A_LINE):
        print(" ".join(types[n] or "_" for n in numbers[start : start + _WORDS_A_LINE].tolist()))


def _layer(text: "Text", typed: str, name: str) -> "Numbered":
    """Return a layer of a text. Lemmas are looked up if the text has none of its own."""
    from workbench.study.selection import one_of
    from workbench.text.layers import DICTIONARY_LEMMA, layer_of
    from workbench.text.lemmas import lemmatiser

    if (layer := one_of(typed, ("form", "accented", "lemma", "pos"), "Layer")) == "form":
        return text.types, text.tokens
    found = layer_of(text, layer)
    if not found and layer == "lemma":
        note(f"The lemmas are looked up by {lemmatiser(text.language)}, and some will be wrong.")
        found = layer_of(text, DICTIONARY_LEMMA)
    if not found:
        remedy = "Use a tagged file." if layer == "pos" else "Use an edition with accents."
        raise InputError(name, f"it has no {layer} layer", remedy)
    return found


def _of_study(folder: Path, id: str) -> "Text":
    from workbench.study.selection import one_of

    catalogue = opened(folder, quiet=True).snapshot.catalogue
    if (id := one_of(id, catalogue.ids, "Text")) in catalogue.unreadable:
        raise catalogue.unreadable[id]
    return catalogue.texts[id].text


def _of_file(path: Path, language: str | None, stated: str | None) -> "Text":
    from workbench.report.texts import encoding_note
    from workbench.study.importing.declared import language_of
    from workbench.study.texts.loading import read_file
    from workbench.text.decoding import doubt_about
    from workbench.text.readers.unread import reading_warnings

    if (path / "study.toml").exists():
        raise InputError(str(path), "this is a study", "Name one of its texts after it.")
    if (language := language or language_of(path, stated)) is None:
        raise InputError(str(path), "its language is not given", _ADD_LANGUAGE)
    text, encoding = read_file(path, language, stated)
    if not stated and (remark := encoding_note(encoding)):
        warn(f"{path} was {remark}. If its letters look wrong, give --encoding.")
    if stated == encoding and (doubt := doubt_about(text.printed, stated, text.language.code_page)):
        warn(f"{path}: {doubt}")
    for warning in reading_warnings({str(path): text.omissions}):
        warn(warning)
    return text
