"""This module gives the control series as JSON. Its keys are public: add, but never rename."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, TypedDict

from workbench.analysis.explore.axis import Axis
from workbench.analysis.features.spec import Family
from workbench.analysis.methods.nulls import Null
from workbench.analysis.protocol.alignment import Alignment
from workbench.analysis.protocol.comparison import Comparison
from workbench.analysis.protocol.neighbours import Neighbours
from workbench.analysis.protocol.power import Power
from workbench.analysis.protocol.projection import Projection
from workbench.analysis.protocol.removal import Removal
from workbench.analysis.protocol.runs import Run
from workbench.analysis.protocol.separation import Separation
from workbench.analysis.protocol.series import BlindControl, Series
from workbench.analysis.protocol.target import StyleFollows
from workbench.errors import InputError
from workbench.questions.protocol.presentation.verdict import LIMIT, borderlines, on_protocol, state
from workbench.questions.readers.presentation.provenance import provenance_lines
from workbench.render.parts import Json
from workbench.study.snapshot import Snapshot
from workbench.version import __version__


class VerdictJson(TypedDict):
    """This is the verdict, with the sentences that explain it and say what would settle it."""

    answer: StyleFollows
    points_to: StyleFollows
    sentence: str
    reasons: Sequence[str]
    obstacles: Sequence[str]
    remedies: Sequence[str]
    limit: str
    borderline: bool
    protocol_families: bool


class StudyJson(TypedDict):
    """This is all that `run --json` prints. The keys of a run depend on its role."""

    workbench: str
    title: str
    seed: int
    thresholds: dict[str, float]
    features: dict[str, Json]
    settings_tried: int
    runs: list[Json]
    blind: list[Json]
    verdict: VerdictJson | None
    provenance: list[str]
    problems: list[str]


def study_json(snapshot: Snapshot, series: Series) -> StudyJson:
    """Return a study's settings, runs, verdict and label provenance as JSON data."""
    data: StudyJson = {
        "workbench": __version__,
        "title": snapshot.title,
        "seed": snapshot.manifest.seed,
        "thresholds": asdict(series.rules),
        "features": {name: _family(family) for name, family in snapshot.families.by_name.items()},
        "settings_tried": len(snapshot.history.tried),
        "runs": [_run(run) for run in series.runs],
        "blind": [_blind(control) for control in series.blind],
        "verdict": _verdict(series),
        "provenance": provenance_lines(snapshot),
        "problems": [str(problem) for problem in snapshot.problems],
    }
    rounded: StudyJson = _rounded(data)
    return rounded


def _family(family: Family) -> Json:
    keys: tuple[str, ...] = ("items", "n", "layer", "size", "culling", "proper_names")
    keys += ("lemmatiser",) if family.lemmatiser else ()
    return {key: getattr(family, key) for key in keys} | {"word_list": family.listed}


def _rounded(value: Any) -> Any:
    """Round every float in a nested value to ten decimal places.

    The later digits depend on the machine's arithmetic, not on the study.
    """
    if isinstance(value, float):
        return round(value, 10) + 0.0
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_rounded(item) for item in value]
    return value


def _verdict(series: Series) -> VerdictJson | None:
    statement = state(series)
    if statement is None or series.verdict is None:
        return None
    return {
        "answer": series.verdict.answer,
        "points_to": series.verdict.points_to,
        "sentence": statement.sentence,
        "reasons": statement.reasons,
        "obstacles": statement.obstacles,
        "remedies": statement.remedies,
        "limit": LIMIT,
        "borderline": bool(borderlines(series)),
        "protocol_families": bool(series.target and on_protocol(series.target)),
    }


def _run(run: Run) -> Json:
    plan = run.plan
    data: Json = {
        "name": plan.name,
        "role": plan.role,
        "passed": run.passed,
        "problem": str(run.problem) if run.problem else None,
        "borrowed": plan.borrowed,
        "partition": plan.names,
        "block": plan.setting.block,
        "unit": plan.setting.unit,
        "too_short": run.short,
        "unusable": plan.unusable,
        "unlabelled": plan.unlabelled(plan.names),
        "left_out": [str(error) for error in plan.left_out],
        "families": {family.name: {} for family in plan.setting.families},
    }
    if run.separation:
        data |= _result(run.separation)
    elif isinstance(run.projection, Projection) and not run.projection.unprojected:
        data["families"] = {
            family: {"balanced": run.projection.balanced(family)} for family in data["families"]
        }
    parts = {
        "neighbours": run.neighbours,
        "projection": run.projection,
        "alignment": run.alignment,
        "power": run.power,
        "removal": run.removal,
    }
    data |= {key: _result(part) for key, part in parts.items() if part}
    if run.axes:
        data["axis"] = {family: _axis(axis) for family, axis in run.axes.items()}
    if run.contest and run.pointer:
        comparisons = dict(zip(plan.rivals, run.comparisons, strict=False))
        data["points_to"], data["names_hold"] = run.pointer.answer, run.contest.names_hold
        data["rivals"] = [
            {
                "partition": rival.partition,
                "holds": rival.holds,
                "holm_p": rival.adjusted_p,
                **_result(rival.free),
                "within_names": _result(rival.within_names),
                "among_whole_names": rival.by_name,
                "names_within": _result(rival.names_within),
                "alignment": _result(rival.alignment),
                "less_names": _result(comparisons.get(rival.partition)) or None,
            }
            for rival in run.contest.rivals
        ]
        data["checks"] = [
            {
                "kind": check.kind,
                "partition": check.partition,
                "where": check.where,
                **_result(check.outcome),
                "alignment": _result(check.alignment) or None,
            }
            for check in run.checks
        ]
    return data


def _null(null: Null, name: str) -> Json:
    return {name: null.observed, "null_mean": null.mean, "null_sd": null.sd, "p": null.p}


def _result(result: object) -> Json:
    match result:
        case InputError():
            return {"problem": str(result)}
        case Separation():
            return _separation(result)
        case Neighbours():
            families = {
                family: {
                    **_null(null, "share"),
                    "of_three_nearest": result.three[family],
                    "misses": [{"work": a, "nearest": b} for a, b in result.strays[family]],
                }
                for family, null in result.nulls.items()
            }
            mean = _null(result.mean, "share")
            return {
                "author": result.author,
                "works": result.works,
                "families": families,
                "mean": mean,
            }
        case Projection():
            return {
                "classes": result.classes,
                "chance": result.chance,
                "one_sided": bool(result.unprojected),
                "labels": {
                    label: {"blocks": body.blocks, "families": body.shares, "mean": body.mean}
                    for label, body in result.bodies.items()
                },
                "texts": {
                    text: {
                        "label": placed.label,
                        "votes": placed.votes,
                        "refitted": placed.refitted,
                    }
                    for text, placed in result.texts.items()
                },
                "notes": result.notes,
            }
        case Alignment():
            families = {
                family: {
                    "share": result.shares[family].observed,
                    "sign": _null(result.sign[family], "agreement"),
                    "clusters": _null(result.clusters[family], "agreement"),
                    "held_out_on_side": result.predicted.get(family),
                }
                for family in result.shares
            }
            return {
                "texts": result.texts,
                "families": families,
                "mean": _null(result.share, "share"),
            }
        case Comparison():
            families = {family: asdict(gap) for family, gap in result.families.items()}
            return {"better": result.better, "families": families, "mean": asdict(result.mean)}
        case Removal():
            return {
                "removed": result.removed,
                "draws": result.draws,
                "families": {family: asdict(spread) for family, spread in result.families.items()},
                "mean": asdict(result.mean),
                "remainder": _separation(result.remainder),
            }
        case Power():
            return asdict(result)
    return {}


def _separation(result: Separation) -> Json:
    families = {
        family: {
            **_null(result.nulls[family], "balanced"),
            "recalls": figures.recalls,
            "confusion": figures.confusion,
            "block_accuracy": figures.block_accuracy,
            "block_baseline": figures.block_baseline,
            "text_accuracy": figures.text_accuracy,
            "texts_right": figures.texts_right,
            "text_baseline": figures.text_baseline,
            "misses": [asdict(miss) for miss in figures.misses],
        }
        for family, figures in result.families.items()
    }
    return {
        "classes": result.classes,
        "unit": "author" if result.setting.by_whole_authors else result.setting.unit,
        "texts": len(result.labels),
        "works": result.works,
        "blocks": result.blocks,
        "families": families,
        "mean": _null(result.mean, "balanced"),
        "chance": result.chance,
        "effect": result.effect,
        "borderline": result.mean.near(result.setting.alpha),
        "labelings": len(result.mean.values),
        "exact": result.mean.exact,
        "smallest_p": result.mean.smallest_p,
        "notes": result.notes,
    }


def _axis(axis: Axis) -> Json:
    texts = {
        text: {
            "pc1": place.pc1,
            "spread": place.spread,
            "pc2": place.pc2,
            "neighbours": place.neighbours,
            "held_out": text in axis.held_out,
        }
        for text, place in (axis.texts | axis.held_out).items()
    }
    return {"variance": axis.variance, "anchor": axis.anchor, "texts": texts}


def _blind(control: BlindControl) -> Json:
    partitions = {
        name: {
            "texts": agreement.texts,
            "agreed": agreement.agreed,
            "kappa": agreement.kappa,
            "classes": agreement.classes,
            "table": agreement.table,
            "disagreements": [text for text, _, _ in agreement.disagreements],
        }
        for name, agreement in control.agreements.items()
    }
    return {
        "reader": control.reader,
        "passed": control.passed,
        "partitions": partitions,
        "target": _run(control.run),
    }
