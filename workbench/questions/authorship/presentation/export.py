"""Answers as JSON, and as files to publish."""

from collections.abc import Sequence

from workbench.errors import InputError
from workbench.questions.authorship.claims import Judgement
from workbench.questions.authorship.presentation.claims import basis, cautions, headline
from workbench.questions.authorship.presentation.place import place_figure
from workbench.render.parts import Json
from workbench.study.labels.sheets import csv_bytes
from workbench.study.store.outputs import Output

CLAIM_FORMATS = (".csv", ".svg", ".pdf")
_MOST_DRAWN = 200


def judgement_figures(judgement: Judgement) -> Json:
    claim = judgement.claim
    own, rates = claim.own, claim.trials.rates if claim.trials else None
    return {
        "text": claim.text,
        "author": claim.author,
        "answer": claim.answer.value,
        "score": round(claim.score, 4),
        "log10_lr": None if claim.log10_lr is None else round(claim.log10_lr, 4),
        "doubt_below": round(own.line, 4) if own else None,
        "impostors": judgement.impostors if isinstance(judgement.impostors, float) else None,
        "tokens": claim.tokens,
        "known_works": len(claim.known),
        "strangers": claim.stranger_authors,
        **{
            name: round(getattr(rates, name), 4) if rates else None
            for name in ("wrong_yes", "wrong_no", "answered", "cllr")
        },
    }


def judgement_json(judgement: Judgement) -> Json:
    notes = [headline(judgement.claim), *cautions(judgement), *basis(judgement)]
    return {**judgement_figures(judgement), "notes": notes}


def judgements_csv(judgements: Sequence[Judgement]) -> bytes:
    rows = list(map(judgement_figures, judgements))
    return csv_bytes([rows[0], *(row.values() for row in rows)])


def export_judgements(judgements: Sequence[Judgement], output: Output) -> None:
    if (kind := output.ending[1:]) == "csv":
        output.write(judgements_csv(judgements))
    elif len(judgements) > _MOST_DRAWN:
        cause = f"a figure holds at most {_MOST_DRAWN} claims"
        raise InputError(str(output.path), cause, "Name fewer texts, or write a .csv.")
    else:
        output.write(place_figure([each.claim for each in judgements], kind))
