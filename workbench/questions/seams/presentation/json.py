"""This module defines the JSON of `localize` and `survey`, which docs/seams.md describes."""

from typing import Literal, NotRequired, TypedDict

from workbench.analysis.seams.axes import AxisKind
from workbench.analysis.seams.division import Stretch
from workbench.analysis.seams.scan import Scan
from workbench.analysis.seams.scanner import Pair
from workbench.analysis.segmenters.seam import Seam
from workbench.questions.seams.presentation import hands, words
from workbench.questions.seams.result import Localization, SearchOutcome
from workbench.questions.seams.surveys import Survey


class SeamJson(TypedDict):
    """This is one seam. `localize` adds the words that make it."""

    token: int
    citation: str
    earliest: int
    latest: int
    before: float
    after: float
    strength: float
    words: NotRequired[list[dict[str, str | float]]]


class StretchJson(TypedDict):
    """This is a range of tokens with its hand. A scene or a speaker has the last three keys too."""

    start: int
    stop: int
    hand: str
    probability: float
    tokens: NotRequired[int]
    citation: NotRequired[str]
    most_like: NotRequired[str | None]


class WindowJson(TypedDict):
    """This is one point of the curve, at the token in the middle of its window."""

    token: int
    lean: float
    families: NotRequired[dict[str, float]]
    nearest: NotRequired[str]


class ScholarJson(TypedDict):
    """This says how well a scholar's division agrees with the one found."""

    name: str
    agreement: float
    matched: dict[str, str]
    p: float | None
    shifts: int


class LocalizeJson(TypedDict):
    """This is all that `localize --json` prints."""

    text: str
    tokens: int
    partition: str | None
    between: Pair | None
    axis: AxisKind
    family: str | None
    left_out: list[str]
    window: int
    step: int
    searched: bool
    outcome: SearchOutcome
    planted: dict[str, int] | None
    notes: list[str]
    stretches: list[StretchJson]
    references: Literal["labels", "passages", "profile", "strangers", "none"]
    seams: list[SeamJson]
    false_alarms: dict[str, int] | None
    bands: dict[str, list[float]]
    windows: list[WindowJson]
    single_author_rate: NotRequired[float]
    lead: NotRequired[bool]
    causes: NotRequired[list[dict[str, str | int]]]
    largest_change: NotRequired[int]
    divisions: NotRequired[list[StretchJson]]
    against: NotRequired[ScholarJson]


class SurveyedJson(TypedDict):
    """This is one text in a survey, with the strength of its strongest change."""

    text: str
    partition: str
    between: Pair
    strength: float
    seams: list[SeamJson]


class SurveyJson(TypedDict):
    """This is all that `survey --json` prints."""

    texts: list[SurveyedJson]
    not_scanned: list[str]


def localization_json(seen: Localization) -> LocalizeJson:
    """Return a text's stretches, seams and curve, with how far they can be trusted."""
    scan, alarms, planted = seen.scan, seen.false_alarms, seen.planted
    data: LocalizeJson = {
        "text": seen.text.id,
        "tokens": scan.length,
        "partition": seen.training.partition,
        "between": seen.pair,
        "axis": seen.axis,
        "family": seen.family,
        "left_out": [str(error) for error in seen.left_out],
        "window": scan.windows.size,
        "step": scan.windows.step,
        "searched": scan.finding is not None,
        "outcome": seen.outcome,
        "planted": {"found": planted.found, "tried": planted.tried} if planted else None,
        "notes": [
            *words.power_sentences(seen),
            *words.spelling_sentences(seen),
            *(hands.doubts(seen) if seen.unreferenced else ()),
        ],
        "stretches": list(map(_stretch, seen.division.stretches)) if seen.division else [],
        "references": "passages" if seen.training.known.marked else "labels",
        "seams": [_seam_with_words(seen, seam) for seam in scan.seams],
        "false_alarms": (
            {
                "alarms": len(alarms.alarms),
                "stretches": alarms.stretches,
                "borrowed": alarms.borrowed,
            }
            if alarms
            else None
        ),
        "bands": {label: [round(end, 6) for end in band] for label, band in seen.bands.items()},
        "windows": [_window(scan, place) for place in range(len(scan.centres))],
    }
    if finding := scan.finding:
        data["largest_change"] = finding.best.token
        if alone := seen.unreferenced:
            data["references"] = alone.knowledge.value
            data["single_author_rate"] = round(alone.single_author_rate, 6)
            data["lead"] = alone.is_lead
            data["causes"] = [{"cause": c.cause, "token": c.token} for c in alone.explained]
    if units := seen.units:
        likest = hands.most_like(units)
        rows = zip(units.stretches, units.sizes, units.citations, likest, strict=True)
        data["divisions"] = [
            _stretch(unit) | {"tokens": size, "citation": cited, "most_like": like}
            for unit, size, cited, like in rows
        ]
    if seen.scholar:
        theirs, test = seen.scholar
        data["against"] = ScholarJson(
            name=theirs.name,
            agreement=test.agreement,
            matched=test.matched,
            p=test.p,
            shifts=test.shifts,
        )
    return data


def survey_json(survey: Survey) -> SurveyJson:
    """Return every surveyed text's seams, the text with the strongest first."""
    return {
        "texts": [
            {
                "text": row.text,
                "partition": row.partition,
                "between": row.pair,
                "strength": round(row.finding.best.strength, 6),
                "seams": [_seam(seam, row.citations[seam.token]) for seam in row.finding.seams],
            }
            for row in survey.texts
        ],
        "not_scanned": [*survey.short, *survey.refused],
    }


def _stretch(stretch: Stretch) -> StretchJson:
    probability = round(stretch.probability, 6)
    return StretchJson(
        start=stretch.start, stop=stretch.stop, hand=stretch.hand, probability=probability
    )


def _seam(seam: Seam, citation: str) -> SeamJson:
    return {
        "token": seam.token,
        "citation": citation,
        "earliest": seam.earliest,
        "latest": seam.latest,
        "before": round(seam.before, 6),
        "after": round(seam.after, 6),
        "strength": round(seam.strength, 6),
    }


def _seam_with_words(seen: Localization, seam: Seam) -> SeamJson:
    data = _seam(seam, seen.text.text.cite(seam.token))
    data["words"] = [
        {"word": pull.name, "count": pull.times, "expected": round(pull.expected, 1)}
        for pull in seen.scan.makers[seam.token]
    ]
    return data


def _window(scan: Scan, place: int) -> WindowJson:
    window = WindowJson(token=int(scan.centres[place]), lean=round(float(scan.lean[place]), 6))
    if len(scan.curves) > 1:
        window["families"] = {name: round(float(c[place]), 6) for name, c in scan.curves.items()}
    if scan.nearest:
        window["nearest"] = scan.nearest[place]
    return window
