"""This module words the report's account of the disputed texts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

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
from workbench.questions.authorship.presentation.claims import (
    CLAIMS_KEY,
    cautions,
    checks,
    claims_grid,
    passage_sentence,
)
from workbench.questions.authorship.presentation.evidence import evidence_parts
from workbench.questions.authorship.presentation.json import attribution_json, claim_json
from workbench.questions.authorship.presentation.place import (
    Beside,
    comparisons,
    place_caption,
    place_drawing,
    place_figure,
)
from workbench.questions.authorship.presentation.rates import (
    errors_sentence,
    impostors_sentence,
    ratio_sentence,
)
from workbench.questions.authorship.presentation.reasons import reason
from workbench.questions.authorship.presentation.witnesses import witnesses_grid
from workbench.questions.authorship.result import AttributionResult, ClaimResult
from workbench.questions.samples.presentation.curves import curve_notes, reading_sentence
from workbench.questions.samples.presentation.json import curves_json
from workbench.render.parts import Caution, Figure, Grid, Heading, Json, Part
from workbench.study.snapshot import Snapshot

_WIDTH = 100
_MOST_DRAWN = 14  # claims in one figure, so that it fits a page
_MOST_CANDIDATES = 4


def disputed_parts(snapshot: Snapshot, cases: Sequence[Case], pictures: bool) -> Iterator[Part]:
    """Yield a table of all the cases, each one's findings, and then the figures."""
    results = [case.claim for case in cases if isinstance(case.claim, ClaimResult)]
    attributions = [
        case.attribution for case in cases if isinstance(case.attribution, AttributionResult)
    ]
    if results[1:]:
        caption = f"The answer to each claim, and the figures behind it. {CLAIMS_KEY}"
        if any(result.claim.metre for result in results):
            caption += " Metre says no only far outside the range, and never says yes."
        yield _with_titles(snapshot, claims_grid(results), caption)
    elif attributions[1:]:
        caption = (
            "Whose each text is, with the nearest candidate. The margin is that candidate's score "
            "less the best of the others, in standard deviations."
        )
        yield _with_titles(snapshot, overview(attributions), caption)
    rates = list(dict.fromkeys(errors_sentence(result.claim) for result in results))
    shared_rates = len(results) > len(rates) == 1
    yield from filter(None, rates) if shared_rates else ()
    for case in cases:
        if isinstance(case.claim, ClaimResult):
            yield from _claim_parts(snapshot, case.claim, pictures, alone=not results[1:])
            yield from filter(None, () if shared_rates else [errors_sentence(case.claim.claim)])
        else:
            yield Heading(f"Whose is {snapshot.title_of(case.text)}?")
        if isinstance(attribution := case.attribution, AttributionResult):
            yield f"Of all the candidates, whose is it? {choice_sentence(attribution.choice)}"
            yield from () if case.claim else map(Caution, named_cautions(attribution))
        if isinstance(curves := case.curves, Curves):
            yield f"Is it long enough? {reading_sentence(curves, read_signal(curves))}"
        if not isinstance(case.claim, ClaimResult):
            yield from _problems(case)
        elif len(known_authors(snapshot, snapshot.disputed[case.text].names)) > 1:
            yield from (f"A further question could not be asked. {p}" for p in _problems(case))
    yield from _figures(snapshot, results) if pictures else ()


def _with_titles(snapshot: Snapshot, grid: Grid, caption: str) -> Grid:
    """Return a table whose first column has ids, with the texts' titles in their place."""
    rows = [[snapshot.title_of(text), *cells] for text, *cells in grid.rows]
    return replace(grid, rows=rows, caption=caption)


def _figures(snapshot: Snapshot, results: Sequence[ClaimResult]) -> Iterator[Figure]:
    """Yield a figure for each comparison that bears on any claim, the deciding one first."""
    groups: dict[tuple[Beside, bool], list[ClaimResult]] = {}
    for result in results:
        for beside in comparisons(result.claim):
            by_lead = beside is Beside.PEERS and result.claim.by_lead
            groups.setdefault((beside, by_lead), []).append(result)
    for (beside, _), group in groups.items():
        for start in range(0, len(group), _MOST_DRAWN):
            drawn = group[start : start + _MOST_DRAWN]
            titles = [snapshot.title_of(result.claim.text) for result in drawn]
            svg = place_figure(drawn, titles, beside, "svg").decode()
            yield Figure(svg, caption=place_caption(drawn, titles, beside))


def _claim_parts(
    snapshot: Snapshot, result: ClaimResult, pictures: bool, alone: bool
) -> Iterator[Part]:
    """Yield one claim's findings. Unless it is `alone`, another table has its witnesses."""
    claim, title = result.claim, snapshot.title_of(result.claim.text)
    yield from () if alone else [Heading(f"Is {title} by {claim.author}?")]
    answer = f"{claim.answer.capitalize()}. {reason(claim)}"
    yield from filter(None, (answer, passage_sentence(result, snapshot)))
    yield from map(Caution, cautions(result))
    caption = (
        f"What each witness finds of {title}, as a work of {claim.author}'s. The figures say how "
        "many standard deviations further from the author it is than a usual genuine work, and "
        "from how many doubt begins."
    )
    yield from (replace(grid, caption=caption) for grid in witnesses_grid(claim) if alone)
    for beside in () if pictures else comparisons(claim):
        drawing = place_drawing(result, beside, _WIDTH)
        yield replace(drawing, caption=place_caption([result], [title], beside))
    said = [*checks(result), impostors_sentence(result), ratio_sentence(claim)]
    yield from filter(None, [" ".join(filter(None, said))])


def disputed_details(snapshot: Snapshot, cases: Sequence[Case]) -> Iterator[Part]:
    """Yield each case's evidence. The grid of settings and the curves are left to the JSON."""
    for case in cases:
        parts: list[Part] = []
        if isinstance(case.claim, ClaimResult):
            parts += evidence_parts(case.claim, snapshot)
        if isinstance(attribution := case.attribution, AttributionResult):
            key, *notes = choice_notes(attribution.choice)
            grid = candidates_grid(attribution.choice, _MOST_CANDIDATES)
            parts += [replace(grid, caption=f"{grid.title or 'The candidates'}. {key}"), *notes]
        if isinstance(case.curves, Curves):
            parts += curve_notes(case.curves)
        if parts:
            title = snapshot.title_of(case.text)
            yield from (Heading(f"The evidence on {title}"), *_about(title, parts))


def _about(title: str, parts: Iterable[Part]) -> Iterator[Part]:
    """Yield the tables, each with a text's title in its caption, and then one paragraph."""
    parts = list(parts)
    for grid in (part for part in parts if isinstance(part, Grid)):
        yield replace(grid, caption=f"{title}. {grid.caption or grid.title}")
    yield from filter(None, [" ".join(part for part in parts if isinstance(part, str))])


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
