"""`sample-size --json` and `attribute --json`."""

from collections.abc import Iterator, Mapping, Sequence

from workbench.analysis.authorship.attribution import Attribution, TrackRecord
from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.methods.classifiers import METHODS
from workbench.analysis.samples.curves import Curves
from workbench.analysis.samples.signal import read_signal
from workbench.report.authorship.attribution import accuracy_of, attribution_notes, record_notes
from workbench.report.render.parts import Json
from workbench.report.samples.curves import NEAREST_ONLY, curve_notes


def _name(family: Family) -> str:
    return "words" if family == WORDS else family.name


def _points(curves: Curves, leader: str) -> Iterator[Json]:
    accuracy, simpson, share = curves.accuracy, curves.simpson, curves.share(leader)
    for row, length in enumerate(curves.lengths):
        for column, size in enumerate(curves.sizes):
            yield {
                "text": curves.text,
                "method": curves.trial.method,
                "mfw": length,
                "size": size,
                "accuracy": None if accuracy is None else float(accuracy[row, column]),
                "simpson": float(simpson[row, column]),
                "leader_share": float(share[row, column]),
            }


def curves_json(every: Sequence[Curves]) -> Json:
    read = [(curves, read_signal(curves)) for curves in every]
    return {
        "texts": [
            {
                "text": curves.text,
                "method": curves.trial.method,
                "draw": curves.trial.draw,
                "features": _name(curves.trial.family),
                "label": curves.label,
                "tokens": curves.tokens,
                "reading": signal.reading,
                "shortest": signal.shortest,
                "leader": signal.leader,
                "notes": curve_notes(curves),
            }
            for curves, signal in read
        ],
        "points": [point for curves, signal in read for point in _points(curves, signal.leader)],
    }


def _attribution(attribution: Attribution, record: TrackRecord | None) -> Json:
    return {
        "text": attribution.text,
        "label": attribution.label,
        "tokens": attribution.tokens,
        "candidates": attribution.candidates,
        "baseline": record and record.baseline,
        "tally": dict(attribution.tally),
        "cells": [
            {
                "method": method,
                "features": _name(attribution.lists[row][0]),
                "length": attribution.lists[row][1],
                "answer": attribution.answers[row][column],
                "accuracy": accuracy_of(record, row, column),
            }
            for row in attribution.rows
            for column, method in enumerate(METHODS)
        ],
        "notes": [
            *record_notes(attribution, record),
            *attribution_notes(attribution),
            NEAREST_ONLY,
        ],
    }


def attributions_json(
    every: Sequence[Attribution], records: Mapping[str, TrackRecord | None]
) -> Json:
    return {"texts": [_attribution(each, records[each.text]) for each in every]}
