"""This command finds a word or a phrase in every work."""

from typing import Annotated

import typer

from workbench.console.common import AsJson, StudyPath, opened, show, show_json

commands = typer.Typer()


@commands.command()
def concordance(
    folder: StudyPath,
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="A word, or a phrase.")],
    lines: Annotated[int, typer.Option(min=0, metavar="N", help="Lines from each work.")] = 3,
    as_json: AsJson = False,
) -> None:
    """Give the rate of a word or a phrase in each work, with lines that have it."""
    from workbench.questions.asking import asking
    from workbench.questions.concordance.presentation import concordance_json, concordance_parts
    from workbench.questions.concordance.question import CONCORDANCE, PhraseRequest

    with asking(opened(folder)) as runner:
        found = runner.ask(CONCORDANCE, PhraseRequest(" ".join(words)))
    if as_json:
        show_json(concordance_json(found))
    else:
        show(concordance_parts(found, runner.snapshot, lines))
