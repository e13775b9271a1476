"""These commands take blind readings, and print the record of where the labels came from."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workbench.console.common import StudyPath, has_terminal, opened, show, warn
from workbench.errors import InputError

if TYPE_CHECKING:
    from workbench.study.labels.blind import BlindReading
    from workbench.study.store.events import ReaderKind, Sealed
    from workbench.study.study import Study

commands = typer.Typer()


class Who(StrEnum):
    person = "person"
    model = "model"


@commands.command()
def blind(
    folder: StudyPath,
    reader: Annotated[str, typer.Option(metavar="NAME", help="Who reads.")] = "",
    kind: Annotated[Who | None, typer.Option(help="Needed for a new reader.")] = None,
    partition: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="What to label; repeatable. Default: by_analyst ones."),
    ] = None,
    titles: Annotated[bool, typer.Option("--titles", help="Show titles too.")] = False,
    seed: Annotated[int | None, typer.Option(min=0, help="Default: the study's.")] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a sheet for a reader elsewhere.")
    ] = None,
    returned: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Take that sheet back.")
    ] = None,
    seal: Annotated[
        bool, typer.Option("--seal", help="Seal the labels as they stand; blanks stay open.")
    ] = False,
    restore: Annotated[
        bool, typer.Option("--restore", help="Put back the labels of a broken seal.")
    ] = False,
) -> None:
    """Have a second reader label the texts, with no figure and no other label in sight."""
    from workbench.study.labels import blind as readings
    from workbench.study.labels.sheets import tidy

    if bool(export) + bool(returned or seal) + restore > 1:
        cause = "--export, --import and --restore are separate steps"
        raise InputError("The options", cause, "Give one of them.")
    here = not (export or returned or seal or restore)
    study = opened(folder, quiet=True)  # a warning could quote the analyst's labels
    if here and not has_terminal():
        remedy = "Connect with `ssh -t`, or write a sheet with --export FILE."
        raise InputError("A blind reading", "it needs a terminal", remedy)
    name = tidy(reader).lower() or _whose(study)
    if restore:
        study.edit(readings.restore, name)
        show([f"The labels of {name} are as they were sealed."])
    elif returned:
        _import(readings.BlindReading(study, name), returned, seal)
    elif seal:
        _say_sealed(study.edit(readings.seal, name, _kind(kind) if kind else None))
    else:
        if export:
            readings.check_export(export)
        if name not in study.snapshot.labels.readers:
            view: readings.Show = "titles" if titles else "passages"
            proposed = readings.propose(
                study.snapshot, name, _kind(kind), partition or (), view, seed
            )
            for caution in readings.cautions(study.snapshot, proposed) if export else ():
                warn(caution)  # not where the reader may be watching
            study.edit(readings.begin, proposed)
        elif partition or titles or seed is not None:
            warn(f"{name} has begun, and goes on with the columns, view and seed then chosen.")
        reading = readings.BlindReading(study, name)
        if export:
            reading.export(export)
            show([f"Wrote {export}. When it comes back, pass it to --import."])
        else:
            from workbench.tui.blind import read_blind

            read_blind(reading)


def _whose(study: "Study") -> str:
    from workbench.study.labels.blind import reader_name, unfinished

    if len(waiting := unfinished(study.snapshot)) == 1:
        return waiting[0]
    if not has_terminal():
        raise InputError("A blind reading", "no reader is named", "Add --reader NAME.")
    return reader_name(typer.prompt("The reader's name"))


def _kind(who: Who | None) -> "ReaderKind":
    if who is None and has_terminal():
        return "person" if typer.confirm("Is the reader a person (not a model)?", None) else "model"
    if who is None:
        cause = "the record must say whether it is a person or a model"
        raise InputError("A new reader", cause, "Add --kind person or --kind model.")
    return "person" if who is Who.person else "model"


def _import(reading: "BlindReading", path: Path, seal: bool) -> None:
    reading.take_in(path)
    if (waiting := reading.waiting()) and not seal:
        blank = f"{len(waiting):,} of {len(reading.questions):,} answers are blank"
        show([f"Imported, but not sealed: {blank}. Add --seal to leave those texts open."])
    else:
        _say_sealed(reading.seal())


def _say_sealed(sealed: "Sealed") -> None:
    show([f"Sealed the labels of {sealed.reader}: sha256 {sealed.sha256}"])


@commands.command("labels")
def labels_record(
    folder: StudyPath,
    compare: Annotated[
        bool, typer.Option("--compare", help="Set every two readers side by side, with figures.")
    ] = False,
    fix: Annotated[
        str | None, typer.Option(metavar="PARTITION", help="Commit to these labels as they stand.")
    ] = None,
    text: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Fix only this text; repeatable.")
    ] = None,
    declare: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Record what happened outside workbench.")
    ] = None,
    reader: Annotated[
        str, typer.Option(metavar="NAME", help="Whose labels the declaration is about.")
    ] = "analyst",
) -> None:
    """Print where each set of labels came from. No result is shown without --compare."""
    from workbench.questions.asking import asking
    from workbench.questions.readers.pairs import READERS, ReadersRequest
    from workbench.questions.readers.presentation.provenance import provenance_lines
    from workbench.questions.readers.presentation.readers import pair_parts
    from workbench.study.labels import edits as relabel

    if text and fix is None:
        raise InputError("--text", "it says which texts to fix", "Add --fix PARTITION.")
    study = opened(folder)
    if fix is not None:
        study.edit(relabel.fix, fix, text or ())
    if declare is not None:
        study.edit(relabel.declare, declare, reader)
    if compare:
        with asking(study) as runner:
            pairs = runner.ask(READERS, ReadersRequest())
        if not pairs:
            cause = "no two finished readers have labelled the same column"
            raise InputError("--compare", cause, "Start one with `workbench blind`.")
        show([*(part for pair in pairs for part in pair_parts(study.snapshot, pair)), ""])
    show(provenance_lines(study.snapshot) or ["No run uses any labels yet."])
