"""How long a sample must be, and whose a disputed text is."""

from typing import Annotated

import typer

from workbench.cli.common import (
    AsJson,
    FamilyName,
    StudyPath,
    console,
    opened,
    progress_line,
    record_shown,
    show,
    show_json,
    warn,
)
from workbench.errors import InputError

commands = typer.Typer()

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


def _methods(typed: list[str]) -> list[str]:
    from workbench.analysis.methods.classifiers import METHODS
    from workbench.study.selection import one_of

    choices = (*METHODS, "all")
    words = [one_of(word.strip(), choices, "Method") for each in typed for word in each.split(",")]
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
    from workbench.report.samples.curves import corpus_parts, text_parts
    from workbench.report.samples.json import curves_json
    from workbench.study.samples.sampler import sampler_for, usable_text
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
    _tell([each for each in outcomes if isinstance(each, InputError)], fatal=not found)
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


@commands.command()
def attribute(
    folder: StudyPath,
    texts: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TEXT]...", help="Ids. Default: every text with no label."),
    ] = None,
    names: Names = None,
    among: Among = None,
    family: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A family to use; repeatable. Default: the target's."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Give a disputed text's nearest candidate under every method and feature set."""
    from workbench.report.authorship.attribution import attribution_parts, overview
    from workbench.report.samples.json import attributions_json
    from workbench.study.samples.sampler import sampler_for, usable_text

    study = opened(folder)
    sampler = sampler_for(study.snapshot, names, among or (), family or ())
    chosen = (
        list(dict.fromkeys(usable_text(study.snapshot, t) for t in texts or ()))
        or sampler.unlabelled
    )
    if not chosen:
        cause = f'every text has a label under "{sampler.names}"'
        raise InputError(
            str(folder), cause, "Name the disputed one: workbench attribute STUDY TEXT."
        )
    every, problems = [], []
    with progress_line() as progress:
        for done, text in enumerate(chosen):
            progress("Attributing", done, len(chosen))
            try:
                every.append(sampler.attribute(text))
            except InputError as error:
                problems.append(error)
        records = sampler.records([each.text for each in every], progress)
    _tell(problems, fatal=not every)
    record_shown(study, [*chosen, *sampler.labels])
    if as_json:
        show_json(attributions_json(every, records))
        return
    width = console().width
    parts = [part for each in every for part in attribution_parts(each, records[each.text], width)]
    show([*parts, overview(every)] if len(every) > 1 else parts)


def _tell(problems: list[InputError], fatal: bool) -> None:
    """Each problem once. With no result at all, the last is the error."""
    distinct = sorted({str(problem): problem for problem in problems}.values(), key=str)
    for problem in distinct[:-1] if fatal else distinct:
        warn(problem)
    if fatal:
        raise distinct[-1]
