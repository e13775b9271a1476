"""The report's section on disputed texts."""

from collections.abc import Iterator, Sequence

from workbench.analysis.samples.curves import Curves
from workbench.errors import InputError
from workbench.report.authorship.attribution import ascription_json, ascription_parts
from workbench.report.authorship.claims import judgement_parts, judgements_grid
from workbench.report.authorship.export import judgement_json
from workbench.report.render.parts import Figure, Heading, Json, Part
from workbench.report.samples.charts import curves_figure
from workbench.report.samples.curves import text_parts
from workbench.report.samples.json import curves_json
from workbench.study.authorship.claims import Judgement
from workbench.study.authorship.disputed import Ascription, Case
from workbench.study.snapshot import Snapshot

_WIDTH = 100


def disputed_parts(snapshot: Snapshot, cases: Sequence[Case], pictures: bool) -> Iterator[Part]:
    if judgements := [case.judgement for case in cases if isinstance(case.judgement, Judgement)]:
        yield judgements_grid(judgements, "The claims")
    for case in cases:
        if isinstance(case.judgement, Judgement):
            text = snapshot.catalogue.texts[case.text].text
            yield from judgement_parts(case.judgement, text, _WIDTH, pictures)
        if isinstance(case.ascription, Ascription):
            yield from ascription_parts(case.ascription, 2 * _WIDTH)
        if isinstance(case.curves, Curves):
            _, *rest = text_parts(case.curves)
            yield Heading(f"Is {case.text} long enough?")
            yield from rest
            if pictures:
                yield Figure(curves_figure(case.curves).decode())
        if problems := _problems(case):
            yield Heading(f"What could not be asked of {case.text}")
            yield from problems


def _problems(case: Case) -> list[str]:
    outcomes = case.judgement, case.ascription, case.curves
    return list(dict.fromkeys(str(each) for each in outcomes if isinstance(each, InputError)))


def disputed_json(cases: Sequence[Case]) -> list[Json]:
    return [
        {
            "text": case.text,
            "authentication": judgement_json(case.judgement)
            if isinstance(case.judgement, Judgement)
            else None,
            "attribution": (
                ascription_json(case.ascription)
                if isinstance(case.ascription, Ascription)
                else None
            ),
            "sample_size": curves_json([case.curves]) if isinstance(case.curves, Curves) else None,
            "problems": _problems(case),
        }
        for case in cases
    ]
