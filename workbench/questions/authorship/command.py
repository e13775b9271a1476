"""Whether a text is by an author, and whose it is."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.console.bar import progress_line
from workbench.console.common import (
    Among,
    AsJson,
    Names,
    StudyPath,
    console,
    opened,
    record_shown,
    show,
    show_json,
    tell_problems,
)
from workbench.errors import InputError

commands = typer.Typer()

Texts = Annotated[
    list[str] | None,
    typer.Argument(metavar="[TEXT]...", help="Ids. Default: the disputed and the unlabelled."),
]
StrangerLabels = Annotated[
    list[str] | None,
    typer.Option(metavar="PARTITION=LABEL", help="Take strangers only from these; repeatable."),
]


@commands.command()
def authenticate(
    folder: StudyPath,
    texts: Texts = None,
    author: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Default: as study.toml claims, or the label."),
    ] = None,
    claimed: Annotated[
        str | None, typer.Option(metavar="PARTITION", help="The column of supposed authors.")
    ] = None,
    audit: Annotated[
        bool, typer.Option("--audit", help="Test each of the author's texts, the oddest first.")
    ] = False,
    names: Names = None,
    strangers: StrangerLabels = None,
    family: Annotated[
        str | None, typer.Option(metavar="NAME", help="For General Impostors. Default: words.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a .csv, .svg or .pdf.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say whether a text is by an author: yes, no or unsure."""
    from workbench.questions.authorship.claim_selection import asked_claims
    from workbench.questions.authorship.claims import Judgement, VerificationOptions, ranked, weigh
    from workbench.questions.authorship.presentation.claims import judgement_parts, summary_parts
    from workbench.questions.authorship.presentation.export import (
        CLAIM_FORMATS,
        export_judgements,
        judgement_json,
    )
    from workbench.study.selection import typed_selection
    from workbench.study.store.outputs import Outputs

    output = Outputs(folder).file(out, CLAIM_FORMATS) if out else None
    terms, study = VerificationOptions(names, typed_selection(strangers), family), opened(folder)
    snapshot = study.snapshot
    with progress_line() as progress:
        claims = asked_claims(snapshot, texts or (), terms, author, claimed, audit)
        outcomes = weigh(snapshot, claims, terms, progress)
    judgements = [each for each in outcomes if isinstance(each, Judgement)]
    tell_problems([each for each in outcomes if isinstance(each, InputError)], fatal=not judgements)
    judgements = ranked(judgements) if audit else judgements
    record_shown(study, snapshot.corpus.tokens)
    if output:
        export_judgements(judgements, output)
    if as_json:
        show_json({"texts": list(map(judgement_json, judgements))})
    elif len(judgements) > 1:
        show(summary_parts(judgements, audit))
    else:
        text = snapshot.catalogue.texts[judgements[0].claim.text].text
        show(judgement_parts(judgements[0], text, console().width))


@commands.command()
def attribute(
    folder: StudyPath,
    texts: Texts = None,
    names: Names = None,
    among: Among = None,
    strangers: StrangerLabels = None,
    family: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A family to use; repeatable. Default: the target's."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say whose a text is: a candidate's, none of theirs, or unsure."""
    from workbench.questions.authorship.claim_selection import asked_texts
    from workbench.questions.authorship.claims import VerificationOptions
    from workbench.questions.authorship.disputed import Ascription, ascribe
    from workbench.questions.authorship.presentation.attribution import (
        ascription_json,
        ascription_parts,
        overview,
    )
    from workbench.study.selection import typed_selection

    terms, study = VerificationOptions(names, typed_selection(strangers)), opened(folder)
    chosen = asked_texts(study.snapshot, texts or (), terms)
    with progress_line() as progress:
        outcomes = ascribe(study.snapshot, chosen, terms, among or (), family or (), progress)
    found = [each for each in outcomes if isinstance(each, Ascription)]
    tell_problems([each for each in outcomes if isinstance(each, InputError)], fatal=not found)
    record_shown(study, study.snapshot.corpus.tokens)
    if as_json:
        show_json({"texts": list(map(ascription_json, found))})
        return
    parts = [part for each in found for part in ascription_parts(each, console().width)]
    show([overview(found), *parts] if len(found) > 1 else parts)
