"""These commands ask whether a text is by an author, and whose it is."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.console.common import (
    Among,
    AsJson,
    Names,
    StudyPath,
    console,
    opened,
    show,
    show_json,
)

commands = typer.Typer()

Texts = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[TEXT]...", help="Ids, or ID:FROM-TO. Default: the disputed and the unlabelled."
    ),
]
StrangerLabels = Annotated[
    list[str] | None,
    typer.Option(metavar="PARTITION=LABEL", help="Take strangers only from these; repeatable."),
]
ScoreFeatures = Annotated[
    str | None, typer.Option(metavar="NAME", help="A family to score on, in place of words.")
]
ScorerName = Annotated[
    str | None, typer.Option(metavar="NAME", help="The measure of likeness. Default: cosine.")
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
        str | None, typer.Option(metavar="NAME", help="For General Impostors alone.")
    ] = None,
    features: ScoreFeatures = None,
    scorer: ScorerName = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a .csv, .svg, .pdf or .png.")
    ] = None,
    own_works: Annotated[
        bool | None,
        typer.Option("--own-works/--other-authors", help="What a figure sets the text beside."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say whether a text is by an author: yes, no or unsure."""
    from workbench.questions.asking import asking, warned
    from workbench.questions.authorship.claim_selection import asked_claims, oddest_first
    from workbench.questions.authorship.presentation.claims import claim_parts, summary_parts
    from workbench.questions.authorship.presentation.export import CLAIM_FORMATS, export_claims
    from workbench.questions.authorship.presentation.json import claim_json
    from workbench.questions.authorship.question import AUTHENTICATE
    from workbench.questions.authorship.request import VerificationOptions
    from workbench.study.selection import typed_selection
    from workbench.study.store.outputs import Outputs

    output = Outputs(folder).file(out, CLAIM_FORMATS) if out else None
    options = VerificationOptions(names, typed_selection(strangers), family, scorer, features)
    study = opened(folder)
    requests = asked_claims(study.snapshot, texts or (), options, author, claimed, audit)
    with asking(study) as runner:
        batch = runner.ask_many(AUTHENTICATE, requests)
    results = oddest_first(warned(batch)) if audit else warned(batch)
    if output:
        export_claims(results, output, own_works)
    if as_json:
        show_json({"texts": list(map(claim_json, results))})
    elif len(results) > 1:
        show(summary_parts(results, audit))
    else:
        show(claim_parts(results[0], study.snapshot, console().width))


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
    features: ScoreFeatures = None,
    scorer: ScorerName = None,
    as_json: AsJson = False,
) -> None:
    """Say whose a text is: a candidate's, none of theirs, or unsure."""
    from workbench.questions.asking import asking, warned
    from workbench.questions.authorship.claim_selection import asked_texts
    from workbench.questions.authorship.presentation.attribution import attribution_parts, overview
    from workbench.questions.authorship.presentation.json import attribution_json
    from workbench.questions.authorship.question import ATTRIBUTE
    from workbench.questions.authorship.request import ChoiceRequest, VerificationOptions
    from workbench.study.selection import typed_selection

    options = VerificationOptions(
        names, typed_selection(strangers), scorer=scorer, features=features
    )
    study = opened(folder)
    requests = [
        ChoiceRequest(text, options, tuple(among or ()), tuple(family or ()))
        for text in asked_texts(study.snapshot, texts or (), names)
    ]
    with asking(study) as runner:
        batch = runner.ask_many(ATTRIBUTE, requests)
    results = warned(batch)
    if as_json:
        show_json({"texts": list(map(attribution_json, results))})
        return
    parts = [part for result in results for part in attribution_parts(result, console().width)]
    show([overview(results), *parts] if len(results) > 1 else parts)
