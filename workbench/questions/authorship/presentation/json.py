"""This module defines the JSON of `authenticate` and `attribute`, which docs/whose.md describes."""

from typing import TypedDict

from workbench.analysis.authorship.answer import AbstentionReason, Answer
from workbench.analysis.authorship.choice import Outcome
from workbench.analysis.methods.classifiers import Method
from workbench.questions.authorship.presentation.attribution import (
    accuracy_of,
    answer_words,
    attribution_notes,
    named_cautions,
    record_notes,
)
from workbench.questions.authorship.presentation.claims import basis, cautions, headline
from workbench.questions.authorship.result import AttributionResult, ClaimResult
from workbench.questions.samples.presentation.curves import NEAREST_ONLY
from workbench.questions.samples.presentation.json import features_name


class ClaimFigures(TypedDict):
    """These are the figures of one claim, which are also the columns of its CSV."""

    text: str
    author: str
    answer: Answer
    score: float
    log10_lr: float | None
    doubt_below: float | None
    impostors: float | None
    tokens: int
    known_works: int
    strangers: int
    wrong_yes: float | None
    wrong_no: float | None
    answered: float | None
    cllr: float | None
    reason: AbstentionReason | None


class ClaimJson(ClaimFigures):
    """This is one entry of `texts` in the JSON of `authenticate`."""

    notes: list[str]


class MarginJson(TypedDict):
    """This is one candidate's claim in the JSON of `attribute`."""

    author: str
    score: float
    margin: float | None
    log10_lr: float | None
    answer: Answer
    reason: AbstentionReason | None


class CellJson(TypedDict):
    """This is the candidate that one classifier names on one list, with that setting's record."""

    method: Method
    features: str
    length: int
    answer: str | None
    accuracy: float | None


class AttributionJson(TypedDict):
    """This is one entry of `texts` in the JSON of `attribute`."""

    text: str
    answer: str
    outcome: Outcome
    author: str | None
    probability: float | None
    margins: list[MarginJson]
    label: str | None
    tokens: int
    candidates: tuple[str, ...]
    baseline: float | None
    tally: dict[str, int]
    cells: list[CellJson]
    notes: list[str]


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)


def claim_figures(result: ClaimResult) -> ClaimFigures:
    """Return a claim's answer and figures, rounded for publication."""
    claim = result.claim
    rates = claim.trials.rates if claim.trials else None
    return {
        "text": claim.text,
        "author": claim.author,
        "answer": claim.answer,
        "score": round(claim.score, 4),
        "log10_lr": _rounded(claim.log10_lr),
        "doubt_below": _rounded(claim.own.line) if claim.own else None,
        "impostors": result.impostors if isinstance(result.impostors, float) else None,
        "tokens": claim.tokens,
        "known_works": claim.known_works,
        "strangers": claim.stranger_authors,
        "wrong_yes": _rounded(rates.wrong_yes.share) if rates else None,
        "wrong_no": _rounded(rates.wrong_no.share) if rates else None,
        "answered": _rounded(rates.answered) if rates else None,
        "cllr": _rounded(rates.cllr) if rates else None,
        "reason": claim.reason,
    }


def claim_json(result: ClaimResult) -> ClaimJson:
    """Return a claim's figures, with the sentences that must accompany them."""
    notes = [headline(result.claim), *cautions(result), *basis(result)]
    return {**claim_figures(result), "notes": notes}


def attribution_json(result: AttributionResult) -> AttributionJson:
    """Return the choice among candidates for a text, and every setting's nearest candidate."""
    choice, cells, record = result.choice, result.cells, result.record
    answer = answer_words(choice) if choice.named in ("none", "unsure") else choice.named
    return {
        "text": cells.text,
        "answer": answer or choice.outcome,
        "outcome": choice.outcome,
        "author": choice.named,
        "probability": _rounded(choice.probability),
        "margins": [
            {
                "author": claim.author,
                "score": round(claim.score, 4),
                "margin": _rounded(margin),
                "log10_lr": _rounded(claim.log10_lr),
                "answer": claim.answer,
                "reason": claim.reason,
            }
            for claim, margin in zip(choice.claims, choice.margins, strict=True)
        ],
        "label": cells.label,
        "tokens": cells.tokens,
        "candidates": cells.candidates,
        "baseline": record.baseline if record else None,
        "tally": dict(cells.tally),
        "cells": [
            {
                "method": method,
                "features": features_name(cells.lists[row][0]),
                "length": cells.lists[row][1],
                "answer": cells.answers[row][column],
                "accuracy": accuracy_of(record, row, column),
            }
            for row in cells.rows
            for column, method in enumerate(Method)
        ],
        "notes": [
            *named_cautions(result),
            *record_notes(cells, record),
            *attribution_notes(cells),
            NEAREST_ONLY,
        ],
    }
