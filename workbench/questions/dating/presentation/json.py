"""This module defines the JSON of a timeline or an order, which docs/dates.md describes.

Years are numbered as they are typed, so −458 is 458 BC.
"""

from typing import TypedDict

from workbench.analysis.dating.dates import calendar_year
from workbench.analysis.dating.drift import Drift
from workbench.analysis.dating.estimate import Estimate
from workbench.analysis.dating.ordering import Ordering, Place
from workbench.questions.dating.presentation import words
from workbench.questions.dating.result import Chronology


class EstimateJson(TypedDict):
    """This is one text's year and 90% range, which are null where it cannot have them."""

    text: str
    year: int | None
    earliest: int | None
    latest: int | None
    outcome: str
    may_be_earlier: bool
    may_be_later: bool
    author: str | None
    sentence: str


class HeldOutJson(TypedDict):
    """This is a dated work, with the year that its style gives it when it is held out."""

    work: str
    texts: list[str]
    author: str | None
    date: int
    year: int


class TrendJson(TypedDict):
    """This is an item that rises or falls, with its rates in the earlier and the later works."""

    item: str
    correlation: float
    earlier: float
    later: float


class DriftJson(TypedDict):
    """This is one test of drift."""

    scope: str
    authors: list[str]
    drift: str
    error: float
    guessing_error: float
    p: float | None
    unadjusted_p: float | None
    sentence: str
    works: list[HeldOutJson]
    trends: list[TrendJson]


class PlaceJson(TypedDict):
    """This is a place in an order, with the range that nine resamplings in ten keep it in."""

    work: str
    texts: list[str]
    author: str | None
    rank: int
    first: int
    last: int
    position: float
    given: str | None


class ChronologyJson(TypedDict):
    """This is what `date --json` prints."""

    column: str | None
    features: str
    texts: list[EstimateJson]
    drift: list[DriftJson]
    order: list[PlaceJson]
    placed: list[PlaceJson]
    notes: list[str]


def chronology_json(result: Chronology) -> ChronologyJson:
    """Return a result as JSON data."""
    orders = [words.order_sentence(result, ordering) for ordering in result.orderings]
    return {
        "column": result.column,
        "features": result.family.name,
        "texts": [_estimate_json(result, found) for found in result.estimates],
        "drift": list(map(_drift_json, result.drifts)),
        "order": [_place_json(o, place) for o in result.orderings for place in o.works],
        "placed": [_place_json(o, place) for o in result.orderings for place in o.placed],
        "notes": [*orders, *words.cautions(result), *map(str, result.problems)],
    }


def _year(year: int | None) -> int | None:
    return None if year is None else calendar_year(year)


def _estimate_json(result: Chronology, found: Estimate) -> EstimateJson:
    return {
        "text": found.text,
        "year": _year(found.year),
        "earliest": _year(found.earliest),
        "latest": _year(found.latest),
        "outcome": found.outcome.value,
        "may_be_earlier": found.may_be_earlier,
        "may_be_later": found.may_be_later,
        "author": found.author or None,
        "sentence": words.estimate_sentence(result, found),
    }


def _drift_json(drift: Drift) -> DriftJson:
    dated = zip(drift.dated.works, drift.dated.dates, drift.estimates.tolist(), strict=True)
    return {
        "scope": drift.dated.scope.value,
        "authors": sorted({work.author for work in drift.dated.works} - {""}),
        "drift": drift.strength.value,
        "error": drift.error,
        "guessing_error": drift.guessing_error,
        "p": drift.p,
        "unadjusted_p": drift.null.p,
        "sentence": words.drift_sentence(drift),
        "works": [
            {
                "work": work.name,
                "texts": list(work.texts),
                "author": work.author or None,
                "date": calendar_year(date),
                "year": calendar_year(year),
            }
            for work, date, year in dated
        ],
        "trends": [
            {"item": t.item, "correlation": t.correlation, "earlier": t.earlier, "later": t.later}
            for t in drift.trends
        ],
    }


def _place_json(ordering: Ordering, place: Place) -> PlaceJson:
    return {
        "work": place.name,
        "texts": list(place.texts),
        "author": ordering.author or None,
        "rank": place.rank,
        "first": place.first,
        "last": place.last,
        "position": place.position,
        "given": {-1: "early", 1: "late"}.get(place.stage),
    }
