"""This module holds the command that finds how long a sample must be."""

from typing import TYPE_CHECKING, Annotated

import typer

from workbench.console.common import (
    Among,
    AsJson,
    FamilyName,
    Names,
    StudyPath,
    opened,
    show,
    show_json,
    warn,
)

if TYPE_CHECKING:
    from workbench.analysis.methods.classifiers import Method

commands = typer.Typer()


def _methods(typed: list[str]) -> list["Method"]:
    from workbench.analysis.methods.classifiers import METHODS
    from workbench.study.selection import one_of

    choices = (*METHODS, "all")
    words = [
        one_of(word.strip(), choices, "Method") for option in typed for word in option.split(",")
    ]
    return [method for method in METHODS if method in words or "all" in words]


@commands.command("sample-size")
def sample_size(
    folder: StudyPath,
    text: Annotated[
        str | None, typer.Argument(metavar="[TEXT]", help="A text's id. Default: every text.")
    ] = None,
    method: Annotated[
        list[str] | None,
        typer.Option(
            metavar="M", help="delta (the default), eder, cosine, minmax, nsc, svm or all."
        ),
    ] = None,
    passages: Annotated[
        bool, typer.Option("--passages", help="Draw contiguous passages, not random words.")
    ] = False,
    family: FamilyName = None,
    names: Names = None,
    among: Among = None,
    as_json: AsJson = False,
) -> None:
    """Find the shortest sample from which a text is attributed reliably."""
    from workbench.analysis.features.spelling import spelling_gaps
    from workbench.analysis.samples.curves import Trial
    from workbench.analysis.samples.draws import Draw
    from workbench.questions.asking import asking, warned
    from workbench.questions.samples.candidates import candidate_set
    from workbench.questions.samples.presentation.curves import corpus_parts, text_parts
    from workbench.questions.samples.presentation.json import curves_json
    from workbench.questions.samples.question import SAMPLE_SIZE, SampleSizeRequest
    from workbench.study.texts.cautions import spelling_warning

    draw = Draw.PASSAGES if passages else Draw.WORDS
    methods, study = _methods(method or ["delta"]), opened(folder)
    counted = study.snapshot.families.named([family])[0] if family else Trial.family
    trials = [Trial(method, draw, counted) for method in methods]
    candidates = candidate_set(study.snapshot, names, among or ())
    texts = candidates.texts if text is None else [study.snapshot.usable_text(text)]
    requests = [
        SampleSizeRequest(id, trial, names, candidates.among) for trial in trials for id in texts
    ]
    with asking(study) as runner:
        batch = runner.ask_many(SAMPLE_SIZE, requests)
    every = warned(batch)
    by_trial = [[curves for curves in every if curves.trial == trial] for trial in trials]
    for gap in spelling_gaps(study.snapshot.corpus, candidates.references.labels):
        warn(spelling_warning(gap))
    if as_json:
        show_json(curves_json(every))
    elif text is None:
        show(part for some in by_trial if some for part in corpus_parts(some))
    else:
        show(part for curves in every for part in text_parts(curves))
