"""This module builds the output of `sample-size --json`."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.methods.classifiers import Method
from workbench.analysis.samples.curves import Curves
from workbench.analysis.samples.draws import Draw
from workbench.analysis.samples.signal import SignalKind, read_signal
from workbench.questions.samples.presentation.curves import curve_notes


class CurveJson(TypedDict):
    """This sums up one text's curves under one method."""

    text: str
    method: Method
    draw: Draw
    features: str
    label: str | None
    tokens: int
    reading: SignalKind
    shortest: int | None
    leader: str
    notes: list[str]


class PointJson(TypedDict):
    """This is one point of a curve, for one length of word list and one sample size."""

    text: str
    method: Method
    mfw: int
    size: int
    accuracy: float | None
    simpson: float
    leader_share: float


class SampleSizeJson(TypedDict):
    """This is all that `sample-size --json` prints."""

    texts: list[CurveJson]
    points: list[PointJson]


def features_name(family: Family) -> str:
    """Return a family's name as the JSON gives it, where the commonest words are "words"."""
    return "words" if family == WORDS else family.name


def _points(curves: Curves, leader: str) -> Iterator[PointJson]:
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


def curves_json(every: Sequence[Curves]) -> SampleSizeJson:
    """Return each text's reading, and a point for each word list and sample size, as JSON data."""
    read = [(curves, read_signal(curves)) for curves in every]
    return {
        "texts": [
            {
                "text": curves.text,
                "method": curves.trial.method,
                "draw": curves.trial.draw,
                "features": features_name(curves.trial.family),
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
