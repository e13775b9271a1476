"""This module words the report's account of the disputed texts."""

from collections.abc import Iterator, Sequence

from workbench.analysis.samples.curves import Curves
from workbench.analysis.samples.signal import read_signal
from workbench.errors import InputError
from workbench.questions.authorship.cases import Case
from workbench.questions.authorship.claim_selection import known_authors
from workbench.questions.authorship.presentation.attribution import (
    candidates_grid,
    choice_notes,
    choice_sentence,
    named_cautions,
    overview,
)
from workbench.questions.authorship.presentation.claims import claims_grid, finding_parts
from workbench.questions.authorship.presentation.evidence import evidence_parts
from workbench.questions.authorship.presentation.json import attribution_json, claim_json
from workbench.questions.authorship.result import AttributionResult, ClaimResult
from workbench.questions.samples.presentation.curves import curve_notes, reading_sentence
from workbench.questions.samples.presentation.json import curves_json
from workbench.render.parts import Heading, Json, Part
from workbench.study.snapshot import Snapshot

_WIDTH = 100


def disputed_parts(snapshot: Snapshot, cases: Sequence[Case], pictures: bool) -> Iterator[Part]:
    """Yield a table of the cases if there are several, and then each one's findings."""
    results = [case.claim for case in cases if isinstance(case.claim, ClaimResult)]
    attributions = [
        case.attribution for case in cases if isinstance(case.attribution, AttributionResult)
    ]
    if results[1:]:
        yield claims_grid(results, "The claims")
    elif attributions[1:]:
        yield overview(attributions)
    for case in cases:
        if isinstance(case.claim, ClaimResult):
            yield from finding_parts(case.claim, snapshot, _WIDTH, pictures)
        else:
            yield Heading(f"Whose is {case.text}?")
        if isinstance(attribution := case.attribution, AttributionResult):
            yield f"Of all the candidates, whose is it? {choice_sentence(attribution.choice)}"
            yield from () if case.claim else named_cautions(attribution)
        if isinstance(curves := case.curves, Curves):
            yield f"Is it long enough? {reading_sentence(curves, read_signal(curves))}"
        if not isinstance(case.claim, ClaimResult):
            yield from _problems(case)
        elif len(known_authors(snapshot, snapshot.disputed[case.text].names)) > 1:
            yield from (f"A further question could not be asked. {p}" for p in _problems(case))


def disputed_details(snapshot: Snapshot, cases: Sequence[Case]) -> Iterator[Part]:
    """Yield each case's evidence. The grid of settings and the curves are left to the JSON."""
    for case in cases:
        parts: list[Part] = []
        if isinstance(case.claim, ClaimResult):
            parts += evidence_parts(case.claim, snapshot)
        if isinstance(attribution := case.attribution, AttributionResult):
            parts += [candidates_grid(attribution.choice, 4), *choice_notes(attribution.choice)]
        if isinstance(case.curves, Curves):
            parts += curve_notes(case.curves)
        yield from [Heading(f"The evidence on {case.text}"), *parts] if parts else ()


def _problems(case: Case) -> list[str]:
    outcomes = case.claim, case.attribution, case.curves
    return list(dict.fromkeys(str(error) for error in outcomes if isinstance(error, InputError)))


def disputed_json(cases: Sequence[Case]) -> list[Json]:
    """Return each case as the JSON of its three commands, with any problems."""
    return [
        {
            "text": case.text,
            "authentication": claim_json(case.claim)
            if isinstance(case.claim, ClaimResult)
            else None,
            "attribution": (
                attribution_json(case.attribution)
                if isinstance(case.attribution, AttributionResult)
                else None
            ),
            "sample_size": curves_json([case.curves]) if isinstance(case.curves, Curves) else None,
            "problems": _problems(case),
        }
        for case in cases
    ]
