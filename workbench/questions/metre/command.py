"""This command scans a text, and prints its metrical profile."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from workbench.console.common import (
    AsJson,
    FileEncoding,
    FileLanguage,
    opened,
    show,
    show_json,
    study_folder,
)
from workbench.errors import InputError, listing

commands = typer.Typer()


class Only(StrEnum):
    """This names one part of what the command prints."""

    PROFILE = "profile"
    LINES = "lines"
    UNSCANNED = "unscanned"


@commands.command()
def metre(
    folder: Annotated[Path, typer.Argument(metavar="STUDY", help="A study's folder, or one file.")],
    text: Annotated[
        str | None, typer.Argument(metavar="[TEXT]", help="A text's id, or TEXT:FROM-TO.")
    ] = None,
    language: FileLanguage = None,
    encoding: FileEncoding = None,
    author: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose works to set beside it.")
    ] = None,
    only: Annotated[Only | None, typer.Option(help="Print only this part.")] = None,
    rescan: Annotated[
        bool, typer.Option("--rescan", help="Scan it even if its file has a scansion.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Scan Latin or Greek verse, and count its metrical habits."""
    from workbench.questions.asking import asking
    from workbench.questions.metre.presentation.json import metre_json
    from workbench.questions.metre.presentation.lines import lines_drawing
    from workbench.questions.metre.presentation.words import profile_parts, summary
    from workbench.questions.metre.question import METRE, MetreRequest
    from workbench.study.single_file.opening import is_lone_file

    home = study_folder(folder, language, encoding=encoding)
    study = opened(home, quiet=is_lone_file(folder))
    if text is None and len(ids := study.snapshot.catalogue.ids) != 1:
        raise InputError("TEXT", "it is missing", f"Name one after the study: {listing(ids)}.")
    with asking(study) as runner:
        request = MetreRequest(text or study.snapshot.catalogue.ids[0], rescan, author)
        result = runner.ask(METRE, request)
    if as_json:
        show_json(metre_json(result))
        return
    lines = [line for line in result.lines if only is not Only.UNSCANNED or not line.scansion.feet]
    parts = [*summary(result), *(profile_parts(result) if only in (None, Only.PROFILE) else ())]
    show([*parts, lines_drawing(lines)] if lines and only is not Only.PROFILE else parts)
