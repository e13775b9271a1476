"""This module defines the JSON of `authenticate` and `attribute`, which docs/whose.md describes."""

from typing import Literal, TypedDict

from workbench.analysis.authorship.answer import AbstentionReason, Answer, Ground
from workbench.analysis.authorship.authentication import Authentication
from workbench.analysis.authorship.casebook_rates import ANSWERED
from workbench.analysis.authorship.choice import Outcome
from workbench.analysis.authorship.testimony import Finding
from workbench.analysis.authorship.windows import WindowRank
from workbench.analysis.methods.classifiers import Method
from workbench.questions.authorship.presentation.attribution import (
    accuracy_of,
    answer_words,
    attribution_notes,
    named_cautions,
    record_notes,
)
from workbench.questions.authorship.presentation.claims import cautions, checks
from workbench.questions.authorship.presentation.evidence import basis
from workbench.questions.authorship.presentation.rates import error_rates, errors_sentence
from workbench.questions.authorship.presentation.reasons import headline
from workbench.questions.authorship.presentation.witnesses import witness_answers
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
    ground: Ground | None
    rates_from: Literal["peers", "casebook"] | None
    wrong_yes_low: float | None
    wrong_yes_high: float | None
    wrong_no_low: float | None
    wrong_no_high: float | None
    words_deviation: float | None
    grammar_deviation: float | None
    scorer: str
    features: str
    metre_deviation: float | None
    answer_without_metre: Answer


class WitnessJson(TypedDict):
    """This is one witness's own answer. The witness among peers has only its name and answer."""

    witness: str
    answer: Answer
    finding: Finding | None
    deviation: float | None
    doubt_above: float | None
    too_alike: bool


class ControlJson(TypedDict):
    """This is the answer for a text that is known not to be the author's."""

    text: str
    marked: bool
    answer: Answer


class PhrasesJson(TypedDict):
    """This says how much of a text is in phrases that it shares with the author alone."""

    count: int
    share: float
    own_shares: list[float]
    excessive: bool
    answer_without: Answer | None


class RankJson(TypedDict):
    """This says how many windows of a passage's length are at least as unusual as it."""

    as_unusual: int
    windows: int


class PassageJson(TypedDict):
    """This says where a cited passage stands in its host, in tokens, and how it ranks."""

    host: str
    start: int
    stop: int
    in_host: RankJson | None
    in_canon: RankJson | None


class ClaimJson(ClaimFigures):
    """This is one entry of `texts` in the JSON of `authenticate`."""

    peers: list[str]
    witnesses: list[WitnessJson]
    controls: list[ControlJson]
    phrases: PhrasesJson | None
    passage: PassageJson | None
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
    scorer: str
    notes: list[str]


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)


def claim_figures(result: ClaimResult) -> ClaimFigures:
    """Return a claim's answer and figures, rounded for publication."""
    claim, own, trials = result.claim, result.claim.comparison.own, result.claim.trials
    rates = error_rates(claim)
    wrong_yes, wrong_no = (
        [_rounded(figure) for figure in (rates[kind].share, *rates[kind].interval)]
        if rates
        else [None] * 3
        for kind in (0, 1)
    )
    test = claim.own_works
    deviations = [_rounded(t.deviation()) for t in test.testimonies] if test else [None] * 2
    return {
        "text": claim.text,
        "author": claim.author,
        "answer": claim.answer,
        "score": round(claim.score, 4),
        "log10_lr": _rounded(claim.log10_lr),
        "doubt_below": _rounded(own.line) if own else None,
        "impostors": result.impostors if isinstance(result.impostors, float) else None,
        "tokens": claim.tokens,
        "known_works": claim.known_works,
        "strangers": claim.stranger_authors,
        "wrong_yes": wrong_yes[0],
        "wrong_no": wrong_no[0],
        "answered": _rounded(trials.rates.answered if trials else ANSWERED) if rates else None,
        "cllr": _rounded(trials.rates.cllr) if trials else None,
        "reason": claim.reason,
        "ground": claim.ground,
        "rates_from": "peers" if trials else "casebook" if rates else None,
        "wrong_yes_low": wrong_yes[1],
        "wrong_yes_high": wrong_yes[2],
        "wrong_no_low": wrong_no[1],
        "wrong_no_high": wrong_no[2],
        "words_deviation": deviations[0],
        "grammar_deviation": deviations[1],
        "scorer": result.scorer,
        "features": features_name(result.family),
        "metre_deviation": _rounded(claim.metre.testimony.deviation()) if claim.metre else None,
        "answer_without_metre": claim.without_metre or claim.answer,
    }


def claim_json(result: ClaimResult) -> ClaimJson:
    """Return a claim's figures, with the sentences that must accompany them."""
    claim, ranks = result.claim, result.ranks
    notes = headline(claim), *cautions(result), *checks(result), errors_sentence(claim)
    return {
        **claim_figures(result),
        "peers": list(claim.comparison.peers),
        "witnesses": _witnesses_json(claim),
        "controls": [
            {"text": control.text, "marked": control.marked, "answer": control.answer}
            for control in claim.controls
        ],
        "phrases": _phrases_json(claim),
        "passage": {
            "host": ranks.host,
            "start": ranks.start,
            "stop": ranks.stop,
            "in_host": _rank_json(ranks.in_host),
            "in_canon": _rank_json(ranks.in_canon),
        }
        if ranks
        else None,
        "notes": [*filter(None, notes), *basis(result)],
    }


def _witnesses_json(claim: Authentication) -> list[WitnessJson]:
    heard = {t.witness: t for t in claim.own_works.testimonies} if claim.own_works else {}
    heard |= {claim.metre.testimony.witness: claim.metre.testimony} if claim.metre else {}
    return [
        {
            "witness": name,
            "answer": answer,
            "finding": heard[name].finding if name in heard else None,
            "deviation": _rounded(heard[name].deviation()) if name in heard else None,
            "doubt_above": _rounded(heard[name].bar()) if name in heard else None,
            "too_alike": name in heard and heard[name].too_alike,
        }
        for name, answer in witness_answers(claim).items()
    ]


def _phrases_json(claim: Authentication) -> PhrasesJson | None:
    if (phrases := claim.phrases) is None:
        return None
    return {
        "count": phrases.count,
        "share": round(phrases.share, 4),
        "own_shares": [round(share, 4) for share in phrases.own],
        "excessive": phrases.excessive,
        "answer_without": claim.without_phrases,
    }


def _rank_json(rank: WindowRank | None) -> RankJson | None:
    return {"as_unusual": rank.as_unusual, "windows": rank.windows} if rank else None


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
        "scorer": result.nearest.scorer,
        "notes": [
            *named_cautions(result),
            *record_notes(cells, record),
            *attribution_notes(cells),
            NEAREST_ONLY,
        ],
    }
