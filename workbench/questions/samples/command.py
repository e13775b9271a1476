"""This module holds the command that finds how long a sample must be."""

from typing import Annotated

import typer

from workbench.console.bar import progress_line
from workbench.console.common import (
    Among,
    AsJson,
    FamilyName,
    Names,
    StudyPath,
    opened,
    record_shown,
    show,
    show_json,
    tell_problems,
    warn,
)
from workbench.errors import InputError

commands = typer.Typer()


def _methods(typed: list[str]) -> list[str]:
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
    from workbench.analysis.samples.curves import Curves, Trial
    from workbench.questions.samples.presentation.curves import corpus_parts, text_parts
    from workbench.questions.samples.presentation.json import curves_json
    from workbench.questions.samples.sampler import sampler_for, usable_text
    from workbench.study.texts.cautions import spelling_warning

    draw = "passages" if passages else "words"
    methods, study = _methods(method or ["delta"]), opened(folder)
    counted = study.snapshot.families.named([family])[0] if family else Trial.family
    trials = [Trial(each, draw, counted) for each in methods]
    sampler = sampler_for(study.snapshot, names, among or ())
    texts = sampler.texts if text is None else [usable_text(study.snapshot, text)]
    with progress_line() as progress:
        outcomes = list(sampler.survey(texts, trials, progress))
    found = {(each.trial, each.text): each for each in outcomes if isinstance(each, Curves)}
    tell_problems([each for each in outcomes if isinstance(each, InputError)], fatal=not found)
    by_trial = [[found[trial, t] for t in texts if (trial, t) in found] for trial in trials]
    every = [curves for some in by_trial for curves in some]
    for gap in spelling_gaps(sampler.corpus, sampler.labels):
        warn(spelling_warning(gap))
    record_shown(study, [*texts, *sampler.labels])
    if as_json:
        show_json(curves_json(every))
    elif text is None:
        show(part for some in by_trial if some for part in corpus_parts(some))
    else:
        show(part for curves in every for part in text_parts(curves))
