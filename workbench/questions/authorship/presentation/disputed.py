"""The report's section on disputed texts."""

from collections.abc import Iterator, Sequence

from workbench.analysis.samples.curves import Curves
from workbench.analysis.samples.signal import read_signal
from workbench.errors import InputError
from workbench.questions.authorship.claims import Judgement
from workbench.questions.authorship.disputed import Ascription, Case
from workbench.questions.authorship.presentation.attribution import (
    ascription_json,
    candidates_grid,
    choice_notes,
    choice_sentence,
    overview,
)
from workbench.questions.authorship.presentation.claims import (
    cautions,
    evidence_parts,
    finding_parts,
    judgements_grid,
)
from workbench.questions.authorship.presentation.export import judgement_json
from workbench.questions.samples.presentation.curves import curve_notes, reading_sentence
from workbench.questions.samples.presentation.json import curves_json
from workbench.render.parts import Heading, Json, Part
from workbench.study.snapshot import Snapshot

_WIDTH = 100


def disputed_parts(cases: Sequence[Case], pictures: bool) -> Iterator[Part]:
    judgements = [case.judgement for case in cases if isinstance(case.judgement, Judgement)]
    ascriptions = [case.ascription for case in cases if isinstance(case.ascription, Ascription)]
    if judgements[1:]:
        yield judgements_grid(judgements, "The claims")
    elif ascriptions[1:]:
        yield overview(ascriptions)
    for case in cases:
        if isinstance(case.judgement, Judgement):
            yield from finding_parts(case.judgement, _WIDTH, pictures)
        else:
            yield Heading(f"Whose is {case.text}?")
        if isinstance(found := case.ascription, Ascription):
            yield f"Of all the candidates, whose is it? {choice_sentence(found.choice)}"
            yield from cautions(found.named) if found.named and not case.judgement else ()
        if isinstance(curves := case.curves, Curves):
            yield f"Is it long enough? {reading_sentence(curves, read_signal(curves))}"
        yield from (
            f"A further question could not be asked. {problem}" if case.judgement else problem
            for problem in _problems(case)
        )


def disputed_details(snapshot: Snapshot, cases: Sequence[Case]) -> Iterator[Part]:
    """Each setting's nearest candidate, and the curves of sample size, are in the JSON."""
    for case in cases:
        parts: list[Part] = []
        if isinstance(case.judgement, Judgement):
            parts += evidence_parts(case.judgement, snapshot.catalogue.texts[case.text].text)
        if isinstance(found := case.ascription, Ascription):
            parts += [candidates_grid(found.choice, 4), *choice_notes(found.choice)]
        if isinstance(case.curves, Curves):
            parts += curve_notes(case.curves)
        yield from [Heading(f"The evidence on {case.text}"), *parts] if parts else ()


def _problems(case: Case) -> list[str]:
    outcomes = case.judgement, case.ascription, case.curves
    return list(dict.fromkeys(str(each) for each in outcomes if isinstance(each, InputError)))


def disputed_json(cases: Sequence[Case]) -> list[Json]:
    return [
        {
            "text": case.text,
            "authentication": judgement_json(case.judgement)
            if isinstance(case.judgement, Judgement)
            else None,
            "attribution": (
                ascription_json(case.ascription)
                if isinstance(case.ascription, Ascription)
                else None
            ),
            "sample_size": curves_json([case.curves]) if isinstance(case.curves, Curves) else None,
            "problems": _problems(case),
        }
        for case in cases
    ]
